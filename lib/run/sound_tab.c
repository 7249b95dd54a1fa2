#include "run/sound_tab.h"

#include "base/outfile.h"
#include "codec/wav.h"
#include "engine/buffer_read.h"
#include "shader/shader.h"
#include "sink/soundtrack.h"

#include <math.h>

#define DEFAULT_SECONDS 180 // as long as Shadertoy plays
#define MAX_SECONDS 10000   // a sample's number fits an int, and the file's size a WAV's header

static bool is_for_films(const Job *job) {
    return !job->outputs.audio && soundtrack_has_film(&job->outputs);
}

bool sound_tab_settle(Job *job, Error *error) {
    PictureOptions *picture = &job->picture;
    bool has_tab = shader_has_tab(picture, TAB_SOUND);
    if (job->outputs.sound_path && !has_tab)
        return fail(error, STATUS_USAGE,
                    "%s has no sound tab to write to %s; give a shader one with --shader sound=FILE",
                    picture->source, job->outputs.sound_path);
    if (!has_tab || !(job->outputs.sound_path || is_for_films(job))) return true;

    bool follows_frames = picture->frames_are_given || picture->timeline_end > 1;
    double start = picture->start_time + picture->first_frame / picture->fps;
    double seconds =
        follows_frames ? (picture->timeline_end - picture->first_frame) / picture->fps : DEFAULT_SECONDS;
    if (fabs(start) + seconds > MAX_SECONDS)
        return fail(error, STATUS_USAGE,
                    "%s: a sound tab plays for the first %d seconds; choose an earlier time%s",
                    picture->source, MAX_SECONDS, job->outputs.sound_path ? "" : ", or add --audio no");
    picture->sound_first_sample = (int)lround(start * SHADER_SOUND_RATE);
    picture->sound_samples = MAX((int)lround(seconds * SHADER_SOUND_RATE), 1);
    return true;
}

typedef struct {
    FILE *stream;
    const char *name;
} Wav;

static bool write_piece(void *context, BufferPiece piece, Error *error) {
    const Wav *wav = context;
    return wav_write_samples(wav->stream, (const float *)piece.elements, piece.count) ||
           outfile_fail(wav->name, error);
}

static bool write_wav(Run *run, Wav wav, Error *error) {
    BufferView view;
    return (wav_write_header(wav.stream, SHADER_SOUND_RATE, (size_t)run->job->picture.sound_samples) ||
            outfile_fail(wav.name, error)) &&
           engine_view_buffer(run->engine, plan_resource(run->plan, SHADER_SOUND_BUFFER), false, &view,
                              error) &&
           buffer_read(run->session->device, &view, write_piece, &wav, error);
}

bool sound_tab_render(Run *run, Spool *for_films, Error *error) {
    if (run->job->picture.sound_samples == 0 || run->request->write_nothing) return true;
    run_announce(run, STAGE_RUNNING);
    if (!engine_run_on_demand(run->engine, error)) return false;
    run_announce(run, STAGE_WRITING);
    const char *path = run->job->outputs.sound_path;
    g_auto(Outfile) file = {0};
    if (path && !(outfile_open(&file, path, run->stdout_fd, error) &&
                  write_wav(run, (Wav){file.stream, path}, error) && outfile_commit(&file, error)))
        return false;
    if (!is_for_films(run->job)) return true;
    return (spool_open(for_films) || outfile_fail(spool_folder(), error)) &&
           write_wav(run, (Wav){for_films->stream, spool_folder()}, error);
}
