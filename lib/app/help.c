// --help and --version. The man page and the completion are made from this text.
#include "app/command.h"

#include "base/version.h"
#include "options/table.h"

#include <stdio.h>

#define NAME_COLUMNS 26

static void print_option(const Option *option) {
    g_autoptr(GString) name = g_string_new("      ");
    if (option->letter) g_string_printf(name, "  -%c, ", option->letter);
    g_string_append_printf(name, "--%s", option->name);
    if (option->value_name)
        g_string_append_printf(name, g_str_has_prefix(option->value_name, "[=") ? "%s" : " %s",
                               option->value_name);
    printf("%-*s  %s\n", NAME_COLUMNS, name->str, option->help);
}

int command_help(void) {
    puts("Usage: runcl [options] input.cl output\n"
         "\n"
         "Builds an OpenCL kernel, runs it on a GPU or a CPU, and writes the picture.\n"
         "The smallest one is: kernel void render(int width, int height, global float *out)\n"
         "The input may also be a Shadertoy shader (.glsl or .frag) or an export (.json).\n"
         "The output's extension picks the format; f%04d.png numbers frames; - is standard input or output.\n"
         "In the source, '#pragma runcl OPTION VALUE' sets any option that describes the picture.");
    for (const Option *option = option_table; option->help; option++) {
        if (option->name)
            print_option(option);
        else
            printf("\n%s:\n", option->help);
    }
    return STATUS_OK;
}

int command_version(void) {
    printf("runcl %s\nbuild type: %s\nCFLAGS: %s\nLDFLAGS: %s\n", runcl_version, runcl_build_type,
           runcl_cflags, runcl_ldflags);
    return STATUS_OK;
}
