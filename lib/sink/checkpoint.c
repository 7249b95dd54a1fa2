#include "sink/checkpoint.h"

#include "base/file.h"
#include "base/outfile.h"
#include "base/pages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAGIC "runcl-checkpoint "
#define VERSION 2
#define HEADER_FORMAT "{so si si si si si si si sb si sf sb}"
#define ALIGNMENT 64

bool checkpoint_save(const char *path, const Checkpoint *checkpoint, Error *error) {
    const SampleStats *stats = &checkpoint->stats;
    g_autoptr(json_t) header =
        json_pack(HEADER_FORMAT, "identity", json_incref(checkpoint->identity), "width", stats->width,
                  "height", stats->height, "channels", stats->channels, "shard", checkpoint->shard, "shards",
                  checkpoint->shard_count, "samples", checkpoint->samples, "goal", checkpoint->goal,
                  "finished", checkpoint->is_finished, "tonemap", checkpoint->tone.curve, "exposure",
                  checkpoint->tone.exposure_stops, "depth16", checkpoint->depth_16);
    if (checkpoint->recipe) json_object_set_new(header, "recipe", json_loads(checkpoint->recipe, 0, NULL));
    g_autofree char *json = json_dumps(header, JSON_COMPACT);
    // Only a recipe needs version 2, which keeps an older runcl from merging without it.
    g_autoptr(GString) head = g_string_new(NULL);
    g_string_printf(head, MAGIC "%d\n%s", checkpoint->recipe ? VERSION : 1, json);
    while ((head->len + 1) % ALIGNMENT != 0) g_string_append_c(head, ' ');
    g_string_append_c(head, '\n');

    const Span parts[] = {{head->str, head->len}, span_of(stats->data), span_of(checkpoint->state)};
    g_auto(Outfile) file = {0};
    if (!outfile_open(&file, path, -1, error)) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) fwrite(parts[i].data, 1, parts[i].bytes, file.stream);
    fputs(hash_spans(parts, G_N_ELEMENTS(parts)).text, file.stream);
    if (fflush(file.stream) != 0 || (file.temporary && fsync(fileno(file.stream)) != 0))
        return outfile_fail(path, error);
    return outfile_commit(&file, error);
}

static bool parse_header(const char *json, size_t bytes, Checkpoint *checkpoint) {
    g_autoptr(json_t) header = json_loadb(json, bytes, 0, NULL);
    SampleStats *stats = &checkpoint->stats;
    json_t *identity = NULL;
    int finished = 0;
    int curve = 0;
    int depth_16 = 0;
    if (json_unpack(header, HEADER_FORMAT, "identity", &identity, "width", &stats->width, "height",
                    &stats->height, "channels", &stats->channels, "shard", &checkpoint->shard, "shards",
                    &checkpoint->shard_count, "samples", &checkpoint->samples, "goal", &checkpoint->goal,
                    "finished", &finished, "tonemap", &curve, "exposure", &checkpoint->tone.exposure_stops,
                    "depth16", &depth_16) != 0)
        return false;
    checkpoint->identity = json_incref(identity);
    if (json_object_get(header, "recipe"))
        checkpoint->recipe = json_dumps(json_object_get(header, "recipe"), JSON_COMPACT);
    checkpoint->is_finished = finished;
    checkpoint->tone.curve = (ToneCurve)CLAMP(curve, TONE_NONE, TONE_ACES);
    checkpoint->depth_16 = depth_16;
    return MIN(stats->width, stats->height) > 0 && MAX(stats->width, stats->height) <= IMAGE_MAX_SIDE &&
           stats->channels >= 1 && stats->channels <= 4 && checkpoint->shard >= 0 &&
           checkpoint->shard < checkpoint->shard_count && checkpoint->samples >= 0;
}

static bool parse(GBytes *file, Checkpoint *checkpoint) {
    const char *start = pages_data(file);
    size_t bytes = g_bytes_get_size(file) - HASH_DIGITS;
    const char *json = memchr(start, '\n', bytes);
    const char *json_end = json ? memchr(json + 1, '\n', bytes - (size_t)(json + 1 - start)) : NULL;
    if (!json_end || memcmp(hash_bytes(start, bytes).text, start + bytes, HASH_DIGITS) != 0 ||
        !parse_header(json, (size_t)(json_end - json), checkpoint))
        return false;
    size_t offset = (size_t)(json_end + 1 - start);
    size_t size = stats_bytes(checkpoint->stats.width, checkpoint->stats.height);
    if (offset % ALIGNMENT != 0 || size > bytes - offset) return false;
    checkpoint->stats.data = g_bytes_new_from_bytes(file, offset, size);
    checkpoint->state = g_bytes_new_from_bytes(file, offset + size, bytes - offset - size);
    return true;
}

bool checkpoint_load(const char *path, Checkpoint *checkpoint, Error *error) {
    g_autoptr(GBytes) file = file_map(path, error);
    if (!file) return false;
    char first_bytes[sizeof MAGIC + 8] = {0};
    if (g_bytes_get_size(file) > 0)
        memcpy(first_bytes, pages_data(file), MIN(g_bytes_get_size(file), sizeof first_bytes - 1));
    if (!g_str_has_prefix(first_bytes, MAGIC))
        return fail(error, STATUS_USAGE, "%s is not a checkpoint of a picture's samples; name another file",
                    path);
    long version = strtol(first_bytes + strlen(MAGIC), NULL, 10);
    if (version > VERSION)
        return fail(error, STATUS_USAGE,
                    "%s is a checkpoint of version %ld, and this runcl reads up to %d; upgrade runcl", path,
                    version, VERSION);
    return (g_bytes_get_size(file) > HASH_DIGITS && parse(file, checkpoint)) ||
           fail(error, STATUS_USAGE,
                "%s is damaged or cut short: its checksum is wrong; restore it, or remove it to start again",
                path);
}

bool checkpoint_has_recipe(const char *path) {
    g_autoptr(GBytes) file = file_is_pipe(path) ? NULL : file_map(path, &(Error){0});
    const char start[] = MAGIC "2\n";
    return file && g_bytes_get_size(file) > strlen(start) &&
           memcmp(pages_data(file), start, strlen(start)) == 0;
}

void checkpoint_clear(Checkpoint *checkpoint) {
    json_decref(checkpoint->identity);
    g_free(checkpoint->recipe);
    stats_clear(&checkpoint->stats);
    g_bytes_unref(checkpoint->state);
    *checkpoint = (Checkpoint){0};
}
