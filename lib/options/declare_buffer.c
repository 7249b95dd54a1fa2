// --buffer.
#include "options/declare.h"

#include "options/attribute.h"

#include <string.h>

typedef struct {
    PictureOptions *options;
    BufferSpec *buffer;
} Declaration;

static bool set_axes(Declaration *declaration, const char *text, int most, Error *error) {
    BufferSpec *buffer = declaration->buffer;
    return attribute_axes(declaration->options, text, most, "count=N, size=WxH[xD] or size=W,H[,D]",
                          buffer->size, &buffer->axes, error);
}

static bool set_count(void *target, const char *text, Error *error) {
    return set_axes(target, text, 1, error);
}

static bool set_size(void *target, const char *text, Error *error) {
    return set_axes(target, text, 3, error);
}

static bool set_scratch(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Declaration *)target)->buffer->scratch = true;
    return true;
}

static bool set_fill(void *target, const char *text, Error *error) {
    replace_text(&((Declaration *)target)->buffer->fill, g_strdup(text));
    return *text ||
           fail(error, STATUS_USAGE, "fill= needs a value; write one such as fill=1, or fill=random");
}

static const Attribute buffer_attributes[] = {
    {"count=", set_count}, {"size=", set_size}, {"scratch", set_scratch}, {"fill=", set_fill}, {NULL, NULL},
};

// A later declaration takes the place of an earlier one, so a flag overrides a pragma.
static BufferSpec *add_buffer(Job *job, OptionUse use, const char *name) {
    BufferSpec *earlier = g_hash_table_lookup(job->picture.buffers_by_name, name);
    BufferSpec *buffer = g_new(BufferSpec, 1);
    *buffer = (BufferSpec){.name = g_strdup(name),
                           .origin = option_origin(use),
                           .index = earlier ? earlier->index : (int)job->picture.buffers->len};
    g_hash_table_replace(job->picture.buffers_by_name, buffer->name, buffer);
    if (!earlier) g_ptr_array_add(job->picture.buffers, buffer);
    job->picture.buffers->pdata[buffer->index] = buffer;
    if (earlier) buffer_spec_free(earlier);
    return buffer;
}

bool declare_buffer(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = declaration_words(use.value, error);
    if (!words) return false;
    Declaration declaration = {&job->picture, add_buffer(job, use, words[0])};
    for (char **word = words + 1; *word; word++)
        if (!attribute_apply(buffer_attributes, *word, &declaration, error)) return false;
    return true;
}
