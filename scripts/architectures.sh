#!/bin/sh
# Prints an --arch option for each architecture to build for, or nothing if there is none.
# Usage: architectures.sh NVCC [ARCH...]     ARCH is 90, sm_90 or all-major; default: the GPUs here
set -eu
nvcc=$1
shift
if [ $# -eq 0 ]; then
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | grep -E '^[0-9]+\.[0-9]$' || true
else
    for name in "$@"; do
        if [ "$name" = all-major ]; then
            "$nvcc" --list-gpu-code | sed 's/^sm_//' | grep -E '^[0-9]+$' | sort -n |
                awk '!seen[int($1 / 10)]++'
        else
            printf '%s\n' "$name"
        fi
    done
fi | sort -u | sed 's/^/--arch=/'
