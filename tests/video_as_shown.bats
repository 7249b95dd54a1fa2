#!/usr/bin/env bats
# A video is what a player shows: every frame, its shape, its transparency, its length.
load formats

VEILED=$ROOT/tests/kernels/veiled.cl

setup() {
    common_setup
    require ffmpeg ffprobe
}

# greys SIZE RATE FRAMES FIRST_LEVEL FFMPEG_OPTION... FILE: each frame is 20 levels brighter than the last.
greys() {
    ffmpeg -v error -y -f lavfi -i "nullsrc=s=$1:r=$2,format=gray,geq=lum=$4+20*N,trim=end_frame=$3" "${@:5}"
}

probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

@test "frames go on after the size changes" {
    greys 96x64 30 6 10 -pix_fmt yuv420p -c:v libvpx -crf 4 first.webm
    greys 48x32 30 6 130 -pix_fmt yuv420p -c:v libvpx -crf 4 second.webm
    printf 'file first.webm\nfile second.webm\n' >list
    ffmpeg -v error -f concat -i list -c copy both.webm
    copy_picture both.webm f%d.png
    for frame in {0..11}; do
        level=$((10 + 20 * frame))
        assert_pixel "f$frame.png" 80,50 $level,$level,$level 3
    done
    [ ! -e f12.png ]
}

@test "a file that is cut short is refused, in every container" {
    echo older >out.mp4
    for extension in webm mkv mp4 avi mpg gif ogv y4m; do
        ffmpeg -v error -f lavfi -i testsrc=s=64x32:r=25:d=1 -pix_fmt yuv420p -movflags faststart "whole.$extension"
        copy_picture "whole.$extension" last.png --frame 30
        head -c $(($(stat -c %s "whole.$extension") * 4 / 5)) "whole.$extension" >"cut.$extension"
        for frames in --frames=25 --seed=0; do
            run -2 copy_picture "cut.$extension" out.mp4 $frames
            assert_output "cut.$extension" "cut short"
        done
    done
    assert_equal "$(cat out.mp4)" older
}

@test "pixels that are not square are stretched, also in a video that is turned" {
    greys 64x32 25 2 100 -vf setsar=2 -pix_fmt yuv420p wide.mp4
    copy_picture wide.mp4 out.mp4
    assert_equal "$(probe out.mp4 width,height)" 128,32
    greys 64x32 25 2 100 -vf setsar=1/2 -pix_fmt yuv420p tall.mp4
    copy_picture tall.mp4 out.png
    assert_size out.png 64x64
    ffmpeg -v error -i wide.mp4 -c copy -metadata:s:v rotate=90 turned.mp4
    copy_picture turned.mp4 out.png
    assert_size out.png 32x128
}

@test "with no frames given, a film takes its input's length and rate" {
    for extension in mp4 webm mkv; do
        greys 32x16 24000/1001 7 0 -pix_fmt yuv420p "in.$extension"
        copy_picture "in.$extension" out.mp4 --strict
        assert_equal "$(probe out.mp4 r_frame_rate,nb_read_frames)" 24000/1001,7
    done
    copy_picture in.mp4 out.mp4 --fps 10 -d all
    assert_equal "$(probe out.mp4 r_frame_rate,nb_read_frames)" 10/1,7
    copy_picture in.mp4 out.mp4 --frames 3
    assert_equal "$(probe out.mp4 r_frame_rate,nb_read_frames)" 30/1,3
    greys 32x16 5 2 0 -pix_fmt yuv420p in.mp4
    copy_picture in.mp4 out.mp4
    assert_equal "$(probe out.mp4 r_frame_rate,nb_read_frames)" 5/1,2
}

@test "a replay has the time that the input's rate gave" {
    greys 32x16 4 3 0 -pix_fmt yuv420p in.mp4
    echo 'kernel void render(read_only image2d_t clip, float time, global float3 *out) { out[get_global_id(0)] = time; }' >clock.cl
    runcl -q --embed clock.cl -s clip=in.mp4 f%d.png
    runcl -q --replay f2.png out.raw
    assert_floats out.raw 0.5
}

@test "frames of unequal length keep their sum, with a warning" {
    python_with_numpy <<'END'
first, *rest = [Image.new("L", (8, 8), level) for level in (0, 80, 160, 240)]
first.save("pause.gif", save_all=True, append_images=rest, duration=[100, 100, 100, 1700])
END
    run -0 copy_picture pause.gif out.mp4
    assert_output "warning: the frames of pause.gif differ in length"
    assert_equal "$(probe out.mp4 duration,nb_read_frames)" 2.000000,4
}

@test "frames past the end of a video get a note" {
    greys 32x16 25 3 0 -pix_fmt yuv420p in.mp4
    run -0 runcl "$ROOT/tests/formats/identity.cl" -s picture=in.mp4 --frames 3 f%d.png
    refute_output repeated
    run -0 runcl "$ROOT/tests/formats/identity.cl" -s picture=in.mp4 --frames 4 f%d.png
    assert_output "in.mp4 has 3 frames" repeated
}

@test "webm and gif keep transparency, with no trail, and give it back as inputs" {
    runcl -q --strict --alpha --frames 3 "$VEILED" out.webm
    runcl -q --strict --alpha --frames 3 "$VEILED" out.gif
    ffmpeg -v error -c:v libvpx-vp9 -i out.webm -pix_fmt rgba -start_number 0 webm%d.png
    copy_picture out.webm again-webm%d.png --alpha
    copy_picture out.gif again-gif%d.png --alpha
    python_with_numpy <<'END'
gif = Image.open("out.gif")
assert gif.n_frames == 3
for frame in range(3):
    gif.seek(frame)
    bar = np.tile(np.arange(32) // 8 == frame, (16, 1))
    others = [load(f"{name}{frame}.png") for name in ("webm", "again-webm", "again-gif")]
    for picture in [np.asarray(gif.convert("RGBA")), *others]:
        assert_allclose(picture[..., 3], 255 * bar, atol=8)
        assert_allclose(picture[8, 8 * frame + 4, :3], (255, 128, 0), atol=4)
END
}

@test "what a format cannot show is a warning" {
    run -1 runcl --strict --alpha --frames 2 "$VEILED" out.mp4
    assert_output "out.mp4 cannot hold the transparency" webm
    run -1 runcl --strict --fps 100 --frames 4 "$VEILED" out.gif
    assert_output "at most 50 frames a second"
}

@test "a video on standard output follows what the file held" {
    for format in mp4 webm gif; do
        echo older >appended
        runcl -q --frames 3 --format $format "$VEILED" - >>appended
        { echo older && runcl -q --frames 3 --format $format "$VEILED" -; } >shared
        for file in appended shared; do
            assert_equal "$(head -1 $file)" older
            tail -c +7 $file >"rest.$format"
            assert_equal "$(probe "rest.$format" nb_read_frames)" 3
        done
    done
    { runcl -q --frames 3 --format gif "$VEILED" - && echo later; } >shared
    assert_equal "$(head -c 3 shared) $(tail -c 6 shared)" "GIF later"
}

@test "an error in ffmpeg's log fails a video, whatever its status" {
    printf '#!/bin/sh\ncat >/dev/null\necho "[mp4 @ 0x5f] Error writing trailer" >&2\n' >"$BATS_TEST_TMPDIR/bin/ffmpeg"
    chmod +x "$BATS_TEST_TMPDIR/bin/ffmpeg"
    run -5 runcl --frames 2 "$VEILED" out.mp4
    assert_output "ffmpeg failed: Error writing trailer"
    [ ! -e out.mp4 ]
}

@test "an MP4 or AVI that is cut between two frames is refused" {
    greys 32x16 25 12 0 -pix_fmt yuv420p -movflags faststart whole.mp4
    head -c "$(ffprobe -v error -show_entries packet=pos -of csv=p=0 whole.mp4 | sed -n 7p)" whole.mp4 >cut.mp4
    run -2 copy_picture cut.mp4 out.mp4
    assert_output "cut short"
    greys 32x16 25 6 0 -c:v mjpeg whole.avi
    start=$(ffprobe -v error -show_entries packet=pos -of csv=p=0 whole.avi | sed -n 4p)
    head -c $((start - 8)) whole.avi >cut.avi
    run -2 copy_picture cut.avi out.mp4
    assert_output "breaks off after 3 frames"
    greys 32x16 25 6 0 -c:v mjpeg -f avi - >piped.avi
    copy_picture piped.avi f%d.png --strict
    assert_pixel f5.png 0,0 100,100,100 2
}

@test "a trimmed video, and frames that share a time, are no damage" {
    ffmpeg -v error -f lavfi -i testsrc=s=64x48:r=10:d=3 -pix_fmt yuv420p \
        -x264-params open-gop=1:keyint=8:bframes=3:scenecut=0 whole.mp4
    ffmpeg -v error -ss 1.3 -i whole.mp4 -c copy trimmed.mp4
    copy_picture whole.mp4 last.png --frame 29
    copy_picture trimmed.mp4 f%d.png
    copy_picture trimmed.mp4 trimmed.png --frame 29
    assert_same_picture last.png trimmed.png
    greys 32x16 25 6 0 -vf 'setpts=floor(N/2)/25/TB' -fps_mode passthrough -c:v ffv1 pairs.mkv
    copy_picture pairs.mkv pair%d.png
    for frame in {0..5}; do assert_pixel "pair$frame.png" 0,0 $((20 * frame)),$((20 * frame)),$((20 * frame)) 1; done
}

@test "numbered references are compared for the whole of a video" {
    greys 32x16 25 3 0 -pix_fmt yuv420p in.mp4
    copy_picture in.mp4 f%d.png
    cp f0.png f2.png
    run -1 runcl "$ROOT/tests/formats/identity.cl" -s picture=in.mp4 --expect f%d.png
    assert_output "1 of 3 frames differ"
}
