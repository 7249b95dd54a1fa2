#!/usr/bin/env bats
# --checkpoint: a broken render goes on to the bytes of an unbroken one.
load helpers
load processes
load time

teardown() {
    end_own_processes
}

saved_samples() {
    sed -n '2s/.*"samples":\([0-9]*\).*/\1/p' saved 2>/dev/null | grep . || echo 0
}

has_more_than() {
    [ "$(saved_samples)" -gt "$1" ]
}

# survives_kills ARGUMENT...: kills the render as it starts, just after a save, and between two saves.
survives_kills() {
    local moment before
    for moment in start 0 0.3; do
        before=$(saved_samples)
        runcl "$@" --samples 2000000000 --checkpoint saved out.raw 3>&- &
        if [ $moment = start ]; then
            eventually has_sent_request $!
        else
            eventually has_more_than "$before"
            sleep $moment
        fi
        end_own_processes
        eventually has_processes 0
    done
    before=$(saved_samples)
    run -0 runcl "$@" --samples $((before + 13)) --checkpoint saved --stddev sd.raw out.raw
    assert_output "($before resumed)"
    runcl "$@" --samples $((before + 13)) --stddev whole-sd.raw whole.raw
    cmp out.raw whole.raw
    cmp sd.raw whole-sd.raw
}

@test "after kill -9 the render goes on to the same bytes" {
    survives_kills "$METER" -s mode=2
}

@test "and so it does when samples carry state in a buffer" {
    survives_kills "$STATE"
}

@test "a finished render can be taken further" {
    check() {
        rm -f saved
        for samples in 1 5 14; do runcl "$STATE" --samples $samples --checkpoint saved out.raw; done
        runcl "$STATE" --samples 14 whole.raw
        cmp out.raw whole.raw
        assert_floats out.raw "102 7.5"
    }
    each_transfer check
}

@test "it can be taken to less noise, and never loses samples" {
    meter uniform --samples 21 --checkpoint saved out.raw
    meter uniform --noise 0.03 --checkpoint saved out.raw
    meter uniform --noise 0.03 whole.raw
    cmp out.raw whole.raw
    meter uniform --samples 2 --checkpoint saved out.raw
    cmp out.raw whole.raw
}

@test "the tone curve, the format and comments may change" {
    meter solid -s level=0.5 --samples 4 --checkpoint saved out.raw
    { cat "$METER" && echo "#pragma runcl tonemap srgb // a remark"; } >edited.cl
    run -0 runcl edited.cl -s mode=6 -s level=.50 --samples 4 --checkpoint saved out.png
    assert_output "(4 resumed)"
    assert_solid out.png 188,188,188
}

@test "samples that were left out before are still reported" {
    meter faulty --samples 4 --checkpoint saved out.raw
    run -0 meter faulty --samples 8 --checkpoint saved out.raw
    assert_output "4 samples with NaN"
}

@test "a checkpoint of other settings is refused with the reason, and kept" {
    meter uniform --samples 4 --checkpoint saved out.raw
    cp saved before
    while IFS='|' read -r options reason; do
        read -ra words <<<"$options"
        run -2 meter uniform --samples 8 --checkpoint saved "${words[@]}" new.raw
        assert_output "saved is the checkpoint of another render" "$reason"
    done <<'END'
--seed 1|seed is 0, not 1
-s level=2|value of level is 1.0, not 2.0
--size 2x4|size is "4x2", not "2x4"
--frame 1|frame is 0, not 1
--shutter 0.5|shutter
--flip|flip
END
    run -2 runcl "$STATE" --samples 8 --checkpoint saved new.raw
    assert_output "its source is another"
    cmp saved before
    assert_files saved before out.raw
}

@test "a later frame cannot be taken further if earlier frames would change" {
    runcl "$STATE" --frame 1 --samples 2 --checkpoint saved out.raw
    run -2 runcl "$STATE" --frame 1 --samples 3 --checkpoint saved out.raw
    assert_output "earlier frames is 2, not 3"
}

@test "a damaged, newer or foreign file is refused, and kept" {
    meter uniform --samples 4 --checkpoint good out.raw
    head -c -40 good >short
    { head -c -50 good && printf x && tail -c 49 good; } >flipped
    sed '1s/1/3/' good >newer
    echo notes >foreign
    for case in short:checksum flipped:checksum "newer:version 3" "foreign:not a checkpoint"; do
        run -2 meter uniform --samples 8 --checkpoint "${case%:*}" new.raw
        assert_output "${case%:*}" "${case#*:}"
    done
    assert_equal "$(cat foreign)" notes
}

@test "a sequence skips its finished frames, and mends those that are lost or changed" {
    runcl "$STATE" --frames 4 --checkpoint saved f%d.raw
    rm f1.raw
    echo junk >f2.raw
    printf '\nruncl-fra' >>saved
    run -0 runcl "$STATE" --frames 6 --checkpoint saved f%d.raw
    assert_output "4 frames (2 more were done already)"
    runcl "$STATE" --frames 6 - --format raw | cmp - <(cat f?.raw)
    run -2 runcl "$STATE" --frames 6 --seed 1 --checkpoint saved f%d.raw
    assert_output "other settings"
}

@test "a checkpoint of version 1 goes on" {
    cp "$VERSION1/samples.checkpoint" saved
    run -0 runcl "$VERSION1/scene.cl" --samples 7 --checkpoint saved out.png
    assert_output "(3 resumed)"
    assert_near "$(pngprobe pixels out.png | cut -d, -f3,4)" "14,30 14,60"
    runcl "$VERSION1/scene.cl" --samples 7 whole.png
    assert_same_picture out.png whole.png
}

@test "a checkpoint of version 1 gives its picture with no source" {
    runcl --merge "$VERSION1/samples.checkpoint" out.png
    assert_near "$(pngprobe pixels out.png | cut -d, -f3,4)" "12,30 12,60"
}

@test "a list of finished frames of version 1 is heeded" {
    cp "$VERSION1"/{frames.checkpoint,frame0.png} .
    run -0 runcl "$VERSION1/scene.cl" --frames 3 --checkpoint frames.checkpoint frame%d.png
    assert_output "2 frames (1 more were done already)"
    assert_near "$(pngprobe pixels frame2.png | cut -d, -f3,4)" "13,30 13,60"
}
