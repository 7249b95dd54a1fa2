// Enlarges or shrinks a picture: along the rows, then down the columns. Devices agree within 1 level.
//     runcl resize.cl -s photo=holiday.jpg -w 320 thumbnail.jpg
//     runcl resize.cl -s photo=sprite.png -s filter=NEAREST --size 512x512 --alpha large.png
// With -w alone the picture keeps its shape. To mix light, not stored values, which keeps fine bright detail
// from going dark, add `-s 'photo=stars.png linear' --tonemap srgb`.

#pragma runcl lanes
#pragma runcl width 960
#pragma runcl input photo=data/balloons.jpg
#pragma runcl param filter=LANCZOS range=0:2 help="NEAREST, BILINEAR or LANCZOS"
#pragma runcl param lobes=3 range=1:8 help="Lanczos's reach, in pixels: more is sharper and rings more"
#pragma runcl buffer halfway size=width,photo_height
#pragma runcl pass rows over=halfway

typedef enum { NEAREST, BILINEAR, LANCZOS } Filter;

static float sinc(float x) {
    return x < 1e-4f ? 1 : sinpi(x) / (M_PI_F * x);
}

// Pixel `place` of a line of `to` pixels, made from one of `from` that lie `stride` apart. Colours count by
// their opacity, so that a hidden one does not bleed.
static float4 resample(global const float4 *line, size_t stride, int from, int to, int place, Filter filter,
                       int lobes) {
    // The centre in whole pixels and a part, since a float alone is too coarse for a long line.
    long twice = (2L * place + 1) * from;
    int nearest = twice / (2L * to);
    if (filter == NEAREST || from == to) return line[stride * nearest];
    float part = (float)(twice - 2L * to * nearest) / (2 * to) - 0.5f;

    // To shrink, the filter widens, and so leaves out the detail that the new pixels cannot hold.
    float widening = fmax((float)from / to, 1.0f), radius = filter == LANCZOS ? lobes : 1;
    int reach = ceil(radius * widening);
    float4 sum = (float4)(0);
    float total = 0;
    for (int i = max(nearest - reach, 0); i <= min(nearest + reach, from - 1); i++) {
        float x = fabs(i - nearest - part) / widening;
        if (x >= radius) continue;
        float weight = filter == LANCZOS ? sinc(x) * sinc(x / radius) : 1 - x;
        float4 color = line[stride * i];
        sum += weight * color.w * (float4)(color.xyz, 1);
        total += weight;
    }
    return fabs(sum.w) > 1e-6f ? (float4)(sum.xyz / sum.w, sum.w / total) : (float4)(0);
}

kernel void rows(global const float4 *photo, int photo_width, int width, Filter filter, int lobes,
                 global float4 *halfway) {
    size_t x = get_global_id(0), y = get_global_id(1);
    halfway[y * width + x] = resample(photo + y * photo_width, 1, photo_width, width, x, filter, lobes);
}

kernel void render(global const float4 *halfway, int halfway_height, int width, int height, Filter filter,
                   int lobes, global float4 *out) {
    size_t x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = resample(halfway + x, width, halfway_height, height, y, filter, lobes);
}
