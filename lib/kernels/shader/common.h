// Comes first in the OpenCL C that is made of a shader. RC_ON_GPU is defined before it, as 0 or 1.

#define RC_INLINE static inline __attribute__((overloadable, always_inline))

// A read of a texture is large. A GPU is far quicker with it inline, and a CPU compiles far sooner without.
#if RC_ON_GPU
#define RC_SAMPLING RC_INLINE
#else
#define RC_SAMPLING static __attribute__((overloadable))
#endif

// PoCL's own versions of these are several instructions, and Clang's are one.
#if defined(__has_builtin) && !RC_ON_GPU && (defined(__SSE4_1__) || defined(__aarch64__))
#if __has_builtin(__builtin_elementwise_roundeven)
#define RC_LEAN(standard, clang) __builtin_elementwise_##clang
#endif
#endif
#ifndef RC_LEAN
#define RC_LEAN(standard, clang) standard
#endif

#ifndef RC_NEAREST
typedef int rc_sampler;
#endif

// Where a sample lies in its pixel, from the centre. The first is on it, and any number spread evenly: this
// is Roberts' R2 sequence. They stay clear of the edge, which rounding could put into the next pixel.
RC_INLINE float2 rc_sample_offset(uint sample) {
    int x = as_int(sample * 3242174889u), y = as_int(sample * 2447445414u);
    return (float2)((float)x, (float)y) * (0.998f * 0x1p-32f);
}

// Shadertoy's form of runcl's mouse, which does not tell where a drag began.
RC_INLINE float4 rc_mouse(float4 mouse, int height) {
    if (mouse.x == 0 && mouse.y == 0 && mouse.z == 0) return (float4)(0);
    float y = (float)height - mouse.y;
    return (float4)(mouse.x, y, mouse.z != 0 ? mouse.x : -mouse.x, -y);
}

// The same, once a click tells that. Its z is 1 in the click's own frame, -1 later, and 0 if there was none.
RC_INLINE float4 rc_mouse_clicked(float4 mouse, float3 click, int height) {
    if (click.z == 0) return mouse;
    float y = (float)height - click.y;
    return (float4)(mouse.xy, mouse.z > 0 ? click.x : -click.x, click.z > 0 ? y : -y);
}

// The year, the month from 0, the day from 1, and the seconds, so long after midnight of 2000-01-01.
RC_INLINE float4 rc_date(long whole_seconds, float more_seconds) {
    float more_days = floor(((float)(whole_seconds % 86400) + more_seconds) / 86400);
    float seconds = (float)(whole_seconds % 86400) + (more_seconds - more_days * 86400);
    // Counted from the March of 1600, so that a leap day is the last of its year.
    int days = max((int)(whole_seconds / 86400) + convert_int_sat(more_days) % 100000000 + 146037, 0);
    int of_cycle = days % 146097;
    int year = (of_cycle - of_cycle / 1460 + of_cycle / 36524 - of_cycle / 146096) / 365;
    int of_year = of_cycle - (365 * year + year / 4 - year / 100);
    int month = (5 * of_year + 2) / 153;
    return (float4)((float)(1600 + days / 146097 * 400 + year + (month > 9)), (float)((month + 2) % 12),
                    (float)(of_year - (153 * month + 2) / 5 + 1), seconds);
}

// A uniform that is a matrix, an array or a struct comes as a list. Numbers that it lacks are 0.
RC_INLINE float rc_listed(global const float *list, int count, int index) {
    return index < count ? list[index] : 0;
}

RC_INLINE long rc_listed(global const long *list, int count, int index) {
    return index < count ? list[index] : 0;
}
