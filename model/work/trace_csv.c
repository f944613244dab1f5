/* Reads a trace as programs and spreadsheets save it. The header decides the separator and the
 * order of the columns; what stands above it is a title. */
#include <csv.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lines.h"
#include "table.h"
#include "trace.h"
#include "words.h"

enum { CYCLE, SOURCE, DESTINATION, BYTES, COLUMNS };
enum { FIELD_BYTES = 64, NOWHERE = -1 };

static const char *const column_names[COLUMNS] = {"cycle", "source", "destination", "bytes"};

#define HEADER_REMEDY                                                                              \
    "\n  Begin with the line cycle,source,destination,bytes. The columns may come in any order,"   \
    "\n  with commas, semicolons or tabs between them."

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
    long spaced_line; /* the first that would be a header or a row if spaces separated */
    struct message *messages;
    uint32_t count, capacity;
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

/* A row whose first cell is a spreadsheet's error, such as #N/A, is no comment. */
static bool is_comment(struct csv_parser *parser, const char *line)
{
    if (*line != '#')
        return false;
    return !isupper((unsigned char)line[1]) ||
           survey_line(parser, line, (char)csv_get_delim(parser)).numbers < COLUMNS - 1;
}

/* Such a line may yet be a title, so it is refused only if no header follows. */
static void note_spaced(struct reader *reader, const char *line)
{
    struct survey survey = survey_line(&reader->parser, line, ' ');
    if (!reader->spaced_line && (survey.names == COLUMNS || survey.numbers >= COLUMNS))
        reader->spaced_line = reader->lines.number;
}

/* Gives true if the line is a row of data already. NumPy writes the header as a comment. */
static bool find_layout(struct reader *reader, const char *line)
{
    bool comment = *line == '#';
    struct survey survey = best_survey(&reader->parser, line + comment);
    if (strncmp(line, "num_ranks ", strlen("num_ranks ")) == 0) {
        lines_refuse(&reader->lines, "this is a GOAL schedule\n  End its name in .goal.");
    } else if (survey.names == COLUMNS) {
        reader->layout = survey.layout;
        if (survey.repeated)
            lines_refuse(&reader->lines, "two columns are named %s\n  Rename one of them.",
                         survey.repeated);
    } else if (!comment && survey.numbers >= COLUMNS - 1) {
        /* Coordinates and comments bring commas of their own; take_row names those mistakes. */
        if (reader->suspect_line || (survey.filled != COLUMNS && !strpbrk(line, "(#")))
            refuse_headless(reader);
        reader->layout = (struct layout){{0, 1, 2, 3}, COLUMNS};
        return reader->lines.status == TORUS_OK;
    } else if (survey.names >= 2 || (survey.filled >= COLUMNS && survey.numbers == 0)) {
        reader->suspect_line = reader->lines.number;
        for (int column = COLUMNS - 1; column >= 0; column--)
            if (survey.layout.position[column] == NOWHERE)
                reader->missing = column_names[column];
    } else if (!comment) {
        note_spaced(reader, line);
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
    if (reader->count == MAX_MESSAGES)
        return failure(TORUS_BAD_INPUT, "a trace holds at most %d messages\n  Split it by cycle.",
                       MAX_MESSAGES);
    if (reader->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 1024;
        struct message *grown = reallocarray(reader->messages, reader->capacity, sizeof *grown);
        if (!grown)
            return out_of_memory();
        reader->messages = grown;
    }
    reader->messages[reader->count++] =
        message_of(value[CYCLE], (uint32_t)value[SOURCE], (uint32_t)value[DESTINATION],
                   (uint32_t)value[BYTES]);
    return TORUS_OK;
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
                       "  Name every column, and write numbers with no thousands separator.",
                       row->last_filled, reader->layout.fields);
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

static void take_line(struct reader *reader, const char *line)
{
    if (!reader->row.open) {
        const char *first = line + strspn(line, " \t");
        if (reader->layout.fields == 0 && !find_layout(reader, *first == '#' ? first : line))
            return;
        if (is_comment(&reader->parser, first))
            return;
        reader->row = (struct row){.open = true};
        reader->row_line = reader->lines.number;
    }
    csv_parse(&reader->parser, line, strlen(line), on_field, on_row_end, reader);
    csv_parse(&reader->parser, "\n", 1, on_field, on_row_end, reader);
    if (csv_error(&reader->parser) != CSV_SUCCESS)
        lines_fail(&reader->lines, out_of_memory());
}

static void check_end(struct reader *reader)
{
    if (reader->row.open) {
        reader->lines.number = reader->row_line;
        lines_refuse(&reader->lines, "a quote opens in this row and never closes");
    } else if (reader->suspect_line && reader->layout.fields == 0) {
        refuse_headless(reader);
    } else if (reader->spaced_line && reader->layout.fields == 0) {
        reader->lines.number = reader->spaced_line;
        lines_refuse(&reader->lines, "the columns are separated by spaces\n"
                                     "  Put commas, semicolons or tabs between them.");
    } else if (reader->count == 0) {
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
    *messages = reader.messages;
    *count = reader.count;
    return lines_close(&reader.lines);
}
