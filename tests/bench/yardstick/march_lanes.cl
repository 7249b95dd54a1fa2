// march.cl as a person would write it for 4x4 pixels a work-item: what --lanes should come near. Time the
// pass `lanes`. Both sides of the picture must be multiples of 4.
#pragma runcl cl-options -w
#pragma runcl buffer pixels count=width*height*3
#pragma runcl buffer tiles count=width*height/16
#pragma runcl pass lanes over=tiles

#define INLINE static inline __attribute__((always_inline))

INLINE float16 larger(float16 a, float16 b) {
    return a > b ? a : b;
}

INLINE float16 smaller(float16 a, float16 b) {
    return a < b ? a : b;
}

INLINE float16 scene(float16 x, float16 y, float16 z) {
    float16 out = sqrt(x * x + z * z) - 1.f, up = y - .6f, torus = sqrt(out * out + up * up) - .3f;
    float16 qx = larger(fabs(x - 4.f * floor(x / 4.f) - 2.f) - .4f, 0.f), qy = larger(fabs(y) - .8f, 0.f);
    float16 qz = larger(fabs(z - 4.f * floor(z / 4.f) - 2.f) - .4f, 0.f);
    return smaller(smaller(torus, sqrt(qx * qx + qy * qy + qz * qz) - .05f), y);
}

INLINE float16 light_at(float16 x, float16 y, float16 z) {
    float3 sun = normalize((float3)(.6f, .7f, -.4f));
    float16 here = scene(x, y, z), lit = 1.f, s = .05f;
    float16 nx = scene(x + 1e-3f, y, z) - here, ny = scene(x, y + 1e-3f, z) - here,
            nz = scene(x, y, z + 1e-3f) - here;
    for (int step = 0; step < 32; step++) {
        float16 d = scene(x + s * sun.x, y + s * sun.y, z + s * sun.z);
        lit = smaller(lit, 12.f * d / s);
        s += smaller(larger(d, .02f), .4f);
    }
    float16 facing = (nx * sun.x + ny * sun.y + nz * sun.z) / sqrt(nx * nx + ny * ny + nz * nz);
    return .2f + .8f * larger(facing, 0.f) * smaller(larger(lit, 0.f), 1.f);
}

kernel void lanes(int width, int height, global float *pixels) {
    int tile = get_global_id(0), left = tile % (width / 4) * 4, top = tile / (width / 4) * 4;
    float16 columns = (float)left + (float16)(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    float16 rows = (float)top + (float16)(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    float16 u = (columns - .5f * width) / (float)height, v = (.5f * height - rows) / (float)height - .3f;
    float16 dz = 1.f / sqrt(u * u + v * v + 1.f), dx = u * dz, dy = v * dz, t = 0.f;
    int16 goes_on = -1;
    for (int step = 0; step < 128 && any(goes_on); step++) {
        float16 d = scene(t * dx, 2.f + t * dy, t * dz - 4.5f);
        goes_on &= ~(d < 1e-3f * t);
        t = goes_on ? t + d : t;
        goes_on &= t < 40.f;
    }
    float16 red = .55f, green = .7f, blue = .9f;
    int16 hit = t < 40.f;
    if (any(hit)) {
        float16 x = t * dx, y = 2.f + t * dy, z = t * dz - 4.5f, light = light_at(x, y, z), fog = t / 40.f;
        float16 ground = .5f + .3f * convert_float16((convert_int16(floor(x)) + convert_int16(floor(z))) & 1);
        int16 is_raised = y > .05f;
        red = hit ? (is_raised ? (float16)(.9f) : ground) * light * (1.f - fog) + red * fog : red;
        green = hit ? (is_raised ? (float16)(.45f) : ground) * light * (1.f - fog) + green * fog : green;
        blue = hit ? (is_raised ? (float16)(.2f) : ground) * light * (1.f - fog) + blue * fog : blue;
    }
    float reds[16], greens[16], blues[16];
    vstore16(sqrt(red), 0, reds), vstore16(sqrt(green), 0, greens), vstore16(sqrt(blue), 0, blues);
    for (int i = 0; i < 16; i++)
        vstore3((float3)(reds[i], greens[i], blues[i]), (top + i / 4) * width + left + i % 4, pixels);
}

kernel void render(global const float *pixels, global const int *tiles, global float *out) {
    vstore3(vload3(get_global_id(0), pixels), get_global_id(0), out);
}
