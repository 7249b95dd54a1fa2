#!/usr/bin/env bats
# Arithmetic in counts and values, numbers taken from buffers, and ranges that start past 0.
load helpers

FORMULAS=$ROOT/tests/kernels/pipelines/formulas.cl

# keeps 'NUMBERS' KERNEL OPTION...: the buffer `kept`, of that many floats, ends up so, with no warning.
keeps() {
    runcl -q --strict "$FORMULAS" --kernel "$2" --buffer "kept count=$(wc -w <<<"$1")" --save kept=kept.bin "${@:3}"
    assert_near "$(floats kept.bin)" "$1" 1e-6
}

# refuses TEXT KERNEL OPTION...
refuses() {
    run -2 runcl "$FORMULAS" --kernel "$2" --buffer 'kept count=8' --save kept=kept.bin "${@:3}"
    assert_output "$1"
}

@test "products come before sums, and only an integer's divisions round up" {
    keeps '14 20' keep --over 1 -s 'whole=2+3*4' -s 'real=(2 + 3) * 4'
    keeps '4 3.5' keep --over 1 --size 7x2 -s whole=width/2 -s real=width/height
    keeps '-4 5' keep --over 1 -s whole=1-2-3 -s 'real=10/((1+n)/(n-1))' -s n=3
    keeps '7 0.1' keep --over 1 --frame 3 -s 'whole=2*frame+1' -s real=frame/30
}

@test "seeded random formulas agree with Python" {
    require_python
    "$PYTHON" - >cases <<'END'
import random
random.seed(1)
def formula(depth):
    if depth == 0 or random.random() < 0.2:
        return str(random.randint(1, 9))
    text = formula(depth - 1) + random.choice("+-*") + formula(depth - 1)
    return f"({text})" if random.random() < 0.6 else text
for _ in range(25):
    text = formula(4)
    print(text, eval(text))
END
    while read -r text value; do keeps "$value $value" keep --over 1 -s "whole=$text" -s "real=$text"; done <cases
}

@test "a value follows the iteration" {
    runcl -q "$FORMULAS" --kernel keep --over 1 -s whole=0 -s real=0 --buffer 'kept count=2' --buffer 'list count=3' \
        --pass 'append over=1 repeat=list_count value=4*iteration+1' --save list=list.bin
    assert_near "$(od -An -td4 list.bin)" '1 5 9'
}

@test "a value takes numbers that a pass has left in a buffer" {
    local stretch=(stretch --over data -s 'data=3,7,5,11' --buffer 'range count=1' --pass 'extremes over=1')
    keeps '0 0.5 0.25 1' "${stretch[@]}" -s 'least=range[0]' -s 'span=range[1]-range[0]'
    run -0 runcl "$FORMULAS" --describe --buffer kept --kernel "${stretch[@]}" -s 'least=range[0]' -s span=1
    assert_output 'data, range -> kept'
    refuses 'write range[0]' "${stretch[@]}" -s least=range -s span=1
    refuses "'range' has 2 numbers" "${stretch[@]}" -s 'least=range[2]' -s span=1
    refuses 'a count cannot follow a number' "${stretch[@]}" -s least=0 -s span=1 --over 'range[0]'
}

@test "a range may start past 0" {
    keeps '0 0 0 0  0 2 2 0  0 2 2 0  0 0 0 0' mark --buffer 'kept size=4x4' --over 1:kept_width-1,1:3
    keeps '0 0 1 1' mark --buffer 'kept size=2x2' --over 2,1:2
    keeps '0 0 0 0' mark --buffer 'kept size=2x2' --over 2:1,2
    refuses 'cannot be joined' keep -s whole=0 -s real=0 --over 1:2,1:2
}

@test "an extent follows its argument's binding" {
    keeps 3 measure --over 1 -s data=1,2,3 -s src=data
}

@test "a pass that binds X_prev keeps it, whatever the entry kernel's X_prev is" {
    keeps '4 3 2 1' take --over 4 -s data=1,2,3,4 --pass 'reverse data_prev=data_prev over=4' -s data_prev=data
}

@test "bad formulas are refused" {
    for text in '(1+2' '1+2)' '1++2' '2*' '1/0' 'a[' '2(3)+1'; do
        refuses 'is not a count' keep --over 1 -s "whole=$text" -s real=0
    done
    refuses 'must be 0 or more' keep --over 1-2 -s whole=0 -s real=0
    refuses 'make it 1 or more' keep --over '4/(1-1)' -s whole=0 -s real=0
}

@test "a job with no picture must give its range, and a kernel that numbers its groups their size" {
    refuses 'add --over' keep -s whole=0 -s real=0
    keeps '1 1 1 1 1 1 1 1' tiles --over 8 --local 4
    run -0 runcl "$FORMULAS" --kernel tiles --buffer 'kept count=8' --over 8 --save kept=kept.bin
    assert_output 'never asks for its size'
}

@test "fractions, signs, times and keys keep their values in a formula" {
    keeps '-8 -3.5' keep --over 1 --size 8x2 -s whole=-width -s 'real=-0.5*7'
    keeps '3 0.6' keep --over 1 --fps 10 --frame 3 -s 'whole=time*10' -s 'real=2*time'
    keeps '0 0.5' keep --over 1 --fps 4 --frame 1 --key 'a 0=0 1=1' -s whole=0 -s 'real=a*2'
    keeps '1 0.25' keep --over 1 -s real=1/4 -s 'whole=real*4'
    refuses 'outside its range' keep --over 1 --param 'real=0 range=0:1' -s whole=0 -s 'real=width*2'
    refuses "'frame' is 0" keep --over 1 -s whole=0 -s real=1/frame
    refuses 'is not a count' keep --over '0.5*width' -s whole=0 -s real=0
}
