#include "engine/denoiser.h"

#include "engine/own_kernel.h"

#define ROUNDS 4
#define MAX_ARGUMENTS 6

// The kernels and buffers of lib/kernels/host/denoise.cl. The sums of a guide that does not exist stay 0.
typedef enum { BEGIN, SURVEY, WEIGH, TOTAL, EXCHANGE, END, STAGE_COUNT } Stage;
typedef enum {
    ALBEDO_SUMS = GUIDE_ALBEDO,
    NORMAL_SUMS = GUIDE_NORMAL,
    GUIDES,
    LIGHTS,
    NEXT_LIGHTS,
    SURVEYS,
    WEIGHTS,
    SCALES,
    RESULT,
    STATS, // the only one that is borrowed
} Buffer;

static const size_t floats_per_pixel[STATS] = {
    [ALBEDO_SUMS] = 4, [NORMAL_SUMS] = 4, [GUIDES] = 8, [LIGHTS] = 8, [NEXT_LIGHTS] = 8,
    [SURVEYS] = 12,    [WEIGHTS] = 12,    [SCALES] = 1, [RESULT] = 4};

static const struct {
    const char *name;
    int count;
    Buffer buffers[MAX_ARGUMENTS];
} stages[STAGE_COUNT] = {
    [BEGIN] = {"begin_denoising", 6, {STATS, ALBEDO_SUMS, NORMAL_SUMS, GUIDES, LIGHTS, RESULT}},
    [SURVEY] = {"survey", 3, {GUIDES, LIGHTS, SURVEYS}},
    [WEIGH] = {"weigh", 4, {GUIDES, LIGHTS, SURVEYS, WEIGHTS}},
    [TOTAL] = {"total_weights", 2, {WEIGHTS, SCALES}},
    [EXCHANGE] = {"exchange", 5, {GUIDES, LIGHTS, WEIGHTS, SCALES, NEXT_LIGHTS}},
    [END] = {"end_denoising", 3, {GUIDES, LIGHTS, RESULT}},
};

struct Denoiser {
    Renderer *renderer;
    Kernel *kernels[STAGE_COUNT];
    Kernel *guide_kernels[GUIDE_COUNT];
    Memory *buffers[STATS + 1];
};

static size_t pixel_count(const Denoiser *denoiser) {
    return (size_t)denoiser->renderer->width * (size_t)denoiser->renderer->height;
}

static bool prepare(Denoiser *denoiser, Error *error) {
    Device *device = denoiser->renderer->device;
    for (int i = 0; i < STATS; i++) {
        denoiser->buffers[i] =
            buffer_new(device, pixel_count(denoiser) * floats_per_pixel[i] * sizeof(float), error);
        if (!denoiser->buffers[i]) return false;
    }
    const Program *program = own_program(device, "denoise", "", error);
    for (int i = 0; program && i < STAGE_COUNT; i++) {
        denoiser->kernels[i] = kernel_new(device, program, stages[i].name, error);
        if (!denoiser->kernels[i]) return false;
    }
    return program != NULL;
}

Denoiser *denoiser_new(Renderer *renderer, Error *error) {
    Denoiser *denoiser = g_new(Denoiser, 1);
    *denoiser = (Denoiser){.renderer = renderer};
    if (prepare(denoiser, error)) return denoiser;
    error_prefix(error, "--denoise");
    denoiser_free(denoiser);
    return NULL;
}

void denoiser_free(Denoiser *denoiser) {
    if (!denoiser) return;
    for (int i = 0; i < STAGE_COUNT; i++) kernel_free(denoiser->kernels[i]);
    for (int i = 0; i < GUIDE_COUNT; i++) kernel_free(denoiser->guide_kernels[i]);
    for (int i = 0; i < STATS; i++) memory_free(denoiser->buffers[i]);
    g_free(denoiser);
}

bool denoiser_add_guide(Denoiser *denoiser, Guide guide, const Canvas *sample, bool is_first, Error *error) {
    const Renderer *renderer = denoiser->renderer;
    Kernel **kernel = &denoiser->guide_kernels[guide];
    if (!*kernel) *kernel = own_kernel(renderer->device, "guide", sample->pixels, "", error);
    const int numbers[] = {renderer->width, renderer->height, renderer->plan->options->aa, sample->flipped,
                           is_first};
    return *kernel &&
           kernel_set_memories(*kernel, (Memory *[]){sample->buffer, denoiser->buffers[guide]}, 2, error) &&
           kernel_set_ints(*kernel, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(*kernel, pixel_count(denoiser), error);
}

// Every kernel takes the same numbers after its buffers.
static bool launch(const Denoiser *denoiser, Stage stage, int channels, int round, Error *error) {
    Kernel *kernel = denoiser->kernels[stage];
    for (int i = 0; i < stages[stage].count; i++)
        if (!kernel_set_memory(kernel, i, denoiser->buffers[stages[stage].buffers[i]], error)) return false;
    const int numbers[] = {denoiser->renderer->width, denoiser->renderer->height, channels, round};
    return kernel_set_ints(kernel, stages[stage].count, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(kernel, pixel_count(denoiser), error);
}

bool denoiser_run(Denoiser *denoiser, const Canvas *mean, Canvas *result, Error *error) {
    Memory **buffers = denoiser->buffers;
    const int channels = mean->pixels.channels;
    buffers[STATS] = mean->buffer;
    if (!launch(denoiser, BEGIN, channels, 0, error)) return false;
    for (int round = 0; round < ROUNDS; round++) {
        for (Stage stage = SURVEY; stage <= EXCHANGE; stage++)
            if (!launch(denoiser, stage, channels, round, error)) return false;
        Memory *spent = buffers[LIGHTS];
        buffers[LIGHTS] = buffers[NEXT_LIGHTS];
        buffers[NEXT_LIGHTS] = spent;
    }
    if (!launch(denoiser, END, channels, 0, error)) return false;
    *result = *mean;
    result->buffer = buffers[RESULT];
    return true;
}
