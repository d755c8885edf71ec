# shellcheck shell=bash
# What the benchmarks on an existing server share. PGHOST, PGPORT, PGUSER and PGPASSWORD name the server.
# They drop and create databases whose names begin with bench_.
set -euo pipefail
export PGHOST=${PGHOST:-127.0.0.1} PGPORT=${PGPORT:-5432} PGUSER=${PGUSER:-postgres}
export PGOPTIONS='-c client_min_messages=warning' LC_NUMERIC=C
unset DVDW_DB
root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
dvdw=${DVDW:-$root/dvdw}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$dvdw" --version >&2

get_url() { echo "jdbc:postgresql://$PGHOST:$PGPORT/$1?user=$PGUSER${PGPASSWORD:+&password=$PGPASSWORD}"; }
sql() { psql -XqAt -v ON_ERROR_STOP=1 "$@"; }
recreate_database() { dropdb --if-exists --force "$1" && createdb "$@"; }

# Prints a command's whole-process seconds and peak megabytes. Its own output shows only if it fails.
time_command() {
    sql -c checkpoint postgres
    command time -f '%e %M' -o "$work/time" "$@" >"$work/output" 2>&1 || { cat "$work/output" >&2 && return 1; }
    awk '{ printf "%s %d\n", $1, $2 / 1024 }' "$work/time"
}

simulate() { "$dvdw" simulate --home "$work/simulator" --out "$(get_url "$1")" "${@:2}" >/dev/null 2>&1; }
warehouse=(--home "$work/home" --db "$(get_url bench_dvdw)")
time_load() { time_command "$dvdw" load "$(get_url bench_source)" "${warehouse[@]}"; }
query_warehouse() { "$dvdw" sql "$1" --format csv "${warehouse[@]}" | tail -n 1 | tr -d '\r' | tr , ' '; }

# The last batch's seconds in the sources, and from there to its publication.
print_phase_seconds() {
    query_warehouse "
        select round(extract(epoch from landed - started_at), 2), round(extract(epoch from finished_at - landed), 2)
        from etl.batch, lateral (
            select min(started_at) from etl.step_run as run where run.batch_id = batch.batch_id and step like 'stage %'
        ) as staging (landed)
        order by batch_id desc limit 1"
}
