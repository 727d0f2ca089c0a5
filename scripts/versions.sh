#!/bin/sh
# Builds a tree for each toolkit, measures with them in turn, and compares each with the first.
# Usage: versions.sh versions|versions-build BUILD 'TOOLKIT...' [RUN OPTION...]
set -eu
. scripts/common.sh
goal=$1 build=$2 toolkits=$3
shift 3
[ -n "$toolkits" ] || die 'name the toolkits by folder or version: make versions TOOLKITS="12.9 /opt/cuda"'

is_version() {
    [ ! -d "$1" ] && printf '%s\n' "$1" | grep -qE '^[0-9]+\.[0-9]+$'
}

tree_of() {
    printf '%s/versions/%s\n' "$build" "$(printf '%s' "${1%/}" | tr -c 'A-Za-z0-9.' _ | sed 's/^[._]*//')"
}

accepts() {
    "$1/bin/nvcc" ${2:+-ccbin "$2"} -x cu -c /dev/null -o /dev/null >/dev/null 2>&1
}

# An old nvcc turns a new gcc away. Prints nothing if the default one will do.
host_compiler() {
    for compiler in "${CCBIN:-}" g++-13 g++-12 g++-11 "$1"/bin/*-linux-gnu-g++; do
        ! accepts "$1" "$compiler" || {
            [ -z "$compiler" ] || command -v "$compiler"
            return 0
        }
    done
    return 1
}

build_tree() {
    home=$1
    if is_version "$1"; then
        home=$PWD/.deps/cuda-$1
        # A tree that was copied here has all that it needs.
        [ -x "$home/bin/nvcc" ] || [ ! -x "$2/launchbench" ] || return 0
        [ -x "$home/bin/nvcc" ] || conda_install "$home" "cuda-version=$1" cuda-nvcc-impl \
            cuda-cudart-dev cuda-cudart-static cuda-cccl || return 1
        host_compiler "$home" >/dev/null || conda_install "$home" gxx=12 || return 1
    elif [ ! -x "$home/bin/nvcc" ]; then
        [ ! -x "$2/launchbench" ] || return 0
        note "there is no $home/bin/nvcc"
        return 1
    fi
    compiler=$(host_compiler "$home") || {
        note "$home/bin/nvcc accepts no C++ compiler here. Name one: make CCBIN=g++-12"
        return 1
    }
    ${MAKE:-make} -s BUILD="$2" NVCC="$home/bin/nvcc" CCBIN="$compiler" modules
}

status=0 program=
for toolkit in $toolkits; do
    tree=$(tree_of "$toolkit")
    if build_tree "$toolkit" "$tree"; then
        set -- "$@" --toolkit "$tree"
        program=${program:-$tree/launchbench}
    else
        note "leaving out $toolkit, which could not be built"
        status=2
    fi
done
[ -n "$program" ] || die "no toolkit could be built"
[ "$goal" = versions ] || exit $status

summaries=$("$program" run "$@")
printf '%s\n' "$summaries"
set --
while read -r word folder; do
    [ "$word" != Results: ] || set -- "$@" "$folder"
done <<END
$summaries
END
[ $# -ge 2 ] || die "only one toolkit ran, so there is nothing to compare"

for run in "$@"; do
    [ "$run" != "$1" ] || continue
    echo
    verdict=0
    "$program" compare -- "$1" "$run" || verdict=$?
    [ $verdict -le $status ] || status=$verdict
done
echo
"$program" report --out "$1/versions-report" -- "$@" ||
    note "to draw them later: launchbench report $* --out DIR"
exit $status
