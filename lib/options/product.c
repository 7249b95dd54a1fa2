#include "options/product.h"

#include "options/parse.h"

#include <math.h>
#include <string.h>

#define SIGNS "+-*/"
// A time such as 0.3 is not exact, and time*10 must still be 3. No quotient of counts is this near a whole
// number.
#define ROUNDING_SLACK 1e-10L

// Steps over any of these marks, and spaces. Returns how many there were.
static int take_marks(const char **at, char mark) {
    int count = 0;
    for (; **at == mark || **at == ' '; ++*at) count += **at == mark;
    return count;
}

static bool take_factor(const char **at, Factor *factor, Error *error) {
    factor->opens = take_marks(at, '(');
    factor->is_negated = **at == '-';
    *at += factor->is_negated;
    g_autofree char *word = g_strndup(*at, strcspn(*at, SIGNS "() "));
    *at += strlen(word);
    factor->closes = take_marks(at, ')');
    char *bracket = g_str_has_suffix(word, "]") ? strchr(word, '[') : NULL;
    if (bracket) {
        word[strlen(word) - 1] = 0;
        *bracket = 0;
        factor->is_element = true;
        int index = 0;
        if (!is_identifier(word) || !parse_int(bracket + 1, 0, JOB_MAX_COUNT, &index, error)) return false;
        factor->number = index;
    }
    if (!is_identifier(word)) {
        bool is_divisor = factor->sign == '/' && !factor->opens;
        return !word[strspn(word, G_CSET_DIGITS ".")] &&
               parse_real(word, 0, JOB_MAX_COUNT, &factor->number, error) &&
               !(is_divisor && factor->number == 0);
    }
    factor->name = g_steal_pointer(&word);
    return true;
}

bool product_parse(const char *text, Product *product, Error *error) {
    product_clear(product);
    int depth = 0;
    for (const char *at = text; product->length < PRODUCT_MAX_FACTORS; at++) {
        Factor *factor = &product->factors[product->length++];
        if (at > text) factor->sign = at[-1];
        bool is_valid = take_factor(&at, factor, error) && (!*at || strchr(SIGNS, *at));
        depth += factor->opens - factor->closes;
        if (!is_valid || depth < 0 || factor->opens > PRODUCT_MAX_FACTORS || (!*at && depth > 0))
            return fail(error, STATUS_USAGE,
                        "'%.100s' is not a count; join whole numbers up to %d and names with * / + - and "
                        "parentheses, as in "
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

typedef struct {
    const Product *product;
    const double *values;
    int next;
    int opened, unclosed; // of the next factor's opening parentheses, and of the last one's closing ones
    bool is_argument, is_real;
    Error *error;
} Reader;

static bool next_sign_is(const Reader *reader, const char *signs) {
    return reader->unclosed == 0 && reader->next < reader->product->length &&
           strchr(signs, reader->product->factors[reader->next].sign);
}

static bool read_sum(Reader *reader, long double *sum);

static bool read_operand(Reader *reader, long double *value) {
    const Factor *factor = &reader->product->factors[reader->next];
    if (reader->opened < factor->opens) {
        reader->opened++;
        bool ok = read_sum(reader, value);
        reader->unclosed--;
        return ok;
    }
    *value = reader->values[reader->next++];
    reader->opened = 0;
    reader->unclosed = factor->closes;
    if (factor->is_negated) *value = -*value;
    if (reader->is_argument) return true;
    if (*value != truncl(*value))
        return fail(reader->error, STATUS_USAGE, "'%s' is %Lg; make it a whole number",
                    factor->name ? factor->name : "a factor", *value);
    return *value >= 0 || fail(reader->error, STATUS_USAGE, "'%s' is %.0Lf; make it %d or more",
                               factor->name ? factor->name : "a factor", *value, factor->sign == '/');
}

static bool read_term(Reader *reader, long double *term) {
    if (!read_operand(reader, term)) return false;
    while (next_sign_is(reader, "*/")) {
        const Factor *factor = &reader->product->factors[reader->next];
        long double operand = 0;
        if (!read_operand(reader, &operand)) return false;
        if (factor->sign == '/' && (reader->is_argument ? operand == 0 : operand < 1))
            return fail(reader->error, STATUS_USAGE, "'%s' is %.0Lf; make it 1 or more",
                        factor->opens ? "a divisor" : factor->name, operand);
        *term = factor->sign == '/' ? *term / operand : *term * operand;
        if (factor->sign == '/' && !reader->is_real) *term = ceill(*term - ROUNDING_SLACK);
    }
    return true;
}

static bool read_sum(Reader *reader, long double *sum) {
    if (!read_term(reader, sum)) return false;
    while (next_sign_is(reader, "+-")) {
        bool subtracts = reader->product->factors[reader->next].sign == '-';
        long double term = 0;
        if (!read_term(reader, &term)) return false;
        *sum += subtracts ? -term : term;
    }
    return true;
}

bool product_value(const Product *product, const double *values, size_t *result, Error *error) {
    long double value = 0;
    if (!read_sum(&(Reader){product, values, .error = error}, &value)) return false;
    if (value >= 0 && value <= JOB_MAX_COUNT) {
        *result = (size_t)value;
        return true;
    }
    g_autofree char *text = product_text(product);
    if (value < 0) return fail(error, STATUS_USAGE, "%s is %.0Lf; a count must be 0 or more", text, value);
    return fail(error, STATUS_USAGE, "%s is %.0Lf, and the limit is %d; make it smaller", text, value,
                JOB_MAX_COUNT);
}

bool product_value_of_argument(const Product *product, const double *values, bool is_real, double *result,
                               Error *error) {
    long double value = 0;
    bool ok =
        read_sum(&(Reader){product, values, .is_argument = true, .is_real = is_real, .error = error}, &value);
    *result = (double)(is_real ? value : truncl(value + copysignl(ROUNDING_SLACK, value)));
    return ok;
}

bool is_formula(const char *text) {
    return *text && (*text == '(' || *text == '-' || strpbrk(text + 1, SIGNS "["));
}

char *product_text(const Product *product) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < product->length; i++) {
        const Factor *factor = &product->factors[i];
        if (factor->sign) g_string_append_c(text, factor->sign);
        for (int k = 0; k < factor->opens; k++) g_string_append_c(text, '(');
        if (factor->is_negated) g_string_append_c(text, '-');
        if (factor->name)
            g_string_append(text, factor->name);
        else
            g_string_append_printf(text, "%.15g", factor->number);
        if (factor->is_element) g_string_append_printf(text, "[%.0f]", factor->number);
        for (int k = 0; k < factor->closes; k++) g_string_append_c(text, ')');
    }
    return g_string_free(text, false);
}
