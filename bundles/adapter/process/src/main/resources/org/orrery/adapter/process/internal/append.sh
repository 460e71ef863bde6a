# shellcheck disable=SC2015 # The fallback is for a failure of either step.
# Appends one piece of a stream to $LOG, which holds two pieces at most. split runs this for each
# piece in turn, and calls the first two xaa and xab.

mark_cut() {
    echo '[orrery: earlier output was cut]'
}

case $FILE in
    xaa | xab) ;;
    *)
        # Readers see the old log or the new one. On a full disk, only the mark is kept.
        { mark_cut && tail -c "$PIECE_BYTES" "$LOG"; } >"$DRAFT" && mv -f "$DRAFT" "$LOG" ||
            { rm -f "$DRAFT"; mark_cut >"$LOG"; }
        ;;
esac

# A log that cannot be written must not block or break the program.
cat >>"$LOG" || exec cat >/dev/null
