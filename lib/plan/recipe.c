#include "plan/recipe.h"

#include "base/file.h"
#include "base/json.h"
#include "base/outfile.h"
#include "base/version.h"
#include "options/declare.h"
#include "options/parse.h"
#include "options/table.h"

#include <string.h>

// Version 2 adds the field "language". A kernel's recipe has none, and so stays readable by older releases.
#define RECIPE_VERSION 2
#define KERNEL_RECIPE_VERSION 1

// Folders are left out: they would tell whoever gets the picture about the author's disk.
static json_t *files_to_json(const Source *source) {
    json_t *files = json_array();
    for (guint i = 0; i < source->files->len; i++) {
        const SourceFile *file = source->files->pdata[i];
        json_t *includes = json_object();
        GHashTableIter each;
        void *written = NULL;
        void *included = NULL;
        for (g_hash_table_iter_init(&each, file->includes);
             g_hash_table_iter_next(&each, &written, &included);) {
            guint index = 0;
            g_autofree char *key = g_utf8_make_valid(written, -1);
            g_ptr_array_find(source->files, included, &index);
            json_object_set_new(includes, key, json_integer(index));
        }
        g_autofree char *name = file->on_disk ? g_path_get_basename(file->path) : g_strdup(file->path);
        json_array_append_new(files, json_pack("{so so so}", "name", json_text(name), "text",
                                               json_text(file->text), "includes", includes));
    }
    return files;
}

static void add_option(json_t *list, const char *name, char *value) {
    json_array_append_new(list, json_pack("[so]", name, json_text(value)));
    g_free(value);
}

// A buffer that only a replaced value names, which a replay would take for a misspelling; or a shader's.
static bool is_dropped_buffer(const Plan *plan, json_t *entry) {
    if (!g_str_equal(json_string_value(json_array_get(entry, 0)), "buffer")) return false;
    if (plan->options->is_shader) return true;
    g_auto(GStrv) words = parse_words(json_string_value(json_array_get(entry, 1)), &(Error){0});
    return words && words[0] && !plan_resource(plan, words[0]) &&
           g_hash_table_contains(plan->options->mentioned_names, words[0]);
}

static void add_tabs(json_t *list, const PictureOptions *options) {
    g_auto(GStrv) names = g_strsplit(TAB_NAMES, "|", 0);
    for (guint i = 0; i < options->tabs->len; i++) {
        const TabSpec *tab = options->tabs->pdata[i];
        g_autofree char *file = quote_word(tab->file);
        add_option(list, "shader", g_strdup_printf("%s=%s", names[tab->kind - TAB_A], file));
    }
}

static json_t *options_to_json(const Plan *plan, Outcome outcome) {
    const PictureOptions *options = plan->options;
    const char *const settled[] = {"width",   "height", "size",   "frame",   "frames", "duration",
                                   "samples", "noise",  "budget", "timeout", "define", "cl-options",
                                   "bands",   "pass",   "shader", NULL};
    json_t *list = json_array();
    size_t i = 0;
    json_t *entry = NULL;
    json_array_foreach (options->history, i, entry)
        if (!g_strv_contains(settled, json_string_value(json_array_get(entry, 0))) &&
            !is_dropped_buffer(plan, entry))
            json_array_append(list, entry);
    add_tabs(list, options);
    // Without those that a flag has replaced, which a replay would run as well. A shader's follow from its
    // tabs.
    for (i = 0; !options->is_shader && i < options->passes->len; i++)
        add_option(list, "pass", g_strdup(((PassSpec *)options->passes->pdata[i])->text));
    for (i = 0; i < options->defines->len; i++)
        add_option(list, "define", g_strdup(options->defines->pdata[i]));
    for (i = 0; i < options->compiler_options->len; i++)
        add_option(list, "cl-options", g_strdup(options->compiler_options->pdata[i]));
    add_option(list, "size", g_strdup_printf("%dx%d", outcome.width, outcome.height));
    add_option(list, "frame", g_strdup_printf("%d", outcome.frame));
    if (outcome.samples) add_option(list, "samples", g_strdup_printf("%d", outcome.samples));
    return list;
}

static json_t *attributes_to_json(const Setting *setting) {
    json_t *words = json_array();
    const size_t *axes = setting->raw_size.axes;
    if (setting->has_range)
        json_array_append_new(words, json_sprintf("range=%.17g:%.17g", setting->low, setting->high));
    if (setting->help) json_array_append_new(words, json_sprintf("help=%s", setting->help));
    const char *steering = setting->steering == STEERING_PAN ? "pan" : "orbit";
    const char *partner = setting->steering_partner;
    if (setting->steering)
        json_array_append_new(words,
                              partner ? json_sprintf("%s=%s", steering, partner) : json_string(steering));
    if (setting->linear) json_array_append_new(words, json_string("linear"));
    g_auto(GStrv) layouts = g_strsplit(LAYOUT_NAMES, "|", 0);
    if (setting->layout)
        json_array_append_new(words, json_sprintf("layout=%s", layouts[setting->layout - 1]));
    g_autoptr(GString) size = g_string_new("size");
    for (int axis = 0; axis < 3 && axes[axis]; axis++)
        g_string_append_printf(size, "%c%zu", axis ? 'x' : '=', axes[axis]);
    if (axes[0]) json_array_append_new(words, json_string(size->str));
    if (setting->has_raw_type)
        json_array_append_new(words, json_sprintf("type=%s", scalars[setting->raw_type].short_name));
    g_auto(GStrv) of_texture = texture_words_as_typed(&setting->texture);
    for (char **word = of_texture; *word; word++) json_array_append_new(words, json_string(*word));
    return words;
}

// The way from the picture's folder to an input, which tells no more of the disk than a replay needs.
static char *seen_from(const char *picture, const char *path) {
    g_autofree char *from =
        g_canonicalize_filename(picture && !outfile_is_stdout(picture) ? picture : "-", NULL);
    g_autofree char *to = g_canonicalize_filename(path, NULL);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    GString *way = g_string_new(NULL);
    for (const char *at = from + shared; (at = strchr(at, '/')); at++) g_string_append(way, "../");
    return g_string_free(g_string_append(way, to + shared), false);
}

static void add_value(json_t *values, const Setting *setting, json_t *json, const char *path,
                      const char *hash) {
    if (!setting) return;
    json_t *entry = json_pack("{so}", "attributes", attributes_to_json(setting));
    if (setting->is_keyed) json_object_set_new(entry, "keyed", json_true());
    if (json) {
        json_object_set(entry, "value", json);
    } else if (path) {
        json_object_set_new(entry, "value", json_text(path));
        json_object_set_new(entry, "hash", json_string(hash));
    } else {
        json_object_set_new(entry, "value",
                            setting->text ? json_text(setting->text) : json_incref(setting->json));
    }
    json_object_set_new(values, setting->name, entry);
}

// The first picture among them decides the depth of an image of integers.
static json_t *in_order_of_settings(json_t *values, const PictureOptions *options) {
    json_t *ordered = json_object();
    for (guint i = 0; i < options->settings->len; i++) {
        const char *name = ((Setting *)options->settings->pdata[i])->name;
        if (json_object_get(values, name)) json_object_set(ordered, name, json_object_get(values, name));
    }
    return ordered;
}

char *recipe_text(const Plan *plan, const Source *source, const InputOrigin *inputs, Outcome outcome,
                  const char *picture_path) {
    g_autoptr(json_t) values = json_object();
    if (plan->takes_mouse) add_value(values, picture_setting(plan->options, "mouse"), NULL, NULL, NULL);
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (!binding->resource)
                add_value(values, binding->setting, binding->path ? binding->json : NULL, NULL, NULL);
    for (guint i = 0; i < plan->options->settings->len; i++) {
        const Setting *setting = plan->options->settings->pdata[i];
        if (setting->is_wired || g_hash_table_contains(plan->links, setting))
            add_value(values, setting, NULL, NULL, NULL);
    }
    g_autoptr(GPtrArray) indirect = plan_indirect_parameters(plan);
    for (guint i = 0; i < indirect->len; i++) {
        const Binding *binding = indirect->pdata[i];
        add_value(values, binding->setting, binding->path ? binding->json : NULL, NULL, NULL);
    }
    for (guint i = 0; i < plan->resources->len; i++) {
        const Resource *resource = plan->resources->pdata[i];
        g_autofree char *path = resource->path ? seen_from(picture_path, resource->path) : NULL;
        add_value(values, resource->setting, inputs[i].json, path, inputs[i].hash.text);
    }
    g_autoptr(json_t) recipe = json_pack(
        "{si ss so so so}", "version", plan->options->is_shader ? RECIPE_VERSION : KERNEL_RECIPE_VERSION,
        "runcl", runcl_version, "files", files_to_json(source), "options", options_to_json(plan, outcome),
        "values", in_order_of_settings(values, plan->options));
    if (plan->options->is_shader)
        json_object_set_new(recipe, "language", json_string(plan->options->is_export ? "shadertoy" : "glsl"));
    return json_dumps(recipe, JSON_COMPACT);
}

static bool damaged(const char *path, Error *error) {
    return fail(error, STATUS_USAGE, "%s: its recipe is damaged; get an unedited copy of the picture", path);
}

static bool apply_files(json_t *files, Source *source) {
    size_t i = 0;
    json_t *file = NULL;
    json_array_foreach (files, i, file) {
        const char *name = NULL;
        const char *text = NULL;
        if (json_unpack(file, "{ss ss}", "name", &name, "text", &text) != 0) return false;
        source_add_file(source, name, g_strdup(text));
    }
    json_array_foreach (files, i, file) {
        const char *written = NULL;
        json_t *index = NULL;
        json_object_foreach (json_object_get(file, "includes"), written, index) {
            if ((size_t)json_integer_value(index) >= source->files->len) return false;
            g_hash_table_insert(((SourceFile *)source->files->pdata[i])->includes, g_strdup(written),
                                source->files->pdata[json_integer_value(index)]);
        }
    }
    return source->files->len > 0;
}

static bool apply_options(json_t *list, const char *path, Job *job, Error *error) {
    size_t i = 0;
    json_t *entry = NULL;
    json_array_foreach (list, i, entry) {
        const char *name = NULL;
        const char *value = NULL;
        if (json_unpack(entry, "[ss]", &name, &value) != 0) return damaged(path, error);
        const Option *option = option_find(name, "", error);
        if (!option) return fail_in(error, "%s", path);
        if (!option_apply(job, (OptionUse){option, *value ? value : NULL, {path, 0}}, error)) return false;
    }
    return true;
}

// Beside the picture or in the current folder, by the stored path or by ever less of its end.
static char *find_input(const char *stored, const char *png) {
    for (const char *end = stored; end; end = strchr(end, '/') ? strchr(end, '/') + 1 : NULL) {
        g_autofree char *beside = file_beside(png, end);
        if (g_file_test(beside, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&beside);
        if (g_file_test(end, G_FILE_TEST_IS_REGULAR)) return g_strdup(end);
    }
    return file_beside(png, stored);
}

static bool apply_values(json_t *values, const char *path, Job *job, Error *error) {
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach (values, name, entry) {
        json_t *value = NULL;
        json_t *attributes = NULL;
        const char *hash = NULL;
        if (json_unpack(entry, "{so so s?s}", "value", &value, "attributes", &attributes, "hash", &hash) !=
                0 ||
            (hash && !json_is_string(value)))
            return damaged(path, error);
        Setting *setting = declare_json(job, name, value, path, RANK_PRAGMA);
        setting->expected_hash = g_strdup(hash);
        setting->is_keyed = json_is_true(json_object_get(entry, "keyed")) && json_is_string(value);
        if (hash) {
            g_free(setting->text);
            setting->text = find_input(json_string_value(value), path);
            g_clear_pointer(&setting->beside, g_free);
        }
        size_t i = 0;
        json_t *word = NULL;
        json_array_foreach (attributes, i, word)
            if (!json_is_string(word) || !declare_attribute(setting, json_string_value(word), error))
                return damaged(path, error);
    }
    return true;
}

bool recipe_apply(const char *text, const char *path, Job *job, Source *source, Error *error) {
    g_autoptr(json_t) recipe = json_loads(text, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(recipe, "version"));
    if (version > RECIPE_VERSION)
        return fail(error, STATUS_USAGE,
                    "%s: its recipe has version %lld, and this runcl reads up to %d; upgrade runcl", path,
                    version, RECIPE_VERSION);
    if (version < 1 || !apply_files(json_object_get(recipe, "files"), source)) return damaged(path, error);
    const char *language = json_string_value(json_object_get(recipe, "language"));
    job->picture.is_export = g_strcmp0(language, "shadertoy") == 0;
    source->is_glsl = job->picture.is_shader = job->picture.is_export || g_strcmp0(language, "glsl") == 0;
    return apply_options(json_object_get(recipe, "options"), path, job, error) &&
           apply_values(json_object_get(recipe, "values"), path, job, error);
}
