#!/usr/bin/env bash
# Checks a large tree on a Slurm cluster: slurm.sh SHARDS [tensorlift options and paths]
# Run it from the top of the project, on a file system that all nodes share.
set -euo pipefail

shards=$1
shift
evidence=$(mktemp -d "$PWD.evidence.XXXXXX")
trap 'rm -rf "$evidence"' EXIT

sbatch --quiet --wait --array="1-$shards" --output="$evidence/%a.log" --wrap \
  "tensorlift check --shard \$SLURM_ARRAY_TASK_ID/$shards --evidence ${evidence@Q} ${*@Q}" ||
  cat "$evidence"/*.log >&2
tensorlift check --merge "$evidence" "$@"
