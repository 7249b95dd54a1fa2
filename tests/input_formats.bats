# What runcl reads, written by other programs. input_exr.bats has the tests of EXR.
load formats

# Random 8-bit RGBA as rgba.png, and without its alpha as rgb.png.
make_pictures() {
    python_with_numpy <<'END'
pixels = np.random.default_rng(2).integers(0, 256, (19, 37, 4), 'u1')
Image.fromarray(pixels).save('rgba.png')
Image.fromarray(pixels[..., :3]).save('rgb.png')
END
}

# read_numbers FILE: prints what a kernel gets for a pointer to floats.
read_numbers() {
    runcl -q "$ROOT/tests/formats/numbers.cl" --set "numbers=$1" numbers.raw &&
        floats numbers.raw 1 "$(floats numbers.raw 0 1)"
}

# assert_obj_refused TEXT MESSAGE...
assert_obj_refused() {
    printf '%b' "$1" >bad.obj
    run read_numbers bad.obj
    assert_status 2
    assert_output "${@:2}"
}

@test "an identity kernel returns every 8-bit and 16-bit level bit for bit" {
    python_with_numpy <<'END'
levels = np.random.default_rng(3).permutation(np.arange(65536 * 3) % 65536).reshape(256, 256, 3)
Image.fromarray(levels.astype('u1')).save('shallow.png')
open('deep.ppm', 'wb').write(b'P6\n256 256\n65535\n' + levels.astype('>u2').tobytes())
END
    copy_picture shallow.png out.png
    assert_same_picture shallow.png out.png
    copy_picture deep.ppm deep.png --depth 16
    copy_picture deep.png out.ppm --depth 16
    cmp deep.ppm out.ppm
}

@test "PNGs of every colour type, depth and interlace arrive as stored" {
    python_with_numpy <<'END'
import struct, zlib
random = np.random.default_rng(4)
ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
def chunk(kind, data):
    return struct.pack('>I', len(data)) + kind + data + struct.pack('>I', zlib.crc32(kind + data))
def scanline(row, depth):
    return b'\0' + np.packbits(row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1).tobytes()
KINDS = {0: (1, [1, 2, 4, 8, 16]), 2: (3, [8, 16]), 3: (1, [1, 2, 4, 8]), 4: (2, [8, 16]), 6: (4, [8, 16])}
cases = [(kind, channels, depth) for kind, (channels, depths) in KINDS.items() for depth in depths]
for number, (kind, channels, depth) in enumerate(cases):
    samples = random.integers(0, 2**depth, (11, 13, channels))
    values, extra = samples / (2**depth - 1), chunk(b'gAMA', struct.pack('>I', 100000))
    if kind == 3:
        palette = random.integers(0, 256, (2**depth, 4), 'u1')
        extra += chunk(b'PLTE', palette[:, :3].tobytes()) + chunk(b'tRNS', palette[:, 3].tobytes())
        values = palette[samples[..., 0]] / 255
    elif channels % 2:
        extra += chunk(b'tRNS', samples[0, 0].astype('>u2').tobytes())
        values = np.dstack([values, (samples != samples[0, 0]).any(2)])
    passes = ADAM7 if number % 2 else [(0, 0, 1, 1)]
    rows = b''.join(scanline(row, depth) for x, y, dx, dy in passes for row in samples[y::dy, x::dx])
    header = chunk(b'IHDR', struct.pack('>2I5B', 13, 11, depth, kind, 0, 0, number % 2))
    with open(f'{kind}-{depth}.png', 'wb') as file:
        file.write(b'\x89PNG\r\n\x1a\n' + header + extra + chunk(b'IDAT', zlib.compress(rows)) + chunk(b'IEND', b''))
    np.save(f'{kind}-{depth}.expected', values if values.shape[2] == 4 else values[..., [0, 0, 0, 1]])
END
    copy_to_npy ./*.png
    python_with_numpy <<'END'
import glob
assert len(glob.glob('*.png')) == 15
for name in glob.glob('*.png'):
    assert_allclose(np.load(name + '.npy'), np.load(name[:-4] + '.expected.npy'), atol=1e-6, err_msg=name)
END
}

@test "grey, progressive and rotated JPEGs arrive upright" {
    make_pictures
    python_with_numpy <<'END'
picture = Image.open('rgb.png')
picture.convert('L').save('grey.jpg')
picture.save('progressive.jpg', progressive=True)
for orientation in range(1, 9):
    exif = Image.Exif()
    exif[0x112] = orientation
    picture.save(f'turned{orientation}.jpg', exif=exif)
END
    copy_to_npy ./*.jpg
    python_with_numpy <<'END'
import glob
from PIL import ImageOps
assert len(glob.glob('*.jpg')) == 10
for name in glob.glob('*.jpg'):
    expected = np.asarray(ImageOps.exif_transpose(Image.open(name)).convert('RGBA'))
    assert_allclose(np.load(name + '.npy') * 255, expected, atol=2, err_msg=name)
END
}

@test "a PNG is turned as its eXIf says, before or after the pixels" {
    python_with_numpy <<'END'
import struct, zlib
def chunk(kind, data):
    return struct.pack('>I', len(data)) + kind + data + struct.pack('>I', zlib.crc32(kind + data))
TURNS = {2: np.fliplr, 3: lambda a: np.rot90(a, 2), 4: np.flipud, 5: lambda a: a.swapaxes(0, 1),
         6: lambda a: np.rot90(a, -1), 7: lambda a: np.rot90(a, 2).swapaxes(0, 1), 8: np.rot90}
for orientation in range(10):  # 0 and 9 are invalid
    for name, order, depth, kind, channels in ('before', '>', 8, 4, 2), ('after', '<', 16, 6, 4):
        samples = np.random.default_rng(6).integers(0, 2**depth, (19, 37, channels)).astype(f'>u{depth // 8}')
        exif = (b'MM' if order == '>' else b'II') + struct.pack(order + 'HIH2HI2HI', 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
        chunks = [chunk(b'eXIf', exif), chunk(b'IDAT', zlib.compress(b''.join(b'\0' + row.tobytes() for row in samples)))]
        header = b'\x89PNG\r\n\x1a\n' + chunk(b'IHDR', struct.pack('>2I5B', 37, 19, depth, kind, 0, 0, 0))
        with open(f'{name}{orientation}.png', 'wb') as file:
            file.write(header + b''.join(chunks if name == 'before' else chunks[::-1]) + chunk(b'IEND', b''))
        upright = TURNS.get(orientation, np.asarray)(samples) / (2**depth - 1)
        np.save(f'{name}{orientation}.expected', upright if channels == 4 else upright[..., [0, 0, 0, 1]])
END
    copy_to_npy ./*.png
    assert_as_expected 20 1e-6
}

@test "a JPEG of a kind that is not read is named, and not called damaged" {
    make_pictures
    python_with_numpy <<'END'
Image.open('rgb.png').save('a.jpg')
jpeg = open('a.jpg', 'rb').read()
open('b.jpg', 'wb').write(jpeg.replace(b'\xff\xc0\0\x11\x08', b'\xff\xc1\0\x11\x0c', 1))
open('c.jpg', 'wb').write(jpeg.replace(b'\xff\xc0\0\x11', b'\xff\xc3\0\x11', 1))
END
    assert_refused b.jpg "12 bits"
    assert_refused c.jpg lossless
}

@test "PPM and PGM may be plain or binary, with comments and any maxval" {
    printf 'P3\r\n# made by hand\r\n1 # wide\r\n1\r\n15\r\n3 6 15' >plain.ppm
    printf 'P6\r\n1 1\r\n255\r\n\063\146\377' >windows.ppm
    printf 'P6 1 1 1000\n\000\310\001\220\003\350' >thousand.ppm
    local file
    for file in ./*.ppm; do
        copy_picture "$file" out.raw
        assert_floats out.raw '0.2 0.4 1' 1e-6
    done
    printf 'P5 2 1 255\n\n\040' >blanks.pgm # its samples look like white space
    copy_picture blanks.pgm out.png
    assert_equal "$(pngprobe pixels out.png | xargs)" "0,0,10,10,10 1,0,32,32,32"
}

@test "PFM in either byte order, and npy of any type, arrive as pictures" {
    python_with_numpy <<'END'
values = np.arange(24).reshape(2, 4, 3)
open('little.pfm', 'wb').write(b'PF\n4 2\n-1.0\n' + values[::-1].astype('<f4').tobytes())
open('big.pfm', 'wb').write(b'PF\n4 2\n1.0\n' + values[::-1].astype('>f4').tobytes())
for kind in 'u1', 'u2', 'i4', 'f2', 'f8':
    np.save(kind, np.asfortranarray(values.astype(kind)))
np.save('mask', values[..., 0] > 10)
END
    copy_to_npy ./*
    python_with_numpy <<'END'
values = np.arange(24).reshape(2, 4, 3)
scales = {'little.pfm': 1, 'big.pfm': 1, 'u1.npy': 255, 'u2.npy': 65535, 'i4.npy': 1, 'f2.npy': 1, 'f8.npy': 1}
for name, scale in scales.items():
    assert_allclose(np.load(name + '.npy')[..., :3] * scale, values, atol=1e-3, err_msg=name)
assert_array_equal(np.load('mask.npy.npy')[..., 0], values[..., 0] > 10)
END
}

@test "Radiance HDR arrives with and without runs" {
    require convert
    make_pictures
    convert rgb.png -scale 500% -set colorspace RGB runs.hdr
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\200\100\040\205\200\300\000\200' >flat.hdr
    copy_picture flat.hdr out.raw
    assert_floats out.raw '16 8 4  0.5 0.75 0'
    copy_picture runs.hdr out.npy
    python_with_numpy <<'END'
assert_allclose(np.load('out.npy'), load('rgb.png').repeat(5, 0).repeat(5, 1) / 255, atol=1 / 128)
END
}

@test "Radiance HDR may have the older runs, with a count of several bytes" {
    local header='#?RADIANCE\n\n' first='\200\100\040\201' second='\040\100\200\201'
    printf '%b' "$header-Y 2 +X 260\n" "$first\01\01\01\02\01\01\01\01$second" "$second\01\01\01\01$first\01\01\01\01\01\01\01\01" >old.hdr
    copy_picture old.hdr out.npy
    python_with_numpy <<'END'
first, second = [1, 0.5, 0.25], [0.25, 0.5, 1]
assert_array_equal(np.load('out.npy'), [[first] * 259 + [second], [second] * 2 + [first] * 258])
END
    printf '%b' "$header-Y 1 +X 3\n$first\01\01\01\03" >long.hdr
    assert_refused long.hdr "does not fit its row"
    printf '%b' "$header-Y 1 +X 3\n\01\01\01\03" >early.hdr
    assert_refused early.hdr "starts with a repeat"
}

@test "Radiance HDR arrives upright from every order of rows and columns" {
    python_with_numpy <<'END'
upright = np.random.default_rng(7).integers(128, 256, (3, 5, 4), 'u1')
upright[..., 3] = 136
for y, down in ('-Y 3', 1), ('+Y 3', -1):
    for x, across in ('+X 5', 1), ('-X 5', -1):
        rows = upright[::down, ::across]
        for size, stored in (f'{y} {x}', rows), (f'{x} {y}', rows.swapaxes(0, 1)):
            open(f'{size}.hdr'.replace(' ', ''), 'wb').write(f'#?RADIANCE\n\n{size}\n'.encode() + stored.tobytes())
            np.save(f'{size}.expected'.replace(' ', ''), np.dstack([upright[..., :3], np.ones((3, 5))]))
END
    copy_to_npy ./*.hdr
    assert_as_expected 8
}

@test "a picture that is cut short is an error" {
    make_pictures
    local format size
    printf '#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\10\210a\210b\210c\10abcdefgh' >whole.hdr
    for format in png jpg ppm pfm exr npy; do copy_picture rgb.png "whole.$format"; done
    for format in png jpg ppm pfm exr npy hdr; do
        size=$(stat -c %s "whole.$format")
        head -c $((size / 2)) "whole.$format" >"half.$format"
        assert_refused "half.$format" damaged
        head -c $((size - 5)) "whole.$format" >"most.$format"
        assert_refused "most.$format" damaged
    done
}

@test "a header that claims a huge size is refused" {
    make_pictures
    python_with_numpy <<'END'
import struct, zlib
png = bytearray(open('rgb.png', 'rb').read())
png[16:24] = struct.pack('>2I', 40000, 40000)
png[29:33] = struct.pack('>I', zlib.crc32(png[12:29]))
open('huge.png', 'wb').write(png)
Image.open('rgb.png').save('huge.jpg', progressive=True)
jpeg = open('huge.jpg', 'rb').read()
open('huge.jpg', 'wb').write(jpeg.replace(struct.pack('>2H', 19, 37), struct.pack('>2H', 20000, 20000), 1))
END
    printf 'P6 40000 40000 65535\nabc' >huge.ppm
    printf 'PF 99999999999999999999 1 -1\nabc' >huge.pfm
    assert_refused huge.png "cut short"
    assert_refused huge.jpg "cut short"
    assert_refused huge.ppm "cut short"
    assert_refused huge.pfm "pixels a side"
}

@test "a file is told by its content, and another format is named" {
    make_pictures
    python_with_numpy <<'END'
Image.open('rgb.png').save('really-gif.png', 'GIF')
Image.open('rgb.png').convert('CMYK').save('print.jpg')
np.save('channels-first', np.zeros((3, 8, 9)))
END
    cp rgb.png really-png.jpg
    copy_picture really-png.jpg out.png
    assert_same_picture rgb.png out.png
    touch nothing.png
    assert_refused nothing.png empty
    assert_refused really-gif.png GIF
    assert_refused print.jpg CMYK
    assert_refused channels-first.npy "(3, 8, 9)"
}

@test "files that are no readable picture are called what they are" {
    local start text
    while IFS='|' read -r start text; do
        printf '%b' "$start" >a.png
        assert_refused a.png "$text"
    done <<'END'
RIFF\x24\0\0\0WAVEfmt |a WAV sound file
RIFF\x24\0\0\0WEBPVP8 |damaged WebP file
RIFF\x24\0\0\0AVI LIST|end in .avi
RIFF\x24\0\0\0ACONanih|not a picture in a known format
II*\0\x08\0\0\0|damaged TIFF file
MM\0*\0\0\0\x08|damaged TIFF file
II+\0\x08\0\0\0|damaged TIFF file
\0\0\0\x18ftypheic\0\0\0\0mif1heic|a HEIC
\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf|an AVIF file
\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf|an AVIF file
\0\0\0\x14ftypisom\0\0\x02\0isom|end in .mp4
GIF89a\x01\0\x01\0|end in .gif
IIRO\x08\0\0\0|a camera's raw file
\xff\x0a\xfa\x7f|a JPEG XL file
P4\n1 1\n\0|a PBM file
<?xml version="1.0"?>\n<svg/>|an SVG drawing
<!DOCTYPE html>\n<html><svg/></html>|a web page
version https://git-lfs.github.com/spec/v1|git lfs pull
BMI,age,height\n22.5,40,180\n|not a picture in a known format
P5 2 2 255\nab|damaged PGM file
END
}

@test "npy arrays arrive in C order from every version, type, byte order and memory order" {
    python_with_numpy <<'END'
values = np.arange(24).reshape(2, 3, 4)
for number, kind in enumerate(['i1', 'u1', '>i2', '<u2', '<i4', '>u4', '<i8', '>u8', '>f2', '<f4', '>f8']):
    array = np.asarray(values, kind, order='CF'[number % 2])
    np.lib.format.write_array(open(f'{number}.npy', 'wb'), array, (number % 3 + 1, 0))
END
    local file
    for file in ./*.npy; do assert_near "$(read_numbers "$file")" "$(seq 0 23)"; done
}

@test "npy arrays that hold no plain numbers are refused by name" {
    python_with_numpy <<'END'
np.save('complex', np.ones(2, complex))
np.save('objects', np.array([{}]))
np.save('records', np.ones(2, [('x', 'f4')]))
np.save('empty', np.ones((0, 3)))
np.savez(open('npz.npy', 'wb'), a=np.ones(2))
END
    local kind
    for kind in complex objects records empty npz; do
        mv "$kind.npy" a.npy
        run read_numbers a.npy
        assert_status 2
        assert_output a.npy "$kind"
    done
}

@test "OBJ faces become triangles, in every spelling" {
    local square="0 0 0  1 0 0  1 1 0    0 0 0  1 1 0  0 1 -0.5"
    printf '%s\n' "# Blender" "mtllib a.mtl" "o Plane" "v 0 0 0" "v 1.0 0 0 0.5 0.5 0.5" $'v\t1e0 +1 0 # top' \
        "v 0 1 -.5" "vt 0 0" "vn 0 0 1" "s off" "l 1 2" "f 1/1/1 2//1 \\" " 3/1 -1" >plain.obj
    assert_near "$(read_numbers plain.obj)" "$square"
    { printf '\357\273\277' && tail -n +4 plain.obj | sed 's/$/\r/'; } >windows.obj
    assert_near "$(read_numbers windows.obj)" "$square"
}

@test "a concave OBJ face is covered exactly, keeping its winding" {
    printf 'v 5 %s\n' "3 3" "2 3" "2 1" "1 1" "1 3" "0 3" "0 0" "3 0" >u.obj
    printf 'f 1 2 3 4 5 6 7 8\nf 8 7 6 5 4 3 2 1' >>u.obj
    read_numbers u.obj >corners.txt
    python_with_numpy <<'END'
a, b, c = np.loadtxt('corners.txt').reshape(12, 3, 3).transpose(1, 0, 2)
areas = np.cross(b - a, c - a)[:, 0] / 2
assert (areas[:6] >= 0).all() and areas[:6].sum() == 7, areas
assert (areas[6:] <= 0).all() and areas[6:].sum() == -7, areas
END
}

@test "a fault in an OBJ file is reported with its line" {
    assert_obj_refused 'v 0 0 0\r\nv 1,5 0 0\r\n' "bad.obj:2:" "'1,5'"
    assert_obj_refused 'v 0 0 \\\n0\n\nf 1 1 2\n' "bad.obj:4:" "'2' names no vertex"
    assert_obj_refused 'v 0 0 0\nf 1 1\n' "bad.obj:2:" "corners"
    assert_obj_refused 'v 0 0 0\n' "no faces"
    assert_obj_refused '\377\376v\0 \0' "UTF-16"
}
