#include "sink/video_input.h"

#include "base/file.h"
#include "codec/codec.h"
#include "codec/video.h"
#include "plan/value.h"

#include <string.h>
#include <sys/stat.h>

static char *video_of(const Setting *setting) {
    g_autofree char *path = setting_as_path(setting);
    if (!path || !video_can_read(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return NULL;
    // Collections of Shadertoy's media often hold a still under a video's name.
    g_autoptr(GBytes) content = file_map(path, &(Error){0});
    return content && decode_knows_content(content) ? NULL : g_steal_pointer(&path);
}

char *first_video_input(const PictureOptions *picture) {
    char *path = NULL;
    for (guint i = 0; !path && i < picture->settings->len; i++) path = video_of(picture->settings->pdata[i]);
    return path;
}

bool is_video_input(const PictureOptions *picture, const char *path) {
    for (guint i = 0; i < picture->settings->len; i++) {
        g_autofree char *video = video_of(picture->settings->pdata[i]);
        if (video && file_is_same(video, path)) return true;
    }
    return false;
}

Hash video_cache_key(const char *path, const char *question) {
    struct stat info = {0};
    stat(path, &info);
    g_autofree char *version = g_strdup_printf(
        "video %s: %ju %ju %jd %jd.%ld", question, (uintmax_t)info.st_dev, (uintmax_t)info.st_ino,
        (intmax_t)info.st_size, (intmax_t)info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
    return hash_bytes(version, strlen(version));
}
