# Becomes an attempt's program, given as "$@", where the supervisor cannot do that itself. Under a
# wrapper this runs inside it, so the wrapper neither obeys the program's variables nor carries its
# mark, and is spared the program's signals.

cd "$WORK" && mark "$PROGRAM_MARK" || exit 126

# An empty line tells the JVM that the wrapper has done its part. The JVM may be gone by now.
if [ -n "$WRAPPER" ]; then
    true 2>/dev/null >&4 || { echo 'it must leave descriptor 4 open' >&2; exit 126; }
    (trap '' PIPE; echo >&4) 2>/dev/null
    exec 4>&-
fi

# The program's variables travel under neutral names, so that neither this shell nor its helpers
# can alter or obey them, and other users cannot read them in a command line. env unpacks them,
# and unlike a shell it has no builtins.
case $1 in
    *=*) set -- "$(command -v nice)" -n 0 -- "$@" ;; # env would take it for a variable.
esac
exec env -i -S "-- $VARIABLES" "$@"
