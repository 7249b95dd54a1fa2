#include "base/suggest.h"

#include <string.h>

#define MAX_LETTERS 63

// Insertions, deletions, replacements and swaps of neighbours, whatever the case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t table[MAX_LETTERS + 1][MAX_LETTERS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                size_t replace =
                    table[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
                size_t skip = MIN(table[i - 1][j], table[i][j - 1]) + 1;
                best = MIN(replace, skip);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *known) {
    size_t typed_length = strnlen(suggestion->typed, MAX_LETTERS);
    size_t distance = edit_distance(suggestion->typed, typed_length, known, strnlen(known, MAX_LETTERS));
    bool close = distance <= (typed_length + 2) / 3 ||
                 (typed_length > 2 && g_str_has_prefix(known, suggestion->typed));
    if (!close || (suggestion->nearest && distance >= suggestion->distance)) return;
    suggestion->nearest = known;
    suggestion->distance = distance;
}

bool suggestion_append(const Suggestion *suggestion, const char *prefix, const char *otherwise,
                       Error *error) {
    if (suggestion->nearest)
        error_append(error, "; did you mean '%s%s'?", prefix, suggestion->nearest);
    else
        error_append(error, "; %s", otherwise);
    return false;
}
