# A file's own recipe: what it may say, what overrides it, and what it costs to change.
load helpers
load arguments

export SOURCE=recipe.cl

# with_pragmas LINE...: writes kit/main.cl, whose later pragmas are these, always on as many lines.
with_pragmas() {
    mkdir -p kit
    cp "$ROOT"/tests/kernels/arguments/{recipe.cl,show.h} kit
    printf '%s\n' '#include "recipe.cl"' "$@" '' '' '' '' '' '' '' '' | head -n 9 >kit/main.cl
    export KERNELS=$PWD/kit SOURCE=main.cl
}

@test "pragmas alone make the picture" {
    shows '8 0.5 0.50196 3 2' render
}

@test "flags beat presets, which beat pragmas, in any order" {
    echo '{"gain": 2, "steps": 5}' >preset.json
    shows '8 2 0.50196 3 5' render --preset preset.json
    shows '9 3 0 7 5' render -s gain=3 --preset preset.json -w 9 -s tint=0 -s table=7
    shows '8 0.5 0.50196 3 1' render --pass 'grow over=state' --buffer 'state count=5'
}

@test "a pragma's preset beats defaults and yields to a set pragma, and its paths are beside the file" {
    with_pragmas '#pragma runcl set gain=4' '#pragma runcl preset scene.json' \
        '#pragma runcl input table="my table.json" // a comment'
    echo '{"gain": 2, "steps": 5}' >kit/scene.json
    echo '[6]' >'kit/my table.json'
    shows '8 4 0.50196 6 5' render
    echo '{"gain": 1}' >mine.json
    shows '8 1 0.50196 6 5' render --preset mine.json
}

@test "no-break spaces in a pasted pragma are spaces" {
    with_pragmas $'#pragma\xc2\xa0runcl\xc2\xa0set\xc2\xa0gain=4'
    shows '8 4' render
}

@test "a range holds for flags and presets" {
    refuses 'gain: 11 is outside its range; choose from 0 to 10' render -s gain=11
    echo '{"steps": 9}' >preset.json
    refuses 'preset.json: steps: 9 is outside its range' render --preset preset.json
}

@test "a pragma counts only in a branch that is compiled" {
    with_pragmas '#ifdef FINE' '#pragma runcl set gain=1' '#elif !defined(LIGHTS)' '#pragma runcl set gain=2' '#else' \
        '#pragma runcl set gain=3' '#endif' '// #pragma runcl set gain=4'
    shows '8 2' render
    shows '8 1' render -D FINE
    with_pragmas '#if __OPENCL_VERSION__ > 100' '#pragma runcl set gain=1' '#endif'
    refuses 'main.cl:3: pragmas are read before the compiler runs' render
}

@test "a pragma cannot name a file to write, a device, a port or a command" {
    local pragma
    for pragma in 'stddev x.png' 'checkpoint x' 'diff x.png' 'device cpu' 'platform 0' 'serve 8000' watch check \
        'keep-warm 5' 'replay x.png' 'format mp4' 'include /usr'; do
        with_pragmas "#pragma runcl $pragma"
        refuses 'main.cl:2: a pragma describes the picture only' render
    done
    with_pragmas '#pragma runcl cl-options -o x'
    refuses "give '-o' on the command line" render
}

@test "a wrong pragma is named by file and line, with the nearest word" {
    with_pragmas '' '#pragma runcl parma gain=1'
    refuses "main.cl:3: unknown option '#pragma runcl parma'; did you mean '#pragma runcl param'?" render
    with_pragmas '#pragma runcl param gian=1'
    refuses "main.cl:2: no kernel that runs has an argument 'gian'; did you mean 'gain'?" render
    with_pragmas '#pragma runcl param gain=1 rnage=0:2'
    refuses "main.cl:2: unknown word 'rnage=0:2'; did you mean 'range='?" render
    with_pragmas '#pragma runcl param gain=1 help="open'
    refuses 'main.cl:2: a quote or bracket is left open' render
    with_pragmas '#pragma runcl size 12'
    refuses "main.cl:2: '12' is not a size" render
}

@test "a changed value costs no build, from a flag or a pragma" {
    use_private_cache
    with_pragmas '#pragma runcl param gain=1'
    run runcl kit/main.cl out.raw --json -q
    assert_output_matches '"cached": *false'
    run runcl kit/main.cl out.raw --json -q -s steps=7 --size 30x20
    assert_output_matches '"cached": *true'
    sed -i 's/gain=1/gain=2.25 range=2:3/' kit/main.cl
    run runcl kit/main.cl out.raw --json -q
    assert_output_matches '"cached": *true'
    assert_floats out.raw '8 2.25'
}
