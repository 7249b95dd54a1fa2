#include "source/conditions.h"

#include "source/expander.h"
#include "source/expression.h"
#include "source/predefined.h"

#define TEXT_BLOCK_BYTES 4096

// What is known of a condition, and which way it is expected to go if that is unsure.
typedef struct {
    Truth truth;
    bool is_expected;
} Prediction;

// One open #if.
typedef struct {
    Prediction earlier; // that one of its earlier branches was taken
    Prediction present; // that its present branch, and all around it, is compiled
    guint region, unguarded_region;
    guint first_region; // that of its first branch, which tells it from any other #if
    bool is_commented_out;
    bool holds_default; // see conditions_allow_default()
} Level;

static const Prediction never = {TRUTH_NO, false};
static const Prediction always = {TRUTH_YES, true};

static Prediction both(Prediction a, Prediction b) {
    return (Prediction){MIN(a.truth, b.truth), a.is_expected && b.is_expected};
}

static Prediction either(Prediction a, Prediction b) {
    return (Prediction){MAX(a.truth, b.truth), a.is_expected || b.is_expected};
}

static Prediction opposite(Prediction prediction) {
    return (Prediction){TRUTH_YES - prediction.truth, !prediction.is_expected};
}

static Level *level_at(const Conditions *conditions, guint depth) {
    return &g_array_index(conditions->levels, Level, depth);
}

static Level *innermost(const Conditions *conditions) {
    return level_at(conditions, conditions->levels->len - 1);
}

static guint depth_of(const Conditions *conditions, guint region) {
    return g_array_index(conditions->depths, guint, region);
}

// At the present depth. Returns its index.
static guint add_region(Conditions *conditions) {
    guint depth = conditions_depth(conditions);
    g_array_append_val(conditions->depths, depth);
    g_array_append_vals(conditions->regions, &(Region){.is_expected = true}, 1);
    return conditions->regions->len - 1;
}

void conditions_init(Conditions *conditions, Source *source, const Preamble *preamble) {
    GStringChunk *texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    *conditions = (Conditions){.macros = macros_new(texts),
                               .work_left = EXPANDER_MAX_WORK,
                               .texts = texts,
                               .regions = source->regions,
                               .depths = g_array_new(false, false, sizeof(guint)),
                               .levels = g_array_new(false, false, sizeof(Level)),
                               .tested = token_table_new(NULL)};
    g_array_append_vals(conditions->levels, &(Level){.present = always}, 1);
    add_region(conditions);
    conditions->is_glsl = source->is_glsl;
    if (!source->is_glsl) predefined_add(conditions->macros, preamble->compiler_options);
    for (guint i = 0; i < preamble->defines->len; i++)
        macros_define_option(conditions->macros, preamble->defines->pdata[i]);
}

void conditions_clear(Conditions *conditions) {
    g_hash_table_unref(conditions->tested);
    g_array_unref(conditions->levels);
    g_array_unref(conditions->depths);
    macros_free(conditions->macros);
    g_string_chunk_free(conditions->texts);
}

guint conditions_region(const Conditions *conditions) {
    return innermost(conditions)->region;
}

guint conditions_unguarded_region(const Conditions *conditions) {
    return innermost(conditions)->unguarded_region;
}

bool conditions_are_within(const Conditions *conditions, guint region) {
    guint depth = depth_of(conditions, region);
    return depth <= conditions_depth(conditions) && level_at(conditions, depth)->region == region;
}

guint conditions_depth(const Conditions *conditions) {
    return conditions->levels->len - 1;
}

bool conditions_comment_out(const Conditions *conditions) {
    return innermost(conditions)->is_commented_out;
}

Truth conditions_truth(const Conditions *conditions) {
    return innermost(conditions)->present.truth;
}

bool conditions_lack(const Conditions *conditions, Token name) {
    return innermost(conditions)->present.is_expected &&
           !macro_is_defined(macros_find(conditions->macros, name));
}

void conditions_follow(Conditions *conditions, const Directive *directive) {
    Prediction present = innermost(conditions)->present;
    Macro *changed = present.is_expected ? macros_follow(conditions->macros, directive)
                                         : macros_remember(conditions->macros, directive);
    if (!changed) return;
    changed->region = conditions_region(conditions);
    if (present.truth == TRUTH_UNSURE) macros_entry(conditions->macros, changed->name)->is_unsure = true;
}

// NULL if no open #if has tested the macro.
static Level *level_that_tested(const Conditions *conditions, Token name) {
    guint first_region = GPOINTER_TO_UINT(g_hash_table_lookup(conditions->tested, &name));
    if (first_region == 0) return NULL;
    guint depth = depth_of(conditions, first_region);
    if (depth > conditions_depth(conditions)) return NULL;
    Level *level = level_at(conditions, depth);
    return level->first_region == first_region ? level : NULL;
}

bool conditions_allow_default(Conditions *conditions, Token name) {
    Level *level = level_that_tested(conditions, name);
    if (level) level->holds_default = true;
    return level != NULL;
}

// Takes note that the innermost #if tests this name. Returns whether the name differs between devices.
static bool note_test(Conditions *conditions, Token name) {
    Macro *macro = macros_find(conditions->macros, name);
    if (!macro) {
        macro = macros_entry(conditions->macros, name);
        macro->is_unsure = !conditions->is_glsl && predefined_may_include(name);
    }
    if (!level_that_tested(conditions, name))
        g_hash_table_insert(conditions->tested, &macro->name,
                            GUINT_TO_POINTER(innermost(conditions)->first_region));
    return macro->is_unsure;
}

static Prediction prediction_of(bool holds, bool is_unsure) {
    if (is_unsure) return (Prediction){TRUTH_UNSURE, holds};
    return holds ? always : never;
}

static Prediction test_defined(Conditions *conditions, Token name) {
    if (name.kind != TOKEN_NAME) return never;
    bool is_unsure = note_test(conditions, name) && !predefined_is_everywhere(name);
    return prediction_of(macro_is_defined(macros_find(conditions->macros, name)), is_unsure);
}

// Reads what follows the word `defined`.
static Prediction take_defined(Conditions *conditions, Expander *expander) {
    Token name = expander_next_unexpanded(expander);
    if (token_is(name, "(")) {
        name = expander_next_unexpanded(expander);
        expander_next_unexpanded(expander);
    }
    return test_defined(conditions, name);
}

static bool value_of_leftover(void *unused G_GNUC_UNUSED, Token name, int64_t *value) {
    *value = token_is(name, "true");
    return true;
}

// One that makes no sense counts as false: the compiler will report it, or know better.
static bool test_expression(Conditions *conditions, const char *text, Prediction *prediction, Error *error) {
    Lexer lexer = {.at = text, .in_line = true};
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(Token));
    g_auto(Expander) expander = {.macros = conditions->macros,
                                 .texts = conditions->texts,
                                 .read = read_from_lexer,
                                 .context = &lexer,
                                 .work_left = &conditions->work_left,
                                 .names = names};
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    bool is_unsure = false;
    for (Token token; expander_next(&expander, &token);) {
        if (token_is(token, "defined")) {
            Prediction defined = take_defined(conditions, &expander);
            is_unsure |= defined.truth == TRUTH_UNSURE;
            token = token_first(defined.is_expected ? "1" : "0");
        }
        g_array_append_val(tokens, token);
    }
    if (!expander_check(&expander, error)) return false;
    for (guint i = 0; i < names->len; i++) is_unsure |= note_test(conditions, g_array_index(names, Token, i));
    int64_t value = 0;
    bool makes_sense = expression_value((Token *)tokens->data, tokens->len, value_of_leftover, NULL, &value);
    *prediction = prediction_of(makes_sense && value != 0, is_unsure);
    return makes_sense || !conditions->is_strict ||
           fail(error, STATUS_BUILD, "'%.100s' is no condition; compare whole numbers, or write #ifdef",
                text);
}

static bool test(Conditions *conditions, const Directive *directive, Prediction *prediction, Error *error) {
    if (g_str_equal(directive->keyword, "else")) {
        *prediction = always;
        return true;
    }
    if (!g_str_has_suffix(directive->keyword, "def"))
        return test_expression(conditions, directive->rest, prediction, error);
    *prediction = test_defined(conditions, token_first(directive->rest));
    if (g_str_has_suffix(directive->keyword, "ndef")) *prediction = opposite(*prediction);
    return true;
}

static bool open_level(Conditions *conditions, Error *error) {
    if (conditions_depth(conditions) >= CONDITIONS_MAX_DEPTH)
        return fail(error, STATUS_BUILD, "#if nests over %d deep here; look for a missing #endif",
                    CONDITIONS_MAX_DEPTH);
    Level level = {.earlier = never, .first_region = conditions->regions->len};
    g_array_append_val(conditions->levels, level);
    return true;
}

static void close_level(Conditions *conditions) {
    const Level *level = innermost(conditions);
    if (level->holds_default)
        for (guint i = level->first_region; i < conditions->regions->len; i++)
            g_array_index(conditions->regions, Region, i).pragma = (Place){0};
    g_array_set_size(conditions->levels, conditions->levels->len - 1);
}

void conditions_open_certain(Conditions *conditions) {
    Level level = *innermost(conditions);
    level.earlier = always;
    level.first_region = 0;
    level.holds_default = false;
    g_array_append_val(conditions->levels, level);
}

bool conditions_branch(Conditions *conditions, const Directive *directive, bool is_guard, Error *error) {
    Branch branch = directive_branch(directive);
    if (branch == BRANCH_IF && !open_level(conditions, error)) return false;
    if (conditions_depth(conditions) == 0) // a compiler would miss the #if
        return !conditions->is_strict ||
               fail(error, STATUS_BUILD, "this #%s has no #if; remove it, or add one", directive->keyword);
    if (branch == BRANCH_END) {
        close_level(conditions);
        return true;
    }
    // Before the test, which looks up the levels by their regions.
    guint region = add_region(conditions);
    Level *level = innermost(conditions);
    const Level *outer = level - 1;
    Prediction reached = both(outer->present, opposite(level->earlier));
    Prediction holds = never;
    if (reached.truth != TRUTH_NO && !test(conditions, directive, &holds, error)) return false;
    if (is_guard) holds = prediction_of(holds.is_expected, false);
    level->present = both(reached, holds);
    level->earlier = either(level->earlier, holds);
    level->region = region;
    level->unguarded_region = is_guard ? outer->unguarded_region : region;
    level->is_commented_out =
        outer->is_commented_out || (branch == BRANCH_IF && g_str_equal(directive->rest, "0"));
    g_array_index(conditions->regions, Region, region) = (Region){
        .is_expected = level->present.is_expected, .is_unsure = level->present.truth == TRUTH_UNSURE};
    return true;
}
