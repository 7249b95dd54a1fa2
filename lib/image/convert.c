// A row goes in short runs through the steps that it needs: to floats, to grey, to the new type, rearranged.
#include "image/convert.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

#include "kernels/host/tone.h"

// Converting this many pixels takes about as long as starting a thread.
#define TASK_PIXELS (1 << 17)

// A run's scratch space fits the first-level cache.
#define RUN_PIXELS 512
#define RUN_COMPONENTS (RUN_PIXELS * (size_t)4)

static bool has_alpha(const Image *image) {
    return image->channels > image_colors(image);
}

// Which component of a pixel of `from` goes to this one of `to`; -1 if none does.
static int source_component(const Image *from, const Image *to, int component) {
    if (component >= to->channels) return -1;
    if (component == image_colors(to)) return has_alpha(from) ? image_colors(from) : -1;
    if (image_colors(from) == 1) return 0;
    return from->bgr == to->bgr ? component : 2 - component;
}

static Shuffle plan_shuffle(const Image *from, const Image *to) {
    const float opaque = 1;
    const size_t bytes = scalars[to->type].bytes;
    Shuffle shuffle = {.from_pixel_bytes = image_pixel_bytes(from), .to_pixel_bytes = image_pixel_bytes(to)};
    shuffle.pixels = 16 / MAX(shuffle.from_pixel_bytes, shuffle.to_pixel_bytes);
    memset(shuffle.source, SHUFFLE_NOTHING, sizeof shuffle.source);
    for (size_t i = 0; i < shuffle.pixels * shuffle.to_pixel_bytes; i++) {
        int component = (int)(i % shuffle.to_pixel_bytes / bytes);
        int source = source_component(from, to, component);
        size_t pixel_start = i / shuffle.to_pixel_bytes * shuffle.from_pixel_bytes;
        if (source >= 0)
            shuffle.source[i] = (uint8_t)(pixel_start + (size_t)source * bytes + i % bytes);
        else if (component < to->channels)
            shuffle.fill[i] = to->type == SCALAR_F32 ? ((const uint8_t *)&opaque)[i % bytes] : 0xff;
    }
    return shuffle;
}

void converter_init(Converter *converter, const Image *from, const Image *to, const Tone *tone) {
    Tone used = tone && to->type != SCALAR_F32 ? *tone : (Tone){0};
    bool is_toned = used.curve != TONE_NONE || used.exposure_stops != 0;
    bool makes_grey = image_colors(from) > image_colors(to);
    Image staged = makes_grey ? image_view(NULL, from->width, 1, to->type, from->channels - 2) : *from;
    staged.type = to->type;

    converter->from = *from;
    converter->to = *to;
    converter->staged = staged;
    converter->makes_grey = makes_grey;
    converter->retypes = makes_grey || is_toned || from->type != to->type;
    converter->rearranges = staged.pixel_components != to->pixel_components;
    for (int component = 0; component < to->pixel_components; component++)
        converter->rearranges |= source_component(&staged, to, component) != component;
    converter->is_plain_copy = !converter->retypes && !converter->rearranges && from->type != SCALAR_F32;
    converter->alpha_component = is_toned && has_alpha(from) && has_alpha(to) ? image_colors(&staged) : 0;
    converter->shuffle = plan_shuffle(&staged, to);
    converter->tone.gain = (float)exp2(used.exposure_stops);
    converter->tone.curve = used.curve;
    if (to->type == SCALAR_U8) byte_tone_init(&converter->tone, converter->tone.gain, used.curve);
}

// The last pixel's padding may not exist.
static size_t component_count(const Image *layout, size_t pixels) {
    return (pixels - 1) * layout->pixel_components + layout->channels;
}

static const float *as_floats(const Image *layout, const void *from, size_t pixels, float *floats) {
    if (layout->type == SCALAR_F32) return from;
    size_t count = component_count(layout, pixels);
    if (layout->type == SCALAR_U8)
        for (size_t i = 0; i < count; i++) floats[i] = (float)((const uint8_t *)from)[i] / UINT8_MAX;
    else
        for (size_t i = 0; i < count; i++) floats[i] = (float)((const uint16_t *)from)[i] / UINT16_MAX;
    return floats;
}

// Rec. 709 luma. `grey` may be `from`.
static const float *as_grey(const Image *layout, const float *from, size_t pixels, float *grey) {
    float *next = grey;
    int red = layout->bgr ? 2 : 0;
    for (size_t i = 0; i < pixels; i++, from += layout->pixel_components) {
        *next++ = (float)(0.2126 * from[red] + 0.7152 * from[1] + 0.0722 * from[2 - red]);
        if (has_alpha(layout)) *next++ = from[3];
    }
    return grey;
}

// Returns whether any component, used or not, is a NaN.
static bool store_floats(const Converter *converter, const float *from, size_t pixels, void *to) {
    const ByteTone *tone = &converter->tone;
    const Scalar type = converter->to.type;
    size_t count = component_count(&converter->staged, pixels);
    bool has_nan =
        type == SCALAR_U8 ? components_to_bytes(from, to, count, tone) : components_have_nan(from, count);
    if (type == SCALAR_F32) memcpy(to, from, count * sizeof *from);
    for (size_t i = 0; type == SCALAR_U16 && i < count; i++)
        ((uint16_t *)to)[i] = (uint16_t)(tone_map(from[i], tone->gain, (int)tone->curve) * UINT16_MAX + 0.5f);
    for (size_t i = converter->alpha_component; i && i < count; i += converter->staged.pixel_components) {
        float alpha = tone_map(from[i], 1, TONE_NONE);
        if (type == SCALAR_U8) ((uint8_t *)to)[i] = (uint8_t)(alpha * UINT8_MAX + 0.5f);
        if (type == SCALAR_U16) ((uint16_t *)to)[i] = (uint16_t)(alpha * UINT16_MAX + 0.5f);
    }
    return has_nan;
}

static Faults find_nans(const Converter *converter, const float *pixel, size_t pixels) {
    const Image *staged = &converter->staged;
    int channels = has_alpha(&converter->to) ? staged->channels : image_colors(staged);
    Faults nans = {0};
    for (size_t i = 0; i < pixels; i++, pixel += staged->pixel_components) {
        bool is_nan = false;
        for (int c = 0; c < channels; c++) is_nan |= isnan(pixel[c]) != 0;
        if (is_nan && nans.count++ == 0) nans.first = i;
    }
    return nans;
}

static Faults convert_run(const Converter *converter, const uint8_t *from, uint8_t *to, size_t pixels,
                          float *widened) {
    _Alignas(float) uint8_t retyped[RUN_COMPONENTS * sizeof(float)];
    Faults nans = {0};
    if (converter->retypes) {
        const float *floats = as_floats(&converter->from, from, pixels, widened);
        if (converter->makes_grey) floats = as_grey(&converter->from, floats, pixels, widened);
        if (store_floats(converter, floats, pixels, converter->rearranges ? retyped : to))
            nans = find_nans(converter, floats, pixels);
        from = retyped;
    } else if (converter->from.type == SCALAR_F32 &&
               components_have_nan((const float *)from, component_count(&converter->from, pixels))) {
        nans = find_nans(converter, (const float *)from, pixels);
    }
    if (converter->rearranges)
        components_shuffle(from, to, pixels, &converter->shuffle);
    else if (!converter->retypes)
        memmove(to, from, pixels * converter->shuffle.to_pixel_bytes);
    return nans;
}

Faults converter_run(const Converter *converter, const uint8_t *from, uint8_t *to) {
    const size_t width = (size_t)converter->from.width;
    const size_t from_bytes = image_pixel_bytes(&converter->from);
    const size_t to_bytes = image_pixel_bytes(&converter->to);
    float widened[RUN_COMPONENTS] = {0};
    Faults nans = {0};
    for (size_t x = 0; x < width; x += RUN_PIXELS) {
        size_t pixels = MIN(RUN_PIXELS, width - x);
        faults_add(&nans, convert_run(converter, from + x * from_bytes, to + x * to_bytes, pixels, widened),
                   x);
    }
    return nans;
}

typedef struct {
    const Image *from, *to;
    Converter converter;
    int task_rows;
    Faults *nans; // one for each thread
} Conversion;

static void convert_rows(void *context, size_t index, int thread) {
    Conversion *job = context;
    int first = (int)index * job->task_rows;
    for (int y = first; y < MIN(first + job->task_rows, job->from->height); y++) {
        Faults nans = converter_run(&job->converter, image_row(job->from, y), image_row(job->to, y));
        faults_add(&job->nans[thread], nans, (uint64_t)y * job->from->width);
    }
}

void image_convert(const Image *from, const Image *to, const Tone *tone, int threads, Faults *nans) {
    Conversion job = {.from = from, .to = to, .task_rows = TASK_PIXELS / MAX(from->width, 1) + 1};
    converter_init(&job.converter, from, to, tone);
    size_t tasks = (size_t)(from->height + job.task_rows - 1) / job.task_rows;
    threads = parallel_threads(tasks, threads);
    job.nans = g_new0(Faults, threads);
    parallel_for(tasks, threads, convert_rows, &job);
    for (int i = 0; nans && i < threads; i++) faults_add(nans, job.nans[i], 0);
    g_free(job.nans);
}

// IEC 61966-2-1.
float srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static void linearize_row(void *context, size_t y, int thread G_GNUC_UNUSED) {
    const Image *image = context;
    float *pixel = (float *)image_row(image, (int)y);
    for (int x = 0; x < image->width; x++, pixel += image->pixel_components)
        for (int c = 0; c < image_colors(image); c++) pixel[c] = srgb_to_linear(pixel[c]);
}

void image_linearize(const Image *image) {
    int threads = parallel_threads((size_t)image->width * image->height / TASK_PIXELS, 0);
    parallel_for((size_t)image->height, threads, linearize_row, (void *)image);
}
