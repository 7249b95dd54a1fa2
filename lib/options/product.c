#include "options/product.h"

#include "options/parse.h"

#include <math.h>
#include <string.h>

bool product_parse(const char *text, Product *product, Error *error) {
    product_clear(product);
    for (const char *at = text; product->length < PRODUCT_MAX_FACTORS; at++) {
        size_t length = strcspn(at, "*/");
        g_autofree char *word = g_strstrip(g_strndup(at, length));
        Factor *factor = &product->factors[product->length++];
        factor->divides = at > text && at[-1] == '/';
        at += length;
        if (is_identifier(word))
            factor->name = g_steal_pointer(&word);
        else if (!parse_int(word, factor->divides, JOB_MAX_COUNT, &factor->number, error))
            return fail(error, STATUS_USAGE,
                        "'%.100s' is not a count; join whole numbers up to %d and names with * or /, as in "
                        "100, 2*mesh_count or width/8",
                        text, JOB_MAX_COUNT);
        if (!*at) return true;
    }
    return fail(error, STATUS_USAGE, "'%.100s' has more than %d factors; multiply some of them out", text,
                PRODUCT_MAX_FACTORS);
}

void product_clear(Product *product) {
    for (int i = 0; i < product->length; i++) g_free(product->factors[i].name);
    *product = (Product){0};
}

bool product_value(const Product *product, const double *values, size_t *result, Error *error) {
    long double value = 1;
    for (int i = 0; i < product->length; i++) {
        const Factor *factor = &product->factors[i];
        if (values[i] < factor->divides)
            return fail(error, STATUS_USAGE, "'%s' is %.0f; make it %d or more", factor->name, values[i],
                        factor->divides);
        value = factor->divides ? ceill(value / values[i]) : value * values[i];
    }
    if (value > JOB_MAX_COUNT) {
        g_autofree char *text = product_text(product);
        return fail(error, STATUS_USAGE, "%s is %.0Lf, and the limit is %d; make it smaller", text, value,
                    JOB_MAX_COUNT);
    }
    *result = (size_t)value;
    return true;
}

char *product_text(const Product *product) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < product->length; i++) {
        const Factor *factor = &product->factors[i];
        if (i > 0) g_string_append_c(text, factor->divides ? '/' : '*');
        if (factor->name)
            g_string_append(text, factor->name);
        else
            g_string_append_printf(text, "%d", factor->number);
    }
    return g_string_free(text, false);
}
