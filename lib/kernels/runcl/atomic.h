// Float sums that many work-items add to at once. Their order varies, and with it the sum's last bits.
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
