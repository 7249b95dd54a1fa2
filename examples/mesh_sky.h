// The input `sky`, a latitude-longitude panorama, and a table for aiming rays at its bright parts.
// The table's cells have equal solid angles, and hold running sums of brightness, as integers to be exact.
#pragma once
#include <runcl/color.h>
#include <runcl/pixel.h>

#pragma runcl buffer odds size=512x256
#pragma runcl pass weigh_sky once over=odds
#pragma runcl pass sum_odds once over=odds repeat=17

typedef struct {
    global const float4 *texels;
    int width, height;
    global const ulong *odds;
    int columns, rows;
    float turn; // in turns
} Sky;

kernel void weigh_sky(global const float4 *sky, int sky_width, int sky_height, global ulong *odds,
                      int odds_width, int odds_height) {
    int i = get_global_id(0), column = i % odds_width, row = i / odds_width;
    float2 across = (float2)(column, column + 1) * (float)sky_width / (float)odds_width;
    float2 down = acospi(1 - 2 * (float2)(row, row + 1) / (float)odds_height) * (float)sky_height;
    float sum = 0, count = 0;
    for (int y = down.x - 0.5f; y < down.y + 0.5f;
         y++) // blending spreads a texel's light half a texel further
        for (int x = across.x - 0.5f; x < across.y + 0.5f; x++, count++)
            sum += rc_luminance(rc_get4(sky, (int2)(x, y), sky_width, sky_height).xyz);
    odds[i] = 1 + (ulong)fmin(fmax(sum / fmax(count, 1.0f) * 0x1p16f, 0.0f), 0x1p44f);
}

// After n rounds, each cell holds the sum of the 2^n cells up to it.
kernel void sum_odds(global const ulong *odds_prev, global ulong *odds, int iteration) {
    int i = get_global_id(0), back = i - (1 << iteration);
    odds[i] = odds_prev[i] + (back >= 0 ? odds_prev[back] : 0);
}

// The panorama's middle lies along -z, until it is turned.
static float sky_longitude(const Sky *sky, float3 direction) {
    float turns = atan2(direction.x, -direction.z) / (2 * M_PI_F) + 0.5f + sky->turn;
    return turns - floor(turns);
}

static float3 sky_light(const Sky *sky, float3 direction) {
    float2 uv = (float2)(sky_longitude(sky, direction), acos(clamp(direction.y, -1.0f, 1.0f)) / M_PI_F);
    return rc_bilinear4(sky->texels, uv, sky->width, sky->height).xyz;
}

static float cell_density(const Sky *sky, int cell) {
    int count = sky->columns * sky->rows;
    float share = (float)(sky->odds[cell] - (cell ? sky->odds[cell - 1] : 0)) / (float)sky->odds[count - 1];
    return share * count / (4 * M_PI_F);
}

// The chance, per unit of solid angle, that sky_aim gives this direction.
static float sky_density(const Sky *sky, float3 direction) {
    int column = min((int)(sky_longitude(sky, direction) * sky->columns), sky->columns - 1);
    int row = clamp((int)((1 - direction.y) / 2 * sky->rows), 0, sky->rows - 1);
    return cell_density(sky, row * sky->columns + column);
}

// Random `bits` choose a cell, and `u` a direction in it.
static float3 sky_aim(const Sky *sky, uint bits, float2 u, float *density) {
    int low = 0, high = sky->columns * sky->rows - 1;
    ulong drawn = mul_hi(sky->odds[high], (ulong)bits << 32);
    while (low < high) {
        int middle = (low + high) / 2;
        bool is_later = sky->odds[middle] <= drawn;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    *density = cell_density(sky, low);
    float angle = 2 * M_PI_F * ((low % sky->columns + u.x) / sky->columns - 0.5f - sky->turn);
    float y = 1 - 2 * (low / sky->columns + u.y) / sky->rows, level = sqrt(max(1 - y * y, 0.0f));
    return (float3)(level * sin(angle), y, -level * cos(angle));
}
