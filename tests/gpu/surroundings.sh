# shellcheck shell=sh
# What happens on shared nodes.

QUICK='launch --launcher host,device --stream named --rounds 3'

# agrees COMMAND_PREFIX...     the times under it are those without it
agrees() {
    rm -rf run
    # shellcheck disable=SC2086 # a list
    [ -d plain ] || lb 0 run $QUICK --out plain
    # shellcheck disable=SC2086
    exits 0 "$@" "$LB" run $QUICK --out run
    for launcher in host device; do
        ratio="$(cells run/launch.csv value metric=event_time launcher=$launcher) /
            $(cells plain/launch.csv value metric=event_time launcher=$launcher)"
        holds "$(echo "$ratio" | xargs) > 0.85 && $(echo "$ratio" | xargs) < 1.15"
    done
}

test_times_hold_in_any_environment() {
    needs_gpu
    agrees env CUDA_MODULE_LOADING=EAGER
    agrees env CUDA_MODULE_LOADING=LAZY
    agrees env CUDA_LAUNCH_BLOCKING=1
    says 'measuring without CUDA_LAUNCH_BLOCKING' err
    agrees env CUDA_VISIBLE_DEVICES="$(setting plain gpu_uuid)"
    cpu=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)
    agrees taskset -c "$cpu"
    [ "$(setting run cpu_binding)" = "cpu $cpu" ]
}

test_device_all_gives_a_run_for_each_gpu() {
    needs_gpu
    lb 0 run launch --launcher host --stream named --rounds 1 --device all --out runs
    count=$(find runs -name environment.csv -exec grep -h gpu_uuid {} + | sort -u | wc -l)
    [ "$count" -ge 1 ]
    refuses "there is no GPU $count" run launch --device "$count"
}

test_an_interrupted_run_leaves_nothing_behind_and_resumes() {
    needs_gpu
    for signal in TERM KILL; do
        interrupt $signal $signal launch --block 32:256:32 --rounds 5
        [ "$(setting $signal status)" = partial ]
        lb 0 run --resume $signal
        all_are 5 $signal/launch.csv rounds metric=event_time status=ok
        all_are '' $signal/launch.csv flags
    done
}

test_no_time_beside_a_busy_process_is_clean() {
    needs_gpu
    "$LB" run --kernel "$KERNELS/spin.cu" --launcher host --block 1:600 --elements 20000000 --rounds 1 \
        --out neighbour >log 2>&1 &
    trap 'kill $! && wait $! || true' EXIT
    await test -f neighbour/journal
    sleep 1
    lb 0 run launch --launcher host,device --stream named --rounds 2 --out run
    all_are shared-gpu run/launch.csv flags
    lb 2 compare run run
}

test_a_profiler_gets_no_times_and_no_deadlock() {
    needs_gpu
    needs ncu
    ncu --target-processes all --metrics gpu__time_duration.sum --launch-count 1 \
        "$LB" run launch --launcher host --stream named --rounds 1 --out run >out 2>err || true
    all_are unsupported run/launch.csv status
    says profiler run/launch.csv
}

test_the_sanitizer_finds_no_bad_access() {
    needs_gpu
    needs compute-sanitizer
    for options in 'launch --launcher host,device,round-trip,host-graph,programmatic,cooperative --depth 1,3 --children 1,2' \
        'occupancy --dyn-smem 4K' 'workload --elements 5000' 'semantics' \
        'limits --kernel smem-pattern --kernel smem-inherit'; do
        rm -rf run
        # shellcheck disable=SC2086 # a list
        compute-sanitizer --target-processes all --report-api-errors no "$LB" run $options --rounds 1 \
            --timeout 60 --out run >out 2>err || true
        [ "$(setting run status)" = complete ]
        says 'ERROR SUMMARY: 0 errors'
        [ "$(cat run/*.csv | grep -cE ',(crashed|timeout|wrong-result|cudaError[A-Za-z]*),')" -eq 0 ]
    done
}
