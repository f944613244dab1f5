#include "cli/arguments.h"
#include "cli/help.h"

/* A plain - would be set as a hyphen, which no shell takes. */
static void write_text(const char *text, FILE *out)
{
    for (; *text; text++)
        fprintf(out, "%s%c", *text == '-' ? "\\" : "", *text);
}

static void write_line(const char *text, FILE *out)
{
    write_text(text, out);
    fputc('\n', out);
}

static void write_commands(FILE *out)
{
    fputs(".SH COMMANDS\n", out);
    for (const struct command *command = commands; command->name; command++) {
        fprintf(out, ".TP\n\\fBtorus %s\\fR ", command->name);
        write_line(command->usage, out);
        write_text(command->summary, out);
        fputs(".\n", out);
    }
}

static void write_flag(const struct flag *flag, FILE *out)
{
    fputs(".TP\n\\fB\\-\\-", out);
    write_text(flag->name, out);
    if (flag->placeholder)
        fprintf(out, "\\fR \\fI%s", flag->placeholder);
    fputs("\\fR\n", out);
    write_text(flag->help, out);
    fputs(".\n", out);
    if (flag->setting && help_values(flag->setting).text[0])
        write_line(help_values(flag->setting).text, out);
    fprintf(out, ".br\nFor %s.\n", flag_commands(flag).text);
}

static void write_flags(FILE *out)
{
    fputs(".SH OPTIONS\n"
          "Each flag under a heading is also a key of settings files and of the library, with _\n"
          "for \\-.\nFlags win over a file, and a file over the preset.\n",
          out);
    for (int index = 0; index < FLAG_COUNT; index++) {
        struct flag flag = flag_at(index);
        if (flag.setting && flag.setting->heading)
            fprintf(out, ".SS %s\n", flag.setting->heading);
        write_flag(&flag, out);
    }
}

void write_man_page(FILE *out)
{
    fputs(".TH TORUS 1 \"\" \"torus " TORUS_VERSION "\"\n"
          ".nh\n.ad l\n"
          ".SH NAME\ntorus \\- simulate, check and synthesize a BlueGene/L-style torus router\n"
          ".SH SYNOPSIS\n\\fBtorus\\fR \\fICOMMAND\\fR [\\fIFLAG\\fR...]\n"
          ".SH DESCRIPTION\n" HELP_SUMMARY "\n"
          "Results go to standard output, progress and errors to standard error.\n",
          out);
    write_commands(out);
    write_flags(out);
    fputs(".SH EXIT STATUS\n" HELP_STATUSES "\n"
          ".SH ENVIRONMENT\n"
          ".TP\n.B XDG_CACHE_HOME\nCompiled routers and netlists are kept in its folder torus, by "
          "default ~/.cache/torus.\nThat folder may be removed at any time.\n"
          ".TP\n.B TMPDIR\nWhere they are made.\n"
          ".SH EXAMPLES\n.nf\n",
          out);
    for (const struct command *command = commands; command->name; command++)
        write_line(command->example, out);
    fputs(".fi\n.SH SEE ALSO\nThe manual, in share/doc/torus beside this program's folder bin, "
          "such as\n"
          "/usr/share/doc/torus.\n",
          out);
}
