#!/usr/bin/env bats
# --bands must give the bytes of a whole render. The pictures are large enough for several bands.
load helpers

SCALE=$ROOT/tests/kernels/scale.cl

# assert_same_in_bands OUTPUT OPTION...
assert_same_in_bands() {
    runcl "${@:2}" "whole.$1"
    runcl --bands "${@:2}" "bands.$1"
    cmp "whole.$1" "bands.$1"
}

@test "a 1D kernel, in each order of rows" {
    assert_same_in_bands png --size 2001x2503 "$YARDSTICK/gradient.cl"
    assert_pixel bands.png 2000,2502 255,255,64
    assert_same_in_bands png --size 2001x2503 --flip "$YARDSTICK/gradient.cl"
    assert_same_in_bands pfm --size 2001x1203 "$YARDSTICK/gradient.cl"
    RUNCL_TRANSFER=copy assert_same_in_bands png --size 2001x2503 "$YARDSTICK/gradient.cl"
}

@test "a 2D kernel that asks for its range and groups" {
    assert_same_in_bands png --size 2000x2000 --kernel plane "$SCALE"
}

@test "samples, --aa, frames and passes" {
    assert_same_in_bands raw --size 700x500 --samples 3 --aa 2 --frame 2 "$SCALE"
    runcl --bands --size 2001x1203 --frames 2 --buffer tally --pass count_up --kernel show_tally "$SCALE" f%d.png
    assert_mean f1.png 2,2,2 0
}

@test "a NaN in a later band is named by its place in the picture" {
    run -0 runcl --bands --size 2000x2000 - out.png <<<'kernel void render(int w, int h, global float *out) {
        out[3 * get_global_id(0)] = get_global_id(0) == 1900 * w + 7 ? NAN : 0; }'
    assert_output "1 pixel with NaN" "7,1900"
}

@test "a picture too large for the device is refused with a pointer to --bands" {
    POCL_MEMORY_LIMIT=1 run -2 runcl -d cpu --size 40000x40000 "$YARDSTICK/gradient.cl" out.png
    assert_output 40000x40000 --bands
}

@test "what bands cannot do is refused" {
    run -2 runcl --bands --samples 4 --buffer tally --kernel own_tally "$SCALE" out.png
    assert_output "band by band"
    run -2 runcl --bands --noise 0.1 "$SCALE" out.png
}

@test "frames reach a named pipe as one stream, from --bands and from --stddev" {
    mkfifo pipe.raw
    for words in "--bands pipe.raw" "--samples 2 --stddev pipe.raw f%d.png"; do
        cat pipe.raw >frames 3>&- &
        # shellcheck disable=SC2086 # several words
        timeout -k 1 60 runcl --size 8x4 --frames 30 "$ROOT/tests/kernels/scale.cl" $words
        wait $!
        assert_equal "$(wc -c <frames)" $((30 * 8 * 4 * 12))
    done
}

@test "each sample of a band finds its scratch buffer zeroed" {
    cat >scratch.cl <<'END'
#pragma runcl buffer notes scratch
kernel void render(global float *notes, global float3 *out) { out[get_global_id(0)] = ++notes[get_global_id(0)]; }
kernel void prepare(global float *notes) { notes[get_global_id(0)] = 5; }
END
    runcl -q --bands --size 2x1 --samples 4 scratch.cl out.raw
    assert_floats out.raw "1 1 1 1 1 1"
    run -2 runcl --bands --size 2x1 --samples 4 --pass prepare scratch.cl out.raw
    assert_output "pass prepare" "leave out --bands"
}
