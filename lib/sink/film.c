#include "sink/film.h"

#include "codec/video.h"
#include "sink/picture_file.h"
#include "sink/soundtrack.h"

#include <stdlib.h>

struct Film {
    Destination destination;
    Outfile file; // of a stream or video
    VideoWriter *video;
    GMutex lock;
    GCond turn_ended;
    int turn;
    bool is_abandoned;
};

Film *film_open(const Destination *destination, Image shape, RowForm form, const PictureOptions *picture,
                const OutputOptions *outputs, int stdout_fd, Error *error) {
    g_autoptr(Film) film = g_new0(Film, 1);
    film->destination = *destination;
    g_mutex_init(&film->lock);
    g_cond_init(&film->turn_ended);
    g_autofree char *path = destination_path(destination, 0);
    if (!destination->is_numbered && !outfile_open(&film->file, path, stdout_fd, error)) return NULL;
    if (!destination->video) return g_steal_pointer(&film);
    g_auto(Sound) sound = {0};
    if (destination->video->sound_options && !soundtrack_find(picture, outputs, &sound, error)) return NULL;
    const VideoOptions options = {shape, picture->fps, outputs->quality, sound, form == FORM_YUV};
    film->video = video_writer_open(destination->video, fileno(film->file.stream), path, &options, error);
    return film->video ? g_steal_pointer(&film) : NULL;
}

static bool wait_for_turn(Film *film, int turn, Error *error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&film->lock);
    while (film->turn != turn && !film->is_abandoned) g_cond_wait(&film->turn_ended, &film->lock);
    return !film->is_abandoned || fail(error, STATUS_INTERRUPTED, "interrupted");
}

static void end_turn(Film *film, bool abandon) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&film->lock);
    film->turn++;
    film->is_abandoned |= abandon;
    g_cond_broadcast(&film->turn_ended);
}

// Encoding needs no turn.
static bool write_to_stream(Film *film, int turn, const Rows *rows, EncodeOptions options, Faults *nans,
                            Error *error) {
    const char *name = film->destination.path;
    g_autoptr(GBytes) encoded = picture_encode(film->destination.format, name, rows, options, nans, error);
    if (!encoded || !wait_for_turn(film, turn, error)) return false;
    const Span file = span_of(encoded);
    return (fwrite(file.data, 1, file.bytes, film->file.stream) == file.bytes &&
            fflush(film->file.stream) == 0) ||
           outfile_fail(name, error);
}

static bool add_to_video(VideoWriter *video, const Rows *rows, Error *error) {
    return rows->planes.data ? video_writer_add_bytes(video, rows->planes, error)
                             : video_writer_add(video, &rows->image, error);
}

bool film_write(Film *film, int turn, int frame, const Rows *rows, EncodeOptions options, Faults *nans,
                Error *error) {
    if (film->destination.is_numbered)
        return picture_write_rows(&film->destination, frame, rows, options, -1, nans, error);
    bool ok = film->video ? wait_for_turn(film, turn, error) && add_to_video(film->video, rows, error)
                          : write_to_stream(film, turn, rows, options, nans, error);
    if (ok) end_turn(film, false);
    return ok;
}

void film_abandon(Film *film) {
    end_turn(film, true);
}

bool film_finish(Film *film, Error *error) {
    return (!film->video || video_writer_finish(film->video, error)) &&
           (!film->file.stream || outfile_commit(&film->file, error));
}

void film_free(Film *film) {
    if (!film) return;
    video_writer_free(film->video);
    outfile_discard(&film->file);
    g_mutex_clear(&film->lock);
    g_cond_clear(&film->turn_ended);
    g_free(film);
}
