#!/usr/bin/env bats
# runcl reads a source as the device's compiler does: its branches, its macros, its includes and its types.
load helpers
load arguments
load drivers

# write LINE...: makes main.cl.
write() {
    printf '%s\n' "$@" >main.cl
}

# A kernel that writes these three numbers, and takes these further arguments.
painting() {
    echo "kernel void render(global float3 *out${2:+, $2}) { out[get_global_id(0)] = (float3)($1); }"
}

# paints 'R G B' [OPTION...]
paints() {
    runcl -q --strict --size 1x1 main.cl out.raw "${@:2}" && assert_floats out.raw "$1"
}

# A kernel that fills the picture only under a 2D range, with this expression for its row.
by_rows() {
    echo "kernel void render(int width, global float3 *out) { ${2:-} int y = $1;
        if (get_global_id(0) < width) out[y * width + get_global_id(0)] = 1; }"
}

is_white() {
    runcl -q --strict --size 4x3 main.cl out.png "$@" && assert_solid out.png 255,255,255
}

# compiles OPTION...: how many of main.cl's programs a run has to compile.
compiles() {
    : >compiles.log
    disguised DISGUISE_COMPILES="$PWD/compiles.log" runcl -q --size 1x1 main.cl out.raw "$@" && wc -l <compiles.log
}

# Keeps runcl's own kernels, which a GPU needs, out of that count.
warm_private_cache() {
    use_private_cache
    write "$(painting 0)"
    paints '0 0 0'
}

# No driver's macros make this true as runcl expects them, and every driver's compiler does.
UNPREDICTED='defined(FLT_MAX_10_EXP)'

@test "code in a dead branch decides nothing about the launch" {
    local condition
    for condition in 'defined(TWO_D)' '2 * 3 < 5' '!defined(__OPENCL_VERSION__)' '__OPENCL_VERSION__ < 100' \
        '!defined(M_PI_F)' "!$UNPREDICTED"; do
        write 'kernel void render(int width, global float3 *out) {' "#if $condition" \
            'out[get_global_id(1) * width + get_global_id(0)] = 1;' '#else' 'out[get_global_id(0)] = 1;' '#endif' '}'
        is_white
    done
}

@test "a macro, an overload or an argument that is never used decides nothing either" {
    write '#define ROW get_global_id(1)' '#undef ROW' '#define ROW 0' '#define IGNORE(x)' \
        '#define KERNEL(name) kernel void name(global float3 *out)' 'KERNEL(other) { out[get_global_id(1)] = 0; }' \
        'KERNEL(render) { IGNORE(get_global_id(1)) out[get_global_id(0) + ROW] = 1; }'
    is_white
}

@test "the compiler's own choice of a branch counts, on a cached run too" {
    use_private_cache
    write "#if $UNPREDICTED" '#define Y 1' 'typedef struct { float a, b; } P;' '#else' '#define Y 0' \
        'typedef struct { int c; } P;' '#endif' \
        'kernel void paint(int width, P p, global float3 *out) {' \
        'if (get_global_id(0) < width) out[get_global_id(Y) * width + get_global_id(0)] = p.b; }'
    for _ in first cached; do is_white -s 'p={"b": 1}'; done
    run -0 runcl --describe --json main.cl
    refute_output runcl_
}

@test "an axis may be a macro, an enum, a constant, or the argument of a wrapper" {
    write '#define Y 1' "$(by_rows 'get_global_id(Y)')" && is_white
    write "$(by_rows 'get_global_id((uint)(Y - 1))')" && is_white -D Y=2
    write 'enum { X, Y };' "$(by_rows 'get_global_id(Y)')" && is_white
    write 'constant int row = 1;' "$(by_rows 'get_global_id(row)')" && is_white
    write "$(by_rows 'get_global_id(row)' 'const int column = 0, row = column + 1;')" && is_white
    write 'int id(int unused, uint axis) { return get_global_id(axis); }' 'int place(int d) { return id(0, d); }' \
        "$(by_rows 'place(1)')" && is_white
    write 'enum { X }; int id(int d) { return get_global_id(d); }' \
        'kernel void render(global float3 *out) { out[id(X)] = 1; }' && is_white
}

@test "an axis that cannot be worked out gets a warning, which --range answers" {
    write '' "$(by_rows 'p[1]' 'int p[2]; for (int d = 0; d < 2; d++) p[d] = get_global_id(d);')"
    run -0 runcl -q --size 4x3 main.cl out.png
    assert_output "main.cl:2: cannot tell which axis" "kernel render gets a 1D range" "--range 2d"
    run -1 runcl -q --strict --size 4x3 main.cl out.png
    is_white --range 2d
    write 'int id(int d) { d++; return get_global_id(d); }' "$(by_rows 'id(0)')"
    run -0 runcl -q --size 4x3 main.cl out.png
    assert_output "main.cl:1: cannot tell which axis"
    write "$(by_rows 'p[1]' 'int p[2], d = 0; do { int axis = d; p[d] = get_global_id(axis); } while (++d < 2);')"
    run -0 runcl -q --size 4x3 main.cl out.png
    assert_output "main.cl:1: cannot tell which axis"
}

@test "pragmas and code take the same branch" {
    local choice=('#if HQ' '#pragma runcl param level=1' '#else' '#pragma runcl param level=0' '#endif'
        "$(painting 'HQ, level, 0' 'float level')")
    write '#pragma runcl define HQ=0' "${choice[@]}"
    paints '0 0 0'
    paints '1 1 0' -D HQ=1
    paints '2 1 0' --cl-options -DHQ=2
    write "${choice[@]}" '#pragma runcl define HQ=1'
    paints '1 1 0'
    write '#pragma runcl cl-options -DHQ=3' "${choice[@]}"
    paints '3 1 0'
}

@test "a pragma follows any condition that is the same on all devices" {
    write '#define TWICE(x) (2 * (x))' '#if TWICE(N) > 5 && defined(__OPENCL_VERSION__) && defined(M_PI_F)' \
        '#pragma runcl param level=1' '#elif defined(__FAST_RELAXED_MATH__)' '#pragma runcl param level=2' '#else' \
        '#pragma runcl param level=3' '#endif' "$(painting level 'float level')"
    paints '1 1 1' -D N=3
    paints '2 2 2' -D N=2 --cl-options -cl-fast-relaxed-math
    paints '3 3 3'
}

@test "a pragma may give a default for the macro that its branch tests" {
    write '#ifndef N' '#pragma runcl define N=4' '#pragma runcl define M=5' '#endif' '#if N == 4' \
        '#pragma runcl param level=1' '#endif' "$(painting 'N, M, level' 'float level')"
    paints '4 5 1'
    paints '8 6 7' -D N=8 -D M=6 -s level=7
}

@test "a pragma is refused if the compiler takes its branch otherwise, or if it undoes itself" {
    write "#if $UNPREDICTED" '#pragma runcl size 2x2' '#endif' "$(painting 0)"
    run -2 runcl main.cl out.png
    assert_output "main.cl:2:" "compiler settles the #if around this one differently"
    write '#ifndef A' '#pragma runcl define B' '#endif' '#ifdef B' '#pragma runcl define A' '#endif' "$(painting 0)"
    run -2 runcl main.cl out.png
    assert_output "main.cl:" "switch one another on and off"
}

@test "#include takes a macro, whichever branch has defined it, and so does a replay" {
    echo '#define TINT 0, 1, 0' >green.h
    echo '#define TINT 0, 0, 1' >blue.h
    local condition
    for condition in 'defined(GREEN)' '__OPENCL_VERSION__ >= 100' "$UNPREDICTED"; do
        write "#if $condition" '#define H "green.h"' '#else' '#define H "blue.h"' '#endif' '#include H' "$(painting TINT)"
        paints '0 1 0' -D GREEN
    done
    write '#define TEXT(x) #x' '#define FILE_OF(x) TEXT(x.h)' '#ifndef COLOUR' '#define COLOUR blue' '#endif' \
        '#include FILE_OF(COLOUR)' "$(painting TINT)"
    paints '0 0 1'
    runcl -q --size 1x1 -D COLOUR=green --embed main.cl art.png
    rm ./*.h main.cl
    runcl -q --replay art.png again.png
    assert_solid again.png 0,255,0
}

@test "a recipe that lists an included file under its macro's name still opens" {
    runcl -q --replay "$ROOT/tests/fixtures/version1/macro_include.png" out.png
    assert_solid out.png 0,255,0
}

@test "one #include line may mean two files, and a header comes again once its guard is undefined" {
    echo 'constant float red = 1;' >red.h
    printf '#ifndef ONE_H\n#define ONE_H\nconstant float NAME = 2;\n#endif\n' >one.h
    write '#define H "red.h"' '#include H' '#undef H' '#define H "one.h"' '#define NAME green' '#include H' \
        '#undef ONE_H' '#undef NAME' '#define NAME blue' '#include H' "$(painting 'red, green, blue')"
    paints '1 2 2'
    write '#include H'
    run -3 runcl main.cl out.png
    assert_output "main.cl:1:" "cannot tell which file '#include H' means"
}

@test "a replay takes the branches of the original run" {
    write '#ifdef HQ' '#define Y 1' '#else' '#define Y 0' '#endif' "$(by_rows 'get_global_id(Y)')"
    is_white -D HQ --embed
    runcl -q --strict --replay out.png again.png
    assert_solid again.png 255,255,255
}

@test "messages keep their lines after branches" {
    write '#ifdef A' '#elif 1' '#else' '#endif' 'kernel void render(global float *out) {' '    out[0] = gain;' '}'
    run -3 runcl main.cl out.png
    assert_output "main.cl:6:14: error:"
    write '#ifdef A' '#endif' 'kernel void render(global float *out) {'
    run -3 runcl main.cl out.png
    assert_output_matches "main.cl:[34]:[0-9]+: error: expected '}'"
}

@test "a BOM, CRLF and continued lines change nothing, even on a file's last line" {
    printf '%s' $'\xef\xbb\xbf#ifndef ROW_H\r\n#define ROW_H\r\n#define ROW \\ \r\n 1\r\n#endif\r\n// end \\' >row.h
    printf '%s\r\n' $'\xef\xbb\xbf#include "row.h"' $'#if ROW == \\' '1' $'#pragma runcl \\' 'size 4x3' '#endif' \
        "$(by_rows $'get_glo\\\r\nbal_id(ROW)')" >main.cl
    printf '%s' $'// end \\' >>main.cl
    runcl -q --strict main.cl out.png
    assert_solid out.png 255,255,255
    assert_size out.png 4x3
}

@test "text under #if 0 that only looks like a branch opens none" {
    write '#if 0' '#iffy' '#elsewhere' '#endif' "$(painting '1, 2, 3')"
    paints '1 2 3'
}

@test "#if may nest 1000 deep, and no deeper" {
    nested() {
        write "$(printf '#if 1\n%.0s' $(seq "$1"))" "$(painting 1)" "$(printf '#endif\n%.0s' $(seq "$1"))"
    }
    nested 1000
    paints '1 1 1'
    nested 1001
    run -3 runcl main.cl out.png
    assert_output "main.cl:1001: #if nests over 1000 deep"
}

@test "values in order fill a union's first member, and pass over the others" {
    write 'typedef struct { float a; union { float b; int c; struct { short e, f; }; }; float d; } P;' \
        'typedef union { float number; int bits; } U;' "$(painting 'p.a, p.b, p.d + list[0].d + u.number' \
            'P p, global const P *list, U u')"
    write_npy rows.npy '|u1' '1, 3' '\x01\x02\x04'
    paints '1 2 15' -s 'p=[1,2,3]' -s list=rows.npy -s 'u=[8]'
    paints '0 1 1' -s 'p={"c": 1065353216}' -s 'list=[[0, 0, 1]]' -s 'u={}'
    run -2 runcl main.cl out.raw -s 'p=[1,2,3,4]' -s list=rows.npy -s 'u={}'
    assert_output "4 values are given, but the struct holds 3"
}

@test "fields may come from macros, and keep the name that they were written with" {
    write '#define PAIR(type, name) type name##_low, name##_high;' '#define size size_' 'enum { COUNT = 2 };' \
        '#pragma pack(push, 1)' 'typedef struct { char tag; PAIR(float, level) float size[COUNT]; } P;' \
        '#pragma pack(pop)' "$(painting 'p[1].level_high, p[1].size[1], sizeof(P)' 'global const P *p')"
    paints '2 4 17' -s 'p=[{}, {"level_high": 2, "size": [3, 4]}]'
}

@test "a type that needs more than its declarations is still laid out" {
    write 'float helper(void) { return 1; }' 'typedef struct { char pad[sizeof(helper())]; float a; } P;' \
        'float a_of(P p) { return p.a; }' '#define a 3' "$(painting 'a_of(p)' 'P p')"
    paints '2 2 2' -s 'p={"a": 2}'
}

@test "an edit costs one compile while the types stay, and two when they change" {
    warm_private_cache
    edit() {
        write "constant float a = $1;" "typedef struct { $2 } Inner;" 'typedef struct { Inner inner; } P;' \
            "$(painting "p.inner.a + a + $1" 'P p')"
        compiles -s 'p={"inner": {"a": 1}}'
    }
    assert_equal "$(edit 1 'float a;')" 2
    assert_equal "$(edit 2 'float a;')" 1
    assert_floats out.raw 5
    assert_equal "$(edit 2 'char first; float a;')" 2
    assert_floats out.raw 5
    assert_equal "$(edit 2 'char first; float a;')" 0
}

@test "asking the compiler about its branches costs no compile" {
    warm_private_cache
    write "#if $UNPREDICTED && defined(__OPENCL_VERSION__)" '#define LEVEL 1' '#endif' "$(painting LEVEL)"
    assert_equal "$(compiles)" 1
    assert_equal "$(compiles)" 0
}

@test "macros that grow without bound are refused at once" {
    local doubling=('#define A0 1 +') level
    for level in {1..60}; do doubling+=("#define A$level A$((level - 1)) A$((level - 1))"); done
    write "${doubling[@]}" "$(painting 'A60 1')"
    run -3 timeout 60 runcl main.cl out.png
    assert_output "main.cl:62: macros expand to over 8 million tokens"
    write "${doubling[@]}" '#if A60 1' '#endif'
    run -3 timeout 60 runcl main.cl out.png
    assert_output "main.cl:62: macros expand to over"
    write '#define SAME(x) x' "$(painting "$(printf 'SAME(%.0s' {1..1200})1$(printf ')%.0s' {1..1200})")"
    run -3 timeout 60 runcl main.cl out.png
    assert_output "main.cl:2: calls of macros nest over 1000 deep"
    write "${doubling[@]}" '#ifdef NEVER' A60 '#endif' "$(painting 'A8 0')"
    paints '256 256 256'
}

@test "no-break spaces in pasted code are spaces, and stay as they are in a string" {
    local space=$'\xc2\xa0'
    write "#define${space}GREEN${space}2 // it's green" "$space$space$(painting "sizeof(\"$space\"),${space}GREEN, \"$space\"[1] == ' '")"
    paints '3 2 0'
}
