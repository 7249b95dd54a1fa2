# Numbers and built-ins, bound by name and converted to the declared type.
load helpers
load arguments

export SOURCE=values.cl
ZEROS=(-s c=0 -s uc=0 -s s=0 -s us=0 -s i=0 -s ui=0 -s l=0 -s ul=0 -s f=0)

@test "every scalar type takes both ends of its range" {
    shows '-128 0 -32768 0 -32768 0 0 0 -32768 0 0 0 -0.25' scalars "${ZEROS[@]}" -s c=-128 -s s=-32768 \
        -s i=-2147483648 -s l=-9223372036854775808 -s f=-.25
    shows '127 255 32767 65535 32767 65535 65535 65535 32767 65535 65535 65535 1000' scalars -s c=127 -s uc=0xff \
        -s s=32767 -s us=65535u -s i=2147483647 -s ui=4294967295 -s l=9223372036854775807 \
        -s ul=18446744073709551615 -s f=1e3f
}

@test "a value outside its type is refused" {
    refuses 'c: 128 does not fit char; write a whole number from -128 to 127' scalars "${ZEROS[@]}" -s c=128
    refuses 'does not fit uint' scalars "${ZEROS[@]}" -s ui=-1
    refuses 'does not fit ulong' scalars "${ZEROS[@]}" -s ul=18446744073709551616
    refuses '1.5 does not fit int' scalars "${ZEROS[@]}" -s i=1.5
    refuses 'does not fit float' scalars "${ZEROS[@]}" -s f=1e39
    refuses "'12x' is not a number" scalars "${ZEROS[@]}" -s f=12x
    refuses 'the decimal mark is a point' scalars "${ZEROS[@]}" -s f=0,5
}

@test "vectors of every width take a list, JSON, or one number for all" {
    shows '-1 2 3 5 6 9 1 8 1 16 7 7 -4 4 1 3 1 16' vectors -s a=-1,2 -s 'b=3, 4, 5' -s 'c=[6,7,8,9]' \
        -s "d=$(seq -s, 8)" -s "e=$(seq -s, 16)" -s f=7 -s g=-4,4 -s h=1,2,3 \
        -s 'm=[[1,2,3,4],[5,6,7,8],[9,10,11,12],[13,14,15,16]]'
    refuses 'char2 takes 2 numbers, not 3' vectors -s a=1,2,3
}

@test "a double keeps its digits" {
    run -0 runcl "$KERNELS/values.cl" --describe --kernel named
    [[ $output == *doubles* ]] || skip "the device has no doubles"
    WITHIN=0.001 shows '3 1 5' doubles -s d=1.000000000003 -s v=1,2,5
}

@test "typedefs are followed, also to a pointer" {
    shows '0.5 65535 1 0.8 0.6' aliases -s gain=0.5 -s level=65535 -s 'tint=#ffcc99'
    refuses 'does not fit ushort' aliases -s gain=1 -s level=65536
}

@test "a colour is 0..1 in floats, 0..255 in bytes, and RGBA in a uint" {
    shows '1 0.8 0.6 1 17 34 51 68 1 255' colours -s 'reals=#fc9' -s 'bytes=#11223344' -s 'packed=#010203'
    refuses "'#ggg' is not a colour" colours -s 'reals=#ggg'
}

@test "built-ins bind in any order and type" {
    shows '8 2 0 0.0333333 0 0 0 0 0 0 0' builtins
    shows '9 3 2.75 0.25 3 0 0 4 5 0 0' builtins --size 9x3 --time 2 --fps 4 --frame 3 -s mouse=4,5
    shows '8 2 0 0.0333333 0 1.5' builtins --samples 4
    refuses "argument 'width' is 70000, which does not fit ushort" builtins --size 70000x1
}

@test "the seed follows --seed and the frame, and nothing else" {
    local options seeds=()
    for options in '--seed 0' '--size 9x9' '--seed 1' '--frame 1'; do
        # shellcheck disable=SC2086 # an option and its value
        runcl -q "$KERNELS/values.cl" out.raw --kernel seeded $options
        seeds+=("$(floats out.raw 0 2 | xargs)")
    done
    assert_equal "${seeds[1]}" "${seeds[0]}"
    assert_equal "$(printf '%s\n' "${seeds[@]}" | sort -u | wc -l)" 3
}

@test "two integers and a pointer are the size and the output, unless something else binds them" {
    shows '8 2 2 5' positional -s extra=height,5
    shows '3 8 0 0' positional -s extra=0 -s a=3 -s b=width
    refuses "argument 'b'" positional -s extra=0 -s a=3
}

@test "kernels and arguments may be named like built-in functions" {
    shows '2 8' named -s length=2 -s imageW=width
    if device_is_gpu; then return; fi # only PoCL renames kernels, and not every compiler allows this one
    echo 'kernel void step(global float *out) { *out = 3; }' >step.cl
    runcl -q step.cl out.raw --kernel step --size 1x1
    assert_floats out.raw 3
}

@test "each unbound argument shows its flag" {
    refuses 'add --set length=NUMBER' named
    assert_output '--set imageW=width'
    refuses 'add --set tint=X,Y,Z' aliases
}

@test "an unknown name suggests the nearest" {
    refuses "did you mean 'length'?" named -s lenght=1
    refuses "did you mean 'width'?" named -s imageW=widht
    refuses "did you mean 'scalars'?" scalar
    refuses 'NAME=VALUE' named -s length
    run runcl "$KERNELS/values.cl" out.png
    assert_status 2
    assert_output 'add --kernel NAME' vectors
}
