# shellcheck shell=sh
# What the shell tests share. tests/run.sh sets ROOT and BUILD.

LB=$BUILD/launchbench
# shellcheck disable=SC2034 # for the tests
KERNELS=$ROOT/tests/gpu/kernels RUN=$ROOT/tests/data/format-1/h100-cuda13.0

skip() {
    echo "$*" >skipped
    exit 77
}

needs() {
    command -v "$1" >/dev/null || skip "there is no $1"
}

needs_gpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || skip "there is no GPU"
}

# exits STATUS COMMAND...     leaves what it printed in the files out and err
exits() {
    wanted=$1 got=0
    shift
    "$@" >out 2>err || got=$?
    [ "$got" -eq "$wanted" ]
}

# lb STATUS ARGUMENT...
lb() {
    wanted=$1
    shift
    exits "$wanted" "$LB" "$@"
}

# refuses MESSAGE ARGUMENT...
refuses() {
    message=$1
    shift
    lb 2 "$@"
    grep -qF -- "$message" err
}

says() {
    grep -qF -- "$1" "${2:-out}"
}

never_says() {
    [ -f "${2:-out}" ] && [ "$(grep -cF -- "$1" "${2:-out}")" -eq 0 ]
}

# cells FILE COLUMN [COLUMN=VALUE...] prints that column of the rows that match.
cells() {
    file=$1 column=$2
    shift 2
    awk -F , -v column="$column" -v conditions="$*" '
        { gsub(/"[^"]*"/, "text") }
        NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; count = split(conditions, asked, " "); next }
        {
            for (i = 1; i <= count; i++) {
                split(asked[i], pair, "=")
                if ($place[pair[1]] != pair[2]) next
            }
            print $place[column]
        }' "$file"
}

# all_are VALUE FILE COLUMN [COLUMN=VALUE...]     and there is at least one
all_are() {
    expected=$1
    shift
    [ "$(cells "$@" | sort -u | sed 's/^/=/')" = "=$expected" ]
}

setting() {
    cells "$1/environment.csv" value "key=$2"
}

# time_of FILE [COLUMN=VALUE...]     from event to event, with a warm cache
time_of() {
    table=$1
    shift
    cells "$table" value metric=event_time cache=warm "$@"
}

# within PERCENT NUMBER NUMBER
within() {
    holds "(($2) / ($3) - 1) ^ 2 < ($1 / 100) ^ 2"
}

# compile_for_this_gpu NVCC_OPTION...
compile_for_this_gpu() {
    "$(sed -n 's/^nvcc=//p' "$BUILD/toolkit.txt")" -arch=native "$@"
}

# holds EXPRESSION
holds() {
    awk "BEGIN { exit !($1) }"
}

# await COMMAND...     for up to 60 s
await() {
    tries=0
    until "$@"; do
        [ $((tries += 1)) -lt 1200 ]
        sleep 0.05
    done
}

has_measured() {
    [ -f "$1/journal" ] && [ "$(wc -c <"$1/journal")" -gt 2000 ]
}

have_ended() {
    for process in "$@"; do
        ! grep -qs '^State:[[:space:]]*[^Z[:space:]]' "/proc/$process/status" || return 1
    done
}

# Sets `workers`. For a moment between two of them, a run has none.
find_workers() {
    workers=$(grep -ls "^PPid:[[:space:]]*$1\$" /proc/[0-9]*/status | cut -d / -f 3)
    [ -n "$workers" ]
}

# interrupt SIGNAL FOLDER RUN_OPTION...     stops a run part of the way, and sees its workers go
interrupt() {
    signal=$1 folder=$2
    shift 2
    "$LB" run "$@" --out "$folder" >out 2>err &
    run=$!
    await has_measured "$folder"
    await find_workers $run
    kill "-$signal" $run
    status=0
    wait $run || status=$?
    [ "$signal" = KILL ] || [ $status -eq 2 ]
    # shellcheck disable=SC2086 # a list
    await have_ended $workers
}

# fake_tree FOLDER VERSION makes a built tree whose worker and compiler are stand-ins.
fake_tree() {
    mkdir "$1"
    cp -r "$BUILD/kernels" "$1"
    ln -s "$BUILD/tests/support/fake_worker" "$1/launchbench"
    cat >"$1/nvcc" <<END
#!/bin/sh
echo "V$2.1"
case \$* in *LB_NO_DEVICE_LAUNCHES*) mark= ;; *-rdc=true*) mark=+ ;; *) mark= ;; esac
while [ \$# -gt 1 ]; do
    [ "\$1" != -o ] || { cp "$BUILD/tests/support/libfake_runtime.so" "\$2" && printf %s "\$mark" >>"\$2"; }
    shift
done
END
    chmod +x "$1/nvcc"
    printf 'version=%s.1\nnvcc=%s\n' "$2" "$PWD/$1/nvcc" >"$1/toolkit.txt"
}

# real_worker_tree FOLDER makes one whose worker is the real one, on the stand-in CUDA runtime.
real_worker_tree() {
    fake_tree "$1" 13.0
    rm "$1/launchbench"
    cp "$BUILD/tests/support/libfake_runtime.so" runtime.so
    printf '#!/bin/sh\nASAN_OPTIONS=verify_asan_link_order=0:detect_odr_violation=0 LD_PRELOAD=./runtime.so exec "%s" "$@"\n' \
        "$LB" >"$1/launchbench"
    chmod +x "$1/launchbench"
}

# with_nvml SITUATION RUN_OPTION...     tests/support/fake_nvml.c has the situations
with_nvml() {
    export FAKE_NVML="$1" LD_LIBRARY_PATH="$BUILD/tests/support"
    shift
    fake 0 --out run "$@"
}

# fake STATUS RUN_OPTION...     tests/support/fake_worker.c says what each block size does
fake() {
    [ -d tree ] || fake_tree tree 13.0
    fake_status=$1
    shift
    lb "$fake_status" run launch --toolkit tree --launcher host --stream named "$@"
}

# relabel FILE prints it as if another toolkit had measured it.
relabel() {
    sed 's/,13\.0,/,12.0,/' "$1"
}

# scale FILE FACTOR CONDITION prints it with the times of the rows that meet an awk condition scaled.
scale() {
    awk -F , -v OFS=, -v factor="$2" "NR > 1 && \$19 == \"us\" && \$25 == \"ok\" && ($3) { \$21 *= factor } 1" "$1"
}
