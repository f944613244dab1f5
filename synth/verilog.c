#include "synth/verilog.h"

#include <ctype.h>

#include "util/json.h"
#include "util/text.h"

/* With a space behind it, which ends an escaped name. */
static void write_name(const char *name, FILE *file)
{
    bool plain = !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        plain &= isalnum((unsigned char)*at) || *at == '_';
    fprintf(file, "%s%s ", plain ? "" : "\\", name);
}

static void write_net(const json_t *bit, FILE *file)
{
    if (json_is_integer(bit))
        fprintf(file, "_%" JSON_INTEGER_FORMAT "_", json_integer_value(bit));
    else
        fprintf(file, "1'b%s", json_string_value(bit));
}

/* Each net is one wire, by its number, whatever names it has. */
static void write_wires(json_t *module, FILE *file)
{
    json_t *declared = json_object();
    FOR_EACH_PAIR (name, wire, json_object_get(module, "netnames"))
        FOR_EACH_ELEMENT (bit, json_object_get(wire, "bits")) {
            struct label net = label_of("_%" JSON_INTEGER_FORMAT "_", json_integer_value(bit));
            if (!json_object_get(declared, net.text))
                fprintf(file, "  wire %s;\n", net.text);
            json_object_set_new(declared, net.text, json_true());
        }
    json_decref(declared);
}

static void write_port_bit(const char *name, size_t width, size_t at, FILE *file)
{
    write_name(name, file);
    if (width > 1)
        fprintf(file, "[%zu] ", at);
}

static void write_port(const char *name, const json_t *port, FILE *file)
{
    const json_t *bits = json_object_get(port, "bits");
    size_t width = json_array_size(bits);
    fprintf(file, "  %s ", string(port, "direction"));
    if (width > 1)
        fprintf(file, "[%zu:0] ", width - 1);
    write_name(name, file);
    fputs(";\n", file);
    bool is_input = is(port, "direction", "input");
    for (size_t at = 0; at < width; at++) {
        fputs("  assign ", file);
        if (is_input) {
            write_net(json_array_get(bits, at), file);
            fputs(" = ", file);
        }
        write_port_bit(name, width, at, file);
        if (!is_input) {
            fputs("= ", file);
            write_net(json_array_get(bits, at), file);
        }
        fputs(";\n", file);
    }
}

static void write_cell(const char *name, const json_t *cell, FILE *file)
{
    fputs("  ", file);
    write_name(string(cell, "type"), file);
    write_name(name, file);
    const char *lead = "(.";
    FOR_EACH_PAIR (pin, bits, json_object_get(cell, "connections")) {
        size_t width = json_array_size(bits);
        fputs(lead, file);
        write_name(pin, file);
        fputs(width > 1 ? "({" : "(", file);
        for (size_t at = width; at-- > 0;) {
            write_net(json_array_get(bits, at), file);
            fputs(at > 0 ? ", " : "", file);
        }
        fputs(width > 1 ? "})" : ")", file);
        lead = ", .";
    }
    fputs(");\n", file);
}

void verilog_write(json_t *netlist, FILE *file)
{
    json_t *module = json_object_get(json_object_get(netlist, "modules"), "torus_node");
    const char *lead = "";
    fputs("module torus_node (", file);
    FOR_EACH_PAIR (name, port, json_object_get(module, "ports")) {
        fprintf(file, "%s\n  ", lead);
        write_name(name, file);
        lead = ",";
    }
    fputs(");\n", file);
    write_wires(module, file);
    FOR_EACH_PAIR (name, port, json_object_get(module, "ports"))
        write_port(name, port, file);
    FOR_EACH_PAIR (name, cell, json_object_get(module, "cells"))
        write_cell(name, cell, file);
    fputs("endmodule\n", file);
}
