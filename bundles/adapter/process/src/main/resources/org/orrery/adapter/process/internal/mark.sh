# shellcheck disable=SC3045 # POSIX has no ulimit for the mark.
# Precedes supervise.sh and enter.sh.

# Sets the mark that Mark.java describes. The limit is -w to dash, and -x to bash and BusyBox.
mark() {
    ulimit -S -w "$1" 2>/dev/null || ulimit -S -x "$1"
}
