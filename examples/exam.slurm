#!/bin/bash
# Scores exam.csv on a Slurm cluster, with one Dask worker for each task.
#SBATCH --ntasks=64 --mem-per-cpu=1500M --time=8:00:00
address="tcp://$(hostname):8786"
quiet=(--no-dashboard --dashboard-address 127.0.0.1:0)
trap 'kill $(jobs -p)' EXIT

dask scheduler --host "$address" "${quiet[@]}" &
srun dask worker "$address" --nthreads 1 --memory-limit 0 "${quiet[@]}" &
oracy score exam.csv -o scores.csv --scheduler "$address"
