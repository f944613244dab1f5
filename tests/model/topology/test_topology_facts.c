/* The closed forms of `torus topo`, against the textbooks' and against searches of the wiring. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/topology/topology.h"
#include "tests/support/fixtures.h"

enum { MOST_ROUTERS = 128, MOST_BISECTED = 21, FAR = 1000 };

struct wiring {
    int routers;
    int links[MOST_ROUTERS][MOST_ROUTERS]; /* from, to */
    int entering[MOST_ROUTERS], leaving[MOST_ROUTERS];
};

static struct topology topology_of(const char *text)
{
    struct topology topology;
    assert_ok(topology_parse(text, &topology));
    return topology;
}

static struct facts facts_of(const char *text)
{
    struct topology topology = topology_of(text);
    return topology.family->facts(&topology);
}

static void wire(const struct topology *topology, struct wiring *wiring)
{
    const struct family *family = topology->family;
    assert_in_range(topology->routers, 1, MOST_ROUTERS);
    *wiring = (struct wiring){.routers = topology->routers};
    for (int router = 0; router < topology->routers; router++)
        for (int port = 0; port < family->ports(topology, router); port++) {
            struct end peer = family->peer(topology, router, port);
            if (peer.router == NO_ROUTER)
                continue;
            wiring->links[router][peer.router]++;
            struct end back = family->peer(topology, peer.router, peer.port);
            assert_true(family->is_one_way || (back.router == router && back.port == port));
        }
    for (int node = 0; node < topology->nodes; node++) {
        wiring->entering[topology_entry(topology, node)]++;
        wiring->leaving[topology_exit(topology, node)]++;
    }
}

static void count_links(const struct wiring *wiring, bool is_one_way, struct facts *facts)
{
    for (int router = 0; router < wiring->routers; router++) {
        int degree = 0;
        for (int other = 0; other < wiring->routers; other++)
            degree += wiring->links[router][other] + is_one_way * wiring->links[other][router];
        facts->links += degree;
        facts->degree = MAX(facts->degree, degree);
        facts->radix = MAX(facts->radix, degree + wiring->entering[router] +
                                             is_one_way * wiring->leaving[router]);
    }
    facts->links /= 2;
}

/* Breadth first. */
static void search(const struct wiring *wiring, int from, int *distance, int *before)
{
    int queue[MOST_ROUTERS] = {from};
    for (int router = 0; router < MOST_ROUTERS; router++)
        distance[router] = router == from ? 0 : FAR;
    for (int at = 0, count = 1; at < count; at++)
        for (int next = 0; next < wiring->routers; next++)
            if (wiring->links[queue[at]][next] > 0 && distance[next] == FAR) {
                distance[next] = distance[queue[at]] + 1;
                before[next] = queue[at];
                queue[count++] = next;
            }
}

static void measure_distances(const struct topology *topology, const struct wiring *wiring,
                              struct facts *facts)
{
    int distance[MOST_ROUTERS];
    int before[MOST_ROUTERS];
    for (int from = 0; from < topology->nodes; from++) {
        search(wiring, topology_entry(topology, from), distance, before);
        for (int to = 0; to < topology->nodes; to++) {
            int hops = to == from ? 0 : distance[topology_exit(topology, to)];
            facts->diameter = MAX(facts->diameter, hops);
            facts->mean_distance += (double)hops / topology->nodes / (topology->nodes - 1);
        }
    }
}

/* By augmenting paths. */
static int disjoint_paths(struct wiring left, int from, int to)
{
    int distance[MOST_ROUTERS];
    int before[MOST_ROUTERS] = {0};
    for (int paths = 0;; paths++) {
        search(&left, from, distance, before);
        if (distance[to] == FAR)
            return paths;
        for (int at = to; at != from; at = before[at]) {
            left.links[before[at]][at]--;
            left.links[at][before[at]]++;
        }
    }
}

/* Any cut parts router 0 from some other. */
static int connectivity(const struct wiring *wiring)
{
    int least = FAR;
    for (int to = 1; to < wiring->routers; to++) {
        int paths = wiring->leaving[to] ? disjoint_paths(*wiring, 0, to) : FAR;
        least = MIN(least, paths);
    }
    return least;
}

static bool halves(unsigned side, unsigned routers)
{
    return abs(2 * __builtin_popcount(side & routers) - __builtin_popcount(routers)) <= 1;
}

static int bisection(const struct wiring *wiring, bool is_one_way)
{
    unsigned entries = 0;
    unsigned exits = 0;
    unsigned neighbors[2][MOST_BISECTED] = {0}; /* over a first link, and a second */
    for (int router = 0; router < wiring->routers; router++) {
        entries |= (unsigned)(wiring->entering[router] > 0) << router;
        exits |= (unsigned)(wiring->leaving[router] > 0) << router;
        for (int other = 0; other < wiring->routers; other++)
            for (int link = 0; link < wiring->links[router][other]; link++)
                neighbors[link][router] |= 1U << other;
    }
    int least = FAR;
    for (unsigned side = 0; side < 1U << (wiring->routers - 1); side++) {
        if (!halves(side, entries) || !halves(side, exits))
            continue;
        int cut = 0;
        for (int router = 0; router < wiring->routers; router++) {
            unsigned across = side >> router & 1 ? ~side : side;
            cut += __builtin_popcount(neighbors[0][router] & across) +
                   __builtin_popcount(neighbors[1][router] & across);
        }
        least = MIN(least, is_one_way ? cut : cut / 2);
    }
    return least;
}

static void assert_same(const char *text, const char *what, double claimed, double found)
{
    if (fabs(claimed - found) > 1e-9)
        fail_msg("%s: %s is %g, not %g", text, what, found, claimed);
}

static void check_by_search(const char *text)
{
    static struct wiring wiring;
    struct topology topology = topology_of(text);
    struct facts claimed = facts_of(text);
    struct facts found = {0};
    wire(&topology, &wiring);
    count_links(&wiring, topology.family->is_one_way, &found);
    measure_distances(&topology, &wiring, &found);
    assert_same(text, "links", (double)claimed.links, (double)found.links);
    assert_same(text, "degree", claimed.degree, found.degree);
    assert_same(text, "radix", claimed.radix, found.radix);
    assert_same(text, "diameter", claimed.diameter, found.diameter);
    assert_same(text, "mean distance", claimed.mean_distance, found.mean_distance);
    assert_same(text, "connectivity", claimed.connectivity,
                topology.routers > 1 ? connectivity(&wiring) : NO_FIGURE);
    if (topology.routers > MOST_BISECTED || claimed.bisection_is == CONVENTION)
        return;
    int least = bisection(&wiring, topology.family->is_one_way);
    assert_same(text, "bisection", (double)claimed.bisection,
                claimed.bisection_is == EXACT ? least : MAX(least, (double)claimed.bisection));
}

TEST(every_family_has_the_figures_that_a_search_of_its_wiring_finds)
{
    char list[] = "ring:2 ring:3 ring:8 array:2 array:7 hypercube:1 hypercube:4 hypercube:6 "
                  "torus:k=3,n=4 mesh:k=2,n=3 mesh:3x3x2 torus:2x2x2x2 torus:3x2mx3 complete:2 "
                  "complete:7 complete:8 star:3 star:9 tree:3 tree:15 tree:63 crossbar:5 omega:4 "
                  "omega:8 omega:32 butterfly:8 butterfly:32 benes:4 benes:8 benes:16 "
                  "fattree:k=2,n=2 fattree:k=2,n=3 fattree:k=3,n=2 fattree:k=4,n=2 fattree:k=3,n=3 "
                  "fattree:k=2,n=5 oft:3 oft:4 oft:6 flatfly:k=2,n=4 flatfly:k=3,n=3 "
                  "flatfly:k=4,n=3 flatfly:k=5,n=2 flatfly:k=3,n=4 kns:k=5,n=1 kns:k=2,n=3 "
                  "kns:k=3,n=2 kns:k=4,n=3";
    for (char *rest = list; rest;)
        check_by_search(strsep(&rest, " "));
}

TEST(so_has_every_small_mix_of_rings_and_lines)
{
    char text[32];
    for (int x = 2; x <= 9; x++)
        for (int y = 1; x * y <= 18; y++)
            for (int meshes = 0; meshes < 4; meshes++) {
                snprintf(text, sizeof text, "torus:%d%sx%d%s", x, meshes & 1 ? "m" : "", y,
                         meshes & 2 ? "m" : "");
                check_by_search(text);
            }
}

TEST(so_has_every_small_dragonfly)
{
    char text[32];
    for (int a = 1; a <= 5; a++)
        for (int h = 1; h <= 4; h++) {
            snprintf(text, sizeof text, "dragonfly:p=%d,a=%d,h=%d", 1 + (a + h) % 2, a, h);
            check_by_search(text);
        }
}

static void assert_textbook(const char *text, int diameter, int arcs, int64_t width, int64_t links)
{
    struct facts facts = facts_of(text);
    assert_int_equal(facts.diameter, diameter);
    assert_int_equal(facts.connectivity, arcs);
    assert_int_equal(facts.bisection, width);
    assert_int_equal(facts.links, links);
    assert_int_not_equal(facts.bisection_is, UPPER_BOUND);
}

TEST(large_networks_have_the_textbooks_closed_forms)
{
    const int p = 65536;
    const int64_t wide = p;
    assert_textbook("complete:65536", 1, p - 1, wide * p / 4, wide * (p - 1) / 2);
    assert_textbook("star:65536", 2, 1, 1, p - 1);
    assert_textbook("array:65536", p - 1, 1, 1, p - 1);
    assert_textbook("ring:65536", p / 2, 2, 2, p);
    assert_textbook("mesh:k=16,n=4", 4 * 15, 4, p / 16, 4 * (p - p / 16));
    assert_textbook("torus:16x16x16x16", 4 * 8, 8, 2 * p / 16, 4 * p);
    assert_textbook("hypercube:16", 16, 16, p / 2, p * 16 / 2);
    assert_textbook("tree:65535", 2 * 15, 1, 1, p - 2);
    assert_textbook("bus:65536", 1, 1, 1, 1);
    assert_int_equal(topology_of("dragonfly").nodes, 8 * 4 * (8 * 4 + 1));
}

static struct end next_hop(const struct settings *settings, int router, int from, int to)
{
    struct way ways[8];
    struct trip trip = topology_trip(&settings->network.topology, from, to);
    settings->network.topology.family->route(&settings->network, router, &trip, ways);
    return settings->network.topology.family->peer(&settings->network.topology, router, ways->port);
}

TEST(e_cube_takes_010_to_111_by_011)
{
    struct settings settings = settings_of("topology=hypercube:3 routing=deterministic");
    assert_int_equal(next_hop(&settings, 2, 2, 7).router, 3);
}

TEST(in_an_omega_010_to_111_blocks_110_to_100)
{
    struct settings settings = settings_of("topology=omega:8");
    struct end one = next_hop(&settings, topology_entry(&settings.network.topology, 2), 2, 7);
    struct end other = next_hop(&settings, topology_entry(&settings.network.topology, 6), 6, 4);
    assert_memory_equal(&one, &other, sizeof one);
}

static void assert_embeds(const char *guest, const char *host, int dilation, int congestion)
{
    struct embedding embedding;
    struct topology topologies[] = {topology_of(guest), topology_of(host)};
    assert_ok(embed_by_gray_code(&topologies[0], &topologies[1], &embedding));
    assert_int_equal(embedding.dilation, dilation);
    assert_int_equal(embedding.congestion, congestion);
}

TEST(the_gray_code_keeps_neighbours_together_if_rings_have_a_power_of_two)
{
    assert_embeds("ring:64", "hypercube:6", 1, 1);
    assert_embeds("torus:4x4", "hypercube:4", 1, 1);
    assert_embeds("mesh:3x5x8", "hypercube:9", 1, 1);
    /* 111 goes back to 000 by 110 and 100, and so shares the link from 110 to 111. */
    assert_embeds("ring:6", "hypercube:3", 3, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_has_the_figures_that_a_search_of_its_wiring_finds),
        cmocka_unit_test(so_has_every_small_mix_of_rings_and_lines),
        cmocka_unit_test(so_has_every_small_dragonfly),
        cmocka_unit_test(large_networks_have_the_textbooks_closed_forms),
        cmocka_unit_test(e_cube_takes_010_to_111_by_011),
        cmocka_unit_test(in_an_omega_010_to_111_blocks_110_to_100),
        cmocka_unit_test(the_gray_code_keeps_neighbours_together_if_rings_have_a_power_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
