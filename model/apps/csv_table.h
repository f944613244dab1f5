/* A table of numbers, as programs and spreadsheets save it: a trace, or a flow table. */
#ifndef TORUS_APPS_CSV_TABLE_H
#define TORUS_APPS_CSV_TABLE_H

#include "model/apps/placement.h"

enum { MAX_COLUMNS = 4, FIELD_BYTES = 64 };

/* No field is empty. */
struct csv_row {
    char text[MAX_COLUMNS][FIELD_BYTES];
    long line;
};

struct csv_table {
    const char *what;     /* "trace" */
    const char *row_noun; /* "message" */
    const char *row_form; /* "four whole numbers" */
    int columns;
    const char *names[MAX_COLUMNS];
    torus_status (*take_row)(void *user, const struct csv_row *row);
};

/* A failure of take_row gets the file and the line before it. A table without rows is refused. */
torus_status csv_table_read(const char *path, const struct csv_table *table, void *user);

/* The remedy asks to write `what` in plain digits. */
torus_status csv_read_whole(const char *name, const char *text, const char *what, int64_t *value);

/* For a column that names a rank, which must be on a live node. */
torus_status csv_read_rank(const struct placement *placement, const char *name, const char *text,
                           uint32_t *rank);

#endif
