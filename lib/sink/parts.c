#include "sink/parts.h"

#include "plan/identity.h"

#define MAX_NAMED_SHARDS 20

typedef struct {
    Checkpoint total; // the first part, which grows
    const char *first_path;
    GHashTable *paths; // 1 + a shard's number -> the path that held it
} Merge;

static bool check_part(const Merge *merge, const Checkpoint *part, const char *path, Error *error) {
    const Checkpoint *first = &merge->total;
    g_autofree char *difference = identity_difference(part->identity, first->identity);
    if (!difference && (part->stats.width != first->stats.width || part->stats.height != first->stats.height))
        difference = g_strdup("its size is another");
    if (!difference && part->shard_count != first->shard_count)
        difference =
            g_strdup_printf("it is one of %d shards, not of %d", part->shard_count, first->shard_count);
    if (difference)
        return fail(error, STATUS_USAGE, "%s is foreign, from another render than %s: %s; leave it out", path,
                    merge->first_path, difference);
    const char *twin = g_hash_table_lookup(merge->paths, GINT_TO_POINTER(part->shard + 1));
    if (twin)
        return fail(error, STATUS_USAGE, "shard %d/%d is given twice, as %s and as %s; leave one out",
                    part->shard, part->shard_count, twin, path);
    if (!part->is_finished)
        return fail(
            error, STATUS_USAGE,
            "%s is unfinished, with %d samples so far; run shard %d/%d again, and it goes on from there",
            path, part->samples, part->shard, part->shard_count);
    if (part->goal != first->goal)
        return fail(
            error, STATUS_USAGE,
            "%s and %s were taken to different numbers of samples; run all shards with the same --samples",
            merge->first_path, path);
    return true;
}

static bool add_part(Merge *merge, char *path, Error *error) {
    bool is_first = !merge->first_path;
    g_auto(Checkpoint) later = {0};
    Checkpoint *part = is_first ? &merge->total : &later;
    if (is_first) merge->first_path = path;
    if (!checkpoint_load(path, part, error) || !check_part(merge, part, path, error)) return false;
    g_hash_table_insert(merge->paths, GINT_TO_POINTER(part->shard + 1), path);
    if (is_first) return true;
    stats_merge(&merge->total.stats, &part->stats);
    merge->total.samples = (int)MIN((int64_t)merge->total.samples + part->samples, INT32_MAX);
    return true;
}

static bool check_complete(const Merge *merge, Error *error) {
    int count = merge->total.shard_count;
    int missing = count - (int)g_hash_table_size(merge->paths);
    if (missing == 0) return true;
    error_set(error, STATUS_USAGE, "missing:");
    for (int shard = 0, named = 0; shard < count && named < MAX_NAMED_SHARDS; shard++)
        if (!g_hash_table_contains(merge->paths, GINT_TO_POINTER(shard + 1)))
            error_append(error, "%s shard %d/%d", named++ ? "," : "", shard, count);
    if (missing > MAX_NAMED_SHARDS) error_append(error, " and %d more", missing - MAX_NAMED_SHARDS);
    error_append(error, "; render what is missing with --shard, and name every checkpoint");
    return false;
}

bool parts_merge(const GPtrArray *paths, bool (*is_stopped)(void *context), void *context, Checkpoint *total,
                 Error *error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Merge merge = {.paths = seen};
    bool ok = true;
    for (guint i = 0; ok && i < paths->len; i++)
        ok = is_stopped(context) ? fail(error, STATUS_INTERRUPTED, "interrupted")
                                 : add_part(&merge, paths->pdata[i], error);
    *total = merge.total;
    return ok && check_complete(&merge, error);
}
