# shellcheck shell=sh

test_the_examples_pass_their_checks() {
    needs_gpu
    lb 0 run --kernel "$ROOT/examples/reduce.cu" --kernel "$ROOT/examples/pipeline.cu" --block 96,256 \
        --launcher host,device --stream named,fire-and-forget --rounds 1 --out run
    all_are ok run/workload.csv status stream=named
    all_are unsupported run/workload.csv status kernel=pipeline.cu stream=fire-and-forget
    all_are predicted run/workload.csv flags metric=blocks_per_sm status=ok
    says 'Launching pipeline.cu from the device costs'
}

test_an_awkward_kernel_gets_its_arguments() {
    needs_gpu
    lb 0 run --kernel "$KERNELS/awkward.cu" --maxrregcount 32 --rounds 1 --out run
    all_are ok run/workload.csv status
    says 'makes the cap a no-op'
}

test_a_fault_costs_only_its_point() {
    needs_gpu
    lb 0 run --kernel "$KERNELS/troubled.cu" --launcher host --block 32:224:32 --timeout 1 --rounds 2 --out run
    [ "$(cells run/workload.csv status metric=event_time | xargs)" = \
        'ok cudaErrorIllegalAddress timeout wrong-result crashed unsupported ok' ]
}

test_a_point_costs_the_same_alone_as_in_a_sweep() {
    needs_gpu
    set -- run --kernel "$ROOT/examples/reduce.cu" --launcher device --block 256 --rounds 12
    lb 0 "$@" --out alone
    lb 0 "$@" --block 32:1024:32 --out sweep
    alone=$(cells alone/workload.csv value metric=event_time)
    among=$(cells sweep/workload.csv value metric=event_time block=256)
    holds "$alone / $among > 0.975 && $alone / $among < 1.025"
}
