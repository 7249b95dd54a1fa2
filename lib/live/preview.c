#include "live/preview.h"

#include "base/file.h"
#include "live/values.h"
#include "options/words.h"
#include "sink/picture_file.h"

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
    g_bytes_unref(preview->png);
    json_decref(preview->values);
    description_unref(preview->description);
}

void preview_unref(Preview *preview) {
    if (preview) g_atomic_rc_box_release_full(preview, preview_clear);
}

GBytes *preview_png(const Preview *preview, Error *error) {
    if (preview->png) return g_bytes_ref(preview->png);
    return picture_encode(format_find("png"), "the page's picture", &(Rows){.image = preview->floats},
                          (EncodeOptions){.tone = preview->info.tone}, NULL, error);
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

static bool belongs_in_command(const Option *option) {
    const char *const also[] = {"platform", "device", "include", "embed", "replay", NULL};
    const char *const replaced[] = {"frame", "frames", "duration", "budget", NULL};
    return option->scope == FLAG_ONLY ? g_strv_contains(also, option->name)
                                      : !g_strv_contains(replaced, option->name);
}

static void add_user_options(char *const *words, GStrvBuilder *kept) {
    while (*words && !g_str_equal(*words, "--")) {
        OptionUse use = {0};
        // The words have been parsed before, so this cannot fail.
        int taken = word_is_option(*words) ? words_read_option(words, &use, &(Error){0}) : 1;
        if (use.option && belongs_in_command(use.option))
            g_strv_builder_add_many(kept, words[0], taken > 1 ? words[1] : NULL, NULL);
        words += taken;
    }
}

static void add_moment(const Preview *preview, const Job *flags, GStrvBuilder *words) {
    const Description *description = preview->description;
    g_autofree char *frame = g_strdup_printf("--frame=%d", preview->info.frame);
    if (preview->info.frame > 0 || description->end_frame > 1) g_strv_builder_add(words, frame);
    g_autofree char *taken = g_strdup_printf("--samples=%d", preview->info.samples);
    if (preview->info.samples > 0) g_strv_builder_add(words, taken);
    // The count must end the render, not a clock that a flag or a pragma has set.
    if (preview->info.samples > description->samples || flags->picture.budget_seconds > 0)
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
