/* The cell library's part of the work folder. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fail.h"
#include "flow.h"
#include "liberty.h"

static torus_status read_liberty(const struct settings *settings, char **text)
{
    bool own = settings->liberty[0];
    torus_status status =
        file_read(flow_liberty(settings), own ? TORUS_BAD_INPUT : TORUS_SYSTEM, text, NULL);
    if (status == TORUS_OK)
        return TORUS_OK;
    return failure(status, "%s\n  %s", torus_last_error(),
                   own ? "Give --liberty a whole Liberty file of standard cells, plain or gzipped."
                       : "On Debian: sudo apt-get install qflow-tech-osu018\n"
                         "  Or give --liberty FILE, or --target generic.");
}

/* ABC takes the load in femtofarads, whatever the library's unit. */
static torus_status put_constraints(struct flow *flow)
{
    const char *buffer = library_smallest(&flow->library, 1, TRUTH_A)->name;
    char text[2 * CELL_NAME_BYTES];
    snprintf(text, sizeof text, "set_driving_cell %.*s\nset_load 0.02\n",
             (int)strspn(buffer, PLAIN_CHARACTERS), buffer);
    return flow_put(flow, "abc.constr", text);
}

static torus_status link_library(const struct flow *flow)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/" LINKS, flow->folder));
    TRY(folder_make(path));
    TRY(path_format(path, "%s/" LINKS "/%s.lib", flow->folder, flow->library_hash));
    if (symlink("../cells.lib", path) != 0)
        return failure(TORUS_SYSTEM, "cannot make the link %s: %m\n  Run torus in another folder.",
                       path);
    return TORUS_OK;
}

torus_status flow_put_library(struct flow *flow)
{
    char *text = NULL;
    TRY(read_liberty(flow->settings, &text));
    snprintf(flow->library_hash, sizeof flow->library_hash, "%016" PRIx64,
             hash_bytes(text, strlen(text), 0));
    liberty_tidy(text);
    torus_status status = liberty_parse(flow_liberty(flow->settings), text, &flow->library);
    if (status == TORUS_OK)
        status = flow_put(flow, "cells.lib", text);
    free(text);
    TRY(status);
    TRY(link_library(flow));
    return put_constraints(flow);
}
