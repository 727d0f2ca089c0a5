# shellcheck shell=sh
# Copies of real runs with something changed, for the tests of `compare`.

# shellcheck disable=SC2034 # for the tests
OLDER_RUN=${RUN%13.0}12.0

# edit FILE PROGRAM     runs awk statements on each row, where $at["name"] is a cell
edit() {
    awk -F , -v OFS=, "
        NR == 1 { for (i = 1; i <= NF; i++) at[\$i] = i; print; next }
        { gsub(/\"[^\"]*\"/, \"text\"); $2; print }" "$1" >edited
    mv edited "$1"
}

# slow_down FILE FACTOR CONDITION
slow_down() {
    edit "$1" "if (\$at[\"unit\"] == \"us\" && \$at[\"status\"] == \"ok\" && ($3)) {
        \$at[\"value\"] *= $2; \$at[\"stderr\"] *= $2 }"
}

# set_setting FOLDER KEY VALUE
set_setting() {
    { echo key,value && echo "$2,$3" && sed "1d; /^$2,/d" "$1/environment.csv"; } >edited
    mv edited "$1/environment.csv"
}

# later_run FOLDER     a copy of $RUN that did not take turns with it
later_run() {
    cp -r "$RUN" "$1"
    set_setting "$1" started 2030-01-01T00:00:00Z
}

# in_format_2 FILE METHOD prints it so, with a yardstick of 10 us and the block size as asked for.
in_format_2() {
    keys=$("$LB" compare "$1" "$1" --format csv 2>/dev/null | sed -n '1s/,metric,.*//p')
    awk -F , -v keys="$keys" -v method="$2" '
        { gsub(/"[^"]*"/, "text"); sub(/,[^,]*$/, "") }
        NR == 1 {
            for (i = 1; i <= NF; i++) at[$i] = i
            count = split(keys, key, ",")
            for (i = 1; i <= count; i++) if (!(key[i] in at)) { names = names "," key[i]; blanks = blanks "," }
            print $0 names ",drift,clock,cpu_yardstick,method,ran_block,format"
            next
        }
        {
            metric = $at["metric"]; launcher = $at["launcher"]
            on_cpu = metric == "wall_time" || launcher == "round-trip" ||
                metric ~ /call_time|start_latency/ && launcher !~ /^device/
            clock = $at["unit"] != "us" ? "," : on_cpu ? "cpu,10" : "gpu,"
            print $0 blanks ",," clock "," method "," $at["block"] ",2"
        }' "$1"
}

# run_in_format_2 FOLDER     of the benchmark `launch`
run_in_format_2() {
    mkdir "$1"
    in_format_2 "$RUN/launch.csv" 2 >"$1/launch.csv"
    printf 'key,value\nformat,2\nstatus,complete\nend,of file\n' >"$1/environment.csv"
}

# does_not_pass MESSAGE ARGUMENT...
does_not_pass() {
    message=$1
    shift
    lb 2 compare "$@"
    says "$message"
    never_says 'No regression'
    [ "$(grep -c '^Next: ' out)" -eq 1 ]
}
