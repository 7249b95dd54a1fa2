#include "shader/surround.h"

#include "shader/shader.h"
#include "shader/uniforms.h"
#include "source/code.h"
#include "source/diagnostics.h"
#include "spirv/lower_options.h"

#include <stdlib.h>

// glslang recurses over an expression. These keep it within its stack, at many times what shaders have.
#define MAX_TOKENS 2000000
#define MAX_DEPTH 1000

// The shortest shaders define mainImage as a macro, so a call of it goes through the preprocessor.
#define CALL_MARK "runcl_call"
static const char call_text[] = CALL_MARK " mainImage(runcl_result, gl_FragCoord.xy);";

static const char head[] = "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"
                           "precision highp float; precision highp int; precision highp sampler2D;\n"
                           "precision highp samplerCube; precision highp sampler3D;\n";

// What the tab's code holds.
typedef struct {
    const GArray *tokens;
    GArray *declared;
    GHashTable *names, *globals; // from each name that occurs, and each that is declared outside all braces
    bool has_output;
} Contents;

static bool mentions(const Contents *contents, const char *name) {
    Token token = token_first(name);
    return g_hash_table_contains(contents->names, &token);
}

// Its last declaration, or NULL.
static const Declared *find_global(const Contents *contents, const char *name) {
    Token token = token_first(name);
    return g_hash_table_lookup(contents->globals, &token);
}

static bool lacks(const Contents *contents, const char *name) {
    return mentions(contents, name) && !find_global(contents, name);
}

// The tokens must not move while it is used.
static Contents survey(const GArray *tokens) {
    Contents contents = {tokens, declarations_find(tokens), token_table_new(NULL), token_table_new(NULL),
                         false};
    for (guint at = 0; at < tokens->len; at++)
        if (token_at(tokens, at).kind == TOKEN_NAME)
            g_hash_table_add(contents.names, &g_array_index(tokens, Token, at));
    for (guint i = 0; i < contents.declared->len; i++) {
        Declared *declared = &g_array_index(contents.declared, Declared, i);
        if (declared->scope != SCOPE_GLOBAL) continue;
        g_hash_table_insert(contents.globals, &g_array_index(tokens, Token, declared->name), declared);
        contents.has_output |= token_is(token_at(tokens, declared->type - 1), "out") ||
                               token_is(token_at(tokens, declared->type - 2), "out");
    }
    return contents;
}

static void contents_clear(Contents *contents) {
    g_array_unref(contents->declared);
    g_hash_table_unref(contents->names);
    g_hash_table_unref(contents->globals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

G_GNUC_PRINTF(2, 3) static void add_lines(Rewritten *into, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *lines = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rewritten_add(into, lines);
}

static void add_tracers(Rewritten *into) {
    static const struct {
        const char *scalar, *vector, *to_bits;
        int number;
    } kinds[] = {{"float", "vec", "floatBitsToUint", 0},
                 {"int", "ivec", "", 1},
                 {"uint", "uvec", "", 2},
                 {"bool", "bvec", "", 1}};
    static const char *const padding[] = {", 0, 0, 0", ", 0, 0", ", 0", ""};
    add_lines(into, "void " HOST_FUNCTION_PREFIX
                    "trace(const in uint site, const in uint type, const in uvec4 bits) {}\n");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (int count = 1; count <= 4; count++) {
            g_autofree char *type =
                count == 1 ? g_strdup(kinds[i].scalar) : g_strdup_printf("%s%d", kinds[i].vector, count);
            add_lines(into,
                      "%s TRACE(uint site, %s x) { " HOST_FUNCTION_PREFIX
                      "trace(site, %du, uvec4(%s(x)%s)); return x; }\n",
                      type, type, 4 * kinds[i].number + count - 1, kinds[i].to_bits, padding[count - 1]);
        }
    }
}

static void add_declarations(const PictureOptions *options, TabKind tab, const Contents *contents,
                             Rewritten *into) {
    static const char *const samplers[] = {
        [SAMPLER_FLAT] = "2D", [SAMPLER_CUBE] = "Cube", [SAMPLER_VOLUME] = "3D"};
    rewritten_add(into, head);
    for (const StandardUniform *uniform = standard_uniforms; uniform->name; uniform++)
        if (uniform->declaration && lacks(contents, uniform->name))
            add_lines(into, "uniform %s;\n", uniform->declaration);
    for (int index = 0; index < CHANNEL_COUNT; index++) {
        g_autofree char *name = g_strdup_printf("iChannel%d", index);
        if (lacks(contents, name))
            add_lines(into, "uniform sampler%s %s;\n", samplers[channel_at(options, tab, index).kind], name);
    }
    if (!contents->has_output || mentions(contents, "runcl_color"))
        add_lines(into, "out vec4 runcl_color;\n");
    if (lacks(contents, "st_assert"))
        add_lines(into, "void st_assert(bool a) {}\nvoid st_assert(bool a, int b) {}\n");
    if (lacks(contents, "TRACE")) add_tracers(into);
}

static bool takes_one_argument(const Contents *contents, const Declared *function) {
    for (guint at = function->after_name, end = after_brackets(contents->tokens, at); at < end; at++)
        if (token_is(token_at(contents->tokens, at), ",")) return false;
    return true;
}

// What main() does, or NULL if the tab has no function for it to call.
static const char *choose_call(TabKind tab, const Contents *contents) {
    if (tab == TAB_CUBE)
        return find_global(contents, "mainCubemap")
                   ? "mainCubemap(runcl_result, gl_FragCoord.xy, vec3(0), normalize(" DIRECTION_INPUT "));"
                   : NULL;
    if (tab != TAB_SOUND) return find_global(contents, "mainImage") ? call_text + strlen(CALL_MARK) : NULL;
    const Declared *function = find_global(contents, "mainSound");
    if (!function) return NULL;
    return takes_one_argument(contents, function) ? "runcl_result.xy = mainSound(gl_FragCoord.x);"
                                                  : "runcl_result.xy = mainSound(" SAMPLE_INPUT
                                                    ", gl_FragCoord.x);";
}

static bool refuse_lack_of_main(const SourceFile *file, TabKind tab, Error *error) {
    const char *wanted = "void mainImage(out vec4 fragColor, in vec2 fragCoord)";
    if (tab == TAB_CUBE)
        wanted = "void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 origin, in vec3 direction)";
    if (tab == TAB_SOUND) wanted = "vec2 mainSound(int sample, float time)";
    return fail(error, STATUS_BUILD, "%s has no function for runcl to call; define %s", file->path, wanted);
}

static bool report(Source *source, Token token, const char *message, Error *error) {
    Place place = source_place(source, token.line);
    diagnostic_append(source->log, source, place, place.file ? diagnostic_column(token, place) : 0, "error",
                      message);
    return fail(error, STATUS_BUILD, "%s does not build", ((SourceFile *)source->files->pdata[0])->path);
}

static bool report_directive(Source *source, Token token, Error *error) {
    g_autofree char *text = token_text(token);
    const char *problem = source_problem(source, text);
    if (problem) return report(source, token, problem, error);
    g_autofree char *message =
        g_str_has_prefix(text, "#error") ? g_strdup(text) : g_strdup_printf("'%s' is no directive", text);
    return report(source, token, message, error);
}

static bool is_printable(Token token) {
    for (int i = 0; i < token.length; i++)
        if (!g_ascii_isprint(token.start[i])) return false;
    return true;
}

// Moves what follows the mark into `call`.
static bool sort_tokens(Source *source, const GArray *all, GArray *code, GArray *call, GStringChunk *texts,
                        Error *error) {
    GArray *into = code;
    int depth = 0;
    for (guint at = 0; at < all->len; at++) {
        Token token = token_at(all, at);
        depth += token_is_mark(token, "([{") - token_is_mark(token, ")]}");
        if (depth > MAX_DEPTH)
            return report(source, token, "brackets nest over " G_STRINGIFY(MAX_DEPTH) " deep here", error);
        if (at > MAX_TOKENS)
            return report(source, token,
                          "the tab has over " G_STRINGIFY(MAX_TOKENS) " tokens by here; shorten it", error);
        if (token.kind != TOKEN_DIRECTIVE && !is_printable(token))
            return report(source, token,
                          "outside comments, GLSL has only printable ASCII; look for a control code, or an "
                          "unusual space or dash",
                          error);
        if (token_is(token, "__LINE__")) {
            g_autofree char *number = g_strdup_printf("%d", source_place(source, token.line).line);
            token = (Token){TOKEN_NUMBER, (int)strlen(number), g_string_chunk_insert(texts, number),
                            .line = token.line};
        }
        if (into == call) token.line = 0;
        if (token_is(token, CALL_MARK))
            into = call;
        else if (token.kind != TOKEN_DIRECTIVE)
            g_array_append_val(into, token);
        else
            return report_directive(source, token, error);
    }
    return true;
}

static void add_tokens(GArray *tokens, const char *text) {
    Lexer lexer = {.at = text};
    for (Token token = lexer_next_whole(&lexer); token.kind != TOKEN_END; token = lexer_next_whole(&lexer))
        g_array_append_val(tokens, token);
}

// The site has put its call both before and after the code. So a macro called mainImage is meant either for
// the call or, if it declares a function, for the definition.
static bool is_macro_for_call(const GArray *call) {
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(Token));
    add_tokens(plain, call_text + strlen(CALL_MARK));
    for (guint at = 0; at < call->len; at++)
        if (token_is(token_at(call, at), "void")) return false;
    return call->len != plain->len || !token_is(token_at(call, 0), "mainImage");
}

// Returns false if there is nothing to call.
static bool add_main(TabKind tab, GArray *tokens, const GArray *call) {
    g_auto(Contents) contents = survey(tokens);
    if (find_global(&contents, "main") && tab < TAB_CUBE) {
        add_tokens(tokens, "void runcl_entry() { main(); }");
        return true;
    }
    bool calls_macro = tab < TAB_CUBE && is_macro_for_call(call);
    const char *plain_call = calls_macro ? NULL : choose_call(tab, &contents);
    if (!calls_macro && !plain_call) return false;
    add_tokens(tokens, "in vec3 " DIRECTION_INPUT "; flat in int " SAMPLE_INPUT ";"
                       "void runcl_entry() { vec4 runcl_result = vec4(0, 0, 0, 1);");
    if (plain_call)
        add_tokens(tokens, plain_call);
    else
        g_array_append_vals(tokens, call->data, call->len);
    add_tokens(tokens, "runcl_color = runcl_result; }");
    return true;
}

static bool join_tab(const PictureOptions *options, Source *source, TabKind tab, Error *error) {
    SourceFile call = {.path = "runcl", .text = (char *)call_text};
    SourceFile *files[] = {tab_file(options, source, TAB_COMMON), tab_file(options, source, tab), &call,
                           NULL};
    bool ok = source_join_tab(source, files[0] ? files : files + 1, options, false, error);
    for (guint i = 0; i < source->places->len; i++)
        if (g_array_index(source->places, Place, i).file == &call)
            g_array_index(source->places, Place, i) = (Place){files[1], 1};
    return ok;
}

bool surround_tab(const PictureOptions *options, Source *source, TabKind tab, guint first_trace,
                  Rewritten *into, Error *error) {
    g_auto(Code) code = {0};
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    g_autoptr(GArray) call = g_array_new(false, false, sizeof(Token));
    if (!join_tab(options, source, tab, error) || !code_read(&code, source, NULL, error) ||
        !sort_tokens(source, code.tokens, tokens, call, code.texts, error))
        return false;
    if (!add_main(tab, tokens, call)) return refuse_lack_of_main(tab_file(options, source, tab), tab, error);

    g_auto(Contents) contents = survey(tokens);
    add_declarations(options, tab, &contents, into);
    dialect_rewrite(tokens, contents.declared, first_trace, into);
    // The user's own main() has another name by now, so only the globals' initial values come before this.
    rewritten_add(into, "void main() { runcl_entry(); }\n");
    return true;
}
