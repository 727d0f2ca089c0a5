# shellcheck shell=sh disable=SC2016 # the conditions are awk's
# Whatever may hide a regression keeps a comparison from passing.
# shellcheck source=tests/support/edited_runs.sh
. "$ROOT/tests/support/edited_runs.sh"

test_a_missing_benchmark_is_no_pass_until_left_out() {
    later_run new
    rm new/workload.csv new/limits.csv
    sed -i '/^rows.workload,/d; /^rows.limits,/d' new/environment.csv
    does_not_pass 'The new side lacks 491 results' "$RUN" new
    subset=benchmark=launch,depth,fanout,occupancy,semantics
    says "\`--only $subset\`"
    lb 0 compare "$RUN" new --only $subset
    lb 0 compare "$RUN" new --ignore benchmark=workload,limits
    lb 0 compare new "$RUN"
}

test_missing_rows_are_no_pass_until_left_out() {
    head -n 5 "$RUN/launch.csv" >four.csv
    does_not_pass '`--common-rows`' "$RUN" four.csv
    does_not_pass 'lacks 1551 results' "$RUN" four.csv --only benchmark=launch
    lb 0 compare "$RUN" four.csv --common-rows
    says '7493 left out'
}

test_points_that_went_wrong_on_both_sides_are_no_pass() {
    for status in crashed timeout wrong-result cudaErrorIllegalAddress; do
        cp "$RUN/workload.csv" some.csv
        edit some.csv 'if ($at["kernel"] == "copy") $at["status"] = "'$status'"'
        does_not_pass 'Both sides crashed, hung or computed wrongly in 64 results (workload copy' some.csv some.csv
    done
    lb 0 compare some.csv some.csv --ignore kernel=copy
    edit some.csv '$at["status"] = "crashed"'
    does_not_pass 'Both sides crashed' some.csv some.csv
}

test_runs_that_measured_nothing_are_no_pass() {
    cp "$RUN/workload.csv" none.csv
    edit none.csv '$at["status"] = "cudaErrorInvalidValue"'
    does_not_pass 'nothing was measured' none.csv none.csv
}

test_a_throttled_benchmark_is_no_pass() {
    later_run new
    edit new/workload.csv 'if ($at["unit"] == "us") $at["flags"] = "throttled"'
    does_not_pass 'throttled or shared' "$RUN" new
    slow_down new/workload.csv 3 1
    does_not_pass 'throttled or shared' "$RUN" new
    never_says Regression
}

test_one_disturbed_time_stops_a_pass_only_if_it_looks_slower() {
    cp "$RUN/workload.csv" new.csv
    edit new.csv 'if (NR == 2) $at["flags"] = "shared-gpu"'
    lb 0 compare "$RUN/workload.csv" new.csv
    slow_down new.csv 1.1 'NR == 2'
    does_not_pass 'mimic a change in 1 result' "$RUN/workload.csv" new.csv
}

test_a_disturbed_exact_change_is_no_pass() {
    cp "$RUN/limits.csv" new.csv
    edit new.csv '$at["flags"] = "shared-gpu"'
    lb 0 compare "$RUN/limits.csv" new.csv
    edit new.csv 'if ($at["metric"] == "max_depth") $at["value"] = 1'
    does_not_pass 'throttled or shared' "$RUN/limits.csv" new.csv
    does_not_pass 'throttled or shared' new.csv "$RUN/limits.csv"
}

test_a_crash_in_one_run_of_a_side_is_no_pass_in_any_order() {
    for name in good bad; do cp "$RUN/launch.csv" $name.csv; done
    edit bad.csv 'if (NR == 2) $at["status"] = "crashed"'
    does_not_pass 'disagree' "$RUN/launch.csv" vs good.csv bad.csv
    grep -v '^New: ' out >first
    does_not_pass 'disagree' "$RUN/launch.csv" vs bad.csv good.csv
    grep -v '^New: ' out | cmp - first
    does_not_pass 'disagree' good.csv bad.csv vs "$RUN/launch.csv"
}

test_only_what_is_promised_must_agree_within_a_side() {
    for name in a b; do cp "$RUN/semantics.csv" $name.csv; done
    edit b.csv 'if ($at["metric"] == "overlap_seen") $at["value"] = !$at["value"]'
    lb 0 compare "$RUN/semantics.csv" vs a.csv b.csv
    edit b.csv 'if ($at["metric"] == "ordered") $at["value"] = 0'
    does_not_pass 'disagree' "$RUN/semantics.csv" vs a.csv b.csv
}

test_a_partial_run_is_no_pass() {
    later_run new
    set_setting new status partial
    does_not_pass 'new is a partial run' "$RUN" new
    does_not_pass 'run --resume new' new "$RUN"
}

test_times_of_another_method_get_no_verdict() {
    later_run old
    set_setting old launchbench 0.1.0
    slow_down old/launch.csv 1.07 1
    does_not_pass 'different methods' old "$RUN"
    says 'Measure the old side again'
    says '`launchbench run --like old`'
    does_not_pass 'Measure the new side again' "$RUN" old
    lb 2 compare old "$RUN" --format csv
    all_are inconclusive out verdict metric=event_time new_status=ok
    all_are '' out ratio
    all_are same out verdict benchmark=occupancy
    later_run other
    does_not_pass 'different methods' old other vs "$RUN"
}

test_the_method_goes_by_row() {
    in_format_2 "$RUN/launch.csv" 2 >old.csv
    cp old.csv new.csv
    edit new.csv 'if ($at["metric"] == "wall_time") $at["method"] = 3'
    does_not_pass 'wall_time), so a difference' old.csv new.csv
    lb 0 compare old.csv new.csv --ignore metric=wall_time
    never_says 'does not say which method'
    lb 0 compare "$RUN/launch.csv" new.csv
    says 'does not say which method'
}

test_the_method_of_a_failed_row_does_not_count() {
    in_format_2 "$RUN/launch.csv" 2 >old.csv
    cp old.csv new.csv
    edit new.csv 'if ($at["status"] != "ok") $at["method"] = 3'
    lb 0 compare old.csv new.csv
    edit new.csv 'if ($at["block"] == 100) { $at["status"] = "timeout"; $at["method"] = 3 }'
    lb 1 compare old.csv new.csv
    says 'began to fail'
    never_says 'different methods'
}

test_noisy_times_are_no_pass_and_a_precision_is_named() {
    cp "$RUN/launch.csv" noisy.csv
    edit noisy.csv 'if (NR % 3 == 0 && $at["stderr"]) $at["stderr"] = $at["value"] / 20'
    does_not_pass 'over a fifth of the GPU times' noisy.csv noisy.csv
    says '`launchbench run --precision 0.7`'
}

test_a_time_that_is_the_same_or_faster_hides_no_regression() {
    cp "$RUN/launch.csv" old.csv
    edit old.csv 'if ($at["stderr"]) $at["stderr"] = $at["value"] / 100'
    cp old.csv new.csv
    slow_down new.csv 0.98 1
    lb 0 compare old.csv new.csv
    says 'Decided: 0 of'
    does_not_pass 'Noise could hide a slowdown of 3%' new.csv old.csv
}

test_one_noisy_benchmark_is_no_pass() {
    later_run new
    edit new/workload.csv 'if ($at["stderr"]) $at["stderr"] = $at["value"] / 20'
    does_not_pass 'most GPU times of workload' "$RUN" new
}

test_a_clean_run_of_a_side_stands_in_for_a_disturbed_one() {
    for name in clean hot; do cp "$RUN/workload.csv" $name.csv; done
    slow_down hot.csv 3 1
    edit hot.csv '$at["flags"] = "throttled"'
    for side in 'clean.csv hot.csv' 'hot.csv clean.csv'; do
        # shellcheck disable=SC2086 # two files
        lb 0 compare "$RUN/workload.csv" vs $side
    done
}
