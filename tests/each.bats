#!/usr/bin/env bats
# --each: one render for each file of a folder.
load helpers

EACH=$ROOT/tests/kernels/each.cl

# photo FILE WxH R,G,B: a picture of one colour, in levels.
photo() {
    "$PYTHON" -c "from PIL import Image; Image.new('RGB', (${2/x/,}), ($3)).save('$1')"
}

setup() {
    common_setup
    require_python
    mkdir in out
    photo in/a.png 8x4 10,20,30
    photo in/b.png 5x7 200,100,0
}

@test "each file of a folder gets an output of its own name and size" {
    run -0 runcl "$EACH" --kernel floats --each photo=in 'out/{name}.png'
    assert_output '2 files'
    assert_solid out/a.png 245,235,225
    assert_solid out/b.png 55,155,255
    assert_size out/a.png 8x4
    assert_size out/b.png 5x7
}

@test "a pattern chooses files, and the source is built once" {
    photo in/c.bmp 4x4 1,2,3
    runcl -q "$EACH" --kernel floats --each 'photo=in/*.png' 'out/{name}.png'
    assert_equal "$(ls out)" $'a.png\nb.png'
    run -0 --separate-stderr runcl "$EACH" --kernel floats --json --profile --each photo=in 'out/{name}.png'
    assert_equal "$(jq -c '[.files, .files_failed, .cached, .passes[0].launches]' <<<"$output")" '[3,0,true,3]'
}

@test "every kind of file and argument gives the bytes of a single run" {
    "$PYTHON" - <<'PY'
import numpy
from PIL import Image
noise = numpy.random.default_rng(1).integers(0, 256, (9, 31, 4), numpy.uint8)
for mode in ("L", "LA", "RGB", "RGBA", "P"):
    Image.fromarray(noise).convert(mode).save(f"in/{mode}.png")
Image.fromarray(noise[..., 0].astype(numpy.uint16) * 257).save("in/deep.png")
for turn in range(6):
    exif = Image.Exif()
    exif[0x112] = 1 + turn
    Image.fromarray(noise[turn:, :, :3]).save(f"in/turn{turn}.jpg", exif=exif)
PY
    for options in 'floats --alpha' 'triples' 'bytes --alpha' 'texels --alpha' 'in_place' 'floats linear'; do
        read -r kernel word <<<"$options"
        flags=(--kernel "$kernel")
        attribute=''
        if [ "$word" = linear ]; then attribute=' linear'; elif [ -n "$word" ]; then flags+=("$word"); fi
        runcl -q "$EACH" "${flags[@]}" --each "photo=in$attribute" 'out/{name}.npy'
        RUNCL_TRANSFER=copy runcl -q "$EACH" "${flags[@]}" --each "photo=in$attribute" 'out/{name}-copied.npy'
        for file in in/{L,LA,RGBA,deep}.png in/turn{0,5}.jpg; do
            name=$(basename "${file%.*}")
            runcl -q "$EACH" "${flags[@]}" -s "photo=$file$attribute" single.npy
            cmp single.npy "out/$name.npy"
            cmp single.npy "out/$name-copied.npy"
        done
    done
}

@test "many files of one size keep their own pixels" {
    "$PYTHON" -c "
from PIL import Image
for i in range(100): Image.new('L', (64, 64), 2 * i).save(f'in/{i}.jpg', quality=100)"
    runcl -q "$EACH" --kernel triples --each 'photo=in/*.jpg' 'out/{name}.png'
    for i in $(seq 0 99); do assert_pixel "out/$i.png" 63,63 $((2 * i)),$((2 * i)),$((2 * i)); done
}

@test "a bad file is reported, the others are done, and its older output survives" {
    head -c 40 in/a.png >in/a2.png
    : >in/a3.png
    echo older >out/a2.png
    run -2 runcl "$EACH" --kernel floats --each photo=in 'out/{name}.png'
    assert_output 'in/a2.png: damaged' 'in/a3.png: the file is empty' '2 of 4 files failed, and 2 are done'
    assert_solid out/b.png 55,155,255
    assert_equal "$(cat out/a2.png)" older
    assert_equal "$(LC_ALL=C ls -A out)" $'a.png\na2.png\nb.png'
}

@test "an output that cannot be written fails its own file alone" {
    mkdir out/a.png
    run -5 runcl "$EACH" --kernel floats --each photo=in 'out/{name}.png'
    assert_output out/a.png '1 of 2 files failed'
    assert_solid out/b.png 55,155,255
}

@test "no output replaces an input or another file's output" {
    photo in/a.bmp 2x2 0,0,0
    run -2 runcl "$EACH" --kernel floats --each photo=in 'out/{name}.png'
    assert_output 'in/a.png: in/a.bmp has the same name'
    assert_solid out/a.png 255,255,255

    photo in/b2.png 2x2 7,7,7
    run -2 runcl "$EACH" --kernel floats --each 'photo=in/b*.png' 'in/{name}2.png'
    assert_output 'in/b2.png is read by this command'
    assert_solid in/b2.png 7,7,7
}

@test "odd names stay text" {
    rm in/*
    names=('100%d' 'two words' '-s' '[x]' '{name}' '1,2' 'a.b' 'café')
    for name in "${names[@]}"; do photo "in/$name.png" 2x2 0,0,0; done
    cd in
    runcl -q "$EACH" --kernel floats --each 'photo=*' '../out/{name}.png' '../out/{name}/again.png'
    for name in "${names[@]}"; do
        assert_solid "../out/$name.png" 255,255,255
        assert_solid "../out/$name/again.png" 255,255,255
    done
}

@test "files of a folder that are no pictures are named in a warning" {
    echo words >in/notes.txt
    echo hidden >in/.DS_Store
    mkdir in/below
    run -0 runcl "$EACH" --kernel floats --each photo=in 'out/{name}.png'
    assert_output 'leaves out 1 file' in/notes.txt
    run -1 runcl "$EACH" --kernel floats --strict --each photo=in 'out/{name}.png'
}

@test "each file starts from empty buffers, and may have frames, samples and saved buffers" {
    runcl -q "$EACH" --kernel counts --buffer tally --frames 3 --each photo=in 'out/{name}%d.png' \
        --save 'tally=out/{name}%d.pfm'
    assert_solid out/a2.png 3,20,30
    assert_solid out/b0.png 1,100,0
    assert_equal "$(tail -c 4 out/b2.pfm | od -An -tf4 | tr -d ' ')" 3
    runcl -q "$EACH" --kernel counts --buffer tally --samples 3 --each photo=in 'out/{name}.png'
    assert_solid out/b.png 2,100,0
}

@test "the files may be values, such as scenes in JSON" {
    echo '{"level": 0.2}' >in/dim.json
    echo '{"level": 1}' >in/bright.json
    runcl -q "$EACH" --kernel flat --size 2x2 --each 'scene=in/*.json' 'out/{name}.png'
    assert_solid out/dim.png 51,51,51
    assert_solid out/bright.png 255,255,255
}

@test "a NaN is told with its file" {
    run -0 runcl "$EACH" --kernel divides --each photo=in 'out/{name}.png'
    assert_output 'in/b.png: 35 pixels with NaN'
    refute_output 'in/a.png: '
    run -1 runcl "$EACH" --kernel divides --strict --each photo=in 'out/{name}.png'
}

@test "shards share out the files" {
    runcl -q "$EACH" --kernel floats --shard 1/2 --each photo=in 'out/{name}.png'
    assert_equal "$(ls out)" b.png
}

@test "each picture embeds its own input" {
    runcl -q "$EACH" --kernel floats --embed --each photo=in 'out/{name}.png'
    runcl -q --replay out/b.png again.png
    assert_solid again.png 55,155,255
}

@test "mistakes are refused before any file is done" {
    run -2 runcl "$EACH" --kernel floats --each photo=in out/all.png
    assert_output 'put {name} in it'
    run -2 runcl "$EACH" --kernel floats --each 'photo=in/*.gif' 'out/{name}.png'
    assert_output 'matches no file'
    run -2 runcl "$EACH" --kernel floats --each phot=in 'out/{name}.png'
    assert_output "did you mean 'photo'"
    run -2 runcl "$EACH" --kernel floats --each photo=in -s photo=in/a.png 'out/{name}.png'
    assert_output 'gets its files from --each'
    run -2 runcl "$EACH" --kernel floats --each photo=in --watch 'out/{name}.png'
    assert_output '--each cannot be combined with --watch'
    assert_empty "$(ls -A out)"
}

@test "a later frame replaces no input, and no other file's frame" {
    photo in/a1.png 2x2 7,7,7
    run -2 runcl "$EACH" --kernel floats --frames 2 --each 'photo=in/a*' 'in/{name}%d.png'
    assert_output 'in/a1.png is read by this command'
    assert_solid in/a1.png 7,7,7
    run -2 runcl "$EACH" --kernel floats --frames 12 --each photo=in 'out/{name}%d.png'
    assert_output 'could get one name'
    run -2 runcl "$EACH" --kernel floats --each 'photo=in/a*' 'out/{name}.png' 'out/{name}1.png'
    assert_output 'in/a1.png: in/a.png has the same name'
}

@test "a file that ends the worker is named" {
    run -124 --separate-stderr runcl "$EACH" --kernel sticks --out out --json --timeout 3 --each photo=in \
        'out/{name}/x.png'
    assert_stderr 'in/b.png, file 2 of 2' 'timed out'
    assert_equal "$(jq -c '[.files, .files_failed]' <<<"$output")" '[2,1]'
    assert_empty "$(find out -name '.*')"
}
