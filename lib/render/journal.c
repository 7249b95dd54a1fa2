#include "render/journal.h"

#include "base/file.h"
#include "base/outfile.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define LINE_START "runcl-frame 1 "
#define DEVIATION_LABEL " stddev "
#define STRICT_LABEL " strict "

struct Journal {
    Destination destination;
    Hash identity;
    char *path;
    int fd;
    GHashTable *lines;
    Destination deviations; // of --stddev, if they are numbered
    bool is_strict;
};

// False if the frame has no file.
static bool hash_frame(const Destination *files, int frame, Hash *hash) {
    g_autofree char *path = destination_path(files, frame);
    g_autoptr(GBytes) content = file_map(path, &(Error){0});
    if (content) *hash = hash_spans((Span[]){span_of(content)}, 1);
    return content != NULL;
}

// A line that a crash cut short equals no such line.
static char *line_of(const Journal *journal, int frame, const char *label, Hash hash) {
    return g_strdup_printf(LINE_START "%s %d%s%s", journal->identity.text, frame, label, hash.text);
}

// A line about a deviation is also kept without its hash, to tell that the frame has one.
static void keep_line(Journal *journal, const char *line) {
    const char *label = strstr(line, DEVIATION_LABEL);
    g_hash_table_add(journal->lines, g_strdup(line));
    if (label)
        g_hash_table_add(journal->lines, g_strndup(line, (size_t)(label - line) + strlen(DEVIATION_LABEL)));
}

static bool read_lines(Journal *journal, bool is_checkpoint, Error *error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(journal->path, &text, NULL, NULL)) return true;
    g_autofree char *own_start = g_strconcat(LINE_START, journal->identity.text, NULL);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (g_str_has_prefix(line, own_start))
            keep_line(journal, line);
        else if (is_checkpoint && !g_str_has_prefix(own_start, line))
            return fail(error, STATUS_USAGE, "%s: %s; remove it, or name another checkpoint", journal->path,
                        g_str_has_prefix(line, LINE_START)
                            ? "it lists frames of another source or other settings"
                            : "it is no list of finished frames that this runcl can read");
    }
    return true;
}

Journal *journal_open(const Job *job, const Destination *destination, Hash identity, Error *error) {
    g_autofree char *name = g_path_get_basename(destination->path);
    g_autofree char *hidden = g_strdup_printf(".%s.shard-%d-of-%d", name, job->shard, job->shard_count);
    g_autoptr(Journal) journal = g_new(Journal, 1);
    *journal = (Journal){*destination,
                         identity,
                         job->checkpoint ? g_strdup(job->checkpoint) : file_beside(destination->path, hidden),
                         -1,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         job->stddev ? destination_of_name(job->stddev) : (Destination){0},
                         job->strict};
    if (!read_lines(journal, job->checkpoint != NULL, error)) return NULL;
    journal->fd = open(journal->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    return journal->fd >= 0 || outfile_fail(journal->path, error) ? g_steal_pointer(&journal) : NULL;
}

void journal_free(Journal *journal) {
    if (!journal) return;
    if (journal->fd >= 0) close(journal->fd);
    g_hash_table_unref(journal->lines);
    g_free(journal->path);
    g_free(journal);
}

// The first release listed no deviations, and there the file's presence must do.
static bool has_deviation(const Journal *journal, int frame) {
    if (!journal->deviations.is_numbered) return true;
    Hash hash;
    if (!hash_frame(&journal->deviations, frame, &hash)) return false;
    g_autofree char *line = line_of(journal, frame, DEVIATION_LABEL, hash);
    g_autofree char *without_hash = g_strndup(line, strlen(line) - HASH_DIGITS);
    return g_hash_table_contains(journal->lines, line) ||
           !g_hash_table_contains(journal->lines, without_hash);
}

bool journal_has(const Journal *journal, int frame) {
    Hash hash;
    if (g_hash_table_size(journal->lines) == 0 || !hash_frame(&journal->destination, frame, &hash))
        return false;
    g_autofree char *line = line_of(journal, frame, journal->is_strict ? STRICT_LABEL : " ", hash);
    return g_hash_table_contains(journal->lines, line) && has_deviation(journal, frame);
}

// The leading newline ends whatever a crash left unfinished.
static bool add_line(const Journal *journal, int frame, const char *label, Hash hash, Error *error) {
    g_autofree char *line = line_of(journal, frame, label, hash);
    return dprintf(journal->fd, "\n%s", line) > 0 || outfile_fail(journal->path, error);
}

bool journal_add(const Journal *journal, int frame, Error *error) {
    if (!journal) return true;
    Hash hash;
    if (journal->deviations.is_numbered && hash_frame(&journal->deviations, frame, &hash) &&
        !add_line(journal, frame, DEVIATION_LABEL, hash, error))
        return false;
    if (!journal->destination.is_numbered || !hash_frame(&journal->destination, frame, &hash)) return true;
    return add_line(journal, frame, " ", hash, error) &&
           (!journal->is_strict || add_line(journal, frame, STRICT_LABEL, hash, error));
}
