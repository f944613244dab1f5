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

struct flag flag_at(int index)
{
    static const struct flag own[OWN_FLAGS] = {
        [FLAG_CONFIG] = {"config", "FILE", "Read settings from lines of key = value; flags win",
                         NULL, TAKES_CONFIG},
        [FLAG_JSON] = {"json", NULL, "Print the results as one JSON object", NULL, TAKES_JSON},
        [FLAG_FROM] = {"from", "X,Y,Z", "The packet's source", NULL, TAKES_ENDS},
        [FLAG_TO] = {"to", "X,Y,Z", "The packet's destination", NULL, TAKES_ENDS},
        [FLAG_VARY] = {"vary", "KEY=VALUES",
                       "Vary a setting over a list (on,off) or a range (0.1:1.0:0.1); load=auto "
                       "finds saturation. May be repeated",
                       NULL, TAKES_SWEEP},
        [FLAG_AREA] = {"area", NULL,
                       "Synthesize each router, and mark the front of area against throughput",
                       NULL, TAKES_SWEEP},
        [FLAG_SEEDS] = {"seeds", "N",
                        "Make N runs in parallel, each with a random network and work for the "
                        "settings not given, and make the first failure small",
                        NULL, TAKES_SEEDS},
        [FLAG_COVERAGE] = {"coverage", NULL,
                           "Report the RTL's lines, cover points and toggles that were reached, "
                           "and write coverage.dat",
                           NULL, TAKES_COVERAGE},
        [FLAG_DOT] = {"dot", "FILE", "Draw the topologies in a file for Graphviz", NULL,
                      TAKES_TOPOLOGIES},
        [FLAG_EMBED] = {"embed", "NAME:SIZE",
                        "Lay a ring, mesh or torus into each hypercube by Gray code, for its "
                        "dilation and congestion",
                        NULL, TAKES_TOPOLOGIES},
        [FLAG_HELP] = {"help", NULL, "List the command's flags", NULL, TAKES_HELP},
    };
    if (index < OWN_FLAGS)
        return own[index];
    const struct setting *setting = &setting_table[index - OWN_FLAGS];
    struct flag flag = {"", setting->placeholder, setting->help, setting, 0};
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

struct command_list flag_commands(const struct flag *flag)
{
    struct command_list list = {""};
    for (const struct command *command = commands; command->name; command++) {
        size_t length = strlen(list.text);
        if (flag_applies(flag, command))
            snprintf(list.text + length, sizeof list.text - length, "%s%s", length ? ", " : "",
                     command->name);
    }
    return list;
}

static torus_status refuse_unknown(const struct command *command, const struct flag *flags,
                                   const char *word)
{
    struct label typed;
    int length = (int)strcspn(word, "=");
    snprintf(typed.text, sizeof typed.text, "%.*s", length, word);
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

static torus_status take_flag(const struct command *command, const struct flag *flags, int index,
                              const char *word, struct request *request)
{
    const struct flag *flag = &flags[index];
    bool attached = strchr(word, '=');
    if (!flag->placeholder && attached)
        return failure(TORUS_BAD_INPUT, "--%s takes no value", flag->name);
    if (flag->placeholder && (!optarg || (!attached && strncmp(optarg, "--", 2) == 0)))
        return refuse_bare(flag);
    switch (index) {
    case FLAG_CONFIG:
        return torus_config_load(request->config, optarg);
    case FLAG_JSON:
        request->json = true;
        return TORUS_OK;
    case FLAG_FROM:
        request->from = optarg;
        return TORUS_OK;
    case FLAG_TO:
        request->to = optarg;
        return TORUS_OK;
    case FLAG_VARY:
        if (request->varied_count == MAX_VARIED)
            return failure(TORUS_BAD_INPUT, "a sweep varies at most %d settings", MAX_VARIED);
        request->varied[request->varied_count++] = optarg;
        return TORUS_OK;
    case FLAG_AREA:
        request->area = true;
        return TORUS_OK;
    case FLAG_SEEDS:
        request->seeds = optarg;
        return TORUS_OK;
    case FLAG_COVERAGE:
        request->coverage = true;
        return TORUS_OK;
    case FLAG_DOT:
        request->dot = optarg;
        return TORUS_OK;
    case FLAG_EMBED:
        request->embed = optarg;
        return TORUS_OK;
    case FLAG_HELP:
        request->help = true;
        return TORUS_OK;
    default:
        if (command->takes & TAKES_TOPOLOGIES)
            return topo_add(request, flag->setting->key, optarg);
        return torus_config_set(request->config, flag->setting->key, optarg);
    }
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

/* A command's usage begins with the names of its operands. */
static torus_status refuse_missing(const struct command *command, int operand)
{
    const char *name = command->usage;
    while (operand-- > 0)
        name += strcspn(name, " ") + 1;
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
            TRY(take_flag(command, flags, index, word, request));
    }
    if (request->help)
        return TORUS_OK;
    for (; optind < argc; optind++)
        TRY(take_operand(command, argv[optind], &operands, request));
    if (operands < command->operands)
        return refuse_missing(command, operands);
    return TORUS_OK;
}
