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

GByteArray *request_pack(const Request *request) {
    g_autoptr(GArray) overrides = request->overrides ? g_array_ref(request->overrides) : overrides_new();
    GByteArray *payload = g_byte_array_new();
    pack_bytes(payload, request, sizeof *request);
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
