/* How hosts send messages, whatever they come from. On the default router a full packet has 32
 * beats, and by SPEC Z2 it arrives 69 + 5 x hops cycles after its offer. */
#include <stdlib.h>

#include "model/common/random.h"
#include "tests/support/runs.h"

enum { FULL_BYTES = 240, FULL_BEATS = 32, NODES = 64 };

struct finish {
    double cycles;
    char digest[17];
};

static struct finish finish_in(const char *json)
{
    struct finish finish = {json_figure(json, "cycles"), ""};
    assert_int_equal(sscanf(strstr(json, "\"digest\""), "\"digest\": \"%16s", finish.digest), 1);
    return finish;
}

static torus_sim *start_program(const char *words)
{
    torus_config *config = config_of(words);
    torus_sim *sim;
    assert_ok(torus_config_set(config, "traffic", "none"));
    assert_ok(torus_sim_new(config, &sim));
    torus_config_free(config);
    return sim;
}

static struct finish send_by_library(uint32_t to, size_t size)
{
    torus_sim *sim = start_program("dims=4x4x4");
    void *bytes = calloc(size, 1);
    char *json;
    assert_ok(torus_sim_send(sim, 0, to, bytes, size, 0));
    assert_ok(torus_sim_drain(sim, UINT64_MAX));
    assert_ok(torus_sim_json(sim, &json));
    struct finish finish = finish_in(json);
    free(json);
    free(bytes);
    torus_sim_free(sim);
    return finish;
}

/* Nodes 1, 5 and 21 differ from node 0 in one, two and three dimensions. */
TEST(an_adaptive_message_uses_every_link_that_it_can_in_any_format)
{
    const int packets = 600;
    const uint32_t nodes[] = {1, 5, 21};
    for (int links = 1; links <= 3; links++) {
        uint32_t to = nodes[links - 1];
        int size = packets * FULL_BYTES;
        struct finish library = send_by_library(to, (size_t)size);
        int least = packets * FULL_BEATS / links;
        assert_in_range(library.cycles, least, 1.03 * least);

        fprintf(capture(), "0,0,%u,%d\n", to, size);
        put_file("m.csv", printed());
        assert_string_equal(finish_in(torus(TORUS_OK, "sim --json --trace m.csv").out).digest,
                            library.digest);
        fprintf(capture(), "num_ranks 22\nrank 0 {\nsend %db to %u\n}\n", size, to);
        put_file("m.goal", printed());
        assert_string_equal(finish_in(torus(TORUS_OK, "sim --json --trace m.goal").out).digest,
                            library.digest);
    }
}

static void write_halo(const char *dims, int packets)
{
    struct geometry geometry = settings_of(dims).network.geometry;
    FILE *rows = capture();
    for (int node = 0; node < geometry_nodes(&geometry); node++)
        for (int port = 0; port < PORTS; port++)
            if (geometry_neighbor(&geometry, node, port) != NO_NODE)
                fprintf(rows, "0,%d,%d,%d\n", node, geometry_neighbor(&geometry, node, port),
                        packets * FULL_BYTES);
    put_file("halo.csv", printed());
}

/* No two flows share a link, so the last of 20 packets starts after 19 and takes one hop. */
TEST(a_halo_keeps_every_link_busy_in_any_format_and_routing)
{
    static const char *const networks[][2] = {
        {"dims=4x4x4", ""},
        {"dims=4x4x4", "--vc-policy xoradap"},
        {"dims=3mx4x5m", "--dims 3mx4x5m"},
        {"dims=4x1x5", "--dims 4x1x5 --inject-fifos 4"},
        {"dims=4x4x4", "--topology torus:4x4x4"},
    };
    for (size_t at = 0; at < 4 * sizeof networks / sizeof *networks; at++) {
        if (at % 2 && strstr(networks[at / 4][1], "xoradap"))
            continue; /* it is for adaptive routing */
        write_halo(networks[at / 4][0], 20);
        const char *json = torus(TORUS_OK, "sim --json %s --routing %s %s", networks[at / 4][1],
                                 at % 2 ? "deterministic" : "adaptive",
                                 at / 2 % 2 ? "--trace halo.csv" : "--traffic halo --packets 20")
                               .out;
        assert_int_equal(json_figure(json, "cycles"), 19 * FULL_BEATS + 74 + 1);
    }
}

/* The time of a short message from node 0 to node 4, which follows a long one to `first`. */
static long time_behind(int first, const char *flags)
{
    fprintf(capture(), "0,0,%d,240000\n0,0,4,240\n", first);
    put_file("t.csv", printed());
    torus(TORUS_OK, "sim --trace t.csv --message-csv m.csv %s", flags);
    const char *row = "\n0,0,4,240,1,";
    assert_contains(text_of("m.csv"), row);
    return strtol(strstr(text_of("m.csv"), row) + strlen(row), NULL, 10);
}

TEST(no_message_waits_behind_one_that_needs_other_links)
{
    assert_int_equal(time_behind(1, ""), 74);
    assert_int_equal(time_behind(17, "--routing deterministic"), 74);
    assert_int_equal(time_behind(1, "--topology torus:4x4x4"), 74);
    /* Where they must share a FIFO, they take turns. */
    assert_int_equal(time_behind(1, "--inject-fifos 1"), FULL_BEATS + 74);
    assert_in_range(time_behind(0, ""), 74, FULL_BEATS + 74);
}

static void expect_in_order(void *next_tags, uint32_t from, uint32_t to, const void *bytes,
                            size_t size, uint64_t tag, uint64_t cycle)
{
    (void)bytes, (void)size, (void)cycle;
    assert_int_equal(tag, ((uint64_t *)next_tags)[from * NODES + to]++);
}

TEST(deterministic_messages_between_two_nodes_stay_in_order)
{
    static const char *const networks[] = {
        "inject_fifos=8 receive_fifos=12", "dims=8x8 vc_policy=xordet", "dims=64 inject_fifos=5",
        "dead_link=0,0,0:+x dead_link=0,0,0:-x dead_link=1,1,0:+y"};
    static const uint8_t bytes[4 * FULL_BYTES];
    for (int at = 0; at < 4; at++) {
        fprintf(capture(), "routing=deterministic %s", networks[at]);
        torus_sim *sim = start_program(printed());
        uint64_t sent[NODES * NODES] = {0};
        uint64_t arrived[NODES * NODES] = {0};
        assert_ok(torus_sim_on_delivery(sim, expect_in_order, arrived));
        for (uint64_t count = 0; count < 2000; count++) {
            struct draw draw = random_draw(1, STREAM_PACKET, at, count);
            uint32_t from = draw.word[0] % 3;
            uint32_t to = draw.word[1] % NODES;
            assert_ok(torus_sim_send(sim, from, to, bytes, draw.word[2] % sizeof bytes,
                                     sent[from * NODES + to]++));
            assert_ok(torus_sim_run(sim, draw.word[3] % 8));
        }
        assert_ok(torus_sim_drain(sim, UINT64_MAX));
        assert_memory_equal(arrived, sent, sizeof sent);
        torus_sim_free(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_adaptive_message_uses_every_link_that_it_can_in_any_format),
        SCRATCH_TEST(a_halo_keeps_every_link_busy_in_any_format_and_routing),
        SCRATCH_TEST(no_message_waits_behind_one_that_needs_other_links),
        SCRATCH_TEST(deterministic_messages_between_two_nodes_stay_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
