/* The files that a failure leaves: its settings, its report, a waveform and a wait graph. */
#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "fail.h"
#include "sim.h"

#define MESSAGES_FILE "messages.csv"

enum { WAVEFORM_CYCLES = 64 };

/* Room for the folder and a file's name, so that a report can always name its files. */
struct evidence_path {
    char text[PATH_MAX + 64];
};

static struct evidence_path evidence_path(const torus_sim *sim, const char *name)
{
    struct evidence_path path;
    snprintf(path.text, sizeof path.text, "%s/%.60s", sim->settings.failure_dir, name);
    return path;
}

/* A program's messages are repeated as a trace, if all of them are in the log. */
static bool can_repeat(const torus_sim *sim)
{
    return !settings_take_mail(&sim->settings) ||
           (sim->post.sent > 0 && sim->post.sent <= MAX_LOGGED_MESSAGES);
}

static bool has_waveform(const torus_sim *sim)
{
    return can_repeat(sim) && sim->setup.sources && sim->finding.node != NO_NODE &&
           settings_give_rtl_to(&sim->settings, sim->finding.node) && sim->status != TORUS_DEADLOCK;
}

static struct evidence_path waveform_path(const torus_sim *sim)
{
    struct place place = geometry_place(&sim->settings.geometry, sim->finding.node);
    char name[60];
    snprintf(name, sizeof name, "node_%d_%d_%d.fst", place.at[0], place.at[1], place.at[2]);
    return evidence_path(sim, name);
}

static int64_t waveform_start(const torus_sim *sim)
{
    return sim->finding.cycle > WAVEFORM_CYCLES ? sim->finding.cycle - WAVEFORM_CYCLES : 0;
}

void sim_write_reproduce(const torus_sim *sim, FILE *text)
{
    if (!can_repeat(sim)) {
        fputs("run the program again; the same calls give the same run", text);
        return;
    }
    fprintf(text, "torus %s --config ", sim->settings.engine == ENGINE_COSIM ? "cosim" : "sim");
    write_shell_word(evidence_path(sim, "run.ini").text, text);
}

static bool has_file(const struct rtl_sources *sources, const struct rtl_file *file)
{
    for (size_t at = 0; at < sources->count; at++)
        if (strcmp(sources->files[at].name, file->name) == 0)
            return strcmp(sources->files[at].text, file->text) == 0;
    return false;
}

/* The likeliest place of a fault in a user's copy. */
static void list_edited_files(const struct rtl_sources *sources, FILE *text)
{
    struct rtl_sources *installed;
    if (rtl_sources_read("", &installed) != TORUS_OK)
        return;
    const char *lead = "\nEdited:     ";
    for (size_t at = 0; at < sources->count; at++)
        if (!has_file(installed, &sources->files[at])) {
            fprintf(text, "%s%s", lead, sources->files[at].name);
            lead = " ";
        }
    rtl_sources_free(installed);
}

void sim_list_evidence(const torus_sim *sim, FILE *text)
{
    fputs("Reproduce:  ", text);
    sim_write_reproduce(sim, text);
    if (settings_take_mail(&sim->settings) && can_repeat(sim))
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
    for (size_t at = 0; hardware_parameter(&sim->settings.hardware, at, &parameter); at++)
        fprintf(text, " %s=%d", parameter.name, parameter.value);
    list_edited_files(sim->setup.sources, text);
    if (sim->setup.gates)
        fputs("\nNetlist:    Yosys's gates ran in the RTL's place. If --netlist off passes, Yosys\n"
              "            reads the RTL otherwise than Verilator: see docs/synthesis.md.",
              text);
}

static struct settings settings_to_repeat(const torus_sim *sim)
{
    struct settings settings = sim->settings;
    if (settings_take_mail(&settings) && can_repeat(sim) &&
        path_format(settings.trace, "%s", evidence_path(sim, MESSAGES_FILE).text) == TORUS_OK)
        settings.traffic.pattern = PATTERN_TRACE;
    return settings;
}

static void write_settings(const torus_sim *sim, FILE *file)
{
    struct settings settings = settings_to_repeat(sim);
    settings_write(&settings, file);
}

static void write_report(const torus_sim *sim, FILE *file)
{
    fprintf(file, "%s\n", sim->report);
}

static void write_graph(const torus_sim *sim, FILE *file)
{
    waits_write_graph(&sim->waits, file);
}

static torus_status save(const torus_sim *sim, const char *name,
                         void (*write)(const torus_sim *, FILE *))
{
    struct new_file file;
    TRY(new_file_open(&file, evidence_path(sim, name).text));
    write(sim, file.file);
    return new_file_commit(&file);
}

/* Runs are repeatable, so nothing is dumped until it is known where and when to look. */
static torus_status replay(const torus_sim *sim)
{
    const struct bytes *answer;
    struct question question = {JOB_REWIND, .node = sim->finding.node};
    TRY(crew_ask(sim->crew, question, &answer));
    for (; question.cycle <= sim->finding.cycle; question.cycle++) {
        question.job = JOB_FILM;
        if (question.cycle == waveform_start(sim))
            TRY(crew_ask(sim->crew, question, &answer));
        question.job = JOB_SHOW;
        TRY(crew_ask(sim->crew, question, &answer));
        question.job = JOB_TICK;
        TRY(crew_ask(sim->crew, question, &answer));
    }
    question.job = JOB_WAVEFORM;
    TRY(crew_ask(sim->crew, question, &answer));
    return file_write(waveform_path(sim).text, answer->data, answer->size);
}

static torus_status replay_messages(const torus_sim *sim)
{
    struct settings settings = settings_to_repeat(sim);
    struct setup setup = sim->setup;
    setup.settings = &settings;
    TRY(workload_new_totals(&settings, &setup.totals));
    struct part *part = crew_first_part(sim->crew);
    part->setup = &setup;
    torus_status status = replay(sim);
    part_release(part);
    part->setup = &sim->setup;
    workload_free(setup.totals);
    return status;
}

/* Beside a new report, an earlier failure's graph or waveform would mislead. */
static void remove_earlier_evidence(const torus_sim *sim)
{
    DIR *folder = opendir(sim->settings.failure_dir);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, "waits.dot") == 0 ||
            fnmatch("node_+([0-9])_+([0-9])_+([0-9]).fst", entry->d_name, FNM_EXTMATCH) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

torus_status sim_save_evidence(const torus_sim *sim)
{
    TRY(folder_make(sim->settings.failure_dir));
    remove_earlier_evidence(sim);
    if (settings_take_mail(&sim->settings) && can_repeat(sim))
        TRY(save(sim, MESSAGES_FILE, sim_write_messages));
    TRY(save(sim, "run.ini", write_settings));
    TRY(save(sim, "report.txt", write_report));
    if (sim->status == TORUS_DEADLOCK && !sim->graph)
        TRY(save(sim, "waits.dot", write_graph));
    if (!has_waveform(sim))
        return TORUS_OK;
    return settings_take_mail(&sim->settings) ? replay_messages(sim) : replay(sim);
}
