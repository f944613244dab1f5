/* What the reference says about a grant, and about the rules behind a pin. */
#include "model/common/ports.h"
#include "tests/model/reference/driver.h"

static int boot(void **state)
{
    (void)state;
    boot_with("");
    return 0;
}

#define ROUTER_TEST(name) cmocka_unit_test_setup_teardown(name, boot, power_off)

/* The same packet into each of `ports`. Ends in the cycle of its start, if nothing hinders it. */
static void arrive(unsigned ports, struct header header)
{
    struct input_pins inputs = {.link_valid = (uint8_t)ports};
    for (int port = 0; port < PORTS; port++)
        header_write(&header, inputs.link_data + port * BEAT);
    for (int beat = 0; beat < CHUNK_BEATS; beat++)
        assert_ok(tick(inputs));
}

static const char *explained(int source, int vc)
{
    reference_explain(router, source, vc, capture());
    return printed();
}

TEST(a_grant_is_explained_in_the_cycle_that_shows_it)
{
    arrive(1 << X_MINUS, passing);
    assert_string_equal(explained(X_MINUS, 0), "starts: it picks X+, with a room of 4 (SPEC R3, "
                                               "pick_adaptive in model/reference/routing.c)");
    idle(1);
    assert_contains(explained(X_MINUS, 0), "waits: its queue made a request in the cycle before");
    idle(1);
    assert_contains(explained(X_MINUS, 0), "had no packet present in the choose stage (SPEC L3");
    assert_contains(explained(PORTS, 7), "(SPEC I3");
    assert_contains(explained(X_MINUS, 4), "does not exist");
}

/* SPEC A9: the lower port wins at first. */
TEST(the_loser_of_a_port_is_told_who_won)
{
    arrive(1 << X_MINUS | 1 << Y_PLUS, passing);
    assert_contains(explained(Y_PLUS, 0), "waits: it picks X+");
    assert_contains(explained(Y_PLUS, 0), "; X+ grants source 1 instead (SPEC A6, allocate_port ");
    idle(2);
    assert_contains(explained(Y_PLUS, 0), "waits: X+ is busy (SPEC A2");
}

/* Three packets turn, and leave 32 - 3 x 8 tokens (SPEC T3). */
TEST(the_bubble_rule_gives_its_figures)
{
    for (int packet = 0; packet < 4; packet++)
        arrive(1 << X_MINUS, (struct header){{1, 2, 1}, 1 << Y_PLUS, .chunks = 1, .vc = ESCAPE_VC});
    assert_string_equal(explained(X_MINUS, ESCAPE_VC),
                        "waits: entering VC 2 on Y+ needs 16 tokens, and there are 8 (SPEC T2, "
                        "has_bubble_tokens in model/reference/routing.c)");
}

/* Each "name in model/reference/file" must be there. */
static void expect_functions_exist(const char *text)
{
    assert_contains(text, " in model/reference/");
    for (const char *in = text; (in = strstr(in, " in model/")); in++) {
        const char *name = in;
        while (name[-1] != ' ')
            name--;
        char path[PATH_MAX];
        char definition[64];
        snprintf(path, sizeof path, SOURCE_FOLDER "/%.*s", (int)strcspn(in + 4, ";"), in + 4);
        snprintf(definition, sizeof definition, "%.*s(", (int)(in - name), name);
        assert_contains(text_of(path), definition);
    }
}

TEST(every_output_port_has_its_rules_and_functions)
{
    struct hardware hardware = settings_of("").network.hardware;
    for (int port = 0; port < OUTPUT_PORTS; port++) {
        const char *text = reference_rule_of(output_port(&hardware, port).name);
        assert_non_null(text);
        expect_functions_exist(text);
    }
    assert_contains(reference_rule_of("link_refund_o"), "SPEC T6");
    assert_null(reference_rule_of("link_refund_i"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTER_TEST(a_grant_is_explained_in_the_cycle_that_shows_it),
        ROUTER_TEST(the_loser_of_a_port_is_told_who_won),
        ROUTER_TEST(the_bubble_rule_gives_its_figures),
        cmocka_unit_test(every_output_port_has_its_rules_and_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
