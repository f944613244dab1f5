/* The files that a failure leaves: its settings, its report, a waveform and a wait graph. */
#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "model/settings/outputs.h"
#include "sim/run/sim.h"
#include "util/fail.h"
#include "util/utf8.h"

#define MESSAGES_FILE "messages.csv"

enum { WAVEFORM_CYCLES = 64 };

/* Room for the folder and a file's name, so that a report can always name its files. */
struct evidence_path {
    char text[PATH_MAX + 64];
};

static bool is_users_file(const torus_sim *sim, const char *path)
{
    while (sim && !outputs_in_use(sim->config, &sim->settings, path))
        sim = sim->parent;
    return sim;
}

static struct evidence_path path_in_folder(const torus_sim *sim, const char *name, int number)
{
    struct evidence_path path;
    const char *ending = strrchr(name, '.');
    snprintf(path.text, sizeof path.text, "%s/%.*s%s%s", sim->settings.output.failure_dir,
             (int)(ending - name), name, number > 1 ? label_of("-%d", number).text : "", ending);
    return path;
}

/* If the run reads or writes a file of that name, "run.ini" becomes "run-2.ini". */
static struct evidence_path evidence_path(const torus_sim *sim, const char *name)
{
    int number = 1;
    while (is_users_file(sim, path_in_folder(sim, name, number).text))
        number++;
    return path_in_folder(sim, name, number);
}

/* A program's messages are repeated as a trace, if all of them are in the log. */
static bool can_repeat(const torus_sim *sim)
{
    return !traffic_takes_messages(&sim->settings.traffic) ||
           (sim->messages.sent > 0 && sim->messages.sent <= MAX_LOGGED_MESSAGES);
}

static bool has_waveform(const torus_sim *sim)
{
    bool has_router =
        sim->of_one_router.is_set ||
        (sim->setup.sources && sim->finding.node != NO_NODE &&
         run_gives_rtl_to(&sim->settings.run, &sim->settings.network.geometry, sim->finding.node));
    return !output_skips_waveforms(&sim->settings.output) && has_router && can_repeat(sim) &&
           sim->status != TORUS_DEADLOCK;
}

static struct evidence_path waveform_path(const torus_sim *sim)
{
    struct place place = sim_failed_place(sim);
    const int *at = place.at;
    return evidence_path(
        sim,
        label_of("node_%d_%d_%d.%s", at[0], at[1], at[2], sim->setup.engine->waveform_ending).text);
}

static int64_t waveform_start(const torus_sim *sim)
{
    return sim->finding.cycle > WAVEFORM_CYCLES ? sim->finding.cycle - WAVEFORM_CYCLES : 0;
}

static struct settings settings_to_repeat(const torus_sim *sim)
{
    struct settings settings = sim->given;
    if (traffic_takes_messages(&settings.traffic) && can_repeat(sim) &&
        path_format(settings.input.trace, "%s", evidence_path(sim, MESSAGES_FILE).text) == TORUS_OK)
        settings.traffic.pattern = PATTERN_TRACE;
    return settings;
}

static void write_settings(const torus_sim *sim, FILE *file)
{
    struct settings settings = settings_to_repeat(sim);
    settings_write(&settings, file);
}

/* The caller frees it. NULL without memory. */
static char *text_of(const torus_sim *sim, void (*write)(const torus_sim *, FILE *))
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (file) {
        write(sim, file);
        fclose(file);
    }
    return text;
}

static bool holds_settings(const torus_sim *sim, const char *path)
{
    AUTO_FREE char *wanted = text_of(sim, write_settings);
    AUTO_FREE char *found = NULL;
    return wanted && file_read(path, TORUS_SYSTEM, &found, NULL) == TORUS_OK &&
           strcmp(wanted, found) == 0;
}

/* A run that repeats a failure was read from the very file that it would write. Gives whether the
 * file is that one, which is then left alone. */
static bool find_settings_path(const torus_sim *sim, struct evidence_path *path)
{
    for (int number = 1;; number++) {
        *path = path_in_folder(sim, "run.ini", number);
        if (!is_users_file(sim, path->text))
            return false;
        if (holds_settings(sim, path->text))
            return true;
    }
}

static void write_reproduce(const torus_sim *sim, FILE *text)
{
    if (!can_repeat(sim)) {
        fputs("run the program again; the same calls give the same run", text);
        return;
    }
    fprintf(text, "torus %s --config ", sim->settings.run.engine == ENGINE_COSIM ? "cosim" : "sim");
    struct evidence_path path;
    find_settings_path(sim, &path);
    write_shell_word(path.text, text);
}

json_t *sim_failure_to_json(const torus_sim *sim)
{
    if (!is_finding(sim->status))
        return json_null();
    sim = sim_that_failed(sim);
    char *command = text_of(sim, write_reproduce);
    const struct finding *finding = &sim->finding;
    json_t *failure = json_pack(
        "{sI so ss ss so? so}", "cycle", (json_int_t)finding->cycle, "node",
        finding->node == NO_NODE ? json_null() : json_integer(finding->node), "signal",
        finding->signal.text, "reproduce", command, "report", text_to_json(sim->report), "waveform",
        has_waveform(sim) ? path_to_json(waveform_path(sim).text) : json_null());
    free(command);
    return failure;
}

/* The likeliest place of a fault in a user's copy. */
static void list_edited_files(const struct rtl_sources *sources, FILE *text)
{
    struct rtl_sources *installed;
    if (rtl_sources_read("", &installed) != TORUS_OK)
        return;
    const char *lead = "\nEdited:     ";
    for (size_t at = 0; at < sources->count; at++) {
        const struct rtl_file *original = rtl_sources_find(installed, sources->files[at].name);
        if (!original || strcmp(original->text, sources->files[at].text) != 0) {
            fprintf(text, "%s%s", lead, sources->files[at].name);
            lead = " ";
        }
    }
    rtl_sources_free(installed);
}

void sim_list_evidence(const torus_sim *sim, FILE *text)
{
    struct job_results job = sim_job(sim);
    if (job.restarts > 0)
        fprintf(text,
                "Restarted:  as %s, in the job's cycle %" PRId64
                ". The cycles and nodes above are of that boot.\n",
                geometry_label(&sim->settings.network.geometry).text, job.cycles_before_boot);
    fputs("Reproduce:  ", text);
    write_reproduce(sim, text);
    if (traffic_takes_messages(&sim->settings.traffic) && can_repeat(sim))
        fputs("\n            which sends the program's messages again, with other bytes in them",
              text);
    if (sim->status == TORUS_DEADLOCK && !sim->graph)
        fprintf(text, "\nWait graph: %s", evidence_path(sim, "waits.dot").text);
    if (has_waveform(sim))
        fprintf(text, "\nWaveform:   %s (cycles %" PRId64 "..%" PRId64 ", 10 ns each)",
                waveform_path(sim).text, waveform_start(sim), sim->finding.cycle);
    if (!sim->setup.sources)
        return;
    fprintf(text, "\nRTL:        %s (hash %08" PRIx64 ")\n           ", sim->setup.sources->folder,
            sim->setup.sources->hash >> 32);
    struct rtl_parameter parameter;
    for (size_t at = 0; hardware_parameter(&sim->settings.network.hardware, at, &parameter); at++)
        fprintf(text, " %s=%d", parameter.name, parameter.value);
    list_edited_files(sim->setup.sources, text);
    if (sim->setup.lanes)
        fputs("\nNetlist:    Yosys's gates ran in the RTL's place. If --netlist off passes, Yosys\n"
              "            reads the RTL otherwise than Verilator: see docs/guide/synthesis.md.",
              text);
}

static void write_report(const torus_sim *sim, FILE *file)
{
    fprintf(file, "%s\n", sim->report);
}

static void write_graph(const torus_sim *sim, FILE *file)
{
    waits_write_graph(&sim->waits, file);
}

static torus_status save(const torus_sim *sim, struct evidence_path path,
                         void (*write)(const torus_sim *, FILE *))
{
    struct new_file file;
    TRY(new_file_open(&file, path.text));
    write(sim, file.file);
    return new_file_commit(&file);
}

static torus_status replay(const torus_sim *sim)
{
    return parts_save_waveform(sim->pool, sim->finding.node, waveform_start(sim),
                               sim->finding.cycle, waveform_path(sim).text);
}

static torus_status replay_messages(const torus_sim *sim)
{
    struct settings settings = settings_to_repeat(sim);
    struct setup setup = sim->setup;
    setup.settings = &settings;
    TRY(workload_new_totals(&settings, &setup.totals));
    struct part *part = worker_pool_first_part(sim->pool);
    part->setup = &setup;
    torus_status status = replay(sim);
    part_release(part);
    part->setup = &sim->setup;
    workload_free(setup.totals);
    return status;
}

static torus_status replay_one_router(const torus_sim *sim)
{
    const struct rtl_engine *engine;
    TRY(setup_load_engine(&sim->setup, PLUGIN_WAVEFORM, &engine));
    return node_bench_save_waveform(engine, &sim->settings.network.hardware,
                                    sim->of_one_router.stimulus, waveform_start(sim),
                                    waveform_path(sim).text);
}

/* Beside a new report, an earlier failure's graph or waveform would mislead. */
static void remove_earlier_evidence(const torus_sim *sim)
{
    DIR *folder = opendir(sim->settings.output.failure_dir);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (fnmatch("@(waits.dot|node_+([0-9])_+([0-9])_+([0-9]).@(fst|vcd))", entry->d_name,
                    FNM_EXTMATCH) == 0 &&
            !is_users_file(sim, path_in_folder(sim, entry->d_name, 1).text))
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

torus_status sim_save_evidence(const torus_sim *sim)
{
    TRY(folder_make(sim->settings.output.failure_dir));
    remove_earlier_evidence(sim);
    if (traffic_takes_messages(&sim->settings.traffic) && can_repeat(sim))
        TRY(save(sim, evidence_path(sim, MESSAGES_FILE), sim_write_messages));
    struct evidence_path settings;
    if (!find_settings_path(sim, &settings))
        TRY(save(sim, settings, write_settings));
    TRY(save(sim, evidence_path(sim, "report.txt"), write_report));
    if (sim->status == TORUS_DEADLOCK && !sim->graph)
        TRY(save(sim, evidence_path(sim, "waits.dot"), write_graph));
    if (!has_waveform(sim))
        return TORUS_OK;
    if (sim->of_one_router.is_set)
        return replay_one_router(sim);
    return traffic_takes_messages(&sim->settings.traffic) ? replay_messages(sim) : replay(sim);
}
