#include "tb/bench/bench.h"

#include "util/arena.h"
#include "util/fail.h"

size_t bench_node_bytes(const struct settings *settings)
{
    return workload_node_bytes() + hosts_node_bytes() +
           checkers_node_bytes(&settings->network, &settings->traffic);
}

torus_status bench_init(struct bench *bench, const struct settings *settings,
                        const struct workload *original, const struct rtl_engine *engine)
{
    *bench = (struct bench){.hosts.settings = settings};
    TRY(workload_twin(original, &bench->hosts.workload));
    TRY(checkers_new(&settings->network, &settings->traffic, bench->hosts.workload,
                     &bench->hosts.checkers));
    TRY(hosts_init(&bench->hosts));
    return engine ? rtl_network_new(settings, workload_boundary(original), engine, &bench->rtl)
                  : TORUS_OK;
}

torus_status bench_init_beside(struct bench *bench, const struct settings *settings,
                               struct workload *workload, const struct model *model,
                               const struct rtl_engine *engine)
{
    *bench = (struct bench){.hosts = {.settings = settings, .workload = workload, .model = model}};
    TRY(hosts_init(&bench->hosts));
    return rtl_network_new(settings, workload_boundary(workload), engine, &bench->rtl);
}

void bench_release(struct bench *bench)
{
    rtl_network_free(bench->rtl);
    hosts_release(&bench->hosts);
    checkers_free(bench->hosts.checkers);
    if (!bench->hosts.model)
        workload_free(bench->hosts.workload);
}

static torus_status serve_node(struct bench *bench, int node, const struct output_pins *outputs,
                               struct input_pins *inputs)
{
    struct hosts *hosts = &bench->hosts;
    TRY(hosts_drive(hosts, node, bench->cycle, outputs, inputs));
    return hosts->checkers
               ? checkers_watch(hosts->checkers, node, bench->cycle, outputs, inputs->receive_ready)
               : TORUS_OK;
}

static torus_status step_model(struct bench *bench, const struct output_pins *pins)
{
    struct input_pins unused;
    struct span own = bench->hosts.own;
    for (int at = 0; at < own.count; at++)
        TRY(serve_node(bench, own.first + at, &pins[at], &unused));
    return TORUS_OK;
}

/* A large network outgrows the caches. A router's pins say what else will be needed. */
static void prefetch_after(const struct bench *bench, int router, const struct output_pins *pins)
{
    enum { AHEAD = 2 };
    if (router + 2 * AHEAD >= rtl_network_routers(bench->rtl))
        return;
    prefetch(&pins[router + 2 * AHEAD], offsetof(struct output_pins, receive_data));
    hosts_prefetch(&bench->hosts, rtl_network_node(bench->rtl, router + AHEAD),
                   &pins[router + AHEAD]);
}

static torus_status step_rtl(struct bench *bench, const struct output_pins *pins)
{
    struct input_pins *inputs = rtl_network_inputs(bench->rtl);
    for (struct span batch = rtl_network_batch(bench->rtl, 0); batch.count > 0;
         batch = rtl_network_batch(bench->rtl, batch.first + batch.count)) {
        for (int router = batch.first; span_has(batch, router); router++) {
            prefetch_after(bench, router, pins);
            TRY(serve_node(bench, rtl_network_node(bench->rtl, router), &pins[router],
                           &inputs[router - batch.first]));
        }
        rtl_network_tick(bench->rtl, batch);
    }
    rtl_network_advance(bench->rtl);
    return TORUS_OK;
}

torus_status bench_step(struct bench *bench, const struct output_pins *pins)
{
    TRY(bench->rtl ? step_rtl(bench, pins) : step_model(bench, pins));
    bench->cycle++;
    return TORUS_OK;
}
