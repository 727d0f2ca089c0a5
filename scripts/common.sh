# shellcheck shell=sh
# What the scripts share.

note() {
    printf 'launchbench: %s\n' "$*" >&2
}

die() {
    note "$@"
    exit 2
}

has() {
    command -v "$1" >/dev/null
}

# has_header NAME [INCLUDE_FOLDER]
has_header() {
    printf '#include <%s>\n' "$1" | ${CC:-cc} -E ${2:+-idirafter "$2"} -x c - >/dev/null 2>&1
}

# conda_install PREFIX PACKAGE...
conda_install() {
    conda_prefix=$1
    shift
    conda_action=create
    [ ! -d "$conda_prefix/conda-meta" ] || conda_action=install
    for conda_tool in micromamba mamba conda; do
        has $conda_tool || continue
        note "installing $* from conda-forge into $conda_prefix"
        $conda_tool $conda_action -y -q -p "$conda_prefix" --override-channels -c conda-forge "$@" >&2
        return
    done
    note "installing $* from conda-forge needs micromamba, mamba or conda, none of which needs root"
    return 1
}
