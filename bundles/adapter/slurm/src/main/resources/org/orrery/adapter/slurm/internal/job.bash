#!/bin/bash
# The batch script of every attempt. $1 is the attempt's berth, and $2 half the limit of a log.
# All that it has to say goes into files there, which Berth.java reads.

cd -- "$1" || exit 78

# Only one job ever runs an attempt, and none once the node has called it off by making this first.
if ! mkdir claim; then
    [ -d claim ] && exit 0
    exit 78
fi

export ORRERY_BERTH=$PWD
piece_bytes=$2

# Once a log has had two pieces, each further one pushes out all but the last.
# shellcheck disable=SC2016 # split's shell expands these.
add_piece='
    if [ "$FILE" != xaa ] && [ "$FILE" != xab ]; then
        { echo "[orrery: earlier output was cut]"; tail -c "$PIECE" "$LOG"; } >"$LOG.cut"
        mv -f "$LOG.cut" "$LOG"
    fi
    cat >>"$LOG" || cat >/dev/null'

keep_log() {
    trap '' HUP INT QUIT TERM USR1 USR2 ALRM
    SHELL=/bin/sh LOG=$1 PIECE=$piece_bytes exec split -b "$piece_bytes" --filter="$add_piece"
}

# The program and all that descends from it, wherever those have been re-parented.
processes() {
    grep -lszxF "ORRERY_CHECKPOINT=$PWD/checkpoint" /proc/[0-9]*/environ | cut -d/ -f3
}

signal_all() {
    processes | xargs -r kill "-$1"
}

# kill_after TENTHS
kill_after() {
    local tenths=$1
    while [ -n "$(processes)" ] && ((tenths > -50)); do
        ((tenths-- > 0)) || signal_all KILL
        sleep 0.1
    done
}

# Slurm signals the program too, but only the node knows a shorter grace than the site's KillWait.
# This ends with its standard input.
enforce_grace() {
    local tenths
    trap '' HUP INT QUIT USR1 USR2 ALRM
    trap 'note_signal; ! read -r tenths <stop || kill_after "$tenths"' TERM
    until read -rt 1 _ || (($? <= 128)); do :; done
}

# shellcheck disable=SC2317 # Traps call it.
note_signal() {
    [ -e signalled ] || : >signalled
}

# A signal that reaches this, in a session of its own, is not the program's own "kill 0".
# shellcheck disable=SC2016 # The inner shell expands it.
exec 6> >(exec setsid bash -c 'trap ": >swept" TERM; until read -rt 1 _ || (($? <= 128)); do :; done')
exec 5> >(enforce_grace 6>&-)
exec 3> >(keep_log stdout 5>&- 6>&-)
keepers=("$!")
exec 4> >(keep_log stderr 3>&- 5>&- 6>&-)
keepers+=("$!")

# In the foreground, since bash's wait can lose a status that comes with a signal.
trap note_signal TERM
trap : HUP INT QUIT USR1 USR2 ALRM
read -r began _ </proc/uptime
/bin/sh launch </dev/null >&3 2>&4 3>&- 4>&- 5>&- 6>&-
status=$?
read -r ended _ </proc/uptime
times >spent
exec 3>&- 4>&- 5>&-

signal_all TERM
kill_after 20

# Slurm signals children first, and a program may end with 0 on that. By now this script has heard.
sleep 0.2
for ((tenths = 20; tenths > 0; tenths--)); do
    kill -0 "${keepers[@]}" || break
    sleep 0.1
done

if ((status == 0)) && ! find work/out -type f -exec sync {} +; then
    [ ! -d work/out ] || status=74
fi
{ echo "$status $began $ended" && tail -n 1 spent; } >status.part && mv status.part status
exit $((status != 0))
