#include "live/page_sound.h"

#include "base/file.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static void end_with_parent(void *data G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static bool run_runcl(char *const *words, const char *output, Error *error) {
    g_autofree char *self = g_strdup_printf("/proc/%d/exe", (int)getpid());
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    // Without a limit, an endless tab would hold up every later sound.
    g_strv_builder_add_many(builder, self, "runcl", "--quiet", "--timeout=30", NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add(builder, output);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    g_autofree char *complaint = NULL;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, all, NULL, G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL,
                      end_with_parent, NULL, NULL, &complaint, &status, &problem))
        return fail(error, STATUS_DEVICE, "cannot render the sound: %s", problem->message);
    return status == 0 || fail(error, STATUS_DEVICE, "%s", g_strchomp(complaint));
}

GBytes *page_sound_render(char *const *words, Error *error) {
    g_autoptr(GError) problem = NULL;
    g_autofree char *folder = g_dir_make_tmp("runcl-sound-XXXXXX", &problem);
    if (!folder) {
        error_set(error, STATUS_OUTPUT, "there is no place for the sound: %s; set TMPDIR", problem->message);
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, "sound.wav", NULL);
    GBytes *wav = run_runcl(words, path, error) ? file_map(path, error) : NULL;
    unlink(path);
    rmdir(folder);
    return wav;
}
