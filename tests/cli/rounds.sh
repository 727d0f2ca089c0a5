# shellcheck shell=sh
# How rounds become a row, against the stand-in worker and a stand-in for NVML.

# event COLUMN [COLUMN=VALUE...]
event() {
    cells run/launch.csv "$@" metric=event_time
}

# The part of the error that further rounds would shrink, as a share of the value.
own_error() {
    echo "sqrt($(event stderr "$@") ^ 2 - $(event drift "$@") ^ 2) / $(event value "$@")"
}

test_what_happens_often_is_in_the_value_and_its_error() {
    fake 0 --block 26,27 --rounds 48 --out run
    [ "$(event value | xargs)" = '24.7500 18.0000' ]
    [ "$(event rounds | xargs)" = '48 47' ]
    [ "$(event dropped | xargs)" = '0 1' ]
    holds "$(event stderr block=26) > 1.6"
}

test_time_per_launch_is_event_time_over_the_launches() {
    fake_tree tree 13.0
    lb 0 run fanout --toolkit tree --stream tail --block 26:29 --children 100 --rounds 48 --out run
    for block in 26 27 28 29; do
        whole=$(cells run/fanout.csv value metric=event_time block=$block)
        share=$(cells run/fanout.csv value metric=time_per_launch block=$block)
        holds "($whole / 100 - $share) ^ 2 < 1e-8"
    done
}

test_rounds_go_where_the_error_is() {
    fake 0 --block 28,29,32 --out run
    [ "$(event rounds block=32)" -eq 34 ]
    [ "$(event samples block=32)" -ge 100 ]
    holds "$(event rounds block=28) > 45 && $(event rounds block=28) < 120"
    holds "2 * $(own_error block=28) < 0.0102"
    [ "$(event rounds block=29)" -eq 120 ]
    rm -r run
    fake 0 --block 28 --precision 0.5 --out run
    holds "2 * $(own_error) < 0.0052"
    refuses 'give one' run --rounds 3 --precision 1
    refuses 'takes a percentage' run --precision fine
}

test_costly_rounds_are_fewer() {
    fake 0 --block 30,32 --out run
    [ "$(event rounds | xargs)" = '6 34' ]
}

test_rounds_of_one_worker_owe_the_difference_between_contexts() {
    fake_tree tree 13.0
    set -- run launch --toolkit tree --launcher device-graph --stream tail --out run
    lb 0 "$@" --block 32
    [ "$(setting run workers)" -eq 1 ]
    holds "$(event drift) > 0.5"
    rm -r run
    # A longer run can afford more workers.
    lb 0 "$@" --block 19 --dyn-smem 0:3
    [ "$(setting run workers)" -ge 3 ]
    holds "$(event drift dyn_smem=0) < 0.4"
}

test_long_rounds_have_a_worker_each_up_to_a_limit() {
    fake_tree tree 13.0
    # The costly point makes a round long, and the other never gets precise.
    lb 0 run launch --toolkit tree --launcher device-graph --stream tail --block 29,30 --dyn-smem 0,1 --out run
    # The first six rounds show what one costs, and share a worker.
    all_are 53 run/launch.csv rounds metric=event_time block=29
    [ "$(setting run workers)" -eq 48 ]
}

test_rounds_that_were_asked_for_have_a_worker_each() {
    fake 0 --block 3 --precision 1 --out run
    [ "$(setting run workers)" -eq "$(event rounds)" ]
    holds "$(event drift) < 0.005"
    rm -r run
    fake 0 --block 3 --rounds 5 --out run
    [ "$(setting run workers)" -eq 5 ]
    rm -r run
    # Contexts differ by too little of so long a time.
    fake 0 --block 300 --rounds 5 --out run
    [ "$(setting run workers)" -eq 1 ]
}

test_a_hang_that_does_not_recur_is_told() {
    start=$(date +%s)
    fake 0 --block 31 --out run
    [ $(($(date +%s) - start)) -lt 9 ]
    all_are ok run/launch.csv status
    says 'did not end at host, named stream, block 31' err
}

test_a_later_failure_counts_only_if_it_recurs_in_a_new_worker() {
    fake 0 --block 21,22 --out run
    all_are wrong-result run/launch.csv status block=21
    all_are ok run/launch.csv status block=22
    says '6 of 7 grids ran at host, named stream, block 22' err
    never_says 'block 21' err
}

test_many_threads_never_overflow_the_pending_limit() {
    fake_tree tree 13.0
    lb 0 run fanout --toolkit tree --stream tail --parent thread,warp --children 1024,2048 \
        --pending-limit default,4096 --rounds 1 --out run
    [ "$(cells run/fanout.csv status metric=event_time | grep -c ok)" -eq 7 ]
    all_are unsupported run/fanout.csv status parent=warp children=2048 pending_limit=default
}

test_each_round_has_an_order_of_its_own() {
    FAKE_LOG=$PWD/log fake 0 --block 32:47 --rounds 6
    [ "$(awk '{ order[$6] = order[$6] " " $3 } END { for (round in order) print order[round] }' log |
        sort -u | wc -l)" -eq 6 ]
}

test_brief_disturbances_cost_only_their_rounds() {
    fake 0 --block 24,32 --out run
    all_are '' run/launch.csv flags
    all_are 34 run/launch.csv rounds
    [ "$(event value | xargs)" = '24.0000 32.0000' ]
    [ "$(event dropped block=24)" -ge 5 ]
    says 'taken again' err
}

test_a_lasting_disturbance_flags_its_rows_and_names_the_process() {
    with_nvml desktop --block 23 --rounds 6
    all_are shared-gpu run/launch.csv flags
    [ "$(setting run redone_rounds)" -gt 0 ]
    says 'another process'
    says 'desktop (pid 77)' err
    never_says secret run/environment.csv
}

test_an_idle_process_is_recorded_and_flags_nothing() {
    with_nvml desktop --rounds 6
    all_are '' run/launch.csv flags
    all_are 0 run/launch.csv dropped
    [ "$(setting run other_processes)" -eq 1 ]
    says 'desktop (pid 77)' run/environment.csv
}

test_a_change_of_clocks_is_no_throttling() {
    with_nvml clock-change --rounds 6
    all_are 0 run/launch.csv dropped
    [ "$(setting run throttle_reasons)" = none ]
    rm -r run
    with_nvml power-cap --rounds 6
    all_are throttled run/launch.csv flags
    [ "$(setting run throttle_reasons)" = power-cap ]
}

test_what_nvml_does_not_tell_is_unknown() {
    with_nvml tight-lipped --rounds 1
    for key in throttle_reasons other_processes sm_clock_mhz max_sm_clock_mhz memory_clock_mhz pcie_link power_limit_w; do
        [ "$(setting run $key)" = unknown ]
    done
}

test_a_worker_measures_job_after_job() {
    real_worker_tree tree
    lb 0 run launch --toolkit tree --stream named --block 32:1024:8 --rounds 34 --out run
    all_are 3.0000 run/launch.csv value metric=event_time launcher=host
    all_are 18.0000 run/launch.csv value metric=event_time launcher=device
    all_are 34 run/launch.csv rounds metric=event_time
    lb 0 run limits --toolkit tree --kernel smem-reserved --out limits
    all_are 1024 limits/limits.csv value
}

test_toolkits_are_measured_precisely_enough_to_be_compared() {
    fake_tree old 12.9
    fake_tree new 13.0
    lb 0 run launch --toolkit old --toolkit new --launcher host --stream named --block 3 --out runs
    [ "$(setting runs/*cuda12.9* precision)" = 1 ]
    lb 0 compare runs/*cuda12.9* runs/*cuda13.0*
}
