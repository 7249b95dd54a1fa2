// shader_translate(): each tab from GLSL to OpenCL C, or from the cache.
#include "shader/shader.h"

#include "base/cache.h"
#include "shader/glslang.h"
#include "shader/program.h"
#include "shader/surround.h"

#define CACHED_TYPE "(uayayayb)"

typedef struct {
    const Job *job;
    ShaderTarget target;
    Source *source;
    GArray *tabs, *traces;
    GPtrArray *warnings;
} Translation;

static Hash cache_key(const Translation *translation, TabKind tab, const GString *glsl) {
    g_autofree char *conditions = tab_code_conditions(translation->job, tab, translation->target);
    return cache_key_of_this_build(conditions, (Span){glsl->str, glsl->len});
}

// An empty entry marks files that have been translated before. A wrong guess only costs time.
void shader_prepare(const Job *job, const Source *source) {
    g_autofree Span *texts = g_new(Span, source->files->len);
    for (guint i = 0; i < source->files->len; i++) {
        const char *text = ((SourceFile *)source->files->pdata[i])->text;
        texts[i] = (Span){text, strlen(text)};
    }
    Hash key = hash_spans(texts, source->files->len);
    g_autoptr(GBytes) mark = job->device.no_cache ? NULL : cache_load(key);
    if (mark) return;
    glslang_warm_up();
    if (!job->device.no_cache) cache_store(key, (Span){"", 0});
}

static bool load_cached(Hash key, TabCode *code) {
    g_autoptr(GBytes) bytes = cache_load(key);
    if (!bytes) return false;
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(CACHED_TYPE), bytes, false));
    gboolean has_samplers = false;
    g_variant_get(stored, "(u^ay^ay^ayb)", &code->form, &code->kernel, &code->code, &code->warnings,
                  &has_samplers);
    code->has_samplers = has_samplers;
    return true;
}

static void store_cached(Hash key, const TabCode *code) {
    g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new(
        "(u^ay^ay^ayb)", code->form, code->kernel, code->code, code->warnings, code->has_samplers));
    cache_store(key, (Span){g_variant_get_data(stored), g_variant_get_size(stored)});
}

static bool make_code(Translation *translation, TabKind tab, const Rewritten *glsl, TabCode *code,
                      Error *error) {
    const Job *job = translation->job;
    const SourceFile *file = tab_file(&job->picture, translation->source, tab);
    Hash key = cache_key(translation, tab, glsl->text);
    if (!job->device.no_cache && load_cached(key, code)) return true;
    g_autoptr(GBytes) spirv = glslang_compile(glsl, translation->source, file);
    if (!spirv) return fail(error, STATUS_BUILD, "%s does not build", job->picture.source);
    if (!tab_code_make(job, tab, translation->target, spirv, code, error))
        return fail_in(error, "%s", file->path);
    if (!job->device.no_cache) store_cached(key, code);
    return true;
}

static bool translate_tab(Translation *translation, TabKind tab, Error *error) {
    Source *source = translation->source;
    const PictureOptions *options = &translation->job->picture;
    g_auto(Rewritten) glsl = rewritten_new();
    TabCode code = {0};
    if (!surround_tab(options, source, tab, translation->traces->len, &glsl, error) ||
        !make_code(translation, tab, &glsl, &code, error))
        return false;
    g_array_append_val(translation->tabs, code);
    for (guint i = 0; i < glsl.traces->len; i++) {
        const TraceSite *site = &g_array_index(glsl.traces, TraceSite, i);
        PlacedTrace trace = {g_strdup(site->expression), source_place(source, site->line)};
        g_array_append_val(translation->traces, trace);
    }
    g_auto(GStrv) lines = g_strsplit(code.warnings, "\n", 0);
    for (char **line = lines; *line && **line; line++)
        g_ptr_array_add(translation->warnings,
                        g_strdup_printf("%s: %s", tab_file(options, source, tab)->path, *line));
    return true;
}

static void clear_trace(void *trace) {
    g_free(((PlacedTrace *)trace)->expression);
}

bool shader_translate(const Job *job, ShaderTarget target, Source *source, Error *error) {
    g_autoptr(GArray) tabs = g_array_new(false, false, sizeof(TabCode));
    g_autoptr(GArray) traces = g_array_new(false, false, sizeof(PlacedTrace));
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(tabs, (GDestroyNotify)tab_code_clear);
    g_array_set_clear_func(traces, clear_trace);
    Translation translation = {job, target, source, tabs, traces, warnings};
    TabKind order[TAB_COUNT];
    for (int i = 0, count = tabs_in_order(&job->picture, order); i < count; i++)
        if (!translate_tab(&translation, order[i], error)) return false;
    if (!program_assemble(&job->picture, target, tabs, traces, source, error)) return false;
    g_ptr_array_set_size(source->warnings, 0);
    g_ptr_array_extend_and_steal(source->warnings, g_steal_pointer(&warnings));
    return true;
}
