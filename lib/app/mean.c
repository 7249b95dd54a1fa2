#include "app/mean.h"

#include "app/command.h"
#include "render/destinations.h"
#include "render/output.h"

static bool write_clip(const Job *job, const Destination *destination, const Image *mean,
                       EncodeOptions options, int stdout_fd, Error *error) {
    g_auto(Image) frame = {0};
    if (!image_new(&frame, mean->width, mean->height, SCALAR_U8,
                   destination_target(destination, job, mean->channels).channels, error))
        return false;
    image_convert(mean, &frame, &options.tone, 0, NULL);
    g_autoptr(Film) film = film_open(destination, frame, job->fps, stdout_fd, error);
    return film && film_write(film, 0, job->first_frame, &frame, options, NULL, error) &&
           film_finish(film, error);
}

bool mean_write(const Job *job, const Moments *moments, EncodeOptions options, int stdout_fd,
                Report *report) {
    Error *error = &report->error;
    Image mean = moments_mean(moments);
    Destination destination;
    report->width = mean.width;
    report->height = mean.height;
    report->frames = 1;
    report->last_frame = job->first_frame;
    report->noise = report->samples > 1 ? moments_noise(moments) : -1;
    if (!destination_of_output(job, &destination, error) ||
        !destinations_check_size(job, mean.width, mean.height, error) ||
        (job->stddev && !deviation_write(job, moments, job->first_frame, stdout_fd, error)))
        return false;
    if (destination.is_stream) command_exit_on_signal();
    if (destination.video) return write_clip(job, &destination, &mean, options, stdout_fd, error);
    options.depth_16 = options.depth_16 && destination.format->has_depth_16;
    return picture_write(&destination, job->first_frame, &mean, options, stdout_fd, &report->nans, error);
}
