// shader_wire(): the buffers and passes that a shader's tabs stand for.
#include "shader/wiring.h"

#include "options/words.h"
#include "shader/shader.h"

#include <string.h>

// Halvings that take the longest side of any buffer that a device can hold down to one texel.
#define BUFFER_LEVELS 15
#define CUBE_LEVELS 10
// The room that <runcl/texture.h> needs below a buffer's levels.
#define LEVELS_MORE_ROWS 32

typedef struct {
    Job *job;
    const Source *source;
    Error *error;
} Wiring;

// How the channels of the tabs that run read one tab.
typedef struct {
    const Setting *first; // NULL if none does
    bool with_levels;
    bool before_it_runs; // and so as the last frame left it
} Reading;

static Reading reading_of(const PictureOptions *options, ChannelSource source, TabKind read) {
    TabKind order[TAB_COUNT];
    Reading reading = {0};
    bool has_run = false;
    for (int i = 0, count = tabs_in_order(options, order); i < count; has_run |= order[i++] == read) {
        for (int index = 0; index < CHANNEL_COUNT; index++) {
            Channel channel = channel_at(options, order[i], index);
            if (channel.source != source || channel.tab != read) continue;
            if (!reading.first) reading.first = channel.setting;
            reading.with_levels |= channel.filter == FILTER_MIPMAP;
            reading.before_it_runs |= !has_run;
        }
    }
    return reading;
}

bool wiring_shrinks(const PictureOptions *options, TabKind kind) {
    return tab_spec(options, kind) && reading_of(options, CHANNEL_TAB, kind).with_levels;
}

bool wiring_reads_keyboard(const PictureOptions *options) {
    return reading_of(options, CHANNEL_KEYBOARD, TAB_IMAGE).first != NULL;
}

G_GNUC_PRINTF(2, 3)
static bool declare(Wiring *wiring, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pragma = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const SourceFile *main_file = wiring->source->files->pdata[0];
    return job_apply_pragma(wiring->job, pragma, (Origin){main_file->path, 0}, wiring->error);
}

static bool refuse_options_of_kernels(const PictureOptions *options, Error *error) {
    const struct {
        const char *name;
        bool is_used;
    } refused[] = {{"--kernel", options->kernel != NULL},       {"--out", options->out != NULL},
                   {"--over", options->over.text != NULL},      {"--layout", options->layout != 0},
                   {"--range", options->range_dimensions != 0}, {"--pass", options->passes->len > 0},
                   {"--buffer", options->buffers->len > 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        if (refused[i].is_used)
            return fail(error, STATUS_USAGE,
                        "%s: %s is for OpenCL kernels, and a shader's tabs take its place; leave it out",
                        options->source, refused[i].name);
    return true;
}

// A pixel that is discarded keeps what an earlier frame left.
static bool may_discard(const Source *source) {
    for (guint i = 0; i < source->files->len; i++)
        if (strstr(((SourceFile *)source->files->pdata[i])->text, "discard")) return true;
    return false;
}

static void mark_last_buffer(const Wiring *wiring, bool is_redrawn) {
    const GPtrArray *buffers = wiring->job->picture.buffers;
    ((BufferSpec *)buffers->pdata[buffers->len - 1])->is_redrawn = is_redrawn;
}

static bool declare_buffer_of(Wiring *wiring, TabKind kind) {
    if (kind != TAB_CUBE) return declare(wiring, "buffer %s", tab_label(kind));
    return declare(wiring, "buffer cube size=%dx%d", CUBE_SIDE, 6 * CUBE_SIDE);
}

static bool declare_levels(Wiring *wiring, TabKind kind) {
    const char *label = tab_label(kind);
    if (kind == TAB_CUBE)
        return declare(wiring, "buffer cube" LEVELS_SUFFIX " size=%dx%d", CUBE_SIDE / 2 + 1,
                       6 * (CUBE_SIDE + LEVELS_MORE_ROWS)) &&
               declare(wiring, "pass shrink_cube repeat=%d over=%d,%d", CUBE_LEVELS, CUBE_SIDE / 2,
                       6 * CUBE_SIDE / 2);
    return declare(wiring, "buffer %s" LEVELS_SUFFIX " size=width/2+1,height+%d", label, LEVELS_MORE_ROWS) &&
           declare(wiring, "pass shrink_%s repeat=%d over=width/2,height/2", label, BUFFER_LEVELS);
}

static bool wire_drawn_tab(Wiring *wiring, TabKind kind) {
    Reading reading = reading_of(&wiring->job->picture, CHANNEL_TAB, kind);
    bool is_redrawn = !reading.before_it_runs && !may_discard(wiring->source);
    const char *label = tab_label(kind);
    if (!declare_buffer_of(wiring, kind) ||
        !declare(wiring, "pass %s as=%s over=%s", tab_kernel(kind), label, label))
        return false;
    mark_last_buffer(wiring, is_redrawn);
    if (!reading.with_levels) return true;
    if (!declare_levels(wiring, kind)) return false;
    mark_last_buffer(wiring, is_redrawn);
    return true;
}

static bool wire_sound(Wiring *wiring) {
    const PictureOptions *options = &wiring->job->picture;
    if (!declare(wiring, "buffer " SHADER_SOUND_BUFFER " count=%d", options->sound_samples) ||
        !declare(wiring, "pass %s as=%s once over=" SHADER_SOUND_BUFFER, tab_kernel(TAB_SOUND),
                 tab_label(TAB_SOUND)))
        return false;
    ((PassSpec *)options->passes->pdata[options->passes->len - 1])->is_on_demand = true;
    return true;
}

static bool wire_missing_tab(Wiring *wiring, TabKind kind) {
    PictureOptions *options = &wiring->job->picture;
    const Setting *reader = reading_of(options, CHANNEL_TAB, kind).first;
    if (!reader || tab_spec(options, kind)) return true;
    g_ptr_array_add(
        options->warnings,
        g_strdup_printf("%s: %s reads %s, which no tab draws, and gets zeros; add one with --shader %s=FILE",
                        reader->origin, reader->name, reader->text, reader->text));
    return declare_buffer_of(wiring, kind);
}

// No kernel has an argument for a channel that reads a tab or the keyboard, nor any for a tab that does not
// run.
static void mark_wired_settings(const PictureOptions *options) {
    for (TabKind kind = TAB_IMAGE; kind <= TAB_SOUND; kind++) {
        bool is_idle = kind == TAB_SOUND && options->has_idle_tab;
        for (int index = 0; index < CHANNEL_COUNT && (kind == TAB_IMAGE || tab_spec(options, kind));
             index++) {
            Channel channel = channel_at(options, kind, index);
            if (channel.setting) channel.setting->is_wired = is_idle || channel.source != CHANNEL_FILE;
        }
    }
}

bool shader_wire(Job *job, const Source *source, Error *error) {
    PictureOptions *options = &job->picture;
    Wiring wiring = {job, source, error};
    if (!refuse_options_of_kernels(options, error)) return false;
    options->flip ^= wiring_stores_bottom_first(options);
    options->has_idle_tab = tab_spec(options, TAB_SOUND) && options->sound_samples == 0;
    mark_wired_settings(options);
    if (wiring_reads_keyboard(options) &&
        !(declare(&wiring, "param keys=0,0,0,0 range=0:255 help=\"The codes of the keys that are held\"") &&
          declare(&wiring, "buffer " KEYBOARD_BUFFER " size=256x3") &&
          declare(&wiring, "pass read_keys over=256")))
        return false;
    if (options->sound_samples > 0 && !wire_sound(&wiring)) return false;

    TabKind order[TAB_COUNT];
    for (int i = 0, count = tabs_in_order(options, order); i < count; i++)
        if (order[i] != TAB_IMAGE && order[i] != TAB_SOUND && !wire_drawn_tab(&wiring, order[i]))
            return false;
    for (TabKind kind = TAB_A; kind <= TAB_CUBE; kind++)
        if (!wire_missing_tab(&wiring, kind)) return false;
    return true;
}
