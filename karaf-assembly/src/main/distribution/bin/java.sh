# shellcheck shell=sh
# What the scripts in this folder share. Sets $java, and a locale in which it reads UTF-8.

fail() {
    printf 'orrery: %s\n' "$1" >&2
    exit 2
}

case ${home:?} in
*:*) fail "Java cannot run from $home, which has a colon in its path" ;;
esac

if [ -n "${JAVA_HOME:-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
else
    java=$(command -v java) || fail "no java on the PATH: install Java 17 or 21, or set JAVA_HOME"
fi

# Java 17 takes the encoding of file names and arguments from the locale. A warning here means that
# part of the locale is not installed, and then Java ignores all of it.
if [ "$(locale charmap 2>&1)" != UTF-8 ]; then
    export LC_ALL=C.UTF-8
fi

# become_java ARCHIVE ARGUMENT...: ARCHIVE holds parsed classes, if orrery-prime has left it. Another
# Java than the one that wrote it quietly ignores it.
become_java() {
    archive=$1
    shift
    if [ -f "$archive" ]; then
        set -- "-XX:SharedArchiveFile=$archive" '-Xlog:cds*=off:stderr' "$@"
    fi
    exec "$java" "@$home/bin/java.options" "$@"
}
