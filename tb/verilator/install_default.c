/* A step of the build: compiles the router with the default parameters. */
#include "model/settings/config.h"
#include "tb/verilator/plugin.h"

int main(void)
{
    struct settings settings;
    struct rtl_sources *sources = NULL;
    torus_config *config = torus_config_new();
    torus_status status = config ? config_resolve(config, &settings) : TORUS_SYSTEM;
    if (status == TORUS_OK)
        status = rtl_sources_read("", &sources);
    if (status == TORUS_OK)
        status = plugin_install(
            &(struct plugin_recipe){sources, &settings.network.hardware, PLUGIN_FAST});
    if (status != TORUS_OK)
        fprintf(stderr, "%s\n", torus_last_error());
    rtl_sources_free(sources);
    torus_config_free(config);
    return (int)status;
}
