# shellcheck shell=bash disable=SC2154 # verify-deployments sets $scratch, and start_replica sets $url
# The Job's script runs with the Job's own settings, in BusyBox's shell as in its image, against two replicas.

job_folder=deployments/kubernetes/enumerate
job_token=example-token

ask_with_token() { ask --header "Authorization: Bearer $job_token" "$@"; }

has_metric() { ask "$1/metrics" | grep -x "$2" >/dev/null; }

# read_job_settings fills $settings from the manifest. "patch --local" turns YAML into JSON without a server.
read_job_settings() {
  kubectl kustomize $job_folder | kubectl --kubeconfig /dev/null patch --local --filename - --type merge --patch '{}' --output json |
    jq 'select(.kind == "Job").spec' >"$scratch/job.json"
  mapfile -t settings < <(jq -r '.template.spec.containers[0].env[] | select(.value) | "\(.name)=\(.value)"' "$scratch/job.json")
}

job_setting() { jq -r --arg name "$1" '.template.spec.containers[0].env[] | select(.name == $name).value' "$scratch/job.json"; }

# start_shard INDEX URL [SETTING...]
start_shard() {
  start "shard-$1" env "${settings[@]}" JOB_COMPLETION_INDEX="$1" SERVICE_URL="$2" RESULTS="$scratch/results" TOKEN=$job_token "${@:3}" \
    busybox sh $job_folder/enumerate-shard.sh
}

# overload URL fills the replica's one worker and one place in the queue, so that the next long job gets 503.
overload() {
  local client
  long_tour 3000 >"$scratch/long-tour.json"
  for client in running queued; do
    start "$client" ask_with_token --data "@$scratch/long-tour.json" "$1/v1/karel/shortest"
  done
  await "a full queue" has_metric "$1" 'gridwright_pool_queued{lane="long"} 1'
}

verify_job() {
  local settings replicas=() pods=() name shards index class_count status=0
  read_job_settings
  shards=$(job_setting SHARD_COUNT)
  expect "there is a shard for each completion" "$shards" "$(jq .completions "$scratch/job.json")"

  mkdir "$scratch/results"
  echo $job_token >"$scratch/token"
  for name in replica-a replica-b; do
    start_replica $name --workers 1 --queue 1 --token-file "$scratch/token"
    replicas+=("$url")
  done

  start_shard 0 "$url" 'PROBLEM={"shape":[0]}'
  wait $! || status=$?
  expect "a refused request fails the Job at once and leaves no file" "$status $(ls -A "$scratch/results")" "2 "

  overload "${replicas[0]}"
  for ((index = 0; index < shards; index++)); do
    start_shard $index "${replicas[index % 2]}"
    pods+=($!)
  done
  for index in "${!pods[@]}"; do
    wait "${pods[index]}" || fail "shard $index failed: $(tail -n 1 "$scratch/shard-$index.log")"
  done
  grep -q '503; retrying' "$scratch"/shard-*.log || fail "no shard met a 503, so retrying went untried"
  grep -qE 'in ([2-9]|[0-9]{2,}) pages' "$scratch"/shard-*.log || fail "no shard took two pages, so paging went untried"
  ok "$shards shards page through two replicas, with a token, retrying on 503"

  class_count=$(ask_with_token --data "$(job_setting PROBLEM)" "$url/v1/symmetry/count" | jq -r .class_count)
  expect "the shards add up to class_count, $class_count" "$(cat "$scratch"/results/shard-*.txt | wc -l)" "$class_count"
  cat "$scratch"/results/shard-*.txt | LC_ALL=C sort --check --numeric-sort --unique || fail "the shards overlap"
  ok "together they rise strictly, so no class is listed twice"
}
