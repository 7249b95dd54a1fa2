#include "engine/inspector.h"

#include "engine/own_kernel.h"

#include <math.h>

// As lib/kernels/host/inspect.cl writes it.
typedef struct {
    float score;
    int sample;
} Record;

static size_t pixel_count(const Renderer *renderer) {
    return (size_t)renderer->render_width * (size_t)renderer->render_height;
}

static bool prepare(Renderer *renderer, const char *name, size_t bytes, Kernel **kernel, Memory **result,
                    Error *error) {
    if (!*kernel) *kernel = own_kernel(renderer->device, name, renderer->pixels, "", error);
    if (*kernel && !*result) *result = buffer_new(renderer->device, bytes, error);
    Memory *output = *result ? contents_use(renderer_output(renderer), false, false, error) : NULL;
    return output && kernel_set_memories(*kernel, (Memory *[]){output, *result}, 2, error);
}

bool inspector_peek(Inspector *inspector, Renderer *renderer, float value[4], Error *error) {
    const int aa = renderer->plan->options->aa;
    const TracedPixel *pixel = &renderer->setup.traced;
    const int row = renderer->plan->options->flip ? renderer->height - 1 - pixel->y : pixel->y;
    const int numbers[] = {renderer->render_width, pixel->x * aa + pixel->right, row * aa + pixel->down,
                           pixel->is_part ? 1 : aa};
    return prepare(renderer, "peek", 4 * sizeof(float), &inspector->peek, &inspector->value, error) &&
           kernel_set_ints(inspector->peek, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(inspector->peek, 1, error) &&
           memory_read(inspector->value, value, 4 * sizeof(float), error);
}

bool inspector_add(Inspector *inspector, Renderer *renderer, int sample, Error *error) {
    const size_t count = pixel_count(renderer);
    const int numbers[] = {(int)count, sample, !inspector->has_records, renderer->setup.hunt == HUNT_NAN};
    inspector->has_records = true;
    return prepare(renderer, "inspect", count * sizeof(Record), &inspector->inspect, &inspector->records,
                   error) &&
           kernel_set_ints(inspector->inspect, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(inspector->inspect, count, error);
}

bool inspector_find(Inspector *inspector, const Renderer *renderer, Finding *finding, Error *error) {
    *finding = (Finding){.score = -INFINITY};
    if (!inspector->has_records) return true;
    g_autofree Record *records = g_new(Record, pixel_count(renderer));
    if (!memory_read(inspector->records, records, pixel_count(renderer) * sizeof *records, error))
        return false;
    size_t best = 0;
    for (size_t i = 1; i < pixel_count(renderer); i++)
        if (records[i].score > records[best].score ||
            (records[i].score == records[best].score && records[i].sample < records[best].sample))
            best = i;
    const int aa = renderer->plan->options->aa;
    const int x = (int)(best % (size_t)renderer->render_width);
    const int y = (int)(best / (size_t)renderer->render_width);
    const int row = renderer->plan->options->flip ? renderer->height - 1 - y / aa : y / aa;
    *finding = (Finding){records[best].score, records[best].sample, {x / aa, row, true, x % aa, y % aa}};
    return true;
}

void inspector_clear(Inspector *inspector) {
    kernel_free(inspector->peek);
    kernel_free(inspector->inspect);
    memory_free(inspector->value);
    memory_free(inspector->records);
    *inspector = (Inspector){0};
}
