#!/usr/bin/env bats
# --bench. No test depends on a real clock.
load helpers
load processes
load timing

setup() {
    timing_setup
    cat >chain.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl buffer cells
#pragma runcl pass seed_cells once
#pragma runcl pass grow repeat=5
kernel void seed_cells(global float *cells) { cells[get_global_id(0)] = 0.25f; }
kernel void grow(global float *cells) { cells[get_global_id(0)] += 0.0625f; }
kernel void render(global const float *cells, global float *out) { out[get_global_id(0)] = cells[get_global_id(0)]; }
END
    printf '#pragma runcl size 128x64\n#pragma runcl layout gray\n%s\n' \
        'kernel void flat(float level, global float *out) { out[get_global_id(0)] = level; }' >flat.cl
}

teardown() {
    end_own_processes
}

@test "the least, the median and the spread ignore an outlier" {
    timingsim summary
}

@test "an interval has the ranks of the sign test, and holds the true ratio" {
    timingsim ranks
    timingsim coverage
}

@test "equal times are called equal, and different ones different, in noise" {
    timingsim equals
    timingsim differences
}

# A whole launch of 8192 work-items takes 1.8192 ms, and each slice would add 1 ms.
@test "each pass has the time of its whole launches, with repeats and once-passes" {
    run_json fakeclock --bench chain.cl
    assert_equal "$(field '[(p["name"], p["launches"], p["once"], p["entry"]) for p in j["bench"][0]["passes"]]')" \
        "[('seed_cells', 1, True, False), ('grow', 5, False, False), ('render', 1, False, True)]"
    assert_near "$(field '*[p[k] for p in j["bench"][0]["passes"] for k in ("least_ms", "median_ms", "spread")]')" \
        '1.8192 1.8192 0 9.096 9.096 0 1.8192 1.8192 0' 1e-5
    assert_near "$(field '*[j["bench"][0][k]["median_ms"] for k in ("total", "total_less_once")]')" '12.7344 10.9152' 1e-5

    run fakeclock --bench chain.cl
    assert_output_matches 'seed_cells +[0-9]+ +1 +1.82 ms +1.82 ms +0.0%  once'
    assert_output_matches 'grow +[0-9]+ +5 +9.10 ms +9.10 ms'
    assert_output_matches 'total less once +10.9 ms'
}

@test "a run has the frames and samples of the command line, and not of pragmas" {
    launches='*[p["launches"] for p in j["bench"][0]["passes"]]'
    printf '#pragma runcl samples 1000\n#pragma runcl frames 1000\n' >>chain.cl
    run_json runcl --bench chain.cl
    assert_equal "$(field "$launches")" '1 5 1'
    run_json runcl --bench --frames 3 --samples 2 chain.cl
    assert_equal "$(field "$launches")" '1 15 6'
    run_json runcl --bench --frames 2:4 chain.cl
    assert_equal "$(field "$launches")" '0 10 2'
}

@test "passes are listed by their labels" {
    run_json runcl --bench --pass 'grow as=again' chain.cl
    assert_contains "$(field '*[p["name"] for p in j["bench"][0]["passes"]]')" again
}

@test "two sources get a ratio, and a word on their pictures" {
    run_json fakeclock --bench chain.cl chain.cl
    assert_equal "$(field 'j["verdict"], j["results"]["same"]')" 'within_noise True'

    sed 's/= level/= 0.5625f/; s/float level, //' flat.cl >same.cl
    run fakeclock --bench chain.cl same.cl
    assert_status 0
    assert_output 'The pictures are the same.' 'same.cl takes 0.143 (0.143 to 0.143) times as long as chain.cl' \
        'same.cl is faster.'

    sed 's/= level/= get_global_id(0) == 130 ? level + 0.5f : level/' flat.cl >spot.cl
    run fakeclock flat.cl -s level=0.25 --bench -- spot.cl
    assert_output 'differ in 1 of 8192 pixels, by up to 127.5 levels at 2,1' 'The difference is within the noise.'
}

@test "a small lead is confirmed, and pictures of two sizes are not compared" {
    sed 's/128x64/128x80/' flat.cl >tall.cl
    run_json fakeclock --bench -s level=1 flat.cl tall.cl
    assert_equal "$(field 'j["verdict"], j["results"]["same"]')" 'first_is_faster False'
    assert_near "$(field '*j["ratio"].values()')" '1.11258 1.11258 1.11258' 1e-4
}

@test "a pass after the mean runs once a frame, and its picture is the one compared" {
    cp flat.cl graded.cl
    cat >>graded.cl <<'END'
#pragma runcl pass grade after
kernel void grade(global const float *out_prev, global float *out) { out[get_global_id(0)] = 2 * out_prev[get_global_id(0)]; }
END
    run_json runcl --bench --samples 3 -s level=0.2 flat.cl graded.cl
    assert_equal "$(field 'sorted((p["name"], p["launches"]) for p in j["bench"][1]["passes"])')" "[('flat', 3), ('grade', 1)]"
    assert_near "$(field 'j["results"]["largest_difference"]')" 51 1e-3
}

@test "sources with no picture are compared by their buffers" {
    cat >squares.cl <<'END'
#pragma runcl over 1024
#pragma runcl buffer same count=1024
#pragma runcl buffer powers count=1024
kernel void fill(global int *same, global int *powers) {
    int i = get_global_id(0);
    same[i] = i;
    powers[i] = i * i;
}
END
    sed 's/i \* i/i * i * i/' squares.cl >cubes.cl
    run fakeclock --bench squares.cl cubes.cl
    assert_status 0
    assert_output "The buffer 'same' is the same." "The buffer 'powers' differs." 'squares.cl: 1 frame of 1 sample'
}

@test "a failure names the source that has it" {
    run runcl --bench chain.cl missing.cl
    assert_status 2
    assert_output missing.cl
    run runcl --bench chain.cl "$CASES/wild.cl"
    assert_status 4
    refute_output chain.cl
    run --separate-stderr runcl --bench --json flat.cl
    assert_equal "$(field 'j["status"], "level" in j["error"]')" '2 True'
}

@test "what cannot be timed is refused by name" {
    echo older >out.png
    for command in --bench --tune; do
        for refusal in 'out.png/an output file' '-d all/several devices' '--noise 0.1/--noise' '--budget 1/--budget' \
            '--profile/--profile' '--strict/--strict'; do
            read -ra words <<<"${refusal%/*}"
            run runcl $command chain.cl "${words[@]}"
            assert_status 2
            assert_output "$command cannot be combined with ${refusal#*/}"
        done
        run runcl $command <(cat chain.cl)
        assert_status 2
        assert_output 'save it as a file'
    done
    assert_equal "$(cat out.png)" older
}

@test "printf is shown for one run only" {
    printf '%s\n' 'kernel void render(global float *out) { printf("hello\n"); out[0] = 1; }' >hello.cl
    runcl -q --bench --size 1x1 hello.cl >table.txt 2>printed.txt
    assert_equal "$(cat printed.txt)" hello
}

@test "--timeout and Ctrl-C end an endless kernel, and leave no process" {
    for command in --bench --tune; do
        run runcl $command --timeout 0.5 "$CASES/endless.cl"
        assert_status 124
        runcl $command --samples 2 "$CASES/endless.cl" 3>&- &
        eventually has_sent_request $!
        kill -INT $!
        await_status $!
        assert_status 130
        eventually has_processes 0
    done
}
