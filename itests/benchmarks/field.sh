# shellcheck shell=bash
# What the benchmarks of deployment share: five nodes from the release archive, each in a network
# namespace and run by an ordinary user, and an operator's machine as host 6. They need root, jq,
# what itests/testbed needs, and the archive: mvn -q -Dquick package.
set -euo pipefail
export LC_ALL=C.UTF-8

cd "$(dirname "$0")/../.."
testbed=$PWD/itests/testbed
export TESTBED=${0##*/}$$
operator=6

note() {
    echo "$(date +%T) $*" >&2
}

die() {
    note "${0##*/}: $*"
    exit 1
}

"$testbed" check
command -v jq >/dev/null || die "install jq first"
archives=(release/target/orrery-*.tar.gz)
[ -f "${archives[0]}" ] || die "build the archive first: mvn -q -Dquick package"

work=$(mktemp -d)
chmod 755 "$work"
# With KEEP=1 the nodes' folders and logs stay.
trap 'jobs -p | xargs -r kill 2>/dev/null || true
    "$testbed" down; if [ -n "${KEEP:-}" ]; then note "kept $work"; else rm -rf "$work"; fi' EXIT
mkdir "$work/orrery"
tar -xzf "${archives[0]}" -C "$work/orrery" --strip-components=1
"$testbed" up $operator

# on HOST COMMAND...: runs a command there, as an ordinary user in that host's own folder.
on() {
    local home=$work/host$1
    [ -d "$home" ] || install -d -o 65534 -g 65534 "$home"
    "$testbed" on "$1" setpriv --reuid 65534 --regid 65534 --clear-groups \
        env -i -C "$home" HOME="$home" ORRERY_CLUSTER="$home/.orrery/cluster" LC_ALL=C.UTF-8 \
        PATH="$work/orrery/bin:$PATH" "${@:2}"
}

# admit HOST NAME OPTIONS...: invites a member, and has it join there.
admit() {
    on $operator orrery invite "${@:2}" >/dev/null
    on "$1" true
    mv "$work/host$operator/$2.invite" "$work/host$1/joining"
    on "$1" orrery join joining >/dev/null
}

# deploy PROFILE: n1 to n3 are candidates, and n4 and n5 workers, with one slot each.
deploy() {
    on $operator orrery init --link-profile "$1" >/dev/null
    for host in 1 2 3; do
        admit $host n$host --role candidate --address 10.77.0.$host --slots 1
    done
    for host in 4 5; do
        admit $host n$host --slots 1
    done
    await 300 "five nodes" is_whole
}

# await SECONDS WHAT COMMAND...: repeats a command until it succeeds.
await() {
    local end=$((SECONDS + $1))
    until "${@:3}"; do
        ((SECONDS < end)) || die "after $1 s, still waiting for $2"
        sleep 1
    done
}

# ask HOST PATH: the answer of that host's own node, which costs the network nothing.
ask() {
    local cluster=$work/host$operator/.orrery/cluster
    "$testbed" on "$1" curl -sf --noproxy '*' -m 20 --cacert "$cluster/authority.pem" \
        --cert "$cluster/credential.pem" "https://localhost:7443$2"
}

# The status of each node that is a mapper, one to a line.
mappers() {
    for host in 1 2 3; do
        ask $host /v1/cluster | jq -c 'select(.mapper)' || true
    done
}

is_whole() {
    mappers | jq -se 'length == 1 and ([.[0].nodes[] | select(.state == "up" and .joined)] | length) == 5' >/dev/null
}

# job HOST NAME: writes standard input to a job file there.
job() {
    on "$1" sh -c "cat >$2"
}

# wire HOST: the bytes that it has sent and received so far.
wire() {
    local sent received
    read -r sent received < <("$testbed" bytes "$1")
    echo $((sent + received))
}
