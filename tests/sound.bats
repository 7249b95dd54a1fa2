# The sound of a video: --audio, and that of a video input.
load formats
load two_devices

setup() {
    common_setup
    require ffmpeg ffprobe
    require_python
    FILM=$ROOT/tests/formats/film.cl
}

# Second N of the scale is a tone of 400 + 200 N Hz, so what is heard tells where it came from.
SCALE='aevalsrc=0.5*sin(2*PI*(400+200*floor(t))*t):s=44100'

# make_sound FILE SECONDS [OPTION...]
make_sound() {
    ffmpeg -v error -f lavfi -i "$SCALE:d=$2" "${@:3}" "file:$1"
}

# make_video FILE [OPTION...]: 4 seconds at 10 frames a second, with the scale.
make_video() {
    ffmpeg -v error -f lavfi -i testsrc2=64x32:10:d=4 -f lavfi -i "$SCALE:d=4" "${@:2}" "file:$1"
}

film() {
    runcl -q --size 64x32 --fps 10 "$FILM" "$@"
}

# assert_tones VIDEO 'START HZ START HZ ... END' [SECONDS=0.015]: what is heard, on a clock that starts at the
# first frame. Silence is 0 Hz. The last packet of sound may be filled up, so the end is less exact.
assert_tones() {
    local first_frame heard
    first_frame=$(ffprobe -v error -select_streams v -show_entries frame=pts_time -of default=nw=1:nk=1 "file:$1" | head -1)
    ffmpeg -v error -y -copyts -i "file:$1" -vn -ac 1 -f f32le \
        -af "asetpts=PTS-($first_frame)/TB,aresample=48000:async=1:min_hard_comp=0.001:first_pts=0" heard.raw
    heard=$(
        python_with_numpy <<END
import itertools
sound = np.fromfile('heard.raw', np.float32)
windows = np.lib.stride_tricks.sliding_window_view(np.pad(sound, 240), 480)[::48]
hertz = np.abs(np.fft.rfft(windows * np.hanning(480), 960)).argmax(1) * 50 * (windows.std(1) > 0.1)
millisecond = 0
for tone, run in itertools.groupby(hertz):
    length = len(list(run))
    if length > 50: print(millisecond / 1000, tone, end=' ')
    millisecond += length
END
    )
    assert_near "$heard" "${2% *}" "${3:-0.015}"
    assert_near "$(awk "BEGIN { print $(stat -c %s heard.raw) / 4 / 48000 }")" "${2##* }" 0.025
}

# streams VIDEO, such as "video,20 audio": the frames of the picture are counted.
streams() {
    ffprobe -v error -count_frames -show_entries stream=codec_type,nb_read_frames -of csv=p=0 "file:$1" |
        sed 's/^audio.*/audio/' | xargs
}

@test "longer sound is cut and shorter sound is padded, in files and pipes" {
    local format
    make_sound long.wav 5
    make_sound short.wav 1.5
    for format in mp4 webm; do
        film --frames 25 --audio long.wav cut.$format
        assert_tones cut.$format '0 400 1 600 2 800 2.5'
        film --frames 25 --audio short.wav padded.$format
        assert_tones padded.$format '0 400 1 600 1.5 0 2.5'
        film --frames 25 --audio long.wav --format $format - | cat >piped.$format
        assert_tones piped.$format '0 400 1 600 2 800 2.5'
        assert_equal "$(streams cut.$format; streams padded.$format; streams piped.$format)" \
            "$(printf 'video,25 audio\n%.0s' 1 2 3)"
    done
}

@test "a sound file follows the kernel's time" {
    make_sound scale.flac 5
    film --frames 15:35 --audio scale.flac out.mp4
    assert_tones out.mp4 '0 600 0.5 800 1.5 1000 2'
    film --time 2 --frames 10:40 --fps 20 --audio scale.flac out.mp4
    assert_tones out.mp4 '0 800 0.5 1000 1.5'
    film --time -0.7 --frames 20 --audio scale.flac out.mp4
    assert_tones out.mp4 '0 0 0.7 400 1.7 600 2'
    local time
    for time in -1e12 6 1e12; do
        film --time $time --frames 10 --audio scale.flac out.webm
        assert_tones out.webm '0 0 1'
    done
}

@test "sound is read as people save it" {
    local file
    ffmpeg -v error -f lavfi -i testsrc2=64x64 -frames:v 1 cover.png
    ffmpeg -v error -f lavfi -i "$SCALE:d=3" -i cover.png -map 0 -map 1 -c:v copy cover.mp3
    make_sound a.m4a 3
    make_sound a.opus 3
    make_sound a.ogg 3
    make_sound a.aiff 3 -ar 8000
    make_sound six.wav 3 -af 'pan=5.1(side)|FL=c0|FR=c0|FC=c0' -c:a pcm_s24le -ar 96000
    ffmpeg -v error -i a.aiff -ac 2 -f wav - | cat >piped.wav
    for file in cover.mp3 a.m4a a.opus a.ogg a.aiff six.wav piped.wav; do
        film --frames 5:35 --audio $file out.webm
        assert_tones out.webm '0 400 0.5 600 1.5 800 2.5 0 3'
    done
}

@test "left and right stay apart" {
    make_sound left.wav 1 -af 'pan=stereo|FL=c0'
    film --frames 10 --audio left.wav out.mp4
    ffmpeg -v error -i out.mp4 -f f32le out.raw
    python_with_numpy <<<"assert_allclose(np.fromfile('out.raw', np.float32).reshape(-1, 2).std(0), [0.354, 0], atol=0.01)"
}

@test "a video input lends its sound, unless --audio says otherwise" {
    make_video in.mp4
    make_sound other.wav 0.5
    copy_picture in.mp4 out.webm --strict
    assert_tones out.webm '0 400 1 600 2 800 3 1000 4'
    copy_picture in.mp4 out.mp4 --audio other.wav
    assert_tones out.mp4 '0 400 0.5 0 4'
    copy_picture in.mp4 silent.mp4 --audio no
    assert_equal "$(streams silent.mp4)" video,40
    copy_picture silent.mp4 out.mp4 --strict
    assert_equal "$(streams out.mp4)" video,40
    copy_picture in.mp4 out.gif --strict
    assert_equal "$(streams out.gif)" video,40
}

@test "a video input's sound stays with its frames, whatever --time and --fps say" {
    make_video in.mp4
    copy_picture in.mp4 out.mp4 --frames 15:35 --fps 10 --time 100
    assert_tones out.mp4 '0 600 0.5 800 1.5 1000 2'
    copy_picture in.mp4 out.mp4 --frames 15:35 --fps 25 --audio ./in.mp4
    assert_tones out.mp4 '0 600 0.2 800 0.6 1000 0.8' 0.05
    copy_picture in.mp4 out.mp4 --frames 15:35 --fps 8
    assert_tones out.mp4 '0 600 0.625 800 1.875 1000 2.5' 0.05
    copy_picture in.mp4 out.mp4 --frames 35:50 --fps 10
    assert_tones out.mp4 '0 1000 0.5 0 1.5' 0.03
    copy_picture in.mp4 out.mp4 --frames 50:60 --fps 10
    assert_tones out.mp4 '0 0 1'
}

@test "a video whose picture and sound start at different times stays in step" {
    make_video late_picture.mkv -vf setpts=PTS+0.5/TB -fps_mode passthrough -c:a flac
    copy_picture late_picture.mkv out.mp4 --frames 20 --fps 10
    assert_tones out.mp4 '0 400 0.5 600 1.5 800 2'
    make_video late_sound.mkv -af asetpts=PTS+0.5/TB -c:a flac -output_ts_offset 7
    copy_picture late_sound.mkv out.mp4 --frames 20 --fps 10
    assert_tones out.mp4 '0 0 0.5 400 1.5 600 2'
    make_video whole.mp4
    ffmpeg -v error -ss 2.5 -i whole.mp4 -c copy trimmed.mp4
    copy_picture trimmed.mp4 out.mp4 --frames 2:12 --fps 10
    assert_tones out.mp4 '0 800 0.3 1000 1'
}

@test "sound that cannot be kept in step gets a warning" {
    make_video uneven.mkv -vf "select='lt(n,10)+not(mod(n,3))'" -fps_mode passthrough -c:a flac
    run -0 copy_picture uneven.mkv out.mp4 --frames 18 --fps 10
    assert_output warning "the sound of uneven.mkv is in step only"
    run -0 copy_picture uneven.mkv out.mp4 --frames 18 --fps 10 --audio no
    assert_empty "$output"
    make_video in.mp4
    run -0 copy_picture in.mp4 out.mp4 --fps 200
    assert_output warning "20 times its speed" "--fps 10"
    assert_equal "$(streams out.mp4)" video,40
}

@test "a video input whose sound cannot be read gives a silent film and a warning" {
    make_video in.mkv -c:a flac
    LC_ALL=C sed s/A_FLAC/A_WHAT/ in.mkv >strange.mkv
    head -c $(($(stat -c %s in.mkv) / 2)) in.mkv >cut.mkv
    local file
    for file in strange.mkv cut.mkv; do
        run -0 copy_picture $file out.mp4 --frames 3
        assert_output "warning: the film is silent" $file "--audio no"
        assert_equal "$(streams out.mp4)" video,3
    done
    run -2 film --frames 3 --audio strange.mkv out.mp4
    assert_output strange.mkv "how its sound is encoded"
}

@test "sound that cannot be used is refused before any frame" {
    echo 'kernel void k(global float *out) { printf("rendered"); out[0] = 0; }' >loud.cl
    film --frames 2 silent.mp4
    make_sound scale.wav 1
    echo words >text.wav
    printf 'ffconcat version 1.0\nfile scale.wav\n' >list.wav
    echo older | tee out.mp4 >out.gif
    refuse() {
        run -2 runcl --size 2x2 --frames 2 loud.cl --audio "$1" "$2"
        assert_output --audio "${@:3}"
        refute_output rendered
        assert_equal "$(cat "$2")" older
    }
    refuse missing.wav out.mp4 missing.wav "No such file"
    refuse silent.mp4 out.mp4 "silent.mp4 has no sound"
    refuse text.wav out.mp4 text.wav "holds no sound"
    refuse list.wav out.mp4 list.wav "holds no sound"
    refuse . out.mp4 "name a file"
    refuse scale.wav out.gif "a GIF has no sound"
    run -5 env TMPDIR=missing runcl --size 64x32 --fps 10 --frames 2 "$FILM" --audio scale.wav out.mp4
    assert_output scale.wav "set TMPDIR"
}

@test "a GIF beside a video is silent, and a pragma's sound lies beside its file" {
    mkdir song
    make_sound song/scale.wav 2
    { echo '#pragma runcl audio scale.wav' && cat "$FILM"; } >song/film.cl
    runcl -q --size 64x32 --fps 10 --frames 15 song/film.cl a.gif a.mp4
    assert_tones a.mp4 '0 400 1 600 1.5'
    film --frames 15 --audio song/scale.wav b.gif b.mp4
    cmp a.mp4 b.mp4
    runcl -q --size 64x32 --fps 10 --frames 15 song/film.cl alone.gif
    cmp alone.gif b.gif
}

@test "a sound's name is never an option, a protocol, a pattern or a command" {
    local name
    make_sound scale.mp3 1
    # shellcheck disable=SC2016 # it must stay text
    for name in -x.wav a:b.mp3 pipe:0 http:x %d a%03d.mp3 'a $(touch x), [b];.mp3'; do
        cp -- scale.mp3 "$name"
        film --frames 5 "--audio=$name" out.mp4
        assert_tones out.mp4 '0 400 0.5'
    done
    [ ! -e x ]
}

@test "two devices give the sound and the quality of one" {
    use_two_devices
    make_video in.mp4
    copy_picture in.mp4 one.mp4 --frames 15:35 --fps 10 --quality 30 -d "${PAIR%,*}"
    copy_picture in.mp4 two.mp4 --frames 15:35 --fps 10 --quality 30 -d "$PAIR"
    assert_tones two.mp4 '0 600 0.5 800 1.5 1000 2'
    cmp one.mp4 two.mp4
}
