// --bench: times one source, or compares two.
#include "app/command.h"

#include "base/clock.h"
#include "options/words.h"
#include "timing/likeness.h"
#include "timing/race.h"
#include "timing/table.h"
#include "timing/timer.h"

#include <stdio.h>

// The slower the job, the fewer turns it gets.
static const RaceLength alone = {{{20, 0.7}, {8, 3}, {3, 6}}};
static const RaceLength compared = {{{30, 1}, {MIN_TURNS_FOR_INTERVAL, 5}, {3, 30}}};

// A smaller difference may be the luck of one process, so new ones must show it too.
#define PLAIN_DIFFERENCE 1.25

typedef struct {
    Timer timer;
    Times *runs;   // all that count
    GArray *turns; // the quickest run of each turn in the present race
} Side;

typedef struct {
    Side sides[2];
    int side_count;
    int runs_in_turn;
    GStrv rival_words;
    Job *rival_flags;
} Bench;

static void bench_clear(Bench *bench) {
    for (int i = 0; i < bench->side_count; i++) worker_dismiss(&bench->sides[i].timer.worker);
    for (int i = 0; i < bench->side_count; i++) {
        timer_clear(&bench->sides[i].timer);
        times_free(bench->sides[i].runs);
        g_array_unref(bench->sides[i].turns);
    }
    job_free(bench->rival_flags);
    g_strfreev(bench->rival_words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

static void add_side(Bench *bench, Command *command, const Job *flags, char *const *words) {
    bench->sides[bench->side_count++] = (Side){.timer = {command, flags, words}, .turns = timings_new()};
}

// The same options, with the second source alone.
static GStrv words_of_rival(const Command *command) {
    g_autoptr(GStrvBuilder) rival = g_strv_builder_new();
    for (char *const *word = command->words; *word && !g_str_equal(*word, "--");) {
        OptionUse use;
        int count = word_is_option(*word) ? words_read_option(word, &use, &(Error){0}) : 0;
        bool is_kept = count > 0 && !g_str_equal(use.option->name, "replay");
        for (int i = 0; is_kept && i < count; i++) g_strv_builder_add(rival, word[i]);
        word += MAX(count, 1);
    }
    g_strv_builder_add_many(rival, "--", command->flags->command.rival, NULL);
    return g_strv_builder_end(rival);
}

static bool add_rival(Bench *bench, Command *command, Error *error) {
    bench->rival_words = words_of_rival(command);
    bench->rival_flags = job_new();
    add_side(bench, command, bench->rival_flags, bench->rival_words);
    return job_apply_words(bench->rival_flags, bench->rival_words, false, error);
}

static bool open_sides(Bench *bench, Error *error) {
    for (int i = 0; i < bench->side_count; i++) {
        Timer *timer = &bench->sides[i].timer;
        if (!timer_open(timer, bench->side_count > 1, error)) return false;
        if (timer->job->has_variables && !timer->flags->command.quiet)
            fprintf(stderr, "runcl: note: the variables of %s keep their values from one run to the next\n",
                    timer->flags->picture.source);
    }
    return true;
}

// Both sides get the same number of runs in a turn, as the quickest of more runs would be quicker.
static bool warm_up(Bench *bench, Error *error) {
    bench->runs_in_turn = G_MAXINT;
    for (int i = 0; i < bench->side_count; i++) {
        if (!timer_warm_up(&bench->sides[i].timer, error)) return false;
        bench->runs_in_turn = MIN(bench->runs_in_turn, timer_runs_in_turn(&bench->sides[i].timer));
    }
    return true;
}

static bool take_turn(void *context, int index, Error *error) {
    Bench *bench = context;
    Side *side = &bench->sides[index];
    g_autoptr(Times) times = timer_try(&side->timer, (Trial){.runs = bench->runs_in_turn}, NULL, error);
    if (!times) return false;
    g_autoptr(GArray) totals = times_totals(times);
    double least = summary_of(totals).least;
    g_array_append_val(side->turns, least);
    if (side->runs)
        g_array_append_vals(side->runs->seconds, times->seconds->data, times->seconds->len);
    else
        side->runs = g_steal_pointer(&times);
    return true;
}

static bool time_alone(Bench *bench, Error *error) {
    if (!warm_up(bench, error)) return false;
    for (double started = clock_seconds(); !race_is_over(&alone, bench->sides[0].turns->len, started);)
        if (!take_turn(bench, 0, error)) return false;
    return true;
}

static bool race_once(Bench *bench, Ratio *ratio, Error *error) {
    for (int i = 0; i < 2; i++) g_array_set_size(bench->sides[i].turns, 0);
    if (!warm_up(bench, error) || !race_run(&compared, take_turn, bench, error)) return false;
    *ratio = ratio_of(bench->sides[0].turns, bench->sides[1].turns);
    if (ratio_is_vague(*ratio) && !race_run(&race_extension, take_turn, bench, error)) return false;
    *ratio = ratio_of(bench->sides[0].turns, bench->sides[1].turns);
    return true;
}

static bool time_in_turns(Bench *bench, Ratio *ratio, Error *error) {
    if (!race_once(bench, ratio, error)) return false;
    Verdict verdict = ratio_verdict(*ratio);
    bool is_plain = ratio->low > PLAIN_DIFFERENCE || ratio->high < 1 / PLAIN_DIFFERENCE;
    if (is_plain || (verdict != VERDICT_FASTER && verdict != VERDICT_SLOWER)) return true;

    for (int i = 0; i < 2; i++) timer_replace_worker(&bench->sides[i].timer);
    Ratio again;
    if (!race_once(bench, &again, error)) return false;
    *ratio = ratio_covering(*ratio, again);
    return true;
}

static const char *source_of(const Bench *bench, int side) {
    return bench->sides[side].timer.flags->picture.source;
}

static void print_verdict(const Bench *bench, Ratio ratio) {
    const char *first = source_of(bench, 0);
    const char *second = source_of(bench, 1);
    printf("%s takes %s times as long as %s.\n", second, ratio_text(ratio).text, first);
    switch (ratio_verdict(ratio)) {
    case VERDICT_TOO_FEW_TURNS:
        puts("The runs are too slow to tell a difference from noise; use a smaller --size.");
        break;
    case VERDICT_WITHIN_NOISE: puts("The difference is within the noise."); break;
    case VERDICT_FASTER: printf("%s is faster.\n", second); break;
    case VERDICT_SLOWER: printf("%s is faster.\n", first); break;
    }
}

static void show_tables(const Bench *bench, json_t *results) {
    json_t *sources = json_array();
    json_object_set_new(results, "bench", sources);
    for (int i = 0; i < bench->side_count; i++) {
        json_array_append_new(sources, times_to_json(source_of(bench, i), bench->sides[i].runs));
        if (bench->sides[0].timer.flags->command.json) continue;
        times_print_table(source_of(bench, i), bench->sides[i].runs);
        if (bench->side_count > 1) putchar('\n');
    }
}

static bool compare(Bench *bench, json_t *results, Error *error) {
    static const char *const verdicts[] = {[VERDICT_TOO_FEW_TURNS] = "too_few_turns",
                                           [VERDICT_WITHIN_NOISE] = "within_noise",
                                           [VERDICT_FASTER] = "second_is_faster",
                                           [VERDICT_SLOWER] = "first_is_faster"};
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autoptr(json_t) likeness = likeness_of(&bench->sides[0].timer, &bench->sides[1].timer, sentence, error);
    Ratio ratio;
    if (!likeness || !time_in_turns(bench, &ratio, error)) return false;
    show_tables(bench, results);
    json_object_update_new(results,
                           json_pack("{sO so ss}", "results", likeness, "ratio", ratio_to_json(ratio),
                                     "verdict", verdicts[ratio_verdict(ratio)]));
    if (bench->sides[0].timer.flags->command.json) return true;
    puts(sentence->str);
    print_verdict(bench, ratio);
    return true;
}

static bool run_bench(Bench *bench, Command *command, json_t *results, Error *error) {
    if (!timer_check_flags(command, error)) return false;
    if (command->flags->command.rival)
        return add_rival(bench, command, error) && open_sides(bench, error) && compare(bench, results, error);
    if (!open_sides(bench, error) || !time_alone(bench, error)) return false;
    show_tables(bench, results);
    return true;
}

int command_bench(Command *command) {
    g_auto(Bench) bench = {0};
    add_side(&bench, command, command->flags, command->words);
    g_autoptr(json_t) results = json_object();
    Error error = {0};
    if (run_bench(&bench, command, results, &error)) error = (Error){0};
    return timer_finish(&bench.sides[0].timer, &error, results);
}
