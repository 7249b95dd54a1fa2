// Stands in for libFuzzer where a run must be quick and repeatable: feeds a fuzz target its seeds, then
// mutations of them.
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_MUTATIONS = 4, MAX_SPAN_BYTES = 32 };
enum { FLIP_BIT, SET_BYTE, ERASE, TRUNCATE, SPLICE, INSERT_TOKEN, MUTATION_KINDS };

// The edges of number ranges, and whatever opens or closes something.
static const char *const tokens[] = {
    "0",          "-1",
    "65536",      "2147483648",
    "4294967296", "99999999999999999999",
    "1e999",      "nan",
    " ",          "\n",
    "\r\n",       "\"",
    "\\",         "/*",
    "//",         "#",
    ",",          "=",
    "(",          "[",
    "{",          "\xff\xff\xff\xff",
};

static guint below(GRand *random, size_t limit) {
    return limit ? (guint)g_rand_int_range(random, 0, (gint32)limit) : 0;
}

static void mutate(GString *input, const GString *donor, GRand *random) {
    size_t at = below(random, input->len), from = below(random, donor->len);
    size_t span = 1 + below(random, MAX_SPAN_BYTES);
    switch (below(random, MUTATION_KINDS)) {
    case FLIP_BIT: input->str[at] = (char)(input->str[at] ^ 1 << below(random, 8)); break;
    case SET_BYTE: input->str[at] = (char)below(random, 256); break;
    case ERASE: g_string_erase(input, at, MIN(span, input->len - at)); break;
    case TRUNCATE: g_string_truncate(input, at); break;
    case SPLICE: g_string_insert_len(input, at, donor->str + from, MIN(span, donor->len - from)); break;
    default: g_string_insert(input, at, tokens[below(random, G_N_ELEMENTS(tokens))]);
    }
}

// The copy has no slack, so that a sanitizer sees a read of one byte too many.
static void feed(const GString *input) {
    g_autofree uint8_t *exact = g_malloc(MAX(input->len, 1));
    memcpy(exact, input->str, input->len);
    LLVMFuzzerTestOneInput(exact, input->len);
}

static void free_string(void *string) {
    g_string_free(string, TRUE);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fprintf(stderr, "usage: %s RANDOM_SEED MUTANTS FILE...\n", argv[0]);
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(strtoul(argv[1], NULL, 10));
    unsigned long mutants = strtoul(argv[2], NULL, 10);
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func(free_string);
    for (int i = 3; i < argc; i++) {
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (!g_file_get_contents(argv[i], &bytes, &size, NULL)) {
            fprintf(stderr, "%s: cannot be read\n", argv[i]);
            return 2;
        }
        g_ptr_array_add(seeds, g_string_new_len(bytes, size));
        feed(seeds->pdata[seeds->len - 1]);
    }
    for (unsigned long i = 0; i < mutants; i++) {
        const GString *seed = seeds->pdata[below(random, seeds->len)];
        g_autoptr(GString) input = g_string_new_len(seed->str, seed->len);
        for (guint left = 1 + below(random, MAX_MUTATIONS); left > 0; left--)
            mutate(input, seeds->pdata[below(random, seeds->len)], random);
        feed(input);
    }
    printf("%u seeds and %lu mutants\n", seeds->len, mutants);
    return 0;
}
