// A shader's tabs, and what their channels are bound to.
#pragma once

#include "shader/channel_source.h"
#include "source/source.h"
#include "spirv/ir.h"

#define CUBE_SIDE 1024
#define KEYBOARD_BUFFER "keyboard"
#define LEVELS_SUFFIX "_levels"

// That of its pass, of its buffer and in front of its settings, as in A.iChannel0. The image's is "out".
const char *tab_label(TabKind kind);
const char *tab_kernel(TabKind kind);

// The tabs that have a kernel, in the order in which they run. Returns how many there are.
int tabs_in_order(const PictureOptions *options, TabKind order[TAB_COUNT]);

// NULL if the shader has no such tab.
const TabSpec *tab_spec(const PictureOptions *options, TabKind kind);
SourceFile *tab_file(const PictureOptions *options, const Source *source, TabKind kind);

// Where the main file's `includes` has a tab's file, for g_free().
char *tab_key(const TabSpec *tab);

typedef struct {
    ChannelSource source;
    Setting *setting;
    TabKind tab; // that is read
    SamplerKind kind;
    int filter, wrap; // 0 if the file's loader chooses
    bool plays;       // it is a video or a sound
} Channel;

// What the sampler of this name gets in this tab. Only iChannel0 to iChannel3 are each tab's own.
Channel channel_named(const PictureOptions *options, TabKind tab, const char *name);
Channel channel_at(const PictureOptions *options, TabKind tab, int index);

// From 0 to 3, or -1 for the name of any other sampler.
int channel_index(const char *name);

static inline bool channel_is_mipmapped(Channel channel) {
    return channel.filter == FILTER_MIPMAP ||
           (channel.source == CHANNEL_FILE && !channel.filter && !channel.plays);
}
