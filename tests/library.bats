#!/usr/bin/env bats
# The kernel library. A failure names a line of the header of the same name in tests/kernels/library/.

load helpers
load expectations

@test "pixel.h: coordinates, put, get and bilinear fetch" {
    assert_expectations all.cl -s part=0
}

@test "random.h: hashes, PCG and MWC64X give the reference numbers, and skipping equals stepping" {
    assert_expectations all.cl -s part=1
}

@test "random.h: streams are uncorrelated and each distribution has its moments" {
    assert_expectations all.cl -s part=2
}

@test "noise.h: value, gradient and fBm noise equal their textbook sums" {
    assert_expectations all.cl -s part=3
}

@test "noise.h: cellular noise equals a search by brute force" {
    assert_expectations all.cl -s part=4
}

@test "color.h: sRGB, HSV, Oklab and palettes" {
    assert_expectations all.cl -s part=5
}

@test "sdf.h: shapes and operators" {
    assert_expectations all.cl -s part=6
}

@test "sdf.h: tracing, normals, shadows and occlusion" {
    assert_expectations all.cl -s part=7
}

@test "ray.h: spheres, planes, boxes and triangles" {
    assert_expectations all.cl -s part=8
}

@test "ray.h: the camera, reflection and refraction" {
    assert_expectations all.cl -s part=9
}

@test "matrix.h: products, transposes, inverses and determinants equal numpy's" {
    require_python
    for side in 2 3 4; do
        "$PYTHON" -c "import numpy; numpy.random.default_rng(1).uniform(-1, 1, (50, 2 * $side + 1, $side)) \
            .astype('f4').tofile('numbers.bin')"
        runcl -q --size $((3 * side + 3))x50 --alpha -D N=$side -s numbers=numbers.bin \
            "$LIBRARY_KERNELS/matrix_algebra.cl" out.npy
        "$PYTHON" - $side <<'PY'
import sys
import numpy as np
n = int(sys.argv[1])
cases = np.fromfile('numbers.bin', 'f4').astype('f8').reshape(50, 2 * n + 1, n)
for case, got in zip(cases, np.load('out.npy').reshape(50, 3 * n + 3, 4)):
    a, b, v = case[:n].T, case[n:2 * n].T, case[-1]
    wanted = np.vstack([a @ v, v @ a, (a @ b).T, a, np.linalg.inv(a).T, np.full(n, np.linalg.det(a))])
    np.testing.assert_allclose(got[:, :n], wanted, rtol=1e-6 * np.linalg.cond(a), atol=1e-5)
PY
    done
}

@test "matrix.h: rotations, scaling and translation" {
    assert_expectations all.cl -s part=10
}

@test "matrix.h: look-at agrees with the camera of ray.h, straight up and down too" {
    assert_expectations all.cl -s part=11
}

@test "matrix.h: quaternions equal the matrices, and blend the short way" {
    assert_expectations all.cl -s part=12
}

@test "matrix.h: a matrix can be a parameter" {
    echo '#include <runcl/matrix.h>
        kernel void render(global float3 *out, rc_mat3 m) { *out = rc_mat3_apply(m, (float3)(1, 10, 100)); }' >m.cl
    runcl -q --size 1x1 -s 'm={"column": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}' m.cl out.raw
    assert_floats out.raw '741 852 963'
}

@test "atomic.h: no addition, minimum or maximum is lost" {
    runcl -q --size 256x256 "$LIBRARY_KERNELS/atomic.cl" out.raw
    assert_floats out.raw '16384 65536 100 32768 -65536 131072  -1000 64535 0 0'
}

shade() {
    runcl -q --size 3x2 "$@" "$LIBRARY_KERNELS/shader.cl" out.raw
}

@test "a shader finds its pixel under either range" {
    for range in 1d 2d; do
        shade --range "$range" -s part=0 -s mouse=4,5,0,0
        assert_floats out.raw '0 0 5  1 0 5  2 0 5  0 1 5  1 1 5  2 1 5'
    done
}

@test "a shader gets its position, the built-ins and its own parameters" {
    shade -s part=1
    assert_floats out.raw '-1 0.5 32  0 0.5 32  1 0.5 32  -1 -0.5 32' 1e-6
    shade -s part=2 -s gain=6 -s bias=10,20,0
    assert_floats out.raw '11 21.5' 1e-5
    local seed
    seed=$(floats out.raw 2 1)
    shade -s part=2 -s gain=6 --seed 1
    assert_that "$(floats out.raw 2 1) != $seed"
    shade -s part=3 --time 5 --fps 4 --frame 2 --samples 4
    assert_floats out.raw '5.75 2 1.5' 1e-6
}

@test "each header builds alone, with no warning, as strict OpenCL C 1.2" {
    require clang
    for header in pixel random noise color sdf ray matrix texture atomic scene material mesh lamps sky sobol; do
        echo "#include <runcl/$header.h>" | clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -fsyntax-only \
            -Wall -Wextra -Wno-unknown-pragmas -Wdouble-promotion -pedantic -Werror -I "$ROOT/lib/kernels" -
    done
}

@test "the manual names everything in the library" {
    while read -r name; do
        grep -qw "$name" "$ROOT/docs/library.md" || fail "docs/library.md lacks $name"
    done < <(grep -hv '^ ' "$ROOT"/lib/kernels/runcl/{pixel,random,noise,color,sdf,ray,matrix,texture,atomic}.h |
        grep -oE '\b(rc|RC)_[a-zA-Z][a-zA-Z0-9_]*' | sort -u)
    while read -r name; do
        grep -qw "$name" "$ROOT/docs/scenes.md" || fail "docs/scenes.md lacks $name"
    done < <(grep -hE '^(static|\}|#define)' "$ROOT"/lib/kernels/runcl/{scene,material,mesh,lamps,sky,sobol}.h |
        grep -oE '\b(rc|RC)_[a-zA-Z][a-zA-Z0-9_]*' | sort -u)
}
