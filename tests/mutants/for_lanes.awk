# Rewrites Yosys's Verilog of the mutants for `--netlist on`.

# Yosys has made a module of each shape of RAM, which synthesis would turn into flip-flops.
$1 == "module" { module = $2 }
$3 == "words_q" {
    ram[module] = sprintf("torus_ram #(.Width(%d), .Depth(%d))", substr($2, 2) + 1, substr($4, 2) + 1)
}
module !~ /^mutants/ { next }
$1 in ram { $1 = ram[$1] }

# The lanes have one clock, and a mutant may change a clock pin. So all state takes the clock tick_i,
# and its own clock becomes an enable. With always_i, these mutants are switched off.
$1 == "module" { sub(/\(/, "(tick_i, always_i, ") }
$0 == "  input clk_i;" { print "  input tick_i, always_i;" }
$1 == "always" { sub(/@\(posedge /, "@(posedge tick_i) if (always_i || ") }
$1 ~ /^\.clk_i\(/ { clock = substr($1, 8, length($1) - 9); $0 = ".clk_i(tick_i)," }
$1 ~ /^\.(read|write)_i\(/ { sub(/\(/, "((always_i || " clock ") \\&\\& ") }

# A clock that is stuck high has no edge either.
{ sub(/\? 1'h1 : clk_i;/, "? 1'h0 : clk_i;"); print }
