#include "run/sound_tab.h"

#include "base/outfile.h"
#include "codec/wav.h"
#include "engine/buffer_read.h"
#include "run/sound_span.h"
#include "shader/shader.h"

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
    if (!sound_tab_is_for_films(run->job)) return true;
    return (spool_open(for_films) || outfile_fail(spool_folder(), error)) &&
           write_wav(run, (Wav){for_films->stream, spool_folder()}, error);
}
