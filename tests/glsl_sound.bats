#!/usr/bin/env bats
# A shader's sound tab, as a .wav file and in a film.
load helpers

write_shader() {
    cat >toy.glsl <<'GLSL'
#pragma runcl size 16x16
#pragma runcl shader sound=tone.glsl
void mainImage(out vec4 color, vec2 place) { color = vec4(place / iResolution.xy, 0, 1); }
GLSL
    cat >tone.glsl <<'GLSL'
#pragma runcl param pitch=440
uniform float pitch;
vec2 mainSound(int sample, float time) {
    return vec2(0.5 * sin(6.2831853 * pitch * time), float(sample) / 22050. - 1.);
}
GLSL
}

# largest_error FILE FIRST_SAMPLE COUNT PITCH: in steps of 16 bits.
largest_error() {
    /usr/bin/env python3 - "$@" <<'PYTHON'
import math, struct, sys, wave
first, count, pitch = map(int, sys.argv[2:])
with wave.open(sys.argv[1]) as file:
    assert file.getparams()[:4] == (2, 2, 44100, count), file.getparams()
    pairs = struct.iter_unpack("<hh", file.readframes(count))
print(max(max(abs(left - 16383.5 * math.sin(2 * math.pi * pitch * n / 44100)),
              abs(right - 32767 * min(n / 22050 - 1, 1))) for n, (left, right) in enumerate(pairs, first)))
PYTHON
}

@test "a .wav output holds the sound tab, from the first frame's time" {
    write_shader
    run -0 runcl toy.glsl --duration 1.5 a.wav
    assert_contains "$output" "a.wav, no picture"
    assert_that "$(largest_error a.wav 0 66150 440) <= 20"
    runcl toy.glsl --time 0.25 --frames 3:6 -s pitch=100 b.wav f%d.png
    assert_that "$(largest_error b.wav 15435 4410 100) <= 5"
    [ -s f5.png ]
}

@test "a film has the sound tab, unless --audio says otherwise, and lasts ten seconds" {
    require ffmpeg
    write_shader
    runcl toy.glsl --time 0.25 --duration 0.5 out.mp4
    ffmpeg -v error -i out.mp4 -ar 44100 -f s16le out.raw
    # The right channel rises from -0.5, and is -0.25 after an eighth of a second.
    assert_that "$(od -An -td2 -j $((5512 * 4 + 2)) -N2 out.raw) > -8700"
    assert_that "$(od -An -td2 -j $((5512 * 4 + 2)) -N2 out.raw) < -7700"
    runcl toy.glsl --audio no silent.mp4
    assert_equal "$(ffprobe -v error -show_entries stream=codec_type,nb_frames -of csv=p=0 silent.mp4)" video,300
}

@test "a film of a shader without a sound tab has its music channel" {
    require ffmpeg
    ffmpeg -v error -f lavfi -i sine=d=1 music.wav
    echo 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 16.); }' >bars.glsl
    runcl bars.glsl --size 16x16 --duration 0.2 -s iChannel0=music.wav out.mp4
    assert_equal "$(ffprobe -v error -show_entries stream=codec_type -of csv=p=0 out.mp4 | xargs)" "video audio"
}

@test "a .wav output needs a sound tab that builds, and an older file survives" {
    write_shader
    echo old >out.wav
    run -2 runcl "$BATS_TEST_DIRNAME/../examples/first.cl" out.wav
    assert_contains "$output" "has no sound tab"
    run -2 runcl toy.glsl --time 20000 out.wav
    assert_contains "$output" "the first 10000 seconds"
    run -2 runcl toy.glsl --watch out.wav
    assert_contains "$output" "a .wav output cannot be combined with --watch"
    echo 'vec2 mainSound(float time) { return tone; }' >tone.glsl
    run -3 runcl toy.glsl out.wav
    assert_contains "$output" "tone.glsl:1:37: error: 'tone'"
    assert_equal "$(cat out.wav)" old
}

@test "keys cannot move a parameter of the sound tab, and runcl says so" {
    write_shader
    run -1 runcl toy.glsl --strict --key 'pitch 0=100 1=200' --duration 0.1 out.wav
    assert_contains "$output" "its keys and iTime keep their values of frame 0"
}
