#include "protocol/packing.h"

#include <string.h>

void pack_bytes(GByteArray *payload, const void *data, size_t bytes) {
    g_byte_array_append(payload, data, (guint)bytes);
}

void pack_array(GByteArray *payload, const GArray *array) {
    pack_bytes(payload, &array->len, sizeof array->len);
    pack_bytes(payload, array->data, (size_t)array->len * g_array_get_element_size((GArray *)array));
}

void pack_text(GByteArray *payload, const char *text) {
    size_t bytes = text ? strlen(text) + 1 : 0;
    pack_bytes(payload, &bytes, sizeof bytes);
    pack_bytes(payload, text, bytes);
}

void unpack_bytes(Unpacker *unpacker, void *data, size_t bytes) {
    memcpy(data, unpacker->next, bytes);
    unpacker->next += bytes;
}

void unpack_array(Unpacker *unpacker, GArray *array) {
    guint length = 0;
    unpack_bytes(unpacker, &length, sizeof length);
    g_array_append_vals(array, unpacker->next, length);
    unpacker->next += (size_t)length * g_array_get_element_size(array);
}

char *unpack_text(Unpacker *unpacker) {
    size_t bytes = 0;
    unpack_bytes(unpacker, &bytes, sizeof bytes);
    char *text = g_memdup2(unpacker->next, bytes);
    unpacker->next += bytes;
    return text;
}
