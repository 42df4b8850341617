#!/usr/bin/env bash
# Runs Redis and two nodes on this machine until Ctrl-C, in a folder that is then removed. It is `make cluster`.
#
# Usage: [PORTS="NODE NODE"] [REDIS_PORT=PORT] deploy/cluster.sh PROGRAM [FLAG...]
set -eu
program=${1:?give the path of lightsout}
shift
ports=${PORTS:-8081 8082}
redis_port=${REDIS_PORT:-16379}
dir=$(mktemp -d)
redis=
nodes=()

# The nodes stop first, so that they can drain.
stop() {
	trap '' INT TERM
	for pid in ${nodes[@]+"${nodes[@]}"}; do kill "$pid" 2>/dev/null || true; done
	for pid in ${nodes[@]+"${nodes[@]}"}; do wait "$pid" 2>/dev/null || true; done
	if [ -n "$redis" ] && kill "$redis" 2>/dev/null; then wait "$redis" || true; fi
	rm -rf "$dir"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

# await PID FILE TEXT HINT waits until a process has written a text, or shows why it ended first.
await() {
	until grep -qs "$3" "$2"; do
		if ! kill -0 "$1" 2>/dev/null; then
			tail -n 3 "$2" >&2
			echo "$4" >&2
			exit 1
		fi
		sleep 0.1
	done
}

# spawn gives a process a group of its own, so that Ctrl-C reaches only this script.
spawn() {
	set -m
	"$@" </dev/null &
	set +m
}

spawn redis-server --bind 127.0.0.1 --port "$redis_port" --dir "$dir" --appendonly yes --save '' >"$dir/redis.log" 2>&1
redis=$!
await "$redis" "$dir/redis.log" 'Ready to accept' 'Redis did not start. If its port is taken, set REDIS_PORT.'

for port in $ports; do
	spawn "$program" serve --addr "127.0.0.1:$port" --redis "redis://127.0.0.1:$redis_port" --drain 1s "$@" >"$dir/$port.log"
	nodes+=($!)
	await $! "$dir/$port.log" 'http://' 'A node did not start. If its port is taken, set PORTS="9001 9002".'
	echo "Node at http://127.0.0.1:$port (process $!)"
done
echo "Both serve one game: open a room on one, and its link on the other. Ctrl-C stops them."
wait "$redis"
