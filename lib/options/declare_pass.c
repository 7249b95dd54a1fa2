// --pass.
#include "options/declare.h"

#include "options/attribute.h"
#include "options/parse.h"

#include <string.h>

typedef struct {
    PictureOptions *options;
    PassSpec *pass;
} Declaration;

static bool set_once(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Declaration *)target)->pass->once = true;
    return true;
}

static bool set_each_sample(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Declaration *)target)->pass->each_sample = true;
    return true;
}

static bool set_after(void *target, const char *text G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    ((Declaration *)target)->pass->after = true;
    return true;
}

static bool set_repeat(void *target, const char *text, Error *error) {
    Declaration *declaration = target;
    return attribute_count(declaration->options, text, &declaration->pass->repeat, error);
}

static bool set_over(void *target, const char *text, Error *error) {
    Declaration *declaration = target;
    return attribute_range(declaration->options, text, &declaration->pass->over, error);
}

static bool set_local(void *target, const char *text, Error *error) {
    return parse_extent(text, 1, 3, &((Declaration *)target)->pass->local, error);
}

static bool set_label(void *target, const char *text, Error *error) {
    PassSpec *pass = ((Declaration *)target)->pass;
    replace_text(&pass->label, g_strdup(text));
    pass->has_own_label = true;
    return is_identifier(text) ||
           fail(error, STATUS_USAGE, "'%s' is no label; write a name of letters, digits and _", text);
}

// docs/architecture.md lists what else a new word needs.
static const Attribute pass_attributes[] = {
    {"once", set_once},   {"each-sample", set_each_sample},
    {"after", set_after}, {"repeat=", set_repeat},
    {"over=", set_over},  {"local=", set_local},
    {"as=", set_label},   {NULL, NULL},
};

void pass_words_offer(Suggestion *suggestion) {
    for (const Attribute *attribute = pass_attributes; attribute->name; attribute++)
        suggestion_offer(suggestion, attribute->name);
}

static bool binds_argument(const char *word) {
    return strchr(word, '=') && !attribute_is_known(pass_attributes, word);
}

static int find_label(const PictureOptions *options, const char *label) {
    for (guint i = 0; i < options->passes->len; i++)
        if (g_str_equal(((PassSpec *)options->passes->pdata[i])->label, label)) return (int)i;
    return -1;
}

// A flag takes the place of the first pragma with its label or, if it has none, with its kernel and none
// either.
static int find_replaced(const PictureOptions *options, const PassSpec *pass) {
    for (guint i = 0; !pass->from_pragma && i < options->passes->len; i++) {
        const PassSpec *earlier = options->passes->pdata[i];
        bool is_same = pass->has_own_label
                           ? g_str_equal(earlier->label, pass->label)
                           : !earlier->has_own_label && g_str_equal(earlier->name, pass->name);
        if (earlier->from_pragma && is_same) return (int)i;
    }
    return -1;
}

static void replace_pass(PictureOptions *options, int index, PassSpec *pass) {
    PassSpec *earlier = options->passes->pdata[index];
    replace_text(&pass->label, g_strdup(earlier->label));
    for (guint i = 0; i < earlier->arguments->len; i++) {
        g_autofree char *name = g_strconcat(earlier->label, ".", earlier->arguments->pdata[i], NULL);
        Setting *setting = picture_setting(options, name);
        if (setting && setting->from_pragma) picture_remove_setting(options, setting);
    }
    pass_spec_free(earlier);
    options->passes->pdata[index] = pass;
}

// Takes the pass.
static bool add_pass(PictureOptions *options, PassSpec *pass, Error *error) {
    int replaced = find_replaced(options, pass);
    if (replaced >= 0) {
        replace_pass(options, replaced, pass);
        return true;
    }

    bool is_taken = pass->has_own_label && find_label(options, pass->label) >= 0;
    for (int use = 2; !pass->has_own_label && find_label(options, pass->label) >= 0; use++)
        replace_text(&pass->label, g_strdup_printf("%s_%d", pass->name, use));
    g_ptr_array_add(options->passes, pass);
    if (is_taken)
        return fail(error, STATUS_USAGE,
                    "an earlier pass is called %s too; give each its own as=", pass->label);
    return options->passes->len <= JOB_MAX_PASSES ||
           fail(error, STATUS_USAGE, "more than %d passes; use repeat=N", JOB_MAX_PASSES);
}

static bool bind_argument(Job *job, OptionUse use, PassSpec *pass, const char *word, Error *error) {
    if (*word == '.') word++;
    size_t length = strcspn(word, "=");
    g_autofree char *argument = g_strndup(word, length);
    if (!is_setting_name(argument) || !word[length + 1])
        return fail(error, STATUS_USAGE,
                    "'%s' is not of the form ARGUMENT=VALUE, with no space around the =", word);

    g_autofree char *name = g_strconcat(pass->label, ".", argument, NULL);
    declare_text(job, use, name, word + length + 1)->is_of_pass = true;
    g_ptr_array_add(pass->arguments, g_steal_pointer(&argument));
    return true;
}

static bool apply_own_words(PictureOptions *options, PassSpec *pass, char **words, Error *error) {
    for (char **word = words; *word; word++)
        if (!binds_argument(*word) &&
            !attribute_apply(pass_attributes, *word, &(Declaration){options, pass}, error))
            return false;
    if (pass->once + pass->each_sample + pass->after <= 1) return true;
    return fail(error, STATUS_USAGE, "pass %s cannot be both %s and %s; keep one", pass->name,
                pass->once ? "once" : "each-sample", pass->after ? "after" : "each-sample");
}

bool declare_pass(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = declaration_words(use.value, error);
    if (!words) return false;

    PassSpec *pass = g_new(PassSpec, 1);
    *pass = (PassSpec){.name = g_strdup(words[0]),
                       .origin = option_origin(use),
                       .text = g_strdup(use.value),
                       .label = g_strdup(words[0]),
                       .arguments = g_ptr_array_new_with_free_func(g_free),
                       .repeat = {{{.number = 1}}, 1},
                       .from_pragma = use.origin.file != NULL};
    if (!apply_own_words(&job->picture, pass, words + 1, error)) {
        pass_spec_free(pass);
        return false;
    }
    if (!add_pass(&job->picture, pass, error)) return false;
    for (char **word = words + 1; *word; word++)
        if (binds_argument(*word) && !bind_argument(job, use, pass, *word, error)) return false;
    return true;
}
