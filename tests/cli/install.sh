# shellcheck shell=sh

test_an_installed_copy_needs_no_checkout() {
    mkdir checkout
    (cd "$ROOT" && cp -r Makefile README.md CHANGELOG.md LICENSE bench docs examples harness kernels \
        plots scripts tests "$OLDPWD/checkout")
    [ ! -d "$ROOT/.deps" ] || ln -s "$ROOT/.deps" checkout/.deps
    set -- env MAKEFLAGS= make -C checkout -j 4 CFLAGS=-O0 ARGS='launch --launcher host' PREFIX=/opt/lb DESTDIR="$PWD/a stage"
    exits 0 "$@" install
    cp -a 'a stage/opt/lb' moved
    exits 0 "$@" uninstall
    [ -z "$(find 'a stage' ! -type d)" ]
    rm -rf checkout
    [ -s moved/share/man/man1/launchbench.1 ]
    exits 0 moved/bin/launchbench explain --arch sm_80 --block 64 --regs 32
    exits 0 moved/bin/launchbench build --arch sm_80 --launcher host --kernel moved/share/doc/launchbench/examples/reduce.cu
    needs gnuplot
    exits 0 moved/bin/launchbench report "$RUN/depth.csv" --out report
}
