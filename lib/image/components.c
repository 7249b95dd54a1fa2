#include "image/components.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "kernels/host/tone.h"

#define TABLE_LOWEST 0x1p-13f
#define TABLE_HIGHEST 0x1p9f
#define TABLE_FIRST_BITS ((127U - 13) << 23)

static uint32_t level_of(uint32_t float_bits, ToneCurve curve) {
    float light = 0;
    memcpy(&light, &float_bits, sizeof light);
    return (uint32_t)(tone_map(light, 1, (int)curve) * 255 + 0.5f);
}

void byte_tone_init(ByteTone *tone, float gain, ToneCurve curve) {
    tone->gain = gain;
    tone->curve = curve;
    if (curve == TONE_NONE) return;
    uint32_t level = 0;
    for (uint32_t i = 0; i < TONE_TABLE_ENTRIES; i++) {
        uint32_t first = TABLE_FIRST_BITS + (i << 16);
        bool rises = level_of(first + 0x10000, curve) > level;
        uint32_t last_low = 0; // of the last float with this level
        for (uint32_t step = 0x8000; rises && step; step >>= 1)
            if (level_of(first + last_low + step, curve) <= level) last_low += step;
        tone->table[i] = (level << 16) + (rises ? 0xffff - last_low : 0);
        level += rises;
    }
}

static uint8_t to_byte(float value, const ByteTone *tone) {
    if (tone->curve == TONE_NONE) return (uint8_t)(tone_map(value, tone->gain, TONE_NONE) * 255 + 0.5f);
    float light = value * tone->gain;
    light = light > TABLE_LOWEST ? MIN(light, TABLE_HIGHEST) : TABLE_LOWEST;
    uint32_t bits = 0;
    memcpy(&bits, &light, sizeof bits);
    return (uint8_t)((tone->table[(bits - TABLE_FIRST_BITS) >> 16] + (bits & 0xffff)) >> 16);
}

// Each vector_ function does a leading part of the job and says how much that was.
#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define VECTORIZED(call) (__builtin_cpu_supports("avx2") ? (call) : 0)

// The instruction returns its second operand for a NaN.
AVX2 static inline __m256 clamp(__m256 value, float lowest, float highest) {
    return _mm256_min_ps(_mm256_max_ps(value, _mm256_set1_ps(lowest)), _mm256_set1_ps(highest));
}

AVX2 static inline __m256i levels(__m256 light, const uint32_t *table) {
    if (!table) return _mm256_cvttps_epi32(clamp(light, 0, 1) * 255.0f + 0.5f);
    __m256i bits = _mm256_castps_si256(clamp(light, TABLE_LOWEST, TABLE_HIGHEST));
    __m256i index = _mm256_srli_epi32(_mm256_sub_epi32(bits, _mm256_set1_epi32(TABLE_FIRST_BITS)), 16);
    __m256i entry = _mm256_i32gather_epi32((const int *)table, index, 4);
    return _mm256_srli_epi32(_mm256_add_epi32(entry, bits & _mm256_set1_epi32(0xffff)), 16);
}

AVX2 static size_t vector_to_bytes(const float *from, uint8_t *to, size_t count, const ByteTone *tone,
                                   bool *has_nan) {
    const uint32_t *table = tone->curve == TONE_NONE ? NULL : tone->table;
    const float gain = tone->gain;
    const __m256i unmix_lanes = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    __m256 nans = _mm256_setzero_ps();
    size_t i = 0;
    for (; i + 32 <= count; i += 32) {
        __m256 a = _mm256_loadu_ps(from + i);
        __m256 b = _mm256_loadu_ps(from + i + 8);
        __m256 c = _mm256_loadu_ps(from + i + 16);
        __m256 d = _mm256_loadu_ps(from + i + 24);
        nans = _mm256_or_ps(
            nans, _mm256_or_ps(_mm256_cmp_ps(a, b, _CMP_UNORD_Q), _mm256_cmp_ps(c, d, _CMP_UNORD_Q)));
        __m256i bytes =
            _mm256_packus_epi16(_mm256_packs_epi32(levels(a * gain, table), levels(b * gain, table)),
                                _mm256_packs_epi32(levels(c * gain, table), levels(d * gain, table)));
        _mm256_storeu_si256((__m256i *)(to + i), _mm256_permutevar8x32_epi32(bytes, unmix_lanes));
    }
    *has_nan = _mm256_movemask_ps(nans) != 0;
    return i;
}

AVX2 static size_t vector_skip_numbers(const float *components, size_t count) {
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        __m256 nans =
            _mm256_cmp_ps(_mm256_loadu_ps(components + i), _mm256_loadu_ps(components + i + 8), _CMP_UNORD_Q);
        if (_mm256_movemask_ps(nans)) break;
    }
    return i;
}

AVX2 static size_t vector_shuffle(const uint8_t *from, uint8_t *to, size_t pixels, const Shuffle *shuffle) {
    const __m128i source = _mm_loadu_si128((const __m128i *)shuffle->source);
    const __m128i fill = _mm_loadu_si128((const __m128i *)shuffle->fill);
    const size_t from_bytes = shuffle->from_pixel_bytes;
    const size_t to_bytes = shuffle->to_pixel_bytes;
    const size_t step = shuffle->pixels;
    const size_t reach = 16 / MIN(from_bytes, to_bytes) + 2; // keeps 16 bytes short of the last pixel
    size_t i = 0;
    for (; i + reach <= pixels; i += step) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(from + i * from_bytes));
        _mm_storeu_si128((__m128i *)(to + i * to_bytes), _mm_shuffle_epi8(bytes, source) | fill);
    }
    return i;
}
#else
#define VECTORIZED(call) 0
#endif

bool components_to_bytes(const float *from, uint8_t *to, size_t count, const ByteTone *tone) {
    bool has_nan = false;
    for (size_t i = VECTORIZED(vector_to_bytes(from, to, count, tone, &has_nan)); i < count; i++) {
        has_nan |= isnan(from[i]) != 0;
        to[i] = to_byte(from[i], tone);
    }
    return has_nan;
}

bool components_have_nan(const float *components, size_t count) {
    for (size_t i = VECTORIZED(vector_skip_numbers(components, count)); i < count; i++)
        if (isnan(components[i])) return true;
    return false;
}

void components_shuffle(const uint8_t *from, uint8_t *to, size_t pixels, const Shuffle *shuffle) {
    for (size_t i = VECTORIZED(vector_shuffle(from, to, pixels, shuffle)); i < pixels; i++) {
        const uint8_t *pixel = from + i * shuffle->from_pixel_bytes;
        for (size_t k = 0; k < shuffle->to_pixel_bytes; k++) {
            uint8_t source = shuffle->source[k];
            to[i * shuffle->to_pixel_bytes + k] =
                source == SHUFFLE_NOTHING ? shuffle->fill[k] : pixel[source];
        }
    }
}
