// --set, --param, --input, --key and --preset.
#include "options/declare.h"

#include "base/file.h"
#include "options/attribute.h"
#include "options/keys.h"
#include "options/parse.h"

#include <float.h>
#include <string.h>

#define MAX_INPUT_ATTRIBUTES 9 // those of is_input_attribute()

static bool set_range(void *target, const char *text, Error *error) {
    Setting *setting = target;
    g_auto(GStrv) ends = g_strsplit(text, ":", 2);
    setting->has_range = g_strv_length(ends) == 2 &&
                         parse_real(ends[0], -DBL_MAX, DBL_MAX, &setting->low, error) &&
                         parse_real(ends[1], setting->low, DBL_MAX, &setting->high, error);
    return setting->has_range ||
           fail(error, STATUS_USAGE, "'%s' is not a range; write LOW:HIGH, as in 0:0.1", text);
}

static bool set_help(void *target, const char *text, Error *error G_GNUC_UNUSED) {
    replace_text(&((Setting *)target)->help, g_utf8_make_valid(text, -1));
    return true;
}

static bool set_steering(Setting *setting, Steering steering, const char *partner, Error *error) {
    setting->steering = steering;
    replace_text(&setting->steering_partner, g_strdup(partner));
    return !partner || (is_setting_name(partner) && !g_str_equal(partner, setting->name)) ||
           fail(error, STATUS_USAGE, "'%s' is not the name of another parameter; write, say, %s", partner,
                steering == STEERING_PAN ? "pan=zoom" : "orbit=target");
}

static bool set_orbit(void *target, const char *text G_GNUC_UNUSED, Error *error) {
    return set_steering(target, STEERING_ORBIT, NULL, error);
}

static bool set_orbit_target(void *target, const char *text, Error *error) {
    return set_steering(target, STEERING_ORBIT, text, error);
}

static bool set_pan(void *target, const char *text, Error *error) {
    return set_steering(target, STEERING_PAN, text, error);
}

static bool set_linear(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Setting *)target)->linear = true;
    return true;
}

static bool set_layout(void *target, const char *text, Error *error) {
    return parse_choice(text, LAYOUT_NAMES, &((Setting *)target)->layout, error);
}

static bool set_size(void *target, const char *text, Error *error) {
    return parse_extent(text, 1, 3, &((Setting *)target)->raw_size, error);
}

static bool set_type(void *target, const char *text, Error *error) {
    Setting *setting = target;
    setting->has_raw_type = true;
    return parse_scalar(text, &setting->raw_type, error);
}

static bool set_filter(void *target, const char *text, Error *error) {
    return parse_choice(text, FILTER_NAMES, &((Setting *)target)->texture.filter, error);
}

static bool set_wrap(void *target, const char *text, Error *error) {
    return parse_choice(text, WRAP_NAMES, &((Setting *)target)->texture.wrap, error);
}

static bool set_vflip(void *target, const char *text, Error *error) {
    return parse_choice(text, VFLIP_NAMES, &((Setting *)target)->texture.vflip, error);
}

static bool set_shape(void *target, const char *text, Error *error) {
    return parse_choice(text, SHAPE_NAMES, &((Setting *)target)->texture.shape, error);
}

static bool set_stand_in(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Setting *)target)->texture.allows_stand_in = true;
    return true;
}

static const Attribute setting_attributes[] = {
    {"range=", set_range},        {"help=", set_help},        {"linear", set_linear},
    {"layout=", set_layout},      {"size=", set_size},        {"type=", set_type},
    {"filter=", set_filter},      {"wrap=", set_wrap},        {"vflip=", set_vflip},
    {"shape=", set_shape},        {"stand-in", set_stand_in}, {"orbit", set_orbit},
    {"orbit=", set_orbit_target}, {"pan=", set_pan},          {NULL, NULL},
};

bool declare_attribute(Setting *setting, const char *word, Error *error) {
    if (!g_str_equal(word, "linear=no")) return attribute_apply(setting_attributes, word, setting, error);
    setting->linear = false;
    return true;
}

static Setting *setting_named(Job *job, const char *name) {
    Setting *setting = picture_setting(&job->picture, name);
    if (setting) return setting;
    setting = g_new0(Setting, 1);
    setting->name = g_strdup(name);
    g_ptr_array_add(job->picture.settings, setting);
    g_hash_table_insert(job->picture.settings_by_name, setting->name, setting);
    return setting;
}

// Returns false, changing nothing, if the present value outranks the new one.
static bool assign(Setting *setting, const char *text, const char *origin, const char *beside, Rank rank) {
    if (rank < setting->rank) return false;
    replace_text(&setting->text, g_strdup(text));
    replace_text(&setting->origin, g_strdup(origin));
    replace_text(&setting->beside, g_strdup(beside));
    g_clear_pointer(&setting->json, json_decref);
    g_clear_pointer(&setting->expected_hash, g_free);
    setting->is_keyed = false;
    setting->texture.allows_stand_in = false; // a file that the user names in its place must exist
    setting->rank = rank;
    setting->from_pragma = rank < RANK_PRESET && beside;
    return true;
}

Setting *declare_json(Job *job, const char *name, json_t *value, const char *file, Rank rank) {
    Setting *setting = setting_named(job, name);
    if (assign(setting, json_string_value(value), file, file, rank) && !json_is_string(value))
        setting->json = json_incref(value);
    return setting;
}

static Rank rank_of(OptionUse use) {
    return use.origin.file ? RANK_PRAGMA : RANK_FLAG;
}

// What a value names is no misspelling, even after a flag has replaced that value.
static void note_names(Job *job, const char *name, const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, "*/+-()[], ", 0);
    for (char **word = words; *word; word++)
        if (is_identifier(*word) && !g_str_equal(*word, name))
            g_hash_table_add(job->picture.mentioned_names, g_strdup(*word));
}

Setting *declare_text(Job *job, OptionUse use, const char *name, const char *text) {
    note_names(job, name, text);
    Setting *setting = setting_named(job, name);
    g_autofree char *origin = option_origin(use);
    assign(setting, text, origin, use.origin.file, rank_of(use));
    return setting;
}

bool declare_key(Job *job, OptionUse use, Error *error) {
    g_autofree char *text = g_strstrip(g_strdup(use.value));
    size_t length = strcspn(text, " \t");
    g_autofree char *name = g_strndup(text, length);
    if (!is_setting_name(name))
        return fail(error, STATUS_USAGE, "'%s' does not start with a name; write, say, 'zoom 0=1 2=4'",
                    use.value);
    const char *list = g_strchug(text + length);
    g_auto(Keys) keys = {0};
    if (!keys_parse(list, &keys, error)) return fail_in(error, "%s", name);

    Setting *setting = declare_text(job, use, name, list);
    if (setting->rank == rank_of(use)) setting->is_keyed = true;
    return true;
}

// Applies "NAME=VALUE", and then the attributes.
static bool declare(Job *job, OptionUse use, const char *assignment, char **attributes, bool is_default,
                    Error *error) {
    const char *equals = assignment ? strchr(assignment, '=') : NULL;
    g_autofree char *name = equals ? g_strstrip(g_strndup(assignment, (size_t)(equals - assignment))) : NULL;
    if (!name || !is_setting_name(name) || !equals[1])
        return fail(error, STATUS_USAGE,
                    "'%s' is not of the form NAME=VALUE, with no space around the =", use.value);
    Setting *setting = setting_named(job, name);
    g_autofree char *origin = option_origin(use);
    note_names(job, name, equals + 1);
    Rank rank = is_default ? RANK_DEFAULT : RANK_PRAGMA;
    assign(setting, equals + 1, origin, use.origin.file, use.origin.file ? rank : RANK_FLAG);
    if (is_default) replace_text(&setting->default_text, g_strdup(equals + 1));
    for (char **word = attributes; *word; word++)
        if (!declare_attribute(setting, *word, error)) return false;
    return true;
}

static bool declare_words(Job *job, OptionUse use, bool is_default, Error *error) {
    g_auto(GStrv) words = parse_words(use.value, error);
    return words && declare(job, use, words[0], words + 1, is_default, error);
}

bool declare_param(Job *job, OptionUse use, Error *error) {
    return declare_words(job, use, true, error);
}

bool declare_input(Job *job, OptionUse use, Error *error) {
    return declare_words(job, use, false, error);
}

static bool is_input_attribute(const char *word) {
    return g_regex_match_simple("^((linear(=no)?|stand-in)$|(size|type|layout|filter|wrap|vflip|shape)=)",
                                word, G_REGEX_RAW, 0);
}

// The value is the rest of the word, spaces and all, but for an input's attributes at its end.
bool declare_set(Job *job, OptionUse use, Error *error) {
    const char *equals = strchr(use.value, '=');
    if (use.origin.file && equals && equals[1] == '"') return declare_words(job, use, false, error);
    g_autofree char *assignment = g_strdup(use.value);
    char *attributes[MAX_INPUT_ATTRIBUTES + 1] = {0};
    for (size_t i = 0; i < MAX_INPUT_ATTRIBUTES; i++) {
        char *space = strrchr(assignment, ' ');
        if (!space) break;
        bool follows_comma = space > assignment && space[-1] == ',';
        if (follows_comma || !is_input_attribute(space + 1)) break;
        *space = 0;
        attributes[i] = space + 1;
    }
    return declare(job, use, assignment, attributes, false, error);
}

bool declare_preset(Job *job, OptionUse use, Error *error) {
    char *path = file_beside(use.origin.file, use.value);
    g_ptr_array_add(job->picture.presets, path);
    g_autoptr(json_t) preset = file_read_json(path, error);
    if (!preset) return false;
    if (!json_is_object(preset))
        return fail(error, STATUS_USAGE, "%s: a preset is one JSON object; write {\"name\": value, ...}",
                    path);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (preset, name, value)
        declare_json(job, name, value, path, use.origin.file ? RANK_PRAGMA_PRESET : RANK_PRESET);
    return true;
}
