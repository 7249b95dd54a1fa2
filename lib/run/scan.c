#include "run/scan.h"

#include <math.h>

static bool scan_rows(void *data, const Rows *rows, int first_row, Error *error G_GNUC_UNUSED) {
    Scan *scan = data;
    const Image *floats = &rows->image;
    uint64_t pixel = scan->band_first_pixel + (uint64_t)first_row * (uint64_t)floats->width;
    for (int y = 0; y < floats->height; y++) {
        const float *samples = (const float *)image_row(floats, y);
        for (int x = 0; x < floats->width; x++, pixel++, samples += floats->pixel_components) {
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
    return true;
}

bool scan_band(Scan *scan, const Run *run, Error *error) {
    Canvas canvas;
    if (!engine_canvas(run->engine, &canvas, error)) return false;
    if (canvas.pixels.type != SCALAR_F32) return true;
    Target floats = {.type = SCALAR_F32, .channels = canvas.pixels.channels};
    if (!scan->readback) scan->readback = readback_new(run->session->device, floats, true);
    scan->band_first_pixel = (uint64_t)run->band.rows.first * (uint64_t)canvas.width;
    return readback_in_pieces(scan->readback, &canvas, false, scan_rows, scan, error);
}

void scan_finish(Scan *scan, Report *report) {
    g_clear_pointer(&scan->readback, readback_free);
    report->infinities = scan->infinities;
    // The search has met every NaN that the sinks have counted, and those that floats keep besides.
    if (scan->nans.count <= report->nans.count) return;
    report->nans = scan->nans;
    report->nans_are_kept = true;
}
