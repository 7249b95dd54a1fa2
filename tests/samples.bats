#!/usr/bin/env bats
# The mean of samples, its noise, and what ends a render.
# shellcheck disable=SC2317 # each_transfer calls the functions
load helpers
load processes
load time

teardown() {
    end_own_processes
}

@test "the mean and the deviation follow their formulas at every size of batch" {
    check() {
        for n in 2 7 8 9 17; do
            meter sample --samples "$n" --stddev sd.raw out.raw
            assert_floats out.raw "$(awk "BEGIN { print ($n - 1) / 2, 1 + int($n / 2) / $n, 0.1 }")" 1e-5
            assert_floats sd.raw "$(awk "BEGIN { print sqrt($n * ($n + 1) / 12) }")" 1e-4
        done
    }
    each_transfer check
}

@test "a million samples stay exact" {
    meter sample -s level=1000 --size 1x1 --local 1 --samples 1000000 --stddev sd.raw out.raw
    assert_floats out.raw 499999.5 0.07 # two steps of a float
    assert_floats out.raw 1000.5 1e-4 1
    assert_floats out.raw 0.1 0 2
    assert_floats sd.raw 288675.28 0.1
    assert_floats sd.raw "0.5 0" 1e-6 1
}

@test "the mean is taken before any clamp" {
    # Samples of -1.25 and -0.25, negated: clamped first, they would give 159.
    meter sample -s level=-1.25 -s tint=0,-1,0 --samples 2 out.png
    assert_solid out.png 0,191,0
}

@test "NaN and infinite samples are left out and reported" {
    check() {
        run -0 --separate-stderr meter faulty -s level=0.25 --samples 12 --json --stddev sd.raw out.png
        assert_stderr "6 samples with NaN or infinity" "the first at 1,1"
        assert_equal "$(member dropped_samples)" 6
        assert_solid out.png 64,64,64
        assert_equal "$(floats sd.raw | sort -u)" 0
    }
    each_transfer check
}

@test "a pixel with no good sample is 0" {
    meter faulty --samples 2 out.raw
    assert_floats out.raw "1 1 1 0 0 0" 0 12
}

@test "the same seed gives the same bytes, and another seed others" {
    meter uniform --samples 50 --seed 7 a.raw
    RUNCL_TRANSFER=copy meter uniform --samples 50 --seed 7 b.raw
    meter uniform --samples 50 --seed 8 c.raw
    cmp a.raw b.raw
    run -1 cmp -s a.raw c.raw
}

# Uniform on 0..1 has a deviation of 0.2887 and a mean of 0.5.
@test "the reported noise is the relative standard error" {
    for samples in 100 1600; do
        run -0 meter uniform -s level=40 --size 32x32 --samples $samples --json -q out.raw
        assert_near "$(awk "BEGIN { print $(member noise) * sqrt($samples) }")" 0.5774 0.01
    done
}

@test "--noise stops soon after the goal, and always at the same sample" {
    run -0 meter uniform --size 16x16 --noise 0.02 --json -q a.raw
    assert_that "$(member noise) <= 0.02 && $(member samples) > 800 && $(member samples) < 950"
    meter uniform --size 16x16 --samples "$(member samples)" b.raw
    cmp a.raw b.raw
    run -0 meter uniform --noise 0.001 --samples 30 out.raw
    assert_output "30 samples, noise 0."
}

@test "--budget stops a render that has no other end" {
    run -0 meter sample --budget 0.2 --json -q out.raw
    assert_floats out.raw "$(awk "BEGIN { printf \"%.1f\", ($(member samples) - 1) / 2 }")" 0.01
}

@test "a limit on the command line replaces the source's" {
    { cat "$METER" && echo "#pragma runcl samples 20"; } >few.cl
    run -0 runcl few.cl -s mode=2 --noise 0.05 --json -q out.raw
    assert_that "$(member noise) <= 0.05 && $(member samples) > 20"
    { cat "$METER" && echo "#pragma runcl noise 0.5"; } >rough.cl
    run -0 runcl rough.cl -s mode=2 --samples 100 out.raw
    assert_output "100 samples"
}

@test "noise beyond a float's range is unknown, not 0" {
    run -0 meter uniform -s level=1e30 --samples 16 --json -q out.raw
    assert_equal "$(member noise)" null
}

@test "Ctrl-C writes the mean so far" {
    runcl "$METER" -s mode=1 --samples 2000000000 --checkpoint saved --json -q out.raw >report 3>&- &
    eventually test -e saved
    kill -INT $!
    await_status $!
    assert_status 130
    output=$(cat report)
    assert_floats out.raw "$(awk "BEGIN { printf \"%.1f\", ($(member samples) - 1) / 2 }")" 0.1
    assert_contains "$(head -2 saved)" "\"samples\":$(member samples)," '"finished":false'
    assert_files out.raw report saved
}

@test "options that need samples say so" {
    run -0 meter clock --shutter 0.5 --stddev sd.raw out.raw
    assert_output "--shutter blurs nothing" "--stddev is 0"
}
