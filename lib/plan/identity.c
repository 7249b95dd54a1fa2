#include "plan/identity.h"

#include "base/file.h"
#include "base/json.h"
#include "plan/value.h"

#include <string.h>

// Of the tokens of the user's own files, so that comments, spacing, pragmas and a newer kernel library don't
// count.
static Hash hash_source(const Source *source) {
    g_autoptr(GString) tokens = g_string_new(NULL);
    for (guint i = 0; i < source->files->len; i++) {
        const SourceFile *file = source->files->pdata[i];
        if (g_str_has_prefix(file->path, "<runcl/")) continue;
        Lexer lexer = {.at = file->text};
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
            g_auto(Directive) directive =
                token.kind == TOKEN_DIRECTIVE ? directive_parse(token) : (Directive){0};
            if (!directive.keyword)
                g_string_append_c(g_string_append_len(tokens, token.start, token.length), ' ');
            else if (!g_str_equal(directive.keyword, "pragma") || !g_str_has_prefix(directive.rest, "runcl"))
                g_string_append_printf(tokens, "#%s %s\n", directive.keyword, directive.rest);
        }
    }
    return hash_bytes(tokens->str, tokens->len);
}

static json_t *texts_to_json(const GPtrArray *texts) {
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++) json_array_append_new(list, json_text(texts->pdata[i]));
    return list;
}

static void add_named(json_t *identity, const char *kind, const char *name, json_t *value) {
    g_autofree char *key = g_strconcat(kind, " ", name, NULL);
    json_object_set_new(identity, key, value);
}

static json_t *value_identity(const Binding *binding) {
    if (binding->kind == BIND_SAMPLER)
        return json_pack("[bbi]", binding->sampler.linear, binding->sampler.normalized,
                         binding->sampler.addressing);
    if (binding->local_formula) {
        g_autofree char *text = product_text(binding->local_formula);
        return json_text(text);
    }
    if (binding->kind == BIND_LOCAL) return json_integer((json_int_t)binding->local_count);
    if (binding->builtins->len > 0) return json_incref(binding->json);
    if (binding->type->kind == TYPE_NUMBER) return value_to_json(binding->type, binding->value);
    return json_string(hash_bytes(binding->value, binding->type->bytes).text);
}

static json_t *buffer_identity(const BufferSpec *buffer) {
    g_autoptr(GString) size = g_string_new(buffer->axes ? "" : "per pixel");
    for (int axis = 0; axis < buffer->axes; axis++) {
        g_autofree char *text = product_text(&buffer->size[axis]);
        g_string_append_printf(size, "%s%s", axis ? "," : "", text);
    }
    return json_sprintf("%s%s%s%s", size->str, buffer->scratch ? " scratch" : "",
                        buffer->fill ? " fill=" : "", buffer->fill ? buffer->fill : "");
}

static json_t *resource_identity(const Resource *resource, const InputOrigin *input) {
    const Setting *setting = resource->setting;
    if (!setting) return buffer_identity(resource->buffer);
    const size_t *axes = setting->raw_size.axes;
    g_autofree char *size = g_strdup_printf("%zux%zux%zu", axes[0], axes[1], axes[2]);
    return json_sprintf("%s%s%.0d%s%s%s%s", input->hash.text, setting->linear ? " linear" : "",
                        setting->layout, axes[0] ? " " : "", axes[0] ? size : "",
                        setting->has_raw_type ? " " : "",
                        setting->has_raw_type ? scalars[setting->raw_type].short_name : "");
}

static json_t *pass_identity(const PassSpec *pass) {
    g_autofree char *repeat = product_text(&pass->repeat);
    g_autoptr(GString) text = g_string_new(pass->name);
    g_string_append_printf(text, " repeat=%s%s%s%s", repeat, pass->once ? " once" : "",
                           pass->each_sample ? " each-sample" : "", pass->after ? " after" : "");
    if (pass->over.text) g_string_append_printf(text, " over=%s", pass->over.text);
    if (pass->has_own_label) g_string_append_printf(text, " as=%s", pass->label);
    for (int axis = 0; axis < 3 && pass->local.axes[axis]; axis++)
        g_string_append_printf(text, "%s%zu", axis ? "x" : " local=", pass->local.axes[axis]);
    return json_text(text->str);
}

// Only what a job uses of these, so that the identity of older checkpoints stays the same.
static void add_wiring(json_t *identity, const Plan *plan) {
    const PictureOptions *options = plan->options;
    if (options->over.text) json_object_set_new(identity, "over", json_text(options->over.text));
    if (options->has_out_type)
        json_object_set_new(identity, "type of out", json_string(scalars[options->out_type].short_name));
    if (options->clamp > 0) json_object_set_new(identity, "clamp", json_real(options->clamp));
    if (options->takes_lone_sample)
        json_object_set_new(identity, "sample", json_integer(options->lone_sample));
    if (options->out_white > 0) json_object_set_new(identity, "white of out", json_real(options->out_white));
    if (options->local.axes[2])
        json_object_set_new(identity, "depth of local", json_integer((json_int_t)options->local.axes[2]));
    for (guint i = 0; i < options->settings->len; i++) {
        const Setting *setting = options->settings->pdata[i];
        if (g_hash_table_contains(plan->links, setting))
            add_named(identity, "binding of", setting->name, json_text(setting->text));
    }
}

static void add_texture_words(json_t *identity, const PictureOptions *options) {
    for (guint i = 0; i < options->settings->len; i++) {
        const Setting *setting = options->settings->pdata[i];
        TextureWords words = setting->texture;
        words.allows_stand_in = false; // the input's hash tells what was read
        g_auto(GStrv) typed = texture_words_as_typed(&words);
        g_autofree char *text = g_strjoinv(" ", typed);
        if (*text) add_named(identity, "sampling of", setting->name, json_string(text));
        if (setting->is_wired)
            add_named(identity, "channel", setting->name, json_text(setting->text ? setting->text : ""));
    }
}

json_t *identity_new(const Plan *plan, const Source *source, const InputOrigin *inputs, Outcome outcome) {
    const PictureOptions *options = plan->options;
    json_t *passes = json_array();
    json_t *identity = json_object();
    json_object_set_new(identity, "source", json_string(hash_source(source).text));
    json_object_set_new(identity, "size", json_sprintf("%dx%d", outcome.width, outcome.height));
    json_object_set_new(identity, "kernel", json_string(plan_entry(plan)->kernel->name));
    json_object_set_new(identity, "out", json_string(plan_output(plan)->name));
    json_object_set_new(identity, "defines", texts_to_json(options->defines));
    json_object_set_new(identity, "cl-options", texts_to_json(options->compiler_options));
    json_object_set_new(identity, "fast-math", json_boolean(options->fast_math));
    json_object_set_new(identity, "seed", json_integer(options->seed));
    json_object_set_new(identity, "frame", json_integer(outcome.frame));
    json_object_set_new(identity, "time", json_real(options->start_time));
    json_object_set_new(identity, "fps", json_real(options->fps));
    json_object_set_new(identity, "shutter", json_real(options->shutter));
    json_object_set_new(identity, "aa", json_integer(options->aa));
    json_object_set_new(identity, "layout", json_integer(options->layout));
    json_object_set_new(identity, "alpha", json_boolean(options->alpha));
    json_object_set_new(identity, "flip", json_boolean(options->flip));
    json_object_set_new(identity, "range", json_integer(options->range_dimensions));
    json_object_set_new(
        identity, "local",
        json_pack("[II]", (json_int_t)options->local.axes[0], (json_int_t)options->local.axes[1]));
    json_object_set_new(identity, "passes", passes);
    if (outcome.frame > 0 && plan->samples_carry_state)
        json_object_set_new(identity, "count of samples in earlier frames",
                            json_integer(MAX(options->samples, 1)));
    add_texture_words(identity, options);
    FOR_EACH_STEP (step, plan) {
        if (step->pass) json_array_append_new(passes, pass_identity(step->pass));
        FOR_EACH_BINDING (binding, step)
            if (!binding->resource &&
                (binding->setting || (binding->builtins && binding->builtins->len == 0)))
                add_named(identity, "value of", binding->name, value_identity(binding));
    }
    g_autoptr(GPtrArray) indirect = plan_indirect_parameters(plan);
    for (guint i = 0; i < indirect->len; i++)
        add_named(identity, "value of", ((Binding *)indirect->pdata[i])->setting->name,
                  value_identity(indirect->pdata[i]));
    for (guint i = 1; i < plan->resources->len; i++) {
        const Resource *resource = plan->resources->pdata[i];
        if (resource == plan->finished) continue;
        add_named(identity, resource->setting ? "input" : "buffer", resource->name,
                  resource_identity(resource, &inputs[i]));
    }
    add_wiring(identity, plan);
    return identity;
}

static char *describe_difference(const char *key, json_t *stored, json_t *present) {
    if (g_str_equal(key, "source") || g_str_has_prefix(key, "input "))
        return g_strdup_printf("its %s is another", key);
    g_autofree char *was = json_dumps(stored, JSON_ENCODE_ANY | JSON_PRINT_FLAGS);
    g_autofree char *is = json_dumps(present, JSON_ENCODE_ANY | JSON_PRINT_FLAGS);
    return g_strdup_printf("its %s is %.200s, not %.200s", key, was ? was : "unset", is ? is : "unset");
}

char *identity_difference(json_t *stored, json_t *present) {
    json_t *sides[] = {present, stored};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach (sides[i], key, value)
            if (!json_equal(value, json_object_get(sides[1 - i], key)))
                return describe_difference(key, json_object_get(stored, key), json_object_get(present, key));
    }
    return NULL;
}
