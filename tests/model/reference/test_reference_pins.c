/* The reference router, where the RTL is no yardstick: what it refuses, and inputs that break
 * SPEC N3. */
#include <stdlib.h>

#include "tb/node/bfm.h"
#include "tests/model/reference/driver.h"

static int boot(void **state)
{
    (void)state;
    boot_with("");
    return 0;
}

#define ROUTER_TEST(name) cmocka_unit_test_setup_teardown(name, boot, power_off)

/* The first beat of a one-chunk packet, into input X-. */
static torus_status begin_packet(struct header header)
{
    struct input_pins inputs = {.link_valid = 1 << X_MINUS};
    header_write(&header, inputs.link_data + X_MINUS * BEAT);
    return tick(inputs);
}

static void arrive(struct header header)
{
    assert_ok(begin_packet(header));
    for (int beat = 1; beat < CHUNK_BEATS; beat++)
        assert_ok(tick((struct input_pins){.link_valid = 1 << X_MINUS}));
}

static torus_status refund(int port, int vc, int tokens)
{
    struct input_pins inputs = {0};
    inputs.link_refund[port] = pin_byte(vc, tokens);
    return tick(inputs);
}

TEST(hardware_without_a_model_is_refused)
{
    struct hardware hardware = settings_of("vc_policy=voqnet").network.hardware;
    assert_fails(reference_new(&hardware, &router), TORUS_BAD_INPUT, "SPEC V5");
    hardware = settings_of("").network.hardware;
    hardware.vc_policy = POLICY_VOQSW;
    assert_fails(reference_new(&hardware, &router), TORUS_BAD_INPUT, "this vc_policy");
    assert_fails(reference_new(&(struct hardware){0}, &router), TORUS_BAD_INPUT, "link_bytes");
}

TEST(a_policy_needs_the_vcs_that_the_spec_gives_it)
{
    static const struct {
        int policy, vcs, classes;
        bool fits;
    } cases[] = {{POLICY_XORADAP, 6, 2, true},  {POLICY_XORADAP, 6, 3, false},
                 {POLICY_XORADAP, 6, 4, false}, {POLICY_XORADAP, 0, 1, false},
                 {POLICY_DBBM, 1, 1, true},     {POLICY_DBBM, 0, 1, false}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        struct hardware hardware = settings_of("").network.hardware;
        hardware.vc_policy = cases[at].policy;
        hardware.dynamic_vcs = cases[at].vcs;
        hardware.vc_groups = cases[at].classes;
        assert_int_equal(reference_new(&hardware, &router),
                         cases[at].fits ? TORUS_OK : TORUS_BAD_INPUT);
        if (cases[at].fits)
            reference_free(router);
    }
}

/* The first timing diagram of the SPEC. */
TEST(a_hop_takes_five_cycles)
{
    arrive(passing);
    assert_int_equal(out.trace_grant[X_MINUS], pin_byte(0, X_PLUS + 1));
    assert_int_equal(out.link_valid, 0);
    idle(1);
    assert_int_equal(out.link_valid, 1 << X_PLUS);
    assert_int_equal(out.link_refund[X_MINUS], pin_byte(0, 1));
}

/* With no receiver, the FIFO takes 25 one-chunk packets (SPEC R2), and then the VC 25 more (T4). */
TEST(a_packet_without_tokens_is_a_violation)
{
    for (int packet = 0; packet < 50; packet++)
        arrive(ending);
    assert_fails(begin_packet(ending), TORUS_VIOLATION,
                 "input X-: a packet came on VC 0 (dynamic), which needs 8 tokens and had 7 "
                 "(SPEC T4)");
}

TEST(a_refund_of_more_than_was_charged_is_a_violation)
{
    arrive(passing);
    idle(10);
    assert_fails(refund(X_PLUS, 0, 2), TORUS_VIOLATION,
                 "port X+: a refund of 2 came for VC 0, which was owed 1 (SPEC T6)");
}

TEST(a_refund_for_a_missing_vc_is_a_violation)
{
    assert_ok(refund(Y_PLUS, 15, 0));
    assert_fails(refund(Y_PLUS, 15, 1), TORUS_VIOLATION, "port Y+: a refund of 1 came for VC 15");
}

TEST(the_place_may_change_only_while_no_packet_is_inside)
{
    arrive(passing);
    assert_ok(write_register(REG_PLACE, 0x010101));
    assert_ok(write_register(REG_INJECT_SHARE, 50));
    idle(10);
    assert_ok(write_register(REG_ORDER, 7));
    assert_ok(begin_packet(passing));
    assert_fails(write_register(REG_PLACE, 0), TORUS_VIOLATION,
                 "input X-: it had a packet when register 0 was changed (SPEC N2)");
}

TEST(no_register_may_change_in_the_cycle_that_takes_a_header)
{
    struct input_pins inputs = {
        .inject_valid = 1, .reg_write = 1, .reg_address = REG_ORDER, .reg_data = 7};
    assert_fails(tick(inputs), TORUS_VIOLATION,
                 "injection FIFO 0: it had a packet when register 6");
}

TEST(an_inject_share_above_100_is_a_violation_once_a_packet_comes)
{
    assert_ok(write_register(REG_INJECT_SHARE, 101));
    idle(10);
    assert_ok(tick((struct input_pins){.inject_valid = 1 << 3}));
    assert_fails(tick((struct input_pins){0}), TORUS_VIOLATION,
                 "injection FIFO 3: it had a packet while INJECT_SHARE was 101 (SPEC G1)");
}

TEST(a_violation_stands_until_the_next_reset)
{
    assert_int_equal(refund(X_PLUS, 0, 1), TORUS_VIOLATION);
    assert_fails(refund(Y_PLUS, 0, 1), TORUS_VIOLATION, "port X+");
    assert_contains(torus_last_error(), "in cycle 12 after the reset");
    assert_memory_equal(&out, &(struct output_pins){0}, sizeof out);
    assert_ok(tick((struct input_pins){.rst = 1}));
    idle(1);
    assert_int_equal(out.inject_ready, 0x7f);
}

/* Gives the count of violations. The bus functional model answers a twin that gets no noise, so its
 * own books stay sound. */
static int run_with_noise(const char *words, unsigned seed)
{
    struct hardware hardware = settings_of(words).network.hardware;
    struct bfm bfm;
    bfm_init(&bfm, &hardware, seed, ALL_FEATURES);
    struct output_pins twin_pins = {0};
    struct reference_router *twin = NULL;
    int violations = 0;
    assert_ok(reference_new(&hardware, &twin));
    assert_ok(reference_new(&hardware, &router));
    for (int cycle = 0; cycle < 20000; cycle++) {
        struct input_pins inputs = bfm_drive(&bfm, &twin_pins);
        assert_ok(reference_tick(twin, &inputs, &twin_pins));
        while (rand_r(&seed) % 20 == 0) {
            size_t at = (size_t)rand_r(&seed) % sizeof inputs;
            ((uint8_t *)&inputs)[at] = (uint8_t)rand_r(&seed);
        }
        torus_status status = tick(inputs);
        if (status == TORUS_OK)
            continue;
        assert_int_equal(status, TORUS_VIOLATION);
        assert_contains(torus_last_error(), "(SPEC ");
        violations++;
        assert_ok(tick((struct input_pins){.rst = 1}));
        assert_ok(reference_tick(twin, &(struct input_pins){.rst = 1}, &twin_pins));
        bfm_init(&bfm, &hardware, seed, ALL_FEATURES);
    }
    reference_free(twin);
    reference_free(router);
    return violations;
}

TEST(noise_on_the_pins_ends_in_a_violation_at_worst)
{
    assert_true(run_with_noise("", 1) > 0);
    assert_true(run_with_noise("link_bytes=1 dynamic_vcs=0 buffer_tokens=16 guard=off", 2) > 0);
    assert_true(run_with_noise("link_bytes=32 dynamic_vcs=8 buffer_tokens=128 inject_fifos=8 "
                               "receive_fifos=12 vc_policy=xordet",
                               3) > 0);
    assert_true(run_with_noise("link=reliable link_bytes=4", 4) > 0);
}

/* Or a qualifying run would stop on RTL that is right. */
TEST(the_bus_functional_model_keeps_the_rules_on_any_hardware)
{
    static const int receive_fifos[] = {1, 2, 5, 6, 12};
    for (unsigned seed = 1; seed <= 36; seed++) {
        unsigned random = seed;
        struct hardware hardware = settings_of("").network.hardware;
        hardware.link_bytes = 1 << seed % 6;
        hardware.reliable = seed / 6 % 3 > 0;
        hardware.dynamic_vcs = rand_r(&random) % 9;
        hardware.buffer_tokens = 16 + rand_r(&random) % 113;
        hardware.inject_fifos = 1 + rand_r(&random) % 8;
        hardware.receive_fifos = receive_fifos[rand_r(&random) % 5];
        hardware.transfers = 1 + rand_r(&random) % 4;
        hardware.vc_policy =
            hardware.dynamic_vcs > 0 ? rand_r(&random) % POLICY_XORDET : POLICY_ANY;
        struct bfm bfm;
        bfm_init(&bfm, &hardware, seed, ALL_FEATURES);
        assert_ok(reference_new(&hardware, &router));
        for (int cycle = 0; cycle < 15000; cycle++)
            assert_ok(tick(bfm_drive(&bfm, &out)));
        reference_free(router);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hardware_without_a_model_is_refused),
        cmocka_unit_test(a_policy_needs_the_vcs_that_the_spec_gives_it),
        ROUTER_TEST(a_hop_takes_five_cycles),
        ROUTER_TEST(a_packet_without_tokens_is_a_violation),
        ROUTER_TEST(a_refund_of_more_than_was_charged_is_a_violation),
        ROUTER_TEST(a_refund_for_a_missing_vc_is_a_violation),
        ROUTER_TEST(the_place_may_change_only_while_no_packet_is_inside),
        ROUTER_TEST(no_register_may_change_in_the_cycle_that_takes_a_header),
        ROUTER_TEST(an_inject_share_above_100_is_a_violation_once_a_packet_comes),
        ROUTER_TEST(a_violation_stands_until_the_next_reset),
        cmocka_unit_test(the_bus_functional_model_keeps_the_rules_on_any_hardware),
        cmocka_unit_test(noise_on_the_pins_ends_in_a_violation_at_worst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
