// usage: cairofill DRAWING.json WIDTH HEIGHT OUT.png [TOLERANCE]
// Has Cairo draw a file of examples/contours.cl on white, and prints the milliseconds of the drawing alone.
// Each core draws a band of rows.
#include "base/clock.h"

#include <cairo/cairo.h>
#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char op; // the first letter of its name
    double x[3], y[3];
    guint32 rgba;
    int inverted;
} Step;

typedef struct {
    const Step *steps;
    size_t count;
    int width, height;
    double tolerance;
} Drawing;

typedef struct {
    const Drawing *drawing;
    cairo_surface_t *surface; // these rows of the picture's memory
    int top, rows;
    cairo_status_t status;
    GThread *thread;
} Band;

static Step read_step(json_t *json) {
    const char *op = "Z";
    const char *color = "#000000";
    Step step = {0};
    if (json_is_array(json)) op = json_string_value(json_array_get(json, 0));
    json_unpack(json, "{ss ss s?b}", "op", &op, "color", &color, "inverted", &step.inverted);
    step.op = op[0];
    step.rgba = (guint32)g_ascii_strtoull(color + 1, NULL, 16);
    if (!color[7]) step.rgba = step.rgba << 8 | 255;
    for (size_t i = 0; i < 3; i++) {
        step.x[i] = json_number_value(json_array_get(json, 2 * i + 1));
        step.y[i] = json_number_value(json_array_get(json, 2 * i + 2));
    }
    return step;
}

static void fill(cairo_t *cairo, const Step *step) {
    guint32 rgba = step->rgba;
    cairo_set_fill_rule(cairo, step->op == 'E' ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_set_source_rgba(cairo, (rgba >> 24) / 255.0, (rgba >> 16 & 255) / 255.0, (rgba >> 8 & 255) / 255.0,
                          (rgba & 255) / 255.0);
    if (!step->inverted) {
        cairo_fill(cairo);
        return;
    }
    // Cairo has no inverted fill: the path is cut out of a layer of the colour.
    cairo_push_group(cairo);
    cairo_paint(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_fill(cairo);
    cairo_pop_group_to_source(cairo);
    cairo_paint(cairo);
}

static void draw(cairo_t *cairo, const Step *step, double width, double height) {
    const double *x = step->x;
    const double *y = step->y;
    double pen_x = 0;
    double pen_y = 0;
    switch (step->op) {
    case 'P':
        cairo_translate(cairo, width / 2, height / 2);
        cairo_scale(cairo, MIN(width / x[0], height / y[0]), MIN(width / x[0], height / y[0]));
        cairo_translate(cairo, -x[0] / 2, -y[0] / 2);
        break;
    case 'M': cairo_move_to(cairo, x[0], y[0]); break;
    case 'L': cairo_line_to(cairo, x[0], y[0]); break;
    case 'C': cairo_curve_to(cairo, x[0], y[0], x[1], y[1], x[2], y[2]); break;
    case 'Q':
        cairo_get_current_point(cairo, &pen_x, &pen_y);
        cairo_curve_to(cairo, (pen_x + 2 * x[0]) / 3, (pen_y + 2 * y[0]) / 3, (2 * x[0] + x[1]) / 3,
                       (2 * y[0] + y[1]) / 3, x[1], y[1]);
        break;
    case 'Z': cairo_close_path(cairo); break;
    default: fill(cairo, step);
    }
}

// Where the path that starts at `first` ends, if it is filled and cannot touch the band; else `first`.
static size_t skip_unseen_path(cairo_t *cairo, const Band *band, size_t first) {
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = first; i < band->drawing->count; i++) {
        const Step *step = &band->drawing->steps[i];
        if (step->op == 'P' || step->inverted) break;
        if (step->op == 'E' || step->op == 'N') {
            cairo_user_to_device(cairo, &(double){0}, &top);
            cairo_user_to_device(cairo, &(double){0}, &bottom);
            return bottom < 0 || top > band->rows ? i + 1 : first;
        }
        int points = step->op == 'C' ? 3 : step->op == 'Q' ? 2 : step->op != 'Z';
        for (int point = 0; point < points; point++) {
            top = MIN(top, step->y[point]);
            bottom = MAX(bottom, step->y[point]);
        }
    }
    return first;
}

static void *draw_band(void *context) {
    Band *band = context;
    const Drawing *drawing = band->drawing;
    cairo_t *cairo = cairo_create(band->surface);
    if (drawing->tolerance > 0) cairo_set_tolerance(cairo, drawing->tolerance);
    cairo_translate(cairo, 0, -band->top);
    for (size_t i = 0; i < drawing->count;) {
        size_t next = cairo_has_current_point(cairo) ? i : skip_unseen_path(cairo, band, i);
        if (next == i) draw(cairo, &drawing->steps[next++], drawing->width, drawing->height);
        i = next;
    }
    cairo_surface_flush(band->surface);
    band->status = cairo_status(cairo);
    cairo_destroy(cairo);
    return NULL;
}

static cairo_status_t draw_in_bands(const Drawing *drawing, uint8_t *pixels, int stride) {
    const int count = MIN((int)g_get_num_processors(), drawing->height);
    g_autofree Band *bands = g_new0(Band, count);
    for (int i = 0; i < count; i++) {
        Band *band = &bands[i];
        band->drawing = drawing;
        band->top = i * drawing->height / count;
        band->rows = (i + 1) * drawing->height / count - band->top;
        band->surface = cairo_image_surface_create_for_data(
            pixels + (size_t)band->top * stride, CAIRO_FORMAT_RGB24, drawing->width, band->rows, stride);
        band->thread = g_thread_new(NULL, draw_band, band);
    }
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (int i = 0; i < count; i++) {
        g_thread_join(bands[i].thread);
        cairo_surface_destroy(bands[i].surface);
        if (!status) status = bands[i].status;
    }
    return status;
}

int main(int argc, char **argv) {
    json_t *json = argc >= 5 ? json_load_file(argv[1], 0, NULL) : NULL;
    if (!json) {
        fputs("usage: cairofill DRAWING.json WIDTH HEIGHT OUT.png [TOLERANCE]\n", stderr);
        return 2;
    }
    size_t count = json_array_size(json);
    g_autofree Step *steps = g_new(Step, count);
    for (size_t i = 0; i < count; i++) steps[i] = read_step(json_array_get(json, i));
    json_decref(json);

    const Drawing drawing = {steps, count, (int)g_ascii_strtoll(argv[2], NULL, 10),
                             (int)g_ascii_strtoll(argv[3], NULL, 10),
                             argc > 5 ? g_ascii_strtod(argv[5], NULL) : 0};
    const int stride = cairo_format_stride_for_width(CAIRO_FORMAT_RGB24, drawing.width);
    g_autofree uint8_t *pixels = g_malloc((size_t)stride * drawing.height);
    memset(pixels, 255, (size_t)stride * drawing.height);

    double start = clock_seconds();
    cairo_status_t status = draw_in_bands(&drawing, pixels, stride);
    printf("%.3f\n", 1000 * (clock_seconds() - start));

    cairo_surface_t *surface = cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, drawing.width,
                                                                   drawing.height, stride);
    if (!status) status = cairo_surface_write_to_png(surface, argv[4]);
    if (status) fprintf(stderr, "cairofill: %s\n", cairo_status_to_string(status));
    cairo_surface_destroy(surface);
    cairo_debug_reset_static_data();
    return status != CAIRO_STATUS_SUCCESS;
}
