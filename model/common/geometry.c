#include "model/common/geometry.h"

int geometry_nodes(const struct geometry *geometry)
{
    return geometry->size[0] * geometry->size[1] * geometry->size[2];
}

struct place geometry_place(const struct geometry *geometry, int node)
{
    int row = node / geometry->size[0];
    return (struct place){
        {node % geometry->size[0], row % geometry->size[1], row / geometry->size[1]}};
}

int geometry_node(const struct geometry *geometry, struct place place)
{
    return place.at[0] + geometry->size[0] * (place.at[1] + geometry->size[1] * place.at[2]);
}

int geometry_neighbor(const struct geometry *geometry, int node, int port)
{
    int dimension = port / 2;
    int size = geometry->size[dimension];
    struct place place = geometry_place(geometry, node);
    int next = place.at[dimension] + (port % 2 == 0 ? 1 : -1);
    if (size == 1 || (geometry->mesh[dimension] && (next < 0 || next == size)))
        return NO_NODE;
    place.at[dimension] = (next + size) % size;
    return geometry_node(geometry, place);
}

int geometry_plus_reach(const struct geometry *geometry, struct place from, int dimension)
{
    int parity = (from.at[0] + from.at[1] + from.at[2]) % 2;
    return (geometry->size[dimension] - parity) / 2;
}

int geometry_hops(const struct geometry *geometry, struct place from, struct place to, int port)
{
    int dimension = port / 2;
    int ahead = to.at[dimension] - from.at[dimension];
    int hops = port % 2 == 0 ? ahead : -ahead;
    return hops < 0 ? hops + geometry->size[dimension] : hops;
}

unsigned geometry_hints(const struct geometry *geometry, struct place from, struct place to,
                        enum hint_mode mode)
{
    unsigned hints = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int plus_port = 2 * dimension;
        int plus_hops = geometry_hops(geometry, from, to, plus_port);
        if (plus_hops == 0)
            continue;
        bool plus = mode == HINTS_PLUS;
        if (geometry->mesh[dimension])
            plus = to.at[dimension] > from.at[dimension];
        else if (mode == HINTS_AUTO)
            plus = plus_hops <= geometry_plus_reach(geometry, from, dimension);
        hints |= 1U << (plus ? plus_port : plus_port + 1);
    }
    return hints;
}

static int loaded_length(const struct geometry *geometry, int dimension)
{
    return geometry->size[dimension] * (geometry->mesh[dimension] ? 2 : 1);
}

unsigned geometry_longer_dimensions(const struct geometry *geometry, int dimension)
{
    unsigned longer = 0;
    for (int other = 0; other < DIMENSIONS; other++)
        if (loaded_length(geometry, other) > loaded_length(geometry, dimension))
            longer |= 1U << other;
    return longer;
}

bool geometry_comes_before(const struct geometry *geometry, int dimension, int other)
{
    int longer_by = loaded_length(geometry, dimension) - loaded_length(geometry, other);
    return longer_by > 0 || (longer_by == 0 && dimension < other);
}

int geometry_escape_port(const struct geometry *geometry, unsigned hints)
{
    int first = __builtin_ctz(hints);
    for (int port = first + 1; port < PORTS; port++)
        if ((hints >> port & 1) && geometry_comes_before(geometry, port / 2, first / 2))
            first = port;
    return first;
}

const char *port_name(int port)
{
    static const char *const names[PORTS] = {"X+", "X-", "Y+", "Y-", "Z+", "Z-"};
    return names[port];
}

struct label hints_label(unsigned hints)
{
    struct label label = {""};
    for (int port = 0; port < PORTS; port++)
        if (hints >> port & 1)
            APPEND(label.text, "%s%s", *label.text ? " " : "", port_name(port));
    return *label.text ? label : (struct label){"none"};
}

struct label place_label(struct place place)
{
    return label_of("(%d,%d,%d)", place.at[0], place.at[1], place.at[2]);
}

struct label node_label(const struct geometry *geometry, int node)
{
    return place_label(geometry_place(geometry, node));
}

struct label geometry_label(const struct geometry *geometry)
{
    struct label label = {""};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        APPEND(label.text, "%s%d%s", dimension > 0 ? "x" : "", geometry->size[dimension],
               geometry->mesh[dimension] ? "m" : "");
    return label;
}

/* Sources and targets are both numbered ports first, then FIFOs. */
static struct label numbered_label(unsigned number, const char *port, const char *fifo)
{
    struct label label;
    if (number < PORTS)
        snprintf(label.text, sizeof label.text, "%s %s", port, port_name((int)number));
    else
        snprintf(label.text, sizeof label.text, "%s FIFO %u", fifo, number - PORTS);
    return label;
}

struct label source_label(unsigned source)
{
    return numbered_label(source, "input", "injection");
}

struct label target_label(unsigned target)
{
    return numbered_label(target, "port", "reception");
}

struct label vc_label(int vc)
{
    const char *bubble = vc == ESCAPE_VC ? "escape" : "priority";
    return label_of("VC %d (%s)", vc, vc_is_dynamic(vc) ? "dynamic" : bubble);
}
