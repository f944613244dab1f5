#include "synth/synth.h"
#include "tests/support/fixtures.h"

TEST(the_smallest_router_maps_cleanly_with_its_packets_in_rams)
{
    struct settings settings =
        settings_of("link_bytes=1 dynamic_vcs=0 buffer_tokens=16 preset=noc");
    assert_ok(synth_run(&settings, true, capture()));

    /* Six inputs with two VCs of 16 tokens, and four FIFOs of 32, at 256 bits a token. */
    double packet_bits = (6 * 2 * 16 + 4 * 32) * 256;
    assert_true(json_figure(printed(), "ram_bits") >= packet_bits);
    assert_true(json_figure(printed(), "ram_bits") < 2 * packet_bits);
    /* The registers of SPEC G1 have over 144 bits. A flip-flop of osu018 has an area of 96. */
    double flip_flops = json_figure(printed(), "flip_flops");
    assert_true(flip_flops > 144 && flip_flops < packet_bits / 10);
    assert_true(json_figure(printed(), "area_um2") > 96 * flip_flops);
    assert_true(json_figure(printed(), "period_ns") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_smallest_router_maps_cleanly_with_its_packets_in_rams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
