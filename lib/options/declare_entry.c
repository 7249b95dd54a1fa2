// --out and --over, which concern the entry kernel.
#include "options/declare.h"

#include "options/attribute.h"
#include "options/parse.h"

static bool set_type(void *target, const char *text, Error *error) {
    PictureOptions *options = target;
    options->has_out_type = true;
    return parse_scalar(text, &options->out_type, error);
}

static bool set_white(void *target, const char *text, Error *error) {
    return parse_real(text, 1e-30, 1e30, &((PictureOptions *)target)->out_white, error);
}

static const Attribute out_attributes[] = {{"type=", set_type}, {"white=", set_white}, {NULL, NULL}};

bool declare_out(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = declaration_words(use.value, error);
    if (!words) return false;

    PictureOptions *options = &job->picture;
    replace_text(&options->out, g_strdup(words[0]));
    options->has_out_type = false;
    options->out_white = 0;
    for (char **word = words + 1; *word; word++)
        if (!attribute_apply(out_attributes, *word, options, error)) return false;
    return true;
}

bool declare_over(Job *job, OptionUse use, Error *error) {
    replace_text(&job->picture.over_origin, option_origin(use));
    return attribute_range(&job->picture, use.value, &job->picture.over, error);
}
