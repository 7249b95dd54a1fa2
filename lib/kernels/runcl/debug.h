// TRACE(expr) is expr, a scalar or a vector. With --probe X,Y it also reports the value, with its file and
// line, for that pixel alone; otherwise the compiler leaves nothing of it.
#pragma once

#define RC_DEBUG_FUNCTION static inline __attribute__((overloadable, unused))

#ifdef RUNCL_PROBE_X
// Bits, not digits: drivers print floats and vectors each in their own way.
#define RC_DEBUG_PRINTER(type)                                                                               \
    RC_DEBUG_FUNCTION void rc_debug_print(type value) {                                                      \
        union {                                                                                              \
            uint words[(sizeof(type) + 3) / 4];                                                              \
            type value;                                                                                      \
        } bits = {{0}};                                                                                      \
        bits.value = value;                                                                                  \
        printf(#type "\037");                                                                                \
        for (uint i = 0; i < sizeof bits / 4; i++) printf(" %x", bits.words[i]);                             \
        printf("\n");                                                                                        \
    }

#define RC_DEBUG_IS_PROBED                                                                                   \
    (get_work_dim() == 1 ? get_global_id(0) == RUNCL_PROBE_INDEX                                             \
                         : get_global_id(0) == RUNCL_PROBE_X && get_global_id(1) == RUNCL_PROBE_Y)

#define TRACE(expr)                                                                                          \
    ({                                                                                                       \
        __typeof__(rc_debug_value(expr)) rc_traced = rc_debug_value(expr);                                   \
        if (RC_DEBUG_IS_PROBED) {                                                                            \
            printf("\036%d\037%s\037", __LINE__, #expr);                                                     \
            rc_debug_print(rc_traced);                                                                       \
        }                                                                                                    \
        rc_debug_value(rc_traced);                                                                           \
    })
#else
#define RC_DEBUG_PRINTER(type)
#define TRACE(expr) rc_debug_value(expr)
#endif

// Going through a function drops the address space, and lets TRACE(x); stand alone without a warning.
#define RC_DEBUG_TYPE(type)                                                                                  \
    RC_DEBUG_FUNCTION type rc_debug_value(type value) {                                                      \
        return value;                                                                                        \
    }                                                                                                        \
    RC_DEBUG_PRINTER(type)
#define RC_DEBUG_TYPES(scalar)                                                                               \
    RC_DEBUG_TYPE(scalar)                                                                                    \
    RC_DEBUG_TYPE(scalar##2)                                                                                 \
    RC_DEBUG_TYPE(scalar##3) RC_DEBUG_TYPE(scalar##4) RC_DEBUG_TYPE(scalar##8) RC_DEBUG_TYPE(scalar##16)

RC_DEBUG_TYPES(char)
RC_DEBUG_TYPES(uchar)
RC_DEBUG_TYPES(short)
RC_DEBUG_TYPES(ushort)
RC_DEBUG_TYPES(int)
RC_DEBUG_TYPES(uint)
RC_DEBUG_TYPES(long)
RC_DEBUG_TYPES(ulong)
RC_DEBUG_TYPES(float)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
RC_DEBUG_TYPES(double)
#endif
