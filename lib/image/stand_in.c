#include "image/stand_in.h"

#include "image/stand_in_font.h"
#include "image/stand_in_noise.h"

#include <math.h>
#include <string.h>

#define STONES 12 // along a side
#define HOUSES 9
#define SPRITE_WIDTH 40
#define SPRITE_COUNT 6

#define OPAQUE 0xff000000U
#define WHITE 0xffffff
#define SKY 0x8fb4e0

typedef struct {
    const StandIn *look;
    uint32_t seed;
    int layer;
    float *clouds;
    int side; // of the clouds
} Scene;

// The colour of a pixel, as 0xAARRGGBB.
typedef uint32_t Painter(const Scene *scene, int x, int y);

// The result is opaque.
static uint32_t blend(uint32_t from, uint32_t to, float part) {
    const uint32_t of_to = (uint32_t)(CLAMP(part, 0, 1) * 256);
    const uint32_t red_and_blue = (from & 0xff00ff) * (256 - of_to) + (to & 0xff00ff) * of_to;
    const uint32_t green = (from & 0xff00) * (256 - of_to) + (to & 0xff00) * of_to;
    return OPAQUE | (red_and_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static uint32_t shade(const Scene *scene, float lightness) {
    return blend(scene->look->dark, scene->look->light, lightness);
}

static float cloud(const Scene *scene, int x, int y) {
    return scene->clouds[(y & (scene->side - 1)) * scene->side + (x & (scene->side - 1))];
}

static uint32_t paint_mottled(const Scene *scene, int x, int y) {
    return shade(scene, cloud(scene, x, y));
}

static uint32_t paint_wood(const Scene *scene, int x, int y) {
    const float rings = 24 * (float)y / (float)scene->side + cloud(scene, x, y) + 8;
    const float ring = fabsf(2 * (rings - (float)(int)rings) - 1);
    return shade(scene, 0.35F * ring + 0.65F * cloud(scene, x, 16 * y));
}

static uint32_t paint_stones(const Scene *scene, int x, int y) {
    const float u = (float)x * STONES / (float)scene->side;
    const float v = (float)y * STONES / (float)scene->side;
    float nearest = STONES;
    float second = STONES;
    uint32_t stone = 0;
    for (int row = (int)v - 1; row <= (int)v + 1; row++)
        for (int column = (int)u - 1; column <= (int)u + 1; column++) {
            const uint32_t bits =
                noise_bits(scene->seed, (column + STONES) % STONES, (row + STONES) % STONES);
            const float across = (float)column + 0.15F + (float)(bits & 255) / 365 - u;
            const float down = (float)row + 0.15F + (float)(bits >> 8 & 255) / 365 - v;
            const float square = across * across + down * down;
            second = MIN(second, MAX(square, nearest));
            if (square < nearest) stone = bits;
            nearest = MIN(nearest, square);
        }
    const float height = sqrtf(MIN(2.5F * (second - nearest), 1));
    return shade(scene, height * (0.3F + (float)(stone >> 24) / 700 + 0.4F * cloud(scene, x, y)));
}

static uint32_t paint_stars(const Scene *scene, int x, int y) {
    const float star = (noise_uniform(scene->seed, x, y) - 0.99F) * 100;
    return shade(scene, MAX(star, 0.25F * cloud(scene, x, y)));
}

// It has edges, a sky and several hues, for the shaders that filter a photograph.
static uint32_t paint_street(const Scene *scene, int x, int y) {
    const float u = (float)x / (float)scene->look->width * HOUSES;
    const float v = (float)y / (float)scene->look->height;
    const float grain = cloud(scene, x, y);
    if (v > 0.75F) {
        const bool is_marked = fabsf(v - 0.88F) < 0.008F && (int)(1.5F * u) % 2 == 0;
        return blend(0x202024, 0x808080, is_marked ? 1 : grain);
    }
    const uint32_t house = noise_bits(scene->seed, (int)u, 0);
    const float below_roof = v - 0.2F - (float)(house >> 24) / 800;
    if (below_roof < 0) return blend(SKY, WHITE, grain + v - 0.3F);
    const bool is_window = (int)(7 * u) % 7 % 2 == 1 && (int)(30 * below_roof) % 2 == 1;
    return blend(blend(shade(scene, grain), house, 0.35F), 0x101820, is_window ? 0.8F : 0);
}

// Below 1 inside the ellipse.
static float ellipse(float x, float y, float half_width, float half_height) {
    return x * x / (half_width * half_width) + y * y / (half_height * half_height);
}

static uint32_t paint_figure(const Scene *scene, int x, int y) {
    const float u = ((float)x - (float)scene->look->width / 2) / (float)scene->look->height;
    const float v = (float)y / (float)scene->look->height;
    const float head = ellipse(u, v - 0.36F, 0.14F, 0.19F);
    const float body = ellipse(u, v - 1, 0.36F, 0.47F);
    const bool is_feature =
        ellipse(fabsf(u) - 0.055F, v - 0.34F, 0.02F, 0.012F) < 1 || ellipse(u, v - 0.46F, 0.045F, 0.01F) < 1;
    if (head < 1) return blend(0xe8b898, 0x402818, is_feature || v < 0.26F + u * u * 4 ? 1 : head / 2);
    if (body < 1) return blend(scene->look->light, 0, body / 2 + 0.4F * cloud(scene, x, y) - 0.2F);
    return blend(scene->look->dark, 0, 0.1F * cloud(scene, x, y));
}

// A ball that bobs from frame to frame, on a clear ground.
static uint32_t paint_sprites(const Scene *scene, int x, int y) {
    const int frame = x / SPRITE_WIDTH;
    const float ball = ellipse((float)(x % SPRITE_WIDTH - 20), (float)(y - 14 - frame % 3), 15, 10);
    return frame < SPRITE_COUNT && ball < 1 ? shade(scene, 3 - 3 * ball) : 0;
}

static uint32_t paint_grey_noise(const Scene *scene, int x, int y) {
    return OPAQUE | (noise_bits(scene->seed, x, y + scene->layer * scene->side) >> 24) * 0x010101;
}

// Shaders read two layers of 3D noise at once by that shift.
static uint32_t paint_noise(const Scene *scene, int x, int y) {
    const int top = scene->layer * scene->side;
    const int last = scene->side - 1;
    const uint32_t moved = noise_bits(scene->seed, (x - 37) & last, top + ((y - 17) & last));
    return (noise_bits(scene->seed, x, top + y) & 0xff00ff) | (moved >> 8 & 0xff00) | moved << 24;
}

static uint32_t paint_bayer(const Scene *scene, int x, int y) {
    int rank = 0;
    for (int bit = 1; bit < scene->side; bit *= 2)
        rank = 4 * rank + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return OPAQUE | (uint32_t)(rank * 256 / (scene->side * scene->side)) * 0x010101;
}

// The colour depends on the direction alone, so the faces meet without a seam.
static uint32_t paint_surroundings(const Scene *scene, int x, int y) {
    const float s = (float)(2 * x + 1) / (float)scene->look->width - 1;
    const float t = (float)(2 * y + 1) / (float)scene->look->width - 1;
    const float way = scene->layer % 2 ? -1 : 1;
    const float of_axis[3][3] = {{way, -t, -way * s}, {s, way, way * t}, {way * s, -t, way}};
    const float *direction = of_axis[scene->layer / 2];
    const float scale = 1 / sqrtf(s * s + t * t + 1);
    const float up = direction[1] * scale;
    const float half = (float)scene->side / 2;
    const float grain = cloud(scene, (int)(half * (direction[0] * scale + 0.4F * up + 2)),
                              (int)(half * (direction[2] * scale + 0.3F * up + 2)));
    const float sharpness = scene->look->pattern == PATTERN_SURROUNDINGS ? 12 : 1.2F;
    return blend(shade(scene, grain + 0.3F * up), blend(SKY, WHITE, 0.3F + grain),
                 0.5F + sharpness * (up - 0.9F * grain - 0.05F));
}

static const struct {
    Painter *paint;
    float roughness; // of its clouds; 0 if it has none
} patterns[] = {
    [PATTERN_MOTTLED] = {paint_mottled, 0.85F},
    [PATTERN_WOOD] = {paint_wood, 0.7F},
    [PATTERN_STONES] = {paint_stones, 0.9F},
    [PATTERN_STARS] = {paint_stars, 0.7F},
    [PATTERN_STREET] = {paint_street, 0.7F},
    [PATTERN_FIGURE] = {paint_figure, 0.8F},
    [PATTERN_SPRITES] = {paint_sprites, 0},
    [PATTERN_GREY_NOISE] = {paint_grey_noise, 0},
    [PATTERN_NOISE] = {paint_noise, 0},
    [PATTERN_BAYER] = {paint_bayer, 0},
    [PATTERN_SURROUNDINGS] = {paint_surroundings, 0.75F},
    [PATTERN_BLURRED_SURROUNDINGS] = {paint_surroundings, 0.1F},
};

static void paint(const StandIn *look, uint32_t seed, int layer, const Image *picture) {
    const int side = 1 << g_bit_storage((gulong)look->width - 1);
    const float roughness = patterns[look->pattern].roughness;
    g_autofree float *clouds = roughness > 0 ? noise_clouds(seed, side, roughness) : NULL;
    const Scene scene = {look, seed, layer, clouds, side};
    for (int y = 0; y < look->height; y++) {
        uint8_t *pixel = image_row(picture, y);
        for (int x = 0; x < look->width; x++, pixel += 4) {
            const uint32_t colour = patterns[look->pattern].paint(&scene, x, y);
            memcpy(pixel, (uint8_t[]){colour >> 16 & 255, colour >> 8 & 255, colour & 255, colour >> 24}, 4);
        }
    }
}

bool stand_in_draw(const StandIn *look, uint32_t seed, int layer, Image *picture, Error *error) {
    if (!image_new(picture, look->width, look->height, SCALAR_U8, 4, error)) return false;
    if (look->pattern == PATTERN_FONT)
        font_draw_atlas(picture);
    else if (look->pattern == PATTERN_BLUE_NOISE)
        noise_draw_blue(seed, picture);
    else
        paint(look, seed, layer, picture);
    return true;
}
