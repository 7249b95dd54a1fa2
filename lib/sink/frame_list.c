#include "sink/frame_list.h"

#include "base/file.h"
#include "base/outfile.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define LINE_START "runcl-frame 1 "
#define DEVIATION_LABEL " stddev "
#define STRICT_LABEL " strict "

struct FrameList {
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
static char *line_of(const FrameList *frame_list, int frame, const char *label, Hash hash) {
    return g_strdup_printf(LINE_START "%s %d%s%s", frame_list->identity.text, frame, label, hash.text);
}

// A line about a deviation is also kept without its hash, to tell that the frame has one.
static void keep_line(FrameList *frame_list, const char *line) {
    const char *label = strstr(line, DEVIATION_LABEL);
    g_hash_table_add(frame_list->lines, g_strdup(line));
    if (label)
        g_hash_table_add(frame_list->lines,
                         g_strndup(line, (size_t)(label - line) + strlen(DEVIATION_LABEL)));
}

static bool read_lines(FrameList *frame_list, bool is_checkpoint, Error *error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(frame_list->path, &text, NULL, NULL)) return true;
    g_autofree char *own_start = g_strconcat(LINE_START, frame_list->identity.text, NULL);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (g_str_has_prefix(line, own_start))
            keep_line(frame_list, line);
        else if (is_checkpoint && !g_str_has_prefix(own_start, line))
            return fail(error, STATUS_USAGE, "%s: %s; remove it, or name another checkpoint",
                        frame_list->path,
                        g_str_has_prefix(line, LINE_START)
                            ? "it lists frames of another source or other settings"
                            : "it is no list of finished frames that this runcl can read");
    }
    return true;
}

FrameList *frame_list_open(const Job *job, const Destination *destination, Hash identity, Error *error) {
    g_autofree char *name = g_path_get_basename(destination->path);
    g_autofree char *hidden =
        g_strdup_printf(".%s.shard-%d-of-%d", name, job->outputs.shard, job->outputs.shard_count);
    g_autoptr(FrameList) frame_list = g_new(FrameList, 1);
    *frame_list = (FrameList){.destination = *destination,
                              .identity = identity,
                              .path = job->outputs.checkpoint ? g_strdup(job->outputs.checkpoint)
                                                              : file_beside(destination->path, hidden),
                              .fd = -1,
                              .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                              .deviations = job->outputs.stddev ? destination_of_name(job->outputs.stddev)
                                                                : (Destination){0},
                              .is_strict = job->command.strict};
    if (!read_lines(frame_list, job->outputs.checkpoint != NULL, error)) return NULL;
    frame_list->fd = open(frame_list->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    return frame_list->fd >= 0 || outfile_fail(frame_list->path, error) ? g_steal_pointer(&frame_list) : NULL;
}

void frame_list_free(FrameList *frame_list) {
    if (!frame_list) return;
    if (frame_list->fd >= 0) close(frame_list->fd);
    g_hash_table_unref(frame_list->lines);
    g_free(frame_list->path);
    g_free(frame_list);
}

// An older list has no lines for deviations, and then the file's presence must do.
static bool has_deviation(const FrameList *frame_list, int frame) {
    if (!frame_list->deviations.is_numbered) return true;
    Hash hash;
    if (!hash_frame(&frame_list->deviations, frame, &hash)) return false;
    g_autofree char *line = line_of(frame_list, frame, DEVIATION_LABEL, hash);
    g_autofree char *without_hash = g_strndup(line, strlen(line) - HASH_DIGITS);
    return g_hash_table_contains(frame_list->lines, line) ||
           !g_hash_table_contains(frame_list->lines, without_hash);
}

bool frame_list_has(const FrameList *frame_list, int frame) {
    Hash hash;
    if (g_hash_table_size(frame_list->lines) == 0 || !hash_frame(&frame_list->destination, frame, &hash))
        return false;
    g_autofree char *line = line_of(frame_list, frame, frame_list->is_strict ? STRICT_LABEL : " ", hash);
    return g_hash_table_contains(frame_list->lines, line) && has_deviation(frame_list, frame);
}

// The leading newline ends whatever a crash left unfinished.
static bool add_line(const FrameList *frame_list, int frame, const char *label, Hash hash, Error *error) {
    g_autofree char *line = line_of(frame_list, frame, label, hash);
    return dprintf(frame_list->fd, "\n%s", line) > 0 || outfile_fail(frame_list->path, error);
}

bool frame_list_add(const FrameList *frame_list, int frame, Error *error) {
    if (!frame_list) return true;
    Hash hash;
    if (frame_list->deviations.is_numbered && hash_frame(&frame_list->deviations, frame, &hash) &&
        !add_line(frame_list, frame, DEVIATION_LABEL, hash, error))
        return false;
    if (!frame_list->destination.is_numbered || !hash_frame(&frame_list->destination, frame, &hash))
        return true;
    return add_line(frame_list, frame, " ", hash, error) &&
           (!frame_list->is_strict || add_line(frame_list, frame, STRICT_LABEL, hash, error));
}
