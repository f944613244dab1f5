#include "tb/record/signals.h"

#include <sys/param.h>

enum { SIGNAL_COLUMN = 26, VALUE_COLUMN = 22 };

/* A signal's bytes, lowest first. One or two bits take a byte. */
struct value {
    int size;
    uint8_t bytes[MAX_LINK_BYTES];
};

static struct value signal_value(const struct hardware *hardware, const struct output_pins *pins,
                                 struct signal signal)
{
    struct pin_port port = output_port(hardware, (int)signal.port);
    const uint8_t *first = (const uint8_t *)pins + port.offset + signal.element * port.bits / 8;
    if (port.bits < 8)
        return (struct value){
            1, {(uint8_t)(*first >> signal.element * port.bits % 8 & ((1 << port.bits) - 1))}};
    struct value value = {.size = port.bits / 8};
    memcpy(value.bytes, first, (size_t)value.size);
    return value;
}

/* Two routers' pins, and the bits of the second that are X or Z. */
struct sides {
    const struct output_pins *a, *b, *unknown;
};

static const struct output_pins no_pins;

static bool is_zero(struct value value)
{
    return memcmp(value.bytes, &no_pins, (size_t)value.size) == 0;
}

/* Moves `signal` on to the first that differs, which may be itself. */
static bool seek_difference(const struct hardware *hardware, struct sides sides,
                            struct signal *signal)
{
    for (; (int)signal->port < OUTPUT_PORTS; signal->port++, signal->element = 0) {
        int elements = output_port(hardware, (int)signal->port).elements;
        for (; signal->element < elements; signal->element++) {
            struct value in_a = signal_value(hardware, sides.a, *signal);
            struct value in_b = signal_value(hardware, sides.b, *signal);
            if (memcmp(in_a.bytes, in_b.bytes, (size_t)in_a.size) != 0 ||
                !is_zero(signal_value(hardware, sides.unknown, *signal)))
                return true;
        }
    }
    return false;
}

bool signals_first_difference(const struct hardware *hardware, const struct output_pins *a,
                              const struct output_pins *b, const struct output_pins *unknown_in_b,
                              struct signal *signal)
{
    *signal = (struct signal){0};
    return seek_difference(hardware, (struct sides){a, b, unknown_in_b ? unknown_in_b : &no_pins},
                           signal);
}

struct label signal_label(const struct hardware *hardware, struct signal signal)
{
    struct pin_port port = output_port(hardware, (int)signal.port);
    int element = signal.element;
    int vcs = hardware_vc_numbers(hardware);
    if (port.elements == 1)
        return label_of("%s", port.name);
    if (signal.port == SIGNAL_TRACE_TOKENS)
        return label_of("%s[%s VC %d]", port.name, port_name(element / vcs), element % vcs);
    bool is_grant = signal.port == SIGNAL_TRACE_GRANT;
    if (is_grant ? element < PORTS : strstr(port.name, "link_") != NULL)
        return label_of("%s[%s]", port.name, port_name(element));
    return label_of("%s[FIFO %d]", port.name, is_grant ? element - PORTS : element);
}

/* SPEC X1. Faulty RTL may put any byte here, and each reads differently. */
static struct label grant_label(int source, uint8_t grant)
{
    int target = pin_byte_value(grant);
    int vc = pin_byte_vc(grant);
    if (target == 0 || target >= GRANT_DEPOSIT + (source < PORTS ? PORTS : 0) ||
        (source >= PORTS && vc != 0))
        return label_of("0x%02x (not a grant)", grant);
    if (target >= GRANT_DEPOSIT)
        return label_of("VC %d -> %s, deposit", vc, port_name(target - GRANT_DEPOSIT));
    const char *local = target == GRANT_RECEIVE ? "reception" : "discard";
    const char *name = target <= PORTS ? port_name(target - 1) : local;
    return source < PORTS ? label_of("VC %d -> %s", vc, name) : label_of("-> %s", name);
}

static struct label value_label(struct signal signal, const uint8_t *bytes)
{
    int tokens = pin_byte_value(bytes[0]);
    switch (signal.port) {
    case SIGNAL_TRACE_GRANT:
        return bytes[0] ? grant_label(signal.element, bytes[0]) : label_of("none");
    case SIGNAL_LINK_START:
        return label_of("%s",
                        (const char *[]){"none", "packet", "acknowledgement", "poll"}[bytes[0]]);
    case SIGNAL_LINK_REFUND:
        if (!bytes[0])
            return label_of("none");
        return label_of("%d token%s of VC %d", tokens, tokens == 1 ? "" : "s",
                        pin_byte_vc(bytes[0]));
    case SIGNAL_REG_DATA:
        return label_of("0x%02x%02x%02x%02x", bytes[3], bytes[2], bytes[1], bytes[0]);
    default:
        return label_of("%d", bytes[0]);
    }
}

static void write_row(const char *signal, const char *a, const char *b, FILE *text)
{
    fprintf(text, "  %-*s %-*s %s\n", SIGNAL_COLUMN, signal, VALUE_COLUMN, a, b);
}

/* Beats are too wide to stand side by side. */
static void write_beats(const char *signal, const char *const names[2],
                        const struct value values[2], struct value unknown, FILE *text)
{
    int width = (int)MAX(strlen(names[0]), strlen(names[1]));
    for (int side = 0; side < 2; side++) {
        fprintf(text, "  %-*s %-*s ", SIGNAL_COLUMN, side == 0 ? signal : "", width, names[side]);
        for (int i = 0; i < values[side].size; i++)
            fprintf(text, side == 1 && unknown.bytes[i] ? " xx" : " %02x", values[side].bytes[i]);
        fputc('\n', text);
    }
    int blanks = SIGNAL_COLUMN + width + 4;
    for (int i = 0; i < values[0].size; i++) {
        if (values[0].bytes[i] == values[1].bytes[i] && !unknown.bytes[i]) {
            blanks += 3;
        } else {
            fprintf(text, "%*s ^^", blanks, "");
            blanks = 0;
        }
    }
    fputc('\n', text);
}

void signals_write_differences(const struct hardware *hardware, const char *name_a,
                               const struct output_pins *a, const char *name_b,
                               const struct output_pins *b, const struct output_pins *unknown_in_b,
                               FILE *text)
{
    struct sides sides = {a, b, unknown_in_b ? unknown_in_b : &no_pins};
    write_row("signal", name_a, name_b, text);
    for (struct signal signal = {0}; seek_difference(hardware, sides, &signal); signal.element++) {
        struct label label = signal_label(hardware, signal);
        struct value values[2] = {signal_value(hardware, a, signal),
                                  signal_value(hardware, b, signal)};
        struct value unknown = signal_value(hardware, sides.unknown, signal);
        if (signal.port == SIGNAL_LINK_DATA || signal.port == SIGNAL_RECEIVE_DATA)
            write_beats(label.text, (const char *[]){name_a, name_b}, values, unknown, text);
        else
            write_row(label.text, value_label(signal, values[0].bytes).text,
                      is_zero(unknown) ? value_label(signal, values[1].bytes).text : "X or Z",
                      text);
    }
}

void signals_explain_grants(const struct output_pins *model_pins,
                            const struct output_pins *rtl_pins, queue_explainer *explain,
                            const void *model, FILE *text)
{
    for (int source = 0; source < MAX_SOURCES; source++) {
        const uint8_t grants[] = {rtl_pins->trace_grant[source], model_pins->trace_grant[source]};
        bool is_one_queue = grants[0] && pin_byte_vc(grants[0]) == pin_byte_vc(grants[1]);
        for (int side = 0; grants[0] != grants[1] && side < (is_one_queue ? 1 : 2); side++) {
            int vc = pin_byte_vc(grants[side]);
            if (!grants[side])
                continue;
            fprintf(text, "  queue     %s%s%s\n", source_label((unsigned)source).text,
                    source < PORTS ? ", " : "", source < PORTS ? vc_label(vc).text : "");
            explain(model, source, vc, text);
            fputc('\n', text);
        }
    }
}
