#include "engine/accumulator.h"

#include "base/pages.h"
#include "engine/own_kernel.h"

#include <math.h>

// The stats are four times a sample's size, so on a GPU folding one sample at a time would rival a light
// kernel. On a CPU the kernel dominates, and memory is dearer.
#define MAX_BATCH 8
#define CPU_BATCH 2
#define NOISE_RUN 64 // pixels that one work-item sums in float

struct Accumulator {
    Renderer *renderer;
    Memory *stats, *faults, *sums;
    Memory *batch[MAX_BATCH];
    int batch_size, waiting;
    bool is_empty;
    Kernel *fold, *sum_noise;
};

bool accumulator_is_needed(const Renderer *renderer) {
    const PictureOptions *options = renderer->plan->options;
    return renderer->plan->has_picture && (picture_takes_samples(options) || options->aa > 1 ||
                                           options->clamp > 0 || !pixel_layout_is_plain(renderer->pixels));
}

static int largest_batch(const Renderer *renderer) {
    return device_traits(renderer->device).copies_pixels ? MAX_BATCH : CPU_BATCH;
}

static bool allocate(Accumulator *accumulator, Error *error) {
    const Renderer *renderer = accumulator->renderer;
    const DeviceInfo *device = device_info(renderer->device);
    size_t sample_bytes = memory_bytes(renderer_output(renderer)->buffer);
    accumulator->batch_size = renderer->plan->options->bands ? CPU_BATCH : largest_batch(renderer);
    if (!picture_takes_samples(renderer->plan->options) ||
        sample_bytes * MAX_BATCH > device->memory_bytes / 8)
        accumulator->batch_size = 1;
    for (int i = 0; i < accumulator->batch_size; i++)
        if (!(accumulator->batch[i] = buffer_new(renderer->device, sample_bytes, error))) return false;
    accumulator->stats =
        buffer_new(renderer->device, stats_bytes(renderer->width, renderer->band_rows), error);
    accumulator->faults = accumulator->stats ? buffer_new(renderer->device, FAULT_BYTES, error) : NULL;
    return accumulator->faults != NULL;
}

Accumulator *accumulator_new(Renderer *renderer, Error *error) {
    g_autoptr(Accumulator) accumulator = g_new(Accumulator, 1);
    *accumulator = (Accumulator){.renderer = renderer, .is_empty = true};
    if (!allocate(accumulator, error)) {
        error_prefix(error, "the mean of a picture of %dx%d", renderer->width, renderer->height);
        error_append(error, ", or render it a few rows at a time with --bands");
        return NULL;
    }
    g_autofree char *definitions = g_strdup_printf("#define AA %d\n#define BATCH %d\n",
                                                   renderer->plan->options->aa, largest_batch(renderer));
    accumulator->fold = own_kernel(renderer->device, "fold", renderer->pixels, definitions, error);
    return accumulator->fold ? g_steal_pointer(&accumulator) : NULL;
}

void accumulator_free(Accumulator *accumulator) {
    if (!accumulator) return;
    kernel_free(accumulator->fold);
    kernel_free(accumulator->sum_noise);
    for (int i = 0; i < MAX_BATCH; i++) memory_free(accumulator->batch[i]);
    memory_free(accumulator->stats);
    memory_free(accumulator->faults);
    memory_free(accumulator->sums);
    g_free(accumulator);
}

static size_t pixel_count(const Accumulator *accumulator) {
    return (size_t)accumulator->renderer->width * (size_t)renderer_band(accumulator->renderer).count;
}

static bool fold(Accumulator *accumulator, Error *error) {
    if (accumulator->waiting == 0) return true;
    const Renderer *renderer = accumulator->renderer;
    const PictureOptions *options = renderer->plan->options;
    Kernel *kernel = accumulator->fold;
    for (int i = 0; i < MAX_BATCH; i++)
        if (!kernel_set_memory(kernel, i, accumulator->batch[i % accumulator->batch_size], error))
            return false;
    const int numbers[] = {accumulator->waiting, renderer->width, renderer_band(renderer).count,
                           options->flip};
    const float clamp = (float)options->clamp;
    accumulator->waiting = 0;
    return kernel_set_memory(kernel, MAX_BATCH, accumulator->stats, error) &&
           kernel_set_memory(kernel, MAX_BATCH + 1, accumulator->faults, error) &&
           kernel_set_ints(kernel, MAX_BATCH + 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_set_value(kernel, MAX_BATCH + 2 + G_N_ELEMENTS(numbers), (Span){&clamp, sizeof clamp},
                            error) &&
           kernel_run(kernel, pixel_count(accumulator), error);
}

bool accumulator_reset(Accumulator *accumulator, const SampleStats *stats, Error *error) {
    bool was_empty = accumulator->is_empty;
    accumulator->is_empty = !stats;
    if (!was_empty && !(memory_zero(accumulator->stats, error) && memory_zero(accumulator->faults, error)))
        return false;
    return !stats || memory_write(accumulator->stats, span_of(stats->data), error);
}

bool accumulator_add(Accumulator *accumulator, Error *error) {
    Contents *output = renderer_output(accumulator->renderer);
    Memory *sample = contents_use(output, false, true, error);
    if (!sample) return false;
    output->buffer = accumulator->batch[accumulator->waiting];
    accumulator->batch[accumulator->waiting++] = sample;
    accumulator->renderer->output_is_clean = true;
    accumulator->is_empty = false;
    return accumulator->waiting < accumulator->batch_size || fold(accumulator, error);
}

bool accumulator_canvas(Accumulator *accumulator, Canvas *mean, Error *error) {
    const Renderer *renderer = accumulator->renderer;
    *mean = (Canvas){accumulator->stats,
                     {SCALAR_F32, renderer->pixels.channels, .pixel_components = 4},
                     renderer->width,
                     renderer_band(renderer).count,
                     false};
    return fold(accumulator, error);
}

bool accumulator_read(Accumulator *accumulator, const SampleStats *into, Error *error) {
    return fold(accumulator, error) &&
           memory_read(accumulator->stats, pages_data(into->data), g_bytes_get_size(into->data), error);
}

bool accumulator_noise(Accumulator *accumulator, double *noise, Error *error) {
    const Renderer *renderer = accumulator->renderer;
    size_t pixels = pixel_count(accumulator);
    size_t runs = round_up(pixels, NOISE_RUN) / NOISE_RUN;
    if (!accumulator->sum_noise) {
        accumulator->sums = buffer_new(renderer->device, runs * 2 * sizeof(float), error);
        if (!accumulator->sums) return false;
        accumulator->sum_noise = own_kernel(renderer->device, "sum_noise",
                                            (PixelLayout){SCALAR_F32, 4, .pixel_components = 4}, "", error);
    }
    Kernel *kernel = accumulator->sum_noise;
    g_autofree float *sums = g_new(float, 2 * runs);
    if (!kernel || !fold(accumulator, error) ||
        !kernel_set_memories(kernel, (Memory *[]){accumulator->stats, accumulator->sums}, 2, error) ||
        !kernel_set_ints(kernel, 2, (int[]){(int)pixels, NOISE_RUN}, 2, error) ||
        !kernel_run(kernel, runs, error) ||
        !memory_read(accumulator->sums, sums, 2 * runs * sizeof *sums, error))
        return false;
    double totals[2] = {0};
    for (size_t i = 0; i < 2 * runs; i++) totals[i % 2] += sums[i];
    *noise = noise_from_sums(totals[0], totals[1], (double)pixels * MIN(renderer->pixels.channels, 3));
    if (!isfinite(totals[0] + totals[1])) *noise = -1; // no float holds the square of a sample beyond 1e19
    return true;
}

bool accumulator_finish(Accumulator *accumulator, Faults *dropped, Error *error) {
    const Plan *plan = accumulator->renderer->plan;
    uint32_t words[3];
    if (!fold(accumulator, error) || !memory_read(accumulator->faults, words, sizeof words, error))
        return false;
    *dropped = faults_from_device(words);
    for (int i = 0; i < accumulator->batch_size; i++)
        if (!check_guard(accumulator->batch[i], plan->options->source, plan_output(plan)->name, error))
            return false;
    return true;
}
