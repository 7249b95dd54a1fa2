#include "cl/program.h"

#include "cl/api.h"

Program *program_new(void) {
    Program *program = g_rc_box_new0(Program);
    program->signatures = signatures_new();
    return program;
}

static void clear_program(void *data) {
    Program *program = data;
    if (program->handle) clReleaseProgram(program->handle);
    signatures_clear(&program->signatures);
    g_free(program->log);
}

Program *program_ref(Program *program) {
    return g_rc_box_acquire(program);
}

void program_unref(Program *program) {
    if (program) g_rc_box_release_full(program, clear_program);
}
