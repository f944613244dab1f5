#include "tb/dump/input_groups.h"

#include "util/fail.h"
#include "util/words.h"

static const struct {
    const char *name;
    unsigned groups;
} names[] = {{"reset", GROUP_RESET},         {"links", GROUP_LINKS}, {"fifos", GROUP_FIFOS},
             {"registers", GROUP_REGISTERS}, {"all", ALL_GROUPS},    {"none", 0}};

enum { NAMES = sizeof names / sizeof *names };

unsigned input_group_of(const char *port)
{
    if (strcmp(port, "rst_i") == 0)
        return GROUP_RESET;
    if (strncmp(port, "link_", strlen("link_")) == 0)
        return GROUP_LINKS;
    return strncmp(port, "reg_", strlen("reg_")) == 0 ? GROUP_REGISTERS : GROUP_FIFOS;
}

struct label input_groups_label(unsigned groups)
{
    struct label list = {""};
    for (size_t at = 0; names[at].groups != ALL_GROUPS; at++)
        if (groups & names[at].groups)
            APPEND(list.text, "%s%s", list.text[0] ? "," : "", names[at].name);
    return groups ? list : label_of("none");
}

torus_status input_groups_parse(const char *list, unsigned *groups)
{
    struct phrase copy = phrase_of("%s", list);
    *groups = 0;
    for (char *rest = copy.text; rest;) {
        const char *name = trim(strsep(&rest, ","));
        size_t at = 0;
        while (at < NAMES && !same_name(name, names[at].name))
            at++;
        if (at == NAMES)
            return failure(TORUS_BAD_INPUT,
                           "--inputs-before-edge %s is no list of inputs\n"
                           "  Use all, none, or some of reset,links,fifos,registers.",
                           list);
        *groups |= names[at].groups;
    }
    return TORUS_OK;
}
