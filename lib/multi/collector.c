#include "multi/collector.h"

#include "app/mean.h"

#include <math.h>

#define FIRST_NOISE_SAMPLES 16
#define NOISE_OVERSHOOT 1.05 // so that the next round is likely the last

bool collector_new(ResultCollector *collector, const Job *job, int stdout_fd, Error *error) {
    *collector = (ResultCollector){job, stdout_fd, .next_frame = job->picture.first_frame,
                                   .schedule = {{job->picture.first_frame, job->picture.end_frame},
                                                .done = g_array_new(false, false, sizeof(Interval))}};
    if (picture_frame_count(&job->picture) == 1 && (job->outputs.checkpoint || job->outputs.shard_count))
        return fail(
            error, STATUS_USAGE,
            "a checkpoint holds the samples of one device; give each device a --shard, and --merge them");
    if (!destination_of_output(&job->outputs, &collector->destination, error)) return false;
    if (picture_frame_count(&job->picture) == 1) {
        collector->sharing = SHARE_SAMPLES;
        collector->schedule.units = (Interval){
            0, job->picture.noise > 0 ? MIN(FIRST_NOISE_SAMPLES, picture_max_samples(&job->picture))
                                      : picture_max_samples(&job->picture)};
    } else if (!collector->destination.is_numbered) {
        collector->sharing = SHARE_STREAM;
        collector->schedule.window = COLLECTOR_WINDOW;
    }
    if (collector->sharing != SHARE_FILES && (job->outputs.embed || job->picture.bands ||
                                              (job->outputs.stddev && collector->sharing == SHARE_STREAM)))
        return fail(error, STATUS_USAGE, "with several devices, %s needs numbered frames; use one device",
                    job->outputs.embed ? "--embed" : (job->picture.bands ? "--bands" : "--stddev"));
    return true;
}

void collector_clear(ResultCollector *collector) {
    film_free(collector->film);
    for (int i = 0; i < COLLECTOR_WINDOW; i++) image_clear(&collector->waiting[i]);
    stats_clear(&collector->total);
    if (collector->schedule.done) g_array_unref(collector->schedule.done);
}

Request collector_request(const ResultCollector *collector, Interval units) {
    Request request = {.write_nothing = collector->sharing != SHARE_FILES};
    if (collector->sharing == SHARE_SAMPLES) {
        request.deliver_stats = true;
        request.first_sample = units.first;
        request.end_sample = units.end;
    } else {
        request.delivery = collector->sharing == SHARE_STREAM ? DELIVER_DISPLAY : DELIVER_NOTHING;
        request.first_frame = units.first;
        request.end_frame = units.end;
    }
    return request;
}

static bool write_waiting_frames(ResultCollector *collector, Error *error) {
    const Job *job = collector->job;
    EncodeOptions options = encode_options(&job->outputs);
    options.toned = true;
    for (;; collector->next_frame++) {
        Image *image = &collector->waiting[collector->next_frame % COLLECTOR_WINDOW];
        if (!image->storage) return true;
        if (!collector->film && collector->destination.is_stream) command_exit_on_signal();
        if (!collector->film)
            collector->film = film_open(&collector->destination, *image, FORM_ROWS, &job->picture,
                                        &job->outputs, collector->stdout_fd, error);
        if (!collector->film ||
            !film_write(collector->film, collector->next_frame - job->picture.first_frame,
                        collector->next_frame, &(Rows){.image = *image}, options, NULL, error))
            return false;
        image_clear(image);
    }
}

static bool add_samples(ResultCollector *collector, const Message *message, Error *error) {
    g_auto(SampleStats) more = {0};
    collector->samples += ((const PictureInfo *)message->data)->samples;
    if (!collector->total.data) return message_stats(message, &collector->total, error);
    if (!message_stats(message, &more, error)) return false;
    stats_merge(&collector->total, &more);
    return true;
}

// The loser of a race is dropped whole: its samples cannot be told apart any more.
bool collector_take(ResultCollector *collector, const Message *message, int first, int *units, Error *error) {
    const PictureInfo *info = message->data;
    bool is_frame = message->type == MESSAGE_PICTURE;
    Interval taken =
        is_frame ? (Interval){info->frame, info->frame + 1} : (Interval){first, first + info->samples};
    *units = schedule_done_within(&collector->schedule, taken) > 0 ? 0 : interval_length(taken);
    if (*units == 0) return true;
    schedule_mark_done(&collector->schedule, taken);
    if (!is_frame) return add_samples(collector, message, error);
    return message_picture(message, &collector->waiting[info->frame % COLLECTOR_WINDOW], error) &&
           write_waiting_frames(collector, error);
}

bool collector_is_complete(ResultCollector *collector) {
    Interval *whole = &collector->schedule.units;
    if (schedule_done_within(&collector->schedule, *whole) < interval_length(*whole)) return false;
    const Job *job = collector->job;
    if (collector->sharing != SHARE_SAMPLES || job->picture.noise == 0 ||
        whole->end == picture_max_samples(&job->picture))
        return true;
    double excess = stats_noise(&collector->total) / job->picture.noise;
    if (excess > 1)
        whole->end = (int)fmin(ceil(whole->end * excess * excess * NOISE_OVERSHOOT),
                               picture_max_samples(&job->picture));
    return excess <= 1;
}

bool collector_finish(ResultCollector *collector, Report *report) {
    if (collector->sharing == SHARE_STREAM) return film_finish(collector->film, &report->error);
    if (collector->sharing == SHARE_FILES) return true;
    report->samples = collector->samples;
    return mean_write(collector->job, &collector->total, encode_options(&collector->job->outputs),
                      collector->stdout_fd, report);
}
