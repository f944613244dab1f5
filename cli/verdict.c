/* The last lines of a run that passed, which say what its OK means. */
#include "cli/report.h"
#include "cli/report_parts.h"

static void print_missed(const json_t *tally, const char *lead, FILE *out)
{
    FOR_EACH_ELEMENT (name, json_object_get(tally, "missed")) {
        fprintf(out, "%s%s", lead, json_string_value(name));
        lead = ", ";
    }
}

static void print_pass(const json_t *qualification, FILE *out)
{
    const json_t *rules = json_object_get(qualification, "rules");
    const json_t *points = json_object_get(qualification, "points");
    fprintf(out, "OK: the edited RTL %s %s",
            json_is_true(json_object_get(qualification, "remembered")) ? "has earlier passed"
                                                                       : "passed",
            counted(qualification, "runs", "qualifying run").text);
    if (json_is_null(points)) {
        fputs(". What they reached is unknown: it has no cover points, or they do not compile, as "
              "--coverage would show.\n",
              out);
        return;
    }
    fprintf(out, ", which reached %s of %s and %s of %s", count(rules, "hit").text,
            counted(rules, "total", "rule").text, count(points, "hit").text,
            counted(points, "total", "cover point").text);
    print_missed(rules, ". Rules not reached: ", out);
    print_missed(points, ". Cover points not reached: ", out);
    fputs(".\n", out);
}

void report_qualification(const json_t *results, FILE *out)
{
    const json_t *qualification = json_object_get(results, "qualification");
    const json_t *settings = json_object_get(results, "settings");
    if (is(qualification, "status", "passed"))
        print_pass(qualification, out);
    else if (json_is_object(qualification))
        fputs("NOT QUALIFIED: the edited RTL did not have its qualifying runs, so this says "
              "nothing of the "
              "rules that were not reached.\n",
              out);
    else if (json_object_get(settings, "rtl") && is(settings, "engine", "cosim"))
        fputs("OK: this RTL is the installed one, unedited, so it needs no qualifying runs.\n",
              out);
}

void report_checks(const json_t *results, FILE *out)
{
    const json_t *settings = json_object_get(results, "settings");
    bool is_compared = is(settings, "engine", "cosim") && is(settings, "check", "all");
    if (json_object_get(settings, "rtl_nodes"))
        fprintf(out, "\nOK: RTL and model agreed on every pin of the nodes %s for %s.\n",
                string(settings, "rtl_nodes"), counted(results, "cycles", "cycle").text);
    else if (is_compared && figure(results, "restarts") > 0)
        fputs("\nOK: RTL and model agreed on every pin of every network that the job ran on.\n",
              out);
    else if (is_compared)
        fprintf(out, "\nOK: RTL and model agreed on every pin of %s for %s.\n",
                counted(results, "nodes", "node").text, counted(results, "cycles", "cycle").text);
    else if (is(settings, "engine", "cosim"))
        fputs("\nOK: the checkers found no broken rule. RTL and model were not compared.\n", out);
    else if (!is(settings, "check", "quick"))
        fputs("\nOK: the checkers found no broken rule.\n", out);
    report_qualification(results, out);
}
