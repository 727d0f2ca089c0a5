# shellcheck shell=sh
# Compiling a user's kernel, which takes nvcc but no GPU.

build() {
    build_status=$1
    shift
    mkdir -p tree
    cp -r "$BUILD/kernels" "$BUILD/toolkit.txt" tree
    lb "$build_status" build --toolkit tree --arch sm_80 --launcher host "$@"
}

test_modules_are_cached_by_content_and_flags() {
    mkdir 'my headers'
    echo '#define THREADS 32' >'my headers/size.h'
    cat >'my kernel.cu' <<'END'
#include <launchbench.cuh>
#include "size.h"
__global__ void work() {}
void lb::launch(const Config &) { stage<work>(GRID, THREADS, 0); }
END
    set -- --kernel 'my kernel.cu' --nvcc-flags "-I 'my headers'"
    build 0 "$@" --nvcc-flags -DGRID=1
    build 0 "$@" --nvcc-flags -DGRID=1
    never_says compiling err
    echo '#define THREADS 64' >'my headers/size.h'
    build 0 "$@" --nvcc-flags -DGRID=1
    says 'compiling 1 kernel module' err
    build 2 "$@"
    says 'identifier "GRID" is undefined' err
}

test_a_file_name_is_never_run() {
    # shellcheck disable=SC2016 # the name is the point
    name='$(touch ran).cu'
    cp "$ROOT/examples/reduce.cu" "$name"
    build 2 --kernel "$name"
    says 'a path must have no' err
    [ ! -e ran ]
}
