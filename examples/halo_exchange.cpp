// Heat spreads on a periodic plate that 4 x 4 ranks share. In each step a rank writes its four
// edges into its neighbours' halos, through the torus.
//
//   halo_exchange [model|rtl|cosim]
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <array>
#include <cmath>
#include <iostream>
#include <torus/systemc/tlm_network.h>

using namespace sc_core;

constexpr int RANKS = 4;  // along each side of the plate
constexpr int CELLS = 48; // along each side of a rank's block
constexpr int STEPS = 10;
constexpr double SPREAD = 0.2;
const double ANGLE = 2 * M_PI * 5 / (RANKS * CELLS);

// A step shrinks this wave and keeps its shape, so the answer has a formula.
double exact(int x, int y, int steps)
{
    double decay = 1 - 4 * SPREAD * (1 - std::cos(ANGLE));
    return std::pow(decay, steps) * std::sin(ANGLE * x + 1) * std::cos(ANGLE * y + 2);
}

class rank : public sc_module
{
  public:
    tlm_utils::simple_initiator_socket<rank> out{"out"};
    tlm_utils::simple_target_socket<rank> in{"in"};

    rank(const sc_module_name &name, int number)
        : sc_module(name), column(number % RANKS), row(number / RANKS)
    {
        for (int y = 1; y <= CELLS; y++)
            for (int x = 1; x <= CELLS; x++)
                heat[y][x] = exact(column * CELLS + x, row * CELLS + y, 0);
        in.register_b_transport(this, &rank::take_halo);
        sc_spawn([this] { work(); });
    }

    int right_cells() const
    {
        int right = 0;
        for (int y = 1; y <= CELLS; y++)
            for (int x = 1; x <= CELLS; x++)
                right += std::abs(heat[y][x] - exact(column * CELLS + x, row * CELLS + y, STEPS)) <
                         1e-12;
        return right;
    }

  private:
    enum side { EAST, WEST, NORTH, SOUTH, SIDES };
    using edge = std::array<double, CELLS>;

    // `depth` is 0 for the halo, and 1 for the rank's own edge.
    double &cell(int side, int depth, int along)
    {
        int across = side % 2 ? depth : CELLS + 1 - depth;
        return side < NORTH ? heat[along + 1][across] : heat[across][along + 1];
    }

    void send_edge(int side, int step)
    {
        edge values;
        for (int along = 0; along < CELLS; along++)
            values[along] = cell(side, 1, along);
        int x = (column + RANKS + (side == EAST) - (side == WEST)) % RANKS;
        int y = (row + RANKS + (side == NORTH) - (side == SOUTH)) % RANKS;
        int slot = step % 2 * SIDES + (side ^ 1);

        tlm::tlm_generic_payload write;
        write.set_write();
        write.set_address(torus::tlm_network<>::address(x + RANKS * y, slot * sizeof values));
        write.set_data_ptr(reinterpret_cast<unsigned char *>(values.data()));
        write.set_data_length(sizeof values);
        write.set_streaming_width(sizeof values);
        sc_time delay;
        out->b_transport(write, delay);
        if (write.is_response_error())
            SC_REPORT_ERROR(name(), write.get_response_string().c_str());
    }

    void take_halo(tlm::tlm_generic_payload &write, sc_time & /*delay*/)
    {
        uint64_t slot = write.get_address() / sizeof(edge);
        std::memcpy(halos.at(slot).data(), write.get_data_ptr(), sizeof(edge));
        halos_in[slot / SIDES]++;
        halo_came.notify();
        write.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void exchange(int step)
    {
        sc_join sent;
        for (int side = 0; side < SIDES; side++)
            sent.add_process(sc_spawn([this, side, step] { send_edge(side, step); }));
        sent.wait();
        while (halos_in[step % 2] < SIDES)
            wait(halo_came);
        halos_in[step % 2] = 0;
        for (int side = 0; side < SIDES; side++)
            for (int along = 0; along < CELLS; along++)
                cell(side, 0, along) = halos[step % 2 * SIDES + side][along];
    }

    void work()
    {
        for (int step = 0; step < STEPS; step++) {
            exchange(step);
            auto old = heat;
            for (int y = 1; y <= CELLS; y++)
                for (int x = 1; x <= CELLS; x++)
                    heat[y][x] += SPREAD * (old[y][x - 1] + old[y][x + 1] + old[y - 1][x] +
                                            old[y + 1][x] - 4 * old[y][x]);
            wait(100, SC_NS); // for that arithmetic
        }
    }

    int column, row;
    std::vector<std::vector<double>> heat{CELLS + 2, std::vector<double>(CELLS + 2)};
    // A neighbour may be one step ahead, so even and odd steps have halos of their own.
    std::array<edge, 2 * SIDES> halos{};
    std::array<int, 2> halos_in{};
    sc_event halo_came;
};

int sc_main(int argc, char *argv[])
{
    torus::tlm_network<> network("network", sc_time(4, SC_NS),
                                 {{"dims", "4x4"}, {"engine", argc > 1 ? argv[1] : "model"}});
    sc_vector<rank> ranks("rank");
    ranks.init(network.inject.size(), [](const char *name, size_t number) {
        return new rank(name, static_cast<int>(number));
    });
    for (size_t node = 0; node < ranks.size(); node++) {
        ranks[node].out.bind(network.inject[node]);
        network.receive[node].bind(ranks[node].in);
    }
    sc_start();
    sc_stop(); // the network makes its last checks

    int wrong = RANKS * CELLS * RANKS * CELLS;
    for (const rank &each : ranks)
        wrong -= each.right_cells();
    double packets = 0;
    torus_sim_stat(network.sim(), "packets_delivered", &packets);
    std::cout << (wrong ? "FAIL: " : "PASS: ") << STEPS << " steps took " << sc_time_stamp()
              << " and " << packets << " packets; " << wrong << " cells differ from the formula\n";
    return wrong ? 1 : 0;
}
