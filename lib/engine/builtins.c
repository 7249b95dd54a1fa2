#include "engine/builtins.h"

#include "base/split_mix.h"
#include "engine/counts.h"

#include <math.h>

// Where in the open shutter a sample falls. It does not depend on how many will follow, so a render can be
// taken further. Golden-ratio steps spread evenly at every count, and mirrored pairs keep their mean in the
// middle.
static double shutter_position(int sample) {
    const double golden = 0.6180339887498949;
    int pair = sample / 2;
    double early = fmod(0.5 + pair * golden, 1) / 2;
    return sample % 2 ? 1 - early : early;
}

// A pass that runs once for all of a frame's samples has the frame's own time, whatever the shutter.
static double time_at(const PictureOptions *options, const Step *step, Moment moment) {
    bool is_spread = picture_takes_samples(options) && step_runs_each_sample(step);
    double offset = is_spread ? options->shutter * shutter_position(moment.sample) : 0;
    return options->start_time + (moment.frame + offset) / options->fps;
}

// Checkpoints depend on these very numbers.
static uint32_t mix_seed(const Renderer *renderer, const Step *step, Moment moment, int iteration) {
    const int64_t ingredients[] = {renderer->plan->options->seed, moment.frame, moment.sample,
                                   step->pass ? 1 + (step - renderer->plan->steps) : 0, iteration};
    uint64_t state = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ingredients); i++) state = split_mix(state, (uint64_t)ingredients[i]);
    return (uint32_t)(state >> 32);
}

static double local_milliseconds(void) {
    const gint64 start_of_2000 = 946684800;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    gint64 seconds =
        g_date_time_to_unix(now) - start_of_2000 + g_date_time_get_utc_offset(now) / G_TIME_SPAN_SECOND;
    return 1e3 * (double)seconds + 1e-3 * g_date_time_get_microsecond(now);
}

// As it was typed: the float nearest to 0.7 is less, and would miss a key at 0.7.
static double time_as_typed(const Binding *time) {
    char text[NUMBER_TEXT_BYTES];
    scalar_to_text(time->type->scalar, time->value, text);
    return g_ascii_strtod(text, NULL);
}

// Keys follow a setting of `time` like any kernel, unless they are that setting's own.
static bool keyed_value(const Renderer *renderer, const BuiltinUse *use, Occasion now, double *value,
                        Error *error) {
    double time = time_at(renderer->plan->options, now.step, now.moment);
    const Binding *given = renderer->plan->key_time;
    const BuiltinUse *given_use =
        given && given->builtins->len > 0 ? &g_array_index(given->builtins, BuiltinUse, 0) : NULL;
    if (given && !given_use) time = time_as_typed(given);
    bool is_own = given && g_str_equal(use->track->name, given->setting->name);
    if (given_use && !is_own && !builtin_value(renderer, given_use, now, &time, error)) return false;

    *value = key_track_at(use->track, use->axis, time);
    if (!scalars[use->scalar].is_real) *value = round(*value);
    return true;
}

// Waits for the device.
static bool element_value(const Renderer *renderer, const Factor *factor, Occasion now, double *value,
                          Error *error) {
    const Resource *resource = plan_resource(renderer->plan, factor->name);
    Store *store = renderer_store(renderer, resource);
    Type number = {0};
    type_as_number(resource->element, &number);
    size_t bytes = scalars[number.scalar].bytes;
    size_t numbers = store_bytes(store, resource) / bytes;
    if ((size_t)factor->number >= numbers)
        return fail(error, STATUS_USAGE, "'%s' has %zu numbers, and so no %s[%.0f]; count them from 0",
                    factor->name, numbers, factor->name, factor->number);

    // A step that takes X_prev has swapped the two already.
    Contents *contents = &store->now;
    FOR_EACH_BINDING (binding, now.step)
        if (binding->resource == resource && binding->kind == BIND_PREVIOUS) contents = &store->before;
    uint8_t read[sizeof(double)];
    Memory *buffer = contents_use(contents, false, false, error);
    if (!buffer || !memory_read_at(buffer, (size_t)factor->number * bytes, read, bytes, error)) return false;
    *value = (double)scalar_load(number.scalar, read);
    return true;
}

static bool factor_value(const Renderer *renderer, const Factor *factor, Occasion now, double *value,
                         Error *error) {
    if (factor->is_element) return element_value(renderer, factor, now, value, error);
    const Binding *named = factor->name ? g_hash_table_lookup(renderer->plan->counts, factor->name) : NULL;
    if (named && named->builtins->len > 0)
        return builtin_value(renderer, &g_array_index(named->builtins, BuiltinUse, 0), now, value, error);
    *value = named ? (double)scalar_load(named->type->scalar, named->value) : factor->number;
    return true;
}

static bool count_value(const Renderer *renderer, const BuiltinUse *use, Occasion now, double *value,
                        Error *error) {
    double values[PRODUCT_MAX_FACTORS] = {0};
    for (int i = 0; i < use->count->length; i++)
        if (!factor_value(renderer, &use->count->factors[i], now, &values[i], error)) return false;
    return product_value_of_argument(use->count, values, scalars[use->scalar].is_real, value, error);
}

bool builtin_value(const Renderer *renderer, const BuiltinUse *use, Occasion now, double *value,
                   Error *error) {
    switch (use->builtin) {
    case BUILTIN_TIME: *value = time_at(renderer->plan->options, now.step, now.moment); return true;
    case BUILTIN_DT: *value = 1 / renderer->plan->options->fps; return true;
    case BUILTIN_FRAME: *value = now.moment.frame; return true;
    case BUILTIN_SAMPLE: *value = now.moment.sample; return true;
    case BUILTIN_ITERATION: *value = now.iteration; return true;
    case BUILTIN_SEED: *value = mix_seed(renderer, now.step, now.moment, now.iteration); return true;
    case BUILTIN_FRAME_SEED:
        *value = mix_seed(renderer, now.step, (Moment){now.moment.frame, -1}, 0);
        return true;
    case BUILTIN_CLOCK: *value = local_milliseconds(); return true;
    case BUILTIN_KEYED: return keyed_value(renderer, use, now, value, error);
    case BUILTIN_CAMERA:
        *value =
            ((const float *)(const void *)&renderer_store(renderer, use->resource)->input.camera)[use->axis];
        return true;
    case BUILTIN_COUNT: return count_value(renderer, use, now, value, error);
    default: break;
    }
    size_t measured = 0;
    bool ok = renderer_measure(renderer, use, step_runs_after(now.step), &measured, error);
    *value = (double)measured;
    return ok;
}
