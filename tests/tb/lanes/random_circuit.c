#include "tests/tb/lanes/random_circuit.h"

#include "tests/tb/lanes/small_node.h"

/* Signals, in this order: registers with an initial value and no rst_i, which read only each other
 * and inputs; registers that rst_i resets; wires, which read all before them. */
enum { INITIALIZED = 3, REGISTERS = 8, SIGNALS = 11, WIDTH = 4, MOST_TERMS = 20 };

/* Asynchronous resets are made of these two registers, which cannot glitch. */
enum { SYNCHRONOUS = INITIALIZED, RESET_BY_INPUTS };

struct writer {
    FILE *file;
    uint64_t seed, draws;
    int readable; /* the signals below this */
};

static int draw(struct writer *writer, int count)
{
    return (int)(power_up_word(writer->seed, writer->draws++) % (uint64_t)count);
}

static void write_bit(struct writer *writer)
{
    if (draw(writer, 2)) {
        fprintf(writer->file, "inputs[%d]", draw(writer, INPUT_BITS));
        return;
    }
    fprintf(writer->file, "s%d", draw(writer, writer->readable));
    fprintf(writer->file, "[%d]", draw(writer, WIDTH));
}

static void write_word(struct writer *writer)
{
    fputs(draw(writer, 4) ? "" : "~", writer->file);
    if (draw(writer, 3))
        fprintf(writer->file, "s%d", draw(writer, writer->readable));
    else
        fprintf(writer->file, "inputs[%d +: 4]", draw(writer, INPUT_BITS - WIDTH + 1));
}

/* In a pattern @ is any word, % any bit and # any constant. */
static void write_pattern(struct writer *writer, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            write_word(writer);
        else if (*pattern == '%')
            write_bit(writer);
        else if (*pattern == '#')
            fprintf(writer->file, "4'd%d", draw(writer, 1 << WIDTH));
        else
            fputc(*pattern, writer->file);
    }
}

static void write_expression(struct writer *writer)
{
    static const char *const patterns[] = {"@",
                                           "{%, %, %, %}",
                                           "@ + @",
                                           "@ - #",
                                           "% ? @ : @",
                                           "@ < @ ? @ : #",
                                           "(@ | @) ^ (@ & @)",
                                           "@ ^ @ ^ @ ^ @ ^ {4{^{@, @, @}}}"};
    int count = sizeof patterns / sizeof *patterns;
    int choice = draw(writer, count + 1);
    if (choice < count) {
        write_pattern(writer, patterns[choice]);
        return;
    }
    for (int terms = 1 + draw(writer, MOST_TERMS); terms > 0; terms--)
        write_pattern(writer, terms > 1 ? "{4{% & % & %}} & @ | " : "{4{%}} & @");
}

/* Gives whether the reset is asynchronous. */
static bool write_reset(struct writer *writer, int signal)
{
    FILE *file = writer->file;
    bool is_asynchronous = signal == INITIALIZED - 1 || (signal > SYNCHRONOUS && draw(writer, 2));
    fprintf(file, "  wire reset%d = %s", signal, signal < INITIALIZED ? "" : "rst_i || ");
    fprintf(file, "&inputs[%d +: 2]", draw(writer, INPUT_BITS - 1));
    if (!is_asynchronous)
        write_pattern(writer, " && %");
    else if (signal > RESET_BY_INPUTS && draw(writer, 2))
        fprintf(file, " && s%d[%d]", SYNCHRONOUS, draw(writer, WIDTH));
    else if (signal > RESET_BY_INPUTS)
        fprintf(file, " || &s%d[1:0]", RESET_BY_INPUTS);
    fprintf(file, ";\n  wire reset%d_n = !reset%d;\n", signal, signal);
    return is_asynchronous;
}

static void write_register(struct writer *writer, int signal)
{
    FILE *file = writer->file;
    writer->readable = signal < INITIALIZED ? INITIALIZED - 1 : SIGNALS;
    bool is_asynchronous = write_reset(writer, signal);
    bool is_active_low = draw(writer, 2);
    fputs("  always_ff @(posedge clk_i", file);
    if (is_asynchronous)
        fprintf(file, is_active_low ? " or negedge reset%d_n" : " or posedge reset%d", signal);
    fprintf(file, is_active_low ? ")\n    if (!reset%d_n)" : ")\n    if (reset%d)", signal);
    fprintf(file, " s%d <= ", signal);
    write_pattern(writer, draw(writer, 2) ? "#;\n    else" : "#;\n    else if (%)");
    fprintf(file, " s%d <= ", signal);
    if (draw(writer, 4))
        write_expression(writer);
    else
        fprintf(file, "s%d + 1'b1", signal);
    fputs(";\n", file);
}

/* Registers with nothing between them, so each is read as it is overwritten. */
static void write_ring(struct writer *writer)
{
    int length = WIDTH * (1 + draw(writer, 3));
    fprintf(writer->file, "  logic [%d:0] ring = %d'd%d;\n", length - 1, length,
            draw(writer, 1 << length));
    int step = draw(writer, 2) ? length / 2 : 1;
    fprintf(writer->file, "  always_ff @(posedge clk_i) ring <= {ring, %sring[%d -: %d]};\n",
            draw(writer, 2) ? "~" : "", length - 1, step);
}

void write_random_circuit(uint64_t seed, int first_output, FILE *file)
{
    struct writer writer = {.file = file, .seed = seed};
    fprintf(file, "if (1) begin : g_from_%d\n", first_output);
    for (int signal = 0; signal < SIGNALS; signal++) {
        fprintf(file, "  logic [3:0] s%d", signal);
        write_pattern(&writer, signal < INITIALIZED ? " = #;\n" : ";\n");
    }
    for (int signal = 0; signal < REGISTERS; signal++)
        write_register(&writer, signal);
    for (writer.readable = REGISTERS; writer.readable < SIGNALS; writer.readable++) {
        fprintf(file, "  assign s%d = ", writer.readable);
        write_expression(&writer);
        fputs(";\n", file);
    }
    write_ring(&writer);
    fprintf(file, "  assign outputs[%d +: %d] =\n", first_output, CIRCUIT_OUTPUTS);
    write_pattern(&writer, "    {#, @, ring[3:0], s2, s4 ^ s5, s6 ^ s7, s8 ^ s9, s10};\nend\n");
}
