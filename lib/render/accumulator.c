#include "render/accumulator.h"

#include "base/pages.h"
#include "render/own_kernel.h"

#include <math.h>

// Moments are four times a sample's size, so on a GPU folding one sample at a time would rival a light
// kernel. On a CPU the kernel dominates, and memory is dearer.
#define MAX_BATCH 8
#define CPU_BATCH 2
#define NOISE_RUN 64 // pixels that one work-item sums in float

struct Accumulator {
    Scene *scene;
    Memory *moments, *faults, *sums;
    Memory *batch[MAX_BATCH];
    int batch_size, waiting;
    bool is_empty;
    Kernel *fold, *sum_noise;
};

bool accumulator_is_needed(const Scene *scene) {
    return job_takes_samples(scene->plan->job) || scene->plan->job->aa > 1 ||
           !pixel_layout_is_plain(scene->pixels);
}

static int largest_batch(const Scene *scene) {
    return device_traits(scene->device).is_remote ? MAX_BATCH : CPU_BATCH;
}

static bool allocate(Accumulator *accumulator, Error *error) {
    const Scene *scene = accumulator->scene;
    const DeviceInfo *device = device_info(scene->device);
    size_t sample_bytes = memory_bytes(scene_output(scene)->buffer);
    accumulator->batch_size = scene->plan->job->bands ? CPU_BATCH : largest_batch(scene);
    if (!job_takes_samples(scene->plan->job) || sample_bytes * MAX_BATCH > device->memory_bytes / 8)
        accumulator->batch_size = 1;
    for (int i = 0; i < accumulator->batch_size; i++)
        if (!(accumulator->batch[i] = buffer_new(scene->device, sample_bytes, error))) return false;
    accumulator->moments = buffer_new(scene->device, moments_bytes(scene->width, scene->band_rows), error);
    accumulator->faults = accumulator->moments ? buffer_new(scene->device, FAULT_BYTES, error) : NULL;
    return accumulator->faults != NULL;
}

Accumulator *accumulator_new(Scene *scene, Error *error) {
    g_autoptr(Accumulator) accumulator = g_new(Accumulator, 1);
    *accumulator = (Accumulator){.scene = scene, .is_empty = true};
    if (!allocate(accumulator, error)) {
        error_prefix(error, "the mean of a picture of %dx%d", scene->width, scene->height);
        error_append(error, ", or render it a few rows at a time with --bands");
        return NULL;
    }
    g_autofree char *definitions =
        g_strdup_printf("#define AA %d\n#define BATCH %d\n", scene->plan->job->aa, largest_batch(scene));
    accumulator->fold =
        own_kernel(scene->device, scene->plan->job, "fold", scene->pixels, definitions, error);
    return accumulator->fold ? g_steal_pointer(&accumulator) : NULL;
}

void accumulator_free(Accumulator *accumulator) {
    if (!accumulator) return;
    kernel_free(accumulator->fold);
    kernel_free(accumulator->sum_noise);
    for (int i = 0; i < MAX_BATCH; i++) memory_free(accumulator->batch[i]);
    memory_free(accumulator->moments);
    memory_free(accumulator->faults);
    memory_free(accumulator->sums);
    g_free(accumulator);
}

static size_t pixel_count(const Accumulator *accumulator) {
    return (size_t)accumulator->scene->width * (size_t)scene_band_rows(accumulator->scene);
}

static bool fold(Accumulator *accumulator, Error *error) {
    if (accumulator->waiting == 0) return true;
    const Scene *scene = accumulator->scene;
    const Job *job = scene->plan->job;
    Kernel *kernel = accumulator->fold;
    for (int i = 0; i < MAX_BATCH; i++)
        if (!kernel_set_memory(kernel, i, accumulator->batch[i % accumulator->batch_size], error))
            return false;
    const int numbers[] = {accumulator->waiting, scene->width, scene_band_rows(scene), job->flip};
    accumulator->waiting = 0;
    return kernel_set_memory(kernel, MAX_BATCH, accumulator->moments, error) &&
           kernel_set_memory(kernel, MAX_BATCH + 1, accumulator->faults, error) &&
           kernel_set_ints(kernel, MAX_BATCH + 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(kernel, pixel_count(accumulator), error);
}

bool accumulator_reset(Accumulator *accumulator, const Moments *moments, Error *error) {
    bool was_empty = accumulator->is_empty;
    accumulator->is_empty = !moments;
    if (!was_empty && !(memory_zero(accumulator->moments, error) && memory_zero(accumulator->faults, error)))
        return false;
    return !moments || memory_write(accumulator->moments, span_of(moments->data), error);
}

bool accumulator_add(Accumulator *accumulator, Error *error) {
    Contents *output = scene_output(accumulator->scene);
    Memory *sample = contents_use(output, false, true, error);
    if (!sample) return false;
    output->buffer = accumulator->batch[accumulator->waiting];
    accumulator->batch[accumulator->waiting++] = sample;
    accumulator->scene->output_is_clean = true;
    accumulator->is_empty = false;
    return accumulator->waiting < accumulator->batch_size || fold(accumulator, error);
}

bool accumulator_canvas(Accumulator *accumulator, Canvas *mean, Error *error) {
    const Scene *scene = accumulator->scene;
    *mean = (Canvas){accumulator->moments,
                     {SCALAR_F32, scene->pixels.channels, 4, false},
                     scene->width,
                     scene_band_rows(scene),
                     false};
    return fold(accumulator, error);
}

bool accumulator_read(Accumulator *accumulator, const Moments *into, Error *error) {
    return fold(accumulator, error) &&
           memory_read(accumulator->moments, pages_data(into->data), g_bytes_get_size(into->data), error);
}

bool accumulator_noise(Accumulator *accumulator, double *noise, Error *error) {
    const Scene *scene = accumulator->scene;
    size_t pixels = pixel_count(accumulator);
    size_t runs = round_up(pixels, NOISE_RUN) / NOISE_RUN;
    if (!accumulator->sum_noise) {
        accumulator->sums = buffer_new(scene->device, runs * 2 * sizeof(float), error);
        if (!accumulator->sums) return false;
        accumulator->sum_noise = own_kernel(scene->device, scene->plan->job, "sum_noise",
                                            (PixelLayout){SCALAR_F32, 4, 4, false}, "", error);
    }
    Kernel *kernel = accumulator->sum_noise;
    g_autofree float *sums = g_new(float, 2 * runs);
    if (!kernel || !fold(accumulator, error) || !kernel_set_memory(kernel, 0, accumulator->moments, error) ||
        !kernel_set_memory(kernel, 1, accumulator->sums, error) ||
        !kernel_set_ints(kernel, 2, (int[]){(int)pixels, NOISE_RUN}, 2, error) ||
        !kernel_run(kernel, runs, error) ||
        !memory_read(accumulator->sums, sums, 2 * runs * sizeof *sums, error))
        return false;
    double totals[2] = {0};
    for (size_t i = 0; i < 2 * runs; i++) totals[i % 2] += sums[i];
    *noise = noise_from_sums(totals[0], totals[1], (double)pixels * MIN(scene->pixels.channels, 3));
    if (!isfinite(totals[0] + totals[1])) *noise = -1; // no float holds the square of a sample beyond 1e19
    return true;
}

bool accumulator_finish(Accumulator *accumulator, Faults *dropped, Error *error) {
    const Plan *plan = accumulator->scene->plan;
    uint32_t words[3];
    if (!fold(accumulator, error) || !memory_read(accumulator->faults, words, sizeof words, error))
        return false;
    *dropped = faults_from_device(words);
    for (int i = 0; i < accumulator->batch_size; i++)
        if (!check_guard(accumulator->batch[i], plan->job->source,
                         ((Resource *)plan->resources->pdata[0])->name, error))
            return false;
    return true;
}
