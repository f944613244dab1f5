#ifndef TORUS_CLI_HELP_H
#define TORUS_CLI_HELP_H

#include <stdio.h>

#include "commands.h"

void help_overview(FILE *out);
void help_command(const struct command *command, FILE *out);

#endif
