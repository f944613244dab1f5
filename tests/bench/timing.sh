# shellcheck shell=bash
# What the benchmarks share: runs that take turns, and the ratios of their rates.
export LC_ALL=C

fail() {
    printf '%s: %s\n' "${0##*/}" "$1" >&2
    exit 2
}

hash jq /usr/bin/time || fail "install the packages jq and time"
readonly rounds=${ROUNDS:-5}
[[ $rounds =~ ^[1-9][0-9]*$ ]] || fail "ROUNDS must be 1 or more, not $rounds"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command with its output in $scratch/output, and sets cpu, wall and kib. The exit status says
# nothing, as BookSim's is 255 on success; a failure shows as figures that are missing.
measure() {
    local user system
    /usr/bin/time --quiet -o "$scratch/time" -f '%U %S %e %M' "$@" >"$scratch/output" 2>&1 || true
    # shellcheck disable=SC2034 # they are the caller's
    read -r user system wall kib <"$scratch/time"
    cpu=$(jq -n "$user + $system")
}

# figure FILTER: a figure from the JSON of the last run. The filter may use $cpu, $wall and $kib.
figure() {
    jq -e --argjson cpu "$cpu" --argjson wall "$wall" --argjson kib "$kib" "$1" "$scratch/output" \
        2>/dev/null || fail "torus gave no results: $(tail -n 3 "$scratch/output")"
}

# compare TITLE UNIT OURS... -- THEIRS...: two commands that each print a figure. They take
# turns, so that each ratio comes from one state of the machine.
compare() {
    local title=$1 unit=$2 ours=() round word one other
    for word in "${@:3}"; do
        [[ $word != -- ]] || break
        ours+=("$word")
    done
    shift $((${#ours[@]} + 3))
    for ((round = 0; round < rounds; round++)); do
        other=$("$@") && one=$("${ours[@]}") || exit
        echo "[$one, $other]"
    done >"$scratch/pairs"
    jq -rs --arg title "$title" --arg unit "$unit" '
        def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
        def short: pow(10; log10 | floor - 2) as $step | (. / $step | round) as $digits
                   | if $step < 1 then $digits / (1 / $step | round) else $digits * $step end;
        map(.[0] / .[1]) as $ratios
        | "\($title): \($ratios | median | short)x (\($ratios | min | short) to \($ratios | max | short));"
          + " \(map(.[0]) | median | short) against \(map(.[1]) | median | short) \($unit)"
    ' "$scratch/pairs"
}
