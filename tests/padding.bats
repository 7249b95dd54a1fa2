#!/usr/bin/env bats
# Work-items that pad a range are runcl's own, and never show.
load helpers
load drivers

PADDING=$ROOT/tests/kernels/padding.cl

# first_level KERNEL OPTION...: the first pixel of a picture of integers, which must come without a warning.
first_level() {
    run -0 runcl -q --strict "$PADDING" --kernel "$@" out.png
    assert_pixel out.png 0,0 "$EXPECTED"
}

@test "a kernel that counts, or asks for its range, finds one work-item for each pixel" {
    local kernel
    for kernel in counts counts_by_group sums_by_halves counts_with_check counts_and_compares asks_for_range; do
        echo "$kernel"
        EXPECTED=100 first_level $kernel
        EXPECTED=251 first_level $kernel --size 251x1
    done
    EXPECTED=100 first_level counts --local 16
    runcl -q "$PADDING" --kernel counts_in_buffer --buffer 'tally count=2' --frame 1 out.raw
    assert_floats out.raw 100
}

@test "so does a pass that uses its group" {
    cat >pass.cl <<'END'
#pragma runcl buffer dust count=300
#pragma runcl buffer tally count=1
#pragma runcl pass count over=dust
kernel void count(global const float *dust, global uint *tally) { barrier(CLK_GLOBAL_MEM_FENCE); atomic_inc(tally); }
kernel void render(global const uint *tally, global float3 *out) { out[get_global_id(0)] = tally[0]; }
END
    runcl -q --strict --size 2x2 pass.cl out.raw
    assert_floats out.raw 300
}

@test "a kernel that scatters is not overwritten" {
    runcl -q "$PADDING" --kernel scatters out.raw
    assert_floats out.raw "$(seq 0 99 | awk '{ print $1 * 43 % 100 }')" # 43 undoes the 7
    for kernel in scatters_by_assignment scatters_by_macro; do
        runcl -q "$PADDING" --kernel $kernel out.raw
        assert_floats out.raw "$(seq 0 99)"
    done
    runcl -q "$PADDING" --kernel turns_over out.raw
    assert_floats out.raw "$(seq 0 99 | awk '{ print 90 - 10 * int($1 / 10) + $1 % 10 }')"
}

@test "a kernel prints once for each pixel" {
    run -0 runcl -q "$PADDING" --kernel prints out.raw
    assert_equal "${#lines[@]}" 100
}

@test "a plain kernel keeps its single launch of whole groups" {
    local kernel items group
    for kernel in "$CASES/unguarded.cl" "$YARDSTICK"/{gradient,march}.cl; do
        run -0 launches render --size 33x9 "$kernel" out.png
        assert_equal "${#lines[@]}" 1
        read -r items group _ <<<"$output"
        assert_that "$items > 297 && $items % $group == 0 && $group >= 128"
    done
}

@test "padding that a given group forces on a kernel with no bounds check gets a warning" {
    run -0 runcl -q "$PADDING" --kernel counts_by_group --local 16 out.png
    assert_output "warning:" "112 work-items run in place of 100" "bounds check"
    run -1 runcl -q "$PADDING" --kernel counts_by_group --local 16 --strict out.png
    EXPECTED=100 first_level counts_by_group --local 20
    EXPECTED=100 first_level counts_with_check --local 64
    run -0 runcl -q "$PADDING" --kernel counts_in_tiles --local 4x4 out.png
    assert_output "144 work-items run in place of 100"
    EXPECTED=100 first_level counts_in_tiles --local 4x5
    run -0 runcl -q "$PADDING" --kernel counts_and_compares --local 16 out.png
    assert_output "no bounds check"
}

@test "a kernel that fills a local array keeps the default group" {
    EXPECTED=15 first_level fills_table --size 11x9
}
