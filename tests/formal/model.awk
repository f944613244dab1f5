# Makes one of the circuits that `prove` searches from a harness's gates, both in BLIF.
#
# Its outputs are named after statements, and rise only while every assumption has held so far:
#
#   kind=base    the assertion fails, from reset; only=LABEL leaves the others out
#   kind=step    it fails after `depth` cycles, from any state, in which all assertions held
#   kind=cover   the cover is reached, from reset
#
# Every register of the harness starts with any value, and every x is any value in any cycle.

function free_input() {
    print ".inputs %free" ++frees
    return "%free" frees
}

function gate(inputs, output, table) {
    gsub(/;/, " 1\n", table)
    printf ".names %s %s\n%s", inputs, output, table
}

function pin(name,    i) {
    for (i = 3; i <= NF; i++)
        if (index($i, name "=") == 1) return defined(substr($i, length(name) + 2))
}

function defined(net) {
    return net == "$undef" ? free_input() : net
}

# %cycleN is high from cycle N on.
$1 == ".model" {
    print
    gate("", "%cycle0", ";")
    for (n = 1; n <= depth; n++) print ".latch %cycle" n - 1, "%cycle" n, 0
    next
}

$1 == ".latch" {
    print ".latch", defined($2), $3 "%kept", 0
    gate("%cycle1 " $3 "%kept " free_input(), $3, "11-;0-1;")
    next
}

$1 == ".subckt" {
    type = $2
    if (type == "$initstate") {
        gate(kind == "step" ? "%cycle0" : "%cycle1", pin("Y"), "0;")
    } else if (type == "$anyseq") {
        for (i = 3; i <= NF; i++) gate(free_input(), substr($i, index($i, "=") + 1), "1;")
    } else if (type == "$assert" || type == "$assume" || type == "$cover") {
        statement = pin("EN") " " pin("A")
    } else {
        print "model.awk: a cell that is no gate: " type >"/dev/stderr"
        exit 1
    }
    next
}

$1 == ".cname" {
    if (type == "$assume") assume("%cycle0", statement, "1")
    if (type == "$assert" && kind == "step") assume("%cycle" depth, statement, "0")
    if (type == (kind == "cover" ? "$cover" : "$assert") && (only == "" || only == $2)) {
        # What is proved helps with the next output, so those that cite a rule come last.
        outputs = ($2 ~ /^(.*\.)?[a-z][0-9]+_/ ? outputs " " $2 : " " $2 outputs)
        gate("%allowed %cycle" (kind == "step" ? depth : 0) " " statement, $2,
             kind == "cover" ? "1111;" : "1110;")
    }
    type = ""
    next
}

# The statement is assumed while `cycle` has that value.
function assume(cycle, statement, value) {
    gate("%broken" assumed + 0 " " cycle " " statement, "%broken" assumed + 1,
         "1---;-" value "10;")
    assumed++
}

$1 == ".names" && index($0, "$undef") {
    for (i = 2; i < NF; i++) $i = defined($i)
}

$1 == ".end" {
    print ".latch %broken" assumed + 0, "%broken0", 0
    gate("%broken" assumed + 0, "%allowed", "0;")
    print ".outputs" outputs
}

$1 != ".outputs"
