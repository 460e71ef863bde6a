# shellcheck disable=SC2016,SC2086 # The shell in a wrapper expands its own script; $signals is a list.
# Runs one attempt's program, given as "$@", keeps its logs and records its exit status, whether
# or not a JVM is alive. Spawner.java sets the upper-case variables.

# A log is fed by a pipe, because a program that opens /dev/stderr would truncate a file, and a
# file has no back-pressure. split passes bytes on as they come, and starts nothing until they do.
keep_log() {
    export LOG="$1" DRAFT="$2"
    exec split -b "$PIECE_BYTES" --filter="$APPEND_SCRIPT"
}

become_program() {
    exec 2>&3 3>&-
    if [ -n "$WRAPPER" ]; then
        # It starts outside the work folder, whose files are the task's to choose.
        cd "$FOLDER" || exit
        exec env -S "-- $WRAPPER" env --default-signal /bin/sh -c \
            'eval "${ENTER_SCRIPT:?it must pass its environment on}"' orrery "$@"
    fi
    trap - $signals
    eval "$ENTER_SCRIPT"
}

# Scripts often signal their own process group, which is this one.
signals='HUP INT QUIT TERM USR1 USR2 ALRM'
trap '' $signals

command -v split >/dev/null || { echo 'split, from coreutils, is not installed'; exit 1; }
mark "$SUPERVISOR_MARK" || exit

# Letting go of the JVM's pipe tells it that the attempt can now be found by its mark. Under
# a wrapper the JVM waits on: for word from enter.sh, or else until the logs say why none came.
[ -z "$WRAPPER" ] || exec 4>&1
exec >/dev/null 2>&1

{
    {
        (become_program "$@")
        { echo "$? $BOOT" && times; } >"$STATUS"
    } | keep_log "$STDOUT" "$NOTES/stdout.cut" 3>&-
} 3>&1 | keep_log "$STDERR" "$NOTES/stderr.cut"
