/* Reads a BlueGene map file, a line `x y z t` for each rank, as editors and spreadsheets save it.
 */
#include <csv.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "model/apps/placement.h"
#include "model/common/traffic_settings.h"
#include "util/bytes.h"
#include "util/lines.h"
#include "util/words.h"

enum { CORE = DIMENSIONS, RANK, COLUMNS, MAX_CELLS = 64, ABSENT = -1 };

static const char *const column_names[COLUMNS] = {"x", "y", "z", "t", "rank"};

#define SEPARATORS ";\t|,"
#define LINE_REMEDY "\n  Write a line `x y z t` for each rank, in their order."

struct cells {
    struct label cell[MAX_CELLS];
    int count, filled;
    int last_filled; /* counted from 1 */
    int values;      /* numbers, and what may have been meant as one */
};

struct reader {
    struct lines lines;
    const struct geometry *geometry;
    int cores;
    bool has_header, may_be_title;
    char separator; /* the header's, unless that is blanks */
    int position[COLUMNS];
    int columns;           /* of the header */
    uint64_t *cores_taken; /* by node */
    struct bytes nodes;
};

/* A number with a slip in it, or one of the usual marks for a missing one. */
static bool is_like_a_number(const char *cell)
{
    return parse_real(cell, &(double){0}) || isdigit((unsigned char)cell[*cell == '(']) ||
           same_name(cell, "NA") || same_name(cell, "NaN") || same_name(cell, "N/A");
}

static void add_cell(void *text, size_t length, void *user)
{
    struct cells *cells = user;
    if (cells->count == MAX_CELLS)
        return;
    char *cell = cells->cell[cells->count++].text;
    snprintf(cell, sizeof cells->cell->text, "%s", length > 0 ? trim(text) : "");
    cells->values += is_like_a_number(cell);
    cells->filled += *cell != '\0';
    if (*cell)
        cells->last_filled = cells->count;
}

/* Without a separator any will do, and empty cells do not count. */
static void split(const char *line, char separator, struct cells *cells)
{
    cells->count = cells->values = cells->filled = cells->last_filled = 0;
    if (separator) {
        struct csv_parser parser;
        csv_init(&parser, CSV_APPEND_NULL);
        csv_set_delim(&parser, (unsigned char)separator);
        csv_parse(&parser, line, strlen(line), add_cell, NULL, cells);
        csv_fini(&parser, add_cell, NULL, cells);
        csv_free(&parser);
        return;
    }
    const char *gaps = SEPARATORS " \"\xc2\xa0";
    while (*(line += strspn(line, gaps)) && *line != '#') {
        int length = (int)strcspn(line, SEPARATORS " \"\xc2#");
        struct label word = label_of("%.*s", length, line);
        add_cell(word.text, (size_t)length, cells);
        line += length;
    }
}

/* As a comment it names the columns just as well. */
static bool take_header(struct reader *reader, const char *line)
{
    struct cells cells;
    int position[COLUMNS] = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
    bool is_remark = *line == '#';
    char separator = line[strcspn(line, SEPARATORS)];
    split(line + is_remark, separator, &cells);
    int names = 0;
    for (int at = 0; at < cells.count; at++)
        for (int column = 0; column < COLUMNS; column++)
            if (same_name(cells.cell[at].text, column_names[column])) {
                position[column] = at;
                names++;
            }
    bool may_be_prose = is_remark && names < cells.count;
    if (position[0] == ABSENT || position[1] == ABSENT || position[2] == ABSENT || may_be_prose)
        return false;
    /* Such a remark says no more than that the file is in the usual form. */
    if (is_remark && cells.count == DIMENSIONS && position[0] == 0 && position[1] == 1)
        return false;
    reader->columns = cells.count;
    memcpy(reader->position, position, sizeof position);
    reader->has_header = true;
    reader->separator = separator;
    for (int column = 0; column < COLUMNS; column++)
        reader->may_be_title |= !separator && position[column] >= names;
    return true;
}

static torus_status read_columns(const struct reader *reader, const struct cells *cells,
                                 int64_t value[COLUMNS])
{
    if (!reader->has_header && (cells->count < DIMENSIONS || cells->count > CORE + 1))
        return failure(TORUS_BAD_INPUT,
                       "the line has %d values, and no header names them" LINE_REMEDY,
                       cells->count);
    if (reader->has_header && cells->last_filled > reader->columns)
        return failure(TORUS_BAD_INPUT,
                       "the line has %d values, but the header names %d columns\n"
                       "  Name every column, or leave out the row names (in R, row.names = FALSE).",
                       cells->last_filled, reader->columns);
    for (int column = 0; column < COLUMNS; column++) {
        int at = reader->position[column];
        if (at == ABSENT || (at == cells->count && !reader->has_header))
            continue;
        const char *text = at < cells->count ? cells->cell[at].text : "";
        if (!*text)
            return failure(TORUS_BAD_INPUT, "the line has no %s" LINE_REMEDY, column_names[column]);
        if (!parse_whole(text, &value[column]))
            return failure(TORUS_BAD_INPUT, "%s = %s is not a whole number" LINE_REMEDY,
                           column_names[column], text);
    }
    return TORUS_OK;
}

static torus_status take_rank(struct reader *reader, const struct cells *cells)
{
    int64_t rank = (int64_t)(reader->nodes.size / sizeof(int32_t));
    int64_t value[COLUMNS] = {[RANK] = rank};
    TRY(read_columns(reader, cells, value));
    if (rank == MAX_RANKS)
        return failure(TORUS_BAD_INPUT, "a map holds at most %d ranks", MAX_RANKS);
    if (value[RANK] != rank)
        return failure(TORUS_BAD_INPUT,
                       "rank %" PRId64 " stands where rank %" PRId64 " should\n"
                       "  Sort the rows by rank, from 0.",
                       value[RANK], rank);
    struct place place;
    for (int column = 0; column <= CORE; column++) {
        int size = column == CORE ? reader->cores : reader->geometry->size[column];
        if (value[column] < 0 || value[column] >= size)
            return failure(TORUS_BAD_INPUT,
                           "rank %" PRId64 " is outside %s, at %s = %" PRId64 "\n  Use 0 to %d%s.",
                           rank, geometry_label(reader->geometry).text, column_names[column],
                           value[column], size - 1,
                           column == CORE ? "" : ", or set dims to the shape that the map is for");
        if (column < CORE)
            place.at[column] = (int)value[column];
    }
    int32_t node = geometry_node(reader->geometry, place);
    if (reader->cores_taken[node] >> value[CORE] & 1)
        return failure(TORUS_BAD_INPUT,
                       "rank %" PRId64 " is at %s with t = %" PRId64 ", as an earlier one is\n"
                       "  Give the ranks of one node different values of t.",
                       rank, place_label(place).text, value[CORE]);
    reader->cores_taken[node] |= UINT64_C(1) << value[CORE];
    bytes_add(&reader->nodes, &node, sizeof node);
    return reader->nodes.incomplete ? out_of_memory() : TORUS_OK;
}

/* An empty cell before a value must not let that move into its place. */
static void keep_empty_cells(const struct reader *reader, const char *line, struct cells *cells)
{
    char separator = reader->separator;
    if (!reader->has_header)
        separator = line[strcspn(line, cells->count > DIMENSIONS ? ";|," : SEPARATORS)];
    if (!separator || !strchr(line, separator))
        return;
    struct cells exact;
    split(line, separator, &exact);
    bool has_gap = false;
    for (int at = 0; at < cells->count && at < exact.count; at++)
        has_gap |= !*exact.cell[at].text;
    if (has_gap || reader->has_header)
        *cells = exact;
}

/* One that is mostly numbers is a row with slips in it. */
static bool is_title(const struct cells *cells)
{
    if (cells->values < 2)
        return true;
    bool has_row_shape = cells->count <= CORE + 1 && 2 * cells->values >= cells->count;
    return !has_row_shape && !is_like_a_number(cells->cell->text) &&
           cells->values < cells->count - 1;
}

/* R writes the number of each row before it, in quotes, and gives that column no name. */
static const char *skip_row_name(const struct reader *reader, const char *line)
{
    struct label name = label_of("\"%zu\"", reader->nodes.size / sizeof(int32_t) + 1);
    size_t length = strlen(name.text);
    bool has_name = strncmp(line, name.text, length) == 0 && line[length] &&
                    isdigit((unsigned char)line[length + 1]);
    return has_name ? line + length + 1 : line;
}

static void split_row(const struct reader *reader, const char *line, struct cells *cells)
{
    split(line, '\0', cells);
    keep_empty_cells(reader, line, cells);
}

static torus_status take_line(struct reader *reader, const char *line)
{
    bool has_begun = reader->has_header || reader->nodes.size > 0;
    if (!has_begun && take_header(reader, line))
        return !reader->may_be_title
                   ? TORUS_OK
                   : failure(TORUS_BAD_INPUT,
                             "this line could be a title, or name the columns\n"
                             "  Put # before a title, or commas between the columns.");
    if (begins_with_spreadsheet_error(line))
        return failure(TORUS_BAD_INPUT, "the line begins with a spreadsheet's error" LINE_REMEDY);
    if (*line == '#')
        return TORUS_OK;
    struct cells cells;
    split(line, '\0', &cells);
    if (cells.filled == 0 || (!has_begun && is_title(&cells)))
        return TORUS_OK;
    split_row(reader, line, &cells);
    if (reader->has_header && cells.last_filled > reader->columns)
        split_row(reader, skip_row_name(reader, line), &cells);
    return take_rank(reader, &cells);
}

torus_status placement_read_file(struct placement *placement)
{
    const char *path = placement->map;
    if (access(path, F_OK) != 0)
        return failure(TORUS_BAD_INPUT,
                       "map = %s is neither a file nor a placement\n"
                       "  Use an order of axes such as xyz or zyx, random, gray, or a map file.",
                       path);
    struct reader reader = {.geometry = &placement->network->geometry,
                            .cores = placement->ranks_per_node > 1 ? placement->ranks_per_node
                                                                   : MAX_RANKS_PER_NODE,
                            .position = {0, 1, 2, CORE, ABSENT}};
    TRY(lines_open(&reader.lines, path, "map"));
    reader.cores_taken = calloc((size_t)geometry_nodes(reader.geometry), sizeof(uint64_t));
    if (!reader.cores_taken)
        reader.lines.status = out_of_memory();
    for (const char *line; (line = lines_next(&reader.lines));) {
        torus_status status = take_line(&reader, line + strspn(line, " "));
        if (status != TORUS_OK)
            lines_fail(&reader.lines, status);
    }
    free(reader.cores_taken);
    placement->nodes = (int32_t *)reader.nodes.data;
    placement->ranks = (uint32_t)(reader.nodes.size / sizeof(int32_t));
    TRY(lines_close(&reader.lines));
    return placement->ranks > 0 ? TORUS_OK
                                : failure(TORUS_BAD_INPUT, "%s places no rank" LINE_REMEDY, path);
}
