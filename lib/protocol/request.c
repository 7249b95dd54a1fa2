#include "protocol/request.h"

#include "protocol/packing.h"

GByteArray *job_pack(char *const *words) {
    GByteArray *payload = g_byte_array_new();
    for (char *const *word = words; *word; word++) pack_text(payload, *word);
    pack_text(payload, NULL);
    return payload;
}

GStrv job_unpack(const void *payload) {
    Unpacker unpacker = {payload};
    GPtrArray *words = g_ptr_array_new();
    for (char *word; (word = unpack_text(&unpacker));) g_ptr_array_add(words, word);
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, false);
}

static GArray *step_trials_new(void) {
    return g_array_new(false, false, sizeof(StepTrial));
}

GByteArray *request_pack(const Request *request) {
    g_autoptr(GArray) steps = request->trial.steps ? g_array_ref(request->trial.steps) : step_trials_new();
    g_autoptr(GArray) overrides = request->overrides ? g_array_ref(request->overrides) : overrides_new();
    GByteArray *payload = g_byte_array_new();
    pack_bytes(payload, request, sizeof *request);
    pack_array(payload, steps);
    pack_array(payload, overrides);
    for (guint i = 0; i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);
        pack_text(payload, override->name);
        pack_text(payload, override->origin);
        pack_text(payload, override->text);
    }
    return payload;
}

Request request_unpack(const void *payload) {
    Unpacker unpacker = {payload};
    Request request;
    unpack_bytes(&unpacker, &request, sizeof request);
    request.trial.steps = step_trials_new();
    unpack_array(&unpacker, request.trial.steps);
    request.overrides = overrides_new();
    unpack_array(&unpacker, request.overrides);
    for (guint i = 0; i < request.overrides->len; i++) {
        Override *override = &g_array_index(request.overrides, Override, i);
        override->name = unpack_text(&unpacker);
        override->origin = unpack_text(&unpacker);
        override->text = unpack_text(&unpacker);
    }
    return request;
}

void request_clear(Request *request) {
    g_array_unref(request->trial.steps);
    g_array_unref(request->overrides);
}
