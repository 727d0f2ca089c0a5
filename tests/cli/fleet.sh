# shellcheck shell=sh
# shellcheck disable=SC2016 # awk expands them

# shellcheck source=tests/support/simulated_runs.sh
. "$ROOT/tests/support/simulated_runs.sh"

test_fleet_passes_when_healthy_and_says_what_would_have_shown() {
    simulate fleet runs 6
    mkdir runs/logs && echo text >runs/logs/job.out
    lb 0 fleet runs
    says 'None of the 6 runs stands out'
    grep -qE 'CUDA 13.0 with driver 580.178.04 +6 +[5-7]\.[0-9]%' out
    says 'runs/logs holds no run' err
    lb 0 fleet runs/node00[1-3] --all --format markdown
    says '| event_time of workload copy (device, tail) |'
}

test_fleet_names_the_slow_node_and_what_differs_about_it() {
    simulate fleet runs 10
    slow_run runs/node007 1.3
    set_setting runs/node007 power_limit_w 350
    set_setting runs/node007 cpu_governor unknown
    set_setting runs/node007 env.CUDA_LAUNCH_BLOCKING 1
    set_setting runs/node007 seconds 999
    lb 1 fleet runs/*
    says '1 of 10 runs stands out: node007.'
    grep -qE 'slower +GPU times \+(29|30|31)\.[0-9]% in every benchmark: every launch path' out
    says 'power_limit_w is 350; most have 700'
    says 'env.CUDA_LAUNCH_BLOCKING is 1; most have not set'
    [ "$(grep -c 'most have' out)" -eq 2 ]
    lb 1 fleet runs --format csv
    says '1 of 10 runs' err
    [ "$(cells out host verdict=stands-out)" = node007 ]
    [ "$(cells out host verdict=fine | wc -l)" -eq 9 ]
    within 2 "$(cells out gpu_ratio host=node007)" 1.3
}

test_fleet_tells_one_path_from_the_cpu_and_takes_filters() {
    simulate fleet runs 6
    slow_run runs/node002 1.15 '$at["launcher"] == "host-graph"'
    slow_run runs/node004 2.5 '$at["clock"] == "cpu"'
    for node in runs/*; do edit "$node/launch.csv" 'if ($at["clock"] == "cpu") $at["cpu_yardstick"] = 10'; done
    edit runs/node004/launch.csv '$at["cpu_yardstick"] *= 2'
    lb 1 fleet runs
    grep -qE 'node002 +slower +GPU times .*: host graph$' out
    grep -qE 'node004 +slower +CPU-side times' out
    says 'cpu_yardstick is 20'
    lb 1 fleet runs --ignore clock=cpu
    says 'stands out: node002.'
    lb 0 fleet runs --ignore clock=cpu --threshold 25
    lb 0 fleet runs --only launcher=device,clock=gpu
    lb 1 fleet runs --only metric=time_per_launch,depth=1
    refuses 'no result has launcher=hots' fleet runs --only launcher=hots
    refuses 'leave no result' fleet runs --only benchmark=launch --ignore benchmark=launch
}

# Half of this path's chains are of kernels that spin, in which a slower launch hardly shows.
test_fleet_finds_slow_launches_among_kernels_that_work() {
    RUN=$ROOT/results/reference/h200-cuda13.0
    simulate fleet runs 10
    lb 0 fleet runs
    edit runs/node003/depth.csv 'if ($at["launcher"] == "host-graph" && $at["metric"] == "event_time")
        $at["value"] += 0.5 * ($at["depth"] - 1)'
    lb 1 fleet runs
    grep -qE 'node003 +slower +GPU times \+(4[5-9]|5[0-9])\.[0-9]% in depth: host graph$' out
}

test_fleet_names_broken_runs_and_judges_the_rest() {
    simulate fleet runs 6
    set_setting runs/node001 status partial
    head -n 20 runs/node002/depth.csv >short && mv short runs/node002/depth.csv
    mkdir runs/node007
    sed -i '/^rows.fanout/d' runs/node003/environment.csv
    lb 2 fleet runs
    says '3 of 7 runs are fine'
    grep -qE 'node001 +partial' out
    grep -qE 'node002 +unreadable .*depth.csv:20: truncated' out
    grep -qE 'node007 +unreadable' out
    grep -qE 'node003 +incomplete +154 results missing' out
    slow_run runs/node005 1.2
    lb 1 fleet runs
    says 'stands out: node005.'
    says '4 other runs could not be judged'
}

test_fleet_names_failures_other_values_and_throttling() {
    simulate fleet runs 5
    edit runs/node001/workload.csv 'if (NR == 2) { $at["status"] = "crashed"; $at["value"] = $at["stderr"] = "" }'
    edit runs/node002/limits.csv 'if ($at["metric"] == "max_depth" && !done++) $at["value"] = 24'
    edit runs/node003/fanout.csv '$at["flags"] = "throttled"; $at["value"] *= 2'
    edit runs/node004/limits.csv 'if ($at["metric"] == "gpu_memory") $at["value"] += 4096'
    for node in runs/*; do edit "$node/occupancy.csv" 'if (NR == 2) $at["cluster"] = 4'; done
    edit runs/node005/occupancy.csv 'if (NR == 2) $at["value"] -= 1'
    lb 1 fleet runs
    says '3 of 5 runs stand out'
    grep -qE 'node001 +fails +1 result failed' out
    says 'from working to crashed'
    grep -qE 'node002 +differs' out
    says 'to 24 launches'
    grep -qE 'node003 +disturbed +154 results flagged throttled' out
    never_says 'GPU times +'
}

test_fleet_does_not_pass_what_is_wrong_on_every_node() {
    simulate fleet runs 4
    for node in runs/*; do
        edit "$node/workload.csv" '$at["status"] = NR == 2 ? "timeout" : "unsupported"; $at["value"] = $at["stderr"] = ""'
        edit "$node/fanout.csv" '$at["flags"] = "shared-gpu"'
    done
    for node in runs/node00[12]; do edit "$node/limits.csv" 'if ($at["metric"] == "max_depth") $at["value"] = 24'; done
    lb 2 fleet runs
    says '1 result crashed, hung or went wrong'
    says 'left out as flagged shared-gpu'
    says 'has no majority'
    lb 2 fleet runs --only kernel=copy
    says 'no result has a value'
}

test_fleet_does_not_pass_two_halves_that_disagree() {
    simulate fleet runs 6
    for node in runs/node00[1-3]; do slow_run "$node" 1.1; done
    lb 2 fleet runs
    says 'may be of several kinds'
    says 'a slow run could hide'
}

test_fleet_keeps_slices_software_and_methods_apart() {
    simulate fleet runs 7
    set_setting runs/node001 sm_count 16
    set_driver 590.44.01 runs/node002
    edit runs/node003/launch.csv '$at["method"] = 3'
    for node in runs/node00[12]; do slow_run "$node" 2; done
    slow_down runs/node003/launch.csv 2 1
    lb 2 fleet runs
    says '4 of 7 runs are fine'
    grep -qE 'node001 +few peers' out
    grep -qE 'node002 +few peers' out
    grep -qE 'node003 +incomplete .*too few of its group measured in the same way' out
    grep -qE '16 SMs, .* 1 +not tested' out
    lb 2 fleet runs/node00[45]
    says 'No verdict'
}

test_fleet_keeps_a_host_name_as_text() {
    simulate fleet runs 4
    slow_run runs/node001 1.3
    set_setting runs/node001 host "$(printf '=a|<b>\033[2J')"
    lb 1 fleet runs
    says '=a|<b> [2J (node001)'
    lb 1 fleet runs --format markdown
    says '| =a\|\<b\>'
    lb 1 fleet runs --format csv
    says ",'=a|"
}

test_fleet_refuses_bad_input() {
    refuses 'name the runs' fleet
    refuses 'named twice' fleet "$RUN" "$RUN/."
    refuses 'cannot open absent' fleet absent
    refuses 'one of table, markdown, csv,' fleet "$RUN" --format accepted
    refuses 'a percentage' fleet "$RUN" --threshold much
}

test_compare_points_to_fleet_when_one_run_of_a_side_stands_out() {
    simulate fleet runs 8
    lb 2 compare runs/node00[1-3] vs runs/node00[4-8]
    never_says 'launchbench fleet'
    slow_run runs/node006 1.3
    lb 2 compare runs/node00[1-3] vs runs/node00[4-8]
    says 'node006 stands out from the other runs of the new side'
    says '`launchbench fleet`'
}

test_help_names_fleet_and_explains_one_command() {
    lb 0 help
    says '  fleet '
    for command in run fleet nvcc; do
        lb 0 help $command
        says "Usage: launchbench $command "
    done
    refuses 'there is no command "nothing"' help nothing
}
