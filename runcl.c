// runcl [options] input.cl output: parses the command line, and hands it to the command that it asks for.
#include "app/command.h"
#include "app/report.h"
#include "base/clock.h"
#include "options/words.h"
#include "worker/serve.h"
#include "worker/warm.h"

#include <stdio.h>

static int dispatch(Command *command) {
    const Job *flags = command->flags;
    if (flags->command.list) return command_list(command);
    if (flags->command.merge) return command_merge(command);
    if (!flags->picture.source) return STATUS_OK; // only --keep-warm 0
    if (flags->command.unpack) return command_unpack(command);
    if (flags->command.bench) return command_bench(command);
    if (flags->command.tune) return command_tune(command);
    if (flags->command.sweeps->len > 0) return command_sweep(command);
    if (flags->command.watch) return command_watch(command);
    return devices_are_several(&flags->device) && !flags->command.show ? command_team(command)
                                                                       : command_render(command);
}

static int run(Command *command, Job *flags) {
    g_autofree Report *failure = g_new0(Report, 1);
    if (!job_apply_words(flags, command->words, false, &failure->error))
        return report_print(command, failure, NULL);
    if (flags->command.help) return command_help();
    if (flags->command.version) return command_version();
    if (!command_open(command, &failure->error)) return report_print(command, failure, NULL);
    int status = dispatch(command);
    command_close(command);
    if (flags->device.keep_warm_seconds == 0) warm_close_all();
    return status;
}

int main(int argc, char **argv) {
    if (argc == 2 && g_str_equal(argv[1], WORKER_ARGUMENT)) worker_serve(WORKER_CHANNEL_FD, -1, NULL);
    // The XDG specification says to ignore a relative path, which neither GLib nor PoCL does.
    const char *cache = g_getenv("XDG_CACHE_HOME");
    if (cache && !g_path_is_absolute(cache)) g_unsetenv("XDG_CACHE_HOME");
    g_autoptr(Job) flags = job_new();
    Command command = {.flags = flags, .words = argv + (argc > 0), .started = clock_seconds()};
    int status = run(&command, flags);
    if (status != STATUS_OK || (fflush(stdout) == 0 && !ferror(stdout))) return status;
    fputs("runcl: cannot write standard output; check the file or program that it goes to\n", stderr);
    return STATUS_OUTPUT;
}
