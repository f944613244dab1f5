/* Reads a schedule in LogGOPSim's GOAL format. docs/guide/applications.md has the grammar. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>

#include "model/apps/goal_words.h"
#include "model/apps/schedule.h"
#include "model/settings/table.h"
#include "util/words.h"

#define MOST_CYCLES_IN_ALL 1e18

struct label_entry {
    const char *name; /* follows the entry */
    uint32_t step;    /* NO_KEY until it is defined */
};

/* A label may be used above the step that has it. */
struct mention {
    const struct label_entry *step, *on;
    bool on_start;
    long line;
};

struct reader {
    struct goal_words words;
    struct schedule *schedule;
    int64_t ranks;
    bool *has_block; /* by rank */
    double cycles_in_all;

    /* Of the present block. */
    uint32_t rank;
    void *labels;
    struct bytes mentions;
};

static bool is_at(const struct reader *reader, const char *word)
{
    return same_name(reader->words.text, word);
}

static bool skip(struct reader *reader, const char *word)
{
    bool found = is_at(reader, word);
    if (found)
        goal_next_word(&reader->words);
    return found;
}

static void skip_empty_lines(struct reader *reader)
{
    while (reader->words.kind == WORD_LINE_END)
        goal_next_word(&reader->words);
}

static torus_status refuse_word(const struct reader *reader, const char *wanted, const char *form)
{
    return failure(TORUS_BAD_INPUT, "%s should come in place of %s\n  Write it like this: %s",
                   wanted, reader->words.text, form);
}

static torus_status expect(struct reader *reader, const char *word, const char *form)
{
    return skip(reader, word) ? TORUS_OK : refuse_word(reader, word, form);
}

static torus_status read_number(struct reader *reader, const char *what, int64_t least,
                                int64_t most, const char *form, int64_t *value)
{
    if (reader->words.kind != WORD_NUMBER || !parse_whole(reader->words.text, value))
        return refuse_word(reader, "a whole number", form);
    if (*value < least || *value > most)
        return failure(TORUS_BAD_INPUT, "%s %s is out of range\n  Use %" PRId64 " to %" PRId64 ".",
                       what, reader->words.text, least, most);
    goal_next_word(&reader->words);
    return TORUS_OK;
}

static torus_status check_rank(const struct reader *reader, int64_t rank)
{
    if (rank >= reader->ranks)
        return failure(TORUS_BAD_INPUT,
                       "there is no rank %" PRId64 "\n  With num_ranks %" PRId64
                       ", the last is %" PRId64 ".",
                       rank, reader->ranks, reader->ranks - 1);
    return placement_check_rank(&reader->schedule->placement, rank);
}

/* Generators write -1 as it is, or as an unsigned number of 32 or 64 bits. */
static bool skip_wildcard(struct reader *reader)
{
    return skip(reader, "-1") || skip(reader, "4294967295") || skip(reader, "18446744073709551615");
}

static torus_status read_tag(struct reader *reader, const char *form, uint64_t *tag)
{
    const char *text = reader->words.text;
    *tag = ANY_TAG;
    if (skip_wildcard(reader))
        return TORUS_OK;
    char *end;
    errno = 0;
    *tag = strtoull(text, &end, 10);
    if (reader->words.kind != WORD_NUMBER || *end)
        return refuse_word(reader, "a whole number", form);
    if (errno || *text == '-')
        return failure(TORUS_BAD_INPUT,
                       "tag %s is out of range\n  Use 0 to %" PRIu64 ", or -1 for any.", text,
                       ANY_TAG - 1);
    goal_next_word(&reader->words);
    return TORUS_OK;
}

static torus_status read_options(struct reader *reader, const char *form, struct step *step)
{
    for (int64_t value = 0;;) {
        if (step->kind != STEP_CALC && skip(reader, "tag")) {
            TRY(read_tag(reader, form, &step->tag));
        } else if (skip(reader, "cpu")) {
            TRY(read_number(reader, "cpu", 0, UINT16_MAX, form, &value));
            step->cpu = (uint16_t)value;
        } else if (skip(reader, "nic")) {
            TRY(read_number(reader, "nic", 0, UINT16_MAX, form, &value));
        } else {
            return TORUS_OK;
        }
    }
}

static torus_status read_transfer(struct reader *reader, struct step *step)
{
    bool sends = step->kind == STEP_SEND;
    const char *form = sends ? "l1: send 240b to 1 tag 0" : "l1: recv 240b from 0 tag 0";
    int64_t peer = ANY;
    TRY(read_number(reader, "the size", 0, MAX_MESSAGE_BYTES, form, &step->size));
    TRY(expect(reader, "b", form));
    TRY(expect(reader, sends ? "to" : "from", form));
    if (sends || !skip_wildcard(reader)) {
        TRY(read_number(reader, "rank", 0, MAX_RANKS - 1, form, &peer));
        TRY(check_rank(reader, peer));
    }
    step->peer = (uint32_t)peer;
    return read_options(reader, form, step);
}

static torus_status read_calc(struct reader *reader, struct step *step)
{
    const char *form = "l1: calc 1000";
    double clock_mhz = reader->schedule->placement.network->clock_mhz;
    TRY(read_number(reader, "calc", 0, MAX_CYCLE, form, &step->size));
    if (clock_mhz > 0)
        step->size = llround((double)step->size * clock_mhz / 1000);
    reader->cycles_in_all += (double)step->size;
    if (reader->cycles_in_all > MOST_CYCLES_IN_ALL)
        return failure(TORUS_BAD_INPUT, "the calcs add up to over %g cycles\n  Shorten them.",
                       MOST_CYCLES_IN_ALL);
    return read_options(reader, form, step);
}

static bool is_at_step(const struct reader *reader)
{
    return is_at(reader, "send") || is_at(reader, "recv") || is_at(reader, "calc");
}

static torus_status read_step(struct reader *reader, uint32_t *index)
{
    if (!is_at_step(reader))
        return refuse_word(reader, "send, recv or calc", "l1: send 240b to 1");
    if (reader->schedule->step_count == MAX_STEPS)
        return failure(TORUS_BAD_INPUT, "a schedule holds at most %d steps", MAX_STEPS);
    TRY(check_rank(reader, reader->rank));
    struct step step = {.rank = reader->rank,
                        .line = (uint32_t)reader->words.lines.number,
                        .times = 1,
                        .kind = is_at(reader, "send")   ? STEP_SEND
                                : is_at(reader, "recv") ? STEP_RECV
                                                        : STEP_CALC};
    goal_next_word(&reader->words);
    TRY(step.kind == STEP_CALC ? read_calc(reader, &step) : read_transfer(reader, &step));
    *index = schedule_add(reader->schedule, step);
    return TORUS_OK;
}

static int compare_labels(const void *one, const void *other)
{
    return strcmp(((const struct label_entry *)one)->name,
                  ((const struct label_entry *)other)->name);
}

static torus_status read_label(struct reader *reader, struct label_entry **label)
{
    if (reader->words.kind != WORD_NAME)
        return refuse_word(reader, "a label", "l2 requires l1");
    size_t size = strlen(reader->words.text) + 1;
    struct label_entry *made = malloc(sizeof *made + size);
    if (!made)
        return out_of_memory();
    *made = (struct label_entry){memcpy(made + 1, reader->words.text, size), NO_KEY};
    struct label_entry **found = tsearch(made, &reader->labels, compare_labels);
    if (!found || *found != made)
        free(made);
    if (!found)
        return out_of_memory();
    *label = *found;
    goal_next_word(&reader->words);
    return TORUS_OK;
}

static torus_status read_statement(struct reader *reader)
{
    if (is_at_step(reader))
        return read_step(reader, &(uint32_t){0});
    struct label_entry *label = NULL;
    TRY(read_label(reader, &label));
    if (skip(reader, ":")) {
        if (label->step != NO_KEY)
            return failure(TORUS_BAD_INPUT,
                           "rank %" PRIu32 " has two steps labelled %s\n  Rename one.",
                           reader->rank, label->name);
        return read_step(reader, &label->step);
    }
    struct mention mention = {label, NULL, is_at(reader, "irequires"), reader->words.lines.number};
    if (!skip(reader, "requires") && !skip(reader, "irequires"))
        return refuse_word(reader, "a colon, requires or irequires",
                           "l1: calc 1000, or l2 requires l1; a } ends the rank");
    TRY(read_label(reader, &label));
    mention.on = label;
    if (reader->schedule->dependency_list.size / sizeof(struct dependency) +
            reader->mentions.size / sizeof mention >=
        MAX_DEPENDENCIES)
        return failure(TORUS_BAD_INPUT, "a schedule holds at most %d dependencies",
                       MAX_DEPENDENCIES);
    bytes_add(&reader->mentions, &mention, sizeof mention);
    return reader->mentions.incomplete ? out_of_memory() : TORUS_OK;
}

static torus_status end_block(struct reader *reader)
{
    const struct mention *mentions = (const struct mention *)reader->mentions.data;
    for (size_t at = 0; at < reader->mentions.size / sizeof *mentions; at++) {
        struct mention mention = mentions[at];
        const struct label_entry *lacking =
            mention.step->step == NO_KEY ? mention.step : mention.on;
        if (lacking->step == NO_KEY) {
            reader->words.lines.number = mention.line;
            return failure(TORUS_BAD_INPUT,
                           "rank %" PRIu32 " has no step labelled %s\n"
                           "  A label counts within its rank, and so does its letter case.",
                           reader->rank, lacking->name);
        }
        schedule_depend(reader->schedule,
                        (struct dependency){mention.step->step, mention.on->step,
                                            mention.on_start ? ON_START : ON_END});
    }
    reader->mentions.size = 0;
    tdestroy(reader->labels, free);
    reader->labels = NULL;
    return TORUS_OK;
}

static torus_status read_block(struct reader *reader)
{
    const char *form = "rank 0 {";
    int64_t rank = 0;
    TRY(expect(reader, "rank", form));
    TRY(read_number(reader, "rank", 0, reader->ranks - 1, form, &rank));
    if (reader->has_block[rank])
        return failure(TORUS_BAD_INPUT, "rank %" PRId64 " has a block already\n  Join the two.",
                       rank);
    reader->has_block[rank] = true;
    reader->rank = (uint32_t)rank;
    skip_empty_lines(reader);
    TRY(expect(reader, "{", form));
    for (skip_empty_lines(reader); !is_at(reader, "}"); skip_empty_lines(reader)) {
        if (reader->words.kind == WORD_FILE_END)
            return failure(TORUS_BAD_INPUT,
                           "the file ends within the block of rank %" PRId64
                           "\n  Close it with }, or see whether the file was cut short.",
                           rank);
        TRY(read_statement(reader));
        if (reader->words.kind != WORD_LINE_END && !is_at(reader, "}"))
            return refuse_word(reader, "the end of the line", "one step or dependency a line");
    }
    TRY(end_block(reader));
    goal_next_word(&reader->words);
    return TORUS_OK;
}

/* What stands above num_ranks is a title. */
static torus_status read_rank_count(struct reader *reader)
{
    const char *form = "num_ranks 4";
    while (!is_at(reader, "num_ranks") && !is_at(reader, "{") &&
           reader->words.kind != WORD_FILE_END)
        goal_next_word(&reader->words);
    TRY(expect(reader, "num_ranks", form));
    TRY(read_number(reader, "num_ranks", 1, MAX_RANKS, form, &reader->ranks));
    if (reader->ranks > reader->schedule->placement.ranks)
        return check_rank(reader, reader->ranks - 1);
    reader->has_block = calloc((size_t)reader->ranks, sizeof *reader->has_block);
    return reader->has_block ? TORUS_OK : out_of_memory();
}

static torus_status read_file(struct reader *reader)
{
    goal_next_word(&reader->words);
    TRY(read_rank_count(reader));
    for (skip_empty_lines(reader); reader->words.kind != WORD_FILE_END; skip_empty_lines(reader))
        TRY(read_block(reader));
    if (reader->schedule->step_count == 0 && reader->words.lines.status == TORUS_OK)
        return failure(TORUS_BAD_INPUT,
                       "the schedule has no steps\n  Give a rank a send or a calc.");
    return TORUS_OK;
}

torus_status goal_read(struct schedule *schedule)
{
    struct reader reader = {.schedule = schedule};
    struct lines *lines = &reader.words.lines;
    TRY(lines_open(lines, schedule->path, "schedule"));
    torus_status status = read_file(&reader);
    if (lines->status != TORUS_OK)
        fail_report("%s", reader.words.trouble);
    else if (status != TORUS_OK)
        lines_fail(lines, status);
    tdestroy(reader.labels, free);
    bytes_release(&reader.mentions);
    free(reader.has_block);
    return lines_close(lines);
}
