#include "tests/model/router/rig.h"

#include <stdlib.h>

#include "model/settings/config.h"

#define TRACE_PATH "trace.csv"

enum { PATIENCE = 100000 }; /* cycles */

static void expect_ok(torus_status status)
{
    if (status != TORUS_OK)
        fail_msg("%s", torus_last_error());
}

static void use_trace(torus_config *config, const char *rows)
{
    FILE *file = fopen(TRACE_PATH, "w");
    assert_non_null(file);
    fprintf(file, "cycle,source,destination,bytes\n%s", rows);
    assert_int_equal(fclose(file), 0);
    expect_ok(torus_config_set(config, "trace", TRACE_PATH));
}

static void use_settings(torus_config *config, char *line)
{
    for (char *value; (value = strsep(&line, " "));) {
        const char *key = strsep(&value, "=");
        expect_ok(torus_config_set(config, key, value));
    }
}

struct rig *rig_new(bool with_pins, const char *trace, const char *settings, ...)
{
    struct rig *rig = calloc(1, sizeof *rig);
    torus_config *config = torus_config_new();
    assert_non_null(rig);
    assert_non_null(config);
    va_list arguments;
    va_start(arguments, settings);
    vsnprintf(rig->text, sizeof rig->text, settings, arguments);
    va_end(arguments);
    use_settings(config, rig->text);
    if (trace)
        use_trace(config, trace);
    expect_ok(config_resolve(config, &rig->settings));
    torus_config_free(config);
    expect_ok(workload_new(&rig->settings, &rig->workload));
    expect_ok(model_new(&rig->settings, rig->workload, with_pins, &rig->model));
    if (with_pins)
        model_keep_history(rig->model);
    return rig;
}

void rig_free(struct rig *rig)
{
    model_free(rig->model);
    workload_free(rig->workload);
    free(rig);
}

const struct output_pins *rig_pins(struct rig *rig, int64_t cycle, int node)
{
    assert_true(cycle + 1 >= rig->next_cycle);
    for (; rig->next_cycle <= cycle; rig->next_cycle++)
        rig->pins = model_step(rig->model);
    return &rig->pins[node];
}

const char *rig_explain(struct rig *rig, int64_t cycle, int node, int source, int vc)
{
    rig_pins(rig, cycle, node);
    FILE *text = fmemopen(rig->text, sizeof rig->text, "w");
    assert_non_null(text);
    model_explain(rig->model, node, source, vc, text);
    fclose(text);
    return rig->text;
}

void expect_line(struct rig *rig, int64_t cycle, int node, int source, int vc, const char *part)
{
    const char *line = rig_explain(rig, cycle, node, source, vc);
    assert_contains(line, part);
    assert_contains(line, "(SPEC ");
    assert_null(strchr(line, '\n'));
}

int64_t rig_next_start(struct rig *rig, int node, int source)
{
    while (!rig_pins(rig, rig->next_cycle, node)->trace_grant[source])
        assert_true(rig->next_cycle < PATIENCE);
    return rig->next_cycle - 1;
}

int64_t rig_next_frame(struct rig *rig, int node, int port, unsigned kind)
{
    while (pin_pair(rig_pins(rig, rig->next_cycle, node)->link_start, port) != kind)
        assert_true(rig->next_cycle < PATIENCE);
    return rig->next_cycle - 1;
}

bool rig_drains(struct rig *rig)
{
    model_run(rig->model, NEVER);
    return workload_done(rig->workload, NEVER);
}
