// Prints how runcl reads a source, for comparison with another preprocessor. No device is needed.
//
//   livetokens code MISPREDICTED WORD...   the pragmas, then the expanded tokens, one a line
//   livetokens program - WORD...        the text that the driver gets
//
// The words are runcl's command line. MISPREDICTED are regions, parted by commas, or "-" for none.
#include "options/words.h"
#include "run/load.h"
#include "source/code.h"
#include "source/program_text.h"
#include "source/regions.h"

#include <stdio.h>
#include <stdlib.h>

static bool print_code(const Source *source, const char *list, Error *error) {
    g_autoptr(GArray) mispredicted = g_array_new(false, false, sizeof(guint));
    g_auto(GStrv) numbers = g_strsplit(list, ",", 0);
    for (char **number = numbers; *number; number++)
        g_array_append_vals(mispredicted, &(guint){(guint)strtoul(*number, NULL, 10)}, 1);
    g_auto(Code) code = {0};
    if (!code_read(&code, source, mispredicted, error)) return false;
    for (guint i = 0; i < source->pragmas->len; i++)
        printf("#pragma runcl %s\n", g_array_index(source->pragmas, Pragma, i).text);
    for (guint i = 0; i < code.tokens->len; i++) {
        Token token = g_array_index(code.tokens, Token, i);
        printf("%.*s\n", token.length, token.start);
    }
    return true;
}

static void print_program(const Job *job, const Source *source) {
    g_autofree char *query = regions_query(source);
    g_auto(ProgramText) program = program_text(&job->picture, source, false, NULL, query);
    fputs(program.text, stdout);
}

int main(int count, char **words) {
    if (count < 4) return STATUS_USAGE;
    Error error = {0};
    g_autoptr(Job) flags = job_new();
    g_autoptr(Job) job = NULL;
    g_autoptr(Source) source = NULL;
    bool ok = job_apply_words(flags, words + 3, false, &error) &&
              job_load_source(flags, words + 3, &job, &source, &error);
    if (ok && g_str_equal(words[1], "program"))
        print_program(job, source);
    else if (ok)
        ok = print_code(source, words[2], &error);
    if (ok) return STATUS_OK;
    fprintf(stderr, "%s\n", error.message);
    return (int)error.status;
}
