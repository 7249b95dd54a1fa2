# One palette for a whole GIF. A GIF that goes to a pipe has a palette for each frame, and is the yardstick.
load formats

setup() {
    common_setup
    require ffmpeg
    # A dot crosses a backdrop of many colours. `flash` gives one frame a small patch of a new colour, and
    # `drift` changes the backdrop's colours as the film goes on.
    cat >dot.cl <<'END'
#pragma runcl size 128x96
#pragma runcl frames 12
#pragma runcl param flash=0
#pragma runcl param drift=0
kernel void render(int frame, int flash, float drift, global float4 *out) {
    int x = get_global_id(0), y = get_global_id(1);
    float4 color = (float4)(x / 400.0f, y / 300.0f, drift * frame / 11, x > 3);
    if (abs(x - 10 - 8 * frame) < 4 && abs(y - 40) < 4) color = 1;
    if (flash && frame == 7 && x / 2 == 50 && y / 2 == 40) color = (float4)(1, 0, 0, 1);
    out[y * 128 + x] = color;
}
END
}

# both_gifs [OPTION...]: writes file.gif and piped.gif.
both_gifs() {
    runcl -q dot.cl "$@" file.gif
    runcl -q dot.cl "$@" --format gif - | cat >piped.gif
}

# Runs Python with frames(), which gives a GIF's frames as RGBA, and their durations.
python_with_frames() {
    python_with_numpy <<END
from PIL import ImageSequence
def frames(path):
    pairs = [(np.asarray(f.convert('RGBA'), int), f.info['duration']) for f in ImageSequence.Iterator(Image.open(path))]
    return np.array([p[0] for p in pairs]), [p[1] for p in pairs]
$(cat)
END
}

@test "a film that keeps its colours gets one palette, and a much smaller file" {
    both_gifs
    runcl -q dot.cl f%d.png
    assert_that "$(stat -c %s file.gif) < $(stat -c %s piped.gif) / 3"
    assert_equal "$(tail -c 1 file.gif)" ';'
    python_with_frames <<'END'
shown, durations = frames('file.gif')
assert durations == frames('piped.gif')[1] and Image.open('file.gif').info['loop'] == 0
assert len(np.unique(shown.reshape(-1, 4), axis=0)) <= 256
for i in range(12):
    assert 10 * np.log10(255 ** 2 / np.mean((shown[i, ..., :3] - load(f'f{i}.png')) ** 2)) > 40, i
END
}

@test "a film whose colours change keeps a palette for each frame" {
    both_gifs -s drift=1
    cmp file.gif piped.gif
}

@test "a small patch in one frame keeps its colour" {
    runcl -q dot.cl -s flash=1 file.gif
    python_with_frames <<<"assert_allclose(frames('file.gif')[0][7, 80, 100], [255, 0, 0, 255], atol=48)"
}

@test "transparency and left-out frames are the same with one palette" {
    both_gifs --alpha --fps 100
    assert_that "$(stat -c %s file.gif) < $(stat -c %s piped.gif)"
    python_with_frames <<'END'
(shown, durations), (expected, expected_durations) = frames('file.gif'), frames('piped.gif')
assert durations == expected_durations == [20] * 6
assert not shown[:, :, :4, 3].any() and shown[:, :, 4:, 3].all()
assert_allclose(shown[:, :, 4:], expected[:, :, 4:], atol=16)
END
}

@test "standard output may be the file, and nothing is left in TMPDIR" {
    mkdir spool
    runcl -q dot.cl file.gif
    { TMPDIR=spool runcl -q dot.cl --format gif - && echo more; } >redirected.gif
    cmp redirected.gif <(cat file.gif && echo more)
    assert_empty "$(ls -A spool)"
}

@test "without a place for the frames, a GIF keeps a palette for each" {
    both_gifs
    TMPDIR=missing runcl -q dot.cl file.gif
    cmp file.gif piped.gif
}
