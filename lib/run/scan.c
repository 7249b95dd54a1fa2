// scan_canvas(): counts the pixels that are no finite numbers, whatever the output would make of them.
#include "run/inspect.h"

#include <math.h>

static void scan_rows(const Image *floats, uint64_t first_pixel, Scan *scan) {
    uint64_t pixel = first_pixel;
    for (int y = 0; y < floats->height; y++) {
        const float *samples = (const float *)image_row(floats, y);
        for (int x = 0; x < floats->width; x++, pixel++, samples += floats->pixel_samples) {
            bool has_nan = false;
            bool has_infinity = false;
            for (int channel = 0; channel < floats->channels; channel++) {
                has_nan |= isnan(samples[channel]) != 0;
                has_infinity |= isinf(samples[channel]) != 0;
            }
            if (has_nan) faults_add(&scan->nans, (Faults){1, pixel}, 0);
            if (has_infinity) faults_add(&scan->infinities, (Faults){1, pixel}, 0);
        }
    }
}

bool scan_canvas(Run *run, Error *error) {
    Canvas canvas;
    if (!run_canvas(run, &canvas, error)) return false;
    if (canvas.pixels.type != SCALAR_F32) return true;
    Scan *scan = &run->scan;
    Target floats = {.type = SCALAR_F32, .channels = canvas.pixels.channels};
    if (!scan->readback) scan->readback = readback_new(run->session->device, floats, true);
    int piece_rows = readback_piece_rows(scan->readback, &canvas);
    for (int first = 0; first < canvas.height; first += piece_rows) {
        Rows rows;
        if (!readback_start(scan->readback, &canvas, first, MIN(piece_rows, canvas.height - first), error) ||
            !readback_finish(scan->readback, &rows, error))
            return false;
        scan_rows(&rows.image,
                  (uint64_t)(renderer_band_top_row(run->renderer) + first) * (uint64_t)canvas.width, scan);
    }
    return readback_release(scan->readback, error);
}
