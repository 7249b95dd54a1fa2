#include "widen/clang.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Debian's numbered programs, with the version that the tests use first, and then any others.
static const char *const suffixes[] = {"-15", "-16", "-17", "-18", "-19", "-20", "-21", "-14", ""};

bool clang_find(ClangTools *tools, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *clang = g_strconcat("clang", suffixes[i], NULL);
        g_autofree char *translator = g_strconcat("llvm-spirv", suffixes[i], NULL);
        *tools = (ClangTools){g_find_program_in_path(clang), g_find_program_in_path(translator)};
        if (tools->clang && tools->translator) return true;
        clang_tools_clear(tools);
    }
    return fail(error, STATUS_BUILD,
                "lanes need clang and llvm-spirv of one version; install them, for example with: sudo apt "
                "install clang-15 llvm-spirv-15");
}

void clang_tools_clear(ClangTools *tools) {
    g_clear_pointer(&tools->clang, g_free);
    g_clear_pointer(&tools->translator, g_free);
}

// A program's standard streams, as files in memory.
typedef struct {
    int input, output, log;
} Streams;

static void streams_clear(Streams *streams) {
    close(streams->input);
    close(streams->output);
    close(streams->log);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Streams, streams_clear)

static GBytes *content_of(int file) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, false, NULL);
    return mapped ? g_mapped_file_get_bytes(mapped) : g_bytes_new(NULL, 0);
}

static bool report_failure(const char *program, int log, Error *error) {
    g_autoptr(GBytes) bytes = content_of(log);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *name = g_path_get_basename(program);
    const char *marked = text ? strstr(text, "error: ") : NULL;
    const char *cause = marked ? marked + strlen("error: ") : text ? text : "it gave no reason";
    return fail(error, STATUS_BUILD, "%s stopped: %.*s", name, (int)MIN(strcspn(cause, "\n"), 200), cause);
}

static GBytes *run_filter(const char *const *words, GBytes *input, Error *error) {
    g_auto(Streams) streams = {memfd_create("input", MFD_CLOEXEC), memfd_create("output", MFD_CLOEXEC),
                               memfd_create("log", MFD_CLOEXEC)};
    size_t bytes = 0;
    const void *data = g_bytes_get_data(input, &bytes);
    if (streams.output < 0 || streams.log < 0 || pwrite(streams.input, data, bytes, 0) != (ssize_t)bytes) {
        error_set(error, STATUS_DEVICE, "cannot start %s: %s", words[0], g_strerror(errno));
        return NULL;
    }
    g_autoptr(GError) problem = NULL;
    GPid child = 0;
    if (!g_spawn_async_with_fds(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                                streams.input, streams.output, streams.log, &problem)) {
        error_set(error, STATUS_DEVICE, "%s", problem->message);
        return NULL;
    }
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status == 0) return content_of(streams.output);
    report_failure(words[0], streams.log, error);
    if (!WIFEXITED(status) && WTERMSIG(status) != SIGABRT && WTERMSIG(status) != SIGSEGV)
        error->status = STATUS_DEVICE;
    return NULL;
}

GBytes *clang_compile(const ClangTools *tools, const char *text, const char *options, Error *error) {
    // Optimised code has instructions that llvm-spirv lacks, and the driver optimises anyway.
    const char *const first[] = {tools->clang, "-target", "spir64", "-x", "cl", "-cl-std=CL1.2", NULL};
    const char *const last[] = {
        "-O0", "-Xclang", "-disable-O0-optnone", "-g0", "-w", "-c", "-emit-llvm", "-", "-o", "-", NULL};
    g_auto(GStrv) given = NULL;
    if (!g_shell_parse_argv(options, NULL, &given, NULL)) {
        error_set(error, STATUS_BUILD, "--cl-options has a quote that is not closed");
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)first);
    g_strv_builder_addv(builder, (const char **)given);
    g_strv_builder_addv(builder, (const char **)last);
    g_auto(GStrv) compile = g_strv_builder_end(builder);
    g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
    g_autoptr(GBytes) bitcode = run_filter((const char *const *)compile, source, error);
    const char *const translate[] = {tools->translator, "--spirv-mem2reg", "-", "-o", "-", NULL};
    return bitcode ? run_filter(translate, bitcode, error) : NULL;
}
