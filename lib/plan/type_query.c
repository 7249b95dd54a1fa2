#include "plan/type_query.h"

#include "source/excerpt.h"
#include "source/typedefs.h"

#include <string.h>

enum { ANSWER_BYTES, ANSWER_OFFSET, ANSWER_NUMBER, ANSWERS_PER_NODE };
#define LANE_CODES 32 // a number's code is its scalar times this, plus its lanes

// One thing asked about.
typedef struct {
    char field[NAME_BYTES]; // "" for an array's element or a whole type
    guint end;              // the index after its last descendant
    bool is_enumerator;     // its value is the answer for the offset
    bool is_alternative;
} Node;

struct TypeQuery {
    char *declarations;
    GString *undefines; // of macros that came after a field of the same name
    GString *text;
    GString *body;
    GArray *nodes;
    GHashTable *roots; // an argument's type name -> its node's index + 1
    // While the text is being made:
    GPtrArray *names; // of the types that are asked about
    GHashTable *typedefs;
    const Macros *macros;
    guint root;
};

static bool is_full(const TypeQuery *query) {
    return query->nodes->len >= TYPE_QUERY_MAX_NODES ||
           query->body->len > (size_t)TYPE_QUERY_MAX_NODES * 1024;
}

static void ask_inside(TypeQuery *query, const char *path, Declaration declaration, int depth);

static void ask(TypeQuery *query, const char *path, const char *field, Declaration declaration, int depth) {
    guint index = query->nodes->len;
    if (index >= TYPE_QUERY_MAX_NODES) return;
    Node node = {.is_enumerator = declaration.is_enumerator,
                 .is_alternative = *field && declaration.is_alternative};
    g_strlcpy(node.field, field, sizeof node.field);
    g_array_append_val(query->nodes, node);
    if (declaration.is_enumerator)
        g_string_append_printf(query->body, "runcl_answers[%u] = 1; runcl_answers[%u] = (long)%s;\n",
                               index * ANSWERS_PER_NODE + ANSWER_BYTES,
                               index * ANSWERS_PER_NODE + ANSWER_OFFSET, field);
    else
        g_string_append_printf(query->body, "RUNCL_ASK(%u, runcl_type_%u, %s)\n", index * ANSWERS_PER_NODE,
                               query->root, path);
    ask_inside(query, path, declaration, depth + 1);
    g_array_index(query->nodes, Node, index).end = query->nodes->len;
}

static void ask_inside(TypeQuery *query, const char *path, Declaration declaration, int depth) {
    if (depth > 2 * TYPEDEFS_MAX_DEPTH || is_full(query)) return;
    if (declaration.array_dimensions-- > 0) {
        g_autofree char *element = g_strconcat(path, "[0]", NULL);
        ask(query, element, "", declaration, depth);
        return;
    }
    if (declaration.is_pointer) return;
    for (guint i = 0; declaration.fields && i < declaration.fields->len; i++) {
        const Declaration *field = declaration.fields->pdata[i];
        g_autofree char *member = g_strconcat(path, ".", field->name, NULL);
        if (macro_is_defined(macros_find(query->macros, token_first(field->name))))
            g_string_append_printf(query->undefines, "#undef %s\n", field->name);
        ask(query, member, field->alias ? field->alias : field->name, *field, depth);
    }
    if (declaration.fields || !declaration.base) return;
    const Declaration *base = g_hash_table_lookup(query->typedefs, declaration.base);
    if (base) ask_inside(query, path, *base, depth + 1);
}

static char *base_name(const Argument *argument) {
    return g_strstrip(g_strndup(argument->type_name, strcspn(argument->type_name, "*")));
}

static void ask_about_argument(TypeQuery *query, const Argument *argument) {
    g_autofree char *name = base_name(argument);
    g_autofree char *tagged = g_strconcat("struct ", name, NULL);
    bool is_bare_tag =
        !g_hash_table_contains(query->typedefs, name) && g_hash_table_contains(query->typedefs, tagged);
    Declaration whole = {.base = is_bare_tag ? tagged : name};
    query->root = query->nodes->len;
    g_hash_table_insert(query->roots, g_strdup(argument->type_name), GUINT_TO_POINTER(query->root + 1));
    const Declaration *named = g_hash_table_lookup(query->typedefs, whole.base);
    if (named && named->is_pointer && named->base) whole.base = named->base;
    g_string_append_printf(query->text, "typedef struct { %s it; } runcl_type_%u;\n", whole.base,
                           query->root);
    g_ptr_array_add(query->names, g_strdup(whole.base));
    ask(query, "it", "", whole, 0);
}

static bool is_sampler(const TypeQuery *query, const char *name) {
    for (int depth = 0; name && depth < TYPEDEFS_MAX_DEPTH; depth++) {
        if (g_str_equal(name, "sampler_t")) return true;
        const Declaration *declaration = g_hash_table_lookup(query->typedefs, name);
        name = declaration ? declaration->base : NULL;
    }
    return false;
}

static void start_text(TypeQuery *query) {
    g_string_append_printf(
        query->text,
        "#define RUNCL_IS(x, type, code) __builtin_types_compatible_p(__typeof__(x), type) ? code :\n"
        "#define RUNCL_ANY(x, t, code) RUNCL_IS(x, t, code + 1) RUNCL_IS(x, t##2, code + 2) RUNCL_IS(x, "
        "t##3, code + 3)"
        " RUNCL_IS(x, t##4, code + 4) RUNCL_IS(x, t##8, code + 8) RUNCL_IS(x, t##16, code + 16)\n"
        "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
        "#define RUNCL_DOUBLE(x) RUNCL_ANY(x, double, %d)\n#else\n#define RUNCL_DOUBLE(x)\n#endif\n"
        "#define RUNCL_NUMBER(x) RUNCL_DOUBLE(x) RUNCL_IS(x, signed char, %d) RUNCL_IS(x, bool, %d)",
        SCALAR_F64 * LANE_CODES, SCALAR_I8 * LANE_CODES + 1, SCALAR_U8 * LANE_CODES + 1);
    for (Scalar scalar = 0; scalar < SCALAR_F64; scalar++)
        if (scalar != SCALAR_F16)
            g_string_append_printf(query->text, " RUNCL_ANY(x, %s, %d)", scalars[scalar].name,
                                   (int)scalar * LANE_CODES);
    // Without cl_khr_fp16 there are no vectors of halves, but a struct may still hold single ones.
    g_string_append_printf(query->text, " RUNCL_IS(x, half, %d)", SCALAR_F16 * LANE_CODES + 1);
    g_string_append(query->text,
                    " 0\n#define RUNCL_ASK(n, type, path) runcl_answers[n] = sizeof(((type *)0)->path);"
                    " runcl_answers[n + 1] = __builtin_offsetof(type, path);"
                    " runcl_answers[n + 2] = RUNCL_NUMBER(((type *)0)->path);\n");
}

static TypeQuery *new_query(const Outline *outline) {
    TypeQuery *query = g_new(TypeQuery, 1);
    *query = (TypeQuery){.undefines = g_string_new(NULL),
                         .text = g_string_new(NULL),
                         .body = g_string_new(NULL),
                         .nodes = g_array_new(false, false, sizeof(Node)),
                         .roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .names = g_ptr_array_new_with_free_func(g_free),
                         .typedefs = typedefs_find(outline),
                         .macros = outline->code.macros};
    start_text(query);
    return query;
}

TypeQuery *type_query_new(Signatures *signatures, const Outline *outline) {
    TypeQuery *query = NULL;
    for (guint i = 0; i < signatures->arguments->len; i++) {
        Argument *argument = &g_array_index(signatures->arguments, Argument, i);
        if (argument->kind > ARGUMENT_LOCAL) continue;
        g_autofree char *name = base_name(argument);
        Type type;
        if (type_from_name(g_str_equal(name, "void") ? "uchar" : name, &type)) {
            argument->type = (int)signatures->types->len;
            g_array_append_val(signatures->types, type);
            continue;
        }
        if (!query) query = new_query(outline);
        if (is_sampler(query, name)) argument->kind = ARGUMENT_UNSUPPORTED; // PoCL crashes on it
        if (argument->kind <= ARGUMENT_LOCAL && !g_hash_table_contains(query->roots, argument->type_name))
            ask_about_argument(query, argument);
    }
    if (query && query->nodes->len == 0) g_clear_pointer(&query, type_query_free);
    if (!query) return NULL;
    query->declarations = excerpt_for_types(outline, query->names);
    g_string_append_printf(query->text,
                           "kernel void " TYPE_QUERY_KERNEL "(global ulong *runcl_answers) {\n%s}\n",
                           query->body->str);
    return query;
}

char *type_query_program(const TypeQuery *query) {
    return g_strconcat(query->declarations, query->text->str, NULL);
}

char *type_query_program_after(const TypeQuery *query, const char *whole) {
    return g_strconcat(whole, query->undefines->str, query->text->str, NULL);
}

size_t type_query_answer_count(const TypeQuery *query) {
    return (size_t)query->nodes->len * ANSWERS_PER_NODE;
}

static void add_type(const TypeQuery *query, const uint64_t *answers, guint index, size_t outer_offset,
                     GArray *types) {
    const Node *node = &g_array_index(query->nodes, Node, index);
    const uint64_t *answer = answers + (size_t)index * ANSWERS_PER_NODE;
    uint64_t code = answer[ANSWER_NUMBER];
    Type type = code ? type_number((Scalar)(code / LANE_CODES), (int)(code % LANE_CODES)) : (Type){0};
    type.bytes = answer[ANSWER_BYTES];
    type.offset = answer[ANSWER_OFFSET] - outer_offset;
    type.is_alternative = node->is_alternative;
    g_strlcpy(type.field, node->field, sizeof type.field);
    if (node->is_enumerator) {
        type.kind = TYPE_ENUMERATOR;
        type.value = (int64_t)answer[ANSWER_OFFSET];
    }
    guint place = types->len;
    g_array_set_size(types, place + 1);
    for (guint child = index + 1; child < node->end; child = g_array_index(query->nodes, Node, child).end) {
        if (answers[(size_t)child * ANSWERS_PER_NODE + ANSWER_BYTES] == 0) continue; // an empty array
        const Node *inner = &g_array_index(query->nodes, Node, child);
        if (!inner->is_enumerator) type.kind = *inner->field ? TYPE_STRUCT : TYPE_ARRAY;
        add_type(query, answers, child, answer[ANSWER_OFFSET], types);
    }
    type.nodes = (int)(types->len - place);
    g_array_index(types, Type, place) = type;
}

void type_query_apply(const TypeQuery *query, const uint64_t *answers, Signatures *signatures) {
    for (guint i = 0; i < signatures->arguments->len; i++) {
        Argument *argument = &g_array_index(signatures->arguments, Argument, i);
        guint root = GPOINTER_TO_UINT(g_hash_table_lookup(query->roots, argument->type_name));
        if (root == 0 || root > query->nodes->len) continue;
        argument->type = (int)signatures->types->len;
        add_type(query, answers, root - 1, 0, signatures->types);
    }
}

void type_query_free(TypeQuery *query) {
    if (!query) return;
    g_free(query->declarations);
    g_ptr_array_unref(query->names);
    g_string_free(query->undefines, true);
    g_string_free(query->text, true);
    g_string_free(query->body, true);
    g_array_unref(query->nodes);
    g_hash_table_unref(query->roots);
    g_hash_table_unref(query->typedefs);
    g_free(query);
}
