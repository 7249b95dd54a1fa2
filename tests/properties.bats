# Every fuzz target takes its seeds, and a fixed series of mutations of them, without a crash, a broken
# invariant or a sanitizer's report. `make fuzz` searches further.
load helpers

@test "the parsers and the deflate coders survive mutations of their seeds" {
    local seeds target
    for seeds in "$ROOT"/tests/fuzz/seeds/*/; do
        target=fuzz-$(basename "$seeds")
        require "$target"
        echo "$target"
        run timeout 120 "$target" 1 3000 "$seeds"*
        assert_status 0
        assert_output "3000 mutants"
    done
}

@test "random sources are read as clang's preprocessor reads them" {
    require clang python3 livetokens
    run -0 timeout 120 python3 "$ROOT/tests/preprocess_property.py" 0 150
    assert_output "all were read alike"
}
