#include "shader/tabs.h"

#include "base/file.h"
#include "codec/video.h"

#include <string.h>

static const struct {
    const char *label, *kernel;
} names[TAB_COUNT] = {
    [TAB_IMAGE] = {"out", "render"},
    [TAB_A] = {"A", "render_a"},
    [TAB_B] = {"B", "render_b"},
    [TAB_C] = {"C", "render_c"},
    [TAB_D] = {"D", "render_d"},
    [TAB_CUBE] = {"cube", "render_cube"},
    [TAB_SOUND] = {"sound", "render_sound"},
    [TAB_COMMON] = {"common", NULL},
};

const char *tab_label(TabKind kind) {
    return names[kind].label;
}

const char *tab_kernel(TabKind kind) {
    return names[kind].kernel;
}

const TabSpec *tab_spec(const PictureOptions *options, TabKind kind) {
    for (guint i = 0; i < options->tabs->len; i++)
        if (((TabSpec *)options->tabs->pdata[i])->kind == kind) return options->tabs->pdata[i];
    return NULL;
}

int tabs_in_order(const PictureOptions *options, TabKind order[TAB_COUNT]) {
    int count = 0;
    if (options->sound_samples > 0) order[count++] = TAB_SOUND;
    for (guint i = 0; i < options->tabs->len; i++) {
        TabKind kind = ((TabSpec *)options->tabs->pdata[i])->kind;
        if (kind <= TAB_D) order[count++] = kind;
    }
    if (tab_spec(options, TAB_CUBE)) order[count++] = TAB_CUBE;
    order[count++] = TAB_IMAGE;
    return count;
}

char *tab_key(const TabSpec *tab) {
    return g_strconcat("\"", tab->file, "\"", NULL);
}

SourceFile *tab_file(const PictureOptions *options, const Source *source, TabKind kind) {
    SourceFile *main_file = source->files->pdata[0];
    if (kind == TAB_IMAGE) return main_file;
    const TabSpec *tab = tab_spec(options, kind);
    g_autofree char *key = tab ? tab_key(tab) : NULL;
    return key ? g_hash_table_lookup(main_file->includes, key) : NULL;
}

int channel_index(const char *name) {
    const char *digit = g_str_has_prefix(name, "iChannel") ? name + strlen("iChannel") : "";
    return *digit >= '0' && *digit < '0' + CHANNEL_COUNT && !digit[1] ? *digit - '0' : -1;
}

static Setting *setting_in_tab(const PictureOptions *options, TabKind tab, const char *name) {
    if (tab == TAB_IMAGE) return picture_setting(options, name);
    g_autofree char *own_name = g_strconcat(tab_label(tab), ".", name, NULL);
    Setting *own = picture_setting(options, own_name);
    return own || channel_index(name) >= 0 ? own : picture_setting(options, name);
}

static SamplerKind kind_of_file(const Setting *setting, const char *path) {
    if (setting->texture.shape == SHAPE_CUBE) return SAMPLER_CUBE;
    if (setting->texture.shape) return setting->texture.shape == SHAPE_VOLUME ? SAMPLER_VOLUME : SAMPLER_FLAT;
    if (setting->raw_size.axes[0]) return setting->raw_size.axes[2] ? SAMPLER_VOLUME : SAMPLER_FLAT;
    return g_ascii_strcasecmp(file_extension(path), "bin") == 0 ? SAMPLER_VOLUME : SAMPLER_FLAT;
}

Channel channel_named(const PictureOptions *options, TabKind tab, const char *name) {
    Setting *setting = setting_in_tab(options, tab, name);
    if (!setting) return (Channel){CHANNEL_NONE, .kind = SAMPLER_FLAT};
    const char *text = setting->text ? setting->text : "";
    Channel channel = {CHANNEL_FILE, setting, .filter = setting->texture.filter,
                       .wrap = setting->texture.wrap};
    for (TabKind read = TAB_A; read <= TAB_CUBE; read++)
        if (g_str_equal(text, tab_label(read))) channel.source = CHANNEL_TAB, channel.tab = read;
    if (g_str_equal(text, KEYBOARD_BUFFER)) channel.source = CHANNEL_KEYBOARD;
    if (channel.source == CHANNEL_FILE) {
        channel.kind = kind_of_file(setting, text);
        channel.plays = video_can_read(text) || sound_can_read(text);
        return channel;
    }
    channel.kind = channel.tab == TAB_CUBE ? SAMPLER_CUBE : SAMPLER_FLAT;
    if (!channel.filter) channel.filter = channel.source == CHANNEL_TAB ? FILTER_LINEAR : FILTER_NEAREST;
    if (channel.source == CHANNEL_KEYBOARD) channel.filter = MIN(channel.filter, FILTER_LINEAR);
    if (!channel.wrap) channel.wrap = WRAP_CLAMP;
    return channel;
}

Channel channel_at(const PictureOptions *options, TabKind tab, int index) {
    g_autofree char *name = g_strdup_printf("iChannel%d", index);
    return channel_named(options, tab, name);
}
