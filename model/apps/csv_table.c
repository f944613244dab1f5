/* The header decides the separator and the order of the columns; what stands above it is a title.
 */
#include "model/apps/csv_table.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "util/lines.h"
#include "util/words.h"

enum { NOWHERE = -1 };

#define HEADER_REMEDY                                                                              \
    "\n  Begin with the line %s. The columns may come in any order,"                               \
    "\n  with commas, semicolons or tabs between them."

#define QUOTE_REMEDY "\n  Put quotes round the whole field, and write a quote within it as \"\"."

struct layout {
    int position[MAX_COLUMNS];
    int fields;
};

/* What a line holds if it is split at one separator. */
struct survey {
    const struct csv_table *table;
    struct layout layout;
    int names, numbers, filled;
    const char *repeated;
};

struct row {
    struct csv_row cells;
    int fields;
    int last_filled; /* counted from 1 */
    bool open;       /* a quoted field goes on in the next line */
    bool has_inner_quote;
    int whole_lines; /* those of its lines that would be a row by themselves */
};

struct reader {
    struct lines lines;
    const struct csv_table *table;
    struct label header;
    void *user;
    struct csv_parser parser;
    struct layout layout; /* has no fields until the header is found */
    struct row row;
    long suspect_line; /* above the data, and like a header, but without the column `missing` */
    const char *missing;
    long spaced_line;  /* the first that would be a header or a row if spaces separated */
    long numeric_line; /* the first above the data that has a number for a field */
    bool has_rows;
};

static void survey_field(void *text, size_t length, void *user)
{
    struct survey *survey = user;
    char *field = length > 0 ? trim(text) : "";
    for (int column = 0; column < survey->table->columns; column++) {
        if (!same_name(field, survey->table->names[column]))
            continue;
        if (survey->layout.position[column] == NOWHERE)
            survey->names++;
        else
            survey->repeated = survey->table->names[column];
        survey->layout.position[column] = survey->layout.fields;
    }
    survey->numbers += parse_real(field, &(double){0});
    survey->filled += *field != '\0';
    survey->layout.fields++;
}

static struct survey survey_line(const struct csv_table *table, struct csv_parser *parser,
                                 const char *line, char separator)
{
    struct survey survey = {table, .layout.position = {NOWHERE, NOWHERE, NOWHERE, NOWHERE}};
    csv_set_delim(parser, (unsigned char)separator);
    csv_parse(parser, line, strlen(line), survey_field, NULL, &survey);
    csv_fini(parser, survey_field, NULL, &survey);
    return survey;
}

/* Leaves the parser at the separator that makes the most of the line. */
static struct survey best_survey(const struct csv_table *table, struct csv_parser *parser,
                                 const char *line)
{
    struct survey best = survey_line(table, parser, line, ',');
    char best_separator = ',';
    for (const char *separator = ";\t|"; *separator; separator++) {
        struct survey survey = survey_line(table, parser, line, *separator);
        if (survey.names > best.names ||
            (survey.names == best.names && survey.filled > best.filled)) {
            best = survey;
            best_separator = *separator;
        }
    }
    csv_set_delim(parser, (unsigned char)best_separator);
    return best;
}

/* What a line holds if its quotes are slips. The reader's own parser may be within a row. */
static struct survey survey_unquoted(const struct csv_table *table, const char *line)
{
    char unquoted[MAX_LINE_BYTES + 1];
    char *end = unquoted;
    for (; *line; line++)
        if (*line != '"')
            *end++ = *line;
    *end = '\0';
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    struct survey survey = best_survey(table, &parser, unquoted);
    csv_free(&parser);
    return survey;
}

static void refuse_headless(struct reader *reader)
{
    if (!reader->suspect_line) {
        lines_refuse(&reader->lines, "no header says what the columns are" HEADER_REMEDY,
                     reader->header.text);
        return;
    }
    reader->lines.number = reader->suspect_line;
    lines_refuse(&reader->lines, "the header has no column named %s" HEADER_REMEDY, reader->missing,
                 reader->header.text);
}

/* A row whose first cell is a spreadsheet's error, in any language, is no comment. */
static bool is_comment(const struct csv_table *table, const char *line)
{
    return *line == '#' && !begins_with_spreadsheet_error(line) &&
           !(isupper((unsigned char)line[1]) &&
             survey_unquoted(table, line).numbers >= table->columns - 1);
}

/* Such a line may yet be a title, so it is refused only if no header follows. */
static void note_possible_row(struct reader *reader, const char *line)
{
    struct survey spaced = survey_line(reader->table, &reader->parser, line, ' ');
    bool is_spaced =
        spaced.names == reader->table->columns || spaced.numbers >= reader->table->columns ||
        (spaced.numbers == reader->table->columns - 1 && spaced.filled <= reader->table->columns);
    if (!reader->spaced_line && is_spaced)
        reader->spaced_line = reader->lines.number;
    if (!reader->numeric_line && survey_unquoted(reader->table, line).numbers > 0)
        reader->numeric_line = reader->lines.number;
}

static void refuse_possible_row(struct reader *reader)
{
    reader->lines.number = reader->spaced_line ? reader->spaced_line : reader->numeric_line;
    if (reader->spaced_line)
        lines_refuse(&reader->lines, "the columns are separated by spaces\n"
                                     "  Put commas, semicolons or tabs between them.");
    else
        lines_refuse(&reader->lines,
                     "this line has a number, but is not a row of %s\n"
                     "  Correct it if it is a %s, or put # before it if it is a title.",
                     reader->table->row_form, reader->table->row_noun);
}

/* Gives true if the line is a row of data already. NumPy writes the header as a comment. */
static bool find_layout(struct reader *reader, const char *line)
{
    bool comment = is_comment(reader->table, line);
    struct survey survey = best_survey(reader->table, &reader->parser, line + comment);
    if (strncmp(line, "num_ranks ", strlen("num_ranks ")) == 0) {
        lines_refuse(&reader->lines,
                     "this is a GOAL schedule\n  End its name in .goal, or .goal.gz.");
    } else if (survey.names == reader->table->columns) {
        reader->layout = survey.layout;
        if (survey.repeated)
            lines_refuse(&reader->lines, "two columns are named %s\n  Rename one of them.",
                         survey.repeated);
    } else if (!comment && survey.numbers >= reader->table->columns - 1) {
        /* Coordinates and comments bring commas of their own; take_row names those mistakes. */
        if (reader->suspect_line ||
            (survey.filled > reader->table->columns && !strpbrk(line, "(#")))
            refuse_headless(reader);
        else if (reader->spaced_line || reader->numeric_line)
            refuse_possible_row(reader);
        reader->layout = (struct layout){{0, 1, 2, 3}, reader->table->columns};
        return reader->lines.status == TORUS_OK;
    } else if (survey.names >= 2 ||
               (survey.filled >= reader->table->columns && survey.numbers == 0)) {
        reader->suspect_line = reader->lines.number;
        for (int column = reader->table->columns - 1; column >= 0; column--)
            if (survey.layout.position[column] == NOWHERE)
                reader->missing = reader->table->names[column];
    } else if (!comment) {
        note_possible_row(reader, line);
    }
    return false;
}

torus_status csv_read_whole(const char *name, const char *text, const char *what, int64_t *value)
{
    if (parse_whole(text, value))
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "%s = %s is not a whole number\n"
                   "  Write %s in plain digits, with no unit or thousands separator.",
                   name, text, what);
}

torus_status csv_read_rank(const struct placement *placement, const char *name, const char *text,
                           uint32_t *rank)
{
    int64_t value;
    TRY(csv_read_whole(name, text, "the node's id, x + X * (y + Y * z),", &value));
    *rank = (uint32_t)value;
    return placement_check(placement, value, label_of("%s = ", name).text, text);
}

/* Files that were joined end to end repeat their header. */
static bool repeats_header(const struct csv_table *table, const struct row *row)
{
    for (int column = 0; column < table->columns; column++)
        if (!same_name(row->cells.text[column], table->names[column]))
            return false;
    return true;
}

/* These come before the count of fields, which they may upset. */
static torus_status check_notation(const struct csv_table *table, const struct row *row)
{
    for (int column = 0; column < table->columns; column++) {
        const char *text = row->cells.text[column];
        bool is_rank = same_name(table->names[column], "source") ||
                       same_name(table->names[column], "destination");
        if (*text == '(' && is_rank)
            return failure(TORUS_BAD_INPUT,
                           "the %s is written as coordinates\n"
                           "  Use node ids: (x,y,z) is x + X * (y + Y * z) on dims XxYxZ.",
                           table->names[column]);
        if (*text && strchr(text + 1, '#'))
            return failure(TORUS_BAD_INPUT,
                           "%s = %s has a comment in it\n"
                           "  A comment needs a line of its own, which begins with #.",
                           table->names[column], text);
    }
    return TORUS_OK;
}

static torus_status take_row(struct reader *reader)
{
    const struct row *row = &reader->row;
    if (row->last_filled == 0 || repeats_header(reader->table, row))
        return TORUS_OK;
    TRY(check_notation(reader->table, row));
    if (row->last_filled > reader->layout.fields)
        return failure(TORUS_BAD_INPUT,
                       "the row has %d fields, but the header has %d\n"
                       "  Name every column, that of any row names too, and write numbers with no\n"
                       "  thousands separator.",
                       row->last_filled, reader->layout.fields);
    if (row->has_inner_quote && row->fields < reader->layout.fields)
        return failure(TORUS_BAD_INPUT, "a stray quote joins fields of this row" QUOTE_REMEDY);
    for (int column = 0; column < reader->table->columns; column++)
        if (!*row->cells.text[column])
            return failure(TORUS_BAD_INPUT,
                           "the row has no %s\n  Fill in every column, or begin the line with #.",
                           reader->table->names[column]);
    reader->has_rows = true;
    return reader->table->take_row(reader->user, &row->cells);
}

static void on_field(void *text, size_t length, void *user)
{
    struct reader *reader = user;
    struct row *row = &reader->row;
    const char *field = length > 0 ? trim(text) : "";
    for (int column = 0; column < reader->table->columns; column++)
        if (reader->layout.position[column] == row->fields &&
            !memccpy(row->cells.text[column], field, '\0', FIELD_BYTES))
            memcpy(row->cells.text[column] + FIELD_BYTES - sizeof "...", "...", sizeof "...");
    row->has_inner_quote |= strchr(field, '"') && strchr(field, csv_get_delim(&reader->parser));
    row->fields++;
    if (*field)
        row->last_filled = row->fields;
}

static void on_row_end(int terminator, void *user)
{
    (void)terminator;
    struct reader *reader = user;
    torus_status status = take_row(reader);
    if (status != TORUS_OK)
        lines_fail(&reader->lines, status);
    reader->row.open = false;
}

/* A quoted field may span lines, but one that swallows a whole row was never meant to. */
static void check_spanning_line(struct reader *reader, const char *line)
{
    reader->row.whole_lines +=
        survey_unquoted(reader->table, line).numbers >= reader->table->columns;
    if (reader->row.whole_lines < 2)
        return;
    long swallowed = reader->lines.number;
    reader->lines.number = reader->row.cells.line;
    lines_refuse(&reader->lines,
                 "a quote opens in this row, and takes in the row of line %ld" QUOTE_REMEDY,
                 swallowed);
}

static void take_line(struct reader *reader, const char *line)
{
    bool continues_row = reader->row.open;
    if (!continues_row) {
        const char *first = line + strspn(line, " \t");
        if (reader->layout.fields == 0 && !find_layout(reader, *first == '#' ? first : line))
            return;
        if (is_comment(reader->table, first))
            return;
        reader->row = (struct row){.open = true};
        reader->row.cells.line = reader->lines.number;
    }
    csv_parse(&reader->parser, line, strlen(line), on_field, on_row_end, reader);
    csv_parse(&reader->parser, "\n", 1, on_field, on_row_end, reader);
    if (csv_error(&reader->parser) != CSV_SUCCESS)
        lines_fail(&reader->lines, out_of_memory());
    else if (continues_row || reader->row.open)
        check_spanning_line(reader, line);
}

static void check_end(struct reader *reader)
{
    if (reader->row.open) {
        reader->lines.number = reader->row.cells.line;
        lines_refuse(&reader->lines, "a quote opens in this row and never closes" QUOTE_REMEDY);
    } else if (reader->suspect_line && reader->layout.fields == 0) {
        refuse_headless(reader);
    } else if ((reader->spaced_line || reader->numeric_line) && reader->layout.fields == 0) {
        refuse_possible_row(reader);
    } else if (!reader->has_rows) {
        struct phrase remedy = reader->layout.fields
                                   ? phrase_of("\n  Put a row for each under the header.")
                                   : phrase_of(HEADER_REMEDY, reader->header.text);
        reader->lines.status = failure(TORUS_BAD_INPUT, "%s holds no %ss%s", reader->lines.path,
                                       reader->table->row_noun, remedy.text);
    }
}

torus_status csv_table_read(const char *path, const struct csv_table *table, void *user)
{
    struct reader reader = {.table = table, .user = user};
    for (int column = 0; column < table->columns; column++)
        APPEND(reader.header.text, "%s%s", column > 0 ? "," : "", table->names[column]);
    TRY(lines_open(&reader.lines, path, table->what));
    csv_init(&reader.parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    for (const char *line; (line = lines_next(&reader.lines));)
        take_line(&reader, line);
    if (reader.lines.status == TORUS_OK)
        check_end(&reader);
    csv_free(&reader.parser);
    return lines_close(&reader.lines);
}
