#include "shader/export_parse.h"

#include "shader/export_media.h"

#include <math.h>
#include <string.h>

#define MAX_LABEL_LETTERS 60
#define MAX_LISTED_SHADERS 12 // so that the list fits an Error, at four bytes a letter
#define EXPORT_AGAIN "export the shader again"

// The site's API gives numbers, and its editor words.
static const struct {
    int number;
    const char *word, *preview;
} tab_ids[TAB_COUNT] = {
    [TAB_A] = {257, "4dXGR8", "/previz/buffer00.png"},    [TAB_B] = {258, "XsXGR8", "/previz/buffer01.png"},
    [TAB_C] = {259, "4sXGR8", "/previz/buffer02.png"},    [TAB_D] = {260, "XdfGR8", "/previz/buffer03.png"},
    [TAB_CUBE] = {41, "4dX3Rr", "/previz/cubemap00.png"},
};

// The sampling is the site's own for a new input of that type.
typedef struct {
    const char *type;
    ChannelSource kind;
    TextureWords sampling;
    const char *extension; // for a name that has none
    const char *only_name; // of a device, which has no file on the site
} InputType;

static const InputType input_types[] = {
    {"buffer", CHANNEL_TAB, .sampling = {FILTER_LINEAR, WRAP_CLAMP}},
    {"keyboard", CHANNEL_KEYBOARD, .sampling = {FILTER_NEAREST, WRAP_CLAMP}},
    {"texture", CHANNEL_FILE, {FILTER_MIPMAP, WRAP_REPEAT, .vflip = VFLIP_YES}, .extension = "png"},
    {"cubemap", CHANNEL_FILE, {FILTER_MIPMAP, WRAP_CLAMP, VFLIP_NO, .shape = SHAPE_CUBE}, .extension = "png"},
    {"volume",
     CHANNEL_FILE,
     {FILTER_MIPMAP, WRAP_REPEAT, VFLIP_NO, .shape = SHAPE_VOLUME},
     .extension = "bin"},
    {"video", CHANNEL_FILE, {FILTER_LINEAR, WRAP_CLAMP, .vflip = VFLIP_YES}, .extension = "webm"},
    {"music", CHANNEL_FILE, {FILTER_LINEAR, WRAP_CLAMP, .vflip = VFLIP_YES}, .extension = "mp3"},
    {"musicstream", CHANNEL_FILE, {FILTER_LINEAR, WRAP_CLAMP, .vflip = VFLIP_YES}, .extension = "mp3"},
    {"webcam", CHANNEL_FILE, {FILTER_LINEAR, WRAP_CLAMP, .vflip = VFLIP_YES}, .only_name = "webcam.png"},
    {"mic", CHANNEL_FILE, {FILTER_LINEAR, WRAP_CLAMP, .vflip = VFLIP_YES}, .only_name = "mic.wav"},
};

const char *export_tab_title(TabKind kind) {
    const char *const titles[TAB_COUNT] = {
        [TAB_IMAGE] = "Image", [TAB_A] = "Buffer A",  [TAB_B] = "Buffer B",  [TAB_C] = "Buffer C",
        [TAB_D] = "Buffer D",  [TAB_CUBE] = "Cube A", [TAB_SOUND] = "Sound", [TAB_COMMON] = "Common"};
    return titles[kind];
}

// "" if there is no such text.
static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// The API and the editor name some members differently.
static const char *text_of_either(const json_t *object, const char *key, const char *other_key) {
    return *text_of(object, key) ? text_of(object, key) : text_of(object, other_key);
}

// A stranger's text, made safe for a terminal and for a line comment, which a backslash would continue.
static char *label_of(const char *text) {
    GString *label = g_string_new(NULL);
    for (int count = 0; *text && count < MAX_LABEL_LETTERS; text = g_utf8_next_char(text), count++) {
        gunichar letter = g_utf8_get_char(text);
        bool is_plain = g_unichar_isgraph(letter) && !g_unichar_isspace(letter) && letter != '\\';
        g_string_append_unichar(label, is_plain ? letter : ' ');
    }
    if (*text) g_string_append(label, "...");
    return g_strstrip(g_string_free(label, false));
}

// Takes 2, 2.0 and "2", as a browser does. -1 if it is no whole number from 0 to INT_MAX.
static int number_of(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    double real = json_is_number(value) ? json_number_value(value) : -1;
    gint64 number = real >= 0 && real <= INT_MAX && real == floor(real) ? (gint64)real : -1;
    g_ascii_string_to_signed(text_of(object, key), 10, 0, INT_MAX, &number, NULL);
    return (int)number;
}

// TAB_IMAGE if the id of this input or output is that of no buffer or cube.
static TabKind tab_of_id(const json_t *object) {
    const char *word = text_of(object, "id");
    int number = number_of(object, "id");
    for (TabKind kind = TAB_A; kind <= TAB_CUBE; kind++)
        if (number == tab_ids[kind].number || g_str_equal(word, tab_ids[kind].word)) return kind;
    return TAB_IMAGE;
}

static TabKind tab_of_input(const json_t *input, const char *address) {
    for (TabKind kind = TAB_A; tab_of_id(input) == TAB_IMAGE && kind <= TAB_CUBE; kind++)
        if (g_str_has_suffix(address, tab_ids[kind].preview)) return kind;
    return tab_of_id(input);
}

static bool is_buffer(TabKind kind) {
    return kind >= TAB_A && kind <= TAB_D;
}

static bool is_true(const json_t *sampler, const char *key) {
    return json_is_true(json_object_get(sampler, key)) || g_str_equal(text_of(sampler, key), "true");
}

// As on the site, a word that it does not know, such as the old "mirror", means nearest or repeat.
static void read_sampler(const json_t *sampler, ExportChannel *channel) {
    TextureWords *texture = &channel->texture;
    const char *filter = text_of(sampler, "filter");
    const char *wrap = text_of(sampler, "wrap");
    if (*filter) texture->filter = FILTER_NEAREST;
    if (g_str_equal(filter, "linear")) texture->filter = FILTER_LINEAR;
    if (g_str_equal(filter, "mipmap")) texture->filter = FILTER_MIPMAP;
    if (*wrap) texture->wrap = g_str_equal(wrap, "clamp") ? WRAP_CLAMP : WRAP_REPEAT;
    if (channel->kind != CHANNEL_FILE) return;
    // The site keeps a vflip for a volume too, but never applies it.
    if (json_object_get(sampler, "vflip") && texture->shape != SHAPE_VOLUME)
        texture->vflip = is_true(sampler, "vflip") ? VFLIP_YES : VFLIP_NO;
    channel->is_srgb = is_true(sampler, "srgb");
}

static const InputType *find_input_type(const char *name, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(input_types); i++)
        if (g_str_equal(name, input_types[i].type)) return &input_types[i];
    g_autofree char *label = label_of(name);
    error_set(error, STATUS_USAGE, "its type '%s' is none of the site's; remove that input, or " EXPORT_AGAIN,
              label);
    return NULL;
}

static bool read_channel(const json_t *input, ExportChannel *channel, Error *error) {
    const InputType *type = find_input_type(text_of_either(input, "ctype", "type"), error);
    if (!type) return false;
    const char *address = text_of_either(input, "src", "filepath");
    TabKind tab = tab_of_input(input, address);
    g_free(channel->file); // of two inputs for one channel, the site keeps the later
    *channel = (ExportChannel){.kind = type->kind, .texture = type->sampling};
    if (type->kind == CHANNEL_TAB) {
        if (!is_buffer(tab))
            return fail(error, STATUS_USAGE, "its id is that of no buffer; write 257 to 260 for A to D");
        channel->tab = tab;
    } else if (type->sampling.shape == SHAPE_CUBE && tab == TAB_CUBE) {
        *channel = (ExportChannel){CHANNEL_TAB, TAB_CUBE, .texture = {FILTER_LINEAR, .wrap = WRAP_CLAMP}};
    } else if (type->kind == CHANNEL_FILE) {
        bool is_stream = g_str_equal(type->type, "musicstream");
        channel->file = type->only_name ? g_strdup(type->only_name)
                                        : export_media_name(address, type->extension, is_stream);
        channel->texture.allows_stand_in = true;
    }
    read_sampler(json_object_get(input, "sampler"), channel);
    return true;
}

static bool read_inputs(const json_t *pass, ExportTab *tab, Error *error) {
    const json_t *inputs = json_object_get(pass, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        int number = number_of(input, "channel");
        if (number < 0 || number >= CHANNEL_COUNT)
            return fail(error, STATUS_USAGE, "an input has no \"channel\" from 0 to %d; " EXPORT_AGAIN,
                        CHANNEL_COUNT - 1);
        if (!read_channel(input, &tab->channels[number], error)) return fail_in(error, "iChannel%d", number);
    }
    return true;
}

// Inputs refer to a buffer by its output's id, so that counts for more than its name. TAB_COUNT if neither
// tells.
static TabKind stated_buffer(const json_t *pass) {
    TabKind by_id = tab_of_id(json_array_get(json_object_get(pass, "outputs"), 0));
    if (is_buffer(by_id)) return by_id;
    const char *last_word = strrchr(text_of(pass, "name"), ' ');
    bool has_letter = last_word && strlen(last_word) == 2 && strchr("ABCD", last_word[1]);
    return has_letter ? (TabKind)(TAB_A + last_word[1] - 'A') : TAB_COUNT;
}

static bool is_of_type(const json_t *pass, const char *type) {
    return g_str_equal(text_of(pass, "type"), type);
}

// A buffer that does not say which it is becomes the first that no other claims.
static bool choose_buffer(const json_t *passes, const json_t *pass, const Export *export, TabKind *kind,
                          Error *error) {
    *kind = stated_buffer(pass);
    if (*kind != TAB_COUNT) return true;
    bool is_taken[TAB_COUNT + 1] = {0};
    for (int i = 0; i < export->tab_count; i++) is_taken[export->tabs[i].kind] = true;
    for (size_t i = 0; i < json_array_size(passes); i++)
        if (is_of_type(json_array_get(passes, i), "buffer"))
            is_taken[stated_buffer(json_array_get(passes, i))] = true;
    for (*kind = TAB_A; *kind <= TAB_D; (*kind)++)
        if (!is_taken[*kind]) return true;
    return fail(error, STATUS_USAGE, "it has more buffers than A to D; remove the others");
}

static bool choose_tab(const json_t *passes, const json_t *pass, const Export *export, TabKind *kind,
                       Error *error) {
    if (is_of_type(pass, "buffer")) return choose_buffer(passes, pass, export, kind, error);
    const char *const types[TAB_COUNT] = {
        [TAB_IMAGE] = "image", [TAB_CUBE] = "cubemap", [TAB_SOUND] = "sound", [TAB_COMMON] = "common"};
    for (*kind = TAB_IMAGE; *kind < TAB_COUNT; (*kind)++)
        if (types[*kind] && is_of_type(pass, types[*kind])) return true;
    g_autofree char *label = label_of(text_of(pass, "type"));
    return fail(error, STATUS_USAGE,
                "a pass has the type '%s'; write image, buffer, cubemap, sound or common, or " EXPORT_AGAIN,
                label);
}

// The first place is kept for the image tab.
static ExportTab *place_of_tab(Export *export, TabKind kind) {
    for (int i = 0; i < export->tab_count; i++)
        if (export->tabs[i].kind == kind) return &export->tabs[i];
    export->tabs[export->tab_count].kind = kind;
    return &export->tabs[export->tab_count++];
}

static bool read_tab(const json_t *pass, ExportTab *tab, Error *error) {
    const char *code = json_string_value(json_object_get(pass, "code"));
    if (!code) return fail(error, STATUS_USAGE, "it has no \"code\"; " EXPORT_AGAIN);
    // The site has saved a few shaders with their tabs listed twice.
    if (tab->code)
        return g_str_equal(tab->code, code) ||
               fail(error, STATUS_USAGE, "two different passes are this tab; remove one");
    tab->code = g_strdup(code);
    return tab->kind == TAB_COMMON || read_inputs(pass, tab, error);
}

static bool read_shader(const json_t *shader, Export *export, Error *error) {
    const json_t *info = json_object_get(shader, "info");
    export->id = label_of(text_of(info, "id"));
    export->name = label_of(text_of(info, "name"));
    export->author = label_of(text_of(info, "username"));
    const ExportTab *image = place_of_tab(export, TAB_IMAGE);
    const json_t *passes = json_object_get(shader, "renderpass");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *pass = json_array_get(passes, i);
        TabKind kind = TAB_IMAGE;
        if (!choose_tab(passes, pass, export, &kind, error)) return false;
        if (!read_tab(pass, place_of_tab(export, kind), error))
            return fail_in(error, "%s", export_tab_title(kind));
    }
    return image->code ||
           fail(error, STATUS_USAGE, "the shader has no Image tab, which draws the picture; " EXPORT_AGAIN);
}

// Takes S or {"Shader": S}.
static void add_if_shader(GPtrArray *shaders, const json_t *json) {
    const json_t *inner = json_object_get(json, "Shader");
    const json_t *shader = inner ? inner : json;
    if (json_is_array(json_object_get(shader, "renderpass"))) g_ptr_array_add(shaders, (void *)shader);
}

static GPtrArray *find_shaders(const json_t *json) {
    GPtrArray *shaders = g_ptr_array_new();
    const json_t *list = json_is_array(json) ? json : json_object_get(json, "shaders");
    for (size_t i = 0; i < json_array_size(list); i++) add_if_shader(shaders, json_array_get(list, i));
    if (shaders->len == 0) add_if_shader(shaders, json);
    return shaders;
}

static bool refuse_other_json(const json_t *json, Error *error) {
    g_autofree char *complaint = label_of(text_of(json, "Error"));
    if (*complaint)
        return fail(error, STATUS_USAGE,
                    "in place of a shader, it holds the site's answer '%s'; check the id and the key, and "
                    "that the shader is published as 'public + API'",
                    complaint);
    if (json_object_get(json, "Results"))
        return fail(error, STATUS_USAGE, "it only lists the ids of shaders; export one of them");
    bool is_list = json_is_array(json) || json_is_array(json_object_get(json, "shaders"));
    if (is_list || json_object_get(json, "Shader") || json_object_get(json, "info"))
        return fail(error, STATUS_USAGE, "it holds no shader with a \"renderpass\"; " EXPORT_AGAIN);
    return fail(
        error, STATUS_USAGE,
        "this is no Shadertoy export, since it has no \"renderpass\"; if it is a preset, name a source "
        "and give it to --preset");
}

static void append_choices(const GPtrArray *shaders, Error *error) {
    for (guint i = 0; i < MIN(shaders->len, MAX_LISTED_SHADERS); i++) {
        const json_t *info = json_object_get(shaders->pdata[i], "info");
        g_autofree char *id = label_of(text_of(info, "id"));
        g_autofree char *name = label_of(text_of(info, "name"));
        error_append(error, "\n  %s  %s", *id ? id : "(no id)", name);
    }
    if (shaders->len > MAX_LISTED_SHADERS)
        error_append(error, "\n  and %u more", shaders->len - MAX_LISTED_SHADERS);
}

bool export_parse(const json_t *json, const char *id, Export *export, Error *error) {
    g_autoptr(GPtrArray) shaders = find_shaders(json);
    if (shaders->len == 0) return refuse_other_json(json, error);
    if (!id && shaders->len == 1) return read_shader(shaders->pdata[0], export, error);
    for (guint i = 0; id && i < shaders->len; i++)
        if (g_str_equal(id, text_of(json_object_get(shaders->pdata[i], "info"), "id")))
            return read_shader(shaders->pdata[i], export, error);
    if (id)
        error_set(error, STATUS_USAGE, "it holds no shader '%.60s'; give --shader one of these ids:", id);
    else
        error_set(error, STATUS_USAGE, "it holds %u shaders; choose one with --shader ID:", shaders->len);
    append_choices(shaders, error);
    return false;
}

void export_clear(Export *export) {
    g_free(export->id);
    g_free(export->name);
    g_free(export->author);
    for (int i = 0; i < export->tab_count; i++) {
        g_free(export->tabs[i].code);
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            g_free(export->tabs[i].channels[channel].file);
    }
    *export = (Export){0};
}
