/* cover_alone SEEDS KEY=VALUE...
 *
 * Runs a router beside the model of one router, once for each seed, and writes coverage.dat. */
#include <stdlib.h>
#include <string.h>

#include "model/settings/config.h"
#include "tb/verilator/coverage.h"
#include "tests/rtl/one_router.h"
#include "util/words.h"

enum { CYCLES = 50000 };

static torus_status cover(torus_config *config, int argc, char **argv)
{
    int64_t seeds = 0;
    if (argc < 2 || !parse_whole(argv[1], &seeds))
        return failure(TORUS_BAD_INPUT, "usage: cover_alone SEEDS KEY=VALUE...");
    for (int at = 2; at < argc; at++) {
        const char *key = strsep(&argv[at], "=");
        TRY(torus_config_set(config, key, argv[at]));
    }
    struct settings settings;
    const struct rtl_engine *engine = NULL;
    TRY(config_resolve(config, &settings));
    TRY(plugin_load_for(&settings, PLUGIN_COVERAGE, &engine));
    for (unsigned seed = 1; seed <= seeds; seed++) {
        torus_status status = run_one_router(engine, &settings.network.hardware, seed, CYCLES);
        if (status != TORUS_OK)
            return failure(status, "seed %u: %s", seed, torus_last_error());
    }
    struct coverage coverage;
    TRY(coverage_take(&settings, &coverage));
    return coverage_write(&coverage, "coverage.dat");
}

int main(int argc, char **argv)
{
    torus_config *config = torus_config_new();
    torus_status status = cover(config, argc, argv);
    if (status != TORUS_OK)
        fprintf(stderr, "cover_alone: %s\n", torus_last_error());
    torus_config_free(config);
    return (int)status;
}
