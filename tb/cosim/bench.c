#include "bench.h"

#include "fail.h"

size_t bench_node_bytes(const struct settings *settings)
{
    return workload_node_bytes() + hosts_node_bytes() + checkers_node_bytes(settings) +
           (settings->engine == ENGINE_MODEL ? 0 : rtl_network_node_bytes(settings));
}

torus_status bench_init(struct bench *bench, const struct settings *settings,
                        const struct workload *original, const struct plugin_api *plugin)
{
    *bench = (struct bench){.hosts.settings = settings};
    TRY(workload_twin(original, &bench->hosts.workload));
    TRY(checkers_new(settings, bench->hosts.workload, &bench->hosts.checkers));
    TRY(hosts_init(&bench->hosts));
    return plugin ? rtl_network_new(settings, plugin, &bench->rtl) : TORUS_OK;
}

void bench_release(struct bench *bench)
{
    rtl_network_free(bench->rtl);
    hosts_release(&bench->hosts);
    checkers_free(bench->hosts.checkers);
    workload_free(bench->hosts.workload);
}

torus_status bench_step(struct bench *bench, const struct output_pins *pins)
{
    struct input_pins inputs = {0};
    int nodes = geometry_nodes(&bench->hosts.settings->geometry);
    for (int node = 0; node < nodes; node++) {
        TRY(hosts_drive(&bench->hosts, node, bench->cycle, &pins[node], &inputs));
        TRY(checkers_watch(bench->hosts.checkers, node, bench->cycle, &pins[node],
                           inputs.receive_ready));
        if (bench->rtl)
            rtl_network_tick(bench->rtl, node, &inputs);
    }
    if (bench->rtl)
        rtl_network_advance(bench->rtl);
    bench->cycle++;
    return TORUS_OK;
}
