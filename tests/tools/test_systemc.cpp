// Runs the settings of its one argument on a SystemC torus of the RTL, and on the model.
#include "network.h"

extern "C" {
#include "fixtures.h"
#include "model.h"
}

namespace
{

// Far beyond the time that the work needs to drain, so that a wedged torus fails and does not hang.
constexpr int64_t CYCLE_LIMIT = 20000;

settings run;

results run_model(const settings &wanted)
{
    workload *work = nullptr;
    model *golden = nullptr;
    assert_ok(workload_new(&wanted, &work));
    assert_ok(model_new(&wanted, work, false, &golden));
    model_run(golden, CYCLE_LIMIT);
    assert_true(workload_done(work, CYCLE_LIMIT));
    results found = workload_results(work, CYCLE_LIMIT);
    model_free(golden);
    workload_free(work);
    return found;
}

TEST(the_same_packets_arrive_at_the_same_nodes_in_the_same_cycles)
{
    workload *work = nullptr;
    assert_ok(workload_new(&run, &work));
    torus::network network("torus", run, work);
    sc_core::sc_start(network.clock.period() * static_cast<double>(CYCLE_LIMIT));
    results found = workload_results(work, network.cycle());
    workload_free(work);

    results expected = run_model(run);
    assert_true(expected.packets_delivered > 100);
    assert_int_equal(found.packets_injected, expected.packets_injected);
    assert_int_equal(found.packets_delivered, expected.packets_delivered);
    assert_int_equal(found.token_hops, expected.token_hops);
    assert_int_equal(found.cycles, expected.cycles);
    assert_int_equal(network.cycle(), expected.cycles);
    assert_int_equal(found.digest, expected.digest);
}

// The inject share bears on contested grants only (SPEC A6).
TEST(the_work_has_contention_and_the_digest_shows_who_won)
{
    settings other = run;
    other.inject_share = 100;
    assert_int_not_equal(run_model(other).digest, run_model(run).digest);
}

} // namespace

int sc_main(int argc, char *argv[])
{
    std::string words = "chunks=1-8 warmup=0 cycles=600 inject_share=30 ";
    run = settings_of((words + (argc > 1 ? argv[1] : "")).c_str());
    const CMUnitTest tests[] = {
        cmocka_unit_test(the_same_packets_arrive_at_the_same_nodes_in_the_same_cycles),
        cmocka_unit_test(the_work_has_contention_and_the_digest_shows_who_won),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
