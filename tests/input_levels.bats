# What the integers of a file become in each kind of argument, with and without `linear`.
load formats
load arguments

export KERNELS=$ROOT/tests/formats SOURCE=samples.cl

# The sRGB values 0.2, 0.4 and 0.8 in linear light, by the formula of IEC 61966-2-1.
LIGHT='0.033105 0.132868 0.603827'

# write_ppm MAXVAL: one pixel of 0.2, 0.4 and 0.8, as MAXVAL.ppm.
write_ppm() {
    echo "P3 1 1 $1 $(($1 / 5)) $((2 * $1 / 5)) $((4 * $1 / 5))" >"$1.ppm"
}

@test "linear decodes a PPM or PGM of any maxval" {
    local maxval
    for maxval in 15 255 1000 4095 65535; do
        write_ppm "$maxval"
        shows "$LIGHT 1" float_image -s "data=$maxval.ppm linear"
        shows "$LIGHT 1" float_pixels -s "data=$maxval.ppm linear"
        shows '8 34 154 255' uchar_pixels -s "data=$maxval.ppm linear"
    done
    printf 'P5 1 1 4095\n\x07\xd0' >grey.pgm
    shows '0.203461 0.203461 0.203461 1' float_image -s 'data=grey.pgm linear'
    echo 'P3 1 1 1  1 0 1' >bits.ppm
    shows '1 0 1 1' uint_image -s 'data=bits.ppm linear'
}

@test "an image read as integers has the file's levels, and keeps their scale with linear" {
    write_ppm 15
    write_ppm 4095
    write_ppm 65535
    shows '3 6 12 15' uint_image -s data=15.ppm
    shows '819 1638 3276 4095' uint_image -s data=4095.ppm
    shows '819 1638 3276 4095' int_image -s data=4095.ppm
    shows '136 544 2473 4095' uint_image -s 'data=4095.ppm linear'
    shows '2170 8708 39572 65535' uint_image -s 'data=65535.ppm linear'
}

@test "a pointer holds any maxval as an output of its type" {
    write_ppm 4095
    shows '51 102 204 255' uchar_pixels -s data=4095.ppm
    shows '13107 26214 52428 65535' ushort_pixels -s data=4095.ppm
    shows '51 102 204 255' uint_pixels -s data=4095.ppm
}

@test "linear decodes u8 and u16 arrays for images, volumes and pointers, and leaves alpha alone" {
    local bytes='\x33\x66\xcc\x33' words='\x33\x33\x66\x66\xcc\xcc\x33\x33' data kernel
    write_npy bytes.npy '|u1' '1, 1, 4' "$bytes"
    write_npy words.npy '<u2' '1, 1, 4' "$words"
    write_npy voxel.npy '|u1' '1, 1, 1, 4' "$bytes"
    printf '%b' "$words" >words.raw
    for data in bytes.npy words.npy 'words.raw size=1x1 type=u16'; do
        for kernel in float_image floats float_pixels; do
            shows "$LIGHT 0.2" "$kernel" -s "data=$data linear"
        done
    done
    shows "$LIGHT 0.2" volume -s 'data=voxel.npy linear'
    shows "$LIGHT 0.033105" floats -s 'data=words.raw type=u16 linear'
    shows '8 34 154 51' uint_image -s 'data=bytes.npy linear'
    shows '8 34 154 51' uchar_pixels -s 'data=bytes.npy linear'
    shows '2170 8708 39572 13107' ushort_pixels -s 'data=words.npy linear'
    refuses 'which numbers of Record* are colours' records -s 'data=bytes.npy linear'
}

@test "linear leaves floats as they are" {
    python_with_exr <<'END'
values = np.full((1, 1, 4), 0.5, 'f4')
np.save('floats', values)
exr.write('floats.exr', dict(zip('RGBA', values.T)))
END
    shows '0.5 0.5 0.5 0.5' float_image -s 'data=floats.exr linear'
    shows '0.5 0.5 0.5 0.5' float_image -s 'data=floats.npy linear'
    shows '0.5 0.5 0.5 0.5' floats -s 'data=floats.npy linear'
}

@test "integers with no white keep their values, and linear is refused for them" {
    python_with_exr <<'END'
values = np.array([[[7, 300, 16777215, 1]]], 'u4')
np.save('ids', values.astype('i4'))
exr.write('ids.exr', dict(zip('RGBA', values.T)))
exr.write('hashes.exr', dict(zip('RGBA', values.T + 2)))
END
    local file kernel
    for file in ids.npy ids.exr; do
        for kernel in float_image uint_image uint_pixels; do
            shows '7 300 16777215 1' "$kernel" -s "data=$file"
            refuses 'add linear=no' "$kernel" -s "data=$file linear"
        done
        refuses '300, which does not fit uchar' uchar_pixels -s "data=$file"
    done
    refuses 'save them as a .npy file' uint_image -s data=hashes.exr
}

@test "true is 1 in a volume, as in a picture or a pointer" {
    write_npy picture.npy '|b1' '1, 1, 4' '\x01\0\x01\x01'
    write_npy volume.npy '|b1' '1, 1, 1, 4' '\x01\0\x01\x01'
    shows '1 0 1 1' volume -s data=volume.npy
    shows '1 0 1 1' float_image -s 'data=picture.npy linear'
    shows '1 0 1 1' uint_image -s data=picture.npy
    shows '1 0 1 1' uchar_pixels -s data=picture.npy
}
