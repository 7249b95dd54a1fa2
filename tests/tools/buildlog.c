// Prints what runcl makes of a driver's build log, so that tests can use the logs of drivers that are not
// installed. No device is needed.
//
//   buildlog failed|built LOG WORD...
//
// The words are runcl's command line. The log's lines are those of the source, with its includes joined.
#include "base/file.h"
#include "options/words.h"
#include "run/load.h"
#include "source/diagnostics.h"

#include <stdio.h>

int main(int count, char **words) {
    if (count < 4) return STATUS_USAGE;
    Error error = {0};
    g_autoptr(Job) flags = job_new();
    g_autoptr(Job) job = NULL;
    g_autoptr(Source) source = NULL;
    g_autofree char *log = file_read_text(words[2], SOURCE_MAX_BYTES, &error);
    if (!log || !job_apply_words(flags, words + 3, false, &error) ||
        !job_load_source(flags, words + 3, &job, &source, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return (int)error.status;
    }
    g_autofree char *text = diagnostics_from_log(log, source, 0, g_str_equal(words[1], "failed"));
    fputs(text, stdout);
    return STATUS_OK;
}
