#include "sink/destination.h"

#include "base/file.h"
#include "base/outfile.h"
#include "options/limits.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A wider one is more likely a piece of a web address, as in my%20dog.png.
#define MAX_NUMBER_WIDTH 9

// Where the number stands in a path, and how wide it is at least.
typedef struct {
    const char *start, *end;
    int width;
} NumberPlace;

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The first %d or %04d in the file's own name. The start is NULL if there is none.
static NumberPlace find_number(const char *path) {
    for (const char *at = strchr(file_name(path), '%'); at; at = strchr(at + (at[1] == '%' ? 2 : 1), '%')) {
        size_t digits = strspn(at + 1, G_CSET_DIGITS);
        long width = digits ? strtol(at + 1, NULL, 10) : 0;
        if (at[digits + 1] == 'd' && width <= MAX_NUMBER_WIDTH)
            return (NumberPlace){at, at + digits + 2, (int)width};
    }
    return (NumberPlace){0};
}

// For g_free().
static char *with_single_percents(const char *start, size_t length) {
    GString *text = g_string_new_len(start, (gssize)length);
    g_string_replace(text, "%%", "%", 0);
    return g_string_free(text, false);
}

Destination destination_of_name(const char *path) {
    return (Destination){.path = path, .is_numbered = find_number(path).start != NULL};
}

static bool refuse_format(const char *origin, const char *name, bool allows_video, Error *error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const Format *format = formats; format->name; format++) g_ptr_array_add(known, (char *)format->name);
    for (const VideoFormat *video = video_formats; allows_video && video->name; video++)
        g_ptr_array_add(known, (char *)video->name);
    error_set(error, STATUS_USAGE, "%s: unknown format '%s'; use %s", origin, name, (char *)known->pdata[0]);
    for (guint i = 1; i < known->len; i++)
        error_append(error, "%s%s", i + 1 < known->len ? ", " : " or ", (char *)known->pdata[i]);
    return false;
}

static bool resolve(const char *path, const char *format, bool allows_video, Destination *destination,
                    Error *error) {
    *destination = destination_of_name(path);
    const char *name = format ? format : file_extension(path);
    destination->format = format_find(*name ? name : "png");
    destination->video = allows_video ? video_format_find(name) : NULL;
    if (destination->video) destination->is_numbered = false;
    g_autofree char *file = destination_path(destination, 0);
    struct stat info;
    destination->is_stream =
        outfile_is_stdout(path) || (!destination->is_numbered && stat(file, &info) == 0 &&
                                    (S_ISFIFO(info.st_mode) || S_ISCHR(info.st_mode)));
    return destination->format || destination->video ||
           refuse_format(format ? "--format" : path, name, allows_video, error);
}

bool destination_of_output(const OutputOptions *outputs, Destination *destination, Error *error) {
    if (!resolve(outputs->path, outputs->format, true, destination, error)) return false;
    const Format *format = destination->format;
    const char *name = format ? format->name : destination->video->name;
    if (outputs->depth == DEPTH_16 && (!format || (!format->has_depth_16 && !format->keeps_floats)))
        return fail(error, STATUS_USAGE, "%s: %s has 8 bits only; use png, ppm or exr for --depth 16",
                    outputs->path, name);
    if (outputs->embed && !g_str_equal(name, "png"))
        return fail(error, STATUS_USAGE,
                    "%s: only a PNG can hold the source; write one, or leave out --embed", outputs->path);
    return true;
}

bool destination_of_picture(const char *path, Destination *destination, Error *error) {
    return resolve(path, NULL, false, destination, error);
}

char *destination_path(const Destination *destination, int frame) {
    const char *path = destination->path;
    const char *name = file_name(path);
    NumberPlace number = destination->is_numbered ? find_number(path) : (NumberPlace){0};
    g_autofree char *before =
        with_single_percents(name, number.start ? (size_t)(number.start - name) : strlen(name));
    if (!number.start) return g_strdup_printf("%.*s%s", (int)(name - path), path, before);
    g_autofree char *after = with_single_percents(number.end, strlen(number.end));
    return g_strdup_printf("%.*s%s%0*d%s", (int)(name - path), path, before, number.width, frame, after);
}

int destination_frame_named(const Destination *destination, const char *name) {
    const char *pattern = file_name(destination->path);
    NumberPlace number = find_number(pattern);
    if (!number.start) return -1;
    g_autofree char *before = with_single_percents(pattern, (size_t)(number.start - pattern));
    g_autofree char *after = with_single_percents(number.end, strlen(number.end));
    if (strlen(name) <= strlen(before) + strlen(after)) return -1;
    g_autofree char *digits = g_strndup(name + strlen(before), strlen(name) - strlen(before) - strlen(after));
    guint64 frame = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, JOB_MAX_COUNT, &frame, NULL)) return -1;
    g_autofree char *path = destination_path(destination, (int)frame);
    return g_str_equal(file_name(path), name) ? (int)frame : -1;
}

bool destination_keeps_alpha(const Destination *destination) {
    return (destination->video && destination->video->alpha_filters) ||
           (destination->format && destination->format->has_alpha);
}

bool destination_takes_frames(const Destination *destination) {
    return destination->video || destination->is_numbered || destination->is_stream;
}

Tone outputs_tone(const OutputOptions *outputs) {
    return (Tone){outputs->tonemap ? (ToneCurve)(outputs->tonemap - 1) : TONE_NONE, outputs->exposure_stops};
}

Target destination_target(const Destination *destination, const OutputOptions *outputs, int channels) {
    const Format *format = destination->format;
    Scalar type = format ? format_component_type(format, outputs->depth == DEPTH_16) : SCALAR_U8;
    Target target = {.type = type, .channels = channels, .tone = outputs_tone(outputs)};
    if (channels == 4 ? !destination_keeps_alpha(destination) : !format) target.channels = 3;
    return target;
}

RowForm destination_form(const Destination *destination, const OutputOptions *outputs) {
    if (destination->video) return destination->video->has_palette ? FORM_ROWS : FORM_YUV;
    if (outputs->compression == COMPRESSION_SMALL) return FORM_ROWS;
    if (destination->format == format_find("png")) return FORM_PNG;
    return destination->format == format_find("exr") ? FORM_EXR : FORM_ROWS;
}

Target destination_target_on(const Device *device, const Destination *destination,
                             const OutputOptions *outputs, int width, int height, int channels) {
    Target target = destination_target(destination, outputs, channels);
    RowForm form = destination_form(destination, outputs);
    bool is_made =
        form == FORM_YUV ? device_traits(device).coding != CODING_NONE : coder_suits(device, width, height);
    if (form == FORM_ROWS || !is_made) return target;
    target.form = form;
    target.width = form == FORM_YUV ? video_side(destination->video, width) : width;
    target.height = form == FORM_YUV ? video_side(destination->video, height) : height;
    if (form == FORM_EXR && outputs->depth == DEPTH_16) target.type = SCALAR_F16;
    return target;
}

EncodeOptions encode_options(const OutputOptions *outputs) {
    return (EncodeOptions){.depth_16 = outputs->depth == DEPTH_16,
                           .small = outputs->compression == COMPRESSION_SMALL,
                           .quality = outputs->quality,
                           .tone = outputs_tone(outputs)};
}
