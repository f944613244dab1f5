#include "synth/rams.h"

#include <string.h>

#include "util/fail.h"
#include "util/json.h"
#include "util/tools.h"

static bool is_made_of(const char *name, const char *characters)
{
    return name[strspn(name, characters)] == '\0';
}

/* These names come from the user's RTL, and go into scripts. */
static bool has_plain_names(const char *module, json_t *ports)
{
    FOR_EACH_PAIR (name, port, ports)
        if (!is_made_of(name, PLAIN_CHARACTERS))
            return false;
    return is_made_of(module, PLAIN_CHARACTERS "$\\='");
}

static torus_status add_ram(json_t *rams, const char *module, json_t *box)
{
    int depth = 0;
    int width = 0;
    json_t *ports = NULL;
    if (json_unpack(box, "{s{sisi} so}", "parameter_default_values", "Depth", &depth, "Width",
                    &width, "ports", &ports) != 0 ||
        depth <= 0 || width <= 0 || !json_object_get(ports, RAM_CLOCK) ||
        !has_plain_names(module, ports))
        return failure(TORUS_BAD_INPUT,
                       "torus_ram cannot be measured\n"
                       "  Give it the parameters `int Width` and `int Depth`, the clock " RAM_CLOCK
                       ", and no escaped names.");
    char name[64];
    snprintf(name, sizeof name, "torus_ram_%dx%d", depth, width);
    if (json_object_get(rams, name))
        snprintf(name, sizeof name, "torus_ram_%dx%d_%zu", depth, width, json_object_size(rams));
    json_t *ram = json_pack("{ss si si sO}", "module", module, "depth", depth, "width", width,
                            "ports", ports);
    return json_object_set_new(rams, name, ram) == 0 ? TORUS_OK : out_of_memory();
}

torus_status rams_gather(json_t *boxes, json_t **rams)
{
    *rams = json_object();
    FOR_EACH_PAIR (module, box, json_object_get(boxes, "modules")) {
        if (!json_object_get(json_object_get(box, "attributes"), "torus_ram"))
            return failure(TORUS_BAD_INPUT,
                           "the module %s is a black box of unknown area, so the totals would be "
                           "too small\n  Only torus_ram may be one. Give this module a body.",
                           module);
        TRY(add_ram(*rams, module, box));
    }
    return TORUS_OK;
}

void rams_write_script(json_t *rams, FILE *file)
{
    fputs("# Names each shape of torus_ram by its depth and width.\n", file);
    FOR_EACH_PAIR (name, ram, rams) {
        const char *module = string(ram, "module");
        fprintf(file, "rename %s %s\nchtype -map %s %s\n", module, name, module, name);
    }
}
