#!/bin/sh
# Runs clang-format, clang-tidy and shellcheck over all code.
# Usage: lint.sh C_COMPILER_OPTION...
set -eu
folders='bench examples harness kernels tests'

# shellcheck disable=SC2086 # a list of folders
find $folders \( -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' \) \
    -exec clang-format --dry-run -Werror {} +
find scripts tests .ci/run \( -name '*.sh' -o -name run \) -exec shellcheck -x {} +
# clang cannot parse every toolkit's headers as CUDA, so nvcc checks device code: see .ci/run.
# shellcheck disable=SC2086
find $folders -name '*.c' -print0 |
    xargs -0 -P "$(nproc)" -I FILE clang-tidy --quiet FILE -- "$@" -fno-caret-diagnostics
echo "launchbench: lint found nothing" >&2
