#!/bin/sh
# Copies beside the program the libraries that a GPU node may lack.
# Usage: libraries.sh TO CUDA_LIBRARY_FOLDER DEPS_PREFIX
set -eu
. scripts/common.sh
to=$1

# Under the name that programs ask for, with the link that the linker looks for.
bring() {
    soname=$(objdump -p "$1" | sed -n 's/^ *SONAME *//p')
    cp -L "$1" "$to/$soname"
    [ "$soname" = "${1##*/}" ] || ln -sf "$soname" "$to/${1##*/}"
}

rm -f "$to"/*.so*
bring "$2/libcudart.so"

has_header hwloc.h && exit 0
[ -e "$3/lib/libhwloc.so" ] || die "hwloc is missing. Run: make deps"
bring "$3/lib/libhwloc.so"
ldd "$3/lib/libhwloc.so" | sed -n 's/.* => \(.*\) (0x.*/\1/p' | while read -r needed; do
    case $needed in "$3"/*) bring "$needed" ;; esac
done
