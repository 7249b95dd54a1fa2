#!/usr/bin/env bats
# Bindings, ranges and groups for each pass, first contents, and outputs of other types.
load helpers
load pipelines
load processes

export SOURCE=wiring.cl
RAMP=(--buffer a --pass 'ramp dst=a')
TWO_STAGES=("${RAMP[@]}" --buffer b --buffer c --pass 'affine src=a dst=b gain=2 .repeat=1'
    --pass 'affine src=b dst=c gain=3 .repeat=0' -s src=c)

teardown() {
    end_own_processes
}

# --- Bindings ---

@test "a pass binds its arguments to buffers, inputs and lists" {
    draws 'x, y, 1' copy "${RAMP[@]}" -s src=a
    draws '2 * (x + 1), 2 * y, 2' twice "${RAMP[@]}" --buffer b --pass 'add_red src=a dst=b' -s src=b
    render ramp photo.pfm
    draws '2 * (x + 1), 2 * y, 2' twice --input photo=photo.pfm --buffer b --pass 'add_red src=photo dst=b' -s src=b
    draws '2 * (x + 1), 2 * y, 2' twice --buffer b --pass 'add_red src=photo.pfm dst=b' -s src=b
    draws '!i, 2 * !i, 3 * !i' copy --buffer a --pass 'copy src=[[1,2,3,4]] dst=a over=1' -s src=a
}

@test "a kernel runs twice, and each use has a label for its settings" {
    draws '6 * x + 3, 6 * y + 3, 9' copy "${TWO_STAGES[@]}"
    draws '3 * x + 3, 3 * y + 3, 6' copy "${TWO_STAGES[@]}" -s affine.gain=1
    draws '2 * x + 1, 2 * y + 1, 3' copy "${TWO_STAGES[@]}" -s affine_2.gain=1
    draws '5 * x, 5 * y, 5' copy "${RAMP[@]}" --buffer b --pass 'affine as=first src=a dst=b' -s src=b -s first.gain=5 -s repeat=0
}

@test "-s reaches the entry kernel and each pass that does not bind the argument" {
    local stage=(affine "${RAMP[@]}" --buffer b -s src=b -s gain=2 -s repeat=0)
    draws '4 * x, 4 * y, 4' "${stage[@]}" --pass 'affine src=a dst=b'
    draws '6 * x, 6 * y, 6' "${stage[@]}" --pass 'affine src=a dst=b gain=3'
    draws '10 * x, 10 * y, 10' "${stage[@]}" --pass 'affine src=a dst=b gain=strength' --param strength=5
    draws '2 * x + 4, 2 * y + 4, 6' affine "${RAMP[@]}" --buffer b -s src=b -s gain=1 -s repeat=2 \
        --pass 'affine src=a dst=b gain=repeat'
}

@test "X_prev follows X, and may be bound by name" {
    draws '(i + 3) % 8, int((i + 3) % 32 / 8), 1' copy "${RAMP[@]}" --pass 'rotate_left dst=a repeat=3' -s src=a
    draws 'x + 3, y, 1' copy "${RAMP[@]}" --pass 'add_red src=a_prev dst=a repeat=3' -s src=a
}

@test "a pass sets a struct, or one of its fields" {
    draws '2, 3, 0' copy --buffer a -s src=a --pass 'looks dst=a look=[2,3]'
    draws '2, 7, 0' copy --buffer a -s src=a --pass 'looks dst=a look.shift=7' -s 'look=[2,3]'
    draws '4, 3, 0' copy --buffer a -s src=a --pass 'looks dst=a look=[2,3]' -s looks.look.gain=4
    draws '0.5, 3, 0' copy --buffer a -s src=a --pass 'looks dst=a look.gain=k look.shift=n' -s k=0.5 -s n=3
    draws '2, 16, 0' copy --buffer a -s src=a --pass 'looks dst=a look={"gain":2,"shift":"2*width"}'
}

@test "a pointer may get a single struct" {
    draws '2, 3, 0' pointed -s 'view={"gain": 2, "shift": 3}'
    draws '2, 3, 0' pointed -s 'view=[2, 3]'
    draws '2, 3, 0' pointed -s 'view=[[2, 3], [4, 5]]'
    refuses "did you mean 'gain'?" pointed -s 'view={"gian": 2}'
}

@test "a flag replaces the pragma with its label, or with its kernel" {
    with_pragmas 'kernel copy' 'buffer a' 'buffer b' 'buffer c' 'set src=c' 'set repeat=0' 'param gain=1' 'pass ramp dst=a' \
        'pass affine as=first src=a dst=b gain=2 .repeat=1' 'pass affine src=b dst=c gain=3'
    runcl -q own.cl out.raw
    assert_formula out.raw '6 * x + 3, 6 * y + 3, 9'
    runcl -q own.cl --pass 'affine as=first src=a dst=b' out.raw
    assert_formula out.raw '3 * x, 3 * y, 3'
    runcl -q own.cl --pass 'affine src=b dst=c gain=5' out.raw
    assert_formula out.raw '10 * x + 5, 10 * y + 5, 15'
    run -2 runcl -q own.cl -s first.gain=4 --pass 'copy as=first src=a dst=b' out.raw
    assert_output first.gain
    runcl -q own.cl -s first.gain=4 --pass 'affine as=first src=a dst=b' out.raw
    assert_formula out.raw '12 * x, 12 * y, 12'
}

@test "a flag may leave out what only a pragma's binding named" {
    with_pragmas 'kernel affine' 'buffer a fill=0.125' 'buffer b fill=0.25' 'set src=a' 'param k=2' 'set gain=k' 'set repeat=0'
    runcl -q own.cl -s src=b -s gain=3 out.raw
    assert_formula out.raw '0.75, 0.75, 0.75'
    assert_replays own.cl -s src=b -s gain=3
    runcl -q own.cl -s src=b --sweep gain=0:1.6:2 sheet.png
    assert_equal "$(sheet_colours sheet.png)" '0,0,0 102,102,102'
    run -2 runcl own.cl -s gain=3 -s k=1 out.raw
    assert_output "'k'"
}

@test "a file wins over a buffer of its name, with a warning" {
    render ramp --format pfm a
    run -0 render twice --buffer a --pass 'numbers dst=a n=1 pair=1,1' -s src=a out.raw
    assert_output "'a' names both a file and memory"
    assert_formula out.raw '2 * x, 2 * y, 2'
}

@test "one image for both reading and writing gets a warning" {
    run -0 render copy --buffer a --pass 'add_red dst=a' -s src=a out.raw
    assert_output "pass add_red gets the image 'a' as both 'src' and 'dst'" src=a_prev
    draws '2 * x, 2 * y, 2' copy "${RAMP[@]}" --pass 'affine dst=a gain=2 .repeat=0' -s src=a
}

@test "bad bindings are refused by name" {
    refuses "did you mean 'dst='?" copy --buffer a --pass 'ramp dts=a' -s src=a
    refuses "did you mean 'repeat='?" copy --buffer a --pass 'ramp dst=a repaet=2' -s src=a
    refuses 'ARGUMENT=VALUE' copy --buffer a --pass 'ramp dst=' -s src=a
    refuses 'is no label' copy --pass 'ramp as=a.b'
    refuses 'give each its own as=' copy --pass 'ramp as=one' --pass 'copy as=one'
    refuses "did you mean 'halfway'?" copy --buffer halfway --pass 'ramp dst=halfwy' -s src=halfway
    refuses "did you mean 'halfway'?" copy --buffer halfway --pass 'ramp dst=halfway' -s src=halfwy
    refuses '--buffer tmp' copy --pass 'ramp dst=tmp' -s src=tmp
    refuses 'leads back to itself' affine --buffer src -s gain=repeat -s repeat=gain
    refuses "did you mean 'strength'?" affine --buffer src -s gain=strenght -s repeat=strength --param strength=1
    refuses "did you mean 'affine.gain'?" copy "${TWO_STAGES[@]}" -s afine.gain=1
    refuses 'as in affine.gain=' copy "${TWO_STAGES[@]}" -s gain=1
}

# --- Counts ---

@test "an integer may be a count" {
    draws '32, 3, 64' numbers -s 'n=4*width' -s 'pair=width/3,2*dst_count'
    draws '24, 6, 1' numbers -s 'n=k*height' -s pair=k,1 -s k=2*m --param m=3
    draws '64, 8, 0' numbers -s 'n=4*width' -s pair=height,0 --aa 2
    draws '16, 1, 2' copy --buffer a -s src=a --pass 'numbers dst=a n=a_count/2 pair=1,2'
}

@test "what is no count is refused" {
    refuses 'width+' numbers -s n=width+ -s pair=0
    refuses "did you mean 'width'?" numbers -s 'n=2*widht' -s pair=0
    refuses "cannot follow 'frame'" numbers -s 'n=2*frame' -s pair=0 --over n
    refuses 'depends on itself' numbers -s 'n=2*k' -s 'k=2*n' -s pair=0
    refuses 'does not fit int' numbers -s 'n=width*1000000000' -s pair=0
    refuses "'k' is 0" numbers -s n=width/k -s k=0 -s pair=0
    refuses 1/2/ affine --buffer src -s gain=1/2/ -s repeat=0
}

# --- Ranges and groups ---

@test "--over and over= give a kernel its range" {
    draws 'x, y, 4' rows --over height
    draws 'x, y, 0' row_first --over height,width -s stride=width
    draws 'x, y, 0' row_first --over 4x8 -s stride=8
    draws 'x, y, 4' copy --buffer a -s src=a --pass 'rows dst=a over=height'
    draws 'x, 3 - y, 4' rows --over height --flip
    draws '2 * x + 0.5, 2 * y + 0.5, 8' rows --over height --aa 2
}

@test "a range has exactly its number of work-items" {
    local hits=(show_hits --buffer 'hits count=2')
    draws '105, 105, 105' "${hits[@]}" --pass 'tally over=3,5,7'
    draws '6, 6, 6' "${hits[@]}" --pass 'tally over=width/3,height/3'
    draws '1009, 1009, 1009' "${hits[@]}" --pass 'tally over=n' -s n=1009
    draws '0, 0, 0' "${hits[@]}" --pass 'tally over=width,n' -s n=0
    runcl -q "$KERNELS/$SOURCE" --kernel tally --over 7,11 --buffer 'hits count=2' --save hits=hits.bin
    assert_near "$(od -An -tu4 hits.bin)" '77 0'
}

@test "local= gives one pass its groups, and a local pointer may have a count" {
    draws '3, int(i / 4), i % 4' copy --buffer a -s src=a --pass 'groups dst=a local=4'
    draws '3, int(i / 4), i % 4' copy --buffer a -s src=a --pass 'groups dst=a local=4 room=width/2' --local 16
    draws '15, int(i / 16), i % 16' groups --local 16 -s room=2*width
}

@test "bad ranges and groups are refused" {
    refuses "did you mean 'height'?" rows --over hieght
    refuses 'up to three counts' rows --over 1,2,3,4
    refuses 'a value is missing' rows --over ''
    refuses 'is not a count' rows --over height,
    refuses 'the limit is 2000000000' rows --over 100000,100000
    refuses 'cannot be combined' rows --over height --bands
    refuses "'0'" copy --buffer a -s src=a --pass 'groups dst=a local=0'
    refuses 'kernel groups' copy --buffer a -s src=a --pass 'groups dst=a local=1000000'
    refuses 'local memory' groups --local 16 -s room=100000000*width
}

# --- First contents ---

@test "fill= gives a buffer its first contents" {
    draws '2, 2, 2' copy --buffer 'src fill=2'
    draws '1, 0.2, 0' copy --buffer 'src fill=#ff3300'
    draws '2, 4, 6' twice --buffer 'src fill=1,2,3,4'
    draws '0.5, 3, 0' show_looks --buffer 'all fill={"gain": 0.5, "shift": 3}'
    draws '5, 2, 3' copy --buffer 'a fill=1,2,3,4' --pass 'add_red src=a_prev dst=a' -s src=a --frame 3
    render copy --buffer 'src fill=inf' out.raw
    assert_floats out.raw 'inf inf'
}

@test "a scratch buffer is filled again for each sample, and any buffer for each cell of a sweep" {
    draws '42, 42, 42' show_hits --buffer 'hits count=2 scratch fill=10' --pass 'tally each-sample' --samples 3
    draws '74, 74, 74' show_hits --buffer 'hits count=2 fill=10' --pass 'tally each-sample' --samples 3
    draws '2, 2, 3' copy --buffer 'a fill=1,2,3,4 scratch' --pass 'add_red src=a_prev dst=a each-sample' -s src=a --samples 3
    render copy --buffer 'a fill=0.2' --pass 'affine as=dim dst=a .repeat=0' -s src=a --sweep dim.gain=1:3:3 sheet.png
    assert_equal "$(sheet_colours sheet.png)" '51,51,51 102,102,102 153,153,153'
}

@test "random contents are uniform, and follow only the seed and the name" {
    render copy --buffer 'src fill=random' --size 64x64 first.raw
    assert_near "$(floats first.raw | awk '$1 < 0 || $1 >= 1 { out++ } { sum += $1; squares += $1 ^ 2 }
        END { print out + 0, sum / NR, squares / NR }')" '0 0.5 0.3333' 0.01
    render copy --buffer 'src fill=random' small.raw
    cmp -n 384 first.raw small.raw
    render copy --buffer 'src fill=random' --seed 1 seeded.raw
    render copy --buffer 'other fill=random' -s src=other named.raw
    run -1 cmp -s small.raw seeded.raw
    run -1 cmp -s small.raw named.raw
    render show_looks --buffer 'all fill=random' fields.raw
    assert_equal "$(floats fields.raw | awk 'NR % 3 == 1 && $1 < 1 && $1 > 0 || NR % 3 == 2 && $1 ^ 2 > 1e6' | wc -l)" 64
}

@test "a fill that does not fit is refused" {
    refuses 'fill= needs a value' copy --buffer 'src fill='
    refuses 'buffer src: fill' copy --buffer 'src fill=1,2'
    refuses 'or fill=random' copy --buffer 'src fill=randon'
    refuses 'does not fit uint' show_hits --buffer 'hits fill=0.5'
    refuses "did you mean 'gain'?" show_looks --buffer 'all fill={"gian": 1}'
}

# --- Outputs of other types ---

@test "type= and white= say how to read the output" {
    draws '8 * i / 255' packed --out 'out type=u8' --layout gray
    draws 'i, -i, 0.5' halves --out 'out type=f16'
    draws 'x / 8, y / 8, 1 / 8' ramp --out 'dst white=8'
    draws '30 * i / 1000' iterations --out 'out white=1000' --layout gray
    draws '8 * i / 248' packed --out 'out type=u8 white=248' --layout gray --samples 2
}

@test "white= holds for 8-bit files, on either way from the device, and under --aa" {
    local transfer
    for transfer in '' copy; do
        RUNCL_TRANSFER=$transfer render ramp --out 'dst white=5' out.png
        assert_pixel out.png 4,2 204,102,51
        RUNCL_TRANSFER=$transfer render packed --out 'out type=u8 white=120' --layout gray out.png
        assert_pixel out.png 3,0 51
        assert_pixel out.png 7,3 255
    done
    draws '(2 * x + 0.5) / 8, (2 * y + 0.5) / 8, 1 / 8' ramp --out 'dst white=8' --aa 2
}

@test "a type or a white that cannot be is refused" {
    refuses u7 packed --out 'out type=u7'
    refuses "did you mean 'white='?" packed --out 'out whit=3'
    refuses "'0' is not a number from" ramp --out 'dst white=0'
    refuses 'add --layout gray' iterations --out 'out white=1000'
    refuses 'leave out type=' twice --buffer src --out 'dst type=u8'
}

# --- With other features ---

@test "--describe shows what flows where" {
    run -0 render copy "${TWO_STAGES[@]}" --describe
    assert_equal "$(sed -n '/^flow/,$p' <<<"$output" | xargs)" \
        'flow ramp nothing -> a affine a -> b; gain=2; repeat=1 affine_2 b -> c; gain=3; repeat=0 copy c -> dst'
    require jq
    run -0 render copy "${TWO_STAGES[@]}" --describe --json
    assert_equal "$(jq -r '.flow[] | "\(.name) \(.kernel) \(.reads + [">"] + .writes | join(""))"' <<<"$output" | xargs)" \
        'ramp ramp >a affine affine a>b affine_2 affine b>c copy copy c>dst'
}

@test "wiring is replayed, from pragmas and from flags" {
    render ramp --out 'dst white=8' photo.png
    with_pragmas 'kernel affine' 'buffer a fill=random' 'buffer b' 'buffer c' 'set src=c' 'param k=0.5' 'set gain=k' \
        'set repeat=0' 'out dst white=2' 'over 4*width' 'pass add_red as=tint src=photo.png dst=b over=width,height/2 local=2x2' \
        'pass affine src=a dst=c gain=0.25'
    assert_replays own.cl --save b=b.npy
    assert_replays own.cl -s affine.src=b -s k=0.75 --seed 3
    assert_replays own.cl --pass 'affine src=b dst=c .repeat=k'
    mkdir elsewhere
    mv embedded.png photo.png elsewhere
    runcl -q --replay elsewhere/embedded.png -s k=0 out.raw
    assert_formula out.raw '0, 0, 0'
}

@test "a checkpoint goes on with the same wiring, and refuses any other" {
    local job=(copy "${TWO_STAGES[@]}" --checkpoint saved) change
    render "${job[@]}" --samples 2 out.raw
    draws '6 * x + 3, 6 * y + 3, 9' "${job[@]}" --samples 4
    for change in --set=affine.gain=5 --set=affine_2.src=a --set=src=b --set=affine.gain=affine_2.gain \
        '--buffer=b fill=1' --over=16 '--out=dst white=2' '--out=dst type=f32'; do
        refuses 'another render' "${job[@]}" --samples 6 "$change"
    done
    job=(numbers -s pair=0 --checkpoint counted --samples 2)
    render "${job[@]}" -s n=k*width -s k=2 out.raw
    refuses 'another render' "${job[@]}" -s n=k*width -s k=3
    refuses 'another render' "${job[@]}" -s n=k*height -s k=2
}

@test "a warm worker keeps nothing of an earlier wiring" {
    export RUNCL_KEEP_WARM=120
    draws '6 * x + 3, 6 * y + 3, 9' copy "${TWO_STAGES[@]}"
    draws '3 * x, 3 * y, 3' copy "${TWO_STAGES[@]}" -s affine_2.src=a --save b=b.npy
    draws '2, 2, 2' copy --buffer 'src fill=2'
    draws '3, 3, 3' copy --buffer 'src fill=3'
    draws '0, 0, 0' copy --buffer src
    runcl --keep-warm 0
}

@test "--check follows bindings, ranges and first contents" {
    require oclgrind
    draws '6 * x + 3, 6 * y + 3, 9' copy "${TWO_STAGES[@]}" --check
    draws 'x, y, 4' rows --over height --check
    draws '2, 4, 6' twice --buffer 'src fill=1,2,3,4 scratch' --check
    draws '8 * i / 255' packed --out 'out type=u8' --layout gray --check
    run ! render rows --over 2*height --check
    assert_output wiring.cl:
}
