# shellcheck shell=sh
# That the numbers are right.

test_a_kernel_of_known_duration_takes_that_long() {
    needs_gpu
    lb 0 run --kernel "$KERNELS/spin.cu" --block 32 --elements 100000,1000000 --out run
    for launcher in host device; do
        short=$(time_of run/workload.csv launcher=$launcher elements=100000)
        long=$(time_of run/workload.csv launcher=$launcher elements=1000000)
        holds "$short > 100 && $long - $short > 895 && $long - $short < 905"
        [ $launcher = device ] || holds "$short < 108"
    done
}

test_a_delay_in_a_kernel_is_a_regression() {
    needs_gpu
    set -- run --kernel "$KERNELS/spin.cu" --launcher host --block 32,64
    lb 0 "$@" --out old
    lb 0 "$@" --out new --nvcc-flags -DEXTRA_NS=5000
    lb 1 compare old new --format csv
    all_are slower out verdict metric=event_time
}

test_every_ordered_path_takes_as_long_as_its_work() {
    needs_gpu
    set -- run depth --work 100 --depth 10 --rounds 6
    lb 0 "$@" --launcher device,device-graph --stream tail --out tail
    lb 0 "$@" --launcher host,round-trip,host-graph,programmatic,cooperative,graph-loop,persistent \
        --stream named --out named
    for stream in tail named; do
        # CUDA before 12.3 has no graph loop.
        for launcher in $(cells $stream/depth.csv launcher | sort -u | grep -v graph-loop) \
            $(cells $stream/depth.csv launcher launcher=graph-loop status=ok); do
            step=$(cells $stream/depth.csv value metric=time_per_launch launcher="$launcher")
            holds "$step > 99 && $step < 135"
        done
    done
}

test_a_cold_cache_is_slower() {
    needs_gpu
    lb 0 run "$KERNELS/sizes.cu" --launcher host --elements 262144 --out run
    holds "$(cells run/workload.csv value metric=event_time cache=cold) > 1.1 * $(time_of run/workload.csv)"
}

test_registers_follow_the_cap() {
    needs_gpu
    lb 0 run occupancy --block 64 --maxrregcount 24,40,57,96,255 --out run
    for cap in 24 40 57 96 255; do
        regs=$(cells run/occupancy.csv regs maxrregcount=$cap | sort -u)
        holds "$regs <= $cap && $regs > $cap - 8"
    done
}

test_each_stream_orders_as_it_should() {
    needs_gpu
    lb 0 run semantics --out run
    all_are ok run/semantics.csv status
    all_are 1 run/semantics.csv value metric=ordered
    for stream in null-stream named tail; do
        all_are 1 run/semantics.csv value kernel=one-thread metric=ordered stream=$stream
    done
    all_are 1 run/semantics.csv value kernel=one-thread metric=overlap_seen stream=fire-and-forget
    all_are 1 run/semantics.csv value kernel=two-streams
    all_are 0 run/semantics.csv value kernel=parent-sight stream=tail
    all_are 1 run/semantics.csv value kernel=recursive-sum metric=correct
    all_are 0 run/semantics.csv value kernel=malloc-spoilt
    never_says graph-last-node run/semantics.csv
}

test_limits_are_the_gpus_own() {
    needs_gpu
    lb 0 run limits --out run
    all_are ok run/limits.csv status
    all_are "$(setting run smem_opt_in)" run/limits.csv value kernel=smem metric=max_dyn_smem opt_in=yes
    all_are "$(setting run smem_per_block)" run/limits.csv value kernel=smem metric=max_dyn_smem opt_in=no
    all_are "$(setting run smem_reserved)" run/limits.csv value kernel=smem-reserved
    all_are 0 run/limits.csv value launcher=device metric=host_sees_error
    all_are 0 run/limits.csv value kernel=smem-pattern
    all_are 1 run/limits.csv value kernel=smem-pattern-spoilt
    never_says smem-overrun run/limits.csv
}

test_a_refused_device_launch_has_no_time() {
    needs_gpu
    lb 0 run launch --dyn-smem max+1 --rounds 1 --out run
    all_are '' run/launch.csv value
    all_are cudaErrorInvalidConfiguration run/launch.csv status launcher=device
}

test_counted_occupancy_is_what_was_recorded_and_predicted() {
    needs_gpu
    data=$ROOT/tests/data/h100-residency.csv
    list() { cells "$data" "$1" | sort -nu | paste -sd ,; }
    lb 0 run occupancy --block "$(list block)" --dyn-smem "$(list dyn_smem)" --maxrregcount 32,64 --out run
    all_are 1 run/occupancy.csv rounds status=ok
    [ "$(setting run architecture)" = sm_90 ] || skip 'the record is of sm_90'
    never_says 'the prediction was' run/occupancy.csv
    awk -F , 'NR == FNR { if ($18 == "blocks_per_sm") counted[$3, $8, $6, $7] = $21; next }
        $1 == "default" && $2 <= 64 && $8 == "cudaSuccess" {
            checked++
            wrong += counted["host", $2, $3, $4] != $6 || counted["device", $2, $3, $4] != $7
        }
        END { exit wrong || checked < 200 }' run/occupancy.csv "$data"
}

test_explain_asks_the_gpu_that_is_here() {
    needs_gpu
    lb 1 explain --block 32 --regs 32 --dyn-smem max+1 --opt-in
    says 'The launch fails'
}

test_a_round_trip_is_warm_after_another_path() {
    needs_gpu
    lb 0 run launch --launcher host,round-trip --out run
    wall=$(cells run/launch.csv value launcher=round-trip metric=wall_time)
    holds "$wall < 1.2 * $(time_of run/launch.csv launcher=round-trip)"
}

test_counting_adds_little_to_a_launch() {
    needs_gpu
    lb 0 run launch --kernel leaf --kernel empty --launcher host --stream named --rounds 12 --out run
    # It adds 0.17 us. An atomic that waited for its result would add 0.2 more.
    holds "($(time_of run/launch.csv kernel=leaf) - $(time_of run/launch.csv kernel=empty)) ^ 2 < 0.25 ^ 2"
}
