# shellcheck shell=sh disable=SC2016 # the conditions are awk's
# shellcheck source=tests/support/edited_runs.sh
. "$ROOT/tests/support/edited_runs.sh"

OLD=$RUN/launch.csv

test_a_run_is_the_same_as_itself() {
    lb 0 compare "$RUN" "$RUN"
    says 'No regression.'
    [ "$(wc -l <out)" -le 24 ]
}

test_rows_with_one_cause_are_one_finding() {
    scale "$OLD" 1.3 '$4 == "tail" && $3 == "device" && $18 != "wall_time"' >new.csv
    lb 1 compare "$OLD" new.csv
    [ "$(grep -c '^  slower' out)" -eq 1 ]
    grep -qE 'slower +[0-9]{3} +(typically )?\+30.0%.*device tail' out
    lb 0 compare new.csv "$OLD"
    says faster
    lb 0 compare "$OLD" new.csv --threshold 60%
}

test_csv_has_every_row_and_its_verdict() {
    scale "$OLD" 2 '$6 == 96' | grep -v ',arguments,' >new.csv
    lb 2 compare "$OLD" new.csv --format csv
    [ "$(wc -l <out)" -eq "$(wc -l <"$OLD")" ]
    all_are slower out verdict block=96 metric=event_time
    all_are only-old out verdict kernel=arguments
    says Decided: err
}

test_exact_changes_show() {
    awk -F , -v OFS=, '$2 == "chain" && $18 == "max_depth" && $3 == "device" { $21 = 24 } 1' \
        "$RUN/limits.csv" >new.csv
    lb 1 compare "$RUN/limits.csv" new.csv
    grep -qE 'worse .* to 24 .*chain' out
}

test_several_runs_a_side() {
    scale "$OLD" 1.001 1 >a.csv
    scale "$OLD" 1.2 1 >b.csv
    scale "$OLD" 1.201 1 >c.csv
    lb 1 compare "$OLD" a.csv vs b.csv c.csv
    refuses 'named twice' compare a.csv ./a.csv vs b.csv
    relabel "$OLD" >other.csv
    refuses 'differ in their cuda' compare "$OLD" other.csv vs b.csv
}

test_a_spreadsheets_file_gives_the_same_verdicts() {
    scale "$OLD" 1.1 '$3 == "device"' | sed 's/"[^"]*"/text/' >new.csv
    lb 1 compare "$OLD" new.csv --format csv
    sort out >clean
    {
        printf '\357\273\277Launch times\r\n\r\n'
        head -n 1 new.csv | tr 'a-z_,' 'A-Z ;' | sed 's/$/;Notes\r/'
        tail -n +2 new.csv | sort -r | tr ',.' ';,' | sed 's/$/;seen\r/'
        printf ';;;\r\n'
    } >saved.csv
    lb 1 compare "$OLD" saved.csv --format csv
    sort out | cmp - clean
}

test_damaged_files_are_named_with_their_line() {
    head -n 5 "$OLD" >five.csv
    head -c -30 five.csv >cut.csv
    refuses 'cut.csv:5: ' compare "$OLD" cut.csv
    sed 3p five.csv >twice.csv
    refuses 'twice.csv:4: duplicate key' compare "$OLD" twice.csv
    sed '2s/,lower,[0-9.]*,/,lower,fast,/' five.csv >word.csv
    refuses 'word.csv:2: column value' compare "$OLD" word.csv
    sed '2s/,ok,/,okay,/' five.csv >status.csv
    refuses 'status.csv:2: column status' compare "$OLD" status.csv
    sed '3s/,1$/,99/' five.csv >newer.csv
    refuses 'newer.csv:3: format 99 is newer' compare "$OLD" newer.csv
    cp -r "$RUN" run && cp five.csv run/launch.csv
    refuses 'truncated' compare "$RUN" run
    refuses 'no row in common' compare "$OLD" "$RUN/depth.csv"
    truncate -s 600M huge.csv
    refuses 'limit of 512 MiB' compare "$OLD" huge.csv
}

test_text_from_a_file_stays_text() {
    sed 's/^launch,empty,/launch,=cmd|<b>*x*,/' "$OLD" >new.csv
    lb 2 compare new.csv "$OLD" --format markdown
    says '=cmd\|\<b\>\*x\*'
    lb 2 compare "$OLD" new.csv --format csv
    says ",'=cmd"
}

test_the_rounds_named_for_an_ungated_time_count_all_rounds() {
    awk -F , -v OFS=, '$18 == "wall_time" && $25 == "ok" { $22 = $21 / 20 } 1' "$OLD" >noisy.csv
    lb 0 compare "$OLD" noisy.csv --threshold 9% --format csv
    fewest=$(cells out rounds_needed metric=wall_time launcher=device | grep . | sort -n | head -n 1)
    [ "$fewest" -gt "$(setting "$RUN" rounds)" ]
}

test_a_finding_names_its_launcher_unless_all_moved_alike() {
    scale "$OLD" 1.2 '$18 == "event_time"' >alike.csv
    lb 1 compare "$OLD" alike.csv
    [ "$(grep -c '^  slower' out)" -eq 1 ]
    scale "$OLD" 1.14 '$18 == "event_time" && $3 == "device"' >some.csv
    scale some.csv 1.2 '$18 == "event_time" && $3 != "device" && $3 != "host"' >more.csv
    scale more.csv 1.27 '$18 == "event_time" && $3 == "host"' >unlike.csv
    lb 1 compare "$OLD" unlike.csv
    grep -qE 'slower .*\+14.0%.*device' out
    grep -qE 'slower .*\+27.0%.*host' out
}

test_another_error_is_named_and_is_no_regression() {
    lb 0 compare "$OLDER_RUN" "$RUN" --only benchmark=limits
    grep -qE 'changed .*cudaErrorInvalidConfiguration to cudaErrorInvalidValue' out
}

test_older_toolkits_launch_at_the_same_cost() {
    lb 1 compare "$OLDER_RUN" "$RUN" --format csv
    [ "$(cells out kernel verdict=slower | sort -u)" = churn ]
}

test_the_verdict_leads_and_a_kernels_resources_are_one_line() {
    lb 1 compare "$OLDER_RUN" "$RUN"
    [ "$(head -n 1 out)" = 'Regression: 4 results got slower.' ]
    sed -n 2p out | grep -q 'churn .*+17.9%'
    [ "$(grep -c '^Next: ' out)" -eq 1 ]
    [ "$(grep -c '^  residency .*local memory' out)" -eq 1 ]
    says ' 6 changed, '
    [ "$(wc -l <out)" -le 36 ]
    never_says 'may be the cause'
}

test_another_card_is_named_as_a_possible_cause() {
    later_run new
    set_setting new gpu_uuid GPU-other
    lb 1 compare "$OLDER_RUN" new
    says 'the card may be the cause'
    says 'Next: Measure both sides on one card.'
    later_run first
    lb 1 compare "$OLDER_RUN" vs first new
    says 'the card may be the cause'
}

test_a_call_that_begins_to_fail_is_a_regression() {
    cp "$RUN/limits.csv" new.csv
    edit new.csv 'if ($at["kernel"] == "set-pending-limit") { $at["value"] = 215; $at["detail"] = "cudaErrorUnsupportedLimit" }'
    lb 1 compare "$RUN/limits.csv" new.csv
    grep -qE 'newly-fails .*from cudaSuccess to cudaErrorUnsupportedLimit .*set-pending-limit' out
    lb 0 compare new.csv "$RUN/limits.csv"
    says newly-works
}

test_a_refused_launch_that_now_crashes_is_a_regression() {
    sed 's/,cudaErrorInvalidValue,/,crashed,/' "$OLD" >new.csv
    lb 1 compare "$OLD" new.csv
    says 'from cudaErrorInvalidValue to crashed'
}

test_occupancy_is_judged_in_threads_unless_a_time_decides() {
    in_format_2 "$RUN/workload.csv" 2 | awk -F , 'NR == 1 || $2 == "copy" && $6 == 256 && $7 == 0' >old.csv
    cp old.csv new.csv
    edit new.csv '$at["ran_block"] = 1024; if ($at["unit"] == "blocks") $at["value"] /= 4'
    lb 0 compare old.csv new.csv --only metric=blocks_per_sm
    says 'from 8 to 2 blocks, still 2048 threads'
    edit new.csv '$at["ran_block"] = 512'
    lb 1 compare old.csv new.csv --only metric=blocks_per_sm
    says '-50.0%, from 2048 to 1024 threads'
    slow_down new.csv 0.85 1
    lb 0 compare old.csv new.csv
    says faster
    cp old.csv smaller.csv
    edit smaller.csv '$at["ran_block"] = 128'
    lb 1 compare old.csv smaller.csv --only metric=blocks_per_sm
}

test_a_derived_row_is_no_second_regression() {
    cp "$RUN/depth.csv" new.csv
    slow_down new.csv 1.5 'NR <= 3'
    lb 1 compare "$RUN/depth.csv" new.csv
    says 'Regression: 1 result got slower.'
    lb 1 compare "$RUN/depth.csv" new.csv --only metric=time_per_launch
    printf 'metric,verdict,up_to\nevent_time,slower,60%%\n' >accepted.csv
    lb 0 compare "$RUN/depth.csv" new.csv --accept accepted.csv
    slow_down new.csv 1.5 'NR == 3'
    lb 1 compare "$RUN/depth.csv" new.csv --accept accepted.csv
}

test_a_rate_that_falls_is_slower() {
    in_format_2 "$RUN/workload.csv" 2 | sed 's/,event_time,us,lower,/,own_rate,GB\/s,higher,/' >old.csv
    cp old.csv new.csv
    edit new.csv 'if ($at["metric"] == "own_rate" && $at["kernel"] == "copy") $at["value"] *= 0.8'
    lb 1 compare old.csv new.csv
    grep -qE 'slower .*-20.0%' out
    lb 0 compare new.csv old.csv
    grep -qE 'faster .*\+25.0%' out
}

test_a_variable_set_on_one_side_shows() {
    run_in_format_2 old
    cp -r old new
    set_setting new env.CUDA_LAUNCH_BLOCKING 1
    lb 0 compare old new
    grep -qE 'env.CUDA_LAUNCH_BLOCKING +not set +1' out
}

test_the_reference_runs_say_what_the_docs_do() {
    runs=$ROOT/results/reference/h200-cuda
    lb 0 compare "${runs}12.9" "${runs}13.0"
    lb 0 compare "${runs}12.0" "${runs}13.0" --ignore launcher=persistent
    lb 1 compare "${runs}12.0" "${runs}13.0"
    grep -qxF "$(grep '^Results:' out)" "$ROOT/docs/compare.md"
}
