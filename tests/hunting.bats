#!/usr/bin/env bats
# Finding one bad sample, rendering it alone, and limiting it.
# shellcheck disable=SC2154 # bats' `run` sets stderr
load helpers
load scenes

rare() {
    runcl "$SCENES/rare.cl" "$@"
}

@test "--probe names each sample and its result, after its trace" {
    run -0 rare --samples 7 --probe 5,1 -s bad=0
    assert_output $'density = 2\nsample 5: 0.5 0.25 0.125\n' $'density = 0.01\nsample 6: 100 50 25\npixel 5,1: 14.71'
    run -0 --separate-stderr rare --samples 7 --probe 2,4
    assert_stderr 'sample 3: 0.5 nan 0.125'
    refute_output 'sample 3'
    require jq
    run -0 --separate-stderr rare --samples 7 --probe 5,1 --json
    assert_equal "$(jq -c '.probe.samples[6] | [.sample, .value == [100, 50, 25], (.trace | length)]' <<<"$output")" '[6,true,1]'
}

@test "--probe nan and --probe brightest find the sample, trace it, and print options that rerun it" {
    run -0 --separate-stderr rare --samples 9 --probe nan
    assert_equal "${lines[1]}" '--probe 2,4 --frame 0 --sample 3: 0.5 nan 0.125'
    run -0 --separate-stderr rare --samples 9 --probe brightest --clamp 1 out.raw
    assert_equal "${lines[0]##*: }, ${lines[1]}" 'density = 0.01, --probe 5,1 --frame 0 --sample 6: 100 50 25'
    assert_floats out.raw '0.5 0.25 0.125'
    read -ra words <<<"${lines[1]%:*}"
    run -0 --separate-stderr rare --samples 9 "${words[@]}"
    assert_equal "${lines[1]}" 'pixel 5,1: 100 50 25'
    run -0 --separate-stderr rare --samples 9 --probe nan -s bad=0
    assert_equal "$output" 'no sample is NaN or infinite'
}

@test "the place is that of the picture, flipped or under --aa, and the search covers every frame" {
    run -0 --separate-stderr rare --samples 9 --probe brightest --flip --frames 3
    assert_output 'density = 0.00333' '--probe 5,4 --frame 2 --sample 6: 300 '
    run -0 --separate-stderr rare --samples 9 --probe brightest --aa 2
    assert_output 'density = 0.01' '--probe 2,0 --frame 0 --sample 6: 100 50 25'
    require jq
    run -0 --separate-stderr rare --samples 9 --probe nan --json
    assert_equal "$(jq -c '.probe | [.x, .y, .frame, .sample]' <<<"$output")" '[2,4,0,3]'
}

@test "the samples that --sample renders alone have the mean of --samples" {
    for sample in 0 1 2; do runcl -q "$SCENES/noisy.cl" --samples 50 --denoise --sample $sample $sample.npy; done
    runcl -q "$SCENES/noisy.cl" --samples 3 mean.npy
    python_with_numpy <<'END'
samples = [np.load(f"{sample}.npy") for sample in range(3)]
assert_allclose(np.mean(samples, 0), np.load("mean.npy"), rtol=1e-5)
assert not np.allclose(samples[0], samples[1])
END
}

@test "--clamp limits each sample and keeps its hue, and counts for a checkpoint" {
    rare -q -s bad=0 --samples 8 --clamp 4.5 --checkpoint saved out.raw
    assert_floats out.raw '0.5 0.25 0.125  1 0.5 0.25' 1e-6 $((3 * 12))
    rare -q -s bad=0 --clamp 0.25 out.raw
    assert_floats out.raw '0.25 0.125 0.0625'
    run -2 rare -s bad=0 --samples 9 --checkpoint saved out.raw
    assert_output clamp
}

@test "they refuse by name what they cannot do" {
    run -2 rare --probe nan --watch out.png
    assert_output '--probe nan' --watch
    run -2 rare --sample 3 --samples 9 --checkpoint saved out.png
    assert_output --sample checkpoint
    run -2 rare --probe darkest
    assert_output 'nan or brightest'
}
