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
    assert_equal "$(find . -type f ! \( -name 'f*.raw' -size 96c \))" ""
}
