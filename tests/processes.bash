# For tests that start runcl in the background or watch its processes. Load it after helpers.

# eventually COMMAND...: tries for a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "never true: $*" || return
        sleep 0.02
    done
}

# The ids of this test's live runcl processes, which have its private runtime folder in their environment.
own_processes() {
    local folder name
    for folder in /proc/[0-9]*; do
        read -r name 2>/dev/null <"$folder/comm" || continue
        if [ "$name" = runcl ] && grep -qszxF "XDG_RUNTIME_DIR=$XDG_RUNTIME_DIR" "$folder/environ"; then echo "${folder#/proc/}"; fi
    done
}

has_processes() {
    [ "$(own_processes | wc -l)" -eq "$1" ]
}

end_own_processes() {
    own_processes | xargs -r kill -KILL 2>/dev/null || true
}

# Whether a process has the file that its worker logs to, and so has sent a request.
has_sent_request() {
    [ -n "$(find "/proc/$1/fd" -lname '*driver log*' 2>/dev/null)" ]
}

# assert_files NAME...: the folder holds these and nothing else, hidden files included.
assert_files() {
    assert_equal "[$(find . -mindepth 1 -printf '%P\n' | sort | xargs)]" "[$(printf '%s\n' "$@" | sort | xargs)]"
}

# await_status PID, for a job of this shell; sets $status.
# shellcheck disable=SC2034 # assert_status reads it
await_status() {
    status=0
    wait "$1" || status=$?
}
