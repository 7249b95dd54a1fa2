#!/usr/bin/env bats
# --embed and --replay.
load helpers
load time

@test "a picture is made again with no other file, at any size" {
    cp "$ROOT"/tests/kernels/look/{traced.cl,twice.h} .
    runcl traced.cl --embed --frame 1 --exposure -2 art.png
    rm traced.cl twice.h
    runcl --replay art.png again.png
    assert_same_picture art.png again.png
    runcl --replay art.png -w 8 -h 6 print.png
    assert_size print.png 8x6
    assert_pixel print.png 6,0 191,0,128 1
}

@test "values, presets, the seed, the curve and the samples that --noise took all return" {
    echo '{"tint": [1, 0.5, 0.25]}' >preset.json
    run -0 meter uniform --preset preset.json --seed 5 --noise 0.1 --tonemap aces --depth 16 --embed --json -q art.png
    samples=$(member samples)
    rm preset.json
    run -0 runcl --replay art.png --embed again.png
    assert_output "$samples samples"
    assert_same_picture art.png again.png
    runcl --replay again.png third.png
    assert_same_picture art.png third.png
}

@test "the command line wins over the recipe" {
    meter solid -s level=0.2 --embed art.png
    runcl --replay art.png -s level=3 out.raw
    assert_floats out.raw "3 3 3"
    run -2 runcl --replay art.png -s mode=20 out.raw
    assert_output range
}

@test "each frame of a sequence replays itself, state included" {
    runcl "$STATE" --frames 4 --exposure -8 --embed f%d.png
    runcl --replay f2.png out.raw
    assert_floats out.raw "106 3"
}

@test "inputs are found from any folder, and must not have changed" {
    mkdir source pictures elsewhere
    cp "$VERSION1"/{scene.cl,weight.h,table.bin} source
    runcl "$PWD/source/scene.cl" --embed pictures/art.png
    rm source/{scene.cl,weight.h}
    (cd elsewhere && runcl --replay ../pictures/art.png ../again.png)
    assert_same_picture pictures/art.png again.png
    mv source/table.bin pictures/art.png elsewhere
    runcl --replay elsewhere/art.png again.png
    printf '\x02\x04' >elsewhere/table.bin
    run -2 runcl --replay elsewhere/art.png again.png
    assert_output "table.bin has changed" "--set table="
    runcl --replay elsewhere/art.png --set table=elsewhere/table.bin again.png
    assert_near "$(pngprobe pixels again.png | cut -d, -f4)" "3 6"
    rm elsewhere/table.bin
    run -2 runcl --replay elsewhere/art.png again.png
    assert_output table.bin
}

@test "source is neither stored nor run unless asked" {
    meter solid plain.png
    run -2 runcl --replay plain.png out.png
    assert_output "holds no recipe"
    meter solid --embed art.png
    runcl --replay art.png again.png
    run -2 runcl --replay again.png out.png
    run -2 runcl art.png out.png
    assert_output --replay
    [ ! -e out.png ]
}

@test "only a PNG takes a recipe, and a replay does not overwrite its own" {
    run -2 meter solid --embed art.jpg
    assert_output "only a PNG"
    meter solid --embed art.png
    run -2 runcl --replay art.png art.png
    assert_output destroy
}

@test "a recipe names no folder of the author's, and can do no more than a pragma" {
    require_python
    meter solid --embed art.png
    "$PYTHON" - <<'END'
import json
from PIL import Image, PngImagePlugin
art = Image.open("art.png")
recipe = json.loads(art.text["runcl"])
assert [file["name"] for file in recipe["files"]] == ["meter.cl"]
for name, change in dict(writes={"options": [["stddev", "sd.png"]]}, newer={"version": 3}, broken={"files": 3}).items():
    info = PngImagePlugin.PngInfo()
    info.add_itxt("runcl", json.dumps(recipe | change))
    art.save(name + ".png", pnginfo=info)
END
    for case in "writes:--stddev on the command line" "newer:version 3" broken:damaged; do
        run -2 runcl --replay "${case%:*}.png" out.png
        assert_output "${case#*:}"
    done
}

@test "a recipe of version 1 replays" {
    runcl --replay "$VERSION1/recipe.png" out.png
    assert_same_picture out.png "$VERSION1/recipe.png"
    assert_near "$(pngprobe pixels out.png | cut -d, -f3,4)" "15,50 15,100"
}

@test "random combinations of options replay to the same pixels, or are refused" {
    require_python
    run -0 "$PYTHON" "$ROOT/tests/replay_property.py" "$ROOT/tests/kernels/anything.cl" "${SEED:-1}" "${REPLAY_CASES:-40}"
    assert_output_matches "([0-9]+) different pictures, ([0-9]+) refusals"
    assert_that "${BASH_REMATCH[1]} >= 25 && ${BASH_REMATCH[2]} >= 1"
}

@test "what no recipe can say is refused before any work" {
    local options
    for options in '--kernel restless --budget 0.05 --frames 3' '--kernel restless --noise 0.1 --frames 2' \
        '--samples 4 --shard 1/2 --checkpoint part' '--cl-options -g' --check; do
        # shellcheck disable=SC2086 # a list of words
        run -2 runcl "$ROOT/tests/kernels/anything.cl" $options --embed f%d.png
        assert_output --embed
    done
    assert_empty "$(ls -A)"
}

@test "a pass that a flag has replaced runs once in the replay" {
    runcl "$ROOT/tests/kernels/anything.cl" --pass 'stir repeat=2' --embed art.png
    runcl --replay art.png again.png
    assert_same_picture art.png again.png
}

@test "a picture whose input came from a pipe says what its replay needs" {
    run -0 runcl "$ROOT/tests/kernels/anything.cl" -s table=<(echo abc)' type=u8' --embed art.png
    assert_output "warning:" "--set table=FILE"
    echo abc >table.bin
    runcl --replay art.png --set table=table.bin again.png
    assert_same_picture art.png again.png
}

@test "a frame with state that is resumed from a checkpoint replays" {
    runcl "$ROOT/tests/kernels/anything.cl" --kernel restless --frame 1 --samples 3 --checkpoint saved whole.png
    run -0 runcl "$ROOT/tests/kernels/anything.cl" --kernel restless --frame 1 --samples 3 --checkpoint saved --embed art.png
    runcl --replay art.png again.png
    assert_same_picture whole.png again.png
}
