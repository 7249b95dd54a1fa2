# --describe, as text and as JSON.
load helpers
load arguments

# described [OPTION...]: sets $output to the description, with single spaces.
described() {
    output=$(runcl "$KERNELS/recipe.cl" --describe "$@" | tr -s ' \n' ' ')
}

@test "the text lists kernels, arguments, defaults, ranges, fields, buffers and passes" {
    described -s gain=2
    assert_output 'kernel render (entry, 1D)' 'kernel grow (pass, 1D)' 'kernel spare (unused)' \
        'int width built-in' 'float gain parameter = 2, default 0.5, range 0:10 How bright it is' \
        'global const float* table input = 3,4,5' 'global float* out output' \
        'float3[2] .at at byte 16' 'ROUND = 1' 'int steps parameter = 2, range 0:8' \
        'buffer state count=2*table_count' 'pass grow repeat=steps over=state'
}

@test "an argument without a value is listed with its flag" {
    described --kernel spare --buffer 'state count=1'
    assert_output "Camera camera missing: add --set 'camera={\"near\": ...}'"
}

@test "the JSON holds the same" {
    require python3
    runcl "$KERNELS/recipe.cl" --describe --json -s gain=2 >description.json
    python3 - <<'PYTHON'
import json
whole = json.load(open("description.json"))
assert whole["entry"] == "render" and whole["stateful"] and not whole["mouse"]
gain, tint, steps = whole["parameters"]
assert (gain["value"], gain["default"], gain["range"], gain["help"]) == (2, 0.5, [0, 10], "How bright it is")
assert tint["color"] and tint["lanes"] == 3 and abs(tint["value"][1] - 128 / 255) < 1e-6
assert steps["integer"] and steps["counts"] and steps["value"] == 2
camera = {kernel["name"]: kernel for kernel in whole["kernels"]}["spare"]["arguments"][0]
assert camera["bytes"] == 64 and [field["offset"] for field in camera["fields"]] == [0, 16, 48]
assert whole["buffers"] == [{"name": "state", "size": ["2*table_count"], "scratch": False}]
assert whole["passes"][0]["repeat"] == "steps"
PYTHON
}

@test "it reads no input and writes no picture" {
    described -s table=nothing.npy
    assert_output 'input = nothing.npy'
    assert_empty "$(ls)"
}

@test "a file of several kernels is described without choosing one" {
    run runcl "$KERNELS/values.cl" --describe
    assert_output 'kernel scalars' 'kernel vectors' '--kernel NAME'
}
