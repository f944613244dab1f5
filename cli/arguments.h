/* From the words after a command to its request. */
#ifndef TORUS_CLI_ARGUMENTS_H
#define TORUS_CLI_ARGUMENTS_H

#include "cli/commands.h"
#include "model/settings/table.h"

enum { OWN_FLAGS = 14, FLAG_COUNT = OWN_FLAGS + SETTING_COUNT };

/* The program's own flags come first, then one for each setting. */
struct flag {
    char name[32];
    const char *placeholder; /* NULL if it takes no value */
    const char *help;
    unsigned taken_as;
    size_t field; /* of struct request: a text or, without a placeholder, a bool */
    const struct setting *setting;
};

struct flag flag_at(int index);
bool flag_applies(const struct flag *flag, const struct command *command);

/* Those that take a flag: "cosim, sim". */
struct phrase flag_commands(const struct flag *flag);

/* argv[0] is the command's name. */
torus_status arguments_parse(const struct command *command, int argc, char **argv,
                             struct request *request);

#endif
