# shellcheck disable=SC2086,SC3045 # $signals is a list, and POSIX has no ulimit for the mark.
# Runs one attempt's program, given as "$@", keeps its logs and records its exit status, whether
# or not a JVM is alive. Spawner.java sets the upper-case variables.

# Sets the mark that Mark.java describes. The limit is -w to dash, and -x to bash and BusyBox.
mark() {
    ulimit -S -w "$1" 2>/dev/null || ulimit -S -x "$1"
}

# A log is fed by a pipe, because a program that opens /dev/stderr would truncate a file, and a
# file has no back-pressure. split passes bytes on as they come, and starts nothing until they do.
keep_log() {
    export LOG="$1" DRAFT="$2"
    exec split -b "$PIECE_BYTES" --filter="$APPEND_SCRIPT"
}

# The program's variables travel under neutral names, so that neither this shell nor its helpers
# can alter or obey them, and other users cannot read them in a command line. env unpacks them,
# and unlike a shell it has no builtins.
become_program() {
    exec 2>&3 3>&-
    trap - $signals
    cd "$WORK" && mark "$PROGRAM_MARK" || exit 126
    case $1 in
        *=*) set -- "$(command -v nice)" -n 0 -- "$@" ;; # env would take it for a variable.
    esac
    exec env -i -S "-- $VARIABLES" "$@"
}

# Scripts often signal their own process group, which is this one.
signals='HUP INT QUIT TERM USR1 USR2 ALRM'
trap '' $signals

command -v split >/dev/null || { echo 'split, from coreutils, is not installed'; exit 1; }
mark "$SUPERVISOR_MARK" || exit

# Letting go of the JVM's pipe tells it that the attempt can now be found by its mark.
exec >/dev/null 2>&1

{
    {
        (become_program "$@")
        { echo "$? $BOOT" && times; } >"$STATUS"
    } | keep_log "$STDOUT" "$NOTES/stdout.cut" 3>&-
} 3>&1 | keep_log "$STDERR" "$NOTES/stderr.cut"
