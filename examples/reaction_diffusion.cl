// The Gray-Scott model: two chemicals spread, and the second eats the first. Coral grows from a few drops.
//     runcl reaction_diffusion.cl --duration 10 coral.mp4
//     runcl reaction_diffusion.cl -s feed=0.03 -s kill=0.062 spots.png
#include <runcl/color.h>
#include <runcl/noise.h>
#include <runcl/pixel.h>

#pragma runcl param feed=0.0545 range=0:0.1 help="How fast the first chemical is supplied"
#pragma runcl param kill=0.062 range=0:0.08 help="How fast the second is removed"
#pragma runcl buffer dish size=256x192
#pragma runcl pass drop once over=dish
#pragma runcl pass grow once repeat=3000 over=dish
#pragma runcl pass react repeat=20 over=dish

// A cell holds the amounts of both chemicals.
kernel void drop(global float2 *dish, int dish_width, uint seed) {
    int2 cell = rc_pixel(dish_width);
    bool wet = rc_cellular2(convert_float2(cell) / 36 + (float)(seed % 1000)).nearest < 0.12f;
    dish[rc_index(cell, dish_width)] = wet ? (float2)(0.5f, 0.3f) : (float2)(1, 0);
}

// One step for one cell. Opposite edges of the dish are joined.
static void advance(global const float2 *before, global float2 *after, int w, int h, float feed, float kill) {
    int2 cell = rc_pixel(w);
    if (cell.y >= h) return;
    int x = cell.x, left = x ? x - 1 : w - 1, right = x < w - 1 ? x + 1 : 0;
    global const float2 *row = before + w * cell.y;
    global const float2 *above = before + w * (cell.y ? cell.y - 1 : h - 1);
    global const float2 *below = before + w * (cell.y < h - 1 ? cell.y + 1 : 0);

    float2 here = row[x], sides = row[left] + row[right] + above[x] + below[x];
    float2 corners = above[left] + above[right] + below[left] + below[right];
    float2 spread = (float2)(1, 0.5f) * (0.2f * sides + 0.05f * corners - here);
    float eaten = here.x * here.y * here.y;
    float2 next = here + spread + (float2)(feed * (1 - here.x) - eaten, eaten - (feed + kill) * here.y);
    // Traces are dropped: CPUs slow down on numbers that are nearly too small for a float.
    after[rc_index(cell, w)] = (float2)(next.x, next.y > 1e-10f ? next.y : 0);
}

// A head start, so that the first frame has something to show.
kernel void grow(global const float2 *dish_prev, global float2 *dish, int dish_width, int dish_height,
                 float feed, float kill) {
    advance(dish_prev, dish, dish_width, dish_height, feed, kill);
}

kernel void react(global const float2 *dish_prev, global float2 *dish, int dish_width, int dish_height,
                  float feed, float kill) {
    advance(dish_prev, dish, dish_width, dish_height, feed, kill);
}

// The second chemical, at a point between the cells.
static float amount(global const float2 *dish, int w, int h, float2 point) {
    float2 corner = floor(point), part = point - corner;
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        float share = (i & 1 ? part.x : 1 - part.x) * (i & 2 ? part.y : 1 - part.y);
        sum += share * dish[rc_index(rc_wrap(convert_int2(corner) + (int2)(i & 1, i / 2), w, h), w)].y;
    }
    return sum;
}

constant uint colors[] = {0x06202e, 0x0a3c4c, 0x1c6c74, 0xd8584c, 0xff9c6c, 0xffe4bc};

// Shows that amount as a height, lit from the top left.
kernel void render(int width, int height, global float *out, global const float2 *dish, int dish_width,
                   int dish_height) {
    int2 pixel = rc_pixel(width);
    int w = dish_width, h = dish_height;
    float2 p = (convert_float2(pixel) + 0.5f) * (float)h / (float)height - 0.5f;
    float2 dx = (float2)(0.7f, 0), dy = dx.yx;
    float3 normal = normalize((float3)(amount(dish, w, h, p - dx) - amount(dish, w, h, p + dx),
                                       amount(dish, w, h, p - dy) - amount(dish, w, h, p + dy), 0.14f));
    float level = amount(dish, w, h, p) / 0.42f;
    float lit = fmax(dot(normal, normalize((float3)(-0.4f, -0.5f, 1))), 0.0f);
    float3 color = rc_ramp(level, colors, 6) * (0.35f + 0.7f * lit) + 0.35f * level * pown(lit, 30);
    rc_put(out, pixel, width, color);
}
