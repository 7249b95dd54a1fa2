#include "plan/key_track.h"

#include "options/override.h"
#include "plan/value.h"

#include <math.h>

// A colour in a uint is four bytes, which must move one by one.
static bool holds_packed_colours(const Keys *keys, const Type *type) {
    if (type->lanes > 1 || type->scalar != SCALAR_U32) return false;
    for (guint i = 0; i < keys->values->len; i++)
        if (*(const char *)keys->values->pdata[i] == '#') return true;
    return false;
}

static bool read_values(KeyTrack *track, const Setting *setting, const Type *type, Error *error) {
    if (type->kind != TYPE_NUMBER)
        return fail(error, STATUS_USAGE,
                    "keys take numbers and vectors; give a struct's field its own, as in '%s.FIELD 0=1 2=4'",
                    setting->name);
    if (!keys_parse(setting->text, &track->keys, error)) return false;
    if (type->nodes > 1 && track->keys.easing != EASING_STEP)
        return fail(error, STATUS_USAGE, "an enum has no values between its names; add 'step' to its keys");

    bool is_packed = holds_packed_colours(&track->keys, type);
    track->scalar = is_packed ? SCALAR_U8 : type->scalar;
    track->lanes = is_packed ? 4 : type->lanes;

    const GPtrArray *texts = track->keys.values;
    size_t count = (size_t)texts->len * (size_t)track->lanes;
    double *value = track->values = g_new0(double, count);
    for (guint key = 0; key < texts->len; key++) {
        g_autoptr(json_t) json = setting_json(&(Setting){.text = texts->pdata[key]}, NULL, error);
        uint8_t bytes[NUMBERS_MAX_LANES * sizeof(double)] = {0};
        if (!json || !value_fill(setting, json, type, bytes, NULL, error))
            return fail_in(error, "the key at %g", g_array_index(track->keys.times, double, key));
        for (size_t lane = 0; lane < (size_t)track->lanes; lane++)
            *value++ = (double)scalar_load(track->scalar, bytes + lane * scalars[track->scalar].bytes);
    }
    for (size_t i = 0; i < count && track->keys.easing != EASING_STEP; i++)
        if (!isfinite(track->values[i]))
            return fail(error, STATUS_USAGE,
                        "there are no values between a number and %g; add 'step' to its keys",
                        track->values[i]);
    return true;
}

KeyTrack *key_track_new(const Setting *setting, const Type *type, Error *error) {
    KeyTrack *track = g_new(KeyTrack, 1);
    *track = (KeyTrack){.name = setting->name};
    if (read_values(track, setting, type, error)) return track;
    key_track_free(track);
    return NULL;
}

void key_track_free(void *data) {
    KeyTrack *track = data;
    keys_clear(&track->keys);
    g_free(track->values);
    g_free(track);
}

double key_track_at(const KeyTrack *track, int lane, double time) {
    KeyPlace place = keys_find(&track->keys, time);
    const double *value = track->values + (size_t)place.before * (size_t)track->lanes + lane;
    return place.share == 0 ? *value : *value + (value[track->lanes] - *value) * place.share;
}
