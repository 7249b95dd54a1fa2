#include "run/sinks.h"

#include "plan/identity.h"
#include "run/array_sinks.h"
#include "run/embed.h"
#include "run/remarks.h"
#include "run/sound_tab.h"
#include "sink/checkpoint_sink.h"
#include "sink/destinations.h"

#include <string.h>

static bool add_sink(Sinks *sinks, Sink *sink) {
    if (sink) g_ptr_array_add(sinks->all, sink);
    return sink != NULL;
}

static json_t *identity_of(const Run *run, int frame) {
    PictureShape shape = engine_shape(run->engine);
    g_autofree InputOrigin *inputs = engine_input_origins(run->engine);
    return identity_new(run->plan, run->session->source, inputs,
                        (Outcome){shape.width, shape.height, frame, 0});
}

// Of all that decides the bytes of the frames. Lists of frames store it, so what goes into it may never
// change.
static Hash film_identity(const Run *run, const Format *format) {
    const PictureOptions *picture = &run->job->picture;
    const OutputOptions *outputs = &run->job->outputs;
    g_autoptr(json_t) all = json_pack(
        "[o iff if ii b s]", identity_of(run, 0), picture->samples, picture->noise, picture->budget_seconds,
        outputs_tone(outputs).curve, outputs->exposure_stops, outputs->depth == DEPTH_16,
        outputs->compression == COMPRESSION_SMALL, outputs->embed, format->name);
    if (outputs->stddev) json_array_append_new(all, json_text(outputs->stddev));
    if (picture_is_denoised(picture)) json_array_append_new(all, json_string("denoise"));
    if (outputs->quality) json_array_append_new(all, json_pack("{si}", "quality", outputs->quality));
    for (guint i = 0; i < outputs->saves->len; i++) {
        const BufferFile *save = outputs->saves->pdata[i];
        json_array_append_new(all, json_pack("[sob]", save->name, json_text(save->path), save->mean));
    }
    g_autofree char *text = json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS);
    return hash_bytes(text, strlen(text));
}

static bool add_checkpoint(Sinks *sinks, Run *run, Error *error) {
    if (run->job->command.merge)
        return add_sink(sinks, merge_sink_new(&sinks->context, run->job->command.parts, &run->session->stop));
    if (run->request->write_nothing || !job_checkpoints_samples(run->job)) return true;
    g_autofree char *recipe = NULL;
    if (picture_is_processed(&run->job->picture) && !embed_recipe_for_merge(run, &recipe, error))
        return false;
    g_autoptr(json_t) identity = identity_of(run, run_first_frame(run));
    bool is_unguarded = false;
    Sink *sink = sample_checkpoint_sink_new(&sinks->context, identity, recipe, &is_unguarded, error);
    if (is_unguarded)
        run_note(run, "%s cannot be locked in its folder; take care that no other run uses it",
                 run->job->outputs.checkpoint);
    return add_sink(sinks, sink);
}

static bool add_shared_picture(Sinks *sinks, const Run *run, Error *error) {
    const Request *request = run->request;
    const OutputOptions *outputs = &run->job->outputs;
    if (request->delivery == DELIVER_NOTHING) return true;
    Target target = {
        .type = SCALAR_F32, .channels = engine_shape(run->engine).channels, .tone = outputs_tone(outputs)};
    if (request->delivery == DELIVER_DISPLAY) {
        Destination destination;
        if (!destination_of_output(outputs, &destination, error)) return false;
        target = destination_target(&destination, outputs, target.channels);
    }
    // A buffer may have gone with an edit, of which the view has yet to hear.
    SharedExtras extras = {.is_progressive = request->progressive,
                           .wants_png = request->deliver_png,
                           .buffer = plan_resource(run->plan, request->buffer),
                           .pool = request->is_live ? &run->session->pictures : NULL};
    return add_sink(sinks, shared_picture_sink_new(&sinks->context, run->session->channel, target, extras));
}

static bool add_shared_stats(Sinks *sinks, const Run *run) {
    if (!run->request->deliver_stats || !picture_takes_samples(&run->job->picture) ||
        picture_is_processed(&run->job->picture))
        return true;
    return add_sink(sinks, shared_stats_sink_new(&sinks->context, run->session->channel));
}

static bool add_deviation(Sinks *sinks, const Run *run, Error *error) {
    if (run->request->write_nothing || !run->job->outputs.stddev) return true;
    return add_sink(sinks, deviation_sink_new(&sinks->context, error));
}

// One file or series of files, with the options as its sink sees them.
typedef struct {
    SinkContext context;
    OutputOptions options;
    Faults nans; // of an output that does not report its own
} Output;

static Output *new_output(Sinks *sinks, OutputOptions options) {
    Output *output = g_new(Output, 1);
    *output = (Output){.context = sinks->context, .options = options};
    output->context.outputs = &output->options;
    output->context.nans = &output->nans;
    g_ptr_array_add(sinks->outputs, output);
    return output;
}

static bool add_still_or_film(Sinks *sinks, const Run *run, const SinkContext *context,
                              const Destination *destination, Error *error) {
    // A film's frames wait whole in the host's memory, which a picture of several bands is too large for.
    bool has_frames_to_queue =
        run_end_frame(run) - run_first_frame(run) > 1 && engine_shape(run->engine).band_count == 1;
    if (destination->video || has_frames_to_queue)
        return add_sink(sinks, film_sink_new(context, destination, error));
    if (run->each.queue && engine_shape(run->engine).band_count == 1 && !destination->is_stream)
        return add_sink(sinks, queued_sink_new(context, destination, run->each.queue));
    return add_sink(sinks, still_sink_new(context, destination, error));
}

static bool add_saved_pictures(Sinks *sinks, const Run *run, Error *error) {
    const OutputOptions *outputs = &run->job->outputs;
    for (guint i = 0; !run->request->write_nothing && i < outputs->saves->len; i++) {
        const BufferFile *save = outputs->saves->pdata[i];
        if (save_is_array(save)) continue;
        Output *output = new_output(sinks, outputs_for_buffer(outputs, save));
        output->context.buffer = plan_resource(run->plan, save->name);
        output->context.takes_mean = save->mean;
        Destination destination;
        if (!destination_of_output(&output->options, &destination, error)) return false;
        // Halves suit a picture, but would spoil distances and indices.
        if (destination.format && destination.format->keeps_floats) output->options.depth = 0;
        if (!add_still_or_film(sinks, run, &output->context, &destination, error)) return false;
    }
    return true;
}

// The first comes last, and is the one that counts NaNs.
static bool add_outputs(Sinks *sinks, const Run *run, Error *error) {
    const Job *job = run->job;
    if (!run_writes_output(run)) return true;

    Destination destination;
    for (int i = outputs_picture_count(&job->outputs) - 1; i >= 0; i--) {
        Output *output = new_output(sinks, outputs_for_picture(&job->outputs, i));
        if (sinks->sound.url) output->options.audio = sinks->sound.url + strlen("file:");
        output->options.audio_starts_with_film = sinks->sound.url != NULL;
        if (i == 0) output->context.nans = sinks->context.nans;
        if (!destination_of_output(&output->options, &destination, error) ||
            !add_still_or_film(sinks, run, &output->context, &destination, error))
            return false;
        run->report->nans_are_kept = !destination.video && destination.format->keeps_floats;
    }
    if (picture_frame_count(&job->picture) == 1 || !(job->outputs.checkpoint || job->outputs.shard_count))
        return true;
    sinks->frame_list = frame_list_open(job, &destination, film_identity(run, destination.format), error);
    return sinks->frame_list != NULL;
}

bool sinks_open(Sinks *sinks, Run *run, Error *error) {
    sinks->context = (SinkContext){.engine = run->engine,
                                   .device = run->session->device,
                                   .picture = &run->job->picture,
                                   .outputs = &run->job->outputs,
                                   .stdout_fd = run->stdout_fd,
                                   .nans = &run->report->nans};
    sinks->outputs = g_ptr_array_new_with_free_func(g_free);
    sinks->all = g_ptr_array_new_with_free_func(sink_free);
    // The samples are safe before anything else can fail. The output is last, as it lists its frame as
    // finished.
    return sound_tab_render(run, &sinks->sound, error) && add_checkpoint(sinks, run, error) &&
           add_shared_picture(sinks, run, error) && add_shared_stats(sinks, run) &&
           add_deviation(sinks, run, error) && array_sinks_add(sinks->all, &sinks->context, run, error) &&
           add_saved_pictures(sinks, run, error) && add_outputs(sinks, run, error);
}

bool sinks_finish(const Sinks *sinks, Error *error) {
    for (guint i = 0; i < sinks->all->len; i++) {
        Sink *sink = sinks->all->pdata[i];
        if (sink->methods->finish && !sink->methods->finish(sink, error)) return false;
    }
    return true;
}

void sinks_clear(Sinks *sinks) {
    g_clear_pointer(&sinks->all, g_ptr_array_unref);
    g_clear_pointer(&sinks->outputs, g_ptr_array_unref);
    g_clear_pointer(&sinks->frame_list, frame_list_free);
    spool_close(&sinks->sound);
}
