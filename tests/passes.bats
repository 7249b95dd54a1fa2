# Buffers, and the passes that run before the entry kernel.
load helpers
load arguments

export SOURCE=passes.cl

@test "a buffer starts zeroed, and passes run in the order declared" {
    shows '0 0 0 0' show --buffer state
    shows '2 2 2 2' show --buffer state --pass add --pass twice
    shows '1 1 1 1' show --buffer state --pass twice --pass add
    shows '3 3 3 3' show --buffer state --pass add --pass twice --pass add
}

@test "state lasts from frame to frame, unless it is scratch" {
    shows 4 show --buffer state --pass add --frame 3
    shows 1 show --buffer 'state scratch' --pass add --frame 3
    shows 16 show --buffer state --pass 'add once' --pass twice --frame 3
}

@test "repeat= counts iterations from 0" {
    shows 10 show --buffer state --pass 'add repeat=4'
    shows 0 show --buffer state --pass 'add repeat=0'
}

@test "repeat= follows a parameter or an extent" {
    shows 21 show --buffer state --pass 'add repeat=2*steps' -s steps=3
    shows 6 show --buffer state --pass 'add repeat=state_width/3'
    refuses "'steps' is -1" show --buffer state --pass 'add repeat=steps' -s steps=-1
    refuses '0.5 does not fit int' show --buffer state --pass 'add repeat=steps' -s steps=0.5
    refuses "did you mean 'steps'?" show --buffer state --pass 'add repeat=stesp' -s steps=1
    refuses "cannot follow 'frame'" show --buffer state --pass 'add repeat=frame'
}

@test "a buffer's size follows inputs, parameters and the picture" {
    local data=(show_extent -s 'data=[[1, 2, 3], [4, 5, 6]]')
    shows '16 8 2 1' "${data[@]}" --buffer state
    shows '24 2 3 4' "${data[@]}" --buffer 'state size=2x3x4'
    shows '12 12 1 1' "${data[@]}" --buffer 'state count=2*data_count'
    shows '30 2 3 5' "${data[@]}" --buffer 'state size=data_width/2,width/3,max' -s max=5
    refuses "did you mean 'data_count'?" "${data[@]}" --buffer 'state count=data'
    refuses 'declare buffer state first' "${data[@]}" --buffer 'state count=state_width'
    refuses 'the limit is 2000000000' "${data[@]}" --buffer 'state count=width*1000000000'
    refuses 'the limit is 2000000000' "${data[@]}" --buffer 'state size=2000x2000x2000'
    refuses "'n' is 0" "${data[@]}" --buffer 'state count=8/n' -s n=0
    refuses 'is not a count' "${data[@]}" --buffer 'state count=width%2'
}

@test "a pass runs exactly once for each pixel, or for each element that it is over" {
    local hits=(show_hits --buffer 'hits count=1')
    shows 91 "${hits[@]}" --buffer state --pass tally --size 13x7
    shows 1009 "${hits[@]}" --buffer 'state count=1009' --pass 'tally over=state'
    shows 3 "${hits[@]}" -s state=1,2,3 --pass 'tally over=state'
    shows 0 "${hits[@]}" -s 'state=[]' --pass 'tally over=state'
    shows 315 "${hits[@]}" --buffer 'state size=5x3x7' --pass 'tally_3d over=state'
}

@test "each-sample passes run before every sample, and others before the first" {
    shows 1 show --buffer state --pass add --samples 4
    shows 2.5 show --buffer state --pass 'add each-sample' --samples 4
    shows 1 show --buffer 'state scratch' --pass 'add each-sample' --samples 4
    refuses 'mark the pass each-sample' show --buffer 'state scratch' --pass add --samples 4
}

@test "X_prev is what X held before the launch" {
    shows '3 2 1 0' show --buffer state --pass 'shift repeat=3'
    shows '4 3 2 0' show --buffer state --pass 'shift repeat=2' --frame 1
    shows '11 10 20 30' show -s state=10,20,30,40 --pass 'shift over=state'
    refuses 'add --buffer state' show --pass shift
}

@test "a buffer may be an image to one pass and a pointer to another" {
    shows '5 1 0' show_canvas --buffer canvas --pass paint
    shows '15 11 10' show_canvas --buffer canvas --pass paint --pass brighten
    shows '325 321 320' show_canvas --buffer canvas --pass paint --pass brighten --pass 'feed_back repeat=3' \
        --pass brighten
}

@test "a buffer may be the picture, which feeds back" {
    shows '300 300 300 300' feed_back --buffer canvas --frame 2
    shows '30 30 30 30' brighten --buffer canvas --frame 2
    shows '25 25 25 25' brighten --buffer canvas --samples 4
    shows '3 2 1 0' shift --buffer state --layout gray --frame 2
    refuses "'state' is the picture too" shift --buffer state
}

@test "a pass may draw on the output" {
    shows '0 0 0 0 0 7' show --buffer state --pass underlay
    refuses 'mark it each-sample' show --buffer state --pass underlay --samples 2
}

@test "--profile counts each pass's launches" {
    run --separate-stderr runcl "$KERNELS/passes.cl" out.png --kernel show --buffer state --pass 'add repeat=5' \
        --profile --json
    assert_status 0
    assert_stderr 'kernel add' 'in 5 launches'
    assert_contains "$(tr -d ' \n' <<<"$output")" '{"name":"add","launches":5,"ms":'
}

@test "mistakes in passes and buffers suggest the nearest" {
    refuses "did you mean 'twice'?" show --buffer state --pass twcie
    refuses "did you mean 'repeat='?" show --buffer state --pass 'add repaet=2'
    refuses "did you mean 'state'?" show --buffer state --pass 'add over=stat'
    refuses "did you mean 'state'?" show --buffer stat
    refuses 'both once and each-sample' show --buffer state --pass 'add once each-sample'
}
