#include "app/harvest.h"

#include "app/mean.h"

#include <math.h>

#define FIRST_NOISE_SAMPLES 16
#define NOISE_OVERSHOOT 1.05 // so that the next round is likely the last

static int most_samples(const Job *job) {
    if (job->samples) return job->samples;
    return job_samples_are_open_ended(job) ? JOB_MAX_COUNT : 1;
}

bool harvest_new(Harvest *harvest, const Job *job, int stdout_fd, Error *error) {
    *harvest = (Harvest){job, stdout_fd, .next_frame = job->first_frame,
                         .schedule = {{job->first_frame, job->end_frame},
                                      .done = g_array_new(false, false, sizeof(Interval))}};
    if (job_frame_count(job) == 1 && (job->checkpoint || job->shard_count))
        return fail(
            error, STATUS_USAGE,
            "a checkpoint holds the samples of one device; give each device a --shard, and --merge them");
    if (!destination_of_output(job, &harvest->destination, error)) return false;
    if (job_frame_count(job) == 1) {
        harvest->sharing = SHARE_SAMPLES;
        harvest->schedule.job =
            (Interval){0, job->noise > 0 ? MIN(FIRST_NOISE_SAMPLES, most_samples(job)) : most_samples(job)};
    } else if (!harvest->destination.is_numbered) {
        harvest->sharing = SHARE_STREAM;
        harvest->schedule.window = HARVEST_WINDOW;
    }
    if (harvest->sharing != SHARE_FILES &&
        (job->embed || job->bands || (job->stddev && harvest->sharing == SHARE_STREAM)))
        return fail(error, STATUS_USAGE, "with several devices, %s needs numbered frames; use one device",
                    job->embed ? "--embed" : (job->bands ? "--bands" : "--stddev"));
    return true;
}

void harvest_clear(Harvest *harvest) {
    film_free(harvest->film);
    for (int i = 0; i < HARVEST_WINDOW; i++) image_clear(&harvest->waiting[i]);
    moments_clear(&harvest->total);
    if (harvest->schedule.done) g_array_unref(harvest->schedule.done);
}

Request harvest_request(const Harvest *harvest, Interval units) {
    Request request = {
        .resume = true, .keep_for_resume = true, .write_nothing = harvest->sharing != SHARE_FILES};
    if (harvest->sharing == SHARE_SAMPLES) {
        request.deliver_moments = true;
        request.first_sample = units.first;
        request.end_sample = units.end;
    } else {
        request.delivery = harvest->sharing == SHARE_STREAM ? DELIVER_DISPLAY : DELIVER_NOTHING;
        request.first_frame = units.first;
        request.end_frame = units.end;
    }
    return request;
}

static bool write_waiting_frames(Harvest *harvest, Error *error) {
    const Job *job = harvest->job;
    EncodeOptions options = encode_options(job);
    options.toned = true;
    for (;; harvest->next_frame++) {
        Image *image = &harvest->waiting[harvest->next_frame % HARVEST_WINDOW];
        if (!image->storage) return true;
        if (!harvest->film && harvest->destination.is_stream) command_exit_on_signal();
        if (!harvest->film)
            harvest->film = film_open(&harvest->destination, *image, job->fps, harvest->stdout_fd, error);
        if (!harvest->film || !film_write(harvest->film, harvest->next_frame - job->first_frame,
                                          harvest->next_frame, image, options, NULL, error))
            return false;
        image_clear(image);
    }
}

static bool add_samples(Harvest *harvest, const Message *message, Error *error) {
    g_auto(Moments) more = {0};
    harvest->samples += ((const PictureNews *)message->data)->samples;
    if (!harvest->total.data) return message_moments(message, &harvest->total, error);
    if (!message_moments(message, &more, error)) return false;
    moments_merge(&harvest->total, &more);
    return true;
}

// The loser of a race is dropped whole: its samples cannot be told apart any more.
bool harvest_take(Harvest *harvest, const Message *message, int first, int *units, Error *error) {
    const PictureNews *news = message->data;
    bool is_frame = message->type == MESSAGE_PICTURE;
    Interval taken =
        is_frame ? (Interval){news->frame, news->frame + 1} : (Interval){first, first + news->samples};
    *units = schedule_done_within(&harvest->schedule, taken) > 0 ? 0 : interval_length(taken);
    if (*units == 0) return true;
    schedule_mark_done(&harvest->schedule, taken);
    if (!is_frame) return add_samples(harvest, message, error);
    return message_picture(message, &harvest->waiting[news->frame % HARVEST_WINDOW], error) &&
           write_waiting_frames(harvest, error);
}

bool harvest_is_complete(Harvest *harvest) {
    Interval *whole = &harvest->schedule.job;
    if (schedule_done_within(&harvest->schedule, *whole) < interval_length(*whole)) return false;
    const Job *job = harvest->job;
    if (harvest->sharing != SHARE_SAMPLES || job->noise == 0 || whole->end == most_samples(job)) return true;
    double excess = moments_noise(&harvest->total) / job->noise;
    if (excess > 1)
        whole->end = (int)fmin(ceil(whole->end * excess * excess * NOISE_OVERSHOOT), most_samples(job));
    return excess <= 1;
}

bool harvest_finish(Harvest *harvest, Report *report) {
    if (harvest->sharing == SHARE_STREAM) return film_finish(harvest->film, &report->error);
    if (harvest->sharing == SHARE_FILES) return true;
    report->samples = harvest->samples;
    return mean_write(harvest->job, &harvest->total, encode_options(harvest->job), harvest->stdout_fd,
                      report);
}
