#include "synth/verilog.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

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
    const char *name = NULL;
    json_t *wire = NULL;
    json_object_foreach(json_object_get(module, "netnames"), name, wire)
    {
        const json_t *bits = json_object_get(wire, "bits");
        for (size_t at = 0; at < json_array_size(bits); at++) {
            char net[32];
            snprintf(net, sizeof net, "_%" JSON_INTEGER_FORMAT "_",
                     json_integer_value(json_array_get(bits, at)));
            if (!json_object_get(declared, net))
                fprintf(file, "  wire %s;\n", net);
            json_object_set_new(declared, net, json_true());
        }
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
    const char *direction = json_string_value(json_object_get(port, "direction"));
    const json_t *bits = json_object_get(port, "bits");
    size_t width = json_array_size(bits);
    fprintf(file, "  %s ", direction);
    if (width > 1)
        fprintf(file, "[%zu:0] ", width - 1);
    write_name(name, file);
    fputs(";\n", file);
    bool is_input = strcmp(direction, "input") == 0;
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
    write_name(json_string_value(json_object_get(cell, "type")), file);
    write_name(name, file);
    const char *lead = "(.";
    const char *pin = NULL;
    json_t *bits = NULL;
    json_object_foreach(json_object_get(cell, "connections"), pin, bits)
    {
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
    const char *name = NULL;
    json_t *member = NULL;
    const char *lead = "";
    fputs("module torus_node (", file);
    json_object_foreach(json_object_get(module, "ports"), name, member)
    {
        fprintf(file, "%s\n  ", lead);
        write_name(name, file);
        lead = ",";
    }
    fputs(");\n", file);
    write_wires(module, file);
    json_object_foreach(json_object_get(module, "ports"), name, member)
    {
        write_port(name, member, file);
    }
    json_object_foreach(json_object_get(module, "cells"), name, member)
    {
        write_cell(name, member, file);
    }
    fputs("endmodule\n", file);
}
