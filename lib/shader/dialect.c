#include "shader/dialect.h"

#include <math.h>

#define MAX_TRACE_LETTERS 200

// Words and functions of GLSL after ES 3.00. A shader that declares one of these means its own.
static const char later_names[] =
    "buffer shared precise patch sample subroutine coherent restrict readonly writeonly packed noperspective "
    "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 image1D image2D image3D imageCube atomic_uint demote "
    "average addSaturate subtractSaturate absoluteDifference averageRounded multiply32x16 countLeadingZeros "
    "countTrailingZeros fma frexp ldexp bitCount findLSB findMSB bitfieldExtract bitfieldInsert "
    "bitfieldReverse uaddCarry usubBorrow umulExtended imulExtended packUnorm4x8 packSnorm4x8 unpackUnorm4x8 "
    "unpackSnorm4x8 packDouble2x32 unpackDouble2x32 pack8 pack16 pack32 pack64 unpack8 unpack16 unpack32 "
    "noise1 noise2 noise3 noise4 min3 max3 mid3 barrier memoryBarrier imageLoad imageStore imageSize "
    "atomicAdd atomicMin atomicMax textureGather textureQueryLod textureQueryLevels dFdxFine dFdyFine "
    "fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse texture1D texture2D texture3D textureCube texture2DLod "
    "texture2DProj texture3DLod textureCubeLod texture2DGrad shadow1D shadow2D ftransform sampler "
    "interpolateAtCentroid interpolateAtSample interpolateAtOffset float16_t float32_t float64_t int8_t "
    "int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t i8vec2 i8vec3 i8vec4 u8vec2 u8vec3 u8vec4 "
    "i16vec2 i16vec3 i16vec4 u16vec2 u16vec3 u16vec4 i32vec2 i32vec3 i32vec4 u32vec2 u32vec3 u32vec4 "
    "i64vec2 i64vec3 i64vec4 u64vec2 u64vec3 u64vec4 f16vec2 f16vec3 f16vec4 f32vec2 f32vec3 f32vec4 "
    "f64vec2 f64vec3 f64vec4 clockARB";

// Older spellings, which count unless the shader declares the name itself.
static const char *const spellings[][2] = {
    {"main", "runcl_main"},
    {"gl_FragColor", "runcl_color"},
    {"varying", "in"},
    {"texture2D", "texture"},
    {"textureCube", "texture"},
    {"texture3D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"lowp", ""},
    {"mediump", ""},
    {"highp", ""},
    {"__FILE__", "0"},
};

// glslang cannot work these out while it compiles, although browsers can.
static const char unfolded_functions[] =
    "inverse determinant transpose outerProduct matrixCompMult floatBitsToInt floatBitsToUint intBitsToFloat "
    "uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 "
    "sinh cosh tanh asinh acosh atanh";

typedef struct {
    const GArray *tokens;
    GHashTable *replacements; // from a name to its text
    char **before, **after;   // for each token, what goes around it
    bool *is_dropped;
} Edits;

static void clear_trace(void *site) {
    g_free(((TraceSite *)site)->expression);
}

Rewritten rewritten_new(void) {
    Rewritten rewritten = {g_string_new(NULL), g_array_new(false, true, sizeof(int)),
                           g_array_new(false, false, sizeof(TraceSite))};
    g_array_set_clear_func(rewritten.traces, clear_trace);
    return rewritten;
}

void rewritten_clear(Rewritten *rewritten) {
    g_string_free(rewritten->text, true);
    g_array_unref(rewritten->lines);
    g_array_unref(rewritten->traces);
}

void rewritten_add(Rewritten *rewritten, const char *lines) {
    g_string_append(rewritten->text, lines);
    for (; (lines = strchr(lines, '\n')); lines++)
        g_array_set_size(rewritten->lines, rewritten->lines->len + 1);
}

static void add_name(GHashTable *table, Token name, char *value) {
    g_hash_table_insert(table, g_memdup2(&name, sizeof name), value);
}

static GHashTable *set_of_words(const char *words) {
    GHashTable *set = token_table_new_owning(NULL);
    Lexer lexer = {.at = words};
    for (Token word = lexer_next(&lexer); word.kind != TOKEN_END; word = lexer_next(&lexer))
        add_name(set, word, NULL);
    return set;
}

const char *name_as_typed(const char *compiled_name) {
    return compiled_name + (g_str_has_prefix(compiled_name, RENAMED_PREFIX) ? strlen(RENAMED_PREFIX) : 0);
}

static void rename_if_later(Edits *edits, GHashTable *later, Token name) {
    if (g_hash_table_contains(later, &name))
        add_name(edits->replacements, name, g_strdup_printf(RENAMED_PREFIX "%.*s", name.length, name.start));
}

static void choose_names(Edits *edits, const GArray *declared) {
    g_autoptr(GHashTable) later = set_of_words(later_names);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        add_name(edits->replacements, token_first(spellings[i][0]), g_strdup(spellings[i][1]));
    for (guint i = 0; i < declared->len; i++)
        rename_if_later(edits, later, token_at(edits->tokens, g_array_index(declared, Declared, i).name));
    for (guint at = 0; at < edits->tokens->len; at++)
        if (token_is(token_at(edits->tokens, at), "struct"))
            rename_if_later(edits, later, token_at(edits->tokens, at + 1));
}

// glslang takes any `.length` for the method of arrays.
static void rename_length_members(Edits *edits, const GArray *declared) {
    for (guint i = 0; i < declared->len; i++) {
        const Declared *member = &g_array_index(declared, Declared, i);
        if (member->scope == SCOPE_MEMBER && token_is(token_at(edits->tokens, member->name), "length"))
            edits->before[member->name] = g_strdup(RENAMED_PREFIX);
    }
    for (guint at = 1; at < edits->tokens->len; at++)
        if (token_is(token_at(edits->tokens, at - 1), ".") &&
            token_is(token_at(edits->tokens, at), "length") &&
            !token_is(token_at(edits->tokens, at + 1), "("))
            edits->before[at] = g_strdup(RENAMED_PREFIX);
}

// Everything is computed in 32 bits.
static void drop_precisions(Edits *edits) {
    for (guint at = 0; at + 3 < edits->tokens->len; at++)
        if (token_is(token_at(edits->tokens, at), "precision") &&
            token_is(token_at(edits->tokens, at + 3), ";"))
            memset(edits->is_dropped + at, true, 4);
}

static void drop_unfolded_consts(Edits *edits, const GArray *declared) {
    g_autoptr(GHashTable) unfolded = set_of_words(unfolded_functions);
    for (guint i = 0, first_of_type = 0; i < declared->len; i++) {
        const Declared *all = (Declared *)declared->data;
        guint qualifier = all[i].type - 1 - token_is(token_at(edits->tokens, all[i].type - 1), "highp");
        if (all[i].type != all[first_of_type].type) first_of_type = i;
        if (!token_is(token_at(edits->tokens, qualifier), "const")) continue;
        for (guint at = all[i].after_name; at < all[i].end; at++)
            edits->is_dropped[qualifier] |=
                g_hash_table_contains(unfolded, &g_array_index(edits->tokens, Token, at));
        for (; edits->is_dropped[qualifier] && first_of_type <= i; first_of_type++)
            add_name(unfolded, token_at(edits->tokens, all[first_of_type].name), NULL);
        first_of_type = MIN(first_of_type, i);
    }
}

static char *text_between(const Edits *edits, guint first, guint end, size_t most_letters) {
    GString *text = g_string_new(NULL);
    for (guint at = first; at < end && text->len < most_letters; at++) {
        Token token = token_at(edits->tokens, at);
        if (token.follows_space && at > first) g_string_append_c(text, ' ');
        g_string_append_len(text, token.start, token.length);
    }
    return g_string_free(text, false);
}

// A browser zeroes a variable each time its declaration is reached, and glslang forgets where that was. So
// `float x;` becomes `float twin, x = twin;`, and the twin keeps the zero that it starts with.
static void zero_variables(Edits *edits, const GArray *declared) {
    for (guint i = 0; i < declared->len; i++) {
        const Declared *variable = &g_array_index(declared, Declared, i);
        if (variable->scope != SCOPE_LOCAL ||
            !token_is_mark(token_at(edits->tokens, variable->after_name), ",;"))
            continue;
        g_autofree char *sizes = text_between(edits, variable->name + 1, variable->after_name, G_MAXSIZE);
        edits->before[variable->name] = g_strdup_printf("runcl_zero%u%s,", i, sizes);
        edits->after[variable->after_name - 1] = g_strdup_printf("=runcl_zero%u", i);
    }
}

static void number_traces(Edits *edits, const GArray *declared, guint first_trace, GArray *traces) {
    for (guint i = 0; i < declared->len; i++)
        if (token_is(token_at(edits->tokens, g_array_index(declared, Declared, i).name), "TRACE")) return;
    for (guint at = 0; at < edits->tokens->len; at++) {
        Token token = token_at(edits->tokens, at);
        if (!token_is(token, "TRACE") || !token_is(token_at(edits->tokens, at + 1), "(")) continue;
        TraceSite site = {
            text_between(edits, at + 2, after_brackets(edits->tokens, at + 1) - 1, MAX_TRACE_LETTERS),
            token.line};
        edits->after[at + 1] = g_strdup_printf("%uu,", first_trace + traces->len);
        g_array_append_val(traces, site);
    }
}

// glslang works out constants in doubles, and a browser in floats. With each number rounded first, they agree
// on any single operation. Returns false if the token is no plain float.
static bool write_rounded_float(Token token, GString *text) {
    g_autofree char *digits = token.kind == TOKEN_NUMBER ? token_text(token) : NULL;
    if (!digits || strpbrk(digits, "xX") || !strpbrk(digits, ".eE")) return false;
    char *end = NULL;
    float number = (float)g_ascii_strtod(digits, &end);
    if (!isfinite(number) || (*end && g_ascii_strcasecmp(end, "f") != 0)) return false;
    char exact[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(exact, sizeof exact, "%.16e", number));
    return true;
}

static void write_token(const Edits *edits, guint at, GString *text) {
    Token token = token_at(edits->tokens, at);
    Token previous = token_at(edits->tokens, at - 1);
    const char *replacement =
        token.kind == TOKEN_NAME ? g_hash_table_lookup(edits->replacements, &token) : NULL;
    // The lexer is C's, which cuts ^^ in two.
    bool continues_mark = token_is(token, "^") && token_is(previous, "^");
    if (!continues_mark) g_string_append_c(text, ' ');
    if (edits->before[at]) g_string_append(text, edits->before[at]);
    if (replacement)
        g_string_append(text, replacement);
    else if (!write_rounded_float(token, text))
        g_string_append_len(text, token.start, token.length);
    if (edits->after[at]) g_string_append(text, edits->after[at]);
}

void dialect_rewrite(const GArray *tokens, const GArray *declared, guint first_trace, Rewritten *into) {
    g_autoptr(GHashTable) replacements = token_table_new_owning(g_free);
    g_autofree char **before = g_new0(char *, tokens->len);
    g_autofree char **after = g_new0(char *, tokens->len);
    g_autofree bool *is_dropped = g_new0(bool, tokens->len);
    Edits edits = {tokens, replacements, before, after, is_dropped};
    choose_names(&edits, declared);
    rename_length_members(&edits, declared);
    drop_precisions(&edits);
    drop_unfolded_consts(&edits, declared);
    zero_variables(&edits, declared);
    number_traces(&edits, declared, first_trace, into->traces);
    for (guint at = 0; at < tokens->len; at++) {
        int line = token_at(tokens, at).line;
        if (!is_dropped[at]) write_token(&edits, at, into->text);
        if (at + 1 == tokens->len || token_at(tokens, at + 1).line != line) {
            g_string_append_c(into->text, '\n');
            g_array_append_val(into->lines, line);
        }
        g_free(before[at]);
        g_free(after[at]);
    }
}
