#include "live/tuning.h"

#include "base/json.h"
#include "live/keyframes.h"
#include "live/values.h"

Tuning tuning_new(void) {
    return (Tuning){.values = json_object(), .keyframes = json_object()};
}

Tuning tuning_copy(const Tuning *tuning) {
    Tuning copy = *tuning;
    copy.values = json_deep_copy(tuning->values);
    copy.keyframes = json_deep_copy(tuning->keyframes);
    return copy;
}

void tuning_clear(Tuning *tuning) {
    json_decref(tuning->values);
    json_decref(tuning->keyframes);
    *tuning = (Tuning){0};
}

bool tuning_has_values(const Tuning *tuning) {
    return json_object_size(tuning->values) > 0 || json_object_size(tuning->keyframes) > 0;
}

bool tuning_has_other_values(const Tuning *tuning, const Tuning *other) {
    return !json_equal(tuning->values, other->values) || !json_equal(tuning->keyframes, other->keyframes) ||
           (json_object_size(tuning->keyframes) > 0 && tuning->easing != other->easing);
}

static KeyedParameter keyed(const Tuning *tuning, const Description *description, const char *name) {
    return (KeyedParameter){json_object_get(tuning->keyframes, name), description, name, tuning->easing};
}

json_t *tuning_value(const Tuning *tuning, const Description *description, const char *name, int frame) {
    if (json_object_get(tuning->keyframes, name))
        return keyframes_value(keyed(tuning, description, name), frame);
    json_t *value = json_object_get(tuning->values, name);
    return value ? json_incref(value) : value_in_files(description, name);
}

json_t *tuning_keyed_values(const Tuning *tuning, const Description *description, int frame) {
    json_t *values = json_object();
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach (tuning->keyframes, name, list)
        json_object_set_new(values, name, tuning_value(tuning, description, name, frame));
    return values;
}

bool tuning_set(Tuning *tuning, const Description *description, const json_t *changes, int frame,
                Error *error) {
    if (!values_change(tuning->values, description, changes, error)) return false;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)changes, name, value) {
        if (json_is_null(value)) json_object_del(tuning->keyframes, name);
        json_t *list = json_object_get(tuning->keyframes, name);
        if (!list) continue;
        json_object_del(tuning->values, name);
        keyframes_set(list, frame, value);
        if (!keyframes_check(list, description, name, error)) return false;
    }
    return true;
}

static bool set_keyframe(Tuning *tuning, const Description *description, const char *name, int frame,
                         bool is_wanted, Error *error) {
    if (!keyframes_check(NULL, description, name, error)) return false;
    g_autoptr(json_t) value = tuning_value(tuning, description, name, frame);
    if (!json_object_get(tuning->keyframes, name)) {
        if (!is_wanted) return true;
        json_object_set_new(tuning->keyframes, name, json_array());
        json_object_del(tuning->values, name);
    }
    json_t *list = json_object_get(tuning->keyframes, name);
    keyframes_set(list, frame, is_wanted ? value : NULL);
    if (json_array_size(list) > 0) return keyframes_check(list, description, name, error);
    // The last keyframe leaves its value behind.
    json_object_set(tuning->values, name, value);
    json_object_del(tuning->keyframes, name);
    return true;
}

bool tuning_key(Tuning *tuning, const Description *description, const json_t *wishes, int frame,
                Error *error) {
    const char *const form = "keyframes come as an object that gives each name true or false";
    if (!json_is_object(wishes)) return fail(error, STATUS_USAGE, "%s", form);
    const char *name = NULL;
    json_t *wish = NULL;
    json_object_foreach ((json_t *)wishes, name, wish) {
        if (!json_is_boolean(wish)) return fail(error, STATUS_USAGE, "%s", form);
        if (!set_keyframe(tuning, description, name, frame, json_is_true(wish), error)) return false;
    }
    return true;
}

bool tuning_choose_buffer(Tuning *tuning, const Description *description, const char *name, Error *error) {
    g_auto(GStrv) names = g_strsplit(description ? description->viewable : "", " ", 0);
    if (*name && !g_strv_contains((const char *const *)names, name))
        return fail(error, STATUS_USAGE, "there is no buffer '%s' to look at; the news list them", name);
    // An exposure that suits one buffer seldom suits the next.
    if (!g_str_equal(name, tuning->buffer)) tuning->exposure_stops = 0;
    g_strlcpy(tuning->buffer, name, sizeof tuning->buffer);
    return true;
}

void tuning_carry_over(Tuning *tuning, const Description *before, const Description *description) {
    Error ignored;
    values_carry_over(tuning->values, before, description);
    const char *name = NULL;
    json_t *list = NULL;
    void *next = NULL;
    json_object_foreach_safe(tuning->keyframes, next, name, list) {
        if (!keyframes_check(list, description, name, &ignored)) json_object_del(tuning->keyframes, name);
    }
    g_autofree char *buffer = g_strdup(tuning->buffer);
    if (!tuning_choose_buffer(tuning, description, buffer, &ignored))
        tuning_choose_buffer(tuning, description, "", &ignored);
}

static json_t *values_at(const Tuning *tuning, const Description *description, int frame) {
    json_t *values = tuning_keyed_values(tuning, description, frame);
    json_object_update(values, tuning->values);
    return values;
}

GArray *tuning_overrides(const Tuning *tuning, const Description *description, int frame) {
    // Otherwise each frame of a still would have to follow all those before it.
    if (description && description->keys_would_make_state) {
        g_autoptr(json_t) values = values_at(tuning, description, frame);
        return values_to_overrides(values);
    }
    GArray *overrides = values_to_overrides(tuning->values);
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach (tuning->keyframes, name, list) {
        g_autofree char *text = keyframes_text(keyed(tuning, description, name));
        overrides_add_keys(overrides, name, text, "the live view");
    }
    return overrides;
}

void tuning_add_words(const Tuning *tuning, const Description *description, GStrvBuilder *words) {
    values_add_words(tuning->values, words);
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach (tuning->keyframes, name, list) {
        g_autofree char *text = keyframes_text(keyed(tuning, description, name));
        g_autofree char *keys = g_strconcat(name, " ", text, NULL);
        g_strv_builder_add_many(words, "--key", keys, NULL);
    }
}

char *tuning_preset(const Tuning *tuning, const Description *description, int frame) {
    g_autoptr(json_t) values = values_at(tuning, description, frame);
    return values_preset(values, description);
}
