/* cc message.c $(pkg-config --cflags --libs torus) -Wl,-rpath,PREFIX/lib */
#include <stdio.h>
#include <torus/torus.h>

static void show(void *user, uint32_t from, uint32_t to, const void *bytes, size_t size,
                 uint64_t tag, uint64_t cycle)
{
    (void)tag;
    fprintf(user, "cycle %llu: node %u got \"%.*s\" from node %u\n", (unsigned long long)cycle, to,
            (int)size, (const char *)bytes, from);
}

int main(int argc, char **argv)
{
    torus_config *config = torus_config_new();
    torus_sim *sim = NULL;
    bool failed = torus_config_set(config, "dims", "4x4x4") ||
                  torus_config_set(config, "traffic", "none") ||
                  torus_config_set(config, "engine", argc > 1 ? argv[1] : "model") ||
                  torus_sim_new(config, &sim) || torus_sim_on_delivery(sim, show, stdout) ||
                  torus_sim_send(sim, 0, 42, "hello, torus", 12, 0) ||
                  torus_sim_drain(sim, UINT64_MAX) || torus_sim_finish(sim);
    if (failed)
        fprintf(stderr, "%s\n", torus_last_error());
    torus_sim_free(sim);
    torus_config_free(config);
    return failed;
}
