/* Reads a trace as programs and spreadsheets save it. The header decides the separator and the
 * order of the columns; what stands above it is a title. */
#include <csv.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "model/apps/trace.h"
#include "model/settings/table.h"
#include "util/bytes.h"
#include "util/lines.h"
#include "util/words.h"

enum { CYCLE, SOURCE, DESTINATION, BYTES, COLUMNS };
enum { FIELD_BYTES = 64, NOWHERE = -1 };

static const char *const column_names[COLUMNS] = {"cycle", "source", "destination", "bytes"};

#define HEADER_REMEDY                                                                              \
    "\n  Begin with the line cycle,source,destination,bytes. The columns may come in any order,"   \
    "\n  with commas, semicolons or tabs between them."

#define QUOTE_REMEDY "\n  Put quotes round the whole field, and write a quote within it as \"\"."

struct layout {
    int position[COLUMNS];
    int fields;
};

/* What a line holds if it is split at one separator. */
struct survey {
    struct layout layout;
    int names, numbers, filled;
    const char *repeated;
};

struct row {
    char text[COLUMNS][FIELD_BYTES];
    int fields;
    int last_filled; /* counted from 1 */
    bool open;       /* a quoted field goes on in the next line */
    bool has_inner_quote;
    int whole_lines; /* those of its lines that would be a row by themselves */
};

struct reader {
    struct lines lines;
    const struct placement *placement;
    struct csv_parser parser;
    struct layout layout; /* has no fields until the header is found */
    struct row row;
    long row_line;
    long suspect_line; /* above the data, and like a header, but without the column `missing` */
    const char *missing;
    long spaced_line;  /* the first that would be a header or a row if spaces separated */
    long numeric_line; /* the first above the data that has a number for a field */
    struct bytes messages;
};

static void survey_field(void *text, size_t length, void *user)
{
    struct survey *survey = user;
    char *field = length > 0 ? trim(text) : "";
    for (int column = 0; column < COLUMNS; column++) {
        if (!same_name(field, column_names[column]))
            continue;
        if (survey->layout.position[column] == NOWHERE)
            survey->names++;
        else
            survey->repeated = column_names[column];
        survey->layout.position[column] = survey->layout.fields;
    }
    survey->numbers += parse_real(field, &(double){0});
    survey->filled += *field != '\0';
    survey->layout.fields++;
}

static struct survey survey_line(struct csv_parser *parser, const char *line, char separator)
{
    struct survey survey = {.layout.position = {NOWHERE, NOWHERE, NOWHERE, NOWHERE}};
    csv_set_delim(parser, (unsigned char)separator);
    csv_parse(parser, line, strlen(line), survey_field, NULL, &survey);
    csv_fini(parser, survey_field, NULL, &survey);
    return survey;
}

/* Leaves the parser at the separator that makes the most of the line. */
static struct survey best_survey(struct csv_parser *parser, const char *line)
{
    struct survey best = survey_line(parser, line, ',');
    char best_separator = ',';
    for (const char *separator = ";\t|"; *separator; separator++) {
        struct survey survey = survey_line(parser, line, *separator);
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
static struct survey survey_unquoted(const char *line)
{
    char unquoted[MAX_LINE_BYTES + 1];
    char *end = unquoted;
    for (; *line; line++)
        if (*line != '"')
            *end++ = *line;
    *end = '\0';
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    struct survey survey = best_survey(&parser, unquoted);
    csv_free(&parser);
    return survey;
}

static void refuse_headless(struct reader *reader)
{
    if (!reader->suspect_line) {
        lines_refuse(&reader->lines, "no header says what the columns are" HEADER_REMEDY);
        return;
    }
    reader->lines.number = reader->suspect_line;
    lines_refuse(&reader->lines, "the header has no column named %s" HEADER_REMEDY,
                 reader->missing);
}

/* A row whose first cell is a spreadsheet's error, in any language, is no comment. */
static bool is_comment(const char *line)
{
    return *line == '#' && !begins_with_spreadsheet_error(line) &&
           !(isupper((unsigned char)line[1]) && survey_unquoted(line).numbers >= COLUMNS - 1);
}

/* Such a line may yet be a title, so it is refused only if no header follows. */
static void note_possible_row(struct reader *reader, const char *line)
{
    struct survey spaced = survey_line(&reader->parser, line, ' ');
    bool is_spaced = spaced.names == COLUMNS || spaced.numbers >= COLUMNS ||
                     (spaced.numbers == COLUMNS - 1 && spaced.filled <= COLUMNS);
    if (!reader->spaced_line && is_spaced)
        reader->spaced_line = reader->lines.number;
    if (!reader->numeric_line && survey_unquoted(line).numbers > 0)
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
                     "this line has a number, but is not a row of four whole numbers\n"
                     "  Correct it if it is a message, or put # before it if it is a title.");
}

/* Gives true if the line is a row of data already. NumPy writes the header as a comment. */
static bool find_layout(struct reader *reader, const char *line)
{
    bool comment = is_comment(line);
    struct survey survey = best_survey(&reader->parser, line + comment);
    if (strncmp(line, "num_ranks ", strlen("num_ranks ")) == 0) {
        lines_refuse(&reader->lines,
                     "this is a GOAL schedule\n  End its name in .goal, or .goal.gz.");
    } else if (survey.names == COLUMNS) {
        reader->layout = survey.layout;
        if (survey.repeated)
            lines_refuse(&reader->lines, "two columns are named %s\n  Rename one of them.",
                         survey.repeated);
    } else if (!comment && survey.numbers >= COLUMNS - 1) {
        /* Coordinates and comments bring commas of their own; take_row names those mistakes. */
        if (reader->suspect_line || (survey.filled > COLUMNS && !strpbrk(line, "(#")))
            refuse_headless(reader);
        else if (reader->spaced_line || reader->numeric_line)
            refuse_possible_row(reader);
        reader->layout = (struct layout){{0, 1, 2, 3}, COLUMNS};
        return reader->lines.status == TORUS_OK;
    } else if (survey.names >= 2 || (survey.filled >= COLUMNS && survey.numbers == 0)) {
        reader->suspect_line = reader->lines.number;
        for (int column = COLUMNS - 1; column >= 0; column--)
            if (survey.layout.position[column] == NOWHERE)
                reader->missing = column_names[column];
    } else if (!comment) {
        note_possible_row(reader, line);
    }
    return false;
}

static torus_status read_number(const struct reader *reader, int column, int64_t *value)
{
    const char *name = column_names[column];
    const char *text = reader->row.text[column];
    bool is_node = column == SOURCE || column == DESTINATION;
    if (!*text)
        return failure(TORUS_BAD_INPUT,
                       "the row has no %s\n  Fill in all four columns, or begin the line with #.",
                       name);
    if (!parse_whole(text, value))
        return failure(TORUS_BAD_INPUT,
                       "%s = %s is not a whole number\n"
                       "  Write %s in plain digits, with no unit or thousands separator.",
                       name, text, is_node ? "the node's id, x + X * (y + Y * z)," : "it");
    if (is_node) {
        TRY(placement_check(reader->placement, *value,
                            column == SOURCE ? "source = " : "destination = ", text));
        *value = reader->placement->nodes[*value];
        return TORUS_OK;
    }
    int64_t most = column == CYCLE ? MAX_CYCLE : MAX_MESSAGE_BYTES;
    if (*value >= 0 && *value <= most)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT, "%s = %s is out of range\n  Use 0 to %" PRId64 "; %s.", name,
                   text, most,
                   column == CYCLE ? "count from the start of the run" : "split a longer message");
}

static torus_status append(struct reader *reader, const int64_t value[COLUMNS])
{
    if (reader->messages.size == MAX_MESSAGES * sizeof(struct message))
        return failure(TORUS_BAD_INPUT, "a trace holds at most %d messages\n  Split it by cycle.",
                       MAX_MESSAGES);
    struct message message = message_of(value[CYCLE], (uint32_t)value[SOURCE],
                                        (uint32_t)value[DESTINATION], (uint32_t)value[BYTES]);
    bytes_add(&reader->messages, &message, sizeof message);
    return reader->messages.incomplete ? out_of_memory() : TORUS_OK;
}

/* Files that were joined end to end repeat their header. */
static bool repeats_header(const struct row *row)
{
    for (int column = 0; column < COLUMNS; column++)
        if (!same_name(row->text[column], column_names[column]))
            return false;
    return true;
}

/* These come before the count of fields, which they may upset. */
static torus_status check_notation(const struct row *row)
{
    for (int column = 0; column < COLUMNS; column++) {
        const char *text = row->text[column];
        if (*text == '(' && (column == SOURCE || column == DESTINATION))
            return failure(TORUS_BAD_INPUT,
                           "the %s is written as coordinates\n"
                           "  Use node ids: (x,y,z) is x + X * (y + Y * z) on dims XxYxZ.",
                           column_names[column]);
        if (*text && strchr(text + 1, '#'))
            return failure(TORUS_BAD_INPUT,
                           "%s = %s has a comment in it\n"
                           "  A comment needs a line of its own, which begins with #.",
                           column_names[column], text);
    }
    return TORUS_OK;
}

static torus_status take_row(struct reader *reader)
{
    const struct row *row = &reader->row;
    if (row->last_filled == 0 || repeats_header(row))
        return TORUS_OK;
    TRY(check_notation(row));
    if (row->last_filled > reader->layout.fields)
        return failure(TORUS_BAD_INPUT,
                       "the row has %d fields, but the header has %d\n"
                       "  Name every column, that of any row names too, and write numbers with no\n"
                       "  thousands separator.",
                       row->last_filled, reader->layout.fields);
    if (row->has_inner_quote && row->fields < reader->layout.fields)
        return failure(TORUS_BAD_INPUT, "a stray quote joins fields of this row" QUOTE_REMEDY);
    int64_t value[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        TRY(read_number(reader, column, &value[column]));
    return append(reader, value);
}

static void on_field(void *text, size_t length, void *user)
{
    struct reader *reader = user;
    struct row *row = &reader->row;
    const char *field = length > 0 ? trim(text) : "";
    for (int column = 0; column < COLUMNS; column++)
        if (reader->layout.position[column] == row->fields &&
            !memccpy(row->text[column], field, '\0', FIELD_BYTES))
            memcpy(row->text[column] + FIELD_BYTES - sizeof "...", "...", sizeof "...");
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
    reader->row.whole_lines += survey_unquoted(line).numbers >= COLUMNS;
    if (reader->row.whole_lines < 2)
        return;
    long swallowed = reader->lines.number;
    reader->lines.number = reader->row_line;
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
        if (is_comment(first))
            return;
        reader->row = (struct row){.open = true};
        reader->row_line = reader->lines.number;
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
        reader->lines.number = reader->row_line;
        lines_refuse(&reader->lines, "a quote opens in this row and never closes" QUOTE_REMEDY);
    } else if (reader->suspect_line && reader->layout.fields == 0) {
        refuse_headless(reader);
    } else if ((reader->spaced_line || reader->numeric_line) && reader->layout.fields == 0) {
        refuse_possible_row(reader);
    } else if (reader->messages.size == 0) {
        reader->lines.status = failure(
            TORUS_BAD_INPUT, "%s holds no messages%s", reader->lines.path,
            reader->layout.fields ? "\n  Put a row for each under the header." : HEADER_REMEDY);
    }
}

torus_status trace_read_csv(const char *path, const struct placement *placement,
                            struct message **messages, uint32_t *count)
{
    *messages = NULL;
    struct reader reader = {.placement = placement};
    TRY(lines_open(&reader.lines, path, "trace"));
    csv_init(&reader.parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    for (const char *line; (line = lines_next(&reader.lines));)
        take_line(&reader, line);
    if (reader.lines.status == TORUS_OK)
        check_end(&reader);
    csv_free(&reader.parser);
    *messages = (struct message *)reader.messages.data;
    *count = (uint32_t)(reader.messages.size / sizeof **messages);
    return lines_close(&reader.lines);
}
