# TIFF, WebP and BMP, written by Pillow, tifffile and ImageMagick.
load formats

# As python_with_numpy, with random 8-bit `pixels` of RGBA, their `picture`, and these:
#   expect(NAME, VALUES): what NAME.* holds, in 1 to 4 channels.
#   save(PICTURE, PATH, ...): saves it, and expects what Pillow reads back.
python_with_pictures() {
    python_with_numpy <<END
random = np.random.default_rng(5)
pixels = random.integers(0, 256, (37, 51, 4), 'u1')
picture = Image.fromarray(pixels)
def expect(name, values):
    values = np.atleast_3d(values).astype('f4')
    if values.shape[2] % 2: values = np.dstack([values, np.ones(values.shape[:2], 'f4')])
    np.save(name + '.expected', values if values.shape[2] == 4 else values[..., [0, 0, 0, 1]])
def save(picture, path, **options):
    picture.save(path, **options)
    expect(path.split('.')[0], np.asarray(Image.open(path).convert('RGBA')) / 255)
$(cat)
END
}

python_with_tifffile() {
    require_python tifffile
    { echo 'from tifffile import imwrite, TiffWriter' && cat; } | python_with_pictures
}

# assert_all_as_expected COUNT [TOLERANCE]: reads the pictures here, which must print nothing.
assert_all_as_expected() {
    local file
    for file in *.tif *.webp *.bmp; do
        [ -e "$file" ] || continue
        run copy_picture "$file" "${file%.*}.out.npy" --alpha
        assert_status 0
        assert_empty "$output"
    done
    assert_as_expected "$1" "${2:-1e-6}"
}

@test "TIFFs of every colour mode and compression arrive as Pillow reads them" {
    python_with_pictures <<'END'
for mode in '1', 'L', 'LA', 'P', 'PA', 'RGB', 'RGBA':
    source = picture.convert('RGB').quantize(200) if mode[0] == 'P' else picture
    save(source.convert(mode), f'{mode}.tif', compression='tiff_lzw')
for compression in 'raw', 'packbits', 'tiff_adobe_deflate', 'jpeg':
    save(picture.convert('RGB'), f'{compression}.tif', compression=compression)
save(picture.convert('1'), 'fax.tif', compression='group4')
save(picture.convert('YCbCr'), 'ycbcr.tif', compression='jpeg')
save(picture.convert('RGB'), 'odd-tag.tif', tiffinfo={65000: 'libtiff warns of this'})
END
    assert_all_as_expected 14
}

@test "TIFFs keep their depth in strips, tiles and planes, in either byte order and as BigTIFF" {
    python_with_tifffile <<'END'
layouts = [dict(rowsperstrip=5, byteorder='>'), dict(tile=(16, 32), bigtiff=True, compression='zlib'),
           dict(planarconfig='separate', rowsperstrip=7, bigtiff=True, byteorder='>'),
           dict(planarconfig='separate', tile=(32, 16))]
for turn, (kind, white) in enumerate([('u1', 255), ('u2', 65535), ('f2', 1), ('f4', 1), ('f8', 1), ('i2', 1), ('i4', 1)]):
    for number, layout in enumerate(layouts):
        channels = 1 + (turn + number) % 4
        values = random.uniform(-99 * (kind[0] != 'u'), max(white, 200), (37, 51, channels)).astype(kind)
        stored = values.transpose(2, 0, 1) if 'planarconfig' in layout else values
        imwrite(f'{kind}-{number}.tif', stored.squeeze(), photometric='rgb' if channels > 2 else 'minisblack',
                extrasamples=['unassalpha'] * (1 - channels % 2),
                **{**layout, **({'planarconfig': None} if channels == 1 else {})})
        expect(f'{kind}-{number}', values / white)
imwrite('labels.tif', pixels[..., 0].astype('u4') * 1000)
expect('labels', pixels[..., 0] * 1000.0)
END
    assert_all_as_expected 29
}

@test "TIFFs with packed depths, predictors and subsampled JPEG arrive as ImageMagick reads them" {
    require convert
    python_with_pictures <<<"picture.convert('RGB').save('source.png')"
    local name options
    while read -r name options; do
        # shellcheck disable=SC2086
        convert source.png $options "$name.tif"
        convert "$name.tif" -depth 16 -endian LSB "$name.rgb"
    done <<'END'
grey2 -colorspace gray -depth 2
grey4 -colorspace gray -depth 4
rgb12 -blur 1x1 -depth 12
turned10 -blur 1x1 -depth 10 -define tiff:endian=msb -interlace plane
palette4 -colors 13 -type palette
deep-palette -blur 1x1 -depth 16 -colors 200 -type palette
predicted -blur 1x1 -depth 16 -compress lzw -define tiff:predictor=2
float -define quantum:format=floating-point -depth 32 -compress zip -define tiff:predictor=3
jpeg-tiles -compress jpeg -define tiff:tile-geometry=32x16
END
    python_with_pictures <<'END'
import glob
for path in glob.glob('*.rgb'): expect(path[:-4], np.fromfile(path, '<u2').reshape(37, 51, 3) / 65535)
END
    assert_all_as_expected 9 2e-5
}

@test "a TIFF's associated alpha is made straight, and white at zero is inverted" {
    python_with_tifffile <<'END'
for kind, white in ('u1', 255), ('u2', 65535), ('f4', 1):
    alpha = pixels[..., 3:] / 255
    stored = np.dstack([pixels[..., :3] / 255 * alpha, alpha]) * white
    stored = (stored if white == 1 else stored.round()).astype(kind)
    imwrite(kind + '.tif', stored, photometric='rgb', extrasamples=['assocalpha'])
    straight = np.floor(stored[..., :3] * float(white) / np.maximum(stored[..., 3:], 1) + 0.5) / white
    expect(kind, stored if white == 1 else np.dstack([straight, alpha]))
imwrite('unmarked.tif', pixels, photometric='rgb', extrasamples=['unspecified'])
expect('unmarked', pixels / 255)
imwrite('negative.tif', pixels[..., :2], photometric='miniswhite', extrasamples=['unassalpha'])
expect('negative', np.dstack([255 - pixels[..., 0], pixels[..., 1]]) / 255)
END
    assert_all_as_expected 5
}

@test "TIFFs and WebPs are turned upright" {
    python_with_pictures <<'END'
turns = [None, Image.FLIP_LEFT_RIGHT, Image.ROTATE_180, Image.FLIP_TOP_BOTTOM, Image.TRANSPOSE, Image.ROTATE_270,
         Image.TRANSVERSE, Image.ROTATE_90]
for number, turn in enumerate(turns[1:], 2):
    for name, stored, compression in (f'rgb{number}', picture.convert('RGB'), 'raw'), (f'ycbcr{number}', picture.convert('YCbCr'), 'jpeg'):
        stored.save('upright', 'TIFF', compression=compression)
        stored.save(name + '.tif', compression=compression, tiffinfo={274: number})
        expect(name, np.asarray(Image.open('upright').convert('RGB').transpose(turn)) / 255)
exif = Image.Exif()
exif[274] = 6
for name, label in ('bare', b''), ('labelled', b'Exif\0\0'):
    picture.convert('RGB').save(name + '.webp', lossless=True, exif=label + exif.tobytes())
    expect(name, np.rot90(pixels[..., :3], -1) / 255)
END
    assert_all_as_expected 16
}

@test "a turned TIFF still knows that its integers have no white" {
    python_with_tifffile <<<"imwrite('heights.tif', pixels[..., 0].astype('i2'), extratags=[(274, 'H', 1, 6)])"
    run runcl "$ROOT/tests/formats/identity.cl" --input 'picture=heights.tif linear' out.png
    assert_status 2
    assert_output "which integer is white"
}

@test "WebPs arrive as Pillow reads them" {
    python_with_pictures <<'END'
for mode in 'RGB', 'RGBA':
    save(picture.convert(mode), f'lossy-{mode}.webp')
    save(picture.convert(mode), f'lossless-{mode}.webp', lossless=True)
END
    assert_all_as_expected 4
}

@test "of several pages or frames the first is read, with a warning, and none is a reference" {
    python_with_tifffile <<'END'
first = Image.new('RGBA', (70, 60))
first.paste(picture, (10, 8)) # an animation stores only this part
for path in 'pages.tif', 'frames.webp':
    save(first, path, save_all=True, append_images=[first.rotate(90)], **({'lossless': True} if 'webp' in path else {}))
with TiffWriter('pyramid.tif') as file:
    file.write(pixels)
    file.write(pixels[::2, ::2], subfiletype=1)
expect('pyramid', pixels / 255)
END
    local file
    for file in pages.tif frames.webp; do
        run copy_picture "$file" "${file%.*}.out.npy" --alpha
        assert_status 0
        assert_output "warning: $file has several ${file%.*}, and only the first is read"
        run copy_picture "$file" out.png --strict
        assert_status 1
        run copy_picture pyramid.tif --expect "$file"
        assert_status 2
        assert_output "$file has several ${file%.*}"
    done
    copy_picture pyramid.tif pyramid.out.npy --alpha --strict
    assert_as_expected 3 1e-6
}

@test "BMPs of every depth, row order and header arrive as stored" {
    python_with_pictures <<'END'
import struct
def write(name, rows, bits, header=40, masks=(), palette=b'', top_first=False):
    rows = [row.tobytes() for row in (rows if top_first else rows[::-1])]
    data = b''.join(row + bytes(-len(row) % 4) for row in rows)
    info = struct.pack('<IiiHHII16x', header, 51, -37 if top_first else 37, 1, bits, 3 * bool(masks), len(data))
    if header == 12: info = struct.pack('<I4H', 12, 51, 37, 1, bits)
    info = (info + struct.pack(f'<{len(masks)}I', *masks)).ljust(header, b'\0') + palette
    open(name + '.bmp', 'wb').write(b'BM' + struct.pack('<I4xI', 14 + len(info + data), 14 + len(info)) + info + data)
for mode in '1', 'L', 'P', 'RGB': save(picture.convert('RGB').convert(mode), mode + '.bmp')
picture.save('RGBA.bmp')
expect('RGBA', pixels / 255)
for header in 56, 108, 124:
    write(f'alpha{header}', pixels[..., [2, 1, 0, 3]], 32, header, (0xff0000, 0xff00, 0xff, 0xff000000))
    expect(f'alpha{header}', pixels / 255)
write('top-first', pixels[..., 2::-1], 24, top_first=True)
write('unused-byte', pixels[..., [2, 1, 0, 3]] * np.array([1, 1, 1, 0], 'u1'), 32)
for name in 'top-first', 'unused-byte': expect(name, pixels[..., :3] / 255)
palette = random.integers(0, 256, (256, 3), 'u1')
write('oldest', pixels[..., 0], 8, 12, palette=palette[:, ::-1].tobytes())
expect('oldest', palette[pixels[..., 0]] / 255)
for name, whites, masks in ('555', (31, 31, 31), ()), ('565', (31, 63, 31), (0xf800, 0x7e0, 0x1f)):
    levels = pixels[..., :3] & whites
    write(name, (levels @ [32 * (whites[1] + 1), 32, 1]).astype('<u2'), 16, masks=masks)
    expect(name, levels * 255 // whites / 255)
END
    assert_all_as_expected 13
}

@test "BMPs from ImageMagick arrive as it reads them, with run-length coding too" {
    require convert
    python_with_pictures <<<"picture.resize((17, 12)).resize((51, 37), Image.NEAREST).save('source.png')"
    convert source.png -alpha off -colors 200 -compress RLE runs.bmp
    convert source.png -alpha off -colors 16 -compress none BMP3:four.bmp
    convert source.png alpha.bmp
    assert_equal "$(od -An -tu1 -j30 -N1 runs.bmp | xargs)" 1
    assert_equal "$(od -An -tu1 -j28 -N1 four.bmp | xargs)" 4
    local name
    for name in runs four alpha; do convert "$name.bmp" "PNG32:$name.png"; done
    python_with_pictures <<<"for name in 'runs', 'four', 'alpha': expect(name, load(name + '.png') / 255)"
    assert_all_as_expected 3
    head -c -40 runs.bmp >cut.bmp
    assert_refused cut.bmp "cut short"
    { head -c 22 runs.bmp && printf '\333\377\377\377' && tail -c +27 runs.bmp; } >top-first.bmp
    assert_refused top-first.bmp "row order"
}

@test "each of the formats is a reference for --expect" {
    python_with_pictures <<'END'
picture.convert('RGB').save('source.png')
picture.convert('RGB').rotate(180).save('other.png')
for name in 'a.tif', 'a.webp', 'a.bmp': picture.convert('RGB').save(name, lossless=True)
END
    local file
    for file in a.tif a.webp a.bmp; do
        copy_picture source.png --expect "$file" --tolerance 0
        run copy_picture other.png --expect "$file"
        assert_status 1
    done
}

@test "a file that is cut short or damaged gets one line that says so" {
    python_with_pictures <<'END'
for name, options in ('raw.tif', {}), ('lzw.tif', {'compression': 'tiff_lzw'}), ('a.webp', {}), ('a.bmp', {}):
    picture.convert('RGB').quantize().save(name, **options)
    whole = open(name, 'rb').read()
    for length in 20, len(whole) // 2, len(whole) - 9: open(f'cut{length}-{name}', 'wb').write(whole[:length])
for compression in 'tiff_adobe_deflate', 'jpeg', 'group4':
    picture.convert('1' if compression == 'group4' else 'RGB').save('whole', 'TIFF', compression=compression)
    whole = open('whole', 'rb').read()
    open(f'bad-{compression}.tif', 'wb').write(whole[:100] + b'\xff\xd9' + bytes(40) + whole[142:])
END
    local file
    for file in cut*; do
        assert_refused "$file" "cut short"
        assert_equal "${#lines[@]}" 1
    done
    for file in bad-*; do
        assert_refused "$file" "damaged TIFF"
        assert_equal "${#lines[@]}" 1
    done
}

@test "TIFFs and BMPs of kinds that runcl does not read are refused by name" {
    python_with_tifffile <<'END'
picture.convert('CMYK').save('print.tif')
imwrite('lab.tif', pixels[..., :3], photometric='cielab')
imwrite('wide.tif', pixels[..., :3].astype('u4') << 24, photometric='rgb')
imwrite('complex.tif', pixels[..., 0].astype('c8'))
imwrite('bands.tif', np.zeros((8, 8, 7), 'u2'), photometric='minisblack', planarconfig='contig')
imwrite('camera.tif', pixels[..., :3], subfiletype=1, extratags=[(50706, 'B', 4, (1, 4, 0, 0))])
picture.save('a.bmp')
whole = open('a.bmp', 'rb').read()
for name, at, change in ('jpeg', 30, b'\4'), ('deep', 28, b'\x40'), ('os2', 14, b'\x40'), ('huge', 18, b'\0\0\0\1'):
    open(name + '.bmp', 'wb').write(whole[:at] + change + whole[at + len(change):])
END
    assert_refused print.tif CMYK "convert it to RGB"
    assert_refused lab.tif Lab
    assert_refused wide.tif "32-bit integers"
    assert_refused complex.tif "complex numbers"
    assert_refused bands.tif "6 channels besides its grey"
    assert_refused camera.tif "camera's raw file"
    assert_refused jpeg.bmp JPEG
    assert_refused deep.bmp "64 bits"
    assert_refused os2.bmp OS/2
    assert_refused huge.bmp "pixels a side"
}

@test "libtiff and SDL are needed only by their files, and are named if they do not load" {
    python_with_pictures <<<"for name in 'a.png', 'a.tif', 'a.bmp': picture.save(name)"
    mkdir broken
    touch broken/libtiff.so.6 broken/libSDL2-2.0.so.0
    export LD_LIBRARY_PATH=$PWD/broken${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    copy_picture a.png out.png
    assert_refused a.tif "needs libtiff.so.6" libtiff6
    assert_refused a.bmp "needs libSDL2-2.0.so.0" libsdl2-2.0-0
}

@test "with type=, a BMP is still a raw file" {
    printf 'BM\1\2' >bytes.bmp
    runcl -q "$ROOT/tests/formats/numbers.cl" --input 'numbers=bytes.bmp type=u8' numbers.raw
    assert_near "$(floats numbers.raw 0 5)" "4 66 77 1 2"
}

@test "many threads at once get the pixels and messages that one gets" {
    python_with_pictures <<'END'
for name in 'a.tif', 'a.webp', 'a.bmp':
    picture.convert('RGB').quantize().save(name, compression='tiff_lzw')
    whole = open(name, 'rb').read()
    open('bad-' + name, 'wb').write(whole[:46] + b'\3\0\0\0' + whole[50:])
picture.convert('YCbCr').save('jpeg.tif', compression='jpeg')
END
    run decodethreads ./*.tif ./*.webp ./*.bmp
    assert_status 0
    assert_equal "${lines[*]}" "same same same same same same same"
}
