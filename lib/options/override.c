#include "options/override.h"

static void clear_override(void *data) {
    Override *override = data;
    g_free(override->name);
    g_free(override->origin);
    g_free(override->text);
}

GArray *overrides_new(void) {
    GArray *overrides = g_array_new(false, false, sizeof(Override));
    g_array_set_clear_func(overrides, clear_override);
    return overrides;
}

void overrides_add_numbers(GArray *overrides, const char *name, const Numbers *numbers, const char *origin) {
    Override override = {g_strdup(name), g_strdup(origin), .numbers = *numbers};
    g_array_append_val(overrides, override);
}

void overrides_add_text(GArray *overrides, const char *name, const char *text, const char *origin) {
    Override override = {g_strdup(name), g_strdup(origin), .text = g_strdup(text)};
    g_array_append_val(overrides, override);
}

void overrides_add_keys(GArray *overrides, const char *name, const char *keys, const char *origin) {
    Override override = {g_strdup(name), g_strdup(origin), .text = g_strdup(keys), .is_keyed = true};
    g_array_append_val(overrides, override);
}

static json_t *lane_to_json(long double lane) {
    bool fits_double = (double)lane == lane;
    return fits_double ? json_real((double)lane) : json_integer((json_int_t)lane);
}

// A setting holds numbers as a preset gives them.
static json_t *numbers_to_json(const Numbers *numbers) {
    if (numbers->lanes == 1) return lane_to_json(numbers->lane[0]);
    json_t *lanes = json_array();
    for (int i = 0; i < numbers->lanes; i++) json_array_append_new(lanes, lane_to_json(numbers->lane[i]));
    return lanes;
}

// The range and the other attributes stay those of the declaration, if there is one.
static Setting setting_of(const Override *override, const Setting *declared) {
    Setting setting = declared ? *declared : (Setting){.name = override->name};
    setting.text = override->text;
    setting.json = override->text ? NULL : numbers_to_json(&override->numbers);
    setting.origin = override->origin;
    setting.rank = RANK_FLAG;
    setting.from_pragma = false;
    setting.is_keyed = override->is_keyed;
    setting.beside = setting.expected_hash = NULL;
    return setting;
}

OverriddenOptions *overridden_options_new(const PictureOptions *base, GArray *overrides) {
    OverriddenOptions *overridden = g_new(OverriddenOptions, 1);
    *overridden = (OverriddenOptions){*base, g_array_ref(overrides), g_new(Setting, overrides->len)};
    GPtrArray *settings = overridden->options.settings = g_ptr_array_new();
    g_ptr_array_extend(settings, base->settings, NULL, NULL);
    for (guint i = 0; i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);
        const Setting *declared = picture_setting(base, override->name);
        overridden->settings[i] = setting_of(override, declared);
        guint place = 0;
        if (g_ptr_array_find(settings, declared, &place))
            settings->pdata[place] = &overridden->settings[i];
        else
            g_ptr_array_add(settings, &overridden->settings[i]);
    }
    overridden->options.settings_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < settings->len; i++) {
        Setting *setting = settings->pdata[i];
        g_hash_table_insert(overridden->options.settings_by_name, setting->name, setting);
    }
    return overridden;
}

void overridden_options_free(OverriddenOptions *overridden) {
    if (!overridden) return;
    for (guint i = 0; i < overridden->overrides->len; i++) json_decref(overridden->settings[i].json);
    g_ptr_array_unref(overridden->options.settings);
    g_hash_table_unref(overridden->options.settings_by_name);
    g_array_unref(overridden->overrides);
    g_free(overridden->settings);
    g_free(overridden);
}
