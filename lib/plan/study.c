#include "plan/study.h"

#include "options/parse.h"
#include "source/regions.h"

#include <string.h>

struct Study {
    const Source *source;
    const PictureOptions *options;
    Outline *outline;
    Variables variables;
    bool adapts_to_images, can_trace;
    int float3_array_line;
    GHashTable *answers; // a question in words -> its answer
    GPtrArray *warnings;
};

// The line of the first declaration like "constant float3 colors[3]", or 0.
static int find_constant_float3_array(const Outline *outline) {
    for (guint at = 1; at < outline_length(outline); at++) {
        Token type = outline_token(outline, at);
        if (!token_is(type, "float3") || !token_is(outline_token(outline, at + 2), "[")) continue;
        Token space = outline_token(outline, at - 1 - token_is(outline_token(outline, at - 1), "const"));
        if (token_is(space, "constant") || token_is(space, "__constant")) return type.line;
    }
    return 0;
}

Study *study_new(const Source *source, const PictureOptions *options, const GArray *mispredicted,
                 Error *error) {
    Outline *outline = outline_new(source, mispredicted, error);
    if (!outline) return NULL;
    Study *study = g_new(Study, 1);
    *study = (Study){.source = source,
                     .options = options,
                     .outline = outline,
                     .variables = variables_of(outline),
                     .float3_array_line = find_constant_float3_array(outline),
                     .adapts_to_images = outline_has_name(outline, "get_image_") ||
                                         outline_has_name(outline, "CLK_NORMALIZED_COORDS_TRUE"),
                     // In a branch that only --probe compiles.
                     .can_trace = strstr(source->text->str, "RUNCL_PROBE_X") != NULL,
                     .answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .warnings = g_ptr_array_new_with_free_func(g_free)};
    return study;
}

void study_free(Study *study) {
    if (!study) return;
    outline_free(study->outline);
    g_hash_table_unref(study->answers);
    g_ptr_array_unref(study->warnings);
    g_free(study);
}

const Outline *study_outline(const Study *study) {
    return study->outline;
}

typedef struct {
    bool is_known;
    Traits traits;
    Access access;
    size_t number;
} Answer;

// Takes the question. An answer that is not known yet is for the caller to fill.
static Answer *answer_to(Study *study, char *question) {
    Answer *answer = g_hash_table_lookup(study->answers, question);
    if (answer) {
        g_free(question);
        answer->is_known = true;
        return answer;
    }
    answer = g_new0(Answer, 1);
    g_hash_table_insert(study->answers, question, answer);
    return answer;
}

// NULL if the kernel is no pass.
static const PassSpec *find_pass(const PictureOptions *options, const char *kernel) {
    for (guint i = 0; i < options->passes->len; i++) {
        const PassSpec *pass = options->passes->pdata[i];
        if (g_str_equal(pass->name, kernel)) return pass;
    }
    return NULL;
}

// Only if another axis could change the range: pixels have two, and what a pass runs over may have three.
static void warn_of_unknown_axis(Study *study, const char *kernel, Traits traits) {
    const PassSpec *pass = find_pass(study->options, kernel);
    Place place = source_place(study->source, traits.unknown_axis_line);
    const RangeSpec *over = pass ? &pass->over : &study->options->over;
    int most_dimensions = over->text ? 3 : 2;
    bool is_given = over->axes > 1 || (over->text && !is_identifier(over->text));
    if (!place.file || is_given || traits.dimensions >= most_dimensions ||
        (!pass && study->options->range_dimensions))
        return;
    const char *cure = pass ? "write the highest axis that it uses as a number, as in get_global_id(1)"
                            : "add --range 2d, or --range 1d if that is right";
    g_ptr_array_add(
        study->warnings,
        g_strdup_printf("%s:%d: cannot tell which axis is asked for here, so kernel %s gets a %dD range; %s",
                        place.file->path, place.line, kernel, traits.dimensions, cure));
}

Traits study_traits(Study *study, const char *kernel) {
    Answer *answer = answer_to(study, g_strdup_printf("traits %s", kernel));
    if (answer->is_known) return answer->traits;
    answer->traits = traits_of(study->outline, kernel);
    warn_of_unknown_axis(study, kernel, answer->traits);
    return answer->traits;
}

bool study_reads_value(Study *study, const char *kernel, const char *argument) {
    Answer *answer = answer_to(study, g_strdup_printf("reads %s %s", kernel, argument));
    if (!answer->is_known) answer->number = traits_read_value(study->outline, kernel, argument);
    return answer->number != 0;
}

Texels study_texels(Study *study, const char *kernel, const char *image, bool written) {
    Answer *answer = answer_to(study, g_strdup_printf("texels %s %s %d", kernel, image, written));
    if (!answer->is_known) answer->number = traits_texels(study->outline, kernel, image, written);
    return (Texels)answer->number;
}

unsigned study_checked_axes(Study *study, const char *kernel, int dimensions, const SizeArgument *arguments,
                            int argument_count) {
    GString *question = g_string_new(NULL);
    g_string_printf(question, "checked axes %s %d", kernel, dimensions);
    for (int i = 0; i < argument_count; i++) g_string_append_printf(question, " %u", arguments[i].axes);
    Answer *answer = answer_to(study, g_string_free(question, false));
    if (!answer->is_known)
        answer->number = bounds_checked_axes(study->outline, kernel, dimensions, arguments, argument_count);
    return (unsigned)answer->number;
}

size_t study_own_elements(Study *study, const char *kernel, const char *pointer) {
    Answer *answer = answer_to(study, g_strdup_printf("own elements %s %s", kernel, pointer));
    if (!answer->is_known) answer->number = bounds_own_elements(study->outline, kernel, pointer);
    return answer->number;
}

Access study_access(Study *study, const char *kernel, const char *pointer, bool may_hold_arrays) {
    Answer *answer = answer_to(study, g_strdup_printf("access %s %s", kernel, pointer));
    if (!answer->is_known) answer->access = access_of(study->outline, kernel, pointer, may_hold_arrays);
    return answer->access;
}

Variables study_variables(const Study *study) {
    return study->variables;
}

static bool has_variables(const Source *source, const GArray *mispredicted) {
    Error ignored; // the worker will report it
    g_autoptr(Outline) outline = outline_new(source, mispredicted, &ignored);
    return outline && variables_exist(variables_of(outline));
}

// Without OpenCL C 2.0, a variable in a branch that is not expected is rather a host's, in a shared header.
bool source_may_have_variables(const Source *source, const PictureOptions *options) {
    if (has_variables(source, NULL)) return true;
    g_autoptr(GArray) mispredicted = regions_possibly_mispredicted(source);
    return mispredicted->len > 0 && picture_opencl_c_version(options) >= 2 &&
           has_variables(source, mispredicted);
}

bool study_adapts_to_images(const Study *study) {
    return study->adapts_to_images;
}

Place study_constant_float3_array(const Study *study) {
    return source_place(study->source, study->float3_array_line);
}

bool study_can_trace(const Study *study) {
    return study->can_trace;
}

const GPtrArray *study_warnings(const Study *study) {
    return study->warnings;
}
