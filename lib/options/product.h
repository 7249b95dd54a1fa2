// Counts that follow from the job: "2*mesh_count", "fog_width/8", "(width+2)*4". Products and quotients are
// worked out first, from left to right, and each division rounds up.
#pragma once

#include "base/error.h"

#define PRODUCT_MAX_FACTORS 16

typedef struct {
    char *name;    // NULL for a number
    double number; // or the index, for a name with one
    bool is_negated;
    bool is_element;   // of memory, as in totals[0]
    char sign;         // that comes before it: one of + - * /, or 0 for the first
    int opens, closes; // parentheses around it
} Factor;

typedef struct {
    Factor factors[PRODUCT_MAX_FACTORS];
    int length;
} Product;

// Replaces what the product held.
bool product_parse(const char *text, Product *product, Error *error);

// Accepts a zeroed product.
void product_clear(Product *product);

// `values` has one number for each factor. The result is from 0 to JOB_MAX_COUNT.
bool product_value(const Product *product, const double *values, size_t *result, Error *error);

// The same for an argument's value, which may be negative. In a real one, divisions are exact.
bool product_value_of_argument(const Product *product, const double *values, bool is_real, double *result,
                               Error *error);

// Whether the text has any of the marks of a count that is more than one name or number.
bool is_formula(const char *text);

// For g_free().
char *product_text(const Product *product);
