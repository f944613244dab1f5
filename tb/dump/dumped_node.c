#include "tb/dump/dumped_node.h"

#include <sys/param.h>

#include "model/settings/given.h"
#include "util/bits.h"

enum { IS_DIGIT = 1, IS_ONE = 2, IS_UNKNOWN = 4, X = IS_DIGIT | IS_UNKNOWN };

/* Those of Verilog, and the further ones of VHDL. */
static const uint8_t meanings[256] = {['0'] = IS_DIGIT,
                                      ['l'] = IS_DIGIT,
                                      ['L'] = IS_DIGIT,
                                      ['1'] = IS_DIGIT | IS_ONE,
                                      ['h'] = IS_DIGIT | IS_ONE,
                                      ['H'] = IS_DIGIT | IS_ONE,
                                      ['x'] = X,
                                      ['X'] = X,
                                      ['z'] = X,
                                      ['Z'] = X,
                                      ['u'] = X,
                                      ['U'] = X,
                                      ['w'] = X,
                                      ['W'] = X,
                                      ['-'] = X};

static void put_bit(uint8_t *bytes, int index, bool value)
{
    bytes[index / 8] =
        (uint8_t)((bytes[index / 8] & ~(1U << index % 8)) | (unsigned)value << index % 8);
}

/* Bits that no router has are passed over here, and refused as the node is started. */
static bool store(struct node_values *values, const struct declaration *declaration,
                  const char *digits, size_t count)
{
    struct node_signal signal = node_signal(&largest_hardware, declaration->signal);
    const struct vcd_variable *variable = &declaration->variable;
    if (MIN(variable->left, variable->right) < 0 ||
        MAX(variable->left, variable->right) >= signal.width)
        return true;
    if (count == 0 || count > (size_t)variable->width)
        return false;
    unsigned dropped = meanings[(uint8_t)digits[0]] & ~(unsigned)IS_ONE; /* the leading digits */
    unsigned of_all = IS_DIGIT;
    int step = variable->left < variable->right ? -1 : 1;
    for (size_t at = 0; at < (size_t)variable->width; at++) {
        unsigned meaning = at < count ? meanings[(uint8_t)digits[count - 1 - at]] : dropped;
        int index = variable->right + (int)at * step;
        put_bit((uint8_t *)values + signal.offset, index, meaning & IS_ONE);
        put_bit((uint8_t *)values + signal.unknown_offset, index, meaning & IS_UNKNOWN);
        of_all &= meaning;
    }
    return of_all;
}

static void make_unknown(struct node_values *values, const struct scope *scope)
{
    FOR_EACH (const struct declaration, declaration, scope->declarations)
        store(values, declaration, "x", 1);
}

void dumped_node_init(struct dumped_node *node, const struct scope *scope)
{
    *node = (struct dumped_node){.scope = scope};
    make_unknown(&node->now, scope);
}

/* A parameter may be written as a real number, or with more digits. It then stays unknown. */
bool dumped_node_store(struct dumped_node *node, const struct declaration *declaration,
                       const char *digits, size_t count)
{
    return store(&node->now, declaration, digits, count) || declaration->signal >= FIRST_PARAMETER;
}

static bool has_parameter(const struct dumped_node *node, int index)
{
    return node->scope->signals & bit(FIRST_PARAMETER + (uint64_t)index) &&
           !node->now.unknown_parameters[index];
}

/* A parameter counts as a line of the lowest rank would, so flags and a preset win. */
static torus_status give_parameter(torus_config *config, const struct setting *setting,
                                   uint32_t value, const char *origin)
{
    struct label text = label_of("%u", value);
    for (uint32_t at = 0; setting->kind == KIND_CHOICE && setting->choices[at]; at++)
        if (at == value)
            text = label_of("%s", setting->choices[at]);
    return config_give(config, setting, text.text, origin, RANK_RTL_FOLDER);
}

static torus_status choose_hardware(struct dumped_node *node, const struct dump_request *request,
                                    struct hardware *hardware)
{
    config_auto_t *config = NULL;
    TRY(config_copy(request->config, &config));
    struct phrase origin = phrase_of("%s, %s", request->path, node->scope->path);
    int index = 0;
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++) {
        if (row->parameter && has_parameter(node, index) && !config_has(config, row->key))
            TRY(give_parameter(config, row, node->now.parameters[index], origin.text));
        index += row->parameter != NULL;
    }
    struct settings settings;
    TRY(config_resolve(config, &settings));
    *hardware = settings.network.hardware;
    node->has_own_parameters = true;
    struct rtl_parameter parameter;
    for (index = 0; hardware_parameter(hardware, (size_t)index, &parameter); index++)
        node->has_own_parameters &= has_parameter(node, index)
                                        ? node->now.parameters[index] == (uint32_t)parameter.value
                                        : parameter.is_default && has_parameter(node, 0);
    return TORUS_OK;
}

static int dumped_width(const struct scope *scope, int signal)
{
    int width = 0;
    FOR_EACH (const struct declaration, declaration, scope->declarations)
        if (declaration->signal == signal)
            width = MAX(width, MAX(declaration->variable.left, declaration->variable.right) + 1);
    return width;
}

/* The flags that would give the ports their widths. */
static struct phrase fitting_flags(const struct scope *scope)
{
    return phrase_of("--link-bytes %d --inject-fifos %d --receive-fifos %d",
                     dumped_width(scope, FIRST_OUTPUT + SIGNAL_LINK_DATA) / (8 * PORTS),
                     dumped_width(scope, FIRST_OUTPUT + SIGNAL_INJECT_READY) - 1,
                     dumped_width(scope, FIRST_OUTPUT + SIGNAL_RECEIVE_VALID) - 1);
}

static torus_status check_port(const struct scope *scope, const struct hardware *hardware,
                               int signal, const struct node_values *declared, const char *path)
{
    struct node_signal port = node_signal(hardware, signal);
    int width = dumped_width(scope, signal);
    if (width != port.width)
        return failure(
            TORUS_BAD_INPUT,
            "%s: %s.%s has %d bits, and would have %d with this hardware\n"
            "  Give the router's settings, such as the torus.ini of its export, to --config.\n"
            "  Its ports' widths are those of %s%s.",
            path, scope->path, port.name, width, port.width, fitting_flags(scope).text,
            signal == FIRST_OUTPUT + SIGNAL_TRACE_TOKENS ? ", and another --dynamic-vcs" : "");
    const uint8_t *bits = (const uint8_t *)declared + port.unknown_offset;
    for (int index = 0; index < width; index++)
        if (!(bits[index / 8] >> index % 8 & 1))
            return failure(
                TORUS_BAD_INPUT,
                "%s: the dump lacks bit %d of %s.%s\n  Dump all its ports with: $dumpvars(1, %s);",
                path, index, scope->path, port.name, scope_in_verilog(scope->path));
    return TORUS_OK;
}

torus_status dumped_node_start(struct dumped_node *node, const struct dump_request *request)
{
    const struct scope *scope = node->scope;
    struct monitor_settings settings = {
        .sees_grants = scope->signals & bit(FIRST_OUTPUT + SIGNAL_TRACE_GRANT),
        .sees_tokens = scope->signals & bit(FIRST_OUTPUT + SIGNAL_TRACE_TOKENS),
        .allows_missing_beats = request->allows_missing_beats};
    TRY(choose_hardware(node, request, &settings.hardware));
    struct node_values declared = {0};
    make_unknown(&declared, scope);
    for (int signal = 0; signal <= CLOCK; signal++)
        if (scope->signals & bit((uint64_t)signal))
            TRY(check_port(scope, &settings.hardware, signal, &declared, request->path));
    return monitor_init(&node->monitor, settings);
}
