#include "model/common/policy.h"

int policy_classes(const struct network_settings *settings)
{
    switch (settings->hardware.vc_policy) {
    case POLICY_ANY:
    case POLICY_OODET:
        return 1;
    case POLICY_XORADAP:
        return settings->hardware.vc_groups;
    case POLICY_VOQNET:
        return geometry_nodes(&settings->geometry);
    default:
        return settings->hardware.dynamic_vcs;
    }
}

static int fold_bits(const struct network_settings *settings)
{
    return __builtin_ctz((unsigned)policy_classes(settings));
}

/* Where a coordinate starts in an id whose coordinates are padded to whole bits. */
static int bit_offset(const struct geometry *geometry, int dimension)
{
    int offset = 0;
    for (int lower = 0; lower < dimension; lower++)
        for (int largest = geometry->size[lower] - 1; largest > 0; largest >>= 1)
            offset++;
    return offset;
}

static int fold(const struct network_settings *settings, struct place to)
{
    int bits = fold_bits(settings);
    int id = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        id |= to.at[dimension] << bit_offset(&settings->geometry, dimension);
    int folded = 0;
    for (; bits > 0 && id > 0; id >>= bits)
        folded ^= id & ((1 << bits) - 1);
    return folded;
}

static int next_port(const struct geometry *geometry, struct place here,
                     const struct header *header)
{
    int port = geometry_escape_port(geometry, header->hints);
    if (geometry_hops(geometry, here, header_place(header), port) > 1)
        return port;
    unsigned later = header->hints & ~(1U << port);
    return later ? geometry_escape_port(geometry, later) : port ^ 1;
}

int policy_class(const struct network_settings *settings, struct place here,
                 const struct header *header)
{
    const struct geometry *geometry = &settings->geometry;
    struct place to = header_place(header);
    switch (settings->hardware.vc_policy) {
    case POLICY_DBBM:
    case POLICY_VOQNET:
        return geometry_node(geometry, to) % policy_classes(settings);
    case POLICY_IODET:
        if (!header->hints)
            return 0;
        return to.at[geometry_escape_port(geometry, header->hints) / 2] % policy_classes(settings);
    case POLICY_XORDET:
    case POLICY_XORADAP:
        return fold(settings, to);
    case POLICY_VOQSW:
        return header->hints ? next_port(geometry, here, header) : 0;
    default:
        return 0;
    }
}

unsigned policy_vcs(const struct network_settings *settings, struct place here,
                    const struct header *header)
{
    int each = settings->hardware.dynamic_vcs / policy_classes(settings);
    int first = each * policy_class(settings, here, header);
    unsigned vcs = 0;
    for (int index = 0; index < settings->hardware.dynamic_vcs; index++)
        if (index >= first && index < first + each)
            vcs |= 1U << dynamic_vc_number(index);
    return vcs;
}

int policy_byte(const struct network_settings *settings, int dimension)
{
    int policy = settings->hardware.vc_policy;
    if (policy == POLICY_DBBM) {
        struct place step = {{0}};
        step.at[dimension] = 1;
        return geometry_node(&settings->geometry, step) % policy_classes(settings);
    }
    bool folds = (policy == POLICY_XORDET || policy == POLICY_XORADAP) && fold_bits(settings) > 0;
    return folds ? bit_offset(&settings->geometry, dimension) % fold_bits(settings) : 0;
}
