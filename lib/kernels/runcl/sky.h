// The input `sky`, a latitude-longitude panorama with y up, and aiming rays at its bright parts. The include
// brings a table whose cells have equal solid angles. A kernel takes RC_SKY_ARGUMENTS, and then RC_SKY is an
// rc_sky.
#pragma once
#include <runcl/color.h>
#include <runcl/odds.h>
#include <runcl/pixel.h>

#define RC__SKY_COLUMNS 512
#define RC__SKY_ROWS 256
#define RC__SKY_CELLS (RC__SKY_COLUMNS * RC__SKY_ROWS)

#pragma runcl buffer sky_odds size=512x256
#pragma runcl pass rc_sky_weigh once over=sky_odds
#pragma runcl pass rc_sky_sum once over=sky_odds repeat=17

typedef struct {
    global const float4 *texels;
    global const ulong *odds;
    int width, height;
    float turn; // about y, in turns; a kernel may set it
} rc_sky;

#define RC_SKY_ARGUMENTS global const float4 *sky, int sky_width, int sky_height, global const ulong *sky_odds
#define RC_SKY rc__sky_new(sky, sky_width, sky_height, sky_odds)

static inline rc_sky rc__sky_new(global const float4 *texels, int width, int height,
                                 global const ulong *odds) {
    rc_sky sky;
    sky.texels = texels, sky.odds = odds, sky.width = width, sky.height = height, sky.turn = 0;
    return sky;
}

kernel void rc_sky_weigh(global const float4 *sky, int sky_width, int sky_height, global ulong *sky_odds) {
    int i = get_global_id(0), column = i % RC__SKY_COLUMNS, row = i / RC__SKY_COLUMNS;
    float2 across = (float2)((float)column, column + 1.0f) * (float)sky_width / RC__SKY_COLUMNS;
    float2 down = acospi(1 - 2 * (float2)((float)row, row + 1.0f) / RC__SKY_ROWS) * (float)sky_height;
    float sum = 0, count = 0;
    // Blending spreads a texel's light half a texel further.
    for (int y = (int)(down.x - 0.5f); y < down.y + 0.5f; y++)
        for (int x = (int)(across.x - 0.5f); x < across.y + 0.5f; x++, count++)
            sum += rc_luminance(rc_get4(sky, (int2)(x, y), sky_width, sky_height).xyz);
    sky_odds[i] = 1 + (ulong)fmin(fmax(sum / fmax(count, 1.0f) * 0x1p16f, 0.0f), 0x1p44f);
}

kernel void rc_sky_sum(global const ulong *sky_odds_prev, global ulong *sky_odds, int iteration) {
    rc__sum_odds(sky_odds_prev, sky_odds, iteration);
}

// The panorama's middle lies along -z, until it is turned.
static inline float rc__sky_longitude(const rc_sky *sky, float3 direction) {
    float turns = atan2(direction.x, -direction.z) / (2 * M_PI_F) + 0.5f + sky->turn;
    return turns - floor(turns);
}

static inline float3 rc_sky_light(const rc_sky *sky, float3 direction) {
    float2 uv = (float2)(rc__sky_longitude(sky, direction), acos(clamp(direction.y, -1.0f, 1.0f)) / M_PI_F);
    return rc_bilinear4(sky->texels, uv, sky->width, sky->height).xyz;
}

static inline float rc__cell_density(const rc_sky *sky, int cell) {
    return rc__chance_of(sky->odds, RC__SKY_CELLS, cell) * (RC__SKY_CELLS / (4 * M_PI_F));
}

// With which rc_sky_sample gives this direction, per solid angle.
static inline float rc_sky_density(const rc_sky *sky, float3 direction) {
    int column = clamp((int)(rc__sky_longitude(sky, direction) * RC__SKY_COLUMNS), 0, RC__SKY_COLUMNS - 1);
    int row = clamp((int)((1 - direction.y) / 2 * RC__SKY_ROWS), 0, RC__SKY_ROWS - 1);
    return rc__cell_density(sky, row * RC__SKY_COLUMNS + column);
}

// A direction, as likely as it is bright, from three uniform numbers.
static inline float3 rc_sky_sample(const rc_sky *sky, float2 u, float choice, float *density) {
    int cell = rc__choose(sky->odds, RC__SKY_CELLS, rc__bits_of(choice, u.x));
    *density = rc__cell_density(sky, cell);
    float angle = 2 * M_PI_F * ((cell % RC__SKY_COLUMNS + u.x) / RC__SKY_COLUMNS - 0.5f - sky->turn);
    float y = 1 - 2 * (cell / RC__SKY_COLUMNS + u.y) / RC__SKY_ROWS, level = sqrt(max(1 - y * y, 0.0f));
    return (float3)(level * sin(angle), y, -level * cos(angle));
}
