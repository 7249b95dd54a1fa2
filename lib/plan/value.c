#include "plan/value.h"

#include "base/file.h"
#include "base/suggest.h"
#include "options/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Setting *setting;
    uint8_t *bytes;
    GArray *references;
    Error *error;
} Filler;

static bool is_json(const char *text) {
    return *text == '[' || *text == '{';
}

// NULL unless the text starts with a number, which may have one of C's suffixes. Else what follows it.
static const char *read_number(const char *text, long double *value) {
    char *end = NULL;
    *value = strtold(text, &end);
    if (end == text || (!isfinite(*value) && g_ascii_isdigit(end[-1]))) return NULL;
    return *end && strchr("fFuU", *end) ? end + 1 : end;
}

static bool is_number_list(const char *text) {
    long double first = 0;
    const char *end = read_number(text, &first);
    return *text == '#' || (end && (!*end || end[strspn(end, " ")] == ','));
}

// No number, colour or JSON does, but "2024, May.png", "[final] a.png" and "#1.png" do.
static bool ends_in_extension(const char *text) {
    const char *extension = file_extension(text);
    const char *last_item = strrchr(text, ',') ? strrchr(text, ',') + 1 : text;
    const char *after_number = read_number(last_item, &(long double){0});
    return g_ascii_isalpha(*extension) && is_identifier(extension) && (!after_number || *after_number);
}

char *setting_as_path(const Setting *setting) {
    return setting->text ? file_beside(setting->beside, setting->text) : NULL;
}

char *setting_path(const Setting *setting, const Argument *argument, const Type *type) {
    const char *text = setting->text;
    if (!text) return NULL;
    bool is_list =
        (is_json(text) || is_number_list(text)) && !ends_in_extension(text) && !setting->expected_hash;
    bool is_file = argument_is_image(argument) || (argument_is_memory(argument) && !is_list);
    if (argument->kind == ARGUMENT_VALUE)
        is_file = g_ascii_strcasecmp(file_extension(text), "json") == 0 ||
                  (type->kind == TYPE_STRUCT && (g_str_equal(text, "-") || g_str_has_prefix(text, "/")));
    return is_file ? setting_as_path(setting) : NULL;
}

json_t *setting_json(const Setting *setting, const char *path, Error *error) {
    if (setting->json) return json_incref(setting->json);
    if (path) return file_read_json(path, error);
    if (!is_json(setting->text)) return json_string_nocheck(setting->text);
    json_error_t problem;
    json_t *json = json_loads(setting->text, JSON_REJECT_DUPLICATES, &problem);
    if (!json)
        error_set(
            error, STATUS_USAGE,
            "bad JSON at column %d: %s; names need double quotes, which a shell keeps inside single ones",
            problem.column, problem.text);
    return json;
}

static bool fill_scalar(Filler *filler, long double value, Scalar scalar, size_t offset) {
    const Setting *setting = filler->setting;
    if (setting->has_range && !((double)value >= setting->low && (double)value <= setting->high))
        return fail(filler->error, STATUS_USAGE, "%.12Lg is outside its range; choose from %.12g to %.12g",
                    value, setting->low, setting->high);
    const ScalarInfo *info = &scalars[scalar];
    if (scalar_store(scalar, value, filler->bytes + offset)) return true;
    return fail(filler->error, STATUS_USAGE, "%.*Lg does not fit %s; write a %snumber from %.*Lg to %.*Lg",
                value == truncl(value) ? 20 : 12, value, info->name, info->is_real ? "" : "whole ",
                info->is_real ? 6 : 20, info->lowest, info->is_real ? 6 : 20, info->highest);
}

static bool fill_word(Filler *filler, const char *word, Scalar scalar, size_t offset) {
    if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        return fill_scalar(filler, *word == 't', scalar, offset);
    long double value = 0;
    const char *end = read_number(word, &value);
    if (end && !*end) return fill_scalar(filler, value, scalar, offset);
    bool is_count = is_formula(word) && strlen(word) < NAME_BYTES;
    if (!filler->references || !(is_setting_name(word) || is_count))
        return fail(filler->error, STATUS_USAGE, "'%.100s' is not a number; write one such as 2 or 0.5",
                    word);
    Reference reference = {.offset = offset, .scalar = scalar};
    g_strlcpy(reference.name, word, sizeof reference.name);
    g_array_append_val(filler->references, reference);
    return true;
}

// Real types get 0..1, integer vectors 0..255, and a uint the four bytes.
static bool fill_colour(Filler *filler, const char *text, const Type *type, size_t offset) {
    size_t digits = strlen(text + 1);
    if (strspn(text + 1, "0123456789abcdefABCDEF") != digits || (digits != 3 && digits != 6 && digits != 8))
        return fail(filler->error, STATUS_USAGE, "'%.100s' is not a colour; write #rgb, #rrggbb or #rrggbbaa",
                    text);
    Type target = type->lanes == 1 && type->scalar == SCALAR_U32 ? type_number(SCALAR_U8, 4) : *type;
    if (target.lanes != 3 && target.lanes != 4)
        return fail(filler->error, STATUS_USAGE,
                    "a colour needs 3 or 4 components, and %s has %d; write a number", type_name(type),
                    type->lanes);
    for (size_t lane = 0; lane < (size_t)target.lanes; lane++) {
        const char *at = text + 1 + (digits == 3 ? lane : 2 * lane);
        long double level = lane == 3 && digits < 8
                                ? 255
                                : 16 * g_ascii_xdigit_value(*at) + g_ascii_xdigit_value(at[digits > 3]);
        const ScalarInfo *info = &scalars[target.scalar];
        if (!fill_scalar(filler, info->is_real ? level / 255 : level, target.scalar,
                         offset + lane * info->bytes))
            return false;
    }
    return true;
}

// Of a struct or an enum.
static bool unknown_member(Filler *filler, const char *name, const Type *type) {
    bool is_struct = type->kind == TYPE_STRUCT;
    Suggestion suggestion = {.typed = name};
    g_autoptr(GString) known = g_string_new(is_struct ? "its fields are" : "its names are");
    FOR_EACH_FIELD (member, type) {
        suggestion_offer(&suggestion, member->field);
        g_string_append_printf(known, " %s", member->field);
    }
    error_set(filler->error, STATUS_USAGE, "the %s '%.100s'",
              is_struct ? "struct has no field" : "enum has no name", name);
    return suggestion_append(&suggestion, "", known->str, filler->error);
}

static bool check_lanes(Filler *filler, size_t given, const Type *type) {
    bool is_mouse_position = given > 1 && given <= 4 && g_str_equal(filler->setting->name, "mouse");
    if (given == 1 || given == (size_t)type->lanes || (is_mouse_position && type->lanes > 1)) return true;
    return fail(filler->error, STATUS_USAGE, "%s takes %d number%s, not %zu; %s", type_name(type),
                type->lanes, type->lanes > 1 ? "s" : "", given,
                type->lanes > 1 ? "separate them with commas" : "the decimal mark is a point");
}

static bool fill_enumerator(Filler *filler, const char *name, const Type *type, size_t offset) {
    FOR_EACH_FIELD (member, type)
        if (g_str_equal(member->field, name)) return fill_scalar(filler, member->value, type->scalar, offset);
    return unknown_member(filler, name, type);
}

static bool fill_text(Filler *filler, const char *text, const Type *type, size_t offset) {
    if (type->nodes > 1 && is_identifier(text)) return fill_enumerator(filler, text, type, offset);
    if (*text == '#') return fill_colour(filler, text, type, offset);
    g_auto(GStrv) words = g_strsplit(text, ",", 0);
    size_t given = g_strv_length(words);
    if (!check_lanes(filler, given, type)) return false;
    for (size_t lane = 0; lane < (size_t)type->lanes && (given == 1 || lane < given); lane++)
        if (!fill_word(filler, g_strstrip(words[given == 1 ? 0 : lane]), type->scalar,
                       offset + lane * scalars[type->scalar].bytes))
            return false;
    return true;
}

static bool fill_lane(Filler *filler, json_t *json, Scalar scalar, size_t offset) {
    if (json_is_string(json)) return fill_word(filler, json_string_value(json), scalar, offset);
    if (json_is_boolean(json)) return fill_scalar(filler, json_is_true(json), scalar, offset);
    if (json_is_integer(json)) return fill_scalar(filler, json_integer_value(json), scalar, offset);
    if (json_is_real(json)) return fill_scalar(filler, json_real_value(json), scalar, offset);
    return fail(filler->error, STATUS_USAGE, "a %s is due here; write a number, not an object, array or null",
                scalars[scalar].name);
}

// The rows of a matrix, as for a float16, one after the other. Anything else stays as it is.
static json_t *without_rows(json_t *json) {
    if (!json_is_array(json_array_get(json, 0))) return json_incref(json);
    json_t *numbers = json_array();
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_array_extend(numbers, json_array_get(json, i)) != 0)
            json_array_append(numbers, json_array_get(json, i));
    return numbers;
}

static bool fill_number(Filler *filler, json_t *json, const Type *type, size_t offset) {
    if (json_is_string(json)) return fill_text(filler, json_string_value(json), type, offset);
    g_autoptr(json_t) flat = type->lanes > 4 ? without_rows(json) : NULL;
    if (flat) json = flat;
    size_t given = json_is_array(json) ? json_array_size(json) : 1;
    if (!check_lanes(filler, given, type)) return false;
    for (size_t lane = 0; lane < (size_t)type->lanes && (given == 1 || lane < given); lane++) {
        json_t *item = json_is_array(json) ? json_array_get(json, given == 1 ? 0 : lane) : json;
        if (!fill_lane(filler, item, type->scalar, offset + lane * scalars[type->scalar].bytes)) return false;
    }
    return true;
}

static bool fill(Filler *filler, json_t *json, const Type *type, size_t offset);

static bool fill_field(Filler *filler, const char *name, json_t *json, const Type *type, size_t offset) {
    FOR_EACH_FIELD (member, type) {
        if (g_str_equal(member->field, name))
            return fill(filler, json, member, offset + member->offset) ||
                   fail_in(filler->error, "field %s", name);
    }
    return unknown_member(filler, name, type);
}

// An array fills an array's elements, or a struct's fields, in order. What is left out stays zero.
static bool fill_in_order(Filler *filler, json_t *json, const Type *type, size_t offset) {
    const Type *part = type + 1;
    bool is_array = type->kind == TYPE_ARRAY;
    for (size_t i = 0; i < json_array_size(json); i++) {
        while (!is_array && part < type + type->nodes && part->is_alternative) part += part->nodes;
        if (is_array ? (i + 1) * part->bytes > type->bytes : part == type + type->nodes)
            return fail(filler->error, STATUS_USAGE,
                        "%zu values are given, but the %s holds %zu; leave some out", json_array_size(json),
                        type_name(type), i);
        if (!fill(filler, json_array_get(json, i), part,
                  offset + (is_array ? i * part->bytes : part->offset)))
            return fail_in(filler->error, "item %zu", i);
        if (!is_array) part += part->nodes;
    }
    return true;
}

static bool fill(Filler *filler, json_t *json, const Type *type, size_t offset) {
    if (type->kind == TYPE_NUMBER) return fill_number(filler, json, type, offset);
    if (type->kind == TYPE_UNKNOWN)
        return fail(filler->error, STATUS_USAGE,
                    "cannot tell how this type is made up; declare it with a plain typedef "
                    "or struct of numbers, or pass it in a raw .bin file");
    if (json_is_array(json)) return fill_in_order(filler, json, type, offset);
    if (type->kind == TYPE_ARRAY)
        return fail(filler->error, STATUS_USAGE, "an array is due here; write [a, b, ...]");
    if (!json_is_object(json))
        return fail(filler->error, STATUS_USAGE,
                    "a struct is due here; write {\"%s\": ...} or name a .json file", type[1].field);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (json, name, member)
        if (!fill_field(filler, name, member, type, offset)) return false;
    return true;
}

bool value_fill(const Setting *setting, json_t *json, const Type *type, uint8_t *bytes, GArray *references,
                Error *error) {
    return fill(&(Filler){setting, bytes, references, error}, json, type, 0);
}

static json_t *scalar_to_json(Scalar scalar, const uint8_t *bytes) {
    long double value = scalar_load(scalar, bytes);
    if (!scalars[scalar].is_real && value <= INT64_MAX) return json_integer((json_int_t)value);
    char text[NUMBER_TEXT_BYTES];
    scalar_to_text(scalar, bytes, text);
    return scalars[scalar].is_real && isfinite(value) ? json_real(g_ascii_strtod(text, NULL))
                                                      : json_string(text);
}

json_t *value_to_json(const Type *type, const uint8_t *bytes) {
    if (type->lanes == 1) return scalar_to_json(type->scalar, bytes);
    json_t *lanes = json_array();
    for (size_t i = 0; i < (size_t)type->lanes; i++)
        json_array_append_new(lanes, scalar_to_json(type->scalar, bytes + i * scalars[type->scalar].bytes));
    return lanes;
}
