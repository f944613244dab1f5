/* What an installation has beside --help, from the same tables of commands and settings. */
#ifndef TORUS_CLI_MANUALS_H
#define TORUS_CLI_MANUALS_H

#include <stdio.h>

void write_man_page(FILE *out);
void write_bash_completion(FILE *out);

#endif
