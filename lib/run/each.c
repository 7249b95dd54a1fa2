#include "run/each.h"

#include "base/outfile.h"
#include "plan/texture_input.h"
#include "run/buffers.h"
#include "run/each_files.h"
#include "run/read_ahead.h"
#include "run/render.h"
#include "run/warn.h"
#include "sink/destinations.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Run *run;
    GPtrArray *paths;   // that this shard renders
    GHashTable *inputs; // the identities of all the files, which no output may replace
    GHashTable *names;  // from each output of the first frame to the first file that has it
    bool *has_failed;
    Status status; // of the first that failed
    ReadAhead *ahead;
    PictureQueue *queue;
} Batch;

GArray *each_override(const Run *run, const char *path) {
    GArray *overrides = overrides_new();
    overrides_add_text(overrides, run->job->command.each, path, "--each");
    return overrides;
}

// For g_free(); NULL if there is no such file.
static char *identity_of_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? g_strdup_printf("%jx %jx", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino)
                                  : NULL;
}

static GStrv first_outputs_of(const Job *job, const char *path) {
    g_auto(NamedOutputs) named = named_outputs_new(&job->outputs, path);
    Job own = *job;
    own.outputs = named.options;
    return destinations_paths(&own, job->picture.first_frame);
}

static void take_stock(Batch *batch, const GPtrArray *files) {
    const Job *job = batch->run->job;
    for (guint i = 0; i < files->len; i++) {
        char *identity = identity_of_file(files->pdata[i]);
        if (identity) g_hash_table_add(batch->inputs, identity);
        g_auto(GStrv) outputs = first_outputs_of(job, files->pdata[i]);
        for (char **output = outputs; *output; output++)
            if (!g_hash_table_contains(batch->names, *output))
                g_hash_table_insert(batch->names, g_strdup(*output), files->pdata[i]);
        if ((int)i % MAX(job->outputs.shard_count, 1) == job->outputs.shard)
            g_ptr_array_add(batch->paths, files->pdata[i]);
    }
}

static bool refuse_replacing_inputs(const Batch *batch, const Job *job, Error *error) {
    for (int frame = job->picture.first_frame; frame < job->picture.end_frame; frame++) {
        g_auto(GStrv) files = destinations_paths(job, frame);
        for (char **file = files; *file; file++) {
            g_autofree char *identity = identity_of_file(*file);
            if (identity && g_hash_table_contains(batch->inputs, identity))
                return fail(
                    error, STATUS_USAGE,
                    "%s is read by this command, and writing it would destroy it; write to another folder",
                    *file);
        }
    }
    return true;
}

static bool prepare_outputs(const Batch *batch, const Job *job, const char *path, Error *error) {
    g_auto(GStrv) files = destinations_paths(job, job->picture.first_frame);
    for (char **file = files; *file; file++) {
        const char *first = g_hash_table_lookup(batch->names, *file);
        if (first && first != path)
            return fail(error, STATUS_USAGE, "%s: %s has the same name for its output, %s; rename one", path,
                        first, *file);
        g_autofree char *folder = g_path_get_dirname(*file);
        if (g_mkdir_with_parents(folder, 0777) != 0) return outfile_fail(*file, error);
    }
    return refuse_replacing_inputs(batch, job, error);
}

// With "{name}%d", frame 11 of a would be frame 1 of a1.
static bool check_numbering(const Job *job, Error *error) {
    g_auto(GStrv) first = destinations_paths(job, job->picture.first_frame);
    g_auto(GStrv) last = destinations_paths(job, job->picture.end_frame - 1);
    for (int i = 0; first[i]; i++) {
        size_t same = 0;
        while (first[i][same] && first[i][same] == last[i][same]) same++;
        g_autofree char *before = g_strndup(first[i], same);
        bool touches_name = g_regex_match_simple("\\{name\\}\\d*$", before, G_REGEX_RAW, 0) ||
                            g_regex_match_simple("^\\d*\\{name\\}", last[i] + same, G_REGEX_RAW, 0);
        if (touches_name && strlen(first[i]) != strlen(last[i]))
            return fail(error, STATUS_USAGE,
                        "%s: the frames of two files could get one name; part the number from " NAME_MARK
                        ", as in " NAME_MARK "-%%d.png",
                        last[i]);
    }
    return true;
}

static bool check_video(const Job *job, const char *path, Error *error) {
    DestinationSummary outputs = destinations_summarize(job);
    return !video_can_read(path) || job->picture.frames_are_given ||
           !(outputs.has_video || outputs.has_numbered) ||
           fail(error, STATUS_USAGE,
                "--each cannot give each video its own length; add --frames N and --fps N, or render it "
                "alone");
}

static void warn_of_faults(Run *run, const char *path, Faults faults, int width, const char *what) {
    if (faults.count > 0)
        run_warn(run, "%s: %" PRIu64 " %s, the first at %" PRIu64 ",%" PRIu64, path, faults.count, what,
                 faults.first % (uint64_t)width, faults.first / (uint64_t)width);
}

static void add_to_report(Run *run, const char *path, Report *part) {
    warn_of_faults(run, path, part->nans, part->width, "pixels with NaN");
    warn_of_faults(run, path, part->infinities, part->width, "pixels with infinity");
    warn_of_faults(run, path, part->dropped, part->width,
                   "samples with NaN or infinity were left out of the mean");
    part->nans = part->infinities = part->dropped = (Faults){0};

    Report *total = run->report;
    report_add(total, part);
    total->frames += part->frames;
    total->samples = MAX(total->samples, part->samples);
    total->width = MAX(total->width, part->width);
    total->height = MAX(total->height, part->height);
}

static bool render_file(Batch *batch, guint index, Error *error) {
    Run *run = batch->run;
    const char *path = batch->paths->pdata[index];
    const GivenPicture *picture = NULL;
    if (batch->ahead && !read_ahead_next(batch->ahead, &picture, error)) return false;
    if (picture && picture->image.first_of)
        run_warn(run, "%s has several %s, and only the first is read", path, picture->image.first_of);

    g_autoptr(GArray) overrides = each_override(run, path);
    engine_restart(run->engine);
    engine_set_values(run->engine, overrides);
    run->plan = engine_make_plan(run->engine, error);
    if (!run->plan) return false;

    g_auto(NamedOutputs) named = named_outputs_new(&run->job->outputs, path);
    Job job = {*run->plan->options, named.options, run->job->device, run->job->command,
               .frames_are_settled = true};
    if (!check_video(&job, path, error) || !prepare_outputs(batch, &job, path, error)) return false;

    g_autofree Report *report = g_new(Report, 1);
    *report = (Report){.noise = -1};
    Run own = *run;
    own.job = &job;
    own.report = report;
    own.each = (EachFile){
        path, picture, batch->queue, (int)index, (int)batch->paths->len, run->report->files_failed};
    picture_queue_set_number(batch->queue, index);
    bool ok = render_job(&own, error);
    if (ok) run_show_progress(&own, 0);
    run->progress_sent = own.progress_sent;
    add_to_report(run, path, report);
    return ok;
}

static void report_failure(Batch *batch, guint index, const Error *error) {
    const char *path = batch->paths->pdata[index];
    bool is_named = strstr(error->message, path) != NULL;
    g_autofree char *line =
        g_strdup_printf("runcl: %s%s%s\n", is_named ? "" : path, is_named ? "" : ": ", error->message);
    run_send_text(batch->run, MESSAGE_DIAGNOSTICS, line);
    if (batch->status == STATUS_OK) batch->status = error->status;
    batch->run->report->files_failed += !batch->has_failed[index];
    batch->has_failed[index] = true;
}

static void take_receipts(Batch *batch) {
    for (Receipt *receipt; (receipt = picture_queue_receipt(batch->queue)); g_free(receipt)) {
        if (receipt->error.status != STATUS_OK)
            report_failure(batch, receipt->number, &receipt->error);
        else if (!batch->run->job->command.strict) // which has counted them already
            warn_of_faults(batch->run, batch->paths->pdata[receipt->number], receipt->nans, receipt->width,
                           "pixels with NaN, written as 0");
    }
}

// Fails only if no file can follow.
static bool render_files(Batch *batch, Error *error) {
    Run *run = batch->run;
    for (guint i = 0; i < batch->paths->len; i++) {
        if (run->session->stop) return fail(error, STATUS_INTERRUPTED, "interrupted");
        bool ok = render_file(batch, i, error);
        run->report->files++;
        if (!ok && (error->status == STATUS_DEVICE || error->status == STATUS_INTERRUPTED))
            return fail_in(error, "%s, file %u of %u", (char *)batch->paths->pdata[i], i + 1,
                           batch->paths->len);
        if (!ok) {
            report_failure(batch, i, error);
            if (!device_finish(run->session->device, error)) return false;
            engine_release_memory(run->engine);
        }
        take_receipts(batch);
    }
    return true;
}

// NULL unless the files are for an input that takes pictures.
static ReadAhead *start_reading(Run *run, const GPtrArray *paths) {
    const Resource *input = plan_resource(run->plan, run->job->command.each);
    if (!input || resource_texture_shape(input) || input->setting->has_raw_type ||
        input->setting->raw_size.axes[0] || (input->image && input->image->kind == ARGUMENT_IMAGE_3D))
        return NULL;
    return read_ahead_new(paths, (ReadAheadSetup){run->session->device, run->job->command.each,
                                                  .hashes = run->job->outputs.embed,
                                                  .sends_bytes = engine_takes_bytes(run->engine, input)});
}

bool each_render(Run *run, const GPtrArray *files, Error *error) {
    if (!buffers_check_names(run, error) || !check_numbering(run->job, error)) return false;
    if (variables_exist(run->plan->variables))
        return fail(error, STATUS_USAGE,
                    "--each: the variables of %s would carry over from file to file; keep them in a buffer",
                    run->job->picture.source);

    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree bool *has_failed = g_new0(bool, files->len);
    Batch batch = {run, paths, inputs, names, has_failed, .queue = picture_queue_new(run->session->device)};
    take_stock(&batch, files);
    batch.ahead = start_reading(run, paths);

    bool ok = render_files(&batch, error);
    picture_queue_finish(batch.queue);
    take_receipts(&batch);
    picture_queue_free(batch.queue);
    read_ahead_free(batch.ahead);
    int failed = run->report->files_failed;
    return ok && (failed == 0 || fail(error, batch.status, "--each: %d of %u files failed, and %u %s done",
                                      failed, paths->len, paths->len - (guint)failed,
                                      paths->len - (guint)failed == 1 ? "is" : "are"));
}
