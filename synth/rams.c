#include "rams.h"

#include <string.h>

#include "fail.h"
#include "tools.h"

#define CLOCK "clk_i"

static bool is_made_of(const char *name, const char *characters)
{
    return name[strspn(name, characters)] == '\0';
}

/* These names come from the user's RTL, and go into scripts. */
static bool has_plain_names(const char *module, json_t *ports)
{
    const char *name = NULL;
    json_t *port = NULL;
    json_object_foreach(ports, name, port)
    {
        if (!is_made_of(name, PLAIN_CHARACTERS))
            return false;
    }
    return is_made_of(module, PLAIN_CHARACTERS "$\\='");
}

static torus_status add_ram(json_t *rams, const char *module, json_t *box)
{
    int depth = 0;
    int width = 0;
    json_t *ports = NULL;
    if (json_unpack(box, "{s{sisi} so}", "parameter_default_values", "Depth", &depth, "Width",
                    &width, "ports", &ports) != 0 ||
        depth <= 0 || width <= 0 || !json_object_get(ports, CLOCK) ||
        !has_plain_names(module, ports))
        return failure(TORUS_BAD_INPUT,
                       "torus_ram cannot be measured\n"
                       "  Give it the parameters `int Width` and `int Depth`, the clock " CLOCK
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
    const char *module = NULL;
    json_t *box = NULL;
    json_object_foreach(json_object_get(boxes, "modules"), module, box)
    {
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
    const char *name = NULL;
    json_t *ram = NULL;
    json_object_foreach(rams, name, ram)
    {
        const char *module = json_string_value(json_object_get(ram, "module"));
        fprintf(file, "rename %s %s\nchtype -map %s %s\n", module, name, module, name);
    }
}

static void write_port(const char *ram, const char *name, json_t *port, double access_ns,
                       FILE *file)
{
    const char *direction = json_string_value(json_object_get(port, "direction"));
    bool is_output = direction && strcmp(direction, "output") == 0;
    size_t bits = json_array_size(json_object_get(port, "bits"));
    if (bits > 1)
        fprintf(file,
                "    type (%s_%s) { base_type : array; data_type : bit; bit_width : %zu;\n"
                "      bit_from : %zu; bit_to : 0; downto : true; }\n"
                "    bus (%s) { bus_type : %s_%s;",
                ram, name, bits, bits - 1, name, ram, name);
    else
        fprintf(file, "    pin (%s) {", name);
    if (strcmp(name, CLOCK) == 0)
        fputs(" direction : input; clock : true; }\n", file);
    else if (is_output)
        fprintf(file,
                " direction : output;\n"
                "      timing () { related_pin : " CLOCK "; timing_type : rising_edge;\n"
                "        cell_rise (scalar) { values (\"%f\"); }\n"
                "        cell_fall (scalar) { values (\"%f\"); }\n"
                "        rise_transition (scalar) { values (\"0\"); }\n"
                "        fall_transition (scalar) { values (\"0\"); } } }\n",
                access_ns, access_ns);
    else
        fputs(" direction : input;\n"
              "      timing () { related_pin : " CLOCK "; timing_type : setup_rising;\n"
              "        rise_constraint (scalar) { values (\"0\"); }\n"
              "        fall_constraint (scalar) { values (\"0\"); } } }\n",
              file);
}

void rams_write_liberty(json_t *rams, double access_ns, FILE *file)
{
    fputs("library (torus_rams) {\n  delay_model : table_lookup;\n  time_unit : \"1ns\";\n", file);
    static const char *const edges[] = {"rise", "fall"};
    for (size_t at = 0; at < 2; at++)
        fprintf(file,
                "  input_threshold_pct_%s : 50; output_threshold_pct_%s : 50;\n"
                "  slew_lower_threshold_pct_%s : 20; slew_upper_threshold_pct_%s : 80;\n",
                edges[at], edges[at], edges[at], edges[at]);
    const char *name = NULL;
    json_t *ram = NULL;
    json_object_foreach(rams, name, ram)
    {
        fprintf(file, "  cell (%s) {\n", name);
        const char *port_name = NULL;
        json_t *port = NULL;
        json_object_foreach(json_object_get(ram, "ports"), port_name, port)
        {
            write_port(name, port_name, port, access_ns, file);
        }
        fputs("  }\n", file);
    }
    fputs("}\n", file);
}
