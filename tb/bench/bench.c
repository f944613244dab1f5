#include "tb/bench/bench.h"

#include "util/fail.h"

size_t bench_node_bytes(const struct settings *settings)
{
    return workload_node_bytes() + hosts_node_bytes() +
           checkers_node_bytes(&settings->network, &settings->traffic);
}

torus_status bench_init(struct bench *bench, const struct settings *settings,
                        const struct workload *original, const struct plugin_api *plugin)
{
    *bench = (struct bench){.hosts.settings = settings};
    TRY(workload_twin(original, &bench->hosts.workload));
    TRY(checkers_new(&settings->network, &settings->traffic, bench->hosts.workload,
                     &bench->hosts.checkers));
    TRY(hosts_init(&bench->hosts));
    return plugin ? rtl_network_new(settings, workload_boundary(original), plugin, &bench->rtl)
                  : TORUS_OK;
}

torus_status bench_init_beside(struct bench *bench, const struct settings *settings,
                               struct workload *workload, const struct model *model,
                               const struct plugin_api *plugin)
{
    *bench = (struct bench){.hosts = {.settings = settings, .workload = workload, .model = model}};
    TRY(hosts_init(&bench->hosts));
    return rtl_network_new(settings, workload_boundary(workload), plugin, &bench->rtl);
}

void bench_release(struct bench *bench)
{
    rtl_network_free(bench->rtl);
    hosts_release(&bench->hosts);
    checkers_free(bench->hosts.checkers);
    if (!bench->hosts.model)
        workload_free(bench->hosts.workload);
}

torus_status bench_step(struct bench *bench, const struct output_pins *pins)
{
    struct input_pins inputs = {0};
    struct hosts *hosts = &bench->hosts;
    struct span own = workload_boundary(hosts->workload)->own;
    int count = bench->rtl ? rtl_network_routers(bench->rtl) : own.count;
    for (int at = 0; at < count; at++) {
        int node = bench->rtl ? rtl_network_node(bench->rtl, at) : own.first + at;
        TRY(hosts_drive(hosts, node, bench->cycle, &pins[at], &inputs));
        if (hosts->checkers)
            TRY(checkers_watch(hosts->checkers, node, bench->cycle, &pins[at],
                               inputs.receive_ready));
        if (bench->rtl)
            rtl_network_tick(bench->rtl, at, &inputs);
    }
    if (bench->rtl)
        rtl_network_advance(bench->rtl);
    bench->cycle++;
    return TORUS_OK;
}
