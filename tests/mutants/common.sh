# What the mutation tests share. They set `here`, `sample` and `count`, and work in the sample's folder.
# shellcheck shell=bash disable=SC2154

select_bits=9 # as in wrapper.svh and mutants.h

fail() {
    echo "FAIL $sample: $*" >&2
    exit 1
}

# mutate_design TOP CELLS SOURCE... takes the Yosys commands that read the design from its input.
# All mutants are in one netlist, whose input mutsel switches one on. It is kept until its sources
# change.
mutate_design() {
    cat >mutate.ys
    cat >>mutate.ys <<YOSYS
script design.ys
mutate -list $count -seed 1 -ctrl mutsel $select_bits 1 -o sample.ys $2
script sample.ys
rename $1 mutants
# A mutant may select several inputs at once. The solver and the simulator must agree on the result.
techmap t:\$pmux
opt_clean -purge
write_verilog -noattr mutants.v
script cut.ys
YOSYS
    local hash
    hash=$(yosys -V | cat - "${@:3}" {mutate,design,cut}.ys | sha256sum)
    [[ -f sources.hash && $(<sources.hash) == "$hash" ]] && return
    rm -f sources.hash
    yosys -q -l mutate.log mutate.ys
    (($(wc -l <sample.ys) == count)) || fail "Yosys did not make $count mutants"
    echo "$hash" >sources.hash
}

# Such as "7 cnot1 A[3]^[4] u_regs.$ne$torus_regs.sv:97": a bit of a cell's port, and a cnot's control.
name_mutants() {
    awk '{ delete said
           for (i = 6; i < NF; i += 2) said[$i] = $(i + 1)
           cell = said["-cell"]
           if (cell ~ /^\$auto/ && "-wire" in said) cell = said["-wire"]
           gsub(/^\$flatten|\\|\$[0-9]+$/, "", cell)
           sub(/^u_router\./, "", cell)
           control = "-ctrlbit" in said ? "^[" said["-ctrlbit"] "]" : ""
           print $5, said["-mode"], said["-port"] "[" said["-portbit"] "]" control, cell }' sample.ys
}

# cut.blif with mutsel tied to a number.
tie() {
    awk -v number="$1" -v bits="$select_bits" '
        /^\.inputs/ { gsub(/ mutsel\[[0-9]+\]/, "") }
        /^\.end/ { for (bit = 0; bit < bits; bit++)
                       print ".names mutsel[" bit "]" (int(number / 2 ^ bit) % 2 ? "\n1" : "") }
        { print }' cut.blif >tied.blif
    yosys-abc -c "read_blif tied.blif; strash; write_aiger -s $2" >abc.log
}

is_equivalent() {
    tie "$1" mutant.aig
    yosys-abc -c "cec original.aig mutant.aig" >abc.log
    grep -qE 'Networks are (equivalent|NOT EQUIVALENT)' abc.log || fail "no verdict in $PWD/abc.log"
    grep -q 'Networks are equivalent' abc.log
}

# The survivors, each after "proved" if the solver finds it equivalent, and else after "-".
judge_survivors() {
    local number name caught
    tie 0 original.aig
    caught=$(awk '$2 != "survived" { print $1; exit }' verdicts.txt)
    ! is_equivalent "$caught" || fail "the solver takes mutant $caught, which is caught, for equivalent"
    name_mutants | paste -d ' ' <(cut -d ' ' -f 2 verdicts.txt) - | sed -n 's/^survived //p' |
        while read -r number name; do
            if is_equivalent "$number"; then echo -n proved; else echo -n -; fi
            echo " $number $name"
        done
}

# The same from the file, in which a paragraph is some mutants and then their reason, indented.
explained_survivors() {
    awk -v RS= -F '\n' '
        /^#/ { next }
        $NF ~ /^ +[^ ]/ { for (i = 1; i < NF; i++) if ($i ~ /^(proved|argued|unreached) /) print $i }
    ' "$here/$sample.survivors" | sort -k 2n
}

expect_explained_survivors() {
    judge_survivors >survivors.txt
    explained_survivors >explained.txt
    sed -E 's/^(argued|unreached)/-/' explained.txt | diff - survivors.txt ||
        fail "the survivors (>) are not those that $here/$sample.survivors explains (<)"
}

count_survivors() {
    awk '{ kinds[$1]++ }
         END { printf "     survivors: %d proved equivalent, %d argued to be, %d unreached\n",
                      kinds["proved"], kinds["argued"], kinds["unreached"] }' explained.txt
}
