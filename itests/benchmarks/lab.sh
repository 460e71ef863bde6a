# shellcheck shell=bash
# What benchmarks share: a scratch cluster, pinned nodes, an owner's load and the rows of a table.
set -euo pipefail
export LC_ALL=C.UTF-8

for tool in jq taskset; do
    command -v "$tool" >/dev/null || { echo "${0##*/}: install $tool first" >&2 && exit 2; }
done
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
export ORRERY_CLUSTER=$work/cluster
loops=()
trap 'unload; ./orrery down >/dev/null 2>&1 || true; rm -rf "$work"' EXIT

# The first two cores that this shell may use.
mapfile -t cores < <(taskset -pc $$ | jq -R '
    [split(" ")[-1] | split(",")[] | split("-") | map(tonumber) | range(.[0]; .[-1] + 1)][:2][]')
((${#cores[@]} == 2)) || { echo "${0##*/}: two cores are needed" >&2 && exit 2; }

note() {
    echo "${0##*/}: $*" >&2
}

# row WHAT MEASURED BASELINE TARGET: a row of the table that `all` prints.
row() {
    printf '| %s | %s | %s | %s |\n' "$@"
}

# calc DECIMALS EXPRESSION
calc() {
    printf "%.${1}f" "$(jq -n "$2")"
}

pid_of() {
    ./orrery status --json | jq ".nodes[] | select(.id == \"$1\").pid"
}

mapper_url() {
    ./orrery status --json | jq -r '.mapper as $mapper | .nodes[] | select(.id == $mapper).url'
}

# seconds JOB: runs it, and prints the time from its acceptance to its end.
seconds() {
    ./orrery run "$1" --out "$work/out" --json 2>"$work/progress" | jq -e 'select(.state == "done").seconds' ||
        { tail "$work/progress" >&2 && return 1; }
    rm -rf "$work/out"
}

# call CURL-ARGUMENT...: asks the cluster over HTTP, which costs far less than a command's JVM.
call() {
    curl -fL --retry 20 --retry-delay 1 --no-progress-meter --noproxy '*' --cacert "$ORRERY_CLUSTER/authority.pem" \
        --cert "$ORRERY_CLUSTER/credential.pem" "$@"
}

# api PATH [OPTION...]: the same at $url.
api() {
    call "${url:?}/v1/$1" "${@:2}"
}

await_all() {
    until api cluster | jq -e '.jobs | all(.state == "done")' >/dev/null; do sleep 0.25; done
}

# Functions of jq that make the body of PUT /v1/jobs/ID.
# shellcheck disable=SC2016,SC2034 # They are jq's variables, and the benchmarks use this.
submission='
    def task($id; $run; $inputs): {id: $id, inputs: [{from: $inputs[], bytes: 0}], modes: [{
        members: 1, command: ["sh", "-c", $run], files: [], needs: [], secondsOn: {},
        demand: {slots: 1, memoryBytes: 0, devices: {}}}]};
    def submission($name; $tasks): {format: 1, job: {name: $name, priority: "medium", params: {}, files: {}, tasks: $tasks}};'

# trifles COUNT: prints a job of that many independent tasks that do nothing.
trifles() {
    echo "tasks: [{id: t, each: $1, run: [/bin/true]}]"
}

# pin NODE CORES: keeps a node, and so its tasks, to some cores.
pin() {
    taskset -apc "$2" "$(pid_of "$1")" >/dev/null
}

# load THREADS CORES [setsid]: starts busy loops, in this session or in one each.
load() {
    for ((loop = 0; loop < $1; loop++)); do
        ${3:-} taskset -c "$2" sh -c 'while :; do :; done' &
        loops+=($!)
    done
}

unload() {
    if ((${#loops[@]})); then
        kill "${loops[@]}"
        wait "${loops[@]}" 2>/dev/null || true
    fi
    loops=()
}

# burn SECONDS: prints a command that keeps one core of this machine busy for about that long.
burn() {
    echo "awk 'BEGIN { for (i = 0; i < $(jq -n "$1 * $steps_per_second | round"); i++) s += i % 7 }'"
}

began=$EPOCHREALTIME
awk 'BEGIN { for (i = 0; i < 2e7; i++) s += i % 7 }'
steps_per_second=$(jq -n "2e7 / ($EPOCHREALTIME - $began)")
