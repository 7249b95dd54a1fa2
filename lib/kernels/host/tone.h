// Tone curves, in the common subset of C and OpenCL C: hosts and devices compile this same file.
#ifdef __OPENCL_VERSION__
#define powf pow
#endif

// IEC 61966-2-1.
static inline float tone_encode_srgb(float light) {
    return light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

// Returns 0..1, and 0 for NaN. `curve` is a ToneCurve: none, sRGB, Reinhard, ACES.
static inline float tone_map(float value, float gain, int curve) {
    const float brightest = 1e9f; // keeps infinity out of the divisions
    float x = value * gain;
    x = x > 0 ? x : 0;
    x = x < brightest ? x : brightest;
    if (curve == 2) x = x / (1 + x);
    if (curve == 3) x = x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f); // Narkowicz's fit
    x = x < 1 ? x : 1;
    return curve ? tone_encode_srgb(x) : x;
}
