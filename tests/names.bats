#!/usr/bin/env bats
# File names that look like something else, and outputs that would harm another file.
load helpers
load processes
load time

SCALE=$ROOT/tests/kernels/scale.cl

teardown() {
    end_own_processes
}

paint() {
    runcl --size 2x2 "$CASES/unguarded.cl" "$@"
}

@test "only a width up to 9 makes a frame number, %% is %, and the report names the file" {
    run -0 paint my%20dog.png
    assert_output "my%20dog.png, 2x2"
    run -0 paint 100%%d.png
    assert_output "100%d.png, 2x2"
    run -0 paint --frame 7 --json 5%%-%09d-%%.png
    assert_output "5%-000000007-%.png, 2x2" '"output": "5%-000000007-%.png"'
    assert_files my%20dog.png 100%d.png 5%-000000007-%.png
    paint --expect 100%%d.png
    run -2 paint --frames 2 my%20dog.png
}

@test "a file whose name starts like a list is read as a file, also by --replay" {
    echo 'kernel void render(global const float3 *photo, global float3 *out) { out[get_global_id(0)] = photo[0]; }' >first.cl
    for name in '2024, May.png' '[final] a.png' '#1.png' '{x}.png' ./12; do
        paint "$name"
        runcl --embed first.cl -s "photo=$name" out.png
        assert_solid out.png 255,128,0
        runcl --replay out.png again.png
        assert_solid again.png 255,128,0
    done
    runcl --size 1x1 first.cl -s photo=1.f,0.e0,1.E-9 out.png
    assert_solid out.png 255,0,0
}

@test "an output that standard input comes from is refused" {
    paint in.png
    cp in.png kept.png
    # shellcheck disable=SC2094 # that is the mistake
    run -2 runcl "$ROOT/tests/formats/identity.cl" -s picture=- in.png <in.png
    assert_output destroy
    cp "$CASES/unguarded.cl" source.png
    # shellcheck disable=SC2094
    run -2 runcl - source.png <source.png
    cmp in.png kept.png
    cmp source.png "$CASES/unguarded.cl"
}

@test "two outputs may not share a file, whichever is numbered" {
    run -2 paint --samples 2 --stddev z0.png z%d.png
    assert_output "z0.png would be written twice"
    run -2 paint --samples 2 --frames 12 --stddev z%02d.png z%d.png
    assert_output "z10.png would be written twice"
    run -2 paint --frames 12 --checkpoint ./z11.png z%d.png
    { echo '#pragma runcl frames 3:5' && cat "$CASES/unguarded.cl"; } >film.cl
    run -2 runcl --samples 2 --stddev z0%d.png film.cl z%02d.png
    assert_files film.cl
    paint --samples 2 --frames 10 --stddev z%02d.png z%d.png
}

@test "a descriptor that appends keeps what its file held" {
    echo older >log
    paint --format ppm /dev/fd/7 7>>log
    assert_equal "$(head -2 log | xargs)" "older P6"
}

@test "a finished frame whose --stddev is gone or changed is made again" {
    frames() { runcl --size 8x4 --frames 4 --samples 2 --checkpoint list --stddev sd%d.raw "$SCALE" f%d.png; }
    frames
    cat sd?.raw >whole
    rm sd1.raw
    echo damaged >sd2.raw
    run -0 frames
    assert_output "2 frames (2 more were done already)"
    cat sd?.raw | cmp - whole
    sed -i '/ stddev /d' list # as the first release wrote it
    rm sd3.raw
    run -0 frames
    assert_output "(3 more were done already)"
}

@test "a checkpoint is for one run at a time" {
    runcl --size 8x4 --samples 2000000000 --checkpoint saved "$SCALE" out.png 3>&- &
    eventually test -e saved
    run -2 runcl --size 8x4 --samples 5 --checkpoint saved "$SCALE" other.png
    assert_output "saved is in use by another run"
    ln -s saved link
    run -2 runcl --size 8x4 --samples 6 --shard 1/2 --checkpoint link "$SCALE"
    assert_output "in use" "{shard}"
    end_own_processes
    eventually has_processes 0
    run -0 runcl --size 8x4 --samples 5 --checkpoint saved "$SCALE" out.png
    assert_output resumed
    assert_empty "$(find . -name '*.lock')"
}

has_temporary_files() {
    [ "$(find . -name '.runcl-*' | wc -l)" -eq "$1" ]
}

@test "the next run removes the temporary file of a killed one, and not that of a living one" {
    runcl --bands "$CASES/endless.cl" dead.png 3>&- &
    eventually has_temporary_files 1
    own_processes | xargs kill -STOP
    end_own_processes
    eventually has_processes 0
    has_temporary_files 1
    paint out.png
    assert_files out.png
    runcl --bands "$CASES/endless.cl" living.png 3>&- &
    eventually has_temporary_files 1
    paint out.png
    has_temporary_files 1
}
