#include "options/parse.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error) {
    gint64 parsed = 0;
    if (!g_ascii_string_to_signed(text, 10, low, high, &parsed, NULL))
        return fail(error, STATUS_USAGE, "'%s' is not a whole number from %" PRId64 " to %" PRId64, text, low,
                    high);
    *value = parsed;
    return true;
}

bool parse_int(const char *text, int low, int high, int *value, Error *error) {
    int64_t wide = 0;
    if (!parse_integer(text, low, high, &wide, error)) return false;
    *value = (int)wide;
    return true;
}

bool parse_real(const char *text, double low, double high, double *value, Error *error) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(*value))
        return fail(error, STATUS_USAGE, "'%s' is not a number; write one such as 2 or 0.5", text);
    if (*value < low || *value > high)
        return fail(error, STATUS_USAGE, "'%s' is not a number from %g to %g", text, low, high);
    return true;
}

bool parse_choice(const char *text, const char *choices, int *number, Error *error) {
    g_auto(GStrv) words = g_strsplit(choices, "|", 0);
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], text) != 0) continue;
        *number = i + 1;
        return true;
    }
    return fail(error, STATUS_USAGE, "'%s' is not one of %s", text, choices);
}

bool parse_scalar(const char *text, Scalar *scalar, Error *error) {
    return scalar_find(text, scalar) ||
           fail(error, STATUS_USAGE, "'%s' is not a type; write u8, u16, i16, u32, f16, f32 or the like",
                text);
}

bool parse_pair(const char *text, char separator, const char *form, int pair[2], Error *error) {
    g_auto(GStrv) parts = g_strsplit(text, (char[]){separator, 0}, 2);
    if (g_strv_length(parts) == 2 && parse_int(g_strstrip(parts[0]), 0, JOB_MAX_COUNT, &pair[0], error) &&
        parse_int(g_strstrip(parts[1]), 0, JOB_MAX_COUNT, &pair[1], error))
        return true;
    return fail(error, STATUS_USAGE, "'%s' is not of the form %s, with whole numbers from 0", text, form);
}

bool parse_extent(const char *text, int least, int most, Extent *extent, Error *error) {
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", most);
    int given = (int)g_strv_length(parts);
    bool ok = given >= least;
    double product = 1;
    *extent = (Extent){0};
    for (int i = 0; ok && i < given; i++) {
        int side = 0;
        ok = parse_int(parts[i], 1, JOB_MAX_COUNT, &side, error);
        extent->axes[i] = (size_t)side;
        product *= side;
    }
    if (!ok)
        return fail(error, STATUS_USAGE, "'%s' is not a size; write whole numbers from 1, as in 64x48", text);
    if (product > JOB_MAX_COUNT)
        return fail(error, STATUS_USAGE, "'%s' is too large; the limit is %d in all", text, JOB_MAX_COUNT);
    return true;
}

// Returns the end of the word, or NULL if a quote or bracket stays open.
static const char *take_word(const char *at, GString *word) {
    int depth = 0;
    char quote = 0;
    for (; *at && (quote || depth || !g_ascii_isspace(*at) || at[-1] == ','); at++) {
        if (!quote && !depth && g_ascii_isspace(*at)) {
            while (g_ascii_isspace(at[1])) at++;
            continue;
        }
        bool at_value = word->len == 0 || word->str[word->len - 1] == '=';
        if (quote && *at == '\\' && (at[1] == quote || at[1] == '\\')) {
            if (depth) g_string_append_c(word, *at);
            at++;
        } else if (quote ? *at == quote : *at == '"' || (*at == '\'' && at_value)) {
            quote = (char)(quote ? 0 : *at);
            if (!depth) continue;
        } else if (!quote && strchr("[{", *at) && (depth || at_value)) {
            depth++;
        } else if (!quote && strchr("]}", *at) && depth) {
            depth--;
        }
        g_string_append_c(word, *at);
    }
    return quote || depth ? NULL : at;
}

GStrv parse_words(const char *text, Error *error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *at = text;;) {
        while (g_ascii_isspace(*at)) at++;
        if (!*at) return g_strv_builder_end(words);
        g_autoptr(GString) word = g_string_new(NULL);
        at = take_word(at, word);
        if (!at) {
            error_set(error, STATUS_USAGE, "a quote or bracket is left open in '%.200s'; close it", text);
            return NULL;
        }
        g_strv_builder_add(words, word->str);
    }
}

bool is_setting_name(const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, ".", 3);
    for (char **part = parts; *part; part++)
        if (!is_identifier(*part)) return false;
    return parts[0] != NULL;
}

char *quote_word(const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    return g_strdup_printf("\"%s\"", escaped->str);
}

bool is_identifier(const char *text) {
    return *text && !g_ascii_isdigit(*text) &&
           !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}
