#!/usr/bin/env bats
# --key.
load helpers
load pipelines
load processes

export SOURCE=keys.cl

teardown() {
    end_own_processes
}

# film 'V V ...' KERNEL [OPTION...]: the red of each frame, at four frames a second unless an option says otherwise.
film() {
    local frames
    frames=$(wc -w <<<"$1")
    rm -f f??.raw
    render "$2" --fps 4 --frames "$frames" "${@:3}" f%02d.raw &&
        assert_near "$(for frame in f??.raw; do floats "$frame" 0 1; done)" "$1" 0.0001
}

# still 'R G B' KERNEL [OPTION...]
still() {
    render "${@:2}" out.raw && assert_floats out.raw "$1" "${WITHIN:-0.0001}"
}

@test "values are linear between keys, and hold outside them" {
    film '2 2 4 6 5 4 3 2 2' number --key 'v 0.25=2 0.75=6 1.75=2'
    film '7 7' number --key 'v 5=7'
    film '1 2 3' number --key 'v -1=-3 1=5'
    film '2 3 4' number --key 'v 10=0 20=40' --time 10.5
}

@test "smooth is smoothstep between neighbours, and step jumps at each key" {
    film '0 0.15625 0.5 0.84375 1 2 3 3' number --key 'v 0=0 1=1 1.5=3 smooth'
    film '1 1 5 5 2 2' number --key 'v 0=1 0.5=5 1=2 step'
    film '0 1 2 3 4 5 6 7' number --key 'v 0.1=0 0.2=1 0.3=2 0.4=3 0.5=4 0.6=5 0.7=6 0.8=7 step' --fps 10 --time 0.1
}

@test "loop repeats from the first key to the last, also before them" {
    film '4 2 0 2 4 2 0 2' number --key 'v 0.5=0 1=4 1.5=0 loop'
    film '0 1 2 0 1 2 0' number --key 'v 0=0 0.75=3 loop'
    film '1 2 1 2 1 2 1' number --key 'v 0=1 0.1=2 0.2=3 loop step' --fps 10
    film '7 7' number --key 'v 0=7 loop'
}

@test "integers round, and an enum steps" {
    film '0 1 2 2 3' whole --key 'v 0=0 1=3'
    film '0 -1 -2 -2 -3' whole --key 'v 0=0 1=-3'
    film '2 2 1' level --key 'v 0=HIGH 0.5=MIDDLE step'
    refuses "add 'step'" level --key 'v 0=LOW 1=HIGH'
}

@test "vectors, colours and the mouse follow keys" {
    still '2 1 5' vector --key 'v 0=1,2,3 2=5,-2,11' --time 0.5
    still '2 3 4' vector --key 'v 0=1 2=[3,5,7]' --time 1
    still '0.75 0 0.25' vector --key 'v 0=#f00 1=#0000ff' --time 0.25
    still '0.8 0 0.2' word --key 'v 0=#f00 1=#0000ff' --time 0.2
    still '4 8 0' pointer --key 'mouse 0=0,0 1=4,8' --time 0.5 --aa 2
}

@test "a struct's fields follow their own keys" {
    still '1.5 7 0' fields -s 'look=[9, 7]' --key 'look.gain 0=1 1=2' --time 0.5
    still '1.5 15 0' fields --key 'look.gain 0=1 1=2' --key 'look.shift 0=10 1=20' --time 0.5
    still '1.5 2 0' fields -s look.gain=zoom --key 'look.shift 0=2' --key 'zoom 0=1 1=2' --time 0.5
    refuses look.FIELD fields --key 'look 0=[1,2] 1=[3,4]'
}

@test "a pass follows keys by its label, or through a parameter" {
    local passed=(timed --buffer src --time 0.5 -s v=1)
    still '1 0.5 3' "${passed[@]}" --pass 'number as=first out=src' --key 'first.v 0=2 1=4'
    still '1 0.5 3' "${passed[@]}" --pass 'number out=src v=9' --key 'number.v 0=2 1=4'
    still '1 0.5 3' "${passed[@]}" --pass 'number out=src v=zoom' --key 'zoom 0=2 1=4'
    film '2 3 4' number -s v=0 --pass 'whole after' --key 'whole.v 0=2 1=6'
}

@test "keys blur under --shutter" {
    WITHIN=0.01 still 3 squared --key 'v 0=0 1=6' --fps 1 --shutter 0.5 --samples 256
    WITHIN=0.02 still 0.25 number --key 'v 0=0 0.75=1 step' --fps 1 --shutter 1 --samples 256
    still 0 squared --key 'v 0=0 1=6' --fps 1 --samples 4
}

@test "a setting or a sweep of time moves the keys" {
    still '3 0.5 0' timed --buffer src --key 'v 0=2 1=4' -s time=0.5
    still 3 number --key 'v 0=2 1=4' -s time=0.5
    still 5 number --key 'v 0=1 0.7=5 step' -s time=0.7
    still 3 number --key 'v 0=2 1=4' -s time=moment --param moment=0.5
    film '4 3 2' number --key 'v 0=2 1=4' --key 'time 0=1 0.5=0'
    film '2 2.5 3' number --key 'v 0=2 4=4' -s time=frame
    render number --key 'v 0=0.2 2=0.6' --sweep time=0:2:3 sheet.png
    assert_equal "$(sheet_colours sheet.png)" '51,51,51 102,102,102 153,153,153'
}

@test "a flag, a preset or a sweep overrides a pragma's keys, and keys override a default" {
    with_pragmas 'kernel number' 'key v 0=0 1=8 // zoom in' 'param v=1 range=0:9' 'time 0.5'
    echo '{"v": 6}' >preset.json
    local options wanted
    while read -r wanted options; do
        eval "runcl -q own.cl $options out.raw"
        assert_floats out.raw "$wanted"
    done <<<"4
        7 -s v=7
        6 --preset preset.json
        1 --key 'v 0=0 1=2'
        1 -s v=7 --key 'v 0=0 1=2'
        7 --key 'v 0=0 1=2' -s v=7"
    runcl -q own.cl --sweep v=0.2:0.4:2 sheet.png
    assert_equal "$(sheet_colours sheet.png)" '51,51,51 102,102,102'
    run -2 runcl own.cl --key 'v 0=0 1=10' out.raw
    assert_output 'outside its range'
}

@test "--describe calls a keyed job animated" {
    run -0 render number --key 'v 0=2 1=4 smooth' --describe --json
    assert_output '"binding": "keyed"' '"value": "0=2 1=4 smooth"' '"animated": true'
    run -0 render number --key 'v 0=2 1=4 smooth' --describe
    assert_output '0=2 1=4 smooth'
}

@test "keys are replayed, and a checkpoint refuses other keys" {
    with_pragmas 'kernel fields' 'key look.gain 0=0 1=1 smooth'
    assert_replays own.cl --frame 10 --shutter 1 --samples 2
    runcl -q --replay embedded.png --frame 15 --shutter 0 out.raw
    assert_floats out.raw 0.5
    assert_replays own.cl -s look.gain=0.25
    assert_replays own.cl -s time=0.25
    local job=(number --time 0.5 --checkpoint saved)
    still 3 "${job[@]}" --samples 2 --key 'v 0=2 1=4'
    still 3 "${job[@]}" --samples 4 --key 'v 0=2 1=4'
    refuses 'another render' "${job[@]}" --samples 6 --key 'v 0=2 1=5'
    refuses 'another render' "${job[@]}" --samples 6 --key 'v 0=2 1=4 step'
    refuses 'another render' "${job[@]}" --samples 6 --key 'v 0=2 1=4' -s time=1
}

@test "keys work in a warm worker" {
    export RUNCL_KEEP_WARM=120
    still 3 number --key 'v 0=2 1=4' --time 0.5
    still 5 number --key 'v 0=2 1=8' --time 0.5
    still 1 number -s v=1
    runcl --keep-warm 0
}

@test "keys work under --check" {
    require oclgrind
    still 3 number --key 'v 0=2 1=4' --time 0.5 --check
}

@test "bad keys are refused" {
    refuses 'it has no keys' number --key v
    refuses 'it has no keys' number --key 'v smooth'
    refuses 'does not start with a name' number --key '0=1 1=2'
    refuses 'rising time' number --key 'v 1=1 1=2'
    refuses "unknown word 'smoth'" number --key 'v 0=1 smoth'
    refuses "unknown word '1='" number --key 'v 0=1 1= 2'
    refuses 'both smooth and step' number --key 'v 0=1 smooth step'
    refuses soon number --key 'v soon=1'
    refuses nan number --key 'v nan=1'
    refuses "add 'step'" number --key 'v 0=inf 1=0'
    refuses "the key at 1: 'width' is not a number" number --key 'v 0=1 1=width'
    refuses 'does not fit int' whole --key 'v 0=0.5'
    refuses 'takes 3 numbers' vector --key 'v 0=1,2'
    refuses "no kernel that runs has an argument 'w'" number -s v=1 --key 'w 0=1'
    refuses 'only numbers and vectors' timed -s v=1 --key 'src 0=1'
    refuses "cannot follow 'n'" number -s v=1 --pass 'whole repeat=n' --key 'n 0=1 1=2'
}
