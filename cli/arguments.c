#include "cli/arguments.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "model/settings/topologies.h"
#include "model/settings/values.h"
#include "util/fail.h"
#include "util/words.h"

/* What getopt_long gives for an operand, and for flag 0. */
enum { OPERAND = 1, FIRST_FLAG = 256 };

#define IN(name) .field = offsetof(struct request, name)

struct flag flag_at(int index)
{
    static const struct flag own[OWN_FLAGS] = {
        {"config", "FILE", "Read settings from lines of key = value; flags win", TAKES_CONFIG,
         IN(config)},
        {"json", NULL, "Print the results as one JSON object", TAKES_JSON, IN(json)},
        {"from", "X,Y,Z", "The packet's source", TAKES_ENDS, IN(from)},
        {"to", "X,Y,Z", "The packet's destination", TAKES_ENDS, IN(to)},
        {"vary", "KEY=VALUES",
         "Vary a setting over a list (on,off) or a range (0.1:1.0:0.1); load=auto "
         "finds saturation. May be repeated",
         TAKES_SWEEP, IN(varied)},
        {"area", NULL, "Synthesize each router, and mark the front of area against throughput",
         TAKES_SWEEP, IN(area)},
        {"seeds", "N",
         "Make N runs in parallel, each with a random network and work for the "
         "settings not given, and make the first failure small",
         TAKES_SEEDS, IN(seeds)},
        {"coverage", NULL,
         "Report the RTL's lines, cover points and toggles that were reached, "
         "and write coverage.dat",
         TAKES_COVERAGE, IN(coverage)},
        {"dot", "FILE", "Draw the topologies in a file for Graphviz", TAKES_TOPOLOGIES, IN(dot)},
        {"embed", "NAME:SIZE",
         "Lay a ring, mesh or torus into each hypercube by Gray code, for its "
         "dilation and congestion",
         TAKES_TOPOLOGIES, IN(embed)},
        {"scope", "PATH",
         "Check only the routers at or inside this scope of the dump. May be repeated", TAKES_DUMP,
         IN(scopes)},
        {"allow-missing-beats", NULL,
         "Accept a packet that is cut short on a link, from a bench that raises FRAMING on purpose",
         TAKES_DUMP, IN(allow_missing_beats)},
        {"inputs-before-edge", "LIST",
         "The inputs that the bench sets just before a clock edge, in its time step: all, none, or "
         "some of reset,links,fifos,registers",
         TAKES_DUMP, IN(inputs_before_edge)},
        {"help", NULL, "List the command's flags", TAKES_HELP, IN(help)},
    };
    if (index < OWN_FLAGS)
        return own[index];
    const struct setting *setting = &setting_table[index - OWN_FLAGS];
    struct flag flag = {"", setting->placeholder, setting->help, .setting = setting};
    snprintf(flag.name, sizeof flag.name, "%s", setting->key);
    for (char *at = flag.name; (at = strchr(at, '_'));)
        *at = '-';
    return flag;
}

bool flag_applies(const struct flag *flag, const struct command *command)
{
    if (flag->setting && flag->setting->is_for_one_run && command->takes & TAKES_SWEEP)
        return false;
    return flag->setting ? flag->setting->commands & command->settings
                         : flag->taken_as & command->takes;
}

struct phrase flag_commands(const struct flag *flag)
{
    struct phrase list = {""};
    for (const struct command *command = commands; command->name; command++)
        if (flag_applies(flag, command))
            APPEND(list.text, "%s%s", *list.text ? ", " : "", command->name);
    return list;
}

static torus_status refuse_unknown(const struct command *command, const struct flag *flags,
                                   const char *word)
{
    int length = (int)strcspn(word, "=");
    struct label typed = label_of("%.*s", length, word);
    struct suggestion nearest = {.typed = typed.text + strspn(typed.text, "-")};
    for (int index = 0; index < FLAG_COUNT; index++)
        if (flag_applies(&flags[index], command))
            suggestion_offer(&nearest, flags[index].name);
    if (nearest.name)
        return failure(TORUS_BAD_INPUT, "unknown flag %.*s\n  Did you mean --%s?", length, word,
                       nearest.name);
    return failure(TORUS_BAD_INPUT, "unknown flag %.*s\n  torus %s --help lists the flags.", length,
                   word, command->name);
}

static torus_status refuse_misplaced(const struct command *command, const struct flag *flag)
{
    if (flag->setting == setting_find("topology"))
        return failure(TORUS_BAD_INPUT,
                       "--topology does not apply to %s, as it has no RTL\n  " TOPOLOGY_REMEDY,
                       command->name);
    return failure(TORUS_BAD_INPUT, "--%s does not apply to %s\n  It is a flag of: %s.", flag->name,
                   command->name, flag_commands(flag).text);
}

/* getopt_long takes any unique abbreviation, but a flag added later would break a script's. */
static bool spells_out(const char *word, const struct flag *flag)
{
    size_t length = strlen(flag->name);
    return strcspn(word, "=") == 2 + length && strncmp(word + 2, flag->name, length) == 0;
}

static torus_status refuse_bare(const struct flag *flag)
{
    if (flag->setting && flag->setting->choices)
        return failure(TORUS_BAD_INPUT, "--%s needs a value\n  Follow it with %s.", flag->name,
                       value_range(flag->setting).text);
    return failure(TORUS_BAD_INPUT, "--%s needs a value\n  Write --%s %s.", flag->name, flag->name,
                   flag->placeholder);
}

static torus_status take_flag(const struct command *command, const struct flag *flag,
                              const char *word, struct request *request)
{
    void *field = (char *)request + flag->field;
    bool attached = strchr(word, '=');
    if (!flag->placeholder && attached)
        return failure(TORUS_BAD_INPUT, "--%s takes no value", flag->name);
    if (flag->placeholder && (!optarg || (!attached && strncmp(optarg, "--", 2) == 0)))
        return refuse_bare(flag);
    if (flag->setting && command->takes & TAKES_TOPOLOGIES)
        return topo_add(request, flag->setting->key, optarg);
    if (flag->setting)
        return torus_config_set(request->config, flag->setting->key, optarg);
    if (field == &request->config)
        return torus_config_load(request->config, optarg);
    if (field == request->varied) {
        if (request->varied_count == MAX_AXES)
            return failure(TORUS_BAD_INPUT, "a sweep varies at most %d settings", MAX_AXES);
        field = &request->varied[request->varied_count++];
    }
    if (field == request->scopes) {
        if (request->scope_count == MAX_SCOPES)
            return failure(
                TORUS_BAD_INPUT,
                "--scope may be given %d times at most\n  Name a scope around the routers.",
                MAX_SCOPES);
        field = &request->scopes[request->scope_count++];
    }
    if (flag->placeholder)
        *(const char **)field = optarg;
    else
        *(bool *)field = true;
    return TORUS_OK;
}

static torus_status refuse_surplus(const struct command *command, const char *word)
{
    bool is_settings = has_ending(word, ".ini") && (command->takes & TAKES_CONFIG);
    bool is_trace =
        (has_ending(word, ".csv") || has_ending(word, ".goal")) && (command->settings & FOR_RUNS);
    if (is_settings || is_trace)
        return failure(TORUS_BAD_INPUT, "unexpected argument %s\n  Did you mean --%s %s?", word,
                       is_trace ? "trace" : "config", word);
    return failure(TORUS_BAD_INPUT, "unexpected argument %s\n  Usage: torus %s %s", word,
                   command->name, command->usage);
}

/* A command's usage begins with the name of its first operand. */
static torus_status refuse_missing(const struct command *command)
{
    const char *name = command->usage;
    return failure(TORUS_BAD_INPUT,
                   "%s needs the argument %.*s\n  Usage: torus %s %s\n  For example: %s",
                   command->name, (int)strcspn(name, " "), name, command->name, command->usage,
                   command->example);
}

static torus_status take_operand(const struct command *command, const char *word, int *count,
                                 struct request *request)
{
    if (command->takes & TAKES_TOPOLOGIES)
        return topo_add(request, "topology", word);
    if (*count == command->operands)
        return refuse_surplus(command, word);
    request->operands[(*count)++] = word;
    return TORUS_OK;
}

torus_status arguments_parse(const struct command *command, int argc, char **argv,
                             struct request *request)
{
    struct flag flags[FLAG_COUNT];
    struct option options[FLAG_COUNT + 1] = {0};
    for (int index = 0; index < FLAG_COUNT; index++) {
        flags[index] = flag_at(index);
        int value = flags[index].placeholder ? required_argument : no_argument;
        options[index] = (struct option){flags[index].name, value, NULL, FIRST_FLAG + index};
    }

    int operands = 0;
    while (!request->help) {
        const char *word = argv[optind];
        int found = getopt_long(argc, argv, "-:h", options, NULL);
        int index = (found == '?' || found == ':' ? optopt : found) - FIRST_FLAG;
        if (found == -1)
            break;
        if (found == OPERAND)
            TRY(take_operand(command, word, &operands, request));
        else if (found == 'h' && strcmp(word, "-h") == 0)
            request->help = true;
        else if (index < 0 || !spells_out(word, &flags[index]))
            return refuse_unknown(command, flags, word);
        else if (!flag_applies(&flags[index], command))
            return refuse_misplaced(command, &flags[index]);
        else
            TRY(take_flag(command, &flags[index], word, request));
    }
    if (request->help)
        return TORUS_OK;
    for (; optind < argc; optind++)
        TRY(take_operand(command, argv[optind], &operands, request));
    return operands == 0 && command->operands > 0 ? refuse_missing(command) : TORUS_OK;
}
