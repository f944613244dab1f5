/* `torus cosim --coverage`: what the runs reached of the RTL, and what they missed. */
#include <string.h>

#include "cli/commands.h"
#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "tb/verilator/coverage.h"
#include "util/json.h"
#include "util/utf8.h"

#define COVERAGE_FILE "coverage.dat"

/* The text stays short; the JSON has every signal. */
enum { SIGNALS_LISTED = 20 };

static const struct {
    const char *key, *title;
} kinds[COVER_KINDS] = {[COVER_LINE] = {"lines", "lines"},
                        [COVER_POINT] = {"points", "cover points"},
                        [COVER_TOGGLE] = {"toggles", "toggles"}};

static json_int_t whole(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* The bits of one signal share an entry. */
static int add_miss(json_t *missed, const struct cover_count *count, const struct cover_count *last)
{
    bool is_bit = count->kind == COVER_TOGGLE;
    if (is_bit && last && last->file == count->file && last->line == count->line &&
        last->column == count->column) {
        json_t *entry = json_array_get(missed, json_array_size(missed) - 1);
        return json_integer_set(json_object_get(entry, "count"), whole(entry, "count") + 1);
    }
    const char *name = strndupa(count->name, strcspn(count->name, is_bit ? "[.:" : ""));
    return json_array_append_new(missed,
                                 json_pack("{ss si so si}", "file", cover_file(count), "line",
                                           count->line, "name", text_to_json(name), "count", 1));
}

static json_t *kind_json(const struct coverage *coverage, enum cover_kind kind)
{
    json_t *missed = json_array();
    const struct cover_count *last_missed = NULL;
    json_int_t total = 0;
    json_int_t hit = 0;
    for (size_t at = 0; at < coverage->size; at++) {
        const struct cover_count *count = &coverage->counts[at];
        if (count->kind != kind)
            continue;
        total++;
        if (count->count > 0) {
            hit++;
        } else if (add_miss(missed, count, last_missed) == 0) {
            last_missed = count;
        } else {
            json_decref(missed);
            return NULL;
        }
    }
    return json_pack("{sI sI so}", "hit", hit, "total", total, "missed", missed);
}

static void print_miss(const json_t *entry, enum cover_kind kind)
{
    int column = printf("  %s:%d", string(entry, "file"), (int)whole(entry, "line"));
    printf("%*s %s", column < 30 ? 30 - column : 0, "", string(entry, "name"));
    if (kind == COVER_TOGGLE && whole(entry, "count") > 1)
        printf(", %d bits", (int)whole(entry, "count"));
    putchar('\n');
}

/* Takes the widest out of `missed`. */
static void print_widest_signals(json_t *missed)
{
    for (int listed = 0; listed < SIGNALS_LISTED && json_array_size(missed) > 0; listed++) {
        size_t widest = 0;
        for (size_t at = 1; at < json_array_size(missed); at++)
            if (whole(json_array_get(missed, at), "count") >
                whole(json_array_get(missed, widest), "count"))
                widest = at;
        print_miss(json_array_get(missed, widest), COVER_TOGGLE);
        json_array_remove(missed, widest);
    }
    if (json_array_size(missed) > 0)
        printf("  and %zu more, which --json lists\n", json_array_size(missed));
}

static void print_report(json_t *report)
{
    for (enum cover_kind kind = 0; kind < COVER_KINDS; kind++) {
        json_t *missed = json_object_get(json_object_get(report, kinds[kind].key), "missed");
        if (json_array_size(missed) > 0)
            printf("\nMissed %s:\n", kinds[kind].title);
        if (kind == COVER_TOGGLE)
            print_widest_signals(missed);
        else
            FOR_EACH_ELEMENT (miss, missed)
                print_miss(miss, kind);
    }
    puts("\nCoverage:");
    for (enum cover_kind kind = 0; kind < COVER_KINDS; kind++) {
        const json_t *figures = json_object_get(report, kinds[kind].key);
        int hit = (int)whole(figures, "hit");
        int total = (int)whole(figures, "total");
        printf("  %-13s %d of %d", kinds[kind].title, hit, total);
        int permille = total > 0 ? (int)(1000LL * hit / total) : 0; /* 100% means all */
        if (total > 0)
            printf(", %d.%d%%", permille / 10, permille % 10);
        putchar('\n');
    }
    puts("To see it beside the source: verilator_coverage --annotate annotated --annotate-min "
         "1 " COVERAGE_FILE);
}

static torus_status add_coverage(const torus_config *config, json_t *results)
{
    struct settings settings;
    struct coverage coverage;
    TRY(config_resolve(config, &settings));
    TRY(coverage_take(&settings, &coverage));
    TRY(coverage_write(&coverage, COVERAGE_FILE));
    json_auto_t *report = json_object();
    int failed = 0;
    for (enum cover_kind kind = 0; kind < COVER_KINDS; kind++)
        failed |= json_object_set_new(report, kinds[kind].key, kind_json(&coverage, kind));
    if (results)
        failed |= json_object_set(results, "coverage", report);
    else if (!failed)
        print_report(report);
    return failed ? out_of_memory() : TORUS_OK;
}

torus_status coverage_request(struct request *request)
{
    struct settings settings;
    TRY(config_resolve(request->config, &settings));
    if (settings.run.netlist)
        return config_refuse(request->config, "netlist",
                             "leaves --coverage no RTL to measure\n  Leave out one of the two.");
    if (outputs_in_use(request->config, &settings, COVERAGE_FILE))
        return failure(TORUS_BAD_INPUT, "--coverage would overwrite " COVERAGE_FILE
                                        ", which this run uses\n  Give that file another name.");
    /* Better to fail now than after the runs. */
    struct new_file file;
    TRY(new_file_open(&file, COVERAGE_FILE));
    new_file_abandon(&file);
    request->config->coverage = true;
    request->add_results = add_coverage;
    return TORUS_OK;
}
