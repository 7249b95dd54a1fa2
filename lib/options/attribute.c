#include "options/attribute.h"

#include "base/suggest.h"
#include "options/parse.h"

#include <string.h>

static bool refuse_word(const Attribute *table, const char *word, const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    g_autoptr(GString) cure = g_string_new("it takes");
    for (const Attribute *attribute = table; attribute->name; attribute++) {
        suggestion_offer(&suggestion, attribute->name);
        g_string_append_printf(cure, "%s %s", attribute == table ? "" : ",", attribute->name);
    }
    g_string_append(cure, "; put a value with spaces in double quotes");
    error_set(error, STATUS_USAGE, "unknown word '%s'", word);
    return suggestion_append(&suggestion, "", cure->str, error);
}

static const Attribute *find_attribute(const Attribute *table, const char *word) {
    g_autofree char *name = g_strndup(word, strcspn(word, "=") + 1);
    for (const Attribute *attribute = table; attribute->name; attribute++)
        if (g_str_equal(attribute->name, name)) return attribute;
    return NULL;
}

bool attribute_is_known(const Attribute *table, const char *word) {
    return find_attribute(table, word) != NULL;
}

bool attribute_apply(const Attribute *table, const char *word, void *target, Error *error) {
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : word + strlen(word);
    const Attribute *attribute = find_attribute(table, word);
    if (attribute) return attribute->apply(target, value, error);
    g_autofree char *name = g_strndup(word, (size_t)(value - word));
    return refuse_word(table, word, name, error);
}

GStrv declaration_words(const char *text, Error *error) {
    g_auto(GStrv) words = parse_words(text, error);
    if (!words || (words[0] && is_identifier(words[0]))) return g_steal_pointer(&words);
    error_set(error, STATUS_USAGE, "'%s' does not start with a name; write the name first, then a space",
              text);
    return NULL;
}

bool attribute_count(PictureOptions *options, const char *text, Product *product, Error *error) {
    if (!product_parse(text, product, error)) return false;
    for (const Factor *factor = product->factors; factor < product->factors + product->length; factor++) {
        if (factor->is_negated || factor->number != (int)factor->number)
            return fail(error, STATUS_USAGE,
                        "'%.100s' is not a count; use whole numbers from 0, as in width/2", text);
        if (factor->name) g_hash_table_add(options->mentioned_names, g_strdup(factor->name));
    }
    return true;
}

bool attribute_axes(PictureOptions *options, const char *text, int most, const char *forms, Product *counts,
                    int *axes, Error *error) {
    bool has_only_numbers = g_ascii_isdigit(*text) && !text[strspn(text, G_CSET_DIGITS "xX")];
    g_auto(GStrv) words = g_strsplit_set(text, has_only_numbers ? "xX" : ",", 0);
    if (!*words || (int)g_strv_length(words) > most)
        return fail(error, STATUS_USAGE, "'%.100s' does not fit; write %s", text, forms);
    for (*axes = 0; words[*axes]; ++*axes) {
        if (attribute_count(options, g_strstrip(words[*axes]), &counts[*axes], error)) continue;
        if (most > 1) error_append(error, ", with commas between the axes");
        return false;
    }
    return true;
}

bool attribute_range(PictureOptions *options, const char *text, RangeSpec *range, Error *error) {
    range_spec_clear(range);
    range->text = g_strdup(text);
    g_auto(GStrv) axes = g_strsplit(text, ",", 0);
    for (guint axis = 0; axes[axis] && axis < G_N_ELEMENTS(range->starts); axis++) {
        char *colon = strchr(axes[axis], ':');
        if (!colon) continue;
        *colon = 0;
        if (!attribute_count(options, axes[axis], &range->starts[axis], error)) return false;
        replace_text(&axes[axis], g_strdup(colon + 1));
    }
    g_autofree char *ends = g_strjoinv(",", axes);
    return attribute_axes(options, ends, 3,
                          "the name of a buffer or an input, or up to three counts, as in height,width",
                          range->counts, &range->axes, error);
}
