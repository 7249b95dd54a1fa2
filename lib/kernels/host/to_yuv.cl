// Turns bytes of RGB or RGBA into the planes of a video frame: Y, then U and V of half the size, then alpha.
// The matrix is BT.709's, in its limited range. A work-item takes 2x2 pixels. Beyond the picture's edge, the
// last pixel repeats.

#define LUMA (float3)(0.2126f, 0.7152f, 0.0722f)

// Halving with the cubic B = 0, C = 0.6, which is ffmpeg's "bicubic".
constant float weights[8] = {-0.0140625f, -0.0421875f, 0.1203125f,  0.4359375f,
                             0.4359375f,  0.1203125f,  -0.0421875f, -0.0140625f};

static inline global const uchar *pixel_at(global const uchar *rows, int x, int y, int width, int height,
                                           int channels) {
    return rows + ((size_t)clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)) * channels;
}

static inline float3 color_of(global const uchar *pixel) {
    return (float3)(pixel[0], pixel[1], pixel[2]);
}

static inline float luma_of(float3 color) {
    float3 parts = color * LUMA;
    return parts.x + parts.y + parts.z;
}

kernel void to_yuv(global const uchar *rows, global uchar *packed, int width, int height, int channels,
                   int frame_width, int frame_height) {
    int chroma_width = (frame_width + 1) / 2;
    size_t chroma_count = (size_t)chroma_width * ((frame_height + 1) / 2);
    uint i = get_global_id(0);
    if (i >= chroma_count) return;
    int left = i % chroma_width * 2;
    int top = i / chroma_width * 2;
    global uchar *lumas = packed + FAULT_BYTES;
    global uchar *blues = lumas + (size_t)frame_width * frame_height;
    global uchar *reds = blues + chroma_count;
    global uchar *alphas = reds + chroma_count;

    for (int y = top; y < min(top + 2, frame_height); y++) {
        for (int x = left; x < min(left + 2, frame_width); x++) {
            global const uchar *pixel = pixel_at(rows, x, y, width, height, channels);
            size_t at = (size_t)y * frame_width + x;
            lumas[at] = convert_uchar_sat(16.5f + luma_of(color_of(pixel)) * (219.0f / 255));
            if (channels == 4) alphas[at] = pixel[3];
        }
    }
    float3 mean = 0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            mean += weights[y] * weights[x] *
                    color_of(pixel_at(rows, left - 3 + x, top - 3 + y, width, height, channels));
    float3 differences = (mean - luma_of(mean)) / (2 * (1 - LUMA)) * (224.0f / 255);
    blues[i] = convert_uchar_sat(128.5f + differences.z);
    reds[i] = convert_uchar_sat(128.5f + differences.x);
}
