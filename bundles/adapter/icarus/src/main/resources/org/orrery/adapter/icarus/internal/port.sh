#!/bin/sh
# The port of an emulated board.
#   port          streams standard input through the loaded design, to standard output
#   port upset    flips a bit of the configuration memory, as a particle would
set -eu
cd "$(dirname "$0")"

test -f design.vvp || { echo 'the board has no design loaded' >&2; exit 1; }

case ${1-} in
    '')
        # The design's own $display goes to standard error, and the harness writes to descriptor 3.
        exec vvp -n design.vvp 3>&1 >&2
        ;;
    upset)
        printf '%02x\n' $((0x$(cat pins) ^ 0x10)) >"pins.$$"
        mv -f "pins.$$" pins
        ;;
    *)
        echo 'usage: port [upset]' >&2
        exit 2
        ;;
esac
