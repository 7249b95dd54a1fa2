// --tune: searches for each step's best work-group, and prints what it finds.
#include "app/command.h"

#include "timing/pragmas.h"
#include "timing/print.h"
#include "timing/search.h"

#include <stdio.h>

// About the fewest runs that a search takes, and the length of one from which that is worth a note.
#define FEWEST_RUNS 35
#define SLOW_RUN_SECONDS 1.0

static const struct {
    const char *name, *text;
} outcomes[] = {
    [OUTCOME_FASTER] = {"faster", NULL},
    [OUTCOME_NONE_FASTER] = {"none_faster", "no other group is faster beyond the noise"},
    [OUTCOME_NONE_SAME] = {"none_same", "no other group fits and gives the same result"},
    [OUTCOME_REQUIRED] = {"required", "left alone: it has reqd_work_group_size"},
    [OUTCOME_ONE_SIZE] = {"one_size",
                          "left alone: it depends on its group, and never calls get_local_size()"},
    [OUTCOME_NOT_RUN] = {"not_run", "left alone: it does not run in these frames"},
    [OUTCOME_VARIES] = {"varies", "left alone: what it writes differs from run to run"},
    [OUTCOME_CANNOT_CHECK] = {"cannot_check", "left alone: it depends on its group, and other results vary"},
    [OUTCOME_NOT_TOGETHER] = {"not_together", "left alone: the result changed when all winners ran together"},
};

static const struct {
    const char *name, *text;
} fates[] = {
    [FATE_UNTRIED] = {"untried", "left untried for lack of time"},
    [FATE_SAME] = {"same", NULL},
    [FATE_DIFFERS] = {"differs", "changed the result"},
    [FATE_DOES_NOT_FIT] = {"does_not_fit", NULL},
    [FATE_FAILS] = {"fails", "crashed, overran or did not end"},
};

static bool has_met_present_group(const Choice *choice) {
    return choice->outcome == OUTCOME_FASTER || choice->outcome == OUTCOME_NONE_FASTER;
}

static void print_choice(const Choice *choice, int width) {
    printf("  %-*s %8s  ", width, choice->step->name, group_text(step_group(choice->step)).text);
    if (choice->outcome == OUTCOME_FASTER)
        printf("%s takes %s times as long: %s in place of %s\n", group_text(choice->winner).text,
               ratio_text(choice->ratio).text, seconds_text(choice->winner_seconds).text,
               seconds_text(choice->present_seconds).text);
    else
        puts(outcomes[choice->outcome].text);
    if (!has_met_present_group(choice) && choice->outcome != OUTCOME_NONE_SAME) return;
    for (Fate fate = 0; fate < G_N_ELEMENTS(fates); fate++)
        if (fates[fate].text && choice_count(choice, fate) > 0)
            printf("  %-*s %8s  %u of %u groups %s\n", width, "", "", choice_count(choice, fate),
                   choice->candidates->len, fates[fate].text);
}

static json_t *choice_to_json(const Choice *choice) {
    json_t *candidates = json_array();
    for (guint i = 0; i < choice->candidates->len; i++) {
        const Candidate *candidate = choice_candidate(choice, i);
        json_array_append_new(candidates, json_pack("{so ss}", "group", group_to_json(candidate->group),
                                                    "result", fates[candidate->fate].name));
    }
    Extent present = step_group(choice->step);
    json_t *pass = json_pack("{so sb so so ss so}", "name", json_text(choice->step->name), "entry",
                             !choice->step->pass_text, "group", group_to_json(present), "best",
                             group_to_json(choice->outcome == OUTCOME_FASTER ? choice->winner : present),
                             "outcome", outcomes[choice->outcome].name, "candidates", candidates);
    if (choice->outcome == OUTCOME_FASTER)
        json_object_update_new(pass, json_pack("{so so so}", "ratio", ratio_to_json(choice->ratio),
                                               "group_ms", milliseconds_to_json(choice->present_seconds),
                                               "best_ms", milliseconds_to_json(choice->winner_seconds)));
    return pass;
}

static void print_lines(const Timer *timer, const GArray *choices, const json_t *lines) {
    size_t changes = 0;
    bool entry_changes = false;
    bool any_varies = false;
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choice_at(choices, i);
        entry_changes |= !choice->step->pass_text && choice->outcome == OUTCOME_FASTER;
        changes += choice->outcome == OUTCOME_FASTER;
        any_varies |= choice->outcome == OUTCOME_VARIES;
    }
    if (any_varies)
        puts("\nResults that differ from run to run come from atomics or a race. Time groups for them with\n"
             "--bench, and judge the result yourself.");
    if (json_array_size(lines) == 0) {
        puts("\nThere is nothing to change.");
        return;
    }
    putchar('\n');
    if (json_array_size(lines) > changes)
        puts("The entry kernel's group would reach other passes too, so their present groups are listed.");
    printf("Use these in place of any lines for the same kernels%s:\n",
           entry_changes && timer->flags->picture.local.axes[0] ? ", and leave out --local" : "");
    for (size_t i = 0; i < json_array_size(lines); i++) puts(json_string_value(json_array_get(lines, i)));
}

static void show_choices(const Timer *timer, const GArray *choices, json_t *results) {
    const char *source = timer->flags->picture.source;
    g_autofree Extent *groups = groups_to_write(timer->job, choices);
    json_t *passes = json_array();
    json_t *lines = json_array();
    for (guint i = 0; i < choices->len; i++) {
        json_array_append_new(passes, choice_to_json(choice_at(choices, i)));
        g_autofree char *line =
            groups[i].axes[0] ? line_for_group(times_step(timer->job, i), groups[i]) : NULL;
        if (line) json_array_append_new(lines, json_text(line));
    }
    json_t *tune = run_to_json(source, timer->job);
    json_object_set_new(tune, "passes", passes);
    json_object_set_new(tune, "lines", lines);
    json_object_set_new(results, "tune", tune);
    if (timer->flags->command.json) return;

    print_run(source, timer->job);
    putchar('\n');
    for (guint i = 0; i < choices->len; i++) print_choice(choice_at(choices, i), name_width(timer->job, ""));
    print_lines(timer, choices, lines);
}

static bool tune(Timer *timer, json_t *results, Error *error) {
    const char *source = timer->flags->picture.source;
    if (!timer_check_flags(timer->command, error) || !timer_open(timer, false, error)) return false;
    if (timer->job->has_variables)
        return fail(error, STATUS_USAGE,
                    "%s: --tune cannot put the program's variables back between runs; keep them in a buffer",
                    source);
    if (!timer_warm_up(timer, error)) return false;
    if (timer->run_seconds > SLOW_RUN_SECONDS && !timer->flags->command.quiet)
        fprintf(
            stderr,
            "runcl: note: one run takes %s, so tuning takes %.0f s or more; a smaller --size is quicker\n",
            seconds_text(timer->run_seconds).text, FEWEST_RUNS * timer->run_seconds);

    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
    g_array_set_clear_func(choices, choice_clear);
    for (guint i = 0; i < timer->job->steps->len; i++) {
        Choice choice = choice_new(times_step(timer->job, i), &timer->report->device);
        g_array_append_val(choices, choice);
    }
    if (!search_groups(timer, choices, error)) return false;
    show_choices(timer, choices, results);
    return true;
}

int command_tune(Command *command) {
    g_auto(Timer) timer = {command, command->flags, .words = command->words};
    g_autoptr(json_t) results = json_object();
    Error error = {0};
    if (tune(&timer, results, &error)) error = (Error){0};
    return timer_finish(&timer, &error, results);
}
