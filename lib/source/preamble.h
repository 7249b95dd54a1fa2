// What the compiler is told before the source's first line.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Both arrays own their strings.
typedef struct {
    GPtrArray *defines; // as -D takes them; a later one beats an earlier one
    GPtrArray *compiler_options;
} Preamble;

Preamble preamble_new(void);
void preamble_clear(Preamble *preamble);

// Adds copies.
void preamble_add(Preamble *preamble, const GPtrArray *defines, const GPtrArray *compiler_options);

bool preambles_are_equal(const Preamble *a, const Preamble *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Preamble, preamble_clear)
