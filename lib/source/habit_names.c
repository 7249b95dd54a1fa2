#include "source/habit_names.h"

#include "source/surroundings.h"

typedef struct {
    const char *pattern; // a regular expression
    const char *cure;
} ForeignName;

static const ForeignName functions[] = {
    {"mod", "for mod(x, y), write x - y * floor(x / y); fmod(x, y) differs where x or y is negative"},
    {"frac", "for frac(x), write x - floor(x)"},
    {"lerp", "for lerp(a, b, t), write mix(a, b, t)"},
    {"saturate|__saturatef", "for saturate(x), write clamp(x, 0.0f, 1.0f)"},
    {"inversesqrt", "for inversesqrt(x), write rsqrt(x)"},
    {"roundEven", "for roundEven(x), write rint(x)"},
    {"reflect", "for reflect(d, n), write d - 2 * dot(d, n) * n, or rc_reflect(d, n) from <runcl/ray.h>"},
    {"refract", "for refract(d, n, ratio), include <runcl/ray.h> and write rc_refract(d, n, ratio)"},
    {"faceforward", "for faceforward(n, d, reference), write dot(reference, d) < 0 ? n : -n"},
    {"(less|greater)Than(Equal)?|equal|notEqual",
     "compare vectors with operators, as in a < b; each component of the result is -1 for true, or 0"},
    {"floatBitsToU?[iI]nt|u?intBitsToFloat|as(u?int|float)|__(float_as_u?int|u?int_as_float)",
     "to read the same bits as another type, write as_uint(x), as_int(x) or as_float(i); for a vector, "
     "as_uint3(v) and so on"},
    {"mul|transpose|determinant|inverse",
     "include <runcl/matrix.h>, which has rc_mat3_apply(m, v), rc_mat3_multiply(a, b), rc_mat3_transpose(m), "
     "rc_mat3_determinant(m) and rc_mat3_inverse(m), and the same for 2 and 4"},
    {"texture(2D)?(Lod)?|tex2D(lod)?",
     "for texture(photo, uv), take the arguments 'read_only image2d_t photo, sampler_t sampler', write "
     "read_imagef(photo, sampler, (float2)(uv.x, 1 - uv.y)), and pass -s sampler=linear,repeat,normalized"},
    {"texelFetch",
     "for texelFetch, write read_imagef(photo, pixel), with an int2 that counts from the top left"},
    {"textureSize", "for textureSize, write get_image_dim(photo)"},
    {"dFd[xy]|dd[xy]|fwidth",
     "a kernel has no derivatives; compute the value again one pixel further on, and subtract"},
    {"s?rand|drand48|curand(_uniform|_init)?",
     "for random numbers, include <runcl/random.h>, make 'rc_pcg rng = rc_pcg_new(seed, get_global_id(0))' "
     "from the argument 'uint seed', and call rc_pcg_float(&rng)"},
    {"(__)?(a?(sin|cos|tan)h?|atan2|sincos|r?sqrt|cbrt|exp(2|10|m1)?|log(2|10|1p)?|pow|hypot|fabs|floor|ceil|"
     "round|rint|trunc|fmod|fmin|fmax|fma|copysign|ldexp|erfc?|[lt]gamma)f",
     "math functions have one name for all types; drop the f and any __, as in sqrt(x)"},
    {"make_(u?(char|short|int|long)|float|double)[234]", "for make_float3(x, y, z), write (float3)(x, y, z)"},
    {"__syncthreads", "for __syncthreads(), write barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"},
    {"atomic(Add|Min|Max)", "for integers, write atomic_add(p, n), atomic_min or atomic_max; for floats, "
                            "include <runcl/atomic.h> and "
                            "write rc_atomic_add(p, x), rc_atomic_min or rc_atomic_max"},
    {NULL, NULL},
};

// Before anything but a name or a parenthesis, these are more likely the user's variables.
static const ForeignName types_and_qualifiers[] = {
    {"vec[234]", "for vec2, vec3 and vec4, write float2, float3 and float4; make one as (float3)(x, y, z)"},
    {"[iud]vec[234]", "for ivec2, uvec2 and dvec2, write int2, uint2 and double2; make one as (int2)(i, j)"},
    {"bvec[234]|bool[234]",
     "for a vector of booleans, write int2, int3 or int4; a comparison gives -1 for true, which any(), all() "
     "and select() expect"},
    {"mat(2|3|4|2x2|3x3|4x4)", "for matrices, include <runcl/matrix.h> and write rc_mat2, rc_mat3 "
                               "or rc_mat4; make one from its columns, "
                               "as in rc_mat2_new((float2)(a, b), (float2)(c, d))"},
    {"uniform", "make a uniform an argument of the kernel, such as 'float gain', and set it with -s gain=2"},
    {"precision|highp|mediump|lowp", "OpenCL C has no precision statements or qualifiers; remove them"},
    {"float(2x2|3x3|4x4)",
     "for matrices, include <runcl/matrix.h> and write rc_mat2, rc_mat3 or rc_mat4; they are made of "
     "columns, so float2x2(a, b, c, d) is rc_mat2_new((float2)(a, c), (float2)(b, d))"},
    {NULL, NULL},
};

static const ForeignName others[] = {
    {"u?int(8|16|32|64)_t",
     "for int8_t to int64_t, write char, short, int and long; for uint8_t to uint64_t, "
     "uchar, ushort, uint and ulong"},
    {"iTime|iGlobalTime|u_time|iTimeDelta|iFrame",
     "give the kernel the arguments 'float time', 'float dt' or 'int frame', and pass them to the functions "
     "that need them; inside RC_SHADER(at), they are at.time, at.dt and at.frame"},
    {"iResolution|u_resolution",
     "give the kernel the arguments 'int width, int height', and write (float2)(width, height); inside "
     "RC_SHADER(at), write convert_float2(at.size)"},
    {"iMouse|u_mouse", "give the kernel the argument 'float4 mouse', or use at.mouse inside RC_SHADER(at); "
                       "it counts from the top left, so write (float2)(mouse.x, height - mouse.y)"},
    {"fragCoord|gl_FragCoord", "include <runcl/pixel.h>; inside RC_SHADER(at) { ... }, fragCoord is "
                               "(float2)(at.pixel.x + 0.5f, at.size.y "
                               "- at.pixel.y - 0.5f)"},
    {"fragColor|gl_FragColor", "in place of mainImage or main, include <runcl/pixel.h> and write "
                               "RC_SHADER(at) { return color; }, with a "
                               "float3 color"},
    {"iChannel[0-3]|sampler2D|Texture2D", "a picture is an argument of the kernel, such as 'read_only "
                                          "image2d_t photo'; fill it with -s photo=FILE"},
    {"discard", "for discard, return without writing the pixel, which then stays zero"},
    {"__global__",
     "for '__global__ void', write 'kernel void', and put 'global' before each pointer argument"},
    {"__device__|__host__|__forceinline__",
     "a function needs no __device__, __host__ or __forceinline__; remove it"},
    {"__shared__|groupshared", "for shared memory, declare a 'local' array inside the kernel"},
    {"__constant__", "for __constant__, write constant"},
    {"threadIdx|blockIdx|blockDim|gridDim",
     "for blockIdx.x * blockDim.x + threadIdx.x, write get_global_id(0); alone, they are get_group_id(0), "
     "get_local_size(0) and get_local_id(0), and gridDim.x is get_num_groups(0)"},
    {"gl_GlobalInvocationID",
     "for gl_GlobalInvocationID.x, write get_global_id(0), and for .y, get_global_id(1)"},
    {NULL, NULL},
};

static const char *look_up(const ForeignName *table, Token name) {
    while (table->pattern && !token_matches(name, table->pattern)) table++;
    return table->cure;
}

const char *cure_for_name(Token name, Token next) {
    bool is_called = token_is(next, "(");
    const char *cure = is_called ? look_up(functions, name) : NULL;
    if (!cure && (is_called || next.kind == TOKEN_NAME)) cure = look_up(types_and_qualifiers, name);
    return cure ? cure : look_up(others, name);
}
