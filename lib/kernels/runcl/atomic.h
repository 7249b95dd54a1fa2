// Floats that many work-items change at once. Their order varies, and with it a sum's last bits.
#pragma once

// The first guess is 0, not a plain read of the target, which would itself be a data race.
#define RC__ATOMIC_ADD(name, space)                                                                          \
    static inline float name(volatile space float *target, float value) {                                    \
        uint guess, seen = 0;                                                                                \
        do {                                                                                                 \
            guess = seen;                                                                                    \
            seen = atomic_cmpxchg((volatile space uint *)target, guess, as_uint(as_float(guess) + value));   \
        } while (seen != guess);                                                                             \
        return as_float(seen);                                                                               \
    }

// Both return what the target held before.
RC__ATOMIC_ADD(rc_atomic_add, global)
RC__ATOMIC_ADD(rc_atomic_add_local, local)

// Adds to three floats in a row, such as a pixel of packed RGB, one after the other.
static inline void rc_atomic_add3(volatile global float *target, float3 value) {
    rc_atomic_add(target, value.x);
    rc_atomic_add(target + 1, value.y);
    rc_atomic_add(target + 2, value.z);
}

// Lowers or raises a float, and returns what it held. As integers, the bits of positive floats are in order
// and those of negative floats in reverse. Neither number may be NaN.
static inline float rc_atomic_min(volatile global float *target, float value) {
    if (as_int(value) >= 0) return as_float(atomic_min((volatile global int *)target, as_int(value)));
    return as_float(atomic_max((volatile global uint *)target, as_uint(value)));
}

static inline float rc_atomic_max(volatile global float *target, float value) {
    if (as_int(value) >= 0) return as_float(atomic_max((volatile global int *)target, as_int(value)));
    return as_float(atomic_min((volatile global uint *)target, as_uint(value)));
}
