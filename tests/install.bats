# What a user gets from the last commit: a tarball, a clone and an installation.
load helpers

# Unoptimised, for speed. The quotes, the backslash and the trigraph must reach --version as they are.
FLAGS="-O0 -DNOTE='\"a\\b, ??/c\"'"

# With none of the settings of the make that runs the tests.
fresh_make() {
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u BUILD_TYPE -u CFLAGS -u LDFLAGS make -s -j2 "$@"
}

# Installs from the tarball, then moves the sources away from where they were built.
setup_file() {
    common_setup
    if ! command -v make >/dev/null || [ ! -e "$ROOT/.git" ]; then return 0; fi
    export STAGE="$PWD/the stage" UNPACKED=$PWD/moved
    fresh_make -C "$ROOT" dist TARBALL="$PWD/source.tar.gz"
    tar xf source.tar.gz
    fresh_make -C runcl-*/ all install CFLAGS="$FLAGS" DESTDIR="$STAGE" PREFIX=/opt/runcl
    mv runcl-*/ "$UNPACKED"
}

setup() {
    [ -n "${STAGE:-}" ] || skip_without "make and a git checkout"
    common_setup
    PREFIX=$STAGE/opt/runcl
    PATH=$PREFIX/bin:$PATH
}

long_options() {
    runcl --help | grep -oE -- '^ +(-., )?--[a-z0-9-]+' | grep -oE -- '--.*' | sort
}

# completions WORD...: what Bash offers for the last word.
completions() {
    # shellcheck source=lib/packaging/completion.bash
    source "$PREFIX/share/bash-completion/completions/runcl"
    COMP_WORDS=(runcl "$@") COMP_CWORD=$#
    _runcl runcl "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}" | sort
}

@test "the installed program renders, and holds the kernel library" {
    assert_equal "$(command -v runcl)" "$PREFIX/bin/runcl"
    { echo '#include <runcl/noise.h>' && cat "$CASES/unguarded.cl"; } >library.cl
    runcl --size 5x3 library.cl out.png
    assert_solid out.png 255,128,0
}

@test "--version gives the build type and the flags as they were typed" {
    run -0 runcl --version
    assert_output release "$FLAGS"
}

@test "the man page formats cleanly and has every option of --help" {
    require man
    LC_ALL=C MANWIDTH=200 run -0 --separate-stderr man --warnings -l "$PREFIX/share/man/man1/runcl.1"
    # shellcheck disable=SC2154 # set by run
    assert_empty "$stderr"
    assert_output "EXIT STATUS" "--size WxH"
    assert_equal "$(grep -oE -- '^ {7}(-., )?--[a-z0-9-]+' <<<"$output" | grep -oE -- '--.*' | sort)" "$(long_options)"
}

@test "completion offers every option of --help, and their choices" {
    assert_equal "$(completions --)" "$(long_options)"
    assert_equal "$(completions --compr)" --compression
    assert_equal "$(completions --compression '' | xargs)" "fast small"
    assert_equal "$(completions --compression = s)" small
    assert_empty "$(completions --size 4x4 sha)"
}

@test "uninstall removes all that install wrote" {
    cp -r "$STAGE" stage
    assert_equal "$(find stage -type f | wc -l)" 3
    fresh_make -C "$UNPACKED" uninstall DESTDIR="$PWD/stage" PREFIX=/opt/runcl
    assert_empty "$(find stage -type f)"
}

@test "an object is rebuilt when the flags change, and only then" {
    local object=build/debug/lib/base/error.o
    run -0 fresh_make -C "$UNPACKED" BUILD_TYPE=debug "$object"
    assert_output error.c
    run -0 fresh_make -C "$UNPACKED" BUILD_TYPE=debug "$object"
    refute_output error.c
    run -0 fresh_make -C "$UNPACKED" BUILD_TYPE=debug CFLAGS=-O1 "$object"
    assert_output error.c
}

@test "make names a missing library, and the cure" {
    PKG_CONFIG_LIBDIR=$PWD PKG_CONFIG_PATH='' run -2 fresh_make -C "$UNPACKED"
    assert_output OpenCL "make setup"
}

@test "a clone builds with plain make and renders the demo" {
    git clone -q "file://$ROOT" "a clone"
    fresh_make -C "a clone" CFLAGS=-O0
    "a clone/runcl" --size 32x24 --samples 2 "a clone/examples/pathtracer.cl" out.png
    assert_size out.png 32x24
    assert_that "$(pngprobe mean out.png | cut -d, -f1) > 10"
    run -0 git -C "a clone" status --porcelain
    assert_empty "$output"
}

# mock_apt UNKNOWN RETIRED: a system with only make installed, whose apt has never heard of one package and
# has no version of another. Like the real one, it installs nothing if asked for either.
mock_apt() {
    mkdir mocks
    export UNKNOWN=$1 RETIRED=$2
    cat >mocks/dpkg-query <<'END'
#!/usr/bin/env bash
[ "${*: -1}" = make ] && echo installed
END
    cat >mocks/apt-cache <<'END'
#!/usr/bin/env bash
case $2 in
"$UNKNOWN") ;;
"$RETIRED") printf '%s:\n  Installed: (none)\n  Candidate: (none)\n' "$2" ;;
*) printf '%s:\n  Installed: (none)\n  Candidate: 1.0-1\n' "$2" ;;
esac
END
    cat >mocks/apt-get <<'END'
#!/usr/bin/env bash
[[ " $* " != *" $UNKNOWN "* && " $* " != *" $RETIRED "* ]] || exit 100
[ "$2" != install ] || echo " $* " >installed
END
    printf '#!/bin/sh\nexec "$@"\n' >mocks/sudo
    chmod +x mocks/*
    PATH=$PWD/mocks:$PATH
}

@test "setup goes on without a test package that the system lacks, and names it" {
    mock_apt oclgrind pngcheck
    run -0 sh "$ROOT/lib/packaging/setup.sh" build test
    assert_output "not offer oclgrind" "not offer pngcheck" skipped
    run -0 cat installed
    assert_output " gcc " " bats "
    refute_output " make " " shellcheck "
}

@test "setup stops without a build package, and installs nothing" {
    mock_apt oclgrind libisal-dev
    run -1 sh "$ROOT/lib/packaging/setup.sh" build test
    assert_output "libisal-dev, which the build needs"
    [ ! -e installed ]
}
