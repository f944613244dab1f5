#include "tests/tb/dump/bench_dump.h"

#include <ctype.h>
#include <sys/param.h>

#include "model/settings/config.h"
#include "tests/support/fixtures.h"

enum { MAX_DIGITS = 8 * sizeof(struct output_pins) };

struct bench_run *bench_run(const char *settings, uint64_t seed, unsigned features)
{
    static struct bench_run run;
    static struct bfm bfm;
    run = (struct bench_run){.hardware = settings_of(settings).network.hardware};
    struct reference_router *router;
    assert_ok(reference_new(&run.hardware, &router));
    bfm_init(&bfm, &run.hardware, seed, features);
    struct output_pins outputs = {0};
    for (struct sample *sample = run.samples; sample < run.samples + RUN_EDGES; sample++) {
        sample->outputs = outputs;
        sample->inputs = bfm_drive(&bfm, &outputs);
        assert_ok(reference_tick(router, &sample->inputs, &outputs));
    }
    memset(&run.samples[0].unknown_outputs, UINT8_MAX, sizeof outputs);
    reference_free(router);
    return &run;
}

static void blur_links(const struct hardware *hardware, const struct input_pins *inputs,
                       struct input_pins *unknown)
{
    for (int port = 0; port < PORTS; port++) {
        bool valid = inputs->link_valid >> port & 1;
        if (!valid)
            memset(unknown->link_data + port * hardware->link_bytes, UINT8_MAX,
                   (size_t)hardware->link_bytes);
        if (!valid || !hardware->reliable)
            unknown->link_start |= (uint16_t)(3 << 2 * port);
        unknown->link_refund[port] = hardware->reliable                          ? 0xff
                                     : pin_byte_value(inputs->link_refund[port]) ? 0
                                                                                 : 0xf0;
    }
    unknown->link_guard = hardware->reliable || !hardware->guard ? UINT16_MAX : 0;
}

/* SPEC N1, N2, G1 */
void bench_run_blur(struct bench_run *run)
{
    int width = run->hardware.link_bytes;
    for (struct sample *sample = run->samples; sample < run->samples + RUN_EDGES; sample++) {
        const struct input_pins *inputs = &sample->inputs;
        struct input_pins *unknown = &sample->unknown_inputs;
        blur_links(&run->hardware, inputs, unknown);
        for (int fifo = 0; fifo <= run->hardware.inject_fifos; fifo++)
            if (!((inputs->inject_valid & sample->outputs.inject_ready) >> fifo & 1))
                memset(unknown->inject_data + fifo * width, UINT8_MAX, (size_t)width);
        unknown->inject_valid = (uint16_t)~sample->outputs.inject_ready;
        unknown->receive_ready = (uint16_t)~sample->outputs.receive_valid;
        unknown->reg_address = inputs->reg_read || inputs->reg_write ? 0 : UINT8_MAX;
        unknown->reg_data = inputs->reg_write ? 0xf8000000 : UINT32_MAX;
        if (inputs->rst)
            memset(unknown, UINT8_MAX, sizeof *unknown);
        unknown->rst = 0;
    }
}

char *sample_digits(const struct hardware *hardware, const struct sample *sample, int signal)
{
    static char digits[MAX_DIGITS];
    struct node_signal port = node_signal(hardware, signal);
    const uint8_t *bytes = (const uint8_t *)sample;
    for (int at = 0; at < port.width; at++) {
        bool is_unknown = bytes[port.unknown_offset + (size_t)at / 8] >> at % 8 & 1;
        digits[port.width - 1 - at] =
            "01x"[is_unknown ? 2 : bytes[port.offset + (size_t)at / 8] >> at % 8 & 1];
    }
    digits[port.width] = '\0';
    return digits;
}

struct writer {
    FILE *file;
    const struct hardware *hardware;
    unsigned style;
    const char *newline;
    char dumped[CLOCK][MAX_DIGITS];
};

static int piece_bits(const struct writer *writer, int width)
{
    return writer->style & SPLIT_INTO_BITS ? 1 : writer->style & SPLIT_INTO_BYTES ? 8 : width;
}

static bool is_dumped(const struct writer *writer, int signal)
{
    return !(writer->style & NO_TRACE_PINS && is_trace_port(signal));
}

/* An identifier may have any characters, such as those that begin a time and a keyword. */
static void declare_ports(const struct writer *writer)
{
    fprintf(writer->file, "$var reg 1 $ clk_i $end%s", writer->newline);
    for (int signal = 0; signal < CLOCK; signal++) {
        struct node_signal port = node_signal(writer->hardware, signal);
        struct label name = label_of("%s", port.name);
        for (char *at = name.text; *at && writer->style & UPPER_CASE; at++)
            *at = (char)toupper(*at);
        int piece = piece_bits(writer, port.width);
        for (int low = 0; low < port.width && is_dumped(writer, signal); low += piece) {
            int high = MIN(low + piece, port.width) - 1;
            struct label range =
                high > low ? label_of(" [%d:%d]", high, low) : label_of("[%d]", low);
            fprintf(writer->file, "$var wire %d #%d.%d %s%s $end%s", high - low + 1, signal, low,
                    name.text, port.width > 1 ? range.text : "", writer->newline);
        }
    }
}

static void write_header(const struct writer *writer)
{
    FILE *file = writer->file;
    fputs("$date today $end\n$timescale\n\t10 ps\n$end\n$scope module tb $end\n$var real 1 % gain "
          "$end\n",
          file);
    if (writer->style & HAS_WRAPPER)
        declare_ports(writer);
    fputs("$scope module u_node $end\n", file);
    declare_ports(writer);
    struct rtl_parameter parameter;
    bool has_parameters = !(writer->style & NO_PARAMETERS);
    for (size_t at = 0; has_parameters && hardware_parameter(writer->hardware, at, &parameter);
         at++)
        fprintf(file, "$var parameter 32 p%zu %s $end\n", at, parameter.name);
    fputs("$upscope $end\n$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n0$\nr0.5 %\n", file);
    for (size_t at = 0; has_parameters && hardware_parameter(writer->hardware, at, &parameter);
         at++) {
        fputc('b', file);
        for (int bit = 8; bit-- > 0;)
            fputc("01"[parameter.value >> bit & 1], file);
        fprintf(file, " p%zu\n", at);
    }
    fputs("$end\n$comment #99 1$ $end\n", file);
}

static void write_piece(const struct writer *writer, const char *digits, int count,
                        struct label code)
{
    for (; writer->style & DROPS_LEADING_DIGITS && count > 1; digits++, count--)
        if (digits[0] == '1' || (digits[0] == 'x') != (digits[1] == 'x'))
            break;
    fprintf(writer->file,
            count > 1 || writer->style & DROPS_LEADING_DIGITS ? "b%.*s %s%s" : "%.*s%s%s", count,
            digits, code.text, writer->newline);
}

static void write_changes(struct writer *writer, const struct sample *sample, int first, int end)
{
    for (int signal = first; signal < end; signal++) {
        const char *digits = sample_digits(writer->hardware, sample, signal);
        int width = (int)strlen(digits);
        int piece = piece_bits(writer, width);
        for (int low = 0; low < width && is_dumped(writer, signal); low += piece) {
            int count = MIN(piece, width - low);
            int at = width - low - count;
            if (memcmp(digits + at, writer->dumped[signal] + at, (size_t)count) != 0)
                write_piece(writer, digits + at, count, label_of("#%d.%d", signal, low));
        }
        memcpy(writer->dumped[signal], digits, (size_t)width);
    }
}

/* While the clock stands still, the inputs take values that no edge is to see. */
static void write_gap(struct writer *writer, int time)
{
    fprintf(writer->file, "#%d%s", time, writer->newline);
    write_changes(writer, &(struct sample){.inputs = {.rst = 1, .link_valid = 63}}, 0,
                  FIRST_OUTPUT);
}

void bench_dump(const char *path, const struct bench_run *run, unsigned style)
{
    static struct writer writer;
    writer = (struct writer){fopen(path, "w"), &run->hardware, style,
                             .newline = style & CRLF ? "\r\n" : "\n"};
    assert_non_null(writer.file);
    write_header(&writer);
    write_changes(&writer, run->samples, FIRST_OUTPUT, CLOCK);
    for (int edge = 0; edge < RUN_EDGES; edge++) {
        const struct sample *sample = &run->samples[edge];
        bool has_next = edge + 1 < RUN_EDGES;
        if (style & GATED_CLOCK && edge % 7 == 3)
            write_gap(&writer, 10 * edge + 3);
        fprintf(writer.file, "#%d%s0$%s", 10 * edge + 5, writer.newline, writer.newline);
        if (!(style & INPUTS_BEFORE_EDGE))
            write_changes(&writer, sample, 0, FIRST_OUTPUT);
        fprintf(writer.file, "#%d%s", 10 * edge + 10, writer.newline);
        if (style & INPUTS_BEFORE_EDGE)
            write_changes(&writer, sample, 0, FIRST_OUTPUT);
        else if (style & INPUTS_AFTER_EDGE && has_next)
            write_changes(&writer, sample + 1, 0, FIRST_OUTPUT);
        if (has_next)
            write_changes(&writer, sample + 1, FIRST_OUTPUT, CLOCK);
        fprintf(writer.file, "1$%s", writer.newline);
    }
    assert_int_equal(fclose(writer.file), 0);
}
