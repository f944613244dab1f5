#include "synth/ram_timing.h"

#include "synth/rams.h"
#include "util/json.h"

void table_fill(double table[TABLE_POINTS], double time)
{
    for (int point = 0; point < TABLE_POINTS; point++)
        table[point] = time;
}

void ram_timing_set_access(struct ram_timing *timing, double access)
{
    timing->reads_on[RISING_EDGE] = true;
    timing->reads_on[FALLING_EDGE] = false;
    table_fill(timing->access[RISING_EDGE], access);
    table_fill(timing->output_slew, 0);
}

static void table_merge(double table[TABLE_POINTS], const double other[TABLE_POINTS])
{
    for (int point = 0; point < TABLE_POINTS; point++)
        table[point] = fmax(table[point], other[point]);
}

void ram_timing_merge(struct ram_timing *timing, const struct ram_timing *other)
{
    for (int edge = 0; edge < CLOCK_EDGES; edge++) {
        timing->reads_on[edge] |= other->reads_on[edge];
        table_merge(timing->access[edge], other->access[edge]);
    }
    table_merge(timing->output_slew, other->output_slew);
    for (int input = 0; input < RAM_INPUTS; input++) {
        table_merge(timing->setup[input], other->setup[input]);
        timing->input_load_pf[input] =
            fmax(timing->input_load_pf[input], other->input_load_pf[input]);
    }
    timing->min_period = fmax(timing->min_period, other->min_period);
}

static void write_template(const char *name, const char *variable, double (*index)(int), FILE *file)
{
    fprintf(file, "  lu_table_template (%s) { variable_1 : %s;\n    index_1 (\"", name, variable);
    for (int point = 0; point < TABLE_POINTS; point++)
        fprintf(file, "%s%g", point ? ", " : "", index(point));
    fputs("\"); }\n", file);
}

static void write_table(const char *key, const char *template, const double table[TABLE_POINTS],
                        FILE *file)
{
    fprintf(file, "\n        %s (%s) { values (\"", key, template);
    for (int point = 0; point < TABLE_POINTS; point++)
        fprintf(file, "%s%.4f", point ? ", " : "", table[point]);
    fputs("\"); }", file);
}

static void write_output(const struct ram_timing *timing, FILE *file)
{
    fputs(" direction : output;", file);
    for (int edge = 0; edge < CLOCK_EDGES; edge++) {
        if (!timing->reads_on[edge])
            continue;
        fprintf(file, "\n      timing () { related_pin : " RAM_CLOCK "; timing_type : %s_edge;",
                edge == RISING_EDGE ? "rising" : "falling");
        write_table("cell_rise", "by_load", timing->access[edge], file);
        write_table("cell_fall", "by_load", timing->access[edge], file);
        write_table("rise_transition", "by_load", timing->output_slew, file);
        write_table("fall_transition", "by_load", timing->output_slew, file);
        fputs(" }", file);
    }
}

static void write_input(const char *name, const struct ram_timing *timing, FILE *file)
{
    enum ram_input input = strstr(name, "addr")   ? RAM_ADDRESS
                           : strstr(name, "data") ? RAM_DATA
                                                  : RAM_ENABLE;
    fprintf(file,
            " direction : input; capacitance : %f;\n"
            "      timing () { related_pin : " RAM_CLOCK "; timing_type : setup_rising;",
            timing->input_load_pf[input]);
    write_table("rise_constraint", "by_slew", timing->setup[input], file);
    write_table("fall_constraint", "by_slew", timing->setup[input], file);
    fputs(" }", file);
}

static void write_port(const char *ram, const char *name, json_t *port,
                       const struct ram_timing *timing, FILE *file)
{
    size_t bits = json_array_size(json_object_get(port, "bits"));
    if (bits > 1)
        fprintf(file,
                "    type (%s_%s) { base_type : array; data_type : bit; bit_width : %zu;\n"
                "      bit_from : %zu; bit_to : 0; downto : true; }\n"
                "    bus (%s) { bus_type : %s_%s;",
                ram, name, bits, bits - 1, name, ram, name);
    else
        fprintf(file, "    pin (%s) {", name);
    if (strcmp(name, RAM_CLOCK) == 0)
        fputs(" direction : input; clock : true;", file);
    else if (is(port, "direction", "output"))
        write_output(timing, file);
    else
        write_input(name, timing, file);
    fputs(" }\n", file);
}

void ram_timing_write_liberty(json_t *rams, const struct ram_timing *timings, FILE *file)
{
    static const struct ram_timing ideal = {.reads_on[RISING_EDGE] = true};
    fputs("library (torus_rams) {\n  delay_model : table_lookup;\n"
          "  time_unit : \"1ns\";\n  capacitive_load_unit (1, pf);\n",
          file);
    static const char *const edges[] = {"rise", "fall"};
    for (size_t at = 0; at < 2; at++)
        fprintf(file,
                "  input_threshold_pct_%s : 50; output_threshold_pct_%s : 50;\n"
                "  slew_lower_threshold_pct_%s : 20; slew_upper_threshold_pct_%s : 80;\n",
                edges[at], edges[at], edges[at], edges[at]);
    write_template("by_load", "total_output_net_capacitance", point_load_pf, file);
    write_template("by_slew", "constrained_pin_transition", point_slew_ns, file);
    FOR_EACH_PAIR (name, ram, rams) {
        const struct ram_timing *timing = timings ? timings++ : &ideal;
        fprintf(file, "  cell (%s) {\n", name);
        FOR_EACH_PAIR (port_name, port, json_object_get(ram, "ports"))
            write_port(name, port_name, port, timing, file);
        fputs("  }\n", file);
    }
    fputs("}\n", file);
}
