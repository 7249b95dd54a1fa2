// Joining a source and reading its outline, traits and types. The first line names an argument's type, and
// what follows a form feed is the file "other.h".
#include "options/job.h"
#include "plan/bounds.h"
#include "plan/traits.h"
#include "plan/type_query.h"
#include "plan/variables.h"
#include "source/source.h"

#include <string.h>

static void check_layout(const Outline *outline, const char *type_name) {
    Signatures signatures = signatures_new();
    Argument argument = {.kind = ARGUMENT_GLOBAL};
    g_strlcpy(argument.type_name, type_name, MIN(strcspn(type_name, "\n") + 1, NAME_BYTES));
    g_array_append_val(signatures.arguments, argument);
    g_autoptr(TypeQuery) query = type_query_new(&signatures, outline);
    if (query) {
        size_t count = type_query_answer_count(query);
        g_autofree uint64_t *answers = g_new(uint64_t, count);
        for (size_t i = 0; i < count; i++) answers[i] = 1; // every branch is compiled, and all is a char
        type_query_apply(query, answers, &signatures);
        const Type *type = argument_type(&signatures, (Argument *)signatures.arguments->data);
        g_assert(type->nodes <= TYPE_QUERY_MAX_NODES && (guint)type->nodes == signatures.types->len - 1);
    }
    signatures_clear(&signatures);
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
        g_assert(error.status == STATUS_BUILD && error.message[0]);
        return 0;
    }
    guint lines = 0;
    for (size_t i = 0; i < source->text->len; i++) lines += source->text->str[i] == '\n';
    g_assert(lines == source->places->len);

    g_autoptr(Outline) outline = outline_new(source->text->str);
    Traits traits = traits_of(outline, "render");
    g_assert(traits.dimensions >= 1 && traits.dimensions <= 3);
    g_assert(traits_texels(outline, "render", "photo", false) <= TEXELS_SIGNED);
    g_assert(bounds_own_elements(outline, "render", "out") < 100 || strstr(text, "vstore"));
    g_autoptr(Job) job = job_new();
    g_assert(!variables_exist(variables_of(outline, &job->picture)) || outline->tokens->len > 2);
    check_layout(outline, text);
    return 0;
}
