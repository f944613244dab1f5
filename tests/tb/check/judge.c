#include "tests/tb/check/judge.h"

#include "model/router/model.h"
#include "tb/bench/bench.h"

enum { MAX_NODES = 64 };

static struct finding run(const struct settings *expected, const struct settings *actual,
                          struct tampering tampering, int64_t cycles)
{
    size_t nodes = (size_t)geometry_nodes(&expected->network.geometry);
    assert_true(nodes <= MAX_NODES);
    struct workload *workload;
    struct model *model;
    struct bench bench;
    assert_ok(workload_new(expected, &workload));
    assert_ok(model_new(actual, workload, true, &model));
    assert_ok(bench_init(&bench, expected, workload, NULL));

    for (int64_t cycle = 0; cycle < cycles; cycle++) {
        struct output_pins pins[MAX_NODES];
        memcpy(pins, model_step(model), nodes * sizeof *pins);
        if (tampering.tamper && cycle >= tampering.from && cycle <= tampering.to)
            tampering.tamper(&pins[tampering.node]);
        assert_ok(bench_step(&bench, pins));
    }
    checkers_expect_progress(bench.hosts.checkers, cycles,
                             checkers_last_life(bench.hosts.checkers));
    if (!traffic_is_steady(&expected->traffic))
        checkers_expect_rest(bench.hosts.checkers, cycles);
    const struct finding *violation = checkers_violation(bench.hosts.checkers);
    struct finding finding = violation ? *violation : (struct finding){.node = NO_NODE};
    bench_release(&bench);
    model_free(model);
    workload_free(workload);
    return finding;
}

struct finding judge(const char *words, const char *rows, struct tampering tampering)
{
    char text[PATH_MAX];
    assert_ok(path_format(text, "cycle,source,destination,bytes\n%s", rows));
    put_file("trace.csv", text);
    assert_ok(path_format(text, "trace=trace.csv %s", words));
    struct settings settings = settings_of(text);
    return run(&settings, &settings, tampering, LAST_CYCLE);
}

struct finding judge_router(const struct settings *expected, const struct settings *actual,
                            int64_t cycles)
{
    return run(expected, actual, (struct tampering){0}, cycles);
}

void expect(struct finding finding, int64_t cycle, int node, const char *words)
{
    assert_contains(finding.what, words);
    assert_int_equal(finding.cycle, cycle);
    assert_int_equal(finding.node, node);
}

void silence_links(struct output_pins *pins)
{
    pins->link_valid = 0;
    pins->link_start = 0;
}

void withhold_refunds(struct output_pins *pins)
{
    memset(pins->link_refund, 0, sizeof pins->link_refund);
}

void swallow(struct output_pins *pins)
{
    pins->receive_valid = 0;
}
