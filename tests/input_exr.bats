# EXR inputs: compressions, layouts and layers.
load formats

@test "compressed EXR arrives in half or float" {
    require ffmpeg
    python_with_numpy <<'END'
(np.arange(4 * 40 * 30) % 777 / 8).astype('<f4').tofile('planes.bin')
END
    local options
    for options in "half -compression zip16" "half -compression rle" "float -compression zip1"; do
        # shellcheck disable=SC2086 # several words
        ffmpeg -v error -y -f rawvideo -pix_fmt gbrapf32le -s 40x30 -i planes.bin -format $options -update 1 in.exr
        copy_picture in.exr out.npy --alpha
        python_with_numpy <<'END'
assert np.load('out.npy').transpose(2, 0, 1)[[1, 2, 0, 3]].tobytes() == open('planes.bin', 'rb').read()
END
    done
}

@test "EXR may be tiled, grey, or have a data window and further channels" {
    python_with_exr <<'END'
r, g, b = np.random.default_rng(5).normal(size=(3, 21, 35)).astype('f2')
np.save('expected', np.dstack([r, g, b, np.ones_like(r)]))
exr.write('tiled.exr', {'R': r, 'G': g.astype('f4'), 'B': b, 'Depth': r}, origin=(-3, 7), tile=(16, 8))
exr.write('grey.exr', {'Y': r, 'A': g}, origin=(4, -9))
END
    copy_to_npy tiled.exr grey.exr
    python_with_numpy <<'END'
assert_array_equal(np.load('tiled.exr.npy'), np.load('expected.npy'))
assert_array_equal(np.load('grey.exr.npy'), np.load('expected.npy')[..., [0, 0, 0, 1]])
END
}

@test "B44 files arrive whole, though their last blocks were too small to compress" {
    cp "$ROOT"/tests/formats/b44{,_tiled}.exr .
    python_with_numpy <<'END'
for name, size in ('b44', (65, 33)), ('b44_tiled', (33, 65)):
    y, x = np.indices(size) // 8
    red = x / 10 + y / 100
    np.save(name + '.expected', np.dstack([red, red + 1, red + 2, np.ones(size)]))
END
    copy_to_npy ./*.exr
    assert_as_expected 2 0.001
}

# OpenEXR's C++ library wrote these, with R as half, G as float and B as uint.
@test "PIZ, PXR24 and B44A arrive with channels of mixed types" {
    cp "$ROOT"/tests/formats/{piz,pxr24,b44a}.exr .
    python_with_numpy <<'END'
y, x = np.indices((33, 22)) // 4
level = x + 8 * y
for name in 'piz', 'pxr24', 'b44a':
    np.save(name + '.expected', np.dstack([level / 4, level / 2, level * 100, np.ones_like(level)]))
END
    copy_to_npy ./*.exr
    assert_as_expected 3
}

@test "blocks that are stored as they are arrive under every compression" {
    python_with_exr <<'END'
r, g, b = np.random.default_rng(8).uniform(0, 999, (3, 35, 21)).astype('f2')
channels = {'R': r, 'G': g.astype('f4'), 'B': b.astype('u4')}
for compression in range(10):
    for layout, tile in ('rows', None), ('tiles', (16, 8)):
        exr.write(f'{layout}{compression}.exr', channels, (-3, 7), tile, compression)
        np.save(f'{layout}{compression}.expected', np.dstack([*channels.values(), np.ones_like(r)]))
END
    copy_to_npy ./*.exr
    assert_as_expected 20
}

@test "a compression that the library lacks is named, and not called damage" {
    python_with_exr <<'END'
exr.write('future.exr', {'Y': np.ones((2, 2), 'f2')}, tile=(2, 2), compression=99)
exr.write('new.exr', {'Y': np.ones((300, 2), 'f2')}, compression=10)
END
    assert_refused future.exr "number 99" "ZIP or PIZ"
    pkg-config --max-version 3.1.5 OpenEXR || skip "later libraries read more compressions"
    assert_refused new.exr HTJ2K "ZIP or PIZ"
    assert_refused "$ROOT/tests/formats/dwaa.exr" DWA "ZIP or PIZ"
}

@test "a layer is read if it is the only one, the only one with colour, or Blender's Combined" {
    python_with_exr <<'END'
planes = np.random.default_rng(9).normal(size=(4, 3, 5)).astype('f4')
def layer(prefix, names, values=planes):
    return {prefix + name: plane for name, plane in zip(names, values)}
depth, other = layer('View.Depth.', 'Z', -planes), layer('View.AO.', 'RGB', -planes)
exr.write('only.exr', layer('View Layer.Combined.', 'RGBA'))
exr.write('words.exr', layer('diffuse.', ['red', 'green', 'blue', 'alpha']))
exr.write('vectors.exr', layer('View.Vector.', 'XYZW'))
exr.write('colour.exr', {**layer('beauty.', 'RGBA'), **depth, **layer('View.Normal.', 'XYZ', -planes)})
exr.write('passes.exr', {**layer('View.Combined.', 'RGBA'), **depth, **other})
exr.write('unnamed.exr', {**layer('', 'RGBA'), **layer('View.Combined.', 'RGBA', -planes)})
exr.write_parts('parts.exr', [other, layer('View.Combined.', 'RGBA'), depth])
exr.write_parts('first.exr', [layer('', 'RGBA'), layer('', 'RGBA', -planes)])
for name in 'only', 'words', 'vectors', 'colour', 'passes', 'unnamed', 'parts', 'first':
    np.save(name + '.expected', np.dstack(planes))
END
    copy_to_npy ./*.exr
    assert_as_expected 8
}

@test "where the picture would be a guess, the layers or channels are named" {
    python_with_exr <<'END'
def channels(*layers):
    return {f'{layer}.{name}': np.ones((2, 2), 'f2') for layer in layers for name in 'RGB'}
exr.write('eyes.exr', channels('left', 'right'))
exr.write('views.exr', channels('Front.Combined', 'Back.Combined'))
exr.write_parts('parts.exr', [channels('left'), channels('right')])
exr.write('flow.exr', {name: np.ones((2, 2), 'f2') for name in 'XY'})
END
    assert_refused eyes.exr "left, right"
    assert_refused views.exr "Back.Combined, Front.Combined"
    assert_refused parts.exr "left, right"
    assert_refused flow.exr "channels X, Y"
}
