#include "app/show.h"

#include "base/clock.h"
#include "base/outfile.h"

#include <poll.h>
#include <unistd.h>

#define ROWS_FOR_TEXT 3 // the report and the next prompt

bool show_text(const GString *text, Error *error) {
    return (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0) ||
           outfile_fail("-", error);
}

bool showing_open(Showing *showing, Error *error) {
    return !showing->command->flags->command.show || terminal_open(&showing->terminal, STDOUT_FILENO, error);
}

bool showing_draw(Showing *showing, const Image *floats, Tone tone, Error *error) {
    Terminal *terminal = &showing->terminal;
    terminal_measure(terminal, STDOUT_FILENO);
    int rows = terminal->rows - ROWS_FOR_TEXT;
    g_autoptr(GString) picture = g_string_new(NULL);
    if (!terminal_draw(terminal, floats, tone, &rows, picture, error)) return false;
    if (!isatty(STDOUT_FILENO)) return show_text(g_string_append_c(picture, '\n'), error);
    // Terminals differ in where a picture leaves the cursor, so scroll first, and then go by a saved place.
    g_autoptr(GString) text = g_string_new("\r");
    if (showing->rows) g_string_append_printf(text, "\033[%dA%s", showing->rows, terminal_eraser(terminal));
    if (showing->rows && showing->rows != rows) g_string_append(text, "\033[J");
    for (int i = 0; i < rows; i++) g_string_append_c(text, '\n');
    g_string_append_printf(text, "\033[%dA\0337%s\0338\033[%dB", rows, picture->str, rows);
    showing->rows = rows;
    return show_text(text, error);
}

// A film that is only shown keeps its pace. A signal ends the wait.
static void wait_for_frame(Showing *showing, const PictureInfo *info) {
    if (showing->command->flags->outputs.path || !isatty(STDOUT_FILENO)) return;
    double early_seconds = showing->rows ? showing->time_zero + info->time - clock_seconds() : 0;
    if (early_seconds > 0)
        poll(&(struct pollfd){showing->command->signals, POLLIN, 0}, 1, (int)(early_seconds * 1e3));
    else
        showing->time_zero = clock_seconds() - info->time;
}

bool showing_take(Showing *showing, const Message *message, Error *error) {
    if (message->type != MESSAGE_PICTURE) return true;
    const PictureInfo *info = message->data;
    g_auto(Image) picture = {0};
    wait_for_frame(showing, info);
    if (showing->command->flags->command.probe) showing->rows = 0; // its lines stand below the last picture
    return message_picture(message, &picture, error) && showing_draw(showing, &picture, info->tone, error);
}

void showing_clear(Showing *showing) {
    terminal_clear(&showing->terminal);
}
