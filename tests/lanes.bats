# --lanes gives what the device gives without, or what a formula says. lanes_random.bats has the random kernels.
load formats

setup() {
    common_setup
    require clang-15 llvm-spirv-15
    export RUNCL_DEVICE=cpu
    LANES=$ROOT/tests/kernels/lanes
}

# with_lanes WORD...: runs runcl, and fails unless all its kernels had lanes.
with_lanes() {
    run runcl --lanes "$@"
    assert_status 0
    refute_output "without lanes"
}

# assert_like_without TOLERANCE WORD...: the numbers of both ways, relative to those over 1.
assert_like_without() {
    runcl -q --lanes=no "${@:2}" without.npy
    with_lanes "${@:2}" with.npy
    python_with_numpy <<END
without = np.load('without.npy')
assert np.ptp(without) > 0
np.testing.assert_allclose(np.load('with.npy'), without, rtol=$1, atol=$1)
END
}

# assert_refused REASON SOURCE: the kernel, whose out is `global float *`, still draws 7 in its first pixel.
assert_refused() {
    printf '%s\n' "$2" >refused.cl
    run runcl --lanes --layout gray --size 8x4 --probe 0,0 refused.cl
    assert_status 0
    assert_output "without lanes: $1"
    assert_output_matches '(^|[^0-9.])7($|[^0-9x.])'
}

@test "the ray marcher in both languages is what the device draws without lanes" {
    for source in march.cl march.glsl; do
        runcl -q --lanes=no --size 161x90 "$YARDSTICK/$source" without.png
        with_lanes --size 161x90 "$YARDSTICK/$source" with.png
        assert_that "$(psnr with.png without.png) > 45"
    done
}

@test "GLSL has lanes unless it is told not to, and OpenCL C only if it asks" {
    has_lanes() {
        runcl --emit-cl "$@" | grep -c 'kernel void runcl_lanes_' || true
    }
    assert_equal "$(has_lanes "$YARDSTICK/march.glsl")" 1
    assert_equal "$(has_lanes --lanes=no "$YARDSTICK/march.glsl")" 0
    assert_equal "$(has_lanes "$YARDSTICK/march.cl")" 0
    assert_equal "$(has_lanes --lanes "$YARDSTICK/march.cl")" 1
    assert_equal "$(has_lanes "$EXAMPLES/pathtracer.cl")" 1
    assert_equal "$(has_lanes --lanes=no "$EXAMPLES/pathtracer.cl")" 0
}

@test "built-in functions of floats and of doubles give what the device's give" {
    assert_like_without 2e-5 "$LANES/functions.cl"
    assert_like_without 2e-5 -D REAL=double "$LANES/functions.cl"
}

@test "the inline functions are as accurate as docs/lanes.md says" {
    # assert_error FUNCTION NUMPY LOW HIGH LIMIT: absolute, or relative where the result is beyond 1.
    assert_error() {
        python_with_numpy <<<"np.save('in.npy', np.random.default_rng(1).uniform($3, $4, 100000).astype('f4'))"
        with_lanes "$LANES/accuracy.cl" -D "FUNCTION=$1" -s numbers=in.npy --save results=out.npy
        python_with_numpy <<END
x = np.load('in.npy').astype(float)
error = (abs(np.load('out.npy') - $2) / np.maximum(abs($2), 1)).max()
print('$1', error)
assert error < $5
END
    }
    assert_error 'native_sin(x)' 'np.sin(x)' -1000 1000 2e-7
    assert_error 'native_cos(x)' 'np.cos(x)' -1000 1000 2e-7
    assert_error 'sinpi(x)' 'np.sin(np.pi * x)' -1000 1000 2e-7
    assert_error 'cospi(x)' 'np.cos(np.pi * x)' -1000 1000 2e-7
    assert_error 'native_exp2(x)' 'np.exp2(x)' -100 100 2e-7
    assert_error 'native_log2(x)' 'np.log2(x)' 0.001 1000 2e-7
}

@test "every sampler reads every kind of image as the device does" {
    python_with_numpy <<'END'
from PIL import Image
random = np.random.default_rng(1)
Image.fromarray(random.integers(0, 256, (4, 8, 4), 'u1')).save('bytes.png')
np.save('floats.npy', random.random((4, 8, 4), 'f4'))
np.save('gray.npy', random.random((4, 8), 'f4'))
np.save('voxels.npy', random.integers(0, 256, (2, 4, 8), 'u1'))
np.save('deep.npy', random.integers(0, 65536, (2, 4, 8), 'u2'))
END
    runcl -q --size 8x4 --depth 16 "$YARDSTICK/plasma.cl" deep.png
    local sampler scale file
    for sampler in {nearest,linear},{edge,border,edge\,normalized,repeat\,normalized,mirror\,normalized}; do
        scale=1,1,1,1
        [[ $sampler != *normalized ]] || scale=0.125,0.25,0.5,1
        assert_like_without 1e-5 "$LANES/images.cl" -s picture=bytes.png -s "sampler=$sampler" -s scale=$scale
    done
    for file in floats.npy gray.npy deep.png; do
        assert_like_without 1e-5 "$LANES/images.cl" -s picture=$file -s sampler=linear,border -s scale=1,1,1,1
    done
    for file in voxels.npy deep.npy; do
        for sampler in repeat mirror border; do
            assert_like_without 1e-5 "$LANES/images.cl" -D IMAGE=image3d_t -D AXES=xyzw -s picture=$file \
                -s sampler=linear,$sampler,normalized -s scale=0.125,0.25,0.5,1
        done
    done
}

@test "images of integers are read and written in each lane" {
    runcl -q --size 13x7 "$YARDSTICK/plasma.cl" in.png
    cat >invert.cl <<'END'
kernel void render(read_only image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(out, at, (uint4)(255 - read_imageui(in, at).xyz, 255));
}
END
    with_lanes invert.cl -s in=in.png out.png
    python_with_numpy <<'END'
from PIL import Image
assert (255 - np.array(Image.open('in.png').convert('RGB')) == np.array(Image.open('out.png').convert('RGB'))).all()
END
}

@test "a masked lane neither reads nor writes, nor divides by zero" {
    cat >masked.cl <<'END'
kernel void render(global float *out, int width) {
    int i = get_global_id(0), every_third = i % 3 == 0;
    global float *own = every_third ? out + i : (global float *)(16L * i);
    if (every_third) *own += 12 / every_third + (i == width);
    if (i < 0) *(global int *)0 = 1 / (width - width);
}
END
    with_lanes --layout gray --size 7x3 masked.cl out.npy
    python_with_numpy <<<"assert (np.load('out.npy').ravel() == [12, 0, 0] * 7).all()"
}

@test "refilled lanes run each work-item once, whatever the range, the group and the width" {
    runcl --lanes --emit-cl "$LANES/walks.cl" | grep -q 'mask = runcl_rc_lanes_to_refill'
    assert_like_without 0 --size 131x67 "$LANES/walks.cl"
    assert_like_without 0 --size 3x150 --local 7 "$LANES/walks.cl"
    assert_like_without 0 --size 21x33 -D TWO_AXES --local 32x32 "$LANES/walks.cl"
    RUNCL_LANES=8 assert_like_without 0 --size 131x67 "$LANES/walks.cl"
    RUNCL_LANES=16 assert_like_without 0 --size 131x67 -D TWO_AXES "$LANES/walks.cl"
}

@test "refilled lanes run a kernel that never asks for its place" {
    cat >anywhere.cl <<'END'
#pragma runcl buffer counts count=2
#pragma runcl over 1000
kernel void render(global uint *counts) {
    uint state = 1;
    if (atomic_inc(counts) % 2) state = 2;
    do {
        for (int i = 0; i < 8; i++) state = (state ^ state >> 7) * 5 + (uint)(9 + 9 * sin((float)state));
    } while (state % 4);
    atomic_inc(counts + 1);
}
END
    runcl --lanes --emit-cl anywhere.cl | grep -q 'mask = runcl_rc_lanes_to_refill'
    with_lanes anywhere.cl --save counts=counts.npy
    python_with_numpy <<<"assert list(np.load('counts.npy')) == [1000, 1000]"
}

@test "a float that does not fit its byte leaves the other bytes alone" {
    cat >bytes.cl <<'END'
#pragma runcl buffer bytes count=800
#pragma runcl over 800
kernel void render(global uchar4 *bytes) {
    int i = get_global_id(0);
    bytes[i] = (uchar4)((uchar)(i * 0.5f - 20), convert_uchar2_rte((float2)(300 - i, 9)), i / 4);
}
END
    with_lanes bytes.cl --save bytes=bytes.npy
    python_with_numpy <<END
bytes = np.load('bytes.npy').reshape(800, 4)
assert (bytes[45:301, 1] == np.arange(255, -1, -1)).all() and (bytes[:, 2] == 9).all()
assert (bytes[:, 3] == np.arange(800) // 4).all()
END
}

@test "bits are chosen rightly under a mask, which Clang gets wrong for AVX-512" {
    cat >bits.cl <<'END'
#pragma runcl buffer results count=300
#pragma runcl over 300
kernel void render(global uint *results, int which) {
    uint i = get_global_id(0), words[2] = {i * 2654435761u, i * 40503};
    if (i % 3) words[which] = (words[which] & 0xffff00f0) | (i * i & 0xff0f);
    if (i % 5) words[1] = (i * 77 & 0xff00ff) | (words[1] & 0xff00ff00);
    results[i] = words[0] + words[1];
}
END
    with_lanes bits.cl -s which=0 --save results=results.npy
    python_with_numpy <<END
i = np.arange(300)
first = np.where(i % 3, i * 2654435761 & 0xffff00f0 | i * i & 0xff0f, i * 2654435761)
second = np.where(i % 5, i * 77 & 0xff00ff | i * 40503 & 0xff00ff00, i * 40503)
assert (np.load('results.npy') == (first + second) % 2**32).all()
END
}

@test "integers divide exactly, even where the compiler may relax floats" {
    cat >divide.cl <<'END'
#pragma runcl buffer results count=400
#pragma runcl over 400
kernel void render(global int4 *results, int by) {
    int a = 49 * ((int)get_global_id(0) - 200);
    results[get_global_id(0)] = (int4)(a / by, (a - 1) % by, (uint)a / by, (a + 1) / -by);
}
END
    with_lanes divide.cl -s by=49 --cl-options -cl-fast-relaxed-math --save results=results.npy
    python_with_numpy <<END
a = 49 * (np.arange(400) - 200)
expected = np.stack([a // 49, np.fmod(a - 1, 49), a % 2**32 // 49, np.trunc((a + 1) / -49)], 1)
assert (np.load('results.npy').reshape(400, 4) == expected).all()
END
}

@test "a kernel sees its range, with three axes and an offset" {
    cat >range.cl <<'END'
#pragma runcl buffer seen count=9*6*3
#pragma runcl over 2:9,1:6,3
kernel void render(global int *seen) {
    seen[(get_global_id(2) * 6 + get_global_id(1)) * 9 + get_global_id(0)] +=
        get_work_dim() * 1000 + get_global_size(0) * 100 + get_global_offset(0) * 10 + get_global_size(2) +
        get_global_id(get_work_dim()) + get_global_size(get_work_dim()) - 1;
}
END
    with_lanes range.cl --save seen=seen.npy
    python_with_numpy <<'END'
expected = np.zeros((3, 6, 9))
expected[:, 1:, 2:] = 3723
assert (np.load('seen.npy') == expected.ravel()).all()
END
}

@test "structs come by value, and atomics count each lane" {
    cat >count.cl <<'END'
#pragma runcl buffer sums count=3
#pragma runcl over 1000
typedef struct { char step; float3 unused; long start; } Rule;
typedef struct { uchar a, b, c; } Odd;
kernel void render(Rule rule, Odd odd, global int *sums) {
    int i = get_global_id(0);
    atomic_add(sums + i % 2, rule.step * odd.c);
    atomic_min(sums + 2, (int)rule.start - i);
}
END
    with_lanes count.cl -s 'rule={"step":-3,"unused":[0,0,0],"start":5}' -s 'odd={"a":1,"b":2,"c":200}' \
        --save sums=sums.npy
    python_with_numpy <<<"assert list(np.load('sums.npy')) == [-300000, -300000, -994]"
}

@test "the user's names and macros do not meet those of the lanes" {
    cat >names.cl <<'END'
#define mask 3
typedef float rc_real;
static rc_real rc_abs(rc_real launch) { return launch + mask + entered; }
kernel void render(global float *out) { out[get_global_id(0)] = rc_abs(get_global_id(0)); }
END
    with_lanes -D entered=4 --layout gray --size 5x5 names.cl out.npy
    python_with_numpy <<<"assert (np.load('out.npy').ravel() == np.arange(25) + 7).all()"
}

@test "each pass is decided alone, and the note names the one that is left" {
    run runcl --lanes --strict "$LANES/mixed.cl" out.npy
    assert_status 0
    assert_equal "$(grep -c 'without lanes' <<<"$output")" 1
    assert_output "note: kernel mirror runs without lanes: it "
    python_with_numpy <<<"assert (np.load('out.npy').ravel() == (np.arange(128) ^ 31) ** 2).all()"
    run runcl -q --lanes "$LANES/mixed.cl" out.npy
    assert_empty "$output"
}

@test "a kernel with lanes can be called by one without" {
    cat >called.cl <<'END'
#pragma runcl pass count over=out
kernel void count(global float *out) {
    out[get_global_id(0)] += 1;
}
kernel void render(global float *out) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    count(out);
}
END
    run runcl --lanes --layout gray --size 8x4 --local 8 called.cl out.npy
    assert_output "kernel render runs without lanes"
    refute_output "kernel count runs without lanes"
    python_with_numpy <<<"assert (np.load('out.npy') == 2).all()"
}

@test "what lanes cannot take runs as before, with the reason" {
    local head='kernel void render(global float *out) { int i = get_global_id(0); out[i] = 7;'
    assert_refused "it has a barrier" "$head barrier(CLK_GLOBAL_MEM_FENCE); }"
    assert_refused "it asks about its work-group" "$head out[i] += get_local_id(0); }"
    assert_refused "it prints" "$head if (i < 0) printf(\"never\"); }"
    assert_refused "it exchanges values atomically" "$head atomic_xchg(out + i, 7.0f); }"
    assert_refused "an atomic ends one of its loops" \
        "$head global int *lock = (global int *)out + 31; while (i < 9 && atomic_or(lock, 1)); atomic_and(lock, 0); }"
    assert_refused "it has a private pointer that may not be aligned" "typedef int __attribute__((aligned(1))) loose;
        $head char b[9] = {0}; for (loose *p = (loose *)(b + 1); p < (loose *)(b + 9); p++) out[i] += *p; }"
    assert_refused "a goto jumps into a loop" "$head if (i) goto in; while (i > 40) { i--; in: i--; } }"
    assert_refused "it has a private pointer that can point to one of several" \
        "$head float a = 1, b = 0, *p = i ? &a : &b; out[i] += *p; }"
    assert_refused "one of its #if lines depends on the device" "$head
#ifdef __SPIR__
out[i] = 0;
#endif
}"
    assert_refused "clang-15 stopped: " "$head out[i] += 0 * __builtin_ia32_movmskps((float4)(1)); }"
}

@test "without its tools a kernel runs as before, and the note says what to install" {
    runcl -q --lanes=no --size 32x18 "$YARDSTICK/march.cl" without.png
    mkdir few
    ln -s "$(command -v ld)" few
    run env PATH="$PWD/few" "$RUNCL" --lanes --size 32x18 "$YARDSTICK/march.cl" out.png
    assert_status 0
    assert_output "march.cl runs without lanes: lanes need clang and llvm-spirv"
    assert_output "sudo apt install clang-15 llvm-spirv-15"
    cmp out.png without.png
}

@test "errors and warnings name the user's lines" {
    printf '%s\n' 'kernel void render(global float *out) {' '    int i = 1.5f;' '    out[0] = i + EXTRA;' '}' >bad.cl
    run runcl --lanes --size 1x1 bad.cl out.png
    assert_status 3
    assert_output "bad.cl:3:"
    refute_output "without lanes"
    with_lanes --size 1x1 -D EXTRA=0 bad.cl out.png
    assert_output "bad.cl:2:"
    assert_equal "$(grep -c warning <<<"$output")" 1
}

@test "a long render on a CPU says that it would gain, unless it would not or was told" {
    local hint="kernel render would likely run several times as fast on this CPU with --lanes"
    run runcl --size 64x36 --budget 3.5 "$YARDSTICK/march.cl" out.png
    assert_output "$hint"
    run runcl --size 64x36 --budget 3.5 --lanes=no "$YARDSTICK/march.cl" out.png
    refute_output "$hint"
    run runcl --size 64x36 --budget 3.5 "$YARDSTICK/gradient.cl" out.png
    assert_status 0
    refute_output "$hint"
}

@test "bands, a recipe and a checkpoint give the bytes of a plain render with lanes" {
    local source words
    for source in "$YARDSTICK/plasma.cl" "$ROOT/tests/shaders/derivatives.glsl"; do
        with_lanes --size 2001x1203 "$source" whole.png
        with_lanes --size 2001x1203 --bands "$source" bands.png
        assert_same_picture whole.png bands.png
    done
    words=(--size 37x21 "$EXAMPLES/pathtracer.cl")
    with_lanes "${words[@]}" --samples 6 --depth 16 --embed plain.png
    runcl -q --replay plain.png replayed.png
    assert_same_picture plain.png replayed.png
    runcl --replay plain.png --emit-cl | grep -q runcl_lanes_render
    with_lanes "${words[@]}" --samples 2 --checkpoint state part.png
    with_lanes "${words[@]}" --samples 6 --checkpoint state --depth 16 resumed.png
    assert_same_picture plain.png resumed.png
}

@test "a kernel that --probe traces runs without lanes, and says so" {
    cat >traced.cl <<'END'
#include <runcl/debug.h>
kernel void render(global float *out) {
    int twice = 2 * get_global_id(0);
    TRACE(twice);
    out[get_global_id(0)] = twice;
}
END
    with_lanes --layout gray --size 8x4 traced.cl out.png
    run runcl --lanes --layout gray --size 8x4 --probe 5,2 traced.cl
    assert_output "twice = 42"
    assert_output "kernel render runs without lanes: --probe prints its traces"
}

@test "a shader reads its textures alike with lanes and without" {
    runcl -q --size 23x10 "$YARDSTICK/plasma.cl" odd.png
    cat >read.glsl <<'END'
void mainImage(out vec4 colour, vec2 at) {
    vec2 uv = at / 16.0 - 1.3;
    colour = texelFetch(iChannel0, ivec2(at) - 3, int(at.y) % 3) + textureLod(iChannel0, uv, at.x / 9.0 - 0.3);
    if (int(at.x) % 3 == 0) colour += textureLodOffset(iChannel0, uv, 1.0, ivec2(1, -2));
    colour += texture(iChannel0, uv * uv);
}
END
    assert_like_without 1e-4 --size 45x38 read.glsl -s 'iChannel0=odd.png filter=mipmap wrap=repeat'
    assert_like_without 1e-4 --size 45x38 read.glsl -s 'iChannel0=odd.png filter=nearest wrap=clamp'
}
