#include "shader/export_text.h"

#include "options/parse.h"
#include "shader/tabs.h"
#include "source/lexer.h"
#include "source/pragmas.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const struct {
    const char *word, *file;
} tab_names[TAB_COUNT] = {
    [TAB_IMAGE] = {"", "image.glsl"},      [TAB_A] = {"A", "buffer_a.glsl"},
    [TAB_B] = {"B", "buffer_b.glsl"},      [TAB_C] = {"C", "buffer_c.glsl"},
    [TAB_D] = {"D", "buffer_d.glsl"},      [TAB_CUBE] = {"cube", "cube_a.glsl"},
    [TAB_SOUND] = {"sound", "sound.glsl"}, [TAB_COMMON] = {"common", "common.glsl"},
};

const char *export_tab_file(TabKind kind) {
    return tab_names[kind].file;
}

// The text as the join will read it, so that both find the same directives. It ends in a line break.
static char *with_plain_lines(const char *code) {
    while (g_str_has_prefix(code, BYTE_ORDER_MARK)) code += strlen(BYTE_ORDER_MARK);
    GString *text = g_string_sized_new(strlen(code));
    do {
        size_t length = strcspn(code, "\r\n");
        g_string_append_len(text, code, (gssize)length);
        g_string_append_c(text, '\n');
        code += length;
        if (*code == '\r') code++;
        if (*code == '\n') code++;
    } while (*code);
    return g_string_free(text, false);
}

static int count_lines(const char *from, const char *to) {
    int count = 0;
    for (; from < to; from++) count += *from == '\n';
    return count;
}

static void append_as_comment(GString *text, Token token) {
    g_string_append(text, "// ");
    for (int i = 0; i < token.length; i++) {
        g_string_append_c(text, token.start[i]);
        if (token.start[i] == '\n') g_string_append(text, "// ");
    }
}

// Whether a directive that came next would be one.
static bool ends_outside_comments(const char *code) {
    g_autofree char *probe = g_strconcat(code, "#", NULL);
    const char *last = probe + strlen(code);
    Lexer lexer = {.at = probe};
    Token token = lexer_next_directive(&lexer);
    while (token.kind != TOKEN_END && token.start != last) token = lexer_next_directive(&lexer);
    return token.kind != TOKEN_END;
}

// Ends a last line that a backslash continues, and a comment that is left open.
static char *with_closed_end(const char *code) {
    const char *gap = g_str_has_suffix(code, "\\\n") ? "\n" : "";
    g_autofree char *closed = g_strconcat(code, gap, NULL);
    return ends_outside_comments(closed) ? g_steal_pointer(&closed) : g_strconcat(closed, "*/\n", NULL);
}

char *export_tab_code(const ExportTab *tab, const char *path, GPtrArray *warnings) {
    g_autofree char *plain = with_plain_lines(tab->code);
    g_autofree char *code = with_closed_end(plain);
    GString *text = g_string_new(NULL);
    const char *done = code;
    int line = 1;
    Lexer lexer = {.at = code};
    for (Token token = lexer_next_directive(&lexer); token.kind != TOKEN_END;
         token = lexer_next_directive(&lexer)) {
        g_auto(Directive) directive = directive_parse(token);
        bool is_ours = g_str_equal(directive.keyword, "pragma") && pragma_is_ours(directive.rest);
        if (!is_ours && !g_str_equal(directive.keyword, "include")) continue;
        line += count_lines(done, token.start);
        if (is_ours)
            g_ptr_array_add(warnings, g_strdup_printf("%s:%d: an export's '#pragma runcl' is ignored; give "
                                                      "its option on the command line",
                                                      path, line));
        g_string_append_len(text, done, token.start - done);
        append_as_comment(text, token);
        done = token.start + token.length;
        line += count_lines(token.start, done);
    }
    return g_string_free(g_string_append(text, done), false);
}

static void append_input(GString *text, int number, const ExportChannel *channel, const char *path) {
    g_string_append_printf(text, "#pragma runcl input iChannel%d=", number);
    if (channel->kind == CHANNEL_FILE) {
        g_autofree char *quoted = quote_word(path);
        g_string_append(text, quoted);
    } else {
        g_string_append(text, channel->kind == CHANNEL_TAB ? tab_names[channel->tab].word : KEYBOARD_BUFFER);
    }
    g_auto(GStrv) words = texture_words_as_typed(&channel->texture);
    for (char **word = words; *word; word++) g_string_append_printf(text, " %s", *word);
    g_string_append(text, channel->is_srgb ? " linear\n" : "\n");
}

char *export_tab_pragmas(const Export *export, const ExportTab *tab, char *const paths[CHANNEL_COUNT]) {
    GString *text = g_string_new(NULL);
    for (int i = 1; tab->kind == TAB_IMAGE && i < export->tab_count; i++) {
        TabKind kind = export->tabs[i].kind;
        g_string_append_printf(text, "#pragma runcl shader %s=%s\n", tab_names[kind].word,
                               tab_names[kind].file);
    }
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (tab->channels[i].kind != CHANNEL_NONE) append_input(text, i, &tab->channels[i], paths[i]);
    return g_string_free(text, false);
}
