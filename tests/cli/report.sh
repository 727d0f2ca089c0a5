# shellcheck shell=sh

test_a_default_run_has_its_findings_and_figures() {
    lb 0 report "$RUN" --out report
    for finding in 'times a host launch' 'Cheapest device stream' 'Cheapest alternative' \
        'Each level' 'drops from 8 blocks per SM to 7 past 28160 B' 'fewer blocks than the API' \
        'Limits: 49152 B'; do
        says "$finding" report/index.html
    done
    never_says Doubtful report/index.html
    never_says '<script' report/index.html
    never_says 'src="http' report/index.html
    for figure in launch-leaf-event-time depth-leaf-time-per-launch-depth \
        fanout-leaf-time-per-launch-children occupancy-residency-blocks-per-sm-dyn-smem \
        occupancy-residency-blocks-per-sm-block-dyn-smem-device workload-churn-event-time-maxrregcount; do
        for kind in svg png pdf csv gp; do [ -s "report/figures/$figure.$kind" ]; done
        says 'CUDA 13.0' "report/figures/$figure.svg"
    done
    says 'refused' report/figures/occupancy-residency-blocks-per-sm-dyn-smem.svg
    says 'max 227 KiB' report/figures/occupancy-residency-blocks-per-sm-dyn-smem.svg
}

test_a_figure_redraws_from_its_own_two_files() {
    needs gnuplot
    lb 0 report "$RUN/fanout.csv" --out report
    name=fanout-leaf-time-per-launch-children
    cp "report/figures/$name.gp" "report/figures/$name.csv" .
    exits 0 gnuplot $name.gp
    cmp $name.svg report/figures/$name.svg
    [ ! -s err ]
}

test_several_runs_are_overlaid_and_compared() {
    relabel "$RUN/launch.csv" >other.csv
    lb 0 report other.csv "$RUN/launch.csv" --out report
    says 'From CUDA 12.0 to CUDA 13.0' report/index.html
    says 'Decided:' report/index.html
    [ "$(grep -c 'Cheapest device stream' report/index.html)" -eq 1 ]
    says 'relative to CUDA 12.0' report/figures/ratio.svg
    says '>CUDA 12.0<' report/figures/launch-leaf-event-time-block.svg
}

test_a_lone_or_refused_point_is_drawn() {
    { head -n 1 "$RUN/launch.csv" && grep -m 1 ',ok,' "$RUN/launch.csv"; } | sed 's/,ok,,/,ok,partial,/' >one.csv
    lb 0 report one.csv --out one
    says 'the run is partial' one/index.html
    { head -n 1 "$RUN/launch.csv" && grep ',232449,' "$RUN/launch.csv"; } >refused.csv
    lb 0 report refused.csv --out refused
    says 'no value: cudaError' refused/figures/launch-leaf-event-time.svg
}

test_names_stay_text() {
    # shellcheck disable=SC2016,SC1003 # the name is the point
    name='<b>a_b`touch ran`'"'"'.system("touch ran").@x\\'
    sed "s|^workload,churn,|workload,$name.cu,|; s|NVIDIA H100[^,]*|$name|" "$RUN/workload.csv" >"it's \`odd\`.csv"
    lb 0 report "it's \`odd\`.csv" --out "a \`report\`"
    [ -z "$(find . -name ran)" ]
    never_says '<b>' a*/index.html
    cat a*/figures/*.svg >drawings
    # shellcheck disable=SC2016
    says '&lt;b>a_b`touch ran`' drawings
}

test_anothers_page_is_left_alone() {
    mkdir site && echo mine >site/index.html
    refuses 'left alone' report "$RUN" --out site
    [ "$(cat site/index.html)" = mine ]
}

test_a_table_that_is_cut_short_says_so() {
    needs gnuplot
    awk -F , -v OFS=, 'NR == 1; $2 == "smem-size" && $25 == "ok" && !done++ {
        for (i = 1; i <= 450; i++) { $7 = i; print } }' "$RUN/limits.csv" >long.csv
    lb 0 report long.csv --out page
    says 'the first 400 of 450 rows' page/index.html
}

test_each_run_shows_its_own_error() {
    lb 0 report "${RUN%13.0}12.9/limits.csv" "$RUN/limits.csv" --out report
    says 'CUDA 12.9: cudaErrorInvalidConfiguration; CUDA 13.0: cudaErrorInvalidValue' report/index.html
}
