#!/usr/bin/env bats
# --show: into a pipe, and in a real terminal, which tmux provides.
# shellcheck disable=SC2154 # start sets out; bats' run sets stderr
load helpers
load processes
load live

RED='2;255;0;0' GREEN='2;0;255;0'

setup() {
    common_setup
    export COLORTERM=truecolor COLUMNS=40 LINES=13 TERM=xterm-256color
    unset RUNCL_SHOW
}

teardown() {
    [ ! -S "$XDG_RUNTIME_DIR/tmux" ] || { window capture-pane -p && window kill-server; } || true
    end_own_processes
}

window() {
    tmux -u -f /dev/null -S "$XDG_RUNTIME_DIR/tmux" "$@" 3>&-
}

# open_window COMMAND: types it into a shell.
open_window() {
    require tmux
    window new-session -d -x 80 -y 24 env PS1='prompt$ ' dash -i
    eventually shows 'prompt$'
    window send-keys "$1" Enter
}

shows() {
    window capture-pane -ep | grep -qF -- "$1"
}

# Whether the window is on its other screen, shows its cursor, and wraps lines.
has_flags() {
    [ "$(window display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" = "$1" ]
}

assert_restored() {
    eventually has_flags '0 1 1'
    eventually has_usual_modes
}

has_usual_modes() {
    stty -a -F "$(window display -p '#{pane_tty}')" | grep -q ' icanon iexten echo '
}

has_status_in_row() {
    window capture-pane -p | sed -n "$1p" | grep -q '^a.cl  ready'
}

@test "a picture is fitted to the window, reported, and written if an output is named" {
    run -0 --separate-stderr runcl --show --size 16x4 "$LIVE/paint.cl" out.png
    assert_output "$RED"
    assert_stderr 'out.png, 16x4'
    assert_solid out.png 255,0,0
    # 40 cells that are twice as high as wide
    assert_near "${#lines[@]}" 5 1
    run -0 runcl -q --show --size 4x16 "$LIVE/paint.cl"
    assert_equal "${#lines[@]}" 10
}

@test "the tone curve applies, each frame is drawn, and --probe gives the floats" {
    run -0 runcl -q --show --tonemap srgb -s tint=0.5 --probe 0,0 "$LIVE/paint.cl"
    assert_output '2;188;188;188' 'pixel 0,0: 0.5 0.5 0.5'
    run -0 runcl -q --show --frames 3 -s step=0.2 "$LIVE/count.cl"
    assert_output '2;51;51;51' '2;102;102;102' '2;153;153;153'
}

@test "RUNCL_SHOW chooses the protocol" {
    RUNCL_SHOW=sixel runcl -q --show "$LIVE/paint.cl" >sixel.txt
    RUNCL_SHOW=kitty runcl -q --show "$LIVE/paint.cl" >kitty.txt
    RUNCL_SHOW=iterm runcl -q --show "$LIVE/paint.cl" >iterm.txt
    grep -qE $'^\eP[0-9;]*q' sixel.txt
    grep -q $'^\e_Ga=T' kitty.txt
    grep -q $'^\e]1337;File=' iterm.txt
    # kitty's pixels are plain RGBA
    assert_equal "$(grep -oE 'm=1;[A-Za-z0-9+/]{8}' kitty.txt | head -n 1 | cut -c5- | base64 -d | od -An -tu1 -N4 | xargs)" \
        '255 0 0 255'
    RUNCL_SHOW=braille run -2 runcl --show "$LIVE/paint.cl"
    assert_output braille blocks
}

@test "a terminal that has graphics gets them" {
    require script
    run -0 env -u TMUX -u TERM_PROGRAM -u VTE_VERSION TERM=xterm-kitty \
        script -qec "runcl --show '$LIVE/paint.cl'" /dev/null </dev/null
    assert_output $'\e_Ga=T'
}

@test "slivers and posters are drawn, and a full output is exit 5" {
    local size
    for size in 1x1 100000x1 1x100000; do
        run -0 runcl -q --show --size $size "$LIVE/paint.cl"
        assert_output "$RED"
    done
    run -5 bash -c "runcl --show '$LIVE/paint.cl' >/dev/full"
}

@test "into a pipe, --watch draws once for each save" {
    paint ff0000 >a.cl
    start --watch --show a.cl
    eventually has_lines 10 "$RED" "$out"
    paint 00ff00 >a.cl
    eventually has_lines 10 "$GREEN" "$out"
    stop
    assert_equal "$(wc -l <"$out")" 20
}

@test "a film is drawn over itself, above the report" {
    open_window "runcl --show --frames 3 -s step=0.2 '$LIVE/count.cl'"
    eventually shows '3 frames'
    shows '2;153;153;153'
    run window capture-pane -ep -S -
    refute_output '2;51;51;51'
}

@test "--watch redraws in place, shows errors under the last picture, follows the window, and restores it" {
    paint ff0000 >a.cl
    open_window 'runcl --watch --show --probe 0,0 a.cl out.png; echo "status $?"'
    eventually shows "$RED"
    eventually shows 'pixel 0,0'
    has_flags '1 0 0'
    paint 00ff00 | sed 's/(tint,/(tnit,/' >a.cl
    eventually shows 'a.cl:4:13: error:'
    shows "$RED"
    paint 00ff00 >a.cl
    eventually shows "$GREEN"
    await_colour 0,255,0
    eventually has_status_in_row 23
    window resize-window -x 60 -y 12
    eventually has_status_in_row 11
    window send-keys q
    eventually shows 'status 0'
    assert_restored
}

@test "Ctrl-Z, Ctrl-C and other signals all restore the terminal" {
    paint ff0000 >a.cl
    open_window 'ulimit -c 0; runcl --watch --show a.cl'
    eventually shows "$RED"
    window send-keys C-z
    assert_restored
    eventually shows Stopped
    window send-keys fg Enter
    eventually shows "$RED"
    window send-keys C-c
    assert_restored
    local signal
    for signal in TERM QUIT; do
        eventually has_processes 0
        window send-keys 'runcl --watch --show a.cl' Enter
        eventually shows "$RED"
        own_processes | xargs kill -$signal
        assert_restored
    done
}

@test "animations play and obey the keys, and samples are refined" {
    open_window "runcl --watch --show --fps 1000 '$LIVE/count.cl'"
    eventually shows playing
    eventually shows_matching 'frame [0-9]{2}'
    window send-keys Space r . .
    eventually shows 'ready  8x6  frame 2 '
    window send-keys q
    assert_restored
    window send-keys "runcl --watch --show --samples 2000000000 '$LIVE/speckle.cl'" Enter
    eventually shows_matching 'rendering  8x6  [0-9]{2,} samples  noise 0'
}

shows_matching() {
    window capture-pane -p | grep -qE -- "$1"
}

@test "under tmux, kitty's and iTerm2's variables give blocks" {
    open_window "KITTY_PID=1 TERM=xterm-kitty LC_TERMINAL=iTerm2 runcl --show --size 16x4 '$LIVE/paint.cl'"
    eventually shows "$RED"
}
