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
    return picture->is_alone ? outfile_commit_promptly(&picture->file, error)
                             : outfile_commit(&picture->file, error);
}

void picture_file_clear(PictureFile *picture) {
    g_clear_pointer(&picture->encoder, encoder_free);
    outfile_discard(&picture->file);
}

GBytes *picture_encode(const Format *format, const char *name, const Rows *rows, EncodeOptions options,
                       Faults *nans, Error *error) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    if (!memory) {
        outfile_fail(name, error);
        return NULL;
    }
    const Image *shape = &rows->image;
    Encoder *encoder =
        encoder_open(format, memory, name, shape->width, shape->height, shape->channels, &options, error);
    bool ok = encoder && rows_encode(rows, encoder, error) && encoder_finish(encoder, nans, error);
    g_clear_pointer(&encoder, encoder_free);
    if (fclose(memory) != 0 && ok) ok = outfile_fail(name, error);
    if (ok) return g_bytes_new_with_free_func(bytes, size, free, bytes);
    free(bytes);
    return NULL;
}

bool picture_write_rows(const Destination *destination, int frame, const Rows *rows, EncodeOptions options,
                        int stdout_fd, Faults *nans, Error *error) {
    g_auto(PictureFile) picture = {0};
    if (!picture_file_open(&picture, destination, frame, stdout_fd, error)) return false;
    if (rows->coded) outfile_expect(&picture.file, coder_bytes(rows->coded));
    return picture_file_start(&picture, destination->format, rows->image, options, error) &&
           rows_encode(rows, picture.encoder, error) && picture_file_commit(&picture, nans, error);
}

bool picture_write(const Destination *destination, int frame, const Image *image, EncodeOptions options,
                   int stdout_fd, Faults *nans, Error *error) {
    return picture_write_rows(destination, frame, &(Rows){.image = *image}, options, stdout_fd, nans, error);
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
    EncodeOptions options = {.depth_16 = outputs->depth == DEPTH_16 && destination.format->has_depth_16 &&
                                         !destination.format->keeps_floats};
    return picture_write(&destination, frame, &deviation, options, stdout_fd, NULL, error);
}
