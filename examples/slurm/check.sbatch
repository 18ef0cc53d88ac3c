#!/bin/bash
# Checks a large collection on a cluster:   sbatch check.sbatch programs.jsonl.zst
# If the job is cut short, submit it again from the same folder, and it goes on from its shards.
#SBATCH --job-name=akin
#SBATCH --nodes=8
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=32
#SBATCH --mem=64G
#SBATCH --time=04:00:00
set -euo pipefail

# One rank on each node, with a thread for each of its cores. Every node must see this folder.
mpirun --bind-to none akin-mpi check "$1" \
  --jobs "$SLURM_CPUS_PER_TASK" --memory 56G --work "$PWD/shards" --format tsv -o pairs.tsv
