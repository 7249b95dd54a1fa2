#include "plan/key_track.h"

#include "options/override.h"
#include "plan/value.h"

static bool read_values(KeyTrack *track, const Setting *setting, const Type *type, Error *error) {
    if (type->kind != TYPE_NUMBER)
        return fail(error, STATUS_USAGE,
                    "keys take numbers and vectors; give a struct's field its own, as in '%s.FIELD 0=1 2=4'",
                    setting->name);
    if (!keys_parse(setting->text, &track->keys, error)) return false;
    if (type->nodes > 1 && track->keys.easing != EASING_STEP)
        return fail(error, STATUS_USAGE, "an enum has no values between its names; add 'step' to its keys");

    const GPtrArray *texts = track->keys.values;
    track->values = g_new(double, (size_t)texts->len *(size_t)type->lanes);
    for (size_t key = 0; key < texts->len; key++) {
        g_autoptr(json_t) json = setting_json(&(Setting){.text = texts->pdata[key]}, NULL, error);
        uint8_t bytes[NUMBERS_MAX_LANES * sizeof(double)] = {0};
        if (!json || !value_fill(setting, json, type, bytes, NULL, error))
            return fail_in(error, "the key at %g", g_array_index(track->keys.times, double, key));
        for (size_t lane = 0; lane < (size_t)type->lanes; lane++)
            track->values[key * (size_t)type->lanes + lane] =
                (double)scalar_load(type->scalar, bytes + lane * scalars[type->scalar].bytes);
    }
    return true;
}

KeyTrack *key_track_new(const Setting *setting, const Type *type, Error *error) {
    KeyTrack *track = g_new(KeyTrack, 1);
    *track = (KeyTrack){.name = setting->name, .lanes = type->lanes};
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
