#include "app/progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BAR_CELLS 20

ProgressBar progress_bar(const Job *flags) {
    return (ProgressBar){.is_wanted = !flags->command.quiet && isatty(STDERR_FILENO)};
}

static const char *unit_of(const Progress *progress) {
    return progress->counts_files ? "file" : "frame";
}

static void append_rates(GString *line, const ProgressBar *bar, const Progress *progress, double seconds) {
    if (progress->frames > 1)
        g_string_append_printf(line, ", %.1f %ss/s",
                               (progress->frames_done - bar->first.frames_done) / seconds, unit_of(progress));
    else if (progress->samples_done > bar->first.samples_done)
        g_string_append_printf(line, ", %.0f samples/s",
                               (progress->samples_done - bar->first.samples_done) / seconds);
    double gained = progress->fraction - bar->first.fraction;
    if (gained <= 0) return;
    long left = (long)MIN((1 - progress->fraction) / gained * seconds + 0.5, 1e9);
    g_string_append_printf(line, ", %ld:%02ld left", left / 60, left % 60);
}

void progress_draw(ProgressBar *bar, const Progress *progress) {
    if (!bar->is_wanted) return;
    g_autoptr(GString) line = g_string_new("[");
    for (int cell = 0; cell < BAR_CELLS; cell++)
        g_string_append_c(line, cell < (int)(progress->fraction * BAR_CELLS) ? '#' : '.');
    g_string_append_printf(line, "] %3.0f%%", progress->fraction * 100);
    if (progress->frames > 1)
        g_string_append_printf(line, ", %s %d of %d", unit_of(progress), progress->frames_done,
                               progress->frames);
    if (progress->samples_done > 0) g_string_append_printf(line, ", %d samples", progress->samples_done);
    if (bar->first_seen > 0) {
        append_rates(line, bar, progress, clock_seconds() - bar->first_seen + 1e-6);
    } else {
        bar->first_seen = clock_seconds();
        bar->first = *progress;
    }
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        g_string_truncate(line, window.ws_col - 1U);
    fprintf(stderr, "\r%s\033[K", line->str);
    bar->is_drawn = true;
}

void progress_erase(ProgressBar *bar) {
    if (bar->is_drawn) fputs("\r\033[K", stderr);
    bar->is_drawn = false;
}
