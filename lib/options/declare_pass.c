// --pass.
#include "options/declare.h"

#include "options/attribute.h"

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

static bool set_repeat(void *target, const char *text, Error *error) {
    Declaration *declaration = target;
    return attribute_count(declaration->options, text, &declaration->pass->repeat, error);
}

static bool set_over(void *target, const char *text, Error *error G_GNUC_UNUSED) {
    replace_text(&((Declaration *)target)->pass->over, g_strdup(text));
    return true;
}

// docs/architecture.md lists what else a new word needs.
static const Attribute pass_attributes[] = {
    {"once", set_once}, {"each-sample", set_each_sample}, {"repeat=", set_repeat}, {"over=", set_over},
    {NULL, NULL},
};

// A flag takes the place of a pragma for the same kernel.
static PassSpec *add_pass(Job *job, OptionUse use, const char *name) {
    PassSpec *pass = g_new0(PassSpec, 1);
    *pass = (PassSpec){.name = g_strdup(name),
                       .origin = option_origin(use),
                       .text = g_strdup(use.value),
                       .repeat = {{{.number = 1}}, 1},
                       .from_pragma = use.origin.file != NULL};
    for (guint i = 0; !pass->from_pragma && i < job->picture.passes->len; i++) {
        PassSpec *earlier = job->picture.passes->pdata[i];
        if (!earlier->from_pragma || !g_str_equal(earlier->name, name)) continue;
        pass_spec_free(earlier);
        return job->picture.passes->pdata[i] = pass;
    }
    g_ptr_array_add(job->picture.passes, pass);
    return pass;
}

bool declare_pass(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = declaration_words(use.value, error);
    if (!words) return false;
    PassSpec *pass = add_pass(job, use, words[0]);
    if (job->picture.passes->len > JOB_MAX_PASSES)
        return fail(error, STATUS_USAGE, "more than %d passes; use repeat=N", JOB_MAX_PASSES);
    Declaration declaration = {&job->picture, pass};
    for (char **word = words + 1; *word; word++)
        if (!attribute_apply(pass_attributes, *word, &declaration, error)) return false;
    if (pass->once && pass->each_sample)
        return fail(error, STATUS_USAGE, "pass %s cannot be both once and each-sample; keep one", pass->name);
    return true;
}
