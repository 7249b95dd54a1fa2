#!/usr/bin/env bats
# The cures that build errors give for habits from GLSL, HLSL, CUDA and C. Each cure is also built and run.
load helpers

# write_kernel STATEMENTS [TOP]: the statements are on line 6, and give the float3 r its value.
write_kernel() {
    cat >k.cl <<CL
${2:-}
kernel void render(global float3 *out, int width, int height, float time) {
    float x = time - 1.25f, y = 2, t = 0.25f; int i = 3; float2 p = (float2)(x, y); int2 pixel = (int2)(1, 2);
    float3 v = (float3)(x, y, t), a = (float3)(1, 5, 3), b = (float3)(3, 1, 7), r = 0;
    float3 d = (float3)(0.8f, -0.6f, 0), n = (float3)(0, 1, 0);
    $1;
    out[get_global_id(0)] = r;
}
CL
}

# assert_note TEXT...: the notes in $output contain each TEXT.
assert_note() {
    assert_contains "$(grep ': note: ' <<<"$output")" "$@" || fail "$output"
}

# assert_cure TEXT [OPTION...]: k.cl fails with this cure. A GPU's compiler may accept it, and then gives none.
assert_cure() {
    run runcl -q --size 1x1 "${@:2}" k.cl out.raw
    if [ "$status" = 0 ] && device_is_gpu; then
        refute_output "$1"
    else
        assert_status 3 && assert_note "$1"
    fi
}

# assert_result 'R G B' [OPTION...]: k.cl builds without a word, and computes this.
assert_result() {
    run runcl -q --size 1x1 "${@:2}" k.cl out.raw
    assert_status 0 && assert_empty "$output" && assert_floats out.raw "$1" 1e-5
}

# cures HABIT CURE 'R G B' [TOP]: the error for the expression HABIT spells out CURE, whose value is this.
cures() {
    write_kernel "r = $1" && assert_cure "$2" && write_kernel "r = $2" "${4:-}" && assert_result "$3"
}

# notes STATEMENTS TEXT [TOP]
notes() {
    write_kernel "$1" "${3:-}" && assert_cure "$2"
}

# gives STATEMENTS 'R G B' [TOP]
gives() {
    write_kernel "$1" "${3:-}" && assert_result "$2"
}

# has_no_cure STATEMENTS [TOP]
has_no_cure() {
    write_kernel "$@"
    run runcl -q --size 1x1 k.cl out.raw
    assert_status 3 && assert_empty "$(grep ': note: ' <<<"$output" | grep -vE 'here|previous|to match|candidate|macro')"
}

@test "GLSL's functions" {
    cures 'fract(x)' 'x - floor(x)' '0.75 0.75 0.75'
    cures 'mod(x, y)' 'x - y * floor(x / y)' '0.75 0.75 0.75'
    cures 'atan(y, x)' 'atan2(y, x)' '2.129396 2.129396 2.129396'
    cures 'abs(v)' 'fabs(x)' '1.25 1.25 1.25'
    notes 'r = inversesqrt(t)' 'rsqrt(x)'
    gives 'r = rsqrt(t)' '2 2 2'
    gives 'r.xy = (float2)(abs(i) - 5 > 0, (int)abs(i) - 5)' '1 -2 0'
}

@test "GLSL's geometry, rounding, bits and comparisons" {
    cures 'reflect(d, n)' 'd - 2 * dot(d, n) * n' '0.8 0.6 0'
    cures 'reflect(d, n)' 'rc_reflect(d, n)' '0.8 0.6 0' '#include <runcl/ray.h>'
    cures 'refract(d, n, 0.75f)' 'rc_refract(d, n, ratio)' '0.6 -0.8 0' $'#include <runcl/ray.h>\n#define ratio 0.75f'
    cures 'faceforward(n, d, a)' 'dot(reference, d) < 0 ? n : -n' '0 1 0' '#define reference a'
    cures 'roundEven(x)' 'rint(x)' '-1 -1 -1'
    notes 'r = floatBitsToUint(x)' 'as_uint(x)'
    gives 'r = as_uint(x) >> 16' '49056 49056 49056'
    cures 'mix(a, b, a < b)' 'select(a, b, a < b)' '3 5 7'
    cures '(float3)(a < b)' 'select((float3)(0), (float3)(1), a < b)' '1 0 1'
    notes 'r.x = any(lessThan(a, b))' 'a < b'
    notes 'bvec3 less' '-1 for true'
    notes 'if (a == b) r = 1' 'all(a == b) or any(a != b)'
    gives 'int3 less = a < b; if (any(a != b) && !all(a == b)) r = convert_float3(less)' '-1 0 -1'
}

@test "the functions of HLSL, CUDA and C" {
    cures 'lerp(a, b, t)' 'mix(a, b, t)' '1.5 4 4'
    cures 'frac(x)' 'x - floor(x)' '0.75 0.75 0.75'
    cures 'saturate(x)' 'clamp(x, 0.0f, 1.0f)' '0 0 0'
    cures 'x % y' 'fmod(x, y)' '-1.25 -1.25 -1.25'
    cures 'x.xxx' '(float3)(x)' '-1.25 -1.25 -1.25'
    cures 'make_float3(x, y, t)' '(float3)(x, y, z)' '-1.25 2 0.25' '#define z t'
    notes 'r = sqrtf(y)' 'drop the f'
    notes 'r = __expf(y)' 'drop the f'
    notes 'uint32_t u = 1' 'uint'
    notes '' 'remove the line' '#include <math.h>'
    notes 'r = rand()' 'rc_pcg_float(&rng)'
    gives 'rc_pcg rng = rc_pcg_new(i, get_global_id(0)); r = floor(rc_pcg_float(&rng)) + sqrt(t)' '0.5 0.5 0.5' \
        '#include <runcl/random.h>'
    notes 'int address = &v' 'float2 *p = &v'
    gives 'float3 *q = &v; r = *q + (float)((intptr_t)q == 0)' '-1.25 2 0.25'
}

@test "a double beside floats, with either cure" {
    for habit in 'v * 0.5' '.5 * v' 'v * 5e-1' 'v * HALF' 'v * (float)M_1_PI * M_PI / 2' 'v * max(t, 0.5)' \
        'v * mix(t, 0.75, 0.5)' 'v * smoothstep(0.0, 0.5, t)' 'v * pow(t, 0.5)'; do
        write_kernel "r = $habit" '#define HALF 0.5'
        assert_cure 'write 0.5f (and M_PI_F for M_PI), or pass --cl-options -cl-single-precision-constant'
        assert_result '-0.625 1 0.125' --cl-options -cl-single-precision-constant
    done
    gives 'r = v * 0.5f' '-0.625 1 0.125'
}

@test "the option for doubles is not offered where it would not help" {
    for habit in 'r = clamp(x, 0, 1.0)' 'double e = 2; r = v * (e * 0.5)' 'r = (float3)(pixel * 0.5, 0)'; do
        write_kernel "$habit"
        assert_cure 'float'
        refute_output single-precision
    done
}

@test "arguments and vectors of different types" {
    cures 'max(x, 0)' 'max(x, 0.0f)' '0 0 0'
    cures 'sin(i)' 'sin((float)i)' '0.14112 0.14112 0.14112'
    cures 'p' '(float3)(p, 0)' '-1.25 2 0'
    notes 'p = (float2)(pixel)' 'convert_float2(pixel)'
    notes 'p = pixel * 0.5f' 'convert_float2(pixel)'
    gives 'r.xy = convert_float2(pixel) * 0.5f; r.z = convert_int2(p).x' '0.5 1 -1'
}

@test "types and constructors" {
    cures 'vec3(x, y, t)' '(float3)(x, y, z)' '-1.25 2 0.25' '#define z t'
    cures 'float(i) / 2' '(float)(i)' '3 3 3'
    notes 'ivec2 q' 'int2, uint2 and double2'
    notes 'p = float2(x, y)' '(float2)(a, b)'
    notes 'r = vec3(x, y, t)' '(float2)(a, b)' '#define vec3 float3'
    notes 'r = vec3(x, y, t)' '(float2)(a, b)' 'typedef float3 vec3;'
    notes 'Hit h = Hit(x, y)' '(Hit){a, b}' 'typedef struct { float a, b; } Hit;'
    notes 'float f[2] = float[2](1, 2)' '= {1, 2}'
    gives 'Hit h = (Hit){x, y}; float f[2] = {1, 2}; r = (float3)((float2)(h.a, h.b), f[0])' '-1.25 2 1' \
        'typedef struct { float a, b; } Hit;'
    notes 'p = v.st' '.xy for .st'
    notes 'float half = 1' 'choose another name'
    notes 'float kernel[3]' 'choose another name'
}

@test "matrices point at the library" {
    local library='#include <runcl/matrix.h>'
    notes 'mat2 m = mat2(1, 2, 3, 4)' 'rc_mat2_new((float2)(a, b), (float2)(c, d))'
    notes 'float2x2 m' 'rc_mat2_new((float2)(a, c), (float2)(b, d))'
    notes 'r = mul(a, b)' '<runcl/matrix.h>'
    notes 'rc_mat3 m = rc_mat3_identity(); r = m * v' 'rc_mat3_apply(m, v) for m * v' "$library"
    notes 'rc_mat2 m = rc_mat2_identity(); p *= m' 'rc_mat3_apply_transposed(m, v) for v * m' "$library"
    gives 'r.xy = rc_mat2_apply(rc_mat2_new((float2)(1, 2), (float2)(3, 4)), (float2)(1, 10))' '31 42 0' "$library"
}

@test "parameters, overloads and variables outside functions" {
    notes '' "remove 'in'" 'float f(const in float u) { return u; }'
    notes '' 'take a pointer' 'void f(float u, inout float3 color) { color += u; }'
    notes '' 'take a pointer' 'void f(float3 &color) {}'
    gives 'r = 1; f(2, &r)' '3 3 3' 'void f(float u, float3 *color) { *color += u; }'
    notes '' '__attribute__((overloadable))' 'float f(float u) { return 1; } float f(float2 u) { return 2; }'
    gives 'r.xy = (float2)(f(x), f(p))' '1 2 0' \
        '__attribute__((overloadable)) float f(float u) { return 1; } __attribute__((overloadable)) float f(float2 u) { return 2; }'
    write_kernel 'r = gain' 'const float gain = 2;'
    assert_cure 'constant float x = 1' --cl-options -cl-std=CL1.2
    gives 'r = gain' '2 2 2' 'constant float gain = 2;'
    notes 'r = light' '#define' 'constant float3 light = normalize((float3)(1, 2, 3));'
    notes '' 'global float *data' 'kernel void other(float *data) {}'
    notes '' '-s gain=2' 'uniform float gain;'
    notes '' 'remove them' 'precision highp float;'
    notes '' 'remove the line' '#version 330'
    notes '' 'RC_SHADER(at)' 'out float4 color;'
}

@test "a pasted Shadertoy shader, and the same with its cures" {
    cat >k.cl <<'CL'
void mainImage(out float4 fragColor, in float2 fragCoord) {
    float2 uv = fragCoord;
    float2 size = iResolution.xy;
    float2 pointer = iMouse.xy;
    float now = iTime;
    fragColor = 1;
}
CL
    local coordinates='(float2)(at.pixel.x + 0.5f, at.size.y - at.pixel.y - 0.5f)'
    assert_cure "$coordinates"
    assert_note 'RC_SHADER(at) { return color; }' "'float time'" "'int width, int height'" 'height - mouse.y' 'at.time'
    printf '#include <runcl/pixel.h>\nRC_SHADER(at) { return (float3)(%s, at.time); }\n' "$coordinates" >k.cl
    assert_result '0.5 1.5 7  1.5 1.5 7  0.5 0.5 7  1.5 0.5 7' --size 2x2 --time 7
    cat >k.cl <<CL
#include <runcl/pixel.h>
RC_SHADER(at) {
    float2 size = convert_float2(at.size);
    return (float3)((2 * $coordinates - size) / size.y - at.position, at.size.y - at.mouse.y);
}
CL
    assert_result '0 0 1.5  0 0 1.5  0 0 1.5  0 0 1.5' --size 3x2 -s mouse=0,0.5
}

@test "the cure for texture() has its origin at the bottom left, blends and repeats" {
    local read='read_imagef(photo, sampler, (float2)(uv.x, 1 - uv.y))' words=sampler=linear,repeat,normalized
    notes 'r = texture(a, p)' "$read"
    assert_note "-s $words"
    notes 'r = iChannel0' 'image2d_t photo'
    printf 'P2 2 2 255 0 51 102 255\n' >photo.pgm
    cat >k.cl <<CL
float look(read_only image2d_t photo, sampler_t sampler, float2 uv) { return $read.x; }
kernel void render(global float3 *out, read_only image2d_t photo, sampler_t sampler) {
    *out = (float3)(look(photo, sampler, (float2)(0.25f)), look(photo, sampler, (float2)(0.5f, 0.25f)),
                    look(photo, sampler, (float2)(1.75f)));
}
CL
    assert_result '0.4 0.7 0.2' -s photo=photo.pgm -s "$words"
}

@test "a pasted CUDA kernel, and one with its cures" {
    cat >k.cl <<'CL'
__device__ float twice(float x) { return 2 * x; }
__global__ void render(float *out) {
    __shared__ float tile[64];
    int i = threadIdx.x;
    __syncthreads();
    atomicAdd(out, 1.0f);
}
CL
    assert_cure "write 'kernel void'"
    assert_note 'remove it'
    # Some compilers skip the body of a function whose head is wrong.
    sed -i '1d; s/__global__ void render(/kernel void render(global /' k.cl
    assert_cure "'local' array"
    assert_note 'get_global_id(0)' 'rc_atomic_add(p, x)'
    device_is_gpu || assert_note 'barrier(' # NVIDIA's compiler knows __syncthreads()
    cat >k.cl <<'CL'
#include <runcl/atomic.h>
kernel void render(global float *out) {
    local float tile[4];
    tile[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    rc_atomic_add(out + get_group_id(0), tile[get_local_size(0) - 1] + get_num_groups(0));
}
CL
    assert_result '20 36 0' --size 8x1 --local 4
}

@test "a cure is given once, at the first place, also through macros and under --fast-math" {
    write_kernel $'r = sin(fract(x)) + fract(y);\nr += WRAP(v);\nr = sin(atan(y, x))' '#define WRAP(u) fract(u)'
    for flag in --fast-math=no --fast-math; do
        assert_cure 'atan2(y, x)' "$flag"
        assert_equal "$(grep 'note: .*floor' <<<"$output" | cut -d: -f1,2)" k.cl:6
        refute_output rc__
    done
    printf '\n#define WRAP(u) (1 + mod(u, 2.0f))\nfloat wrap(float u) { return WRAP(u); }\n' >wrap.h
    notes 'r = wrap(x)' 'wrap.h:3:30: note: for mod' '#include "wrap.h"'
}

@test "the user's own names, and other mistakes, get no cure" {
    has_no_cure 'r = mod(x)' 'float mod(float u, float w) { return u; }'
    has_no_cure 'r = mat2[0] + precision + lerp'
    has_no_cure 'S s; r = s.iTime' 'typedef struct { int a; } S;'
    has_no_cure 'r = max(x, y, t) + 0.5'
    has_no_cure 'r = fract(x, y, t)'
    has_no_cure 'r = unknown * 0.5 /* fract(x) */'
    gives 'vec3 mod = 2; float iTime = 1; r = mod * iTime * fract(x, &y)' '1.5 1.5 1.5' 'typedef float3 vec3;'
}

@test "a vector without its type gets a note on the compiler's warning, from the cache too" {
    write_kernel 'r = (0.1f, 0.2f, 0.3f)'
    for _ in first cached; do
        run -0 runcl -q --size 1x1 k.cl out.raw
        assert_floats out.raw '0.3 0.3 0.3' 1e-6
        if [ -z "$output" ] && device_is_gpu; then skip 'this compiler gives no warning'; fi
        assert_note 'k.cl:6:' '(float3)(a, b, c)'
    done
    write_kernel 'for (x, i = 0; i < 2; i++) r += (y, t = 1)'
    run -0 runcl -q --size 1x1 k.cl out.raw
    refute_output '(float3)(a, b, c)'
}

@test "Clang's own form of log gives the same cures" {
    require clang buildlog
    write_kernel $'r = v * 0.5;\nr = fract(v);\nr = mod(x, y);\nr = float(i);\nr = max(x, 0);\nr = v.rgb' \
        'float gain = 2;'
    run -1 clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -fsyntax-only -Werror k.cl
    echo "$output" >log
    run -0 buildlog failed log k.cl out.png
    assert_note 'constant float' 0.5f 'x - floor(x)' 'floor(x / y)' '(float)(i)' 'one type' '.xyz for .rgb'
}

@test "the wording of older compilers gives the same cures" {
    require buildlog
    write_kernel $'r = v * 0.5;\nr = v.rgb;\np = pixel' 'float gain = 2;'
    cat >log <<'LOG'
<kernel>:1:7: error: global variables must have a constant address space qualifier
<kernel>:6:11: error: can't convert between vector values of different size ('vec3' (aka 'float3') and 'double')
<kernel>:7:6: error: illegal vector component name 'r'
<kernel>:8:3: error: assigning to 'float2' from incompatible type 'int2'
LOG
    run -0 buildlog failed log k.cl out.png
    assert_note 'constant float' single-precision '.xyz for .rgb' convert_float2
    write_kernel 'r = (x, y)'
    echo '<kernel>:6:10: warning: expression result unused' >log
    run -0 buildlog built log k.cl out.png
    assert_note '(float3)(a, b, c)'
}

@test "a function that only the linker misses gets its cure, once, and only if the build fails" {
    require buildlog
    write_kernel 'r = mod(x, y)'
    echo "<kernel>:6:9: warning: implicit declaration of function 'mod' is invalid in C99" >warning
    echo "ptxas fatal   : Unresolved extern function 'mod'" >linker
    cat warning linker >both
    for log in linker both; do
        run -0 buildlog failed "$log" k.cl out.png
        assert_equal "$(grep -c 'k.cl:6:9: note: for mod' <<<"$output")" 1
    done
    run -0 buildlog built warning k.cl out.png
    refute_output note
    notes 'r = lerp(x, y, t)' 'mix(a, b, t)' 'float lerp(float, float, float);'
}

@test "a log whose places lie outside the code is passed on" {
    require buildlog
    write_kernel 'r = ((fract('
    for place in 0:0 1:1 6:999 6:16 8:1 9:1 999:1; do
        echo "<kernel>:$place: error: too many arguments in macro invocation, expected 'fract' or 'float3' address space"
        echo "<kernel>:$place: warning: expression result unused"
    done >log
    run -0 buildlog failed log k.cl out.png
    assert_output 'k.cl:6:999: error'
}

@test "what an older host's compiler took, or its build defined" {
    write_kernel 'r = mul24(get_global_id(0) + 2, get_global_size(0) + 2)'
    assert_cure "-D 'mul24(a,b)=((a)*(b))'"
    assert_result '6 6 6' -D 'mul24(a,b)=((a)*(b))'
    write_kernel 'r = BLOCK_SIZE'
    assert_cure '-D NAME=VALUE'
    assert_result '4 4 4' -D BLOCK_SIZE=4
    echo 'kernel void render(size_t n, global float3 *out) { *out = n; }' >k.cl
    assert_cure '-D size_t=uint' -s n=5
    assert_result '5 5 5' -D size_t=uint -s n=5
}
