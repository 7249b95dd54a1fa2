#include "sink/picture_file.h"

bool picture_file_open(PictureFile *picture, const Destination *destination, int frame, int stdout_fd,
                       Error *error) {
    g_autofree char *path = destination_path(destination, frame);
    return outfile_open(&picture->file, path, stdout_fd, error);
}

bool picture_file_start(PictureFile *picture, const Format *format, Image shape, EncodeOptions options,
                        Error *error) {
    picture->options = options;
    picture->encoder = encoder_open(format, picture->file.stream, picture->file.name, shape.width,
                                    shape.height, shape.channels, &picture->options, error);
    return picture->encoder != NULL;
}

bool picture_file_commit(PictureFile *picture, Faults *nans, Error *error) {
    if (!encoder_finish(picture->encoder, nans, error)) return false;
    g_clear_pointer(&picture->encoder, encoder_free);
    return outfile_commit(&picture->file, error);
}

void picture_file_clear(PictureFile *picture) {
    g_clear_pointer(&picture->encoder, encoder_free);
    outfile_discard(&picture->file);
}

bool picture_write(const Destination *destination, int frame, const Image *image, EncodeOptions options,
                   int stdout_fd, Faults *nans, Error *error) {
    g_auto(PictureFile) picture = {0};
    return picture_file_open(&picture, destination, frame, stdout_fd, error) &&
           picture_file_start(&picture, destination->format, *image, options, error) &&
           encoder_write(picture.encoder, image, error) && picture_file_commit(&picture, nans, error);
}

bool hold_stream_open(Outfile *held, const Destination *destination, int frames, int stdout_fd,
                      Error *error) {
    if (!destination->is_stream || frames == 1) return true;
    g_autofree char *path = destination_path(destination, 0);
    return outfile_open(held, path, stdout_fd, error);
}

bool deviation_write(const OutputOptions *outputs, const SampleStats *stats, int frame, int stdout_fd,
                     Error *error) {
    Destination destination;
    g_auto(Image) deviation = {0};
    if (!destination_of_picture(outputs->stddev, &destination, error) ||
        !stats_deviation(stats, &deviation, error))
        return false;
    EncodeOptions options = {.depth_16 = outputs->depth == DEPTH_16 && destination.format->has_depth_16};
    return picture_write(&destination, frame, &deviation, options, stdout_fd, NULL, error);
}
