#include "scene/mtl.h"

#include "codec/cursor.h"
#include "scene/mtl_file.h"

#include <float.h>
#include <math.h>

#define MOST_SHININESS 1000

// The values of illum that matter.
enum { REFLECTIVE = 3, MIRROR = 5, GLASS, FRESNEL_GLASS };

typedef struct {
    Reading *reading;
    const MtlEntry *entry;
    GPtrArray *used; // the statements that have counted
} Source;

// NULL if the material has none.
static const MtlStatement *use_statement(const Source *source, const char *keyword) {
    MtlStatement *statement = g_hash_table_lookup(source->entry->statements, keyword);
    if (statement) g_ptr_array_add(source->used, statement);
    return statement;
}

static void skip_spaces(Cursor *text) {
    while (cursor_left(text) && g_ascii_isspace(*text->at)) text->at++;
}

// Returns how many there are.
static int take_numbers(Cursor *text, float *numbers, int most) {
    for (int count = 0; count < most; count++) {
        Cursor rest = *text;
        double number = 0;
        if (!cursor_real(&rest, &number) || !(fabs(number) <= FLT_MAX)) return count;
        numbers[count] = (float)number;
        skip_spaces(&rest);
        *text = rest;
    }
    return most;
}

static Cursor text_of(const MtlStatement *statement) {
    return (Cursor){statement->text, strchr(statement->text, 0)};
}

// Leaves the numbers as they are if the material has none. One number stands for all three of a colour.
static bool read_numbers(const Source *source, const char *keyword, float *numbers, int count, Error *error) {
    const MtlStatement *statement = use_statement(source, keyword);
    if (!statement) return true;
    Cursor text = text_of(statement);
    const int found = take_numbers(&text, numbers, count);
    for (int i = 1; found == 1 && i < count; i++) numbers[i] = numbers[0];
    return found == 1 || found == count ||
           fail(error, STATUS_USAGE, "%s:%d: %s takes %s; write it like %s %s", source->entry->path,
                statement->line, statement->keyword, count == 1 ? "a number" : "three numbers",
                statement->keyword, count == 1 ? "1" : "1 0.5 0");
}

static bool is_black(const float color[3]) {
    return color[0] + color[1] + color[2] == 0;
}

static void make_white(float color[3]) {
    color[0] = color[1] = color[2] = 1;
}

static bool read_finish(const Source *source, SceneMaterial *material, Error *error) {
    struct {
        float ambient[3], specular[3], shininess, ior, transparency, illumination, roughness, metalness;
    } given = {.roughness = -1, .metalness = -1};
    if (!read_numbers(source, "tr", &given.transparency, 1, error)) return false;
    material->opacity = 1 - given.transparency;
    if (!read_numbers(source, "kd", material->color, 3, error) ||
        !read_numbers(source, "ke", material->emission, 3, error) ||
        !read_numbers(source, "d", &material->opacity, 1, error) ||
        !read_numbers(source, "ka", given.ambient, 3, error) ||
        !read_numbers(source, "ks", given.specular, 3, error) ||
        !read_numbers(source, "ns", &given.shininess, 1, error) ||
        !read_numbers(source, "ni", &given.ior, 1, error) ||
        !read_numbers(source, "illum", &given.illumination, 1, error) ||
        !read_numbers(source, "pr", &given.roughness, 1, error) ||
        !read_numbers(source, "pm", &given.metalness, 1, error))
        return false;

    const bool is_physical = given.roughness >= 0 || given.metalness >= 0;
    material->roughness = 1 - sqrtf(CLAMP(given.shininess / MOST_SHININESS, 0, 1)); // as Blender exports it
    if (given.ior > 1) material->ior = given.ior;
    if (source->entry->is_from_blender) {
        if (given.illumination == REFLECTIVE || given.illumination == GLASS)
            material->metalness = CLAMP(given.ambient[0], 0, 1);
    } else if (given.illumination == GLASS || given.illumination == FRESNEL_GLASS) {
        material->transmission = material->opacity = 1;
        if (!is_physical) make_white(material->color);
    } else if (given.illumination == MIRROR) {
        material->metalness = 1;
        if (!is_physical) memcpy(material->color, given.specular, sizeof given.specular);
    }
    if (given.roughness >= 0) material->roughness = MIN(given.roughness, 1);
    if (given.metalness >= 0) material->metalness = MIN(given.metalness, 1);
    if (!is_physical && !material->transmission && is_black(given.specular)) material->ior = 1;
    if (material->opacity < 1) material->cutoff = 0;
    return true;
}

// --- Textures ---

typedef struct {
    float offset[3], scale[3], strength;
    bool clamps;
    const char *name;
} TextureStatement;

// For g_free().
static char *take_word(Cursor *text) {
    char *word = g_strndup(text->at, strcspn(text->at, " \t"));
    text->at += strlen(word);
    skip_spaces(text);
    return word;
}

static void take_option(const Source *source, Cursor *text, TextureStatement *texture) {
    g_autofree char *option = take_word(text);
    if (g_str_equal(option, "-o")) {
        take_numbers(text, texture->offset, 3);
    } else if (g_str_equal(option, "-s")) {
        take_numbers(text, texture->scale, 3);
    } else if (g_str_equal(option, "-bm")) {
        take_numbers(text, &texture->strength, 1);
    } else if (g_str_equal(option, "-clamp")) {
        g_autofree char *value = take_word(text);
        texture->clamps = g_str_equal(value, "on");
    } else {
        if (take_numbers(text, (float[3]){0}, 3) == 0) g_free(take_word(text));
        reading_warn(source->reading, "the texture option %s is left out", option);
    }
}

static TextureStatement parse_texture(const Source *source, const MtlStatement *statement) {
    const char *const option = "^-(o|s|t|bm|mm|cc|clamp|blendu|blendv|boost|imfchan|texres|type)\\s";
    TextureStatement texture = {.scale = {1, 1, 1}, .strength = 1};
    Cursor text = text_of(statement);
    while (*text.at == '-' && g_regex_match_simple(option, text.at, G_REGEX_RAW, 0))
        take_option(source, &text, &texture);
    texture.name = text.at;
    return texture;
}

// `in_blender` is what Blender writes in place of the keyword, or NULL.
static const MtlStatement *use_texture(const Source *source, const char *keyword, const char *in_blender) {
    const MtlStatement *statement = use_statement(source, keyword);
    if (!statement && in_blender && source->entry->is_from_blender)
        statement = use_statement(source, in_blender);
    return statement && *statement->text ? statement : NULL;
}

static bool add_texture(const Source *source, const MtlStatement *statement, float *number, Error *error) {
    if (!statement) return true;
    const TextureStatement texture = parse_texture(source, statement);
    const TextureEdge edge = texture.clamps ? EDGE_CLAMP : EDGE_REPEAT;
    const TextureUse use = {
        .edges = {edge, edge},
        .transform = {texture.scale[0], 0, texture.offset[0], 0, -texture.scale[1], 1 - texture.offset[1]}};
    g_autofree char *path = reading_find_file(source->entry->path, texture.name);
    return reading_add_texture(source->reading, path, use, number, error);
}

// In MTL a texture takes the place of its number, where a kernel multiplies the two.
static bool read_textures(const Source *source, SceneMaterial *material, Error *error) {
    const MtlStatement *color = use_texture(source, "map_kd", NULL);
    const MtlStatement *normal = use_texture(source, "norm", "map_bump");
    if (!add_texture(source, color, &material->color_texture, error) ||
        !add_texture(source, use_texture(source, "map_ke", NULL), &material->emission_texture, error) ||
        !add_texture(source, use_texture(source, "map_pm", "map_refl"), &material->metalness_texture,
                     error) ||
        !add_texture(source, use_texture(source, "map_pr", "map_ns"), &material->roughness_texture, error) ||
        !add_texture(source, normal, &material->normal_texture, error))
        return false;
    if (material->color_texture >= 0) make_white(material->color);
    if (material->emission_texture >= 0 && is_black(material->emission)) make_white(material->emission);
    if (material->metalness_texture >= 0) material->metalness = 1;
    if (material->roughness_texture >= 0) material->roughness = 1;
    if (normal) material->normal_scale = parse_texture(source, normal).strength;

    const MtlStatement *mask = use_texture(source, "map_d", NULL);
    if (!mask) return true;
    material->cutoff = 0;
    if (!color || !g_str_equal(parse_texture(source, mask).name, parse_texture(source, color).name))
        reading_warn(source->reading, "map_d is left out; put the mask into the alpha of map_Kd's picture");
    return true;
}

// A bump map may hold heights or normals, and the file does not say which.
static void warn_of_other_textures(const Source *source) {
    const char *const others[] = {"map_bump", "bump", "disp", "map_ks", "map_ns", "map_refl", "refl"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const MtlStatement *statement = g_hash_table_lookup(source->entry->statements, others[i]);
        if (statement && !g_ptr_array_find(source->used, statement, NULL))
            reading_warn(source->reading, "%s is left out%s", statement->keyword,
                         strstr(others[i], "bump") ? "; if it is a normal map, write norm in its place" : "");
    }
}

static bool read_material(Reading *reading, const MtlEntry *entry, SceneMaterial *material, Error *error) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    const Source source = {reading, entry, used};
    if (!read_finish(&source, material, error) || !read_textures(&source, material, error)) return false;
    if (reading->options.detail == DETAIL_TEXTURES) warn_of_other_textures(&source);
    return true;
}

bool mtl_read(Reading *reading, const GPtrArray *libraries, const GPtrArray *names, Error *error) {
    g_auto(MtlFiles) files = {0};
    if (!mtl_files_read(reading, libraries, &files, error)) return false;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const MtlEntry *entry = g_hash_table_lookup(files.entries, name);
        // Blender writes the last two for faces that have no material.
        bool names_none = !*name || g_str_equal(name, "None") || g_str_equal(name, "(null)");
        if (!entry && !names_none && !files.lacks_a_file)
            reading_warn(reading, "no mtllib file has the material '%.80s', so it is plain grey", name);
        SceneMaterial material = reading_plain_material(reading);
        if (entry && !read_material(reading, entry, &material, error)) return false;
        g_array_append_val(reading->scene->materials, material);
    }
    return reading_pack_textures(reading, error);
}
