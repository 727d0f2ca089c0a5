# shellcheck shell=sh

LOG=$ROOT/tests/data/rdc-build.log

test_the_launches_that_people_report() {
    tail -n +2 "$ROOT/tests/data/launch-cases.csv" | while IFS=, read -r arch block regs static dynamic opt_in blocks _; do
        set -- --arch "$arch" --block "$block" --regs "$regs" --static-smem "$static" --dyn-smem "$dynamic"
        [ "$opt_in" = no ] || set -- "$@" --opt-in
        lb $((blocks == 0)) explain "$@" --launcher host --format csv
        all_are "$blocks" out blocks_per_sm
    done
}

test_a_refusal_has_the_arithmetic_and_the_cure() {
    lb 1 explain --arch 9.0 --block 1024 --regs 72
    says 'needs 73728 registers; a block may have 65536. Use at most 896 threads, or compile with -maxrregcount=64.'
}

test_host_and_device_stand_side_by_side() {
    lb 0 explain --arch sm_90 --block 256 --regs 32 --dyn-smem 4K
    grep -qE 'blocks per SM +8 +6$' out
    never_says 'was measured on'
    lb 0 explain --arch sm_86 --block 256 --regs 32
    says 'not on sm_86'
}

test_nvlinks_figures_win() {
    sed 's/nvlink info/nvlink\xc2\xa0info/' "$LOG" | "$LB" explain - --arch sm_90 --launcher host --format csv >out
    [ "$(wc -l <out)" -eq 5 ]
    says 'caller(int*),sm_90,256,164,9000,'
    says 'void image::blur<8008>(float*),sm_90,256,10,32032,'
    says 'hidden(int*),'
}

test_without_nvlink_figures_are_lower_bounds() {
    grep -v nvlink "$LOG" | sed 's/^/[12:00:01] /; s/$/\r/' >build.log
    lb 0 explain build.log --arch sm_80 --format csv
    says 'caller(int*),sm_80,256,24,0,'
    says 'lower bounds'
}

test_an_old_toolkits_log() {
    cat >build.log <<'END'
ptxas : info : Compiling entry function '_Z4tilePf' for 'sm_52'
ptxas : info : Function properties for _Z4tilePf
    16 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads
ptxas : info : Used 65 registers, 32016+16 bytes smem, 328 bytes cmem[0]
END
    lb 1 explain build.log --block 1024 --launcher host --format csv
    says 'tile(float*),sm_52,1024,65,32032,0,no,host,0,'
}

test_bad_input_is_named() {
    refuses 'unknown architecture' explain --arch sm_35 --block 32 --regs 8
    refuses '--block and --regs' explain --arch sm_80 --block 32
    refuses '--dyn-smem takes one number' explain --arch sm_80 --block 32 --regs 8 --dyn-smem 1,2
    refuses 'names no kernel' explain "$ROOT/LICENSE"
    head -n 3 "$LOG" >cut.log
    refuses 'cut short' explain cut.log
}
