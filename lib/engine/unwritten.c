#include "engine/unwritten.h"

#include "engine/simulate.h"

#include <math.h>
#include <string.h>

#define FIRST_FILLER 0xa5
#define SECOND_FILLER 0x5a

// Runs the entry kernel over an output full of `filler`, and returns what is there afterwards.
static uint8_t *render_over(Renderer *renderer, Moment moment, uint8_t filler, size_t bytes, Error *error) {
    g_autofree uint8_t *pixels = memset(g_malloc(bytes), filler, bytes);
    Memory *buffer = contents_use(renderer_output(renderer), false, true, error);
    Canvas canvas;
    bool ok = buffer && memory_write(buffer, (Span){pixels, bytes}, error) &&
              renderer_run_entry(renderer, moment, error) && renderer_canvas(renderer, &canvas, error) &&
              memory_read(canvas.buffer, pixels, bytes, error);
    return ok ? g_steal_pointer(&pixels) : NULL;
}

static bool is_all(const uint8_t *bytes, size_t count, uint8_t value) {
    return bytes[0] == value && memcmp(bytes, bytes + 1, count - 1) == 0;
}

// A component is unwritten if it keeps both of two fillers. `second` may be NULL, and then the first decides.
static Faults find_faults(const Renderer *renderer, const uint8_t *first, const uint8_t *second,
                          Faults *nans) {
    const PictureOptions *options = renderer->plan->options;
    size_t component_bytes = scalars[renderer->pixels.type].bytes;
    Faults unwritten = {0};
    for (size_t i = 0; i < (size_t)renderer->render_width * (size_t)renderer->render_height; i++) {
        bool is_unwritten = false;
        bool is_nan = false;
        for (size_t channel = 0; channel < (size_t)renderer->pixels.channels; channel++) {
            size_t at = i * pixel_bytes(renderer->pixels) + channel * component_bytes;
            is_unwritten |= is_all(first + at, component_bytes, FIRST_FILLER) &&
                            (!second || is_all(second + at, component_bytes, SECOND_FILLER));
            is_nan |= isnan(scalar_load(renderer->pixels.type, first + at));
        }
        size_t row = i / (size_t)renderer->render_width / (size_t)options->aa;
        if (options->flip) row = (size_t)renderer->height - 1 - row;
        size_t pixel =
            row * (size_t)renderer->width + i % (size_t)renderer->render_width / (size_t)options->aa;
        faults_add(&unwritten, (Faults){is_unwritten, pixel}, 0);
        faults_add(nans, (Faults){is_nan, pixel}, 0);
    }
    return unwritten;
}

bool renderer_find_unwritten(Renderer *renderer, Moment moment, Faults *unwritten, Faults *nans,
                             Error *error) {
    size_t bytes =
        (size_t)renderer->render_width * (size_t)renderer->render_height * pixel_bytes(renderer->pixels);
    g_autofree uint8_t *first = render_over(renderer, moment, FIRST_FILLER, bytes, error);
    if (!first) return false;
    bool has_suspects = find_faults(renderer, first, NULL, nans).count > 0;
    if (!has_suspects) return true;
    g_autofree uint8_t *second = render_over(renderer, moment, SECOND_FILLER, bytes, error);
    if (second) *unwritten = find_faults(renderer, first, second, &(Faults){0});
    return second != NULL;
}
