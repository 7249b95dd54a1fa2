# For the tests of --bench and --tune. Load it after helpers. `fakeclock` is runcl with a device whose clock
# follows a formula: see tests/tools/fakeclock.c.
# shellcheck disable=SC2154 # bats' `run` sets output

timing_setup() {
    common_setup
    require fakeclock
    require_python
}

# field EXPRESSION: a Python expression of `j`, the JSON object in $output.
field() {
    "$PYTHON" -c "import json, sys; j = json.loads(sys.argv[1]); print($1)" "$output"
}

# run_json PROGRAM OPTION...: it must succeed.
run_json() {
    run --separate-stderr "$1" --json "${@:2}"
    assert_status 0
}
