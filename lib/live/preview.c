#include "live/preview.h"

#include "base/file.h"
#include "base/outfile.h"
#include "codec/codec.h"
#include "live/values.h"
#include "options/table.h"

#include <stdlib.h>
#include <string.h>

Preview *preview_new(void) {
    return g_atomic_rc_box_new0(Preview);
}

Preview *preview_ref(Preview *preview) {
    return g_atomic_rc_box_acquire(preview);
}

static void preview_clear(void *data) {
    Preview *preview = data;
    image_clear(&preview->floats);
    json_decref(preview->values);
    json_decref(preview->description);
}

void preview_unref(Preview *preview) {
    if (preview) g_atomic_rc_box_release_full(preview, preview_clear);
}

GBytes *preview_png(const Preview *preview, Error *error) {
    const char *name = "the page's picture";
    char *png = NULL;
    size_t bytes = 0;
    FILE *memory = open_memstream(&png, &bytes);
    bool ok = memory ? encode_image(format_find("png"), memory, name, &preview->floats,
                                    &(EncodeOptions){.tone = preview->news.tone}, NULL, error)
                     : outfile_fail(name, error);
    if (memory && fclose(memory) != 0 && ok) ok = outfile_fail(name, error);
    g_autoptr(GBytes) owned = g_bytes_new_with_free_func(png, png ? bytes : 0, free, png);
    return ok ? g_steal_pointer(&owned) : NULL;
}

char *preview_name(const Job *flags) {
    char *name = g_path_get_basename(flags->picture.source);
    char *dot = strrchr(name, '.');
    if (dot && dot > name) *dot = 0;
    return name;
}

static void append_word(GString *command, const char *word) {
    if (command->len) g_string_append_c(command, ' ');
    if (*word && *word != '=' && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.,/:+")]) {
        g_string_append(command, word);
    } else if (g_utf8_validate(word, -1, NULL)) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(command, quoted);
    } else { // a clipboard holds only text
        g_string_append(command, "\"$(printf '");
        for (const char *at = word; *at; at++) g_string_append_printf(command, "\\%03o", (guchar)*at);
        g_string_append(command, "')\"");
    }
}

// The words have been parsed before, so there is one.
static const Option *option_of(const char *word, bool *has_value) {
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    *has_value = word[length] != 0;
    g_autofree char *name = g_strndup(word + 2, length - 2);
    const Option *option = option_table;
    while (is_long ? g_strcmp0(option->name, name) != 0 : option->letter != word[1]) option++;
    return option;
}

static bool belongs_in_command(const Option *option) {
    const char *const also[] = {"platform", "device", "include", "embed", "replay", NULL};
    const char *const replaced[] = {"frame", "frames", "duration", "budget", NULL};
    return option->scope == FLAG_ONLY ? g_strv_contains(also, option->name)
                                      : !g_strv_contains(replaced, option->name);
}

static void add_user_options(char *const *words, GStrvBuilder *kept) {
    for (char *const *word = words; *word && !g_str_equal(*word, "--"); word++) {
        if ((*word)[0] != '-' || !(*word)[1]) continue;
        bool has_value = false;
        const Option *option = option_of(*word, &has_value);
        bool value_follows = !has_value && option->value_name && !g_str_has_prefix(option->value_name, "[=");
        if (belongs_in_command(option))
            g_strv_builder_add_many(kept, word[0], value_follows ? word[1] : NULL, NULL);
        word += value_follows;
    }
}

static void add_moment(const Preview *preview, const Job *flags, GStrvBuilder *words) {
    int end_frame = 0;
    int samples = 0;
    json_unpack(preview->description, "{s[ii] si}", "frames", &(int){0}, &end_frame, "samples", &samples);
    g_autofree char *frame = g_strdup_printf("--frame=%d", preview->news.frame);
    if (preview->news.frame > 0 || end_frame > 1) g_strv_builder_add(words, frame);
    g_autofree char *taken = g_strdup_printf("--samples=%d", preview->news.samples);
    if (preview->news.samples > 0) g_strv_builder_add(words, taken);
    // The count must end the render, not a clock that a flag or a pragma has set.
    if (preview->news.samples > samples || flags->picture.budget_seconds > 0)
        g_strv_builder_add(words, "--budget=1e9");
}

char *preview_command(const Preview *preview, const char *program, const Job *flags, char *const *words) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    add_user_options(words, builder);
    values_add_words(preview->values, builder);
    add_moment(preview, flags, builder);
    g_autofree char *name = preview_name(flags);
    g_autofree char *output = g_strconcat(g_strdelimit(name, "%", '_'), "-live.png", NULL);
    if (*flags->picture.source == '-' || *output == '-') g_strv_builder_add(builder, "--");
    if (!flags->command.replay) g_strv_builder_add(builder, flags->picture.source);
    g_strv_builder_add(builder, output);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    GString *command = g_string_new(NULL);
    for (char **word = all; *word; word++) append_word(command, *word);
    return g_string_free(command, false);
}
