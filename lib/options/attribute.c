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

bool attribute_apply(const Attribute *table, const char *word, void *target, Error *error) {
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : word + strlen(word);
    g_autofree char *name = g_strndup(word, (size_t)(value - word));
    for (const Attribute *attribute = table; attribute->name; attribute++)
        if (g_str_equal(attribute->name, name)) return attribute->apply(target, value, error);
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
    for (int i = 0; i < product->length; i++)
        if (product->factors[i].name)
            g_hash_table_add(options->counted_names, g_strdup(product->factors[i].name));
    return true;
}
