// usage: cairofill DRAWING.json WIDTH HEIGHT OUT.png [TOLERANCE]
// Has Cairo draw a file of examples/contours.cl on white, and prints the milliseconds of the drawing alone.
#include "base/clock.h"

#include <cairo/cairo.h>
#include <glib.h>
#include <jansson.h>
#include <stdio.h>

typedef struct {
    char op; // the first letter of its name
    double x[3], y[3];
    guint32 rgba;
    int inverted;
} Step;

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

int main(int argc, char **argv) {
    json_t *drawing = argc >= 5 ? json_load_file(argv[1], 0, NULL) : NULL;
    if (!drawing) {
        fputs("usage: cairofill DRAWING.json WIDTH HEIGHT OUT.png [TOLERANCE]\n", stderr);
        return 2;
    }
    size_t count = json_array_size(drawing);
    g_autofree Step *steps = g_new(Step, count);
    for (size_t i = 0; i < count; i++) steps[i] = read_step(json_array_get(drawing, i));
    json_decref(drawing);

    int width = (int)g_ascii_strtoll(argv[2], NULL, 10);
    int height = (int)g_ascii_strtoll(argv[3], NULL, 10);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(surface);
    if (argc > 5) cairo_set_tolerance(cairo, g_ascii_strtod(argv[5], NULL));
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);

    double start = clock_seconds();
    for (size_t i = 0; i < count; i++) draw(cairo, &steps[i], width, height);
    cairo_surface_flush(surface);
    printf("%.3f\n", 1000 * (clock_seconds() - start));

    cairo_status_t status = cairo_status(cairo);
    if (!status) status = cairo_surface_write_to_png(surface, argv[4]);
    if (status) fprintf(stderr, "cairofill: %s\n", cairo_status_to_string(status));
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    cairo_debug_reset_static_data();
    return status != CAIRO_STATUS_SUCCESS;
}
