# shellcheck shell=bash disable=SC2154 # verify-deployments sets $scratch; servers.sh sets $port and $four_beepers
# Buildah builds and runs the Dockerfile with no daemon and no registry, in a store of its own.

# make_builder stands in for the golang image: the local Go, and a shell for RUN.
make_builder() {
  local container library
  container=$("${buildah[@]}" from scratch)
  "${buildah[@]}" copy --quiet "$container" "$(realpath "$(go env GOROOT)")" /usr/local/go
  "${buildah[@]}" copy --quiet "$container" "$(realpath "$(command -v busybox)")" /bin/sh
  for library in $(ldd "$(command -v busybox)" 2>/dev/null | grep -o '/[^ ]*'); do
    "${buildah[@]}" copy --quiet "$container" "$(realpath "$library")" "$library"
  done
  # Modules come from this machine's cache, read as a proxy, and are still checked against go.sum.
  "${buildah[@]}" config --env PATH=/usr/local/go/bin:/bin --env GOPATH=/go --env GOTMPDIR=/go \
    --env GOPROXY=file:///modules --env GOCACHE=/cache "$container"
  "${buildah[@]}" commit --quiet --rm "$container" localhost/builder >/dev/null
}

verify_image() {
  local buildah=(buildah --root "$scratch/images" --runroot "$scratch/run" --storage-driver vfs) container entrypoint
  go mod download
  make_builder
  "${buildah[@]}" build --isolation chroot --pull-never --tag localhost/gridwright \
    --build-arg BUILDER=localhost/builder --build-arg VERSION=v0.0.0-verify \
    --volume "$(go env GOMODCACHE)/cache/download:/modules:ro" --volume "$(go env GOCACHE):/cache" . >"$scratch/build.log" 2>&1 ||
    fail "the Dockerfile does not build: $(tail -n 5 "$scratch/build.log")"
  ok "the Dockerfile builds"

  "${buildah[@]}" inspect --type image localhost/gridwright | jq .OCIv1.config >"$scratch/image.json"
  expect "the image is set to listen on :8080" "$(jq '.Env | any(. == "GRIDWRIGHT_ADDR=:8080")' "$scratch/image.json")" true
  container=$("${buildah[@]}" from --pull-never localhost/gridwright)
  entrypoint=$(jq -r '.Entrypoint[0]' "$scratch/image.json")

  pick_port
  start container "${buildah[@]}" run --isolation chroot --env "GRIDWRIGHT_ADDR=127.0.0.1:$port" "$container" -- "$entrypoint"
  await "the container" ask "http://127.0.0.1:$port/readyz"
  expect "it solves the four-beeper tour" "$(ask --data "$four_beepers" "http://127.0.0.1:$port/v1/karel/shortest" | jq -c '[.length, .optimal]')" '[24,true]'
  expect "it knows its version" "$(ask "http://127.0.0.1:$port/metrics" | grep -c '^gridwright_build_info.*v0.0.0-verify')" 1
  expect "its listener belongs to user 65532, not root" \
    "$(awk -v address="$(printf '0100007F:%04X' "$port")" '$2 == address && $4 == "0A" { print $8 }' /proc/net/tcp)" 65532
}
