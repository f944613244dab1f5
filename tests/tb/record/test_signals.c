/* Bytes and bits are placed by hand from the SPEC's table of pins. */
#include "tb/record/signals.h"
#include "tests/support/fixtures.h"

/* Four-byte beats, five VC numbers, nine injection and three reception FIFOs. */
static const struct hardware hardware = {
    .link_bytes = 4, .dynamic_vcs = 3, .inject_fifos = 8, .receive_fifos = 2};
static const struct output_pins idle;

static void assert_first_is(struct output_pins pins, const char *label)
{
    struct signal signal;
    assert_true(signals_first_difference(&hardware, &idle, &pins, NULL, &signal));
    assert_string_equal(signal_label(&hardware, signal).text, label);
}

TEST(the_last_bit_of_every_port_is_compared_and_named)
{
    assert_first_is((struct output_pins){.trace_grant[14] = 128}, "trace_grant_o[FIFO 8]");
    assert_first_is((struct output_pins){.trace_tokens[29] = 128}, "trace_tokens_o[Z- VC 4]");
    assert_first_is((struct output_pins){.link_valid = 32}, "link_valid_o[Z-]");
    assert_first_is((struct output_pins){.link_data[23] = 128}, "link_data_o[Z-]");
    assert_first_is((struct output_pins){.link_refund[5] = 128}, "link_refund_o[Z-]");
    assert_first_is((struct output_pins){.inject_ready = 256}, "inject_ready_o[FIFO 8]");
    assert_first_is((struct output_pins){.receive_valid = 4}, "receive_valid_o[FIFO 2]");
    assert_first_is((struct output_pins){.receive_last = 4}, "receive_last_o[FIFO 2]");
    assert_first_is((struct output_pins){.receive_data[11] = 128}, "receive_data_o[FIFO 2]");
    assert_first_is((struct output_pins){.reg_data = 1U << 31}, "reg_data_o");
    assert_first_is((struct output_pins){.error = 1}, "error_o");
}

TEST(equal_pins_have_no_difference)
{
    struct output_pins pins = {.link_valid = 5, .link_data[3] = 9};
    struct signal signal;
    assert_false(signals_first_difference(&hardware, &pins, &pins, NULL, &signal));
}

TEST(a_grant_is_named_before_what_it_causes)
{
    struct output_pins pins = {.link_valid = 1, .trace_tokens[7] = 24, .trace_grant[1] = 0x21};
    assert_first_is(pins, "trace_grant_o[X-]");
    pins.trace_grant[1] = 0;
    assert_first_is(pins, "trace_tokens_o[X- VC 2]");
}

TEST(the_table_has_each_difference_in_words_and_nothing_else)
{
    struct output_pins a = {.trace_grant = {[1] = 0x23, [2] = 0x48, [6] = 0x07},
                            .link_valid = 5,
                            .link_data = {[8] = 0x00, 0x90, 0x46, 0x01},
                            .link_refund[3] = 0x28,
                            .reg_data = 0x010203};
    struct output_pins b = {.trace_grant = {[2] = 0x4f},
                            .link_valid = 4,
                            .link_data = {[8] = 0x00, 0x10, 0x46, 0x02},
                            .link_refund[3] = 0x01};
    signals_write_differences(&hardware, "model", &a, "RTL", &b, NULL, capture());
    assert_string_equal(printed(),
                        "  signal                     model                  RTL\n"
                        "  trace_grant_o[X-]          VC 2 -> Y+             none\n"
                        "  trace_grant_o[Y+]          VC 4 -> discard        0x4f (not a grant)\n"
                        "  trace_grant_o[FIFO 0]      -> reception           none\n"
                        "  link_valid_o[X+]           1                      0\n"
                        "  link_data_o[Y+]            model  00 90 46 01\n"
                        "                             RTL    00 10 46 02\n"
                        "                                       ^^    ^^\n"
                        "  link_refund_o[Y-]          8 tokens of VC 2       1 token of VC 0\n"
                        "  reg_data_o                 0x00010203             0x00000000\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_bit_of_every_port_is_compared_and_named),
        cmocka_unit_test(equal_pins_have_no_difference),
        cmocka_unit_test(a_grant_is_named_before_what_it_causes),
        cmocka_unit_test(the_table_has_each_difference_in_words_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
