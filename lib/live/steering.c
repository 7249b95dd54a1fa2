#include "live/steering.h"

#include "base/json.h"
#include "live/values.h"

#include <math.h>

#define ZOOM_A_NOTCH 1.25
#define DISTANCE_A_NOTCH 0.9
#define RADIANS_A_HEIGHT G_PI // a drag over the picture's height is half a turn
// Straight above its target, a camera would not know which way is up.
#define MAX_ELEVATION (89 * G_PI / 180)
#define MIN_DISTANCE 1e-4
#define MAX_NOTCHES 100

static bool has_real_lanes(const Description *description, const DescribedArgument *parameter, int lanes) {
    const Type *type = parameter ? description_type(description, parameter) : NULL;
    return type && type->lanes == lanes && scalars[type->scalar].is_real;
}

static bool check_steerable(const Description *description, const DescribedArgument *parameter,
                            Error *error) {
    bool pans = parameter->steering == STEERING_PAN;
    const char *partner = parameter->steering_partner;
    if (!has_real_lanes(description, parameter, pans ? 2 : 3))
        return fail(error, STATUS_USAGE, "'%s' cannot be dragged, as its type is %s; make it a %s",
                    parameter->name, parameter->declaration, pans ? "float2" : "float3");
    if (partner && !has_real_lanes(description, description_parameter(description, partner), pans ? 1 : 3))
        return fail(error, STATUS_USAGE,
                    "'%s' cannot be dragged; make '%s' a parameter of type %s, without keys", parameter->name,
                    partner, pans ? "float" : "float3");
    return true;
}

static void read_lanes(Steered steered, const char *name, double *lanes) {
    g_autoptr(json_t) value = tuning_value(steered.tuning, steered.description, name, steered.frame);
    if (!json_is_array(value)) lanes[0] = json_number_value(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        lanes[i] = json_number_value(json_array_get(value, i));
}

static double within_range(const DescribedArgument *parameter, double number) {
    return parameter->has_range ? CLAMP(number, parameter->low, parameter->high) : number;
}

static void write_lanes(Steered steered, const DescribedArgument *parameter, const double *lanes,
                        json_t *changes) {
    const Type *type = description_type(steered.description, parameter);
    g_autoptr(json_t) list = json_array();
    for (int i = 0; i < type->lanes; i++) {
        // Rounding may cross the end of the range.
        g_autoptr(json_t) rounded = value_of_type(lanes[i], type->scalar);
        json_array_append_new(list, json_real(within_range(parameter, json_number_value(rounded))));
    }
    json_object_set(changes, parameter->name, type->lanes > 1 ? list : json_array_get(list, 0));
}

// The point under the pointer stays under it. The plane's y points up, and the picture is 2 / zoom high.
static void pan(Steered steered, const DescribedArgument *parameter, Gesture gesture, json_t *changes) {
    const DescribedArgument *of_zoom =
        description_parameter(steered.description, parameter->steering_partner);
    double center[2] = {0};
    double zoom = 0;
    read_lanes(steered, parameter->name, center);
    read_lanes(steered, of_zoom->name, &zoom);
    double new_zoom = within_range(of_zoom, zoom * pow(ZOOM_A_NOTCH, gesture.notches));
    if (zoom == 0 || new_zoom == 0) return;
    const double span[2] = {2 * steered.aspect, -2};
    for (int axis = 0; axis < 2; axis++)
        center[axis] +=
            span[axis] * ((gesture.at[axis] - 0.5) * (1 / zoom - 1 / new_zoom) - gesture.moved[axis] / zoom);
    write_lanes(steered, parameter, center, changes);
    if (gesture.notches != 0) write_lanes(steered, of_zoom, &new_zoom, changes);
}

// The scene follows the hand, and y is up. At the end of its range the camera keeps its direction.
static void orbit(Steered steered, const DescribedArgument *parameter, Gesture gesture, json_t *changes) {
    double eye[3] = {0};
    double target[3] = {0};
    read_lanes(steered, parameter->name, eye);
    if (parameter->steering_partner) read_lanes(steered, parameter->steering_partner, target);
    double x = eye[0] - target[0];
    double y = eye[1] - target[1];
    double z = eye[2] - target[2];
    double azimuth = atan2(x, z) - gesture.moved[0] * steered.aspect * RADIANS_A_HEIGHT;
    double elevation = atan2(y, hypot(x, z)) + gesture.moved[1] * RADIANS_A_HEIGHT;
    elevation = CLAMP(elevation, -MAX_ELEVATION, MAX_ELEVATION);
    const double direction[3] = {cos(elevation) * sin(azimuth), sin(elevation),
                                 cos(elevation) * cos(azimuth)};

    double distance = fmax(hypot(hypot(x, z), y) * pow(DISTANCE_A_NOTCH, gesture.notches), MIN_DISTANCE);
    for (int axis = 0; axis < 3; axis++) {
        double wanted = target[axis] + distance * direction[axis];
        double allowed = within_range(parameter, wanted);
        double reach = allowed == wanted ? distance : (allowed - target[axis]) / direction[axis];
        if (reach > MIN_DISTANCE) distance = fmin(distance, reach);
    }
    for (int axis = 0; axis < 3; axis++) eye[axis] = target[axis] + distance * direction[axis];
    write_lanes(steered, parameter, eye, changes);
}

json_t *steering_apply(Steered steered, Gesture gesture, Error *error) {
    const DescribedArgument *parameter = description_parameter(steered.description, gesture.name);
    if (!parameter || !parameter->steering) {
        error_set(error, STATUS_USAGE, "'%s' cannot be dragged; declare it with orbit or pan", gesture.name);
        return NULL;
    }
    if (!check_steerable(steered.description, parameter, error)) return NULL;
    gesture.notches = CLAMP(gesture.notches, -MAX_NOTCHES, MAX_NOTCHES);
    if (steered.description->is_flipped) {
        gesture.moved[1] = -gesture.moved[1];
        gesture.at[1] = 1 - gesture.at[1];
    }
    json_t *changes = json_object();
    (parameter->steering == STEERING_PAN ? pan : orbit)(steered, parameter, gesture, changes);
    return changes;
}

json_t *steering_choices(const Description *description) {
    json_t *choices = json_array();
    for (guint i = 0; description && i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        if (parameter->steering && check_steerable(description, parameter, &(Error){0}))
            json_array_append_new(choices, json_pack("{so ss}", "name", json_text(parameter->name), "kind",
                                                     parameter->steering == STEERING_PAN ? "pan" : "orbit"));
    }
    if (description && description->reads_mouse)
        json_array_append_new(choices, json_pack("{ss ss}", "name", "mouse", "kind", "mouse"));
    return choices;
}

char *steering_warnings(const Description *description) {
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        Error problem;
        if (parameter->steering && !check_steerable(description, parameter, &problem))
            g_string_append_printf(lines, "runcl: warning: %s: %s\n", description->source, problem.message);
    }
    return g_string_free(lines, false);
}
