# shellcheck disable=SC2086,SC2154,SC2163 # $orrery_signals is a list. Shell.java sets the settings.
# Runs attempts one after another, as the orders that follow this script on standard input say. It
# keeps their logs and records their exit statuses, whether or not a JVM is alive.
#
# Descriptor 3 takes reports to the JVM. 4 is the leash, a pipe that only the JVM holds open.
# 5 and 6 are the programs' standard output and error.

# A log is fed by a pipe, because a program that opens /dev/stderr would truncate a file, and a
# file has no back-pressure. Until the JVM drops the leash or dies, it empties the pipe itself after
# each attempt. From then on there is no further order, so the supervisor stays in the last one's
# folder. split passes bytes on as they come, and starts nothing until they do.
keep_log() {
    exec >/dev/null 2>&1 5<&0
    echo "$1" >&3
    read -r _ <&4
    echo loose >&3
    exec 3>&- 4<&- 5<&-
    export SHELL=/bin/sh PATH="$orrery_tools" PIECE_BYTES="$orrery_piece_bytes" \
        LOG="/proc/$$/cwd/$1" DRAFT="/proc/$$/cwd/$orrery_notes$1.cut"
    exec split -b "$PIECE_BYTES" --filter="$orrery_append"
}

# The first order, which comes once both keepers have reported.
connect() {
    exec 5>"/proc/$orrery_stdout/fd/5" 6>"/proc/$orrery_stderr/fd/5" 4<&- >/dev/null 2>&1
    trap 'exec 5>&- 6>&-; wait' EXIT
}

# attend FOLDER MARK SPENT ROLE...: the order for an attempt. ROLE is one of the two below.
attend() {
    { cd "$1" && mark "$2"; } 2>&3 || exit
    orrery_spent=$3
    shift 3
    [ "$1" = as_wrapper ] || echo >&3
    (exec </dev/null >&5 2>&6 5>&- 6>&- && "$@")
    { echo "$? $orrery_boot $orrery_spent" && times; } >"${orrery_notes}status-1"
    echo ended >&3
}

# as_program FOLDER MARK NAME=VALUE... -- COMMAND...
as_program() {
    exec 3>&-
    trap - $orrery_signals
    cd "$1" && mark "$2" || exit 126
    shift 2
    become "$@"
}

# as_wrapper NAME=VALUE... -- COMMAND...: it stays outside the work folder, whose files are the
# task's to choose, and enter.sh reports the start in the supervisor's stead.
as_wrapper() {
    exec 4>&3 3>&-
    become "$@"
}

become() {
    unset OLDPWD
    while [ "$1" != -- ]; do
        export "$1"
        shift
    done
    shift
    exec "$@"
}

# Scripts often signal their own process group, which is this one. PIPE comes of the JVM's death.
orrery_signals='HUP INT QUIT TERM USR1 USR2 ALRM PIPE'
trap '' $orrery_signals

exec 3>&1 4<"/proc/$$/fd/2"
PATH=$orrery_tools command -v split >/dev/null || { echo 'split, from coreutils, is not installed'; exit 1; }
: | keep_log stdout &
orrery_stdout=$!
: | keep_log stderr &
orrery_stderr=$!
