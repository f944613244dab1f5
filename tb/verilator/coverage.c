#include "tb/verilator/coverage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/rtl_parameters.h"
#include "util/fail.h"

static torus_status read_counts(const struct plugin_recipe *recipe, struct coverage *coverage)
{
    const struct rtl_engine *plugin = NULL;
    TRY(plugin_load(recipe, &plugin));
    coverage->size = plugin->take_coverage(&coverage->counts);
    if (coverage->size == 0)
        return failure(TORUS_BAD_INPUT,
                       "%s has changed during the run, or turns all coverage off\n"
                       "  Run again, and leave its files alone meanwhile.",
                       recipe->sources->folder);
    if (!realpath(recipe->sources->folder, coverage->folder))
        return failure(TORUS_SYSTEM, "cannot find %s: %m", recipe->sources->folder);
    return TORUS_OK;
}

torus_status coverage_take(const struct settings *settings, struct coverage *coverage)
{
    struct rtl_sources *sources = NULL;
    TRY(rtl_read_for(&settings->network.hardware, settings->input.rtl, &sources));
    torus_status status = read_counts(
        &(struct plugin_recipe){sources, &settings->network.hardware, PLUGIN_COVERAGE}, coverage);
    rtl_sources_free(sources);
    return status;
}

/* The RTL is compiled in a copy of this name. */
const char *cover_file(const struct cover_count *count)
{
    return count->file + (strncmp(count->file, "rtl/", strlen("rtl/")) == 0 ? strlen("rtl/") : 0);
}

/* Each key is a \1, its name, a \2 and its value. */
torus_status coverage_write(const struct coverage *coverage, const char *path)
{
    struct new_file out;
    TRY(new_file_open(&out, path));
    fputs("# SystemC::Coverage-3\n", out.file);
    for (size_t at = 0; at < coverage->size; at++) {
        const struct cover_count *count = &coverage->counts[at];
        fprintf(out.file, "C '\1f\2%s/%s\1l\2%d\1n\2%d\1page\2%s/torus_node\1o\2%s",
                coverage->folder, cover_file(count), count->line, count->column, count->page,
                count->name);
        if (count->lines[0])
            fprintf(out.file, "\1S\2%s", count->lines);
        fprintf(out.file, "\1h\2torus_node' %" PRIu64 "\n", count->count);
    }
    return new_file_commit(&out);
}
