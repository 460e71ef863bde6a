#!/bin/bash
# Stands in for each of Slurm's commands, by the name that it is called by, where a test needs a
# state that a real controller gives only by chance. FakeSlurm.java says what its files mean.
set -u
site=${0%/*}
command=${0##*/}
[[ " $* " == *" --test-only "* ]] || echo "$command $*" >>"$site/calls"

if [ -e "$site/down" ]; then
    echo "$command: error: Unable to contact slurm controller (connect failure)" >&2
    exit 1
fi

# set_state ID STATE [WAIT_STATUS]
set_state() {
    echo "$2|${3:-0}|N/A|None" >"$site/jobs/$1/.state" && mv "$site/jobs/$1/.state" "$site/jobs/$1/state"
}

# run ID SCRIPT ARGUMENT...
run() {
    local id=$1 status
    shift
    while [ -e "$site/hold" ] && [ ! -e "$site/jobs/$id/ended" ]; do sleep 0.05; done
    [ -d "$site/jobs/$id" ] && [ ! -e "$site/jobs/$id/ended" ] || return
    echo c1 >"$site/jobs/$id/nodes"
    set_state "$id" RUNNING
    setsid bash "$@" &
    echo $! >"$site/jobs/$id/group"
    wait $!
    status=$?
    if [ -e "$site/jobs/$id/ended" ]; then
        set_state "$id" "$(<"$site/jobs/$id/ended")"
    elif ((status == 0)); then
        set_state "$id" COMPLETED
    else
        set_state "$id" FAILED $((status << 8))
    fi
}

case $command in
    sbatch)
        if [ -e "$site/refusal" ]; then
            cat "$site/refusal" >&2
            exit 1
        fi
        if [[ $* == *--cpus-per-gpu*--cpus-per-task* ]]; then
            echo 'sbatch: fatal: --cpus-per-task, --tres-per-task=cpu:#, and --cpus-per-gpu are mutually exclusive' >&2
            exit 1
        fi
        [[ " $* " != *" --test-only "* ]] || exit 0
        id=$(grep -c ^sbatch "$site/calls")
        mkdir -p "$site/jobs/$id"
        echo main >"$site/jobs/$id/partitions"
        : >"$site/jobs/$id/nodes"
        while [[ $1 == -* ]]; do
            [[ $1 != --partition=* ]] || echo "${1#*=}" >"$site/jobs/$id/partitions"
            [[ $1 != --job-name=* ]] || echo "${1#*=}" >"$site/jobs/$id/name"
            shift
        done
        set_state "$id" PENDING
        run "$id" "$@" </dev/null >/dev/null 2>&1 &
        if [ -e "$site/mute" ]; then
            echo 'sbatch: error: Batch job submission failed: Socket timed out on send/recv operation' >&2
            exit 1
        fi
        echo "Submitted batch job $id"
        ;;
    squeue)
        for job in "$site"/jobs/*; do
            [ -e "$job/state" ] || continue
            # The state first, since the other files are written before it.
            state=$(<"$job/state")
            echo "$(<"$job/name")|${job##*/}|$(<"$job/partitions")|$(<"$job/nodes")|$state"
        done
        ;;
    scancel)
        for id in "${@:2}"; do
            [ -e "$site/jobs/$id/ended" ] || echo CANCELLED >"$site/jobs/$id/ended"
            if [ -e "$site/jobs/$id/group" ]; then
                set_state "$id" COMPLETING
                kill -TERM -- "-$(<"$site/jobs/$id/group")" || true
            else
                set_state "$id" CANCELLED
            fi
        done
        ;;
    scontrol)
        if [ -e "$site/private" ]; then
            echo 'slurm_load_partitions error: Access/permission denied' >&2
            exit 1
        fi
        echo 'PartitionName=main Default=YES State=UP'
        echo 'NodeName=c1 Arch=x86_64 CPUTot=8 OS=Linux RealMemory=1000 State=IDLE Partitions=main'
        ;;
esac
