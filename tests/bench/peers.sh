# shellcheck shell=bash disable=SC2154 # timing.sh has the variables
# Other simulators on the work of docs/guide/performance.md. Each function prints a rate for a CPU second.

need_peer() {
    [[ -f ${!1:-} && -x ${!1} ]] || fail "set $1 to the program that is built from github.com/$2"
}

# booksim_rate hops|steps FLITS. BookSim counts the way out of the last router as a hop. Its measured
# rate is taken for the whole run, filling and draining included, which is in its favour.
booksim_rate() {
    need_peer BOOKSIM booksim/booksim2
    cat >"$scratch/settings" <<SETTINGS
topology=torus; k=8; n=3; routing_function=dim_order; num_vcs=4; vc_buf_size=32; packet_size=$2;
traffic=uniform; injection_rate_uses_flits=1; injection_rate=0.28;
sim_type=throughput; warmup_periods=1; sample_period=200; max_samples=3;
SETTINGS
    measure "$BOOKSIM" "$scratch/settings"
    awk -v unit="$1" -v seconds="$cpu" '
        /^Time taken is/ { steps = 512 * $4 }
        /^Accepted flit rate average =/ { accepted = $6 }
        /^Hops average =/ { hops = $4 - 1 }
        END { if (steps * accepted * hops <= 0) exit 1
              print steps * (unit == "hops" ? accepted * hops : 1) / seconds }' "$scratch/output" ||
        fail "BookSim gave no results: $(tail -n 3 "$scratch/output")"
}

# cnsim_rate FLITS CYCLES, with its fastest router. CNSim raises the load until many packets are
# late, so calling them all late ends it after one load. It warms up for half of CYCLES more.
cnsim_rate() {
    need_peer CNSIM Yinxiao-Feng/chiplet-network-sim
    cat >"$scratch/settings" <<SETTINGS
[Network]
topology = SingleChipMesh
scale = 23
routing_algorithm = XY
router_stages = OneStage
vc_number = 4
buffer_size = 32
[Workload]
packet_length = $1
[Simulation]
threads = 1
injection_increment = 0.08
simulation_time = $2
timeout_threshold = 0
timeout_limit = 2000000000
[Files]
output_file = $scratch/curve
log_file = $scratch/log
SETTINGS
    measure "$CNSIM" "$scratch/settings"
    awk -v flits="$1" -v seconds="$cpu" '
        /^Injection rate/ { loads++; sub(/.*Arrived: */, ""); packets = $1 }
        /^Internal Hops/ { hops = $3 }
        END { if (loads != 1 || packets * hops <= 0) exit 1
              print 1.5 * packets * flits * hops / seconds }' "$scratch/output" ||
        fail "CNSim gave no results for one load: $(tail -n 3 "$scratch/output")"
}
