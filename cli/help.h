#ifndef TORUS_CLI_HELP_H
#define TORUS_CLI_HELP_H

#include <stdio.h>

#include "cli/commands.h"
#include "model/settings/values.h"

#define HELP_SUMMARY                                                                               \
    "A BlueGene/L-style torus router in RTL, with a C model that matches it pin for pin."
#define HELP_STATUSES                                                                              \
    "0 ran, 1 mismatch, 2 bad input, 3 a rule was broken, 4 deadlock,\n5 the system failed."

/* "[off or on; default on]", or nothing. */
struct phrase help_values(const struct setting *setting);

void help_overview(FILE *out);
void help_command(const struct command *command, FILE *out);

/* What an installation has beside --help, from the same tables of commands and settings. */
void write_man_page(FILE *out);
void write_bash_completion(FILE *out);

#endif
