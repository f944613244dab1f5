// The SystemC modules. The one argument names the case.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include "tests/systemc/tlm_platform.h"

#include "tests/systemc/pin_torus.h"

extern "C" {
#include "model/router/model.h"
#include "model/settings/config.h"
#include "tests/support/program.h"
}

namespace
{

// Far beyond the time that the work needs, so that a wedged torus fails and does not hang.
constexpr int64_t CYCLE_LIMIT = 20000;

void expect_as_cosim(const char *kinds, const std::string &words)
{
    settings run = settings_of(("chunks=1-8 warmup=0 cycles=400 inject_share=30 " + words).c_str());
    FILE *file = fopen("run.ini", "we");
    settings_write(&run, file);
    fclose(file);
    const char *expected = program_run("cosim --json --config run.ini", TORUS_OK).out;

    workload *work = nullptr;
    model *golden = nullptr;
    assert_ok(workload_new(&run, &work));
    assert_ok(model_new(&run, work, true, &golden));
    pin_torus nodes(run, kinds);
    while (!workload_done(nodes.all_hosts.workload, nodes.cycle)) {
        const output_pins *pins = model_step(golden);
        for (int node = 0; node < geometry_nodes(&run.network.geometry); node++)
            assert_memory_equal(&nodes.outputs(node), &pins[node], sizeof *pins);
        nodes.step();
        assert_null(checkers_violation(nodes.all_hosts.checkers));
        assert_true(nodes.cycle < CYCLE_LIMIT);
    }
    model_free(golden);
    workload_free(work);

    results found = workload_results(nodes.all_hosts.workload, nodes.cycle);
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, found.digest);
    assert_true(found.packets_delivered > 100);
    assert_int_equal(found.cycles, json_figure(expected, "cycles"));
    assert_contains(expected, digest);
}

const char *const OVERLOAD =
    "dims=3x2x2m load=2 priority_share=10 deposit_share=10 malformed_share=3 routing=mixed";

TEST(rtl_nodes)
{
    expect_as_cosim("R", OVERLOAD);
}

TEST(model_nodes)
{
    expect_as_cosim("M", OVERLOAD);
}

TEST(mixed_nodes)
{
    expect_as_cosim("RM", OVERLOAD);
}

TEST(slow_hosts)
{
    expect_as_cosim("RMM", "dims=5x2 load=1.5 link_delay=3 dead_link=0,0,0:+x sender_duty=70 "
                           "receiver_duty=40");
}

// SPEC Z2, to the end of the last beat's cycle.
constexpr int crossing(int chunks, int hops)
{
    return 2 * 4 * chunks + 5 + 5 * hops + 1;
}

void expect_timed_data(tlm_platform &platform)
{
    const std::vector<uint8_t> sixteen = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    transfer write(tlm::TLM_WRITE_COMMAND, 2, 100, sixteen);
    assert_true(platform.call(write) == crossing(1, 2) + 3);
    assert_true(write.is_response_ok());
    assert_int_equal(write.get_address(), uint64_t{2} << 40 | 100);
    assert_memory_equal(&platform.memories[2].bytes[100], sixteen.data(), 16);

    // It starts within a cycle, and so waits for the next.
    transfer read(tlm::TLM_READ_COMMAND, 2, 100, std::vector<uint8_t>(48, 0xee));
    uint8_t every_other[] = {TLM_BYTE_ENABLED, TLM_BYTE_DISABLED};
    read.set_byte_enable_ptr(every_other);
    read.set_byte_enable_length(2);
    sc_core::sc_spawn([&] {
        sc_core::wait(20 * PERIOD);
        read.data[1] = 0x77; // a disabled byte is not the read's
    });
    assert_true(platform.call(read, 10.5 * PERIOD) == 11 + crossing(1, 2) + 3 + crossing(2, 2));
    assert_memory_equal(read.data.data(), "\x01\x77\x03\xee", 4);

    transfer peek(tlm::TLM_READ_COMMAND, 2, 115, {0});
    assert_int_equal(platform.socket->transport_dbg(peek), 1);
    assert_int_equal(peek.data[0], 16);
}

void expect_errors(tlm_platform &platform)
{
    for (uint32_t node : {3U, 4U, 6U, 0xffffffU}) {
        transfer lost(tlm::TLM_WRITE_COMMAND, node, 0, {1});
        assert_true(platform.call(lost) == 0);
        assert_int_equal(lost.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    transfer ignored(tlm::TLM_IGNORE_COMMAND, 1, 0, {1, 2, 3, 4});
    ignored.set_data_ptr(nullptr);
    platform.call(ignored);
    assert_true(ignored.is_response_ok());
    transfer beyond(tlm::TLM_READ_COMMAND, 1, 4096, {7});
    platform.call(beyond);
    assert_int_equal(beyond.get_response_status(), tlm::TLM_BURST_ERROR_RESPONSE);
    assert_int_equal(beyond.data[0], 7);
}

// The second write is under way beside the first, and its response waits for the first one's end.
void expect_phases(tlm_platform &platform)
{
    transfer first(tlm::TLM_WRITE_COMMAND, 1, 0, {42});
    transfer second(tlm::TLM_WRITE_COMMAND, 1, 1, {43});
    sc_core::sc_time start = now();
    assert_int_equal(platform.request({&first, &second}), 2);
    assert_int_equal(platform.responded.size(), 2);
    assert_true(platform.responded[0] == start + (crossing(1, 1) + 3) * PERIOD);
    assert_true(platform.responded[1] == platform.responded[0] + 10 * PERIOD);
    assert_true(first.is_response_ok() && second.is_response_ok());
    assert_int_equal(second.get_ref_count(), 1);
    assert_memory_equal(platform.memories[1].bytes.data(), "\x2a\x2b", 2);
}

TEST(tlm_sockets)
{
    tlm_platform platform("platform", {{"dims", "6"}, {"engine", "cosim"}, {"dead_node", "3"}});
    expect_timed_data(platform);
    expect_errors(platform);
    expect_phases(platform);
    double packets = 0;
    assert_ok(torus_sim_stat(platform.network.sim(), "packets_delivered", &packets));
    assert_int_equal(packets, 1 + 2 + 1 + 2 + 2);
}

// Node 3 is two ways from node 0, so on the network a short message overtakes a long one.
TEST(tlm_order)
{
    tlm_platform platform("platform", {{"dims", "2x2"}});
    memory &target = platform.memories[3];
    for (int waits : {0, 500}) {
        target.write_wait = waits * PERIOD;
        target.addresses.clear();
        auto value = static_cast<uint8_t>(1 + waits);
        transfer write(tlm::TLM_WRITE_COMMAND, 3, 0, std::vector<uint8_t>(200, value));
        transfer elsewhere(tlm::TLM_READ_COMMAND, 3, 200, {0});
        transfer read(tlm::TLM_READ_COMMAND, 3, 199, {0});
        transfer again(tlm::TLM_WRITE_COMMAND, 3, 198, {7, 7});
        platform.responded.clear();
        sc_core::sc_time start = now();
        platform.request({&write, &elsewhere, &read, &again});
        assert_true(target.addresses == (std::vector<uint64_t>{0, 200, 199, 198}));
        assert_int_equal(read.data[0], value);
        assert_int_equal(target.bytes[199], 7);
        // The access to another address does not wait for a slow write.
        assert_true(platform.responded[0] - start < 500 * PERIOD);
    }

    // A caller that is killed holds up nobody, and an extension reaches the target.
    transfer dropped(tlm::TLM_WRITE_COMMAND, 3, 0, {1});
    auto caller = sc_core::sc_spawn([&] {
        sc_core::sc_time delay;
        platform.socket->b_transport(dropped, delay);
    });
    sc_core::sc_spawn([&] {
        sc_core::wait(2 * PERIOD);
        caller.kill();
    });
    transfer later(tlm::TLM_READ_COMMAND, 3, 0, {0});
    later.set_extension(new visits);
    platform.call(later, PERIOD);
    assert_true(later.is_response_ok());
    assert_int_equal(later.get_extension<visits>()->count, 1);
}

// With every fifth bit wrong, no frame gets through (SPEC K14).
TEST(tlm_failure)
{
    using reports = sc_core::sc_report_handler;
    reports::set_actions("torus", sc_core::SC_DO_NOTHING);
    tlm_platform platform("platform",
                          {{"dims", "4"}, {"link", "reliable"}, {"bit_error_rate", "0.2"}});
    for (int tries = 0; tries < 2; tries++) {
        transfer write(tlm::TLM_WRITE_COMMAND, 1, 0, {1});
        platform.call(write);
        assert_int_equal(write.get_response_status(), tlm::TLM_GENERIC_ERROR_RESPONSE);
        assert_int_equal(reports::get_count("torus"), 1);
    }
    assert_contains(text_of("torus-failure/report.txt"), "SPEC K14");
}

template <typename Build> void expect_report(const char *words, Build build)
{
    std::string report;
    try {
        build();
    } catch (const sc_core::sc_report &thrown) {
        report = thrown.get_msg();
    }
    assert_contains(report.c_str(), words);
}

TEST(refusals)
{
    using network = torus::tlm_network<>;
    using node = torus::model_node<>;
    expect_report("a: unknown setting dim", [] { network made("a", PERIOD, {{"dim", "4"}}); });
    expect_report("Leave out traffic", [] { network made("b", PERIOD, {{"traffic", "uniform"}}); });
    expect_report("the period is zero", [] { network made("c", sc_core::SC_ZERO_TIME); });
    expect_report("do not fit", [] { torus::tlm_network<32, 24>::address(0, 1 << 24); });
    expect_report("voqnet", [] { node made("d", {{"vc_policy", "voqnet"}}); });
    expect_report("template's arguments", [] { node made("e", {{"link_bytes", "4"}}); });
}

} // namespace

int sc_main(int argc, char *argv[])
{
    const CMUnitTest tests[] = {
        SCRATCH_TEST(rtl_nodes),     SCRATCH_TEST(model_nodes),     SCRATCH_TEST(mixed_nodes),
        SCRATCH_TEST(slow_hosts),    cmocka_unit_test(tlm_sockets), SCRATCH_TEST(tlm_failure),
        cmocka_unit_test(tlm_order), cmocka_unit_test(refusals),
    };
    for (const CMUnitTest &test : tests)
        if (argc == 2 && test.name == std::string(argv[1])) {
            const CMUnitTest chosen[] = {test};
            return cmocka_run_group_tests(chosen, nullptr, nullptr);
        }
    return 1;
}
