#include "plan/study.h"

#include <string.h>

struct Study {
    Outline *outline;
    Variables variables;
    bool adapts_to_images, can_trace;
    GHashTable *answers; // a question in words -> its answer
    GPtrArray *warnings;
};

Study *study_new(const Source *source, const PictureOptions *options) {
    const char *text = source->text->str;
    Study *study = g_new(Study, 1);
    *study =
        (Study){.outline = outline_new(text),
                .adapts_to_images = strstr(text, "get_image_") || strstr(text, "CLK_NORMALIZED_COORDS_TRUE"),
                .can_trace = strstr(text, "RUNCL_PROBE_X") != NULL,
                .answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                .warnings = g_ptr_array_new_with_free_func(g_free)};
    study->variables = variables_of(study->outline, options);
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

Traits study_traits(Study *study, const char *kernel) {
    Answer *answer = answer_to(study, g_strdup_printf("traits %s", kernel));
    if (!answer->is_known) answer->traits = traits_of(study->outline, kernel);
    return answer->traits;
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

Variables study_variables(const Study *study) {
    return study->variables;
}

bool study_adapts_to_images(const Study *study) {
    return study->adapts_to_images;
}

bool study_can_trace(const Study *study) {
    return study->can_trace;
}

const GPtrArray *study_warnings(const Study *study) {
    return study->warnings;
}
