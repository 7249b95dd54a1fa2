#include "shader/glslang.h"

#include "source/diagnostics.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>
#include <stdlib.h>

// glslang recurses along a chain of operators, at about a kilobyte a link. Only the pages in use are real.
#define STACK_BYTES ((size_t)1 << 30)

// SPIR-V needs ES 3.10 at least. Desktop GLSL takes what that refuses, such as an int for a float.
static const char *const versions[] = {"#version 310 es\n", "#version 450\n"};

typedef struct {
    const char *text;
    GBytes *words;
    char *log;
} Compilation;

static void generate(Compilation *compilation, glslang_shader_t *shader, int messages) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (glslang_program_link(program, messages)) {
        glslang_spv_options_t options = {.disable_optimizer = true};
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_FRAGMENT, &options);
        compilation->words = g_bytes_new(glslang_program_SPIRV_get_ptr(program),
                                         glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    }
    compilation->log = g_strdup(glslang_program_get_info_log(program));
    glslang_program_delete(program);
}

static void *compile(void *data) {
    Compilation *compilation = data;
    const glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                                   .stage = GLSLANG_STAGE_FRAGMENT,
                                   .client = GLSLANG_CLIENT_OPENGL,
                                   .client_version = GLSLANG_TARGET_OPENGL_450,
                                   .target_language = GLSLANG_TARGET_SPV,
                                   .target_language_version = GLSLANG_TARGET_SPV_1_0,
                                   .code = compilation->text,
                                   .default_version = 100,
                                   .default_profile = GLSLANG_NO_PROFILE,
                                   .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                                   .resource = glslang_default_resource()};
    // It counts its callers, and keeps its tables of built-in functions for the next shader.
    glslang_initialize_process();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input))
        generate(compilation, shader, (int)input.messages);
    else
        compilation->log = g_strdup(glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return NULL;
}

static void compile_on_large_stack(Compilation *compilation) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // The address space may be limited.
    if (pthread_create(&thread, &attributes, compile, compilation) == 0)
        pthread_join(thread, NULL);
    else
        compile(compilation);
    pthread_attr_destroy(&attributes);
}

void glslang_warm_up(void) {
    g_autofree char *text = g_strconcat(versions[0], "void main() {}\n", NULL);
    Compilation compilation = {.text = text};
    compile(&compilation);
    g_bytes_unref(compilation.words);
    g_free(compilation.log);
}

// One line of the log, such as "ERROR: 0:12: 'x' : undeclared identifier".
typedef struct {
    int line; // of the code without its version; 0 if it names none
    char *subject, *message;
} Complaint;

static void complaint_clear(Complaint *complaint) {
    g_free(complaint->subject);
    g_free(complaint->message);
}

static Complaint first_complaint(const char *log) {
    g_autoptr(GRegex) regex =
        g_regex_new("^ERROR: (?:0:(\\d+): '(.*?)' : *)?(.*?) *$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    // The linker puts the names of the functions on the next line.
    g_autoptr(GString) joined = g_string_new(log);
    g_string_replace(joined, ":\n    ", ": ", 0);
    g_string_replace(joined, ": \n    ", ": ", 0);
    if (!g_regex_match(regex, joined->str, 0, &match)) return (Complaint){0, g_strdup(""), g_strdup(log)};
    g_autofree char *line = g_match_info_fetch(match, 1);
    return (Complaint){MAX((int)strtol(line, NULL, 10) - 1, 0), g_match_info_fetch(match, 2),
                       g_match_info_fetch(match, 3)};
}

// Without the words of glslang's own that would only puzzle.
static char *message_of(const Complaint *complaint, bool is_own_line) {
    static const char *const changes[][2] = {
        {RENAMED_PREFIX, ""},
        {"runcl_color", "gl_FragColor"},
        {"runcl_main", "main"},
        {" temp ", ""},
        {" global ", ""},
        {"highp ", ""},
        {"  ", " "},
        {"Linking fragment stage: ", ""},
        {"memory exhausted",
         "statements nest too deeply here; shorten the chain of else if, or use a switch"}};
    GString *text = g_string_new(complaint->message);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        g_string_replace(text, changes[i][0], changes[i][1], 0);
    char *twin = strstr(text->str, "runcl_zero");
    if (twin) g_string_truncate(text, (size_t)(twin - text->str));
    if (*complaint->subject && !g_str_has_prefix(complaint->subject, "runcl_zero")) {
        g_autofree char *subject = g_strdup_printf("'%s': ", complaint->subject);
        g_string_prepend(text, subject);
        g_string_replace(text, RENAMED_PREFIX, "", 0);
    }
    if (is_own_line && g_str_has_prefix(complaint->subject, "main"))
        g_string_append(text, "; give it the parameters that it has on Shadertoy");
    else if (is_own_line && complaint->line > 0)
        g_string_assign(
            text, "the code ends too soon; look for a bracket that is not closed, or a missing semicolon");
    return g_string_free(text, false);
}

static void report(const Complaint *complaint, const Rewritten *code, Source *source,
                   const SourceFile *file) {
    bool has_line = complaint->line > 0 && (guint)complaint->line <= code->lines->len;
    Place place = source_place(source, has_line ? g_array_index(code->lines, int, complaint->line - 1) : 0);
    g_autofree char *message = message_of(complaint, !place.file);
    const char *name = name_as_typed(complaint->subject);
    if (place.file)
        diagnostic_append(source->log, source, place, diagnostic_column(token_first(name), place), "error",
                          message);
    else
        g_string_append_printf(source->log, "%s: error: %s\n", file->path, message);
}

GBytes *glslang_compile(const Rewritten *code, Source *source, const SourceFile *file) {
    Complaint furthest = {.line = -1};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_autofree char *text = g_strconcat(versions[i], code->text->str, NULL);
        Compilation compilation = {.text = text};
        compile_on_large_stack(&compilation);
        g_autofree char *log = compilation.log;
        if (compilation.words) {
            complaint_clear(&furthest);
            return compilation.words;
        }
        // The version that gets further is likely the one that the code is written in.
        Complaint complaint = first_complaint(log);
        bool is_further = complaint.line > furthest.line;
        complaint_clear(is_further ? &furthest : &complaint);
        if (is_further) furthest = complaint;
    }
    report(&furthest, code, source, file);
    complaint_clear(&furthest);
    return NULL;
}
