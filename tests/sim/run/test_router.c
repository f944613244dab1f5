/* The calls of torus/router.h. */
#include "model/common/crc.h"
#include "tests/support/fixtures.h"
#include "torus/router.h"

static uint8_t *port_of(torus_router *router, const char *name, size_t expected_bits)
{
    uint8_t *bytes = NULL;
    size_t bits = 0;
    assert_ok(torus_router_port(router, name, &bytes, &bits));
    assert_int_equal(bits, expected_bits);
    return bytes;
}

/* SPEC Z2: with 32-byte links, the one beat is taken in cycle 2 + 5. */
TEST(a_packet_for_the_node_itself_comes_out_at_the_named_ports)
{
    torus_config *config = config_of("preset=noc link_bytes=32");
    torus_router *router = NULL;
    assert_ok(torus_router_new(config, &router));
    torus_config_free(config);
    assert_ok(torus_router_tick(router));
    assert_int_equal(*port_of(router, "inject_ready_o", 2), 3);

    const uint8_t packet[CHUNK_BYTES] = {0, 0, ESCAPE_VC, [8] = 'h', 'i'};
    memcpy(port_of(router, "inject_data_i", 512), packet, sizeof packet);
    for (int cycle = 0; cycle < 7; cycle++) {
        assert_int_equal(*port_of(router, "receive_valid_o", 2), 0);
        *port_of(router, "inject_valid_i", 2) = cycle == 0 ? 0xfd : 0xfc; /* spare bits too */
        assert_ok(torus_router_tick(router));
    }
    assert_int_equal(*port_of(router, "receive_last_o", 2), 1);
    assert_memory_equal(port_of(router, "receive_data_o", 512), packet, sizeof packet);
    assert_int_equal(*port_of(router, "error_o", 1), 0);
    torus_router_free(router);
}

/* SPEC K11, K6, K5: the answer to a poll of cycle 0 is due in cycle 2, and on the pins in cycle 6.
 */
TEST(a_router_with_reliable_links_answers_a_poll)
{
    torus_config *config = config_of("link=reliable");
    torus_router *router = NULL;
    assert_ok(torus_router_new(config, &router));
    torus_config_free(config);
    uint8_t *poll = port_of(router, "link_data_i", 384);
    uint32_t crc = crc24(poll, 5);
    for (int byte = 0; byte < CRC24_BYTES; byte++)
        poll[7 - byte] = (uint8_t)(crc >> 8 * byte);
    *port_of(router, "link_start_i", 12) = 3;
    for (int cycle = 0; cycle < 6; cycle++) {
        assert_int_equal(*port_of(router, "link_valid_o", 6), 0);
        *port_of(router, "link_valid_i", 6) = cycle == 0;
        assert_ok(torus_router_tick(router));
    }
    assert_int_equal(*port_of(router, "link_start_o", 12), 2);
    assert_memory_equal(port_of(router, "link_data_o", 384), poll, 8);
    torus_router_free(router);
}

/* SPEC G1, for the node at 1,2,0. */
TEST(boot_registers_are_those_of_the_nodes_place)
{
    torus_config *config = config_of("dims=4x3x2m");
    uint32_t value = 0;
    assert_ok(torus_boot_register(config, 9, 0, &value));
    assert_int_equal(value, 0x000201);
    assert_ok(torus_boot_register(config, 9, 1, &value));
    assert_int_equal(value, 0x04010203);
    assert_fails(torus_boot_register(config, 24, 0, &value), TORUS_BAD_INPUT, "no node 24");
    assert_fails(torus_boot_register(config, 0, 12, &value), TORUS_BAD_INPUT, "0 to 11");
    assert_fails(torus_boot_register(config, 0, 0, NULL), TORUS_BAD_INPUT, "value is NULL");
    torus_config_free(config);
}

TEST(bad_calls_are_refused)
{
    torus_config *config = torus_config_new();
    torus_router *router = NULL;
    uint8_t *bytes = NULL;
    size_t bits = 0;
    assert_fails(torus_router_new(NULL, &router), TORUS_BAD_INPUT, "config is NULL");
    assert_fails(torus_router_tick(NULL), TORUS_BAD_INPUT, "router is NULL");
    assert_fails(torus_router_port(NULL, "rst_i", &bytes, &bits), TORUS_BAD_INPUT, "is NULL");
    assert_ok(torus_router_new(config, &router));
    assert_fails(torus_router_port(router, "clk_i", &bytes, &bits), TORUS_BAD_INPUT, "no port");
    torus_router_free(router);
    assert_ok(torus_config_set(config, "engine", "rtl"));
    assert_fails(torus_router_new(config, &router), TORUS_BAD_INPUT, "always the model");
    assert_null(router);
    torus_config_free(config);
    config = config_of("record=a.rec");
    assert_fails(torus_router_new(config, &router), TORUS_BAD_INPUT, "Leave out record");
    torus_config_free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_for_the_node_itself_comes_out_at_the_named_ports),
        cmocka_unit_test(a_router_with_reliable_links_answers_a_poll),
        cmocka_unit_test(boot_registers_are_those_of_the_nodes_place),
        cmocka_unit_test(bad_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
