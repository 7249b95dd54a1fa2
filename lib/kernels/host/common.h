// Shared by runcl's own kernels. The host defines FROM, the type of a stored sample; WHITE, the one that
// stands for 1; CHANNELS; PIXEL_SAMPLES, from one pixel to the next; and BGR.

// Results must not depend on how the compiler groups samples.
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#ifdef FROM
// Unused channels are 0.
static inline float4 load_pixel(global const FROM *pixels, size_t index) {
#ifdef FROM_HALF
#define SAMPLE(n) vload_half((index)*PIXEL_SAMPLES + (n), (global const half *)pixels)
#elif PIXEL_SAMPLES == 4
    FROM4 stored = ((global const FROM4 *)pixels)[index]; // in one load
#define SAMPLE(n) (float)stored.s##n
#else
#define SAMPLE(n) (float)pixels[index * PIXEL_SAMPLES + (n)]
#endif
    float4 pixel = (float4)(SAMPLE(0), CHANNELS > 1 ? SAMPLE(1) : 0, CHANNELS > 1 ? SAMPLE(2) : 0,
                            CHANNELS > 3 ? SAMPLE(3) : 0);
    if (WHITE != 1) pixel /= (float)WHITE;
    return BGR ? pixel.zyxw : pixel;
}
#endif

// faults[0] and [1] are the halves of a count; [2] is the complement of the lowest pixel, so that all start
// at 0.
static inline void note_faults(volatile global uint *faults, uint count, uint pixel) {
    if (atomic_add(faults, count) > ~count) atomic_inc(faults + 1);
    atomic_max(faults + 2, ~pixel);
}
