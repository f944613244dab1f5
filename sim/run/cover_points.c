/* The cover points that some runs of one compiled router have reached, and the rules behind them.
 */
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "sim/run/qualify.h"
#include "tb/verilator/coverage.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/text.h"
#include "util/utf8.h"

torus_status cover_points_add(struct cover_points *points, const struct rtl_engine *engine,
                              struct routers *routers)
{
    size_t size = engine->read_coverage ? engine->read_coverage(routers, NULL, 0) : 0;
    if (size == 0)
        return TORUS_OK;
    struct cover_count *counts = calloc(size, sizeof *counts);
    if (!counts)
        return out_of_memory();
    engine->read_coverage(routers, counts, size);
    for (size_t at = 0; at < points->size; at++)
        counts[at].count += points->counts[at].count;
    free(points->counts);
    *points = (struct cover_points){counts, size};
    return TORUS_OK;
}

/* From an object of true and false, which it takes over. */
static json_t *tally_to_json(json_t *reached)
{
    json_t *missed = json_array();
    FOR_EACH_PAIR (name, is_reached, reached)
        if (json_is_false(is_reached))
            json_array_append_new(missed, text_to_json(name));
    json_int_t total = (json_int_t)json_object_size(reached);
    json_decref(reached);
    return json_pack("{sI sI so}", "hit", total - (json_int_t)json_array_size(missed), "total",
                     total, "missed", missed);
}

json_t *cover_points_to_json(const struct cover_points *points)
{
    json_t *reached = json_object();
    for (const struct cover_count *point = points->counts; point < points->counts + points->size;
         point++) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%s (%s:%d)", point->name, cover_file(point), point->line);
        json_object_set_new_nocheck(reached, name, json_boolean(point->count > 0));
    }
    return tally_to_json(reached);
}

json_t *cover_rules_to_json(const struct cover_points *points)
{
    json_t *reached = json_object();
    for (const struct cover_count *point = points->counts; point < points->counts + points->size;
         point++) {
        if (fnmatch("[a-z][0-9]?([0-9])_*", point->name, FNM_EXTMATCH) != 0)
            continue;
        struct label rule = label_of("%c%.*s", toupper(*point->name),
                                     (int)strcspn(point->name, "_") - 1, point->name + 1);
        if (!json_is_true(json_object_get(reached, rule.text)))
            json_object_set_new(reached, rule.text, json_boolean(point->count > 0));
    }
    return tally_to_json(reached);
}
