# shellcheck shell=sh
# `launchbench trace` on a program that counts its own launches: see programs/launcher.cu.

# build NAME COMPILER...     once for all tests
build() {
    name=$1
    shift
    needs_gpu
    [ -x "$COMMON/$name" ] ||
        "$@" -rdc=true -arch=native -lineinfo "$ROOT/tests/gpu/programs/launcher.cu" -o "$COMMON/$name"
}

# traces STATUS ACTION...
traces() {
    status=$1
    shift
    build traced "$LB" nvcc
    lb "$status" trace --out . -- "$COMMON/traced" "$@"
}

# total COLUMN [COLUMN=VALUE...]
total() {
    cells trace.csv "$@" | awk '{ sum += $1 } END { print sum + 0 }'
}

agrees_with_the_program() {
    launches=$(total launches) failed=$(total failed)
    [ "$(tail -n 1 out)" = "tried $launches refused $failed ran $((launches - failed))" ]
}

test_counts_equal_the_programs_own() {
    traces 0 tree streams wide=200
    agrees_with_the_program
    [ "$(total launches 'kernel=other_leaf()')" -eq 1 ]
    grep -qE '^1,traced,0,"void tree<3>\(int, bool\)",[^,]*launcher.cu:[0-9]+,fire-and-forget,ok,363,0,1,3,32,0,' trace.csv
    all_are 8x4 trace.csv block grid_max=3x2 stream=null-stream dyn_smem=100
    all_are 1 trace.csv launches stream=tail
    all_are 256 trace.csv block stream=named
    [ "$(cells timeline.csv launches_so_far | tail -n 1)" -eq "$launches" ]
}

test_a_launch_by_hand_goes_as_it_does_untraced() {
    build plain nvcc
    "$COMMON/plain" by-hand >plain
    traces "$(awk '{ print $4 }' plain)" by-hand
    cmp plain out
    agrees_with_the_program
    all_are 5x2 trace.csv grid_max 'kernel=leaf_of(int)' block=96 dyn_smem=12
}

test_overlapping_launches_are_told_apart() {
    traces 1 twins within
    agrees_with_the_program
    all_are 300 trace.csv launches 'kernel=leaf()' status=ok dyn_smem=0 stream=fire-and-forget
    all_are 300 trace.csv failed 'kernel=leaf()' dyn_smem=65536 stream=tail
    all_are tail trace.csv stream 'kernel=other_leaf()'
    all_are null-stream trace.csv stream 'kernel=leaf_of(int)'
}

test_a_child_over_48_kib_needs_the_opt_in() {
    traces 1 smem=65536 opt-in=65536 smem=65536
    agrees_with_the_program
    all_are 2 trace.csv failed status=cudaErrorInvalidConfiguration
    all_are 2 trace.csv launches status=ok
    says 'set cudaFuncAttributeMaxDynamicSharedMemorySize to 65536' err
}

test_a_block_can_be_too_large_for_its_registers() {
    traces 1 hungry=1024 hungry=128 empty-grid
    agrees_with_the_program
    all_are 1 trace.csv failed block=1024
    all_are 0 trace.csv failed block=128
    says "1024 threads x $(cells trace.csv regs block=1024) registers" err
    says 'Its grid has no blocks' err
}

test_one_thread_overflows_the_pending_launches() {
    traces 1 overflow=3000
    agrees_with_the_program
    [ "$(total failed status=cudaErrorLaunchPendingCountExceeded)" -gt 900 ]
    says '2,048 launches may be pending' err
}

test_a_trace_survives_an_abort() {
    traces 2 tree abort
    agrees_with_the_program
    says 'signal 6' err
}

test_a_trace_survives_a_fault_on_the_gpu() {
    traces 2 smem=65536 fault
    [ "$(total failed)" -eq 2 ]
    says 'exited with status 3' err
}

test_a_trace_survives_ctrl_c_in_a_hang() {
    build traced "$LB" nvcc
    timeout --foreground --preserve-status 60 "$LB" trace --out . -- "$COMMON/traced" tree spin=5000 >out 2>err &
    await says tried
    sleep 0.5
    kill -INT $!
    status=0
    wait $! || status=$?
    [ $status -eq 2 ]
    [ "$(total launches 'kernel=leaf()')" -eq 7 ]
    says 'signal 2' err
}

test_a_trace_survives_a_reset() {
    traces 0 tree reset tree reset
    [ "$(total launches process=1)" -eq 726 ]
}

test_processes_do_not_mix() {
    build traced "$LB" nvcc
    # shellcheck disable=SC2016 # the inner shell expands it
    lb 0 trace --out . -- sh -c '"$0" tree && "$0" streams' "$COMMON/traced"
    [ "$(total launches process=1)" -eq 363 ]
    [ "$(total launches process=2)" -eq 4 ]
}

# best_time KIND FILE
best_time() {
    awk "/^$1/ { print \$2 }" "$2" | sort -n | head -n 1
}

# One thread that does nothing but launch pays for every trip to memory, so it has more room.
test_tracing_slows_launches_little() {
    build plain nvcc
    set -- single=3000 serial=20 wide=100
    # Processes differ by as much as tracing costs.
    for try in 1 2 3 4 5; do
        mkdir $try
        "$COMMON/plain" "$@" >>plain
        (cd $try && traces 0 "$@" && cat out) >>traced
    done
    for kind in single wide serial; do
        factor=1.15
        [ $kind != serial ] || factor=1.35
        holds "$(best_time $kind traced) <= $factor * $(best_time $kind plain)"
    done
}
