#!/usr/bin/env bats
# Sequences: the clock, state from frame to frame, and where frames go. video.bats has the videos.
# shellcheck disable=SC2317 # each_transfer calls the functions
load helpers
load processes
load time

teardown() {
    end_own_processes
}

@test "time is --time plus frame over fps" {
    check() {
        meter clock --time 2 --fps 8 --frames 3:6 f%d.raw
        assert_files f3.raw f4.raw f5.raw
        assert_floats f3.raw "2.375 0.125 3"
        assert_floats f5.raw "2.625 0.125 5"
    }
    each_transfer check
}

@test "the default is frame 0 at 30 frames a second" {
    meter clock out.raw
    assert_floats out.raw "0 0.0333333 0" 1e-6
}

@test "--duration counts frames, and names are padded" {
    meter clock --duration 0.5 --fps 6 f%04d.png
    assert_files f0000.png f0001.png f0002.png
    assert_solid f0002.png 85,43,255
}

@test "passes carry state from frame to frame, and a pass marked once runs once" {
    runcl "$STATE" --frames 40 f%d.raw
    for frame in 0 1 39; do assert_floats "f$frame.raw" "$((102 + 2 * frame)) $((frame + 1))"; done
}

@test "--frame N is frame N of the sequence, with state and with samples" {
    for samples in 1 3; do
        runcl "$STATE" --samples $samples --frames 8 f%d.raw
        runcl "$STATE" --samples $samples --frame 7 one.raw
        cmp one.raw f7.raw
        runcl "$STATE" --samples $samples --frames 5:7 g%d.raw
        cmp g6.raw f6.raw
    done
    assert_floats one.raw "116 23"
}

@test "each frame has its own seed" {
    meter seed --frames 50 --format raw - >all.raw
    assert_equal "$(floats all.raw | paste -d' ' - - - | sort -u | wc -l)" 50
}

@test "frames reach standard output whole and in order" {
    check() {
        meter clock --size 1x1 --frames 200 --format raw - | cat >all.raw
        assert_equal "$(floats all.raw | awk 'NR % 3 == 0' | xargs)" "$(seq 0 199 | xargs)"
        meter clock --frames 12 f%02d.png
        meter clock --frames 12 - | cmp - <(cat f*.png)
    }
    each_transfer check
}

@test "a reader that leaves ends the film with exit 5" {
    run bash -c 'runcl "$METER" --frames 2000000000 - | head -c 100 >/dev/null; exit "${PIPESTATUS[0]}"'
    assert_status 5
}

@test "several frames need somewhere to go" {
    run -2 meter clock --frames 3 out.png
    assert_output "f%04d.png"
    run -2 meter uniform --frames 3 --samples 2 --stddev sd.png f%d.png
    assert_output sd.png
    run -2 meter clock --frames 3:3 f%d.png
    assert_files
}

@test "a pragma's frames shrink to the first for a single picture" {
    { cat "$METER" && echo "#pragma runcl frames 4:6"; } >film.cl
    runcl film.cl one.raw
    assert_floats one.raw 4 0 2
    runcl film.cl f%d.raw
    assert_files film.cl one.raw f4.raw f5.raw
}

@test "Ctrl-C leaves whole frames and no temporary file" {
    runcl "$METER" --frames 2000000000 f%d.raw 3>&- &
    eventually test -e f5.raw
    kill -INT $!
    await_status $!
    assert_status 130
    assert_empty "$(find . -type f ! \( -name 'f*.raw' -size 96c \))"
}

@test "--frame says that it simulates earlier frames, and for which buffer" {
    cat >staged.cl <<'END'
#pragma runcl size 2x2
#pragma runcl buffer stage
#pragma runcl pass fill
kernel void fill(int frame, global float *stage) { stage[get_global_id(0)] = frame; }
kernel void render(global const float *stage, global float3 *out) { out[get_global_id(0)] = stage[get_global_id(0)]; }
END
    run -0 runcl --frame 72 staged.cl out.raw
    assert_output "72 earlier frames are simulated" "'stage'" scratch
    run -0 runcl --frame 72 --buffer 'stage scratch' staged.cl out.raw
    refute_output simulated
    assert_floats out.raw 72
}

@test "under --shutter a frame's own pass has the frame's time, with a hint of each-sample" {
    cat >timed.cl <<'END'
#pragma runcl size 1x1
#pragma runcl buffer seen
#pragma runcl pass look
kernel void look(float time, global float *seen) { seen[0] = time; }
kernel void render(float time, global const float *seen, global float3 *out) { out[0] = (float3)(seen[0], time, 0); }
END
    run -0 runcl --samples 8 --shutter 1 --fps 1 --frame 2 timed.cl out.raw
    assert_output "pass look" each-sample
    assert_floats out.raw "2 2.5" 1e-6
    run -0 runcl --samples 8 --shutter 1 --fps 1 --frame 2 --pass 'look each-sample' timed.cl out.raw
    refute_output "pass look"
    assert_floats out.raw "2.5 2.5" 1e-6
}

@test "--profile needs no output" {
    run -0 runcl --profile --frames 3 --size 8x8 "$CASES/unguarded.cl"
    assert_output "kernel render" "in 3 launches"
    assert_empty "$(ls -A)"
}
