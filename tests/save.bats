#!/usr/bin/env bats
# --save: buffers as arrays and as pictures, and arrays as inputs again.
load results

NAMES=(words longs bytes volume halves points pairs triangles odd)

# options FLAG PREFIX EXTENSION: sets $words to that flag for each buffer of numbers.cl.
options() {
    local name
    words=()
    for name in "${NAMES[@]}"; do words+=("$1" "$name=$2$name.$3"); done
}

# assert_numbers N: the .npy files hold the formulas of numbers.cl.
assert_numbers() {
    python_with_numpy <<END
def check(name, dtype, want):
    got = np.load(name + '.npy')
    assert got.dtype == dtype and got.shape == np.shape(want), (name, got.dtype, got.shape)
    assert_array_equal(got, np.asarray(want, dtype), name)
i = np.arange($1)
check('words', 'u4', i * 2654435761 % 2**32)
check('longs', 'u8', np.uint64(2**64 - 1) - i.astype('u8'))
check('bytes', 'i1', [i % 100, -(i % 100)])
check('volume', 'i2', (100 * np.arange(6)[:, None] + i % 100).reshape(3, 2, -1))
check('halves', 'f2', i % 100 / 4)
check('points', 'f4', np.stack([i, i + 0.5, -i], 1))
check('pairs', 'f4', np.stack([i.astype('f4') * np.float32(0.1), 1000 * i], 1))
check('triangles', 'i4', np.stack(np.broadcast_arrays(i[:, None], np.arange(3), -1), 2))
assert list(np.load('odd.npy').view('u4')) == [0x7fa00001, 0x7f800000, 0xff800000, 0x80000000]
END
}

@test "a .npy file has the buffer's own type, shape and bits" {
    options --save '' npy
    numbers "${words[@]}"
    assert_numbers 6
}

@test "a buffer of many pieces arrives whole, mapped or copied" {
    options --save '' npy
    for transfer in '' copy; do
        RUNCL_TRANSFER=$transfer numbers -s n=700001 "${words[@]}"
        assert_numbers 700001
        rm ./*.npy
    done
}

@test "a raw file has the device's layout" {
    numbers --save points=points.bin --save longs=longs.RAW
    assert_floats points.bin '0 0.5 0 99  1 1.5 -1 99'
    assert_equal "$(stat -c %s points.bin longs.RAW | xargs)" "96 48"
}

@test "all that is saved loads again with the same bits" {
    options --save first- npy
    numbers "${words[@]}"
    options --save first- bin
    numbers "${words[@]}"
    for extension in npy bin; do
        options --set first- $extension
        inputs=("${words[@]}")
        options --save again- $extension
        runcl -q "$RESULTS/inputs.cl" "${inputs[@]}" "${words[@]}"
        for name in "${NAMES[@]}"; do cmp "first-$name.$extension" "again-$name.$extension"; done
    done
}

@test "grids of float3 and images load again with the same bits" {
    cat >keep.cl <<'END'
#pragma runcl over 1
kernel void keep(global const float3 *vectors, global const float4 *colours, read_only image2d_t image) {}
END
    python_with_numpy <<'END'
bits = np.random.default_rng(1).integers(0, 2**32, (40, 50, 4), 'u4')
bits[0, 0] = 0x7fa00001, 0xff800000, 0x80000000, 1
np.save('three', bits[..., :3].view('f4'))
np.save('four', bits.view('f4'))
END
    runcl -q keep.cl -s vectors=three.npy -s colours=four.npy -s image=four.npy \
        --save vectors=a.npy --save colours=b.npy --save image=c.npy
    cmp a.npy three.npy
    cmp b.npy four.npy
    cmp c.npy four.npy
}

@test "structs become records with their names, offsets and size" {
    bodies --save bodies=bodies.npy --save bodies=bodies.bin --save tight=tight.npy
    python_with_bodies <<'END'
got = np.load('bodies.npy')
offsets = {name: field[1] for name, field in got.dtype.fields.items()}
assert offsets == dict(mass=0, position=16, id=32, kind=40, tail=44, shape=52, path=64, bits=96), offsets
assert got.dtype.itemsize == 112 and got.dtype['tail'].base.itemsize == 4 and got.dtype['id'] == 'u8'
for name in 'mass', 'position', 'kind', 'shape', 'bits': assert_array_equal(got[name], bodies[name], name)
for name in 'x', 'y': assert_array_equal(got['tail'][name], bodies['tail'][name])
assert got['id'].tolist() == bodies['id'].tolist()
assert_array_equal(got['path'][..., :3], bodies['path'])
assert open('bodies.npy', 'rb').read()[-5 * 112:] == open('bodies.bin', 'rb').read()

tight = np.load('tight.npy')
assert tight.dtype == [('tag', 'u1'), ('value', 'f4'), ('end', 'i2')], tight.dtype
assert tight.tolist() == [(i, i * 1.5, -i) for i in range(5)]
END
    for file in bodies.npy bodies.bin; do
        bodies -s "given=$file" --save given=again.bin
        cmp again.bin bodies.bin
    done
}

@test "a long header, a name outside ASCII and a grid of structs survive both ways" {
    {
        echo 'typedef struct {'
        for i in $(seq 700); do printf 'int field_%090d;\n' "$i"; done
        echo '} Wide;'
        echo 'typedef struct { int größe; float descr; } Named;'
        echo 'kernel void keep(global Wide *wide, global Named *named) {}'
    } >wide.cl
    runcl -q wide.cl --over 1 --buffer 'wide count=2 fill=random' --buffer 'named size=3x2 fill=random' \
        --save wide=wide.npy --save named=named.npy
    python_with_numpy <<'END'
import inspect
long = {'max_header_size': 10**6} if 'max_header_size' in inspect.signature(np.load).parameters else {}
wide, named = np.load('wide.npy', **long), np.load('named.npy')
assert wide.shape == (2,) and wide.dtype.names == tuple(f'field_{i:090}' for i in range(1, 701))
assert named.shape == (2, 3) and named.dtype.names == ('größe', 'descr') and named['größe'].any()
np.save('latin', named)
END
    runcl -q wide.cl --over 1 -s wide=wide.npy -s named=latin.npy --save wide=a.npy --save named=b.npy
    cmp a.npy wide.npy
    cmp b.npy named.npy
}

@test "records fill structs by name, whatever their order, types and byte order" {
    bodies --save bodies=want.npy
    python_with_bodies <<'END'
np.save('plain', bodies)
np.save('big', bodies.astype(bodies.dtype.newbyteorder('>')))
np.save('fortran', np.asfortranarray(np.stack([bodies, bodies[::-1]])))
END
    for name in plain big fortran; do bodies -s "given=$name.npy" --save "given=got-$name.npy"; done
    python_with_numpy <<'END'
want = np.load('want.npy')
want['path'][..., 3] = 0
for name in 'plain', 'big': assert (np.load(f'got-{name}.npy') == want).all(), name
assert (np.load('got-fortran.npy') == np.stack([want, want[::-1]])).all()
END
}

@test "records that do not fit the struct are refused by field" {
    python_with_bodies <<'END'
fields = bodies.dtype.descr
def changed(name, *field): return np.zeros(2, [f for f in fields if f[0] != name] + list(field))
np.save('missing', changed('mass'))
np.save('surplus', changed('', ('charge', float)))
np.save('renamed', changed('tail', ('tail', [('x', int), ('z', int)], 2)))
np.save('shape', changed('position', ('position', float, 2)))
np.save('nested', changed('mass', ('mass', [('kg', float)])))
np.save('text', changed('', ('label', 'U4')))
bodies['tail']['y'][3, 1] = 300
np.save('large', bodies)
END
    while IFS='|' read -r name text; do
        run -2 bodies -s "given=$name.npy" --save given=out.npy
        assert_output "$name.npy" "$text"
    done <<'END'
missing|lack the struct's field 'mass'
surplus|a field 'charge' that the struct lacks
renamed|field 'tail.y', and have a field 'tail.z'
shape|'position' has the shape (2,), and the struct's has (3,)
nested|'mass' holds records
text|field 'label': the array holds text
large|record 3 holds 300 in 'tail[1].y', which does not fit char
END
    [ ! -e out.npy ]
}

@test "an empty buffer is saved and loaded" {
    options --save '' npy
    numbers -s n=1 "${words[@]}"
    options --set '' npy
    runcl -q "$RESULTS/inputs.cl" "${words[@]}" -s 'points=[]' --save points=none.npy --save points=none.bin
    bodies --save given=nobody.npy
    python_with_numpy <<'END'
assert np.load('none.npy').shape == (0, 3)
assert np.load('nobody.npy').shape == (0,) and np.load('nobody.npy').dtype.itemsize == 112
END
    for file in none.npy none.bin; do
        run -0 runcl -q "$RESULTS/inputs.cl" "${words[@]}" -s "points=$file" --save points=again.npy
        cmp again.npy none.npy
    done
    assert_output "none.bin is empty"
    bodies -s given=nobody.npy --save given=again.npy
    cmp again.npy nobody.npy
}

@test "frames go to numbered files, to standard output and to a named pipe" {
    numbers --frames 3 --save 'words=w%02d.npy'
    numbers --frames 3 --save words=- >stream
    mkfifo pipe.npy
    timeout 120 cat pipe.npy >piped &
    numbers --frames 3 --save words=pipe.npy
    wait $!
    cat w0[012].npy | cmp - stream
    cmp piped stream
    python_with_numpy <<'END'
assert [np.load(f'w{frame:02}.npy')[0] for frame in range(3)] == [0, 1, 2]
END
}

@test "shards of a film save their own frames" {
    scene --frames 4 --save 'albedo=whole%d.npy'
    scene --frames 4 --shard 1/2 --save 'albedo=a%d.npy' f%d.png
    assert_equal "$(echo a?.npy)" "a1.npy a3.npy"
    scene --frames 4 --shard 0/2 --save 'albedo=a%d.npy' f%d.png
    for frame in 0 1 2 3; do cmp a$frame.npy whole$frame.npy; done
}

@test "albedo, normal and depth come from one sampled render" {
    scene --samples 4 out.npy --save 'albedo=albedo.npy mean' --save 'normal=normal.npy mean' \
        --save 'depth=depth.npy mean' --save 'hits=hits.npy mean' --save 'canvas=canvas.npy mean' \
        --save hits=last.npy
    python_with_numpy <<'END'
y, x = np.mgrid[:8, :16]
def pixels(*channels): return np.stack(np.broadcast_arrays(*channels), 2)
assert_array_equal(np.load('albedo.npy'), pixels(x / 16, y / 8, 1.5 / 8, 1))
assert_array_equal(np.load('normal.npy'), pixels(0, x, -y))
assert_array_equal(np.load('depth.npy'), np.where(x + y, y / 16 + 1.5, np.inf))
assert_array_equal(np.load('canvas.npy'), pixels(x, y, 1.5, 0.5))
assert_array_equal(np.load('hits.npy'), np.full((8, 16), 1.5))
assert_array_equal(np.load('last.npy'), np.full((8, 16), 3))
assert_allclose(np.load('out.npy'), pixels(x / 64, y / 64, 1.5 / 4), atol=1e-6)
END
}

@test "the output is saved as the kernel wrote it: the last sample, or the mean" {
    scene --save out=one.npy --save canvas=canvas.npy
    scene --samples 4 --save out=last.npy --save 'out=mean.npy mean'
    scene --flip --aa 2 --save out=large.npy
    python_with_numpy <<'END'
def drawn(height, blue):
    y, x = np.mgrid[:height, :2 * height]
    return np.stack(np.broadcast_arrays(x / 64, y / 64, blue), 2)
assert_array_equal(np.load('one.npy'), drawn(8, 0))
assert_array_equal(np.load('last.npy'), drawn(8, 3 / 4))
assert_array_equal(np.load('mean.npy'), drawn(8, 1.5 / 4))
assert_array_equal(np.load('large.npy'), drawn(16, 0))
assert_array_equal(np.load('canvas.npy')[5, 9], [9, 5, 0, 0.5])
END
}

@test "a buffer becomes a picture, with no tone curve" {
    scene --tonemap aces --save albedo=albedo.png --save depth=depth.png --save normal=normal.exr \
        --save canvas=canvas.pfm out.png
    assert_pixel albedo.png 4,6 64,191,0
    assert_pixel depth.png 3,4 64
    copy_picture normal.exr normal.raw
    assert_floats normal.raw '-1 2 -1' 0 $((3 * 18))
    copy_picture canvas.pfm canvas.raw
    assert_floats canvas.raw '2 1 0' 0 $((3 * 18))
    scene --samples 4 --save 'albedo=mean.png mean'
    assert_pixel mean.png 4,6 64,191,48
}

@test "a buffer's picture follows --flip, and has all the pixels of --aa" {
    scene --flip --save albedo=flipped.png
    assert_pixel flipped.png 4,1 64,191,0
    scene --aa 2 --save albedo=large.png out.png
    assert_size out.png 16x8
    assert_size large.png 32x16
    assert_pixel large.png 8,12 64,191,0
}

@test "a buffer becomes a film" {
    require ffmpeg
    scene --size 64x32 --frames 3 --save albedo=albedo.mp4 --save depth=depth.mp4
    ffmpeg -v error -i albedo.mp4 -start_number 0 a%d.png
    ffmpeg -v error -i depth.mp4 -start_number 0 d%d.png
    assert_equal "$(echo a?.png)" "a0.png a1.png a2.png"
    assert_mean a2.png 125.5,123.5,64 4
    assert_pixel d2.png 40,8 128,128,128 6
}

@test "what cannot be saved is refused, and an older file survives" {
    echo old >old.npy
    run -2 numbers --save word=old.npy
    assert_output "'word'" words
    run -2 numbers --frames 2 --save words=old.npy
    assert_output "one of the 2 frames"
    run -2 numbers --save words=old.npy --save longs=old.npy
    assert_output "written twice"
    run -2 numbers --save words=old.npy --save points=points.png
    assert_output "'points' is no picture"
    run -2 bodies --samples 2 --save 'bodies=old.npy mean'
    assert_output "no mean"
    run -2 bodies -s given=old.npy --save given=old.npy
    assert_output "would destroy it"
    run -5 numbers --save words=missing/words.npy
    assert_output "create its folder"
    run -5 numbers -s n=100000 --save words=/dev/full
    assert_output "No space left"
    assert_equal "$(ls -A) $(cat old.npy)" "old.npy old"
}

@test "a write that fails half-way leaves the older file" {
    numbers -s n=700001 --save words=old.npy
    cp old.npy copy.npy
    limited() { ulimit -f 8000 && numbers -s n=700001 --save triangles=old.npy; }
    run -5 limited
    assert_output "cannot write old.npy"
    cmp old.npy copy.npy
    assert_equal "$(find . -type f | wc -l)" 2
}

@test "halves in a struct are float16" {
    cat >halves.cl <<'END'
typedef struct { half one, three[3]; } Halves;
kernel void fill(global Halves *halves) { vstore_half4((float4)(0.5f, 1, 2, 3), 0, (global half *)halves); }
END
    run runcl -q halves.cl --over 1 --buffer 'halves count=1' --save halves=halves.npy
    [ "$status" -ne 3 ] || ! device_is_gpu || skip "needs a default device that allows halves in a struct"
    python_with_numpy <<'END'
[got] = np.load('halves.npy')
assert got.dtype == [('one', 'f2'), ('three', 'f2', (3,))] and got['one'] == 0.5, got.dtype
assert list(got['three']) == [1, 2, 3]
END
}
