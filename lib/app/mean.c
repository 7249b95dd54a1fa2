#include "app/mean.h"

#include "app/command.h"
#include "image/convert.h"
#include "sink/destinations.h"
#include "sink/film.h"
#include "sink/picture_file.h"

static bool write_clip(const Job *job, const Destination *destination, const Image *mean,
                       EncodeOptions options, int stdout_fd, Error *error) {
    g_auto(Image) frame = {0};
    if (!image_new(&frame, mean->width, mean->height, SCALAR_U8,
                   destination_target(destination, &job->outputs, mean->channels).channels, error))
        return false;
    image_convert(mean, &frame, &options.tone, 0, NULL);
    g_autoptr(Film) film =
        film_open(destination, frame, FORM_ROWS, &job->picture, &job->outputs, stdout_fd, error);
    return film &&
           film_write(film, 0, job->picture.first_frame, &(Rows){.image = frame}, options, NULL, error) &&
           film_finish(film, error);
}

bool mean_write(const Job *job, const SampleStats *stats, EncodeOptions options, int stdout_fd,
                Report *report) {
    Error *error = &report->error;
    Image mean = stats_mean(stats);
    Destination destination;
    report->width = mean.width;
    report->height = mean.height;
    report->frames = 1;
    report->last_frame = job->picture.first_frame;
    report->noise = report->samples > 1 ? stats_noise(stats) : -1;
    if (!destination_of_output(&job->outputs, &destination, error) ||
        !destinations_check_size(job, mean.width, mean.height, error) ||
        (job->outputs.stddev &&
         !deviation_write(&job->outputs, stats, job->picture.first_frame, stdout_fd, error)))
        return false;
    if (destination.is_stream) command_exit_on_signal();
    if (destination.video) return write_clip(job, &destination, &mean, options, stdout_fd, error);
    options.depth_16 = options.depth_16 && destination.format->has_depth_16;
    return picture_write(&destination, job->picture.first_frame, &mean, options, stdout_fd, &report->nans,
                         error);
}
