# Random kernels give the same integers with --lanes as without. `make fuzz FUZZ=lanes` runs thousands more.
load helpers

# assert_lanes_agree LANGUAGE: `python3 tests/random_kernels --print` shows the source of a seed that fails.
assert_lanes_agree() {
    run python3 "$ROOT/tests/random_kernels" --runcl "$RUNCL" --language "$1" --seed 1 --count 3 --keep .
    assert_status 0
    assert_output "3 programs, 18 random kernels, 0 programs failed"
}

@test "random shaders give the same integers with lanes and without" {
    require python3
    assert_lanes_agree glsl
}

@test "random kernels of OpenCL C give the same integers with lanes and without" {
    require python3 clang-15 llvm-spirv-15
    assert_lanes_agree cl
}
