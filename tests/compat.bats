# The judge behind `make compat`: its WebGL player against formulas, and its counting.

load helpers

COMPAT=$ROOT/tests/compat

setup() {
    common_setup
    require_python
    export PYTHONDONTWRITEBYTECODE=1
    "$PYTHON" "$COMPAT/formulas.py" write shaders media
}

compat() {
    "$PYTHON" "$COMPAT" --work work "$@" 3>&-
}

@test "the player draws what the formulas say, and the report sorts what differs" {
    require chromium
    compat sample webgl --shaders shaders --media media --size 8x4
    "$PYTHON" "$COMPAT/formulas.py" check work
    cat >pretender <<'END'
#!/bin/bash
name=$(basename "${!#}" .png)
case $name in
wrong | time) echo "$name.json:Image:1:2: error: '$name' is unknown" && exit 3 ;;
cube) exec sleep 60 ;;
quiet) kill -SEGV $$ ;;
buffers) cp webgl-mesa/solids.png "${!#}" ;;
*) cp "webgl-mesa/$name.png" "${!#}" ;;
esac
END
    chmod +x pretender
    run -0 compat runcl report --runcl ./pretender --limit 2 --jobs 2
    for line in 'renders: 5 of 9' 'matches, without a sine hash: 4 of 8' 'not compared: 1 of 9' \
        '2  refused: _ is unknown' '1  timeout' '1  crashed' 'buffers(100%)'; do
        grep -F "$line" work/runcl-default/report.txt
    done
    [ -s work/runcl-default/sheets/without-hash-1.png ]
    run -0 compat runcl --runcl ./pretender
    [ -z "$output" ]
}

@test "the player outlives a shader that hangs" {
    require chromium
    sed 's/{ c = /{ while (iTime > 0.) c += sin(c + 1.); c += /' shaders/time.json >shaders/endless.json
    compat sample --shaders shaders --media media --size 8x4
    run -0 compat webgl --webgl swiftshader --ids endless,place --webgl-limit 2
    [[ $output == 'webgl endless: timeout'*'webgl place: rendered'* ]]
}

@test "a sine hash is told from a sine" {
    PYTHONPATH=$COMPAT "$PYTHON" - <<'END'
from hashes import has_sine_hash
for code in ["fract(sin(dot(p, vec2(1, 2))) * 43758.5)", "fract(1e4 * cos(x).y + 1.)",
             "#define K vec2(3., 400.)\nfract(sin(p) * K)", "float s = sin(x); s *= 4e3; return fract(s);"]:
    assert has_sine_hash(code), code
for code in ["fract(sin(x * 4e4))", "fract(x * 400. + sin(t))", "fract(sin(x)) * 255.", "fract(sin(x) / 400.)"]:
    assert not has_sine_hash(code), code
END
}
