#!/usr/bin/env bats
# Includes, definitions, diagnostics and the binary cache.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "an include is found beside its file, from any folder, and an edit of it counts" {
    mkdir "my shaders"
    cp "$CASES"/headers/{include.cl,tint.h} "my shaders"
    runcl --size 2x2 "my shaders/include.cl" out.png
    assert_solid out.png 0,255,0
    echo '#define TINT (float3)(0, 0, 1)' >"my shaders/tint.h"
    runcl --size 2x2 "my shaders/include.cl" out.png
    assert_solid out.png 0,0,255
}

@test "-I, -D and --cl-options work as for a C compiler" {
    mkdir "in c"
    printf '#pragma once\n#include "b.h"\nconstant float red = RED;\n' >"in c/a.h"
    printf '#ifndef B\n#define B\n#include "a.h"\nconstant float blue = FLAG;\n#endif\n' >"in c/b.h"
    cat >main.cl <<'CL'
#include <a.h>
#include "b.h"
#ifdef ELSEWHERE
#include "absent.h"
#endif
kernel void render(int width, int height, global float *out) {
    vstore3((float3)(red, GREEN, blue), get_global_id(0), out);
}
CL
    runcl --size 1x1 -I "in c" -D 'RED=0.1f + 0.1f' -DFLAG --cl-options '-D GREEN=0.4f -cl-mad-enable' main.cl out.png
    assert_solid out.png 51,102,255
    run -3 runcl -I "in c" -DRED=0 -DFLAG -DELSEWHERE main.cl out.png
    assert_output "main.cl:4:" "cannot find 'absent.h'" "-I"
    run -2 runcl -D $'A=1\n#error out of its line' main.cl out.png
}

@test "an error has the user's path, line, column and source text" {
    cd "$CASES"
    run -3 runcl headers/typo.cl "$BATS_TEST_TMPDIR/out.png"
    assert_output_matches "^headers/typo.cl:3:20: error: .*gain"
    assert_output "vstore3(TINT * gain"
    refute_output "generated"
}

@test "a warning names the header, on a cached run too" {
    printf '\n\n#warning mind the gap\n' >gap.h
    printf '#include "gap.h"\n' | cat - "$CASES/unguarded.cl" >main.cl
    for _ in first cached; do
        run -0 runcl -q --fast-math --size 1x1 main.cl out.png
        assert_output_matches "^gap.h:3:2: warning: .*mind the gap"
    done
}

@test "a function that is never defined is a build error" {
    printf 'float absent(float x);\nkernel void render(int w, int h, global float *out) { out[0] = absent(w); }\n' >main.cl
    run -3 runcl main.cl out.png
    assert_output main.cl absent
}

@test "a clean build with -q prints nothing" {
    run -0 runcl -q --no-cache --size 1x1 "$CASES/unguarded.cl" out.png
    assert_empty "$output"
}

@test "a byte order mark, CRLF and Latin-1 change nothing, and UTF-16 is named" {
    { printf '\xef\xbb\xbf// caf\xe9\n' && cat "$CASES/unguarded.cl"; } | sed 's/$/\r/' >windows.cl
    runcl --size 2x2 windows.cl out.png
    assert_solid out.png 255,128,0
    iconv -t UTF-16 "$CASES/unguarded.cl" >wide.cl
    run -2 runcl wide.cl out.png
    assert_output wide.cl UTF-16
}

@test "the second run is cached, and a damaged entry is rebuilt silently" {
    use_private_cache
    render() { runcl -q --json --size 2x2 "$@" "$CASES/unguarded.cl" out.png; }
    assert_contains "$(render --no-cache)" '"cached": false'
    [ ! -e "$XDG_CACHE_HOME/runcl" ]
    assert_contains "$(render)" '"cached": false'
    assert_contains "$(render)" '"cached": true'
    truncate -s -100 "$XDG_CACHE_HOME"/runcl/*
    run --separate-stderr -0 render
    assert_output '"cached": false'
    assert_empty "$stderr"
    assert_solid out.png 255,128,0
    assert_contains "$(render)" '"cached": true'
}

@test "PoCL's compiler settings have cache entries of their own" {
    use_private_cache
    render() { env "$@" runcl -q --json --size 2x2 "$CASES/unguarded.cl" out.png; }
    assert_contains "$(render)" '"cached": false'
    assert_contains "$(render POCL_WORK_GROUP_METHOD=loops)" '"cached": false'
    assert_contains "$(render POCL_EXTRA_BUILD_FLAGS=-DEXTRA)" '"cached": false'
    assert_contains "$(render POCL_FORCE_PARALLEL_OUTER_LOOP=1)" '"cached": false'
    assert_contains "$(render POCL_WORK_GROUP_SPECIALIZATION=1)" '"cached": false'
    assert_contains "$(render)" '"cached": true'
}

@test "the cache drops the longest unused entries to stay below its cap" {
    use_private_cache
    mkdir -p "$XDG_CACHE_HOME/runcl"
    head -c 900000 /dev/zero | tee "$XDG_CACHE_HOME/runcl/older" >"$XDG_CACHE_HOME/runcl/newer"
    touch -d '2 days ago' "$XDG_CACHE_HOME/runcl/older"
    touch -d '1 day ago' "$XDG_CACHE_HOME/runcl/newer"
    RUNCL_CACHE_MB=1.5 runcl --size 1x1 "$CASES/unguarded.cl" out.png
    [ ! -e "$XDG_CACHE_HOME/runcl/older" ]
    [ -e "$XDG_CACHE_HOME/runcl/newer" ]
}

@test "a cache that cannot be written does no harm" {
    XDG_CACHE_HOME=/dev/null/cache run -0 runcl -q --size 1x1 "$CASES/unguarded.cl" out.png
    assert_solid out.png 255,128,0
}

@test "an error inside a header's macro has a note with the header's line" {
    printf '\n#define TINT (float3)(gian, 0, 1)\n' >tint.h
    printf '#include "tint.h"\nkernel void render(global float3 *out) {\n    out[0] = TINT;\n}\n' >main.cl
    run -3 runcl main.cl out.png
    assert_output "main.cl:3:14: error:" "tint.h:2:23: note:" "#define TINT"
}

@test "a log that is cut says so" {
    mistakes() { echo 'kernel void render(global int *out) {' && seq -f 'out[0] = unknown%g;' "$1" && echo '}'; }
    mistakes 70 >main.cl
    run -3 runcl main.cl out.png
    assert_output "there are more errors"
    mistakes 10 >main.cl
    run -3 runcl main.cl out.png
    assert_equal "$(grep -c 'error:' <<<"$output")" 10
    refute_output "more errors"
}

@test "a link error carries nothing of an earlier build" {
    export POCL_CACHE_DIR=$BATS_TEST_TMPDIR/pocl
    echo 'kernel void render(int w, int h, global float *out) {
        float sum = 0;
        for (int i = 0; i < w + get_global_id(0) && sum < 5; i++) sum += sin(sum + i);
        out[get_global_id(0)] = sum; }' >loop.cl
    printf 'float absent(float x);\nkernel void render(int w, int h, global float *out) { out[0] = absent(w); }\n' >main.cl
    runcl -q --keep-warm 20 --no-cache --size 2x2 loop.cl out.png
    run -3 runcl --keep-warm 0 main.cl out.png
    assert_output absent
    refute_output "<unknown>" vectorized noinline
}

@test "a kernel without arguments builds, or is named as the cause" {
    printf 'kernel void idle(void) {}\n' | cat - "$CASES/unguarded.cl" >main.cl
    run runcl --size 1x1 main.cl out.png
    if [ "$status" = 3 ]; then
        assert_output "main.cl:1:13: error: kernel idle has no arguments"
        refute_output ptxas noinline
    else
        assert_solid out.png 255,128,0
    fi
}
