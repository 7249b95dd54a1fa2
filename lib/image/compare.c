#include "image/compare.h"
#include "image/convert.h"
#include "image/half.h"

#include <math.h>

// Grey is spread rather than colour dropped, and a side without alpha is opaque.
static int compared_channels(const Comparand *comparand) {
    const Image *render = comparand->render;
    const Image *reference = comparand->reference;
    bool has_alpha = render->channels > image_colors(render) || reference->channels > image_colors(reference);
    return MAX(image_colors(render), image_colors(reference)) + has_alpha;
}

bool comparison_is_invisible(const Comparison *comparison, size_t pixel) {
    const Image *render = &comparison->render;
    size_t alpha = (pixel + 1) * (size_t)render->channels - 1;
    return render->channels > image_colors(render) && ((const float *)render->top_row)[alpha] == 0 &&
           ((const float *)comparison->reference.top_row)[alpha] == 0;
}

// By way of the type `stored`, with its tone curve and rounding.
static bool encode_as_floats(const Image *from, Scalar stored, const Tone *tone, int channels, Image *floats,
                             Error *error) {
    g_auto(Image) rounded = {0};
    if (from->type != stored) {
        if (!image_new(&rounded, from->width, from->height, stored, from->channels, error)) return false;
        image_convert(from, &rounded, tone, 0, NULL);
        from = &rounded;
    }
    if (!image_new(floats, from->width, from->height, SCALAR_F32, channels, error)) return false;
    image_convert(from, floats, NULL, 0, NULL);
    return true;
}

static double levels_apart(float a, float b, Scalar stored) {
    if (a == b || (isnan(a) && isnan(b))) return 0;
    if (!isfinite(a) || !isfinite(b)) return INFINITY;
    double distance = fabs((double)a - b);
    if (stored == SCALAR_F32) return distance * LEVELS;
    double steps = (double)scalars[stored].highest;
    return round(distance * steps) * LEVELS / steps;
}

static void measure(const Comparand *comparand, Comparison *comparison) {
    const float *render = (const float *)comparison->render.top_row;
    const float *reference = (const float *)comparison->reference.top_row;
    size_t channels = (size_t)comparison->render.channels;
    size_t pixels = (size_t)comparison->render.width * (size_t)comparison->render.height;
    double squares = 0;
    for (size_t i = 0; i < pixels; i++) {
        if (comparison_is_invisible(comparison, i)) continue;
        double largest = 0;
        for (size_t at = i * channels; at < (i + 1) * channels; at++) {
            double levels = levels_apart(render[at], reference[at], comparand->reference->type);
            squares += levels * levels;
            largest = MAX(largest, levels);
        }
        if (largest > comparison->largest_levels) {
            comparison->largest_levels = largest;
            comparison->largest_at = i;
        }
        if (largest <= comparand->tolerance_levels) continue;
        comparison->marks.top_row[i] = MARK_WRONG;
        comparison->differing++;
    }
    comparison->psnr_db = 10 * log10(LEVELS * LEVELS * (double)(pixels * channels) / squares);
}

// A value that a file of halves would store as the reference's counts as equal to it.
static void allow_for_halves(const Comparison *comparison) {
    const Image *render = &comparison->render;
    float *values = (float *)render->top_row;
    const float *expected = (const float *)comparison->reference.top_row;
    for (size_t i = 0; i < (size_t)render->width * (size_t)render->height * (size_t)render->channels; i++)
        if (half_of(values[i]) == half_of(expected[i])) values[i] = expected[i];
}

bool compare_images(const Comparand *comparand, Comparison *comparison, Error *error) {
    const Image *render = comparand->render;
    Scalar stored = comparand->reference->type;
    int channels = compared_channels(comparand);
    *comparison = (Comparison){0};
    if (!encode_as_floats(render, stored, &comparand->tone, channels, &comparison->render, error) ||
        !encode_as_floats(comparand->reference, stored, NULL, channels, &comparison->reference, error) ||
        !image_new(&comparison->marks, render->width, render->height, SCALAR_U8, 1, error))
        return false;
    if (comparand->reference->has_halves) allow_for_halves(comparison);
    measure(comparand, comparison);
    comparison->passed = comparison->differing == 0;
    return comparison->passed || !comparand->standard_error ||
           compare_within_noise(comparand, comparison, error);
}

bool comparison_draw(const Comparison *comparison, Image *picture, Error *error) {
    static const uint8_t tints[][3] = {[MARK_SAME] = {0, 0, 0},
                                       [MARK_EXCUSED] = {0, 12, 48},
                                       [MARK_IN_WRONG_AREA] = {150, 110, 0},
                                       [MARK_WRONG] = {255, 0, 0}};
    const int dimming = 3;
    const Image *marks = &comparison->marks;
    g_auto(Image) grey = {0};
    if (!image_new(&grey, marks->width, marks->height, SCALAR_U8, 1, error) ||
        !image_new(picture, marks->width, marks->height, SCALAR_U8, 3, error))
        return false;
    image_convert(&comparison->render, &grey, NULL, 0, NULL);
    for (size_t i = 0; i < (size_t)marks->width * (size_t)marks->height; i++) {
        Mark mark = marks->top_row[i];
        int ground = mark == MARK_WRONG ? 0 : grey.top_row[i] / dimming;
        for (size_t c = 0; c < 3; c++) picture->top_row[3 * i + c] = (uint8_t)(ground + tints[mark][c]);
    }
    return true;
}

void comparison_clear(Comparison *comparison) {
    image_clear(&comparison->render);
    image_clear(&comparison->reference);
    image_clear(&comparison->marks);
}
