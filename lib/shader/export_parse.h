// The JSON of a Shadertoy export as plain data. Nothing here looks at the disk.
#pragma once

#include "options/picture.h"
#include "shader/channel_source.h"

typedef struct {
    ChannelSource kind;
    TabKind tab; // a buffer or the cube tab, which the shader need not have
    char *file;  // from export_media_name()
    TextureWords texture;
    bool is_srgb;
} ExportChannel;

typedef struct {
    TabKind kind;
    char *code; // as it was exported
    ExportChannel channels[CHANNEL_COUNT];
} ExportTab;

typedef struct {
    char *id, *name, *author;  // each one short line of UTF-8 that is safe to print; "" if there is none
    ExportTab tabs[TAB_COUNT]; // the image tab, and then the others in the export's order
    int tab_count;
} Export;

// `id` chooses one of several shaders, and may be NULL. Failures are STATUS_USAGE, and do not name the file.
// The caller zeroes `export` before, and clears it whatever the result.
bool export_parse(const json_t *json, const char *id, Export *export, Error *error);

void export_clear(Export *export);

// What the site calls the tab, such as "Buffer A".
const char *export_tab_title(TabKind kind);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)
