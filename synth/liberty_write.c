/* Yosys, ABC and OpenSTA each refuse some of what Liberty allows, and ABC reads only one file. */
#include <stdlib.h>

#include "synth/liberty.h"

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
#define TEMPLATE "lu_table_template"

struct writer {
    const struct statement *library;
    int file; /* its place among the files */
    FILE *out;
};

/* Power tables are most of a library, and every tool would spend time on them. */
static bool is_wanted(const struct statement *statement)
{
    if (statement_is(statement, "cell"))
        return liberty_cell_is_usable(statement);
    return !statement_is(statement, "internal_power") && !statement_is(statement, "leakage_power");
}

static bool needs_quotes(const struct statement *attribute)
{
    const char *value = attribute->value;
    char *after_number = NULL;
    (void)strtod(value, &after_number);
    return *attribute->written != '"' &&
           (!*value || (*after_number && value[strspn(value, WORD_CHARACTERS)]));
}

/* The files of one library give the same name to different templates. */
static bool names_later_template(const struct writer *writer, const struct statement *group)
{
    return writer->file > 0 && group->form == GROUP &&
           (statement_is(group, TEMPLATE) || group_find(group, "values", NULL)) &&
           group_find(writer->library, TEMPLATE, group->value);
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the nesting
static void write_statement(const struct writer *writer, const struct statement *statement,
                            int depth)
{
    if (!is_wanted(statement))
        return;
    FILE *out = writer->out;
    int length = (int)statement->written_length;
    fprintf(out, "%*s%s ", depth, "", statement->key);
    if (statement->form == SIMPLE_ATTRIBUTE)
        fprintf(out, needs_quotes(statement) ? ": \"%.*s\"" : ": %.*s", length, statement->written);
    else if (names_later_template(writer, statement))
        fprintf(out, "(\"%s_file%d\")", statement->value, writer->file + 1);
    else
        fprintf(out, "(%.*s)", length, statement->written);
    fputs(statement->form == GROUP ? " {\n" : ";\n", out);
    for (const struct statement *member = statement->members; member; member = member->next)
        write_statement(writer, member, depth + 1);
    if (statement->form == GROUP)
        fprintf(out, "%*s}\n", depth, "");
}

static bool is_new_group(const struct liberty *files, int index, const struct statement *group)
{
    if (statement_is(group, TEMPLATE))
        return true;
    for (int earlier = 0; earlier < index; earlier++)
        if (group_find(files[earlier].library, group->key, group->value))
            return false;
    return group->form == GROUP;
}

void liberty_write_merged(const struct liberty *files, int count, FILE *out)
{
    fprintf(out, "library (%.*s) {\n", (int)files->library->written_length,
            files->library->written);
    for (int at = 0; at < count; at++) {
        const struct writer writer = {files[at].library, at, out};
        for (const struct statement *member = writer.library->members; member;
             member = member->next)
            if (at == 0 || is_new_group(files, at, member))
                write_statement(&writer, member, 1);
    }
    fputs("}\n", out);
}
