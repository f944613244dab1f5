#include "cli/help.h"

#include <string.h>

#include "cli/arguments.h"

enum { TEXT_COLUMN = 29, PAGE_WIDTH = 100 };

void help_overview(FILE *out)
{
    fputs(HELP_SUMMARY "\n\nUsage: torus COMMAND [FLAG...]\n\n", out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %-8s%s\n", command->name, command->summary);
    fputs("\nExamples:\n", out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %s\n", command->example);
    fputs("\ntorus COMMAND --help lists a command's flags; torus --version gives the version.\n"
          "Exit status: " HELP_STATUSES "\n",
          out);
}

/* Goes on from `column` to the end of the text and of the line. */
static void print_wrapped(const char *text, int column, FILE *out)
{
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > PAGE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        int gap = column < TEXT_COLUMN ? TEXT_COLUMN - column : 1;
        fprintf(out, "%*s%.*s", gap, "", length, text);
        column += gap + length;
        text += length + (text[length] == ' ');
    }
    fputc('\n', out);
}

struct phrase help_values(const struct setting *setting)
{
    struct phrase range = value_range(setting);
    if (setting->initial)
        return phrase_of("[%s%sdefault %s]", range.text, *range.text ? "; " : "", setting->initial);
    return *range.text ? phrase_of("[%s]", range.text) : range;
}

static void print_flag(const struct command *command, const struct flag *flag, FILE *out)
{
    int column = fprintf(out, "  --%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
    const struct setting *setting = flag->setting;
    /* The table's row also has quick, which is for the model alone. */
    if (command->settings == FOR_COSIM && setting == setting_find("check")) {
        print_wrapped("rules runs the checkers; all also compares RTL and model", column, out);
        print_wrapped("[rules or all; default all]", 0, out);
        return;
    }
    print_wrapped(flag->help, column, out);
    if (setting && help_values(setting).text[0])
        print_wrapped(help_values(setting).text, 0, out);
}

void help_command(const struct command *command, FILE *out)
{
    fprintf(out, "%s.\n\nUsage:   torus %s %s\nExample: %s\n\n", command->summary, command->name,
            command->usage, command->example);
    const char *heading = NULL;
    for (int index = 0; index < FLAG_COUNT; index++) {
        struct flag flag = flag_at(index);
        if (flag.setting && flag.setting->heading)
            heading = flag.setting->heading;
        if (!flag_applies(&flag, command))
            continue;
        if (heading)
            fprintf(out, "\n%s:\n", heading);
        heading = NULL;
        print_flag(command, &flag, out);
    }
}
