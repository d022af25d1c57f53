#!/bin/sh
# Writes one shard of an enumeration to $RESULTS/shard-NNNN.txt, a configuration a line.
# The file appears only once it is whole. Needs curl and a POSIX shell.
#
# Exits with 2 if the service refuses the request, and with 1 if it fails or stays unavailable.
set -eu

fail() {
  echo "$2" >&2
  exit "$1"
}

: "${SERVICE_URL:?is the address of the service}"
: "${PROBLEM:?is a JSON object with the shape, radix and group}"
: "${SHARD_COUNT:?is the number of shards}"
: "${JOB_COMPLETION_INDEX:?is the shard to write, from 0}"
: "${RESULTS:?is the folder to write to}"
: "${FORM:=number}" "${PAGE_SIZE:=100000}" "${ATTEMPTS:=100}" "${TOKEN:=}"
command -v curl >/dev/null || fail 2 "curl is not on PATH"

scratch=$(mktemp -d)
# A retried pod may overlap with the one it replaces, so each writes under a name of its own.
partial=$RESULTS/.partial-$(uname -n)-$$
trap 'rm -rf "$scratch" "$partial"' EXIT
trap 'exit 1' INT TERM
: >"$partial"

# In a file, the token stays out of the process list. A Secret made from a file ends in a line break.
: >"$scratch/authorization"
[ -z "$TOKEN" ] || printf 'Authorization: Bearer %s' "$TOKEN" | tr -d '\r\n' >"$scratch/authorization"

# header NAME prints that header of the last answer, if it is a number.
header() {
  grep -i "^$1: *[0-9]" "$scratch/headers" | tr -cd '0-9'
}

# post ROUTE FIELDS sends the problem with more fields, and leaves the answer in $scratch.
# Every attempt opens a new connection, which the Service may give to another replica.
post() {
  attempt=1
  while :; do
    : >"$scratch/headers"
    status=$(curl --silent --show-error --connect-timeout 10 --max-time 300 --write-out '%{http_code}' \
      --header "@$scratch/authorization" --dump-header "$scratch/headers" --output "$scratch/body" \
      --data "{$2,${PROBLEM#*\{}" "$SERVICE_URL/v1/symmetry/$1") || status="no whole answer"
    case $status in
      200) return ;;
      429 | 502 | 503 | 504 | "no whole answer") ;;
      4??) fail 2 "$1: $status $(cat "$scratch/body")" ;;
      *) fail 1 "$1: $status $(cat "$scratch/body")" ;;
    esac
    [ "$attempt" -lt "$ATTEMPTS" ] || fail 1 "$1: $status; giving up after $attempt attempts"
    pause=$(header Retry-After)
    echo "$1: $status; retrying in ${pause:=2} s" >&2
    sleep "$pause"
    attempt=$((attempt + 1))
  done
}

# boundary NAME prints "from" or "to" of this shard. It stays text, since it may exceed 64 bits.
boundary() {
  grep -o "\"$1\": *\"[0-9]*\"" "$scratch/body" | sed -n "$((JOB_COMPLETION_INDEX + 1))p" | tr -cd '0-9'
}

# Boundaries depend on the request alone, so every pod gets the same ones.
post shards "\"count\":$SHARD_COUNT"
from=$(boundary from)
to=$(boundary to)
[ -n "$from" ] || fail 2 "there is no shard $JOB_COMPLETION_INDEX among $SHARD_COUNT"

# A page may be empty. Only a missing Gridwright-Next ends the shard.
pages=0
while [ -n "$from" ]; do
  post 'enumerate?output=text' "\"from\":\"$from\",\"to\":\"$to\",\"limit\":$PAGE_SIZE,\"form\":\"$FORM\""
  cat "$scratch/body" >>"$partial"
  from=$(header Gridwright-Next)
  pages=$((pages + 1))
done

result=$RESULTS/$(printf 'shard-%04d.txt' "$JOB_COMPLETION_INDEX")
mv "$partial" "$result"
echo "$result: $(wc -l <"$result") classes in $pages pages"
