# The files that become textures, and their stand-ins.
load formats

SHOW=$ROOT/tests/kernels/texture/show.cl

# show SIZE VALUE OUTPUT [OPTION...]
show() {
    runcl -q "$SHOW" --alpha --size "$1" -s "photo=$2" "${@:3}"
}

# refused VALUE TEXT [OPTION...]
refused() {
    run show 2x2 "$1" refused.png "${@:3}"
    assert_status 2
    assert_output "$2"
}

# The name that Shadertoy has for a file, of which runcl knows the start.
site_name() {
    printf '%s%056d.%s' "$1" 0 "$2"
}

make_pictures() {
    python_with_numpy <<'END'
for face in range(6): Image.new('RGB', (2, 2), (40 * face, 0, 0)).save(f'sky_{face}.png')
Image.new('L', (2, 2), 51).save('grey.png')
END
}

@test "a texture keeps its file's precision, and leaves the picture's size alone" {
    make_pictures
    python_with_numpy <<<"Image.fromarray(np.full((2, 2), 1000, 'u2')).save('deep.png'); open('a.raw', 'w').write('3f' * 4)"
    cp grey.png "$(site_name 0c7bf5fe png)"
    show 1x1 grey.png grey.raw
    assert_floats grey.raw '0.2 0.2 0.2 1' 1e-6
    show 1x1 "$(site_name 0c7bf5fe png)" red.raw
    assert_floats red.raw '0.2 0 0 1' 1e-6
    show 1x1 'grey.png linear' linear.raw
    assert_floats linear.raw '0.033105 0.033105 0.033105 1' 1e-5
    show 1x1 deep.png deep.raw
    assert_floats deep.raw '0.015259 0.015259 0.015259 1' 1e-6
    show 1x1 'a.raw size=2x2 type=u8' raw.raw
    assert_floats raw.raw '0.2 0.2 0.2 0.4' 1e-6
    runcl -q "$SHOW" -s photo=grey.png out.png
    assert_size out.png 640x480
}

@test "volumes come from Shadertoy's files, arrays and raw bytes, and damage is named" {
    python_with_numpy <<'END'
import struct
def write(name, sides, channels, format, data):
    open(name, 'wb').write(b'BIN\0' + struct.pack('<3IBBH', *sides, channels, 0, format) + data)
write('bytes.bin', (1, 1, 2), 1, 0, b'\x33\xff')
write('floats.bin', (1, 1, 2), 2, 10, struct.pack('<4f', 1, 2, 3, 4))
write('short.bin', (999999, 999999, 999999), 4, 10, b'1234')
write('empty.bin', (1, 0, 1), 1, 0, b'1')
write('odd.bin', (1, 1, 1), 1, 3, b'1234')
np.save('wide', np.arange(6, dtype='i8').reshape(2, 1, 1, 3))
np.save('flat', np.ones((2, 2)))
END
    printf '3f' >plain.raw
    local case
    for case in 'bytes.bin:0.2 0 0 1 1 0 0 1' 'floats.bin:1 2 0 1 3 4 0 1' 'wide.npy:0 1 2 1 3 4 5 1' \
        'plain.raw size=1x1x2 type=u8:0.2 0 0 1 0.4 0 0 1'; do
        show 1x2 "${case%:*}" out.raw -D TYPE=rc_volume
        assert_floats out.raw "${case#*:}" 1e-6
    done
    for case in 'short.bin:too short' 'empty.bin:each side' 'odd.bin:format 3' 'flat.npy:depth x height' \
        'plain.raw:size=64x64x64' 'plain.raw size=3x1x1 type=u8:2 bytes' 'wide.npy linear:which integer'; do
        refused "${case%:*}" "${case#*:}" -D TYPE=rc_volume
    done
}

@test "a recipe knows all six faces of a cube map, and none can be overwritten" {
    make_pictures
    show 2x12 'sky_0.png vflip=yes' out.png -D TYPE=rc_cube --embed
    assert_pixel out.png 0,4 120,0,0,255
    runcl -q --replay out.png again.png
    assert_same_picture out.png again.png
    run show 2x12 sky_0.png sky_3.png -D TYPE=rc_cube
    assert_status 2
    cp grey.png sky_5.png
    run runcl --replay out.png again.png
    assert_output 'or another face has changed'
    cp out.png sky_4.png
    refused sky_0.png 'sky_4.png: it is 2x12, and the first face is 2x2' -D TYPE=rc_cube
    refused sky_4.png 'faces are square' -D TYPE=rc_cube
    refused grey.png grey_1.png -D TYPE=rc_cube
}

@test "only a constant input of the library's types is a texture" {
    make_pictures
    refused 'grey.png shape=cube' 'shape= calls for rc_cube'
    refused grey.png "--save: 'photo' is a texture" --save photo=photo.npy
    refused '[1,2]' 'comes from a file'
    run runcl "$SHOW" --buffer photo out.png
    assert_output 'rc_sampler_of_buffer'
    run copy_picture 'grey.png wrap=clamp' out.png
    assert_status 2
    assert_output "'wrap=clamp' is for a texture"
    cat >own.cl <<'END'
typedef struct { float r, g, b, a; } rc_texture;
kernel void render(global float *out, global const rc_texture *photo) { out[get_global_id(0)] = photo->g; }
END
    runcl -q own.cl -s photo=grey.png --layout gray out.png
    assert_size out.png 2x2
}

@test "--each and checkpoints take textures" {
    make_pictures
    runcl -q "$SHOW" --size 2x2 -s 'photo=grey.png filter=nearest' --each 'photo=sky_*.png' '{name}.out.png'
    assert_solid sky_3.out.png 120,0,0
    show 2x2 grey.png out.png --samples 2 --checkpoint part
    show 2x2 grey.png out.png --samples 4 --checkpoint part
    run show 2x2 'grey.png wrap=clamp' out.png --samples 8 --checkpoint part
    assert_status 2
}

@test "a video loops without a note, and a picture under its name is a still" {
    require ffmpeg
    make_pictures
    ffmpeg -v error -i sky_%d.png -frames:v 3 -c:v png film.mov
    run runcl "$SHOW" --size 2x2 -s photo=film.mov --frames 4:8 %d.png
    assert_status 0
    refute_output 'repeated'
    assert_solid 4.png 40,0,0
    assert_solid 6.png 0,0,0
    assert_solid 7.png 40,0,0
    cp sky_5.png still.webm
    show 2x2 still.webm still%d.png
    assert_pixel still0.png 0,0 200,0,0,255
}

@test "a sound gives the spectrum and the wave of the frame's time" {
    require ffmpeg
    python_with_numpy <<'END'
import wave
tone = np.round(1000 * np.sin(np.arange(44100) * 2 * np.pi * 40 / 2048)).astype('<i2')
np.save('tone', tone / 32768)
with wave.open('tone.wav', 'wb') as file:
    file.setparams((2, 2, 44100, 0, 'NONE', ''))
    file.writeframes(tone.repeat(2).tobytes())
END
    show 512x2 'tone.wav vflip=yes' %d.npy --time 0.1 --fps 10 --frames 21
    show 512x2 tone.wav alone.npy --time 0.1 --fps 10 --frame 10
    cmp alone.npy 10.npy
    python_with_numpy <<'END'
sound = np.concatenate([np.zeros(2048), np.load('tone.npy'), np.zeros(99999)])
smooth = 0
for end in range(0, 48511, 735):
    smooth = 0.8 * smooth + 0.2 * abs(np.fft.fft(sound[end:end + 2048] * np.blackman(2049)[:-1])[:512]) / 2048
    if end not in (4410, 48510): continue
    got = np.load(f'{end // 4410 - 1}.npy') * 255
    assert got[0, :, 0].argmax() == 40 and (got[..., 1:] == (0, 0, 255)).all()
    assert_allclose(got[0, :, 0], np.clip((20 * np.log10(smooth) + 100) / 70 * 255 - 0.5, 0, 255), atol=0.6)
    assert_allclose(got[1, :, 0], np.floor(128 + 128 * sound[end:end + 512]), atol=1e-3)
assert_allclose(np.load('20.npy')[..., 0] * 255, [[0] * 512, [128] * 512], atol=1e-3)
END
    echo noise >damaged.mp3
    refused damaged.mp3 'damaged.mp3: ffmpeg failed'
}

@test "a stand-in warns, replays, and gives way to the file" {
    refused media/wall.jpg 'media/wall.jpg'
    run runcl "$SHOW" --size 8x8 -s 'photo=media/wall.jpg stand-in' --embed out.png
    assert_status 0
    assert_output 'media/wall.jpg is missing' 'put the file there'
    runcl -q --replay out.png again.png
    assert_same_picture out.png again.png
    run show 8x8 'media/wall.jpg stand-in' strict.png --strict
    assert_that "$status != 0"
    make_pictures
    show 2x2 'grey.png stand-in' real.png --strict
    assert_pixel real.png 0,0 51,51,51,255
}

@test "stand-ins keep what shaders count on" {
    show 256x256 "$(site_name f735bee5 png) stand-in vflip=no" noise.npy
    show 9x8 "$(site_name 85a6d686 png) stand-in" bayer.npy
    show 1024x512 "$(site_name 08b42b43 png) stand-in vflip=no" font.npy
    show 256x256 "$(site_name cb49c003 png) stand-in" blue.npy
    show 32x64 "$(site_name 27012b4e bin) stand-in" volume.npy -D TYPE=rc_volume
    show 64x384 'cube01_0.png stand-in' cube.npy -D TYPE=rc_cube
    show 1x2 'song.mp3 stand-in' silence.raw
    assert_floats silence.raw '0 0 0 1 0.501961 0 0 1' 1e-6
    python_with_numpy <<'END'
noise, bayer, font, blue, volume, cube = (np.load(f'{n}.npy') for n in 'noise bayer font blue volume cube'.split())
assert_array_equal(noise[..., 1::2], np.roll(noise[..., ::2], (17, 37), (0, 1)))
assert abs(noise.mean() - 0.5) < 0.01 and abs(np.corrcoef(noise[..., 0].flat, noise[..., 2].flat)[0, 1]) < 0.02
assert len(np.unique(bayer[:, :8, 0])) == 64 and not bayer[:, 8].any() and not bayer[..., 1].any()
inked = font[..., 0].reshape(8, 64, 16, 64).max((1, 3)).ravel() == 1
assert_array_equal(np.flatnonzero(inked), range(33, 127))
assert (font[font[..., 0] == 1, 3] < 0.5).all() and (font[font[..., 0] == 0, 3] > 0.5).all()
power = abs(np.fft.fft2(blue[..., 0] - 0.5))
assert power[1:16, 1:16].mean() < 0.3 * power.mean() and abs(blue.std() - 12**-0.5) < 0.01
assert not volume[..., 1].any() and (volume[:32] != volume[32:]).any()
assert abs(cube[:64, 0] - cube[256:320, 63]).max() < 0.05  # +X meets +Z
END
}
