#include "run/session.h"

#include "cl/compile.h"
#include "cl/scratch.h"
#include "run/load.h"
#include "shader/shader.h"

typedef struct {
    Session *session;
    int index;
    Error error;
} Opening;

static void *open_device(void *data) {
    Opening *opening = data;
    Session *session = opening->session;
    session->device = device_open(&session->flags->device, opening->index, &opening->error);
    return NULL;
}

// Returns the thread that opens it, or NULL if that is done.
static GThread *start_opening(Opening *opening) {
    if (opening->session->device) return NULL;
    if (!opening->session->flags->command.check) return g_thread_new("open", open_device, opening);
    // Oclgrind's search for unset values crashes on any thread but the one that made the context.
    open_device(opening);
    return NULL;
}

// A shader's code depends on the device.
static Study *translate_and_study(Session *session, Error *error) {
    const DeviceInfo *device = device_info(session->device);
    ShaderTarget target = {.is_gpu = device->kind == DEVICE_GPU,
                           .has_shuffles = g_str_has_prefix(device->platform, "NVIDIA"),
                           .lanes = session->job->picture.lanes == LANES_NO ? 0 : device->lanes};
    if (!shader_translate(session->job, target, session->source, error)) return NULL;
    return study_new(session->source, &session->job->picture, NULL, error);
}

bool session_load(Session *session, int device_index, Error *error) {
    Opening opening = {session, device_index, {0}};
    session->side_files = g_ptr_array_new_with_free_func(g_free);
    GThread *opener = start_opening(&opening);
    bool is_loaded = job_load(session->flags, session->words, &session->job, &session->source, error);
    bool is_shader = is_loaded && session->job->picture.is_shader;
    // Before any compile: macros that are too much for us would hang the driver.
    g_autoptr(Study) study =
        is_loaded && !is_shader ? study_new(session->source, &session->job->picture, NULL, error) : NULL;
    if (opener && is_shader) shader_prepare(session->job, session->source);
    if (opener) g_thread_join(opener);
    if (!study && !is_shader) return false;
    if (!session->device) {
        *error = opening.error;
        return false;
    }
    if (is_shader) study = translate_and_study(session, error);
    if (!study || !device_configure(session->device, &session->job->device, error)) return false;
    session->engine =
        engine_new(session->device, session->source, &session->job->picture, g_steal_pointer(&study));
    return true;
}

void session_close_job(Session *session) {
    g_clear_pointer(&session->engine, engine_free);
    g_clear_pointer(&session->side_files, g_ptr_array_unref);
    g_clear_pointer(&session->source, source_free);
    g_clear_pointer(&session->job, job_free);
}

void session_tidy(Session *session) {
    if (!session->device) return;
    programs_tidy(session->device);
    scratch_tidy(session->device);
}

void session_close(Session *session) {
    session_close_job(session);
    lending_pool_clear(&session->pictures);
    g_clear_pointer(&session->device, device_close);
}
