#include "live/rerun.h"

#include "base/json.h"
#include "live/input_queue.h"
#include "live/values.h"
#include "options/words.h"

#include <errno.h>
#include <string.h>

char *rerun_name(const Job *flags) {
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

static void add_moment(Rerun rerun, GStrvBuilder *words) {
    const Description *description = rerun.description;
    g_autofree char *frame = g_strdup_printf("--frame=%d", rerun.frame);
    if (rerun.frame > 0 || description->end_frame > 1) g_strv_builder_add(words, frame);
    g_autofree char *taken = g_strdup_printf("--samples=%d", rerun.samples);
    if (rerun.samples > 0) g_strv_builder_add(words, taken);
    // The count must end the render, not a clock that a flag or a pragma has set.
    double budget_seconds = rerun.command->flags->picture.budget_seconds;
    if (rerun.samples > description->samples || (rerun.samples > 0 && budget_seconds > 0)) {
        g_strv_builder_add(words, "--budget=1e9");
    } else if (budget_seconds > 0) { // there is no count yet
        g_autofree char *budget = g_strdup_printf("--budget=%g", budget_seconds);
        g_strv_builder_add(words, budget);
    }
}

static void add_exposure(Rerun rerun, GStrvBuilder *words) {
    if (rerun.tuning->exposure_stops == 0 || *rerun.tuning->buffer) return;
    g_autoptr(json_t) stops = json_real(rerun.description->exposure_stops + rerun.tuning->exposure_stops);
    g_autoptr(GString) word = g_string_new("--exposure=");
    value_append(word, stops);
    g_strv_builder_add(words, word->str);
}

static void add_source(const Job *flags, bool needs_dashes, GStrvBuilder *words) {
    if (*flags->picture.source == '-' || needs_dashes) g_strv_builder_add(words, "--");
    if (!flags->command.replay) g_strv_builder_add(words, flags->picture.source);
}

char *rerun_command(Rerun rerun) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program_invocation_name);
    add_user_options(rerun.command->words, builder);
    tuning_add_words(rerun.tuning, rerun.description, builder);
    add_exposure(rerun, builder);
    add_moment(rerun, builder);
    g_autofree char *name = rerun_name(rerun.command->flags);
    g_autofree char *output = g_strconcat(g_strdelimit(name, "%", '_'), "-live.png", NULL);
    add_source(rerun.command->flags, *output == '-', builder);
    g_strv_builder_add(builder, output);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    GString *command = g_string_new(NULL);
    for (char **word = all; *word; word++) append_word(command, *word);
    return g_string_free(command, false);
}

GStrv rerun_sound_words(Rerun rerun, int frames) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_user_options(rerun.command->words, builder);
    g_autoptr(json_t) values = json_object();
    g_auto(GStrv) heard = g_strsplit(rerun.description->heard, " ", 0);
    for (char **name = heard; *name; name++) {
        json_t *value = json_object_get(rerun.tuning->values, *name);
        // The tab is rendered in one go, so it cannot follow the keyboard.
        if (value && !(description_takes_keys(rerun.description) && g_str_equal(*name, KEYBOARD_PARAMETER)))
            json_object_set(values, *name, value);
    }
    values_add_words(values, builder);
    g_autofree char *span = g_strdup_printf("--frames=0:%d", frames);
    g_strv_builder_add(builder, span);
    add_source(rerun.command->flags, false, builder);
    return g_strv_builder_end(builder);
}
