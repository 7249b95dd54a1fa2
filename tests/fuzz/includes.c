// Joining a source, expanding it, and reading its outline, traits and types. The first line names an
// argument's type, and what follows a form feed is the file "other.h".
#include "options/job.h"
#include "plan/study.h"
#include "plan/type_query.h"
#include "source/regions.h"

#include <string.h>

static void check_types(const Outline *outline, const char *type_name) {
    Signatures signatures = signatures_new();
    Argument argument = {.kind = ARGUMENT_GLOBAL};
    g_strlcpy(argument.type_name, type_name, MIN(strcspn(type_name, "\n") + 1, NAME_BYTES));
    g_array_append_val(signatures.arguments, argument);
    g_autoptr(TypeQuery) query = type_query_new(&signatures, outline);
    if (query) {
        size_t count = type_query_answer_count(query);
        g_autofree uint64_t *answers = g_new(uint64_t, count);
        for (size_t i = 0; i < count; i++) answers[i] = 1; // all is a char
        type_query_apply(query, answers, &signatures);
        const Type *type = argument_type(&signatures, (Argument *)signatures.arguments->data);
        g_assert(type->nodes <= TYPE_QUERY_MAX_NODES && (guint)type->nodes == signatures.types->len - 1);
    }
    signatures_clear(&signatures);
}

static void check_join(const Source *source) {
    guint lines = 0;
    for (size_t i = 0; i < source->text->len; i++) lines += source->text->str[i] == '\n';
    g_assert(lines == source->places->len);
    size_t start = 0;
    for (guint i = 0; i < source->segments->len; i++) {
        Segment segment = g_array_index(source->segments, Segment, i);
        g_assert(segment.start >= start && source->text->str[segment.start] == '#');
        g_assert(segment.region < source->regions->len);
        start = segment.start;
    }
    g_autofree char *query = regions_query(source);
    g_assert((*query != 0) == (source->regions->len > 1));
}

static void check_study(const Source *source, const GArray *mispredicted, const char *text) {
    g_autoptr(Job) job = job_new();
    Error error = {0};
    g_autoptr(Study) study = study_new(source, &job->picture, mispredicted, &error);
    if (!study) {
        g_assert(error.status == STATUS_BUILD && error.message[0]);
        return;
    }
    const Outline *outline = study_outline(study);
    for (guint i = 0; i < outline_length(outline); i++) {
        Token token = outline_token(outline, i);
        g_assert(token.length > 0 && source_place(source, token.line).file);
    }
    Traits traits = study_traits(study, "render");
    g_assert(traits.dimensions >= 1 && traits.dimensions <= 3);
    g_assert(study_warnings(study)->len == (traits.unknown_axis_line && traits.dimensions == 1));
    g_assert(study_texels(study, "render", "photo", false) <= TEXELS_SIGNED);
    g_assert(study_own_elements(study, "render", "out") < 100 || outline_has_name(outline, "vstore"));
    const SizeArgument sizes[] = {{"width", AXIS_X}, {"height", AXIS_Y}};
    g_assert(study_checked_axes(study, "render", traits.dimensions, sizes, G_N_ELEMENTS(sizes)) <= AXES_BOTH);
    g_assert(!variables_exist(study_variables(study)) || outline_length(outline) >= 2);
    check_types(outline, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(Source) source = source_new();
    size_t length = strcspn(text, "\f");
    SourceFile *main_file = source_add_file(source, "main.cl", g_strndup(text, length));
    SourceFile *other = source_add_file(source, "other.h", g_strdup(text + length));
    g_hash_table_insert(main_file->includes, g_strdup("\"other.h\""), other);
    g_hash_table_insert(other->includes, g_strdup("\"main.cl\""), main_file);
    Error error = {0};
    if (!source_join(source, NULL, &error)) {
        g_assert((error.status == STATUS_BUILD || error.status == STATUS_USAGE) && error.message[0]);
        return 0;
    }
    check_join(source);
    check_study(source, NULL, text);
    g_autoptr(GArray) mispredicted = regions_possibly_mispredicted(source);
    if (mispredicted->len > 0) check_study(source, mispredicted, text);
    return 0;
}
