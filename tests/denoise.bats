#!/usr/bin/env bats
# --denoise, on a picture whose truth is known.
load helpers
load scenes

noisy() {
    runcl -q "$SCENES/noisy.cl" "$@"
}

# assert_gain DENOISED RAW TRUTH LEAST: the squared error shrinks that many times, and each channel's mean stays.
assert_gain() {
    python_with_numpy <<END
denoised, raw, truth = (np.load(name).astype("f8") for name in ("$1", "$2", "$3"))
gain = np.mean((raw - truth) ** 2) / np.mean((denoised - truth) ** 2)
assert gain >= $4, gain
assert_allclose(denoised.mean((0, 1)), raw.mean((0, 1)), rtol=1e-5)
END
}

@test "16 samples get a tenth of the squared error, with the same mean and sharp edges" {
    noisy -s grain=0 --alpha truth.npy
    noisy --samples 16 --alpha raw.npy
    noisy --samples 16 --alpha --denoise out.npy
    assert_gain out.npy raw.npy truth.npy 10
    python_with_numpy <<'END'
out, truth = np.load("out.npy"), np.load("truth.npy")
for row in 15, 16, 31, 32: assert_allclose(out[row, 32:64].mean(0), truth[row, 32:64].mean(0), atol=0.07)
END
}

@test "it fades as the render converges, and leaves a picture without noise alone" {
    for samples in 16 4096; do
        noisy -s stripes=0.2 --samples $samples raw$samples.npy
        noisy -s stripes=0.2 --samples $samples --denoise out$samples.npy
    done
    noisy -s stripes=0.2 -s grain=0 truth.npy
    noisy -s stripes=0.2 -s grain=0 --samples 2 --denoise same.npy
    assert_gain out4096.npy raw4096.npy truth.npy 1
    python_with_numpy <<'END'
few, many = (abs(np.load(f"out{samples}.npy") - np.load(f"raw{samples}.npy")).mean() for samples in (16, 4096))
assert many < few / 12, (few, many)
assert_allclose(np.load("same.npy"), np.load("truth.npy"), rtol=1e-6)
END
}

@test "an albedo keeps detail that is fainter than the noise, also flipped and under --aa" {
    for way in --aa=1 --flip --aa=2; do
        local striped=(-s stripes=0.3 "$way" --samples 8)
        noisy "${striped[@]}" -s grain=0 truth.npy
        noisy "${striped[@]}" --denoise blind.npy
        noisy "${striped[@]}" --denoise -s guides=1 guided.npy
        assert_gain guided.npy blind.npy truth.npy 1.3
    done
}

@test "a normal keeps a crease that is fainter than the noise" {
    echo '#include <runcl/random.h>
        kernel void render(int width, uint seed, global float *out, global float3 *GUIDE, float grain) {
            int x = get_global_id(0), i = get_global_id(1) * width + x;
            rc_pcg rng = rc_pcg_new(seed, i);
            out[i] = (x % 16 < 8 ? 1 : 0.8f) + grain * (rc_pcg_float(&rng) - 0.5f);
            GUIDE[i] = x % 16 < 8 ? (float3)(0, 0, 1) : (float3)(1, 0, 0); }' >folds.cl
    folds() { runcl -q folds.cl --size 64x64 --layout gray --samples 8 -D "GUIDE=$1" --buffer "$1" "${@:2}"; }
    folds other -s grain=0 truth.npy
    folds other -s grain=2 --denoise blind.npy
    folds normal -s grain=2 --denoise guided.npy
    assert_gain guided.npy blind.npy truth.npy 2
}

@test "it works on a shader" {
    echo 'uniform float grain;
        void mainImage(out vec4 color, in vec2 place) {
            uint bits = floatBitsToUint(place.x) * 1973u + floatBitsToUint(place.y) * 9277u;
            for (int i = 0; i < 3; i++) bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
            color = vec4(vec3(place.x < 30.0 ? 0.2 : 0.7) * (1.0 + grain * (float(bits >> 8) / 8388608.0 - 1.0)), 1);
        }' >a.glsl
    runcl -q a.glsl --size 64x48 -s grain=0 truth.npy
    runcl -q a.glsl --size 64x48 -s grain=0.4 --samples 16 raw.npy
    runcl -q a.glsl --size 64x48 -s grain=0.4 --samples 16 --denoise out.npy
    assert_gain out.npy raw.npy truth.npy 10
}

@test "a checkpoint keeps the raw mean, and resumed or merged samples give the picture of one run" {
    local guided=(-s stripes=0.3 -s guides=1)
    noisy "${guided[@]}" --samples 12 raw.npy
    noisy "${guided[@]}" --samples 12 --denoise whole.npy
    noisy "${guided[@]}" --samples 5 --denoise --checkpoint saved early.npy
    noisy "${guided[@]}" --samples 12 --denoise --checkpoint saved resumed.npy
    noisy "${guided[@]}" --samples 12 --checkpoint saved plain.npy
    cmp resumed.npy whole.npy
    cmp plain.npy raw.npy
    for shard in 0 1; do noisy "${guided[@]}" --samples 12 --denoise --shard $shard/2 --checkpoint part$shard; done
    runcl -q --merge part0 part1 merged.npy
    runcl -q --merge part0 part1 --denoise=no merged-raw.npy
    python_with_numpy <<'END'
assert_allclose(np.load("merged.npy"), np.load("whole.npy"), atol=1e-4)
assert_allclose(np.load("merged-raw.npy"), np.load("raw.npy"), atol=1e-6)
END
}

@test "each frame and each cell of a sweep is filtered on its own, and a recipe keeps the option" {
    noisy --samples 8 --denoise -s guides=1 -s stripes=0.5 --frames 2 %d.png
    noisy --samples 8 --denoise -s guides=1 -s stripes=0.5 --frame 1 --embed alone.png
    assert_same_picture 1.png alone.png
    runcl -q --replay alone.png again.png
    assert_same_picture again.png alone.png
    noisy --samples 8 --denoise --sweep grain=0.5:1:2 sheet.png
    noisy --samples 8 --sweep grain=0.5:1:2 raw.png
    assert_that "$(stat -c %s sheet.png) < 0.7 * $(stat -c %s raw.png)"
}

@test "what it cannot do is said" {
    run -1 noisy --strict --denoise out.png
    assert_output 'one sample' --samples
    run -2 noisy --denoise --samples 2 --bands out.png
    assert_output --denoise --bands
    run -1 noisy --strict --denoise --samples 2 --buffer 'albedo count=99999 scratch' out.png
    assert_output "cannot use the buffer 'albedo'"
}

@test "dropped samples and huge values make no NaN" {
    runcl -q "$SCENES/rare.cl" --samples 8 --denoise out.raw 2>/dev/null
    echo 'kernel void render(int sample, global float *out) {
        int i = get_global_id(0);
        out[i] = i == 9 ? NAN : i == 20 ? 1e30f * sample : i == 33 ? -5 : (i + sample) % 3; }' >wild.cl
    runcl -q wild.cl --size 8x8 --layout gray --samples 4 --denoise wild.raw 2>/dev/null
    assert_equal "$(cat <(floats out.raw) <(floats wild.raw) | grep -c -E '^-?[0-9]')" $((8 * 6 * 3 + 8 * 8))
}
