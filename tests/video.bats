# Video out and in, through ffmpeg.
load formats

setup() {
    common_setup
    require ffmpeg ffprobe
    FILM=$ROOT/tests/formats/film.cl
}

# probe FILE ENTRIES
probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

# Writes a video's frames to f0.png, f1.png and so on.
unpack() {
    ffmpeg -v error -y -i "file:$1" -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -start_number 0 f%d.png
}

# An ffmpeg that only runs these commands.
replace_ffmpeg() {
    printf '#!/bin/sh\n%s\n' "$1" >"$BATS_TEST_TMPDIR/bin/ffmpeg"
    chmod +x "$BATS_TEST_TMPDIR/bin/ffmpeg"
}

@test "mp4 and webm have the right colours, tags and rate, also at an odd size" {
    local file
    for file in out.mp4 out.webm; do
        runcl -q --size 65x33 --frames 6 --fps 12.5 "$FILM" $file
        assert_equal "$(probe $file pix_fmt,color_range,color_space,r_frame_rate,nb_read_frames)" yuv420p,tv,bt709,25/2,6
        unpack $file
        assert_pixel f0.png 8,8 0,60,30 3
        assert_pixel f5.png 8,8 200,60,30 4
        assert_pixel f5.png 64,32 20,180,240 4
    done
    assert_equal "$(probe out.mp4 codec_name,width,height)" h264,66,34
    assert_equal "$(probe out.webm codec_name,width,height)" vp9,65,33
    assert_equal "$(grep -aoE 'moov|mdat' out.mp4 | head -1)" moov # it plays while it downloads
}

@test "a GIF has the picture's own colours, and keeps its duration above 50 frames a second" {
    runcl -q --size 65x33 --frames 6 --fps 10 "$FILM" out.gif
    unpack out.gif
    assert_pixel f3.png 8,8 120,60,30
    assert_pixel f5.png 64,32 20,180,240
    runcl -q --size 8x8 --frames 20 --fps 100 "$FILM" quick.gif
    assert_equal "$(probe quick.gif duration,nb_read_frames)" 0.200000,10
}

@test "every video format can go through a pipe" {
    local format
    for format in mp4 webm gif; do
        runcl -q --size 64x32 --frames 4 --format $format "$FILM" - | cat >"piped.$format"
        assert_equal "$(probe "piped.$format" nb_read_frames)" 4
    done
}

@test "a video as input gives one frame per frame, then its last" {
    runcl -q --size 64x32 --frames 4 --fps 7 "$FILM" in.gif
    copy_picture in.gif f%d.png --frames 6
    assert_size f0.png 64x32
    assert_pixel f0.png 8,8 0,60,30
    assert_pixel f2.png 8,8 80,60,30
    assert_pixel f5.png 8,8 120,60,30
    copy_picture in.gif one.png --frame 2
    assert_same_picture one.png f2.png
}

@test "a file name is never an option, a protocol or a command" {
    local name
    # shellcheck disable=SC2016 # it must stay text
    for name in 'pipe:1.mp4' './-y.mp4' 'a $(touch x) b.mp4'; do
        runcl -q --size 64x32 --frames 2 "$FILM" "$name"
        copy_picture "${name#./}" out.png
        assert_pixel out.png 56,8 20,180,240 3
    done
    [ ! -e x ]
}

@test "a damaged video, or a playlist in disguise, is refused" {
    runcl -q --size 64x32 --frames 2 "$FILM" whole.mp4
    head -c 300 whole.mp4 >cut.mp4
    assert_refused cut.mp4 ffmpeg
    printf 'ffconcat version 1.0\nfile whole.mp4\n' >list.mp4
    assert_refused list.mp4 ffmpeg
}

@test "a failing ffmpeg is quoted, and an older video is untouched" {
    echo older >out.mp4
    replace_ffmpeg 'echo "Unknown encoder" >&2; exit 1'
    run runcl --frames 20 "$FILM" out.mp4
    assert_status 5
    assert_output out.mp4 "Unknown encoder"
    assert_equal "$(cat out.mp4)" older
    assert_equal "$(ls -A)" out.mp4
}

@test "a full disk fails a video" {
    local format
    for format in mp4 webm gif; do
        run runcl --size 64x32 --frames 2 --format $format "$FILM" /dev/full
        assert_status 5
        assert_output "No space left"
    done
}

@test "a missing ffmpeg says what to install" {
    runcl -q --size 64x32 "$FILM" warm.png # PoCL needs PATH to compile
    run env PATH=/nonexistent "$RUNCL" --size 64x32 --frames 2 "$FILM" out.mp4
    assert_status 5
    assert_output "install ffmpeg"
}

@test "ffmpeg does not outlive a killed runcl" {
    replace_ffmpeg 'echo $$ >ffmpeg.pid; exec sleep 60'
    runcl -q --frames 1000 "$FILM" out.mp4 3>&- &
    local runcl_pid=$!
    timeout 60 sh -c 'until [ -s ffmpeg.pid ]; do sleep 0.05; done'
    kill -KILL $runcl_pid
    timeout 20 sh -c "while grep -qs '^State:.[^Z]' /proc/$(cat ffmpeg.pid)/status; do sleep 0.05; done"
}
