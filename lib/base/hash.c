#include "base/hash.h"

#include <inttypes.h>
#include <xxhash.h>

Hash hash_spans(const Span *spans, size_t count) {
    XXH3_state_t *state = XXH3_createState();
    XXH3_128bits_reset(state);
    for (size_t i = 0; i < count; i++) XXH3_128bits_update(state, spans[i].data, spans[i].bytes);
    XXH128_hash_t digest = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    Hash hash;
    g_snprintf(hash.text, sizeof hash.text, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
    return hash;
}
