// Looks at one sample, before it joins the mean. Places count in the kernel's own pixels and order of rows.

typedef struct {
    float score;
    int sample;
} Record;

// Keeps each pixel's highest score, and the first sample that had it. A sample that is not finite scores 1 in
// the hunt for those, and any other sample its largest colour in the hunt for the brightest.
kernel void inspect(global const FROM *pixels, global Record *records, int count, int sample, int is_first,
                    int wants_nan) {
    uint i = get_global_id(0);
    if (i >= count) return;
    float4 value = load_pixel(pixels, i);
    float score = CHANNELS == 1 ? value.x : fmax(value.x, fmax(value.y, value.z));
    bool is_finite = all(isfinite(value));
    if (wants_nan || !is_finite) score = wants_nan && !is_finite ? 1 : -INFINITY;
    if (is_first || score > records[i].score) {
        records[i].score = score;
        records[i].sample = sample;
    }
}
