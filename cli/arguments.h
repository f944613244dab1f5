/* From the words after a command to its request. */
#ifndef TORUS_CLI_ARGUMENTS_H
#define TORUS_CLI_ARGUMENTS_H

#include "cli/commands.h"
#include "model/settings/table.h"

enum {
    FLAG_CONFIG,
    FLAG_JSON,
    FLAG_FROM,
    FLAG_TO,
    FLAG_VARY,
    FLAG_AREA,
    FLAG_SEEDS,
    FLAG_COVERAGE,
    FLAG_DOT,
    FLAG_EMBED,
    FLAG_HELP,
    OWN_FLAGS
};
enum { FLAG_COUNT = OWN_FLAGS + SETTING_COUNT };

/* The program's own flags come first, then one for each setting. */
struct flag {
    char name[32];
    const char *placeholder; /* NULL if it takes no value */
    const char *help;
    const struct setting *setting;
    unsigned taken_as;
};

struct flag flag_at(int index);
bool flag_applies(const struct flag *flag, const struct command *command);

/* Those that take a flag: "cosim, sim". */
struct command_list {
    char text[64];
};

struct command_list flag_commands(const struct flag *flag);

/* argv[0] is the command's name. */
torus_status arguments_parse(const struct command *command, int argc, char **argv,
                             struct request *request);

#endif
