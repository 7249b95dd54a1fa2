#!/usr/bin/env bats
# --window, on a display of the test's own, judged by that display's pixels.
# shellcheck disable=SC2154,SC2030,SC2031 # start sets out, err and pid
load helpers
load processes
load live

# open WORD...: starts a display with a window manager, and runcl on it. Sets $window.
open() {
    require Xvfb openbox xdotool xwd convert
    # Mesa's OpenGL on the CPU would only make this slow.
    export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_VIDEODRIVER=x11
    export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: XMODIFIERS=@im=none
    Xvfb -displayfd 4 -screen 0 1024x768x24 -nolisten tcp -noreset 4>display 3>&- 2>/dev/null &
    helpers=("$!")
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY
    HOME=$PWD openbox --sm-disable --startup "touch $PWD/managed" 3>&- >/dev/null 2>&1 &
    helpers+=("$!")
    eventually test -f managed
    start --window "$@"
    eventually find_window
    xdotool windowactivate --sync "$window"
}

find_window() {
    window=$(xdotool search --onlyvisible --name ' - (ready|playing|failed)')
}

has_title() {
    [[ $(xdotool getwindowname "$window") == *"$1"* ]]
}

take_screenshot() {
    xwd -silent -id "$window" | convert xwd:- -depth 8 PNG24:screen.png
}

# shows X,Y R,G,B
shows() {
    take_screenshot && assert_pixel screen.png "$1" "$2" 2>/dev/null
}

has_size() {
    take_screenshot && assert_size screen.png "$1" 2>/dev/null
}

point_at() {
    xdotool mousemove --window "$window" "$1" "$2"
}

@test "the window shows the very pixels of the file, and follows its size and the full screen" {
    open --size 640x360 --frame 1 --tonemap aces "$EXAMPLES/spheres.cl" out.png
    eventually has_title ready
    is_the_file() { take_screenshot && assert_same_picture screen.png out.png 2>/dev/null; }
    eventually is_the_file

    xdotool windowsize "$window" 700 500
    eventually has_size 700x500
    eventually shows 350,20 13,15,19
    run ! shows 2,250 13,15,19
    xdotool key f
    eventually has_size 1024x768
    xdotool key Escape
    eventually has_size 700x500
    xdotool key 1
    is_in_the_middle() {
        take_screenshot && convert screen.png -crop 640x360+30+70 +repage PNG24:middle.png &&
            assert_same_picture middle.png out.png 2>/dev/null
    }
    eventually is_in_the_middle
    xdotool key q
    await_status "$pid"
    pid=
    assert_status 0
}

@test "errors and an endless kernel are told over the last good picture" {
    cp "$LIVE/trouble.cl" a.cl
    open a.cl
    eventually shows 2,2 0,255,0
    sed -i 's/size_t i/oops i/' a.cl
    eventually shows 2,2 76,12,12
    assert_pixel screen.png 240,350 0,255,0
    # White letters.
    assert_that "$(convert screen.png -crop 480x100+0+0 -channel B -separate -threshold 70% -format '%[fx:mean]' info:) > 0.005"
    sed -i 's/oops i/size_t i/; s/trouble=0/trouble=1/' a.cl
    eventually shows 2,2 51,40,12
    has_title rendering
    sed -i 's/trouble=1/trouble=2/; s/gain=1/gain=0.2/' a.cl
    eventually shows 240,350 0,51,0
    assert_pixel screen.png 2,2 51,40,12
    await_error '1 pixel with NaN'
    xdotool key Escape
    eventually shows 2,2 0,51,0
    stop
}

@test "the window has the page's keys, and its mouse" {
    open --frame 1 "$LIVE/panel.cl" # eight times its size
    point_at 84 164
    eventually has_title '10,20: 1 0.5019608 0'
    xdotool mousedown 1
    eventually shows 500,370 10,20,1
    point_at 700 244
    xdotool mouseup 1
    eventually shows 500,370 63,30,0
    xdotool key --delay 0 period period period period period period period period period period comma
    eventually shows 500,10 63,30,10
    xdotool key --delay 0 r bracketright bracketright
    eventually shows 500,10 126,60,2
    xdotool key c
    await_error '--set=mouse=63,30,0,0 --exposure=1 --frame=1'
    xdotool key p bracketleft bracketleft
    point_at 400 10
    eventually shows 500,10 63,30,1
    eventually shows 390,10 126,60,2
    xdotool key p
    eventually shows 390,10 63,30,1
    xdotool key space
    eventually has_title playing
}

@test "drags in the window orbit and pan, and the page agrees" {
    require curl jq
    open --serve "$LIVE/camera.cl" # 512x256
    point_at 100 100
    xdotool mousedown 1 mousemove_relative 64 0 mousemove_relative 64 0 mouseup 1
    eventually shows 10,10 60,100,100
    xdotool click 4
    eventually shows 10,10 64,100,100
    xdotool key d mousedown 1 mousemove_relative 64 128 mouseup 1
    eventually shows 500,10 90,120,50
    assert_equal "$(curl -sS --noproxy '*' "$(head -n 1 "$out")news" | jq -c .values.center)" '[90,120]'
}

@test "a shader in the window gets the keys, and b shows its tab" {
    open "$LIVE/toy.glsl"
    point_at 84 68
    xdotool click 1 key Right Right Right keydown space
    eventually shows 10,370 1,3,1
    xdotool keyup space key ctrl+b
    eventually has_title ', keyboard,'
    xdotool key ctrl+b
    eventually has_title ': 1 3 0 7'
}

@test "--window says what it lacks, and loads SDL only when it is asked for" {
    DISPLAY='' WAYLAND_DISPLAY='' SDL_VIDEODRIVER=offscreen run -2 runcl --window "$LIVE/paint.cl"
    assert_output 'no display' --serve
    run -2 runcl --window --bands "$LIVE/paint.cl"
    assert_output --window --bands
    start --serve "$LIVE/paint.cl"
    await_error 8x6
    run ! grep -q SDL2 "/proc/$pid/maps"
}
