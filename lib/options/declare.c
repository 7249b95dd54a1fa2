#include "options/declare.h"

#include "base/file.h"
#include "base/suggest.h"
#include "options/parse.h"

#include <float.h>
#include <string.h>

#define MAX_INPUT_ATTRIBUTES 4 // linear, size=, type= and layout=

static void replace(char **text, char *with) {
    g_free(*text);
    *text = with;
}

// What follows "key=" in the word, or NULL.
static const char *value_of(const char *word, const char *key) {
    return g_str_has_prefix(word, key) ? word + strlen(key) : NULL;
}

// `known` is words joined by ", ".
static bool unknown_word(const char *word, const char *known, Error *error) {
    g_auto(GStrv) names = g_strsplit(known, ", ", 0);
    g_autofree char *key = g_strndup(word, strcspn(word, "=") + 1);
    g_autofree char *cure = g_strdup_printf("it takes %s; put a value with spaces in double quotes", known);
    Suggestion suggestion = {.typed = key};
    for (char **name = names; *name; name++) suggestion_offer(&suggestion, *name);
    error_set(error, STATUS_USAGE, "unknown word '%s'", word);
    return suggestion_append(&suggestion, "", cure, error);
}

static bool parse_range(Setting *setting, const char *text, Error *error) {
    g_auto(GStrv) ends = g_strsplit(text, ":", 2);
    setting->has_range = g_strv_length(ends) == 2 &&
                         parse_real(ends[0], -DBL_MAX, DBL_MAX, &setting->low, error) &&
                         parse_real(ends[1], setting->low, DBL_MAX, &setting->high, error);
    return setting->has_range ||
           fail(error, STATUS_USAGE, "'%s' is not a range; write LOW:HIGH, as in 0:0.1", text);
}

bool declare_attribute(Setting *setting, const char *word, Error *error) {
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    if (value_of(word, "range=")) return parse_range(setting, value, error);
    if (value_of(word, "size=")) return parse_extent(value, 1, 3, &setting->raw_size, error);
    if (value_of(word, "layout=")) return parse_choice(value, LAYOUT_NAMES, &setting->layout, error);
    if (value_of(word, "type=")) {
        setting->has_raw_type = scalar_find(value, &setting->raw_type);
        return setting->has_raw_type ||
               fail(error, STATUS_USAGE, "'%s' is not a type; write u8, u16, i16, u32, f16, f32 or the like",
                    value);
    }
    if (value_of(word, "help="))
        replace(&setting->help, g_utf8_make_valid(value, -1));
    else if (g_str_equal(word, "linear") || g_str_equal(word, "linear=no"))
        setting->linear = !*value;
    else
        return unknown_word(word, "range=, help=, linear, layout=, size=, type=", error);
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
    replace(&setting->text, g_strdup(text));
    replace(&setting->origin, g_strdup(origin));
    replace(&setting->beside, g_strdup(beside));
    g_clear_pointer(&setting->json, json_decref);
    g_clear_pointer(&setting->expected_hash, g_free);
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
    Rank rank = is_default ? RANK_DEFAULT : RANK_PRAGMA;
    assign(setting, equals + 1, origin, use.origin.file, use.origin.file ? rank : RANK_FLAG);
    if (is_default) replace(&setting->default_text, g_strdup(equals + 1));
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
    return g_regex_match_simple("^(linear(=no)?$|(size|type|layout)=)", word, G_REGEX_RAW, 0);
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

static GStrv named_words(const char *text, Error *error) {
    g_auto(GStrv) words = parse_words(text, error);
    if (!words || (words[0] && is_identifier(words[0]))) return g_steal_pointer(&words);
    error_set(error, STATUS_USAGE, "'%s' does not start with a name; write the name first, then a space",
              text);
    return NULL;
}

static bool parse_count(Job *job, const char *text, Product *product, Error *error) {
    if (!product_parse(text, product, error)) return false;
    for (int i = 0; i < product->length; i++)
        if (product->factors[i].name)
            g_hash_table_add(job->picture.counted_names, g_strdup(product->factors[i].name));
    return true;
}

static bool parse_axes(Job *job, const char *text, guint most, BufferSpec *buffer, Error *error) {
    bool is_plain = g_ascii_isdigit(*text) && !text[strspn(text, G_CSET_DIGITS "xX")];
    g_auto(GStrv) axes = g_strsplit_set(text, is_plain ? "xX" : ",", 0);
    if (!*axes || g_strv_length(axes) > most)
        return fail(error, STATUS_USAGE, "'%.100s' does not fit; write count=N, size=WxH[xD] or size=W,H[,D]",
                    text);
    for (buffer->axes = 0; axes[buffer->axes]; buffer->axes++) {
        if (parse_count(job, axes[buffer->axes], &buffer->size[buffer->axes], error)) continue;
        if (most > 1) error_append(error, ", with commas between the axes");
        return false;
    }
    return true;
}

// A later declaration takes the place of an earlier one, so a flag overrides a pragma.
static BufferSpec *add_buffer(Job *job, OptionUse use, const char *name) {
    BufferSpec *earlier = g_hash_table_lookup(job->picture.buffers_by_name, name);
    BufferSpec *buffer = g_new(BufferSpec, 1);
    *buffer = (BufferSpec){.name = g_strdup(name),
                           .origin = option_origin(use),
                           .index = earlier ? earlier->index : (int)job->picture.buffers->len};
    g_hash_table_replace(job->picture.buffers_by_name, buffer->name, buffer);
    if (!earlier) g_ptr_array_add(job->picture.buffers, buffer);
    job->picture.buffers->pdata[buffer->index] = buffer;
    if (earlier) buffer_spec_free(earlier);
    return buffer;
}

bool declare_buffer(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = named_words(use.value, error);
    if (!words) return false;
    BufferSpec *buffer = add_buffer(job, use, words[0]);
    for (char **word = words + 1; *word; word++) {
        const char *count = value_of(*word, "count=");
        const char *size = value_of(*word, "size=");
        if (g_str_equal(*word, "scratch"))
            buffer->scratch = true;
        else if (!count && !size)
            return unknown_word(*word, "count=, size=, scratch", error);
        else if (!parse_axes(job, count ? count : size, count ? 1 : 3, buffer, error))
            return false;
    }
    return true;
}

// A flag takes the place of a pragma for the same kernel.
static PassSpec *add_pass(Job *job, OptionUse use, const char *name) {
    PassSpec *pass = g_new0(PassSpec, 1);
    *pass = (PassSpec){.name = g_strdup(name),
                       .origin = option_origin(use),
                       .text = g_strdup(use.value),
                       .repeat = {{{.number = 1}}, 1},
                       .from_pragma = use.origin.file != NULL};
    for (guint i = 0; !pass->from_pragma && i < job->picture.passes->len; i++) {
        PassSpec *earlier = job->picture.passes->pdata[i];
        if (!earlier->from_pragma || !g_str_equal(earlier->name, name)) continue;
        pass_spec_free(earlier);
        return job->picture.passes->pdata[i] = pass;
    }
    g_ptr_array_add(job->picture.passes, pass);
    return pass;
}

bool declare_pass(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = named_words(use.value, error);
    if (!words) return false;
    PassSpec *pass = add_pass(job, use, words[0]);
    if (job->picture.passes->len > JOB_MAX_PASSES)
        return fail(error, STATUS_USAGE, "more than %d passes; use repeat=N", JOB_MAX_PASSES);
    for (char **word = words + 1; *word; word++) {
        const char *repeat = value_of(*word, "repeat=");
        const char *over = value_of(*word, "over=");
        if (g_str_equal(*word, "once"))
            pass->once = true;
        else if (g_str_equal(*word, "each-sample"))
            pass->each_sample = true;
        else if (over)
            replace(&pass->over, g_strdup(over));
        else if (!repeat)
            return unknown_word(*word, "once, each-sample, repeat=, over=", error);
        else if (!parse_count(job, repeat, &pass->repeat, error))
            return false;
    }
    return !(pass->once && pass->each_sample) ||
           fail(error, STATUS_USAGE, "pass %s cannot be both once and each-sample; keep one", pass->name);
}
