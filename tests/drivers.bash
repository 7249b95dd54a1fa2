# Runs runcl on drivers that tests/drivers/disguise.c watches or disguises. Load it after helpers.

# disguised [VARIABLE=VALUE]... COMMAND...
disguised() {
    require disguise.so || return
    env LD_PRELOAD="$(command -v disguise.so)" "$@"
}

# launches KERNEL OPTION...: "ITEMS GROUP REQUIRED_GROUP" for each launch of that kernel.
launches() {
    rm -f launches.log
    disguised DISGUISE_LOG="$PWD/launches.log" runcl -q "${@:2}" || return
    sed -n "s/^$1 //p" launches.log
}
