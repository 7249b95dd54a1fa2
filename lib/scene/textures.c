#include "scene/textures.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "codec/codec.h"
#include "image/convert.h"

#include <stdatomic.h>
#include <string.h>

#define MAX_TEXELS 2000000000 // a kernel counts them in an int

typedef struct {
    char *name;
    GBytes *content;
    Image image;
    Error error;
    size_t first_word; // in the block
} Picture;

// The block is a count of these, then they, and then RGBA bytes with the top row first.
typedef struct {
    int32_t first_word, width, height;
    TextureUse use;
} Entry;

struct TextureSet {
    GPtrArray *pictures;
    GHashTable *pictures_by_name;
    GArray *uses;         // of TextureUse
    GPtrArray *used;      // the Picture of each
    atomic_size_t texels; // decoded so far
};

static void free_picture(void *data) {
    Picture *picture = data;
    g_free(picture->name);
    g_bytes_unref(picture->content);
    image_clear(&picture->image);
    g_free(picture);
}

TextureSet *texture_set_new(void) {
    TextureSet *set = g_new(TextureSet, 1);
    *set = (TextureSet){.pictures = g_ptr_array_new_with_free_func(free_picture),
                        .pictures_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                        .uses = g_array_new(false, false, sizeof(TextureUse)),
                        .used = g_ptr_array_new()};
    return set;
}

void texture_set_free(TextureSet *set) {
    g_hash_table_unref(set->pictures_by_name);
    g_ptr_array_unref(set->pictures);
    g_array_unref(set->uses);
    g_ptr_array_unref(set->used);
    g_free(set);
}

int texture_set_add(TextureSet *set, const char *name, GBytes *content, TextureUse use) {
    Picture *picture = g_hash_table_lookup(set->pictures_by_name, name);
    if (!picture) {
        picture = g_new(Picture, 1);
        *picture = (Picture){.name = g_strdup(name), .content = content ? g_bytes_ref(content) : NULL};
        g_ptr_array_add(set->pictures, picture);
        g_hash_table_insert(set->pictures_by_name, picture->name, picture);
    }
    g_array_append_val(set->uses, use);
    g_ptr_array_add(set->used, picture);
    return (int)set->uses->len - 1;
}

static void decode(void *context, size_t index, int thread G_GNUC_UNUSED) {
    TextureSet *set = context;
    Picture *picture = set->pictures->pdata[index];
    if (set->texels <= MAX_TEXELS &&
        decode_image(picture->content, picture->name, &picture->image, &picture->error)) {
        picture->error.status = STATUS_OK;
        set->texels += (size_t)picture->image.width * (size_t)picture->image.height;
    }
}

GBytes *texture_set_pack(TextureSet *set, Error *error) {
    parallel_for(set->pictures->len, 0, decode, set);
    size_t words = 1 + set->uses->len * sizeof(Entry) / 4;
    for (guint i = 0; i < set->pictures->len; i++) {
        Picture *picture = set->pictures->pdata[i];
        if (picture->error.status != STATUS_OK) {
            *error = picture->error;
            return NULL;
        }
        picture->first_word = words;
        words += (size_t)picture->image.width * (size_t)picture->image.height;
    }
    if (words > MAX_TEXELS) {
        error_set(error, STATUS_USAGE, "its textures have more than %d pixels in all; make them smaller",
                  MAX_TEXELS);
        return NULL;
    }
    GBytes *block = pages_new(4 * words, error);
    if (!block) return NULL;
    int32_t *start = pages_data(block);
    start[0] = (int32_t)set->uses->len;
    for (guint i = 0; i < set->uses->len; i++) {
        const Picture *picture = set->used->pdata[i];
        ((Entry *)(start + 1))[i] = (Entry){(int32_t)picture->first_word, picture->image.width,
                                            picture->image.height, g_array_index(set->uses, TextureUse, i)};
    }
    for (guint i = 0; i < set->pictures->len; i++) {
        Picture *picture = set->pictures->pdata[i];
        Image texels = image_view(start + picture->first_word, picture->image.width, picture->image.height,
                                  SCALAR_U8, 4);
        image_convert(&picture->image, &texels, NULL, 0, NULL);
        image_clear(&picture->image);
    }
    return block;
}
