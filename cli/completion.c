#include <string.h>

#include "cli/arguments.h"
#include "cli/help.h"

/* A choice such as shift:DX,DY,DZ is offered up to its colon. */
static void write_choices(const char *const *choices, FILE *out)
{
    fputs("words='", out);
    for (; *choices; choices++) {
        int length = (int)strcspn(*choices, ":");
        fprintf(out, "%.*s%s", length + ((*choices)[length] == ':'), *choices,
                choices[1] ? " " : "");
    }
    fputc('\'', out);
}

static void write_value_cases(FILE *out)
{
    for (int index = 0; index < FLAG_COUNT; index++) {
        struct flag flag = flag_at(index);
        if (!flag.placeholder)
            continue;
        fprintf(out, "    --%s) ", flag.name);
        if (flag.setting && flag.setting->choices)
            write_choices(flag.setting->choices, out);
        else if (strcmp(flag.placeholder, "FILE") == 0)
            fputs("compopt -o default", out);
        else if (strcmp(flag.placeholder, "DIR") == 0)
            fputs("compopt -o dirnames", out);
        fputs(" ;;\n", out);
    }
}

static void write_command_cases(FILE *out)
{
    for (const struct command *command = commands; command->name; command++) {
        fprintf(out, "        %s) words='", command->name);
        for (int index = 0; index < FLAG_COUNT; index++) {
            struct flag flag = flag_at(index);
            if (flag_applies(&flag, command))
                fprintf(out, " --%s", flag.name);
        }
        fputs("'\n", out);
        if (command->operands > 0)
            fputs("            [[ $word == -* ]] || { words=; compopt -o default; }\n", out);
        fputs("            ;;\n", out);
    }
}

void write_bash_completion(FILE *out)
{
    fputs("# shellcheck shell=bash\n"
          "_torus() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
          "    # Bash makes three words of --flag=value.\n"
          "    [[ $flag != = ]] || flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    [[ $word != = ]] || word=\n"
          "    [[ $word != : ]] || flag=:\n"
          "    case $flag in\n",
          out);
    write_value_cases(out);
    fputs("    :) ;;\n    *)\n        case ${COMP_WORDS[1]} in\n", out);
    write_command_cases(out);
    fputs("        esac\n"
          "        ;;\n"
          "    esac\n"
          "    if ((COMP_CWORD == 1)) || [[ $COMP_CWORD$flag == 2help ]]; then\n"
          "        words='help --help --version",
          out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, " %s", command->name);
    fputs("'\n"
          "    fi\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "    [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace\n"
          "}\n"
          "complete -F _torus torus\n",
          out);
}
