#include "options/picture.h"

#include <string.h>

static void setting_free(void *data) {
    Setting *setting = data;
    char *texts[] = {setting->name,         setting->text, setting->origin,        setting->beside,
                     setting->default_text, setting->help, setting->expected_hash, setting->steering_partner};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    json_decref(setting->json);
    g_free(setting);
}

void buffer_spec_free(void *data) {
    BufferSpec *buffer = data;
    g_free(buffer->name);
    g_free(buffer->origin);
    g_free(buffer->fill);
    for (size_t i = 0; i < G_N_ELEMENTS(buffer->size); i++) product_clear(&buffer->size[i]);
    g_free(buffer);
}

void range_spec_clear(RangeSpec *range) {
    g_free(range->text);
    for (size_t i = 0; i < G_N_ELEMENTS(range->counts); i++) {
        product_clear(&range->counts[i]);
        product_clear(&range->starts[i]);
    }
    *range = (RangeSpec){0};
}

void pass_spec_free(void *data) {
    PassSpec *pass = data;
    g_free(pass->name);
    g_free(pass->origin);
    g_free(pass->text);
    g_free(pass->label);
    g_ptr_array_unref(pass->arguments);
    range_spec_clear(&pass->over);
    product_clear(&pass->repeat);
    g_free(pass);
}

void tab_spec_free(void *data) {
    TabSpec *tab = data;
    g_free(tab->file);
    g_free(tab->origin);
    g_free(tab);
}

PictureOptions picture_options_new(void) {
    return (PictureOptions){
        .fps = 30,
        .end_frame = 1,
        .aa = 1,
        .defines = g_ptr_array_new_with_free_func(g_free),
        .include_folders = g_ptr_array_new_with_free_func(g_free),
        .compiler_options = g_ptr_array_new_with_free_func(g_free),
        .tabs = g_ptr_array_new_with_free_func(tab_spec_free),
        .presets = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .settings = g_ptr_array_new_with_free_func(setting_free),
        .buffers = g_ptr_array_new_with_free_func(buffer_spec_free),
        .passes = g_ptr_array_new_with_free_func(pass_spec_free),
        .settings_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .buffers_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .mentioned_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .history = json_array(),
    };
}

void picture_options_clear(PictureOptions *options) {
    g_ptr_array_unref(options->tabs);
    g_free(options->shader_id);
    g_free(options->media_folder);
    g_free(options->source);
    g_free(options->kernel);
    g_free(options->out);
    g_free(options->over_origin);
    range_spec_clear(&options->over);
    GPtrArray *lists[] = {options->defines, options->include_folders, options->compiler_options,
                          options->presets, options->warnings,        options->settings,
                          options->buffers, options->passes};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_unref(lists[i]);
    g_hash_table_unref(options->settings_by_name);
    g_hash_table_unref(options->buffers_by_name);
    g_hash_table_unref(options->mentioned_names);
    json_decref(options->history);
}

Setting *picture_setting(const PictureOptions *options, const char *name) {
    return g_hash_table_lookup(options->settings_by_name, name);
}

void picture_remove_setting(PictureOptions *options, Setting *setting) {
    g_hash_table_remove(options->settings_by_name, setting->name);
    g_ptr_array_remove(options->settings, setting);
}

bool picture_has_pass_after(const PictureOptions *options) {
    for (guint i = 0; i < options->passes->len; i++)
        if (((PassSpec *)options->passes->pdata[i])->after) return true;
    return false;
}

int picture_opencl_c_version(const PictureOptions *options) {
    const char prefix[] = "-cl-std=CL";
    int version = 0;
    for (guint i = 0; i < options->compiler_options->len; i++) {
        const char *option = options->compiler_options->pdata[i];
        if (g_str_has_prefix(option, prefix)) version = MAX(g_ascii_digit_value(option[strlen(prefix)]), 0);
    }
    return version;
}

static void add_choice(GStrvBuilder *typed, const char *word, const char *choices, int number) {
    if (number == 0) return;
    g_auto(GStrv) names = g_strsplit(choices, "|", 0);
    g_autofree char *text = g_strconcat(word, names[number - 1], NULL);
    g_strv_builder_add(typed, text);
}

GStrv texture_words_as_typed(const TextureWords *words) {
    g_autoptr(GStrvBuilder) typed = g_strv_builder_new();
    add_choice(typed, "filter=", FILTER_NAMES, words->filter);
    add_choice(typed, "wrap=", WRAP_NAMES, words->wrap);
    add_choice(typed, "vflip=", VFLIP_NAMES, words->vflip);
    add_choice(typed, "shape=", SHAPE_NAMES, words->shape);
    if (words->allows_stand_in) g_strv_builder_add(typed, "stand-in");
    return g_strv_builder_end(typed);
}
