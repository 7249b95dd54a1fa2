#include "app/terminal.h"
#include "image/convert.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define MAX_CELLS 2000 // a side
#define MAX_SIDE 8192  // in pixels: chafa counts bytes with an int, and scales sides of 16 bits

// In the order of preference.
static const struct {
    const char *name;
    ChafaPixelMode mode;
    ChafaTermSeq needs;
} protocols[] = {
    {"iterm", CHAFA_PIXEL_MODE_ITERM2, CHAFA_TERM_SEQ_BEGIN_ITERM2_IMAGE},
    {"kitty", CHAFA_PIXEL_MODE_KITTY, CHAFA_TERM_SEQ_BEGIN_KITTY_IMMEDIATE_IMAGE_V1},
    {"sixel", CHAFA_PIXEL_MODE_SIXELS, CHAFA_TERM_SEQ_BEGIN_SIXELS},
    {"blocks", CHAFA_PIXEL_MODE_SYMBOLS, CHAFA_TERM_SEQ_MAX},
};

// tmux and screen inherit the variables of the terminal around them, but swallow its pictures.
static bool is_in_multiplexer(void) {
    const char *term = g_getenv("TERM");
    return g_getenv("TMUX") || g_getenv("STY") ||
           (term && (g_str_has_prefix(term, "tmux") || g_str_has_prefix(term, "screen")));
}

static bool choose_protocol(Terminal *terminal, int fd, Error *error) {
    const char *wanted = g_getenv("RUNCL_SHOW");
    if (!wanted || !*wanted) wanted = isatty(fd) && !is_in_multiplexer() ? NULL : "blocks";
    for (size_t i = 0; i < G_N_ELEMENTS(protocols); i++) {
        terminal->pixels = protocols[i].mode;
        if (wanted ? g_str_equal(wanted, protocols[i].name)
                   : protocols[i].needs == CHAFA_TERM_SEQ_MAX ||
                         chafa_term_info_have_seq(terminal->info, protocols[i].needs))
            return true;
    }
    return fail(error, STATUS_USAGE, "RUNCL_SHOW: '%s' is unknown; use kitty, iterm, sixel or blocks",
                wanted);
}

static ChafaCanvasMode choose_colors(const Terminal *terminal) {
    const char *declared = g_getenv("COLORTERM");
    if (terminal->pixels != CHAFA_PIXEL_MODE_SYMBOLS || g_strcmp0(declared, "truecolor") == 0 ||
        chafa_term_info_have_seq(terminal->info, CHAFA_TERM_SEQ_SET_COLOR_FGBG_DIRECT))
        return CHAFA_CANVAS_MODE_TRUECOLOR;
    return CHAFA_CANVAS_MODE_INDEXED_240;
}

bool terminal_open(Terminal *terminal, int fd, Error *error) {
    g_auto(GStrv) environment = g_get_environ();
    ChafaTermDb *known = chafa_term_db_get_default();
    *terminal = (Terminal){.info = chafa_term_db_detect(known, environment)};
    if (!choose_protocol(terminal, fd, error)) return false;
    terminal->colors = choose_colors(terminal);
    ChafaTermInfo *fallback = chafa_term_db_get_fallback_info(known);
    chafa_term_info_supplement(terminal->info, fallback);
    chafa_term_info_unref(fallback);
    terminal_measure(terminal, fd);
    return true;
}

void terminal_clear(Terminal *terminal) {
    g_clear_pointer(&terminal->info, chafa_term_info_unref);
}

static int cells(int measured, const char *variable, gint64 usual) {
    const char *text = g_getenv(variable);
    if (text) g_ascii_string_to_signed(text, 10, 1, MAX_CELLS, &usual, NULL);
    return measured > 0 ? MIN(measured, MAX_CELLS) : (int)usual;
}

void terminal_measure(Terminal *terminal, int fd) {
    struct winsize window = {0};
    ioctl(fd, TIOCGWINSZ, &window);
    terminal->columns = cells(window.ws_col, "COLUMNS", 80);
    terminal->rows = cells(window.ws_row, "LINES", 24);
    bool knows_pixels = window.ws_xpixel >= terminal->columns && window.ws_ypixel >= terminal->rows;
    terminal->cell_width = knows_pixels ? window.ws_xpixel / terminal->columns : 8;
    terminal->cell_height = knows_pixels ? window.ws_ypixel / terminal->rows : 16;
}

static ChafaCanvas *new_canvas(const Terminal *terminal, int columns, int rows) {
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE);
    chafa_symbol_map_add_by_range(symbols, 0x2580, 0x2590); // the block elements that every font has
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_canvas_config_set_geometry(config, columns, rows);
    chafa_canvas_config_set_pixel_mode(config, terminal->pixels);
    chafa_canvas_config_set_canvas_mode(config, terminal->colors);
    chafa_canvas_config_set_preprocessing_enabled(config, false);
    chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES);
    if (terminal->pixels != CHAFA_PIXEL_MODE_SYMBOLS)
        chafa_canvas_config_set_cell_geometry(config, terminal->cell_width, terminal->cell_height);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
    return canvas;
}

// Thins out the rows and the columns of a poster.
static bool to_bytes(const Image *floats, Tone tone, Image *bytes, Error *error) {
    Image rows = *floats;
    int row_step = (rows.height - 1) / MAX_SIDE + 1;
    rows.height /= row_step;
    rows.row_bytes *= row_step;
    if (!image_new(bytes, rows.width, rows.height, SCALAR_U8, 4, error)) return false;
    image_convert(&rows, bytes, &tone, 0, NULL);
    size_t step = (size_t)(bytes->width - 1) / MAX_SIDE + 1;
    if (step == 1) return true;
    uint32_t *pixels = (uint32_t *)bytes->top_row;
    size_t width = (size_t)bytes->width / step;
    for (size_t i = 0; i < width * (size_t)bytes->height; i++)
        pixels[i] = pixels[i / width * (size_t)bytes->width + i % width * step];
    bytes->width = (int)width;
    bytes->row_bytes = (ptrdiff_t)(width * sizeof *pixels);
    return true;
}

bool terminal_draw(const Terminal *terminal, const Image *floats, Tone tone, int *rows, GString *text,
                   Error *error) {
    g_auto(Image) bytes = {0};
    if (!to_bytes(floats, tone, &bytes, error)) return false;
    int columns = terminal->columns;
    *rows = MAX(*rows, 1);
    chafa_calc_canvas_geometry(floats->width, floats->height, &columns, rows,
                               (float)terminal->cell_width / (float)terminal->cell_height, true, false);
    *rows = MAX(*rows, 1);
    ChafaCanvas *canvas = new_canvas(terminal, MAX(columns, 1), *rows);
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, bytes.top_row, bytes.width,
                                 bytes.height, (int)bytes.row_bytes);
    g_autoptr(GString) drawn = chafa_canvas_print(canvas, terminal->info);
    chafa_canvas_unref(canvas);
    g_string_append_len(text, drawn->str, (gssize)drawn->len);
    return true;
}

const char *terminal_eraser(const Terminal *terminal) {
    return terminal->pixels == CHAFA_PIXEL_MODE_KITTY ? "\033_Ga=d,d=C,q=2\033\\" : "";
}
