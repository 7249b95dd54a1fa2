#include "options/keys.h"

#include "options/parse.h"

#include <math.h>
#include <string.h>

#define MAX_TIME 1e12
// A frame's time is a quotient, which may fall a hair short of the key that it is meant to hit.
#define TIME_SLACK 1e-9

const char *const easing_names[] = {
    [EASING_LINEAR] = "linear", [EASING_SMOOTH] = "smooth", [EASING_STEP] = "step"};

static double time_of(const Keys *keys, guint index) {
    return g_array_index(keys->times, double, index);
}

static bool add_key(Keys *keys, const char *word, Error *error) {
    const char *equals = strchr(word, '=');
    if (!equals || !equals[1])
        return fail(error, STATUS_USAGE,
                    "unknown word '%s'; write keys as SECONDS=VALUE, and then smooth, step or loop", word);
    g_autofree char *written = g_strndup(word, (size_t)(equals - word));
    double time = 0;
    if (!parse_real(written, -MAX_TIME, MAX_TIME, &time, error)) return false;
    if (keys->times->len > 0 && time <= time_of(keys, keys->times->len - 1))
        return fail(error, STATUS_USAGE,
                    "the key at %s is no later than the one before it; list them by rising time", written);
    g_array_append_val(keys->times, time);
    g_ptr_array_add(keys->values, g_strdup(equals + 1));
    return true;
}

static bool set_easing(Keys *keys, Easing easing, Error *error) {
    if (keys->easing != EASING_LINEAR && keys->easing != easing)
        return fail(error, STATUS_USAGE, "keys cannot be both smooth and step; keep one");
    keys->easing = easing;
    return true;
}

static bool add_word(Keys *keys, const char *word, Error *error) {
    if (g_str_equal(word, "smooth")) return set_easing(keys, EASING_SMOOTH, error);
    if (g_str_equal(word, "step")) return set_easing(keys, EASING_STEP, error);
    if (!g_str_equal(word, "loop")) return add_key(keys, word, error);
    keys->loops = true;
    return true;
}

bool keys_parse(const char *text, Keys *keys, Error *error) {
    keys->times = g_array_new(false, false, sizeof(double));
    keys->values = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = parse_words(text, error);
    if (!words) return false;
    for (char **word = words; *word; word++)
        if (!add_word(keys, *word, error)) return false;
    return keys->times->len > 0 ||
           fail(error, STATUS_USAGE, "it has no keys; add some as SECONDS=VALUE, as in 0=1 2=4");
}

void keys_clear(Keys *keys) {
    g_clear_pointer(&keys->times, g_array_unref);
    g_clear_pointer(&keys->values, g_ptr_array_unref);
}

KeyPlace keys_find(const Keys *keys, double time) {
    guint last = keys->times->len - 1;
    double period = time_of(keys, last) - time_of(keys, 0);
    if (keys->loops && last > 0) time -= floor((time + TIME_SLACK - time_of(keys, 0)) / period) * period;

    guint before = 0;
    for (guint end = last + 1; end - before > 1;) {
        guint middle = before + (end - before) / 2;
        if (time_of(keys, middle) <= time + TIME_SLACK)
            before = middle;
        else
            end = middle;
    }
    if (before == last || keys->easing == EASING_STEP) return (KeyPlace){before, 0};
    double share =
        fmax((time - time_of(keys, before)) / (time_of(keys, before + 1) - time_of(keys, before)), 0);
    return (KeyPlace){before, keys->easing == EASING_SMOOTH ? share * share * (3 - 2 * share) : share};
}
