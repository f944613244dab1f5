#include "model/router/rules.h"

#include "model/common/policy.h"
#include "model/router/header_check.h"
#include "model/router/router.h"

enum { Y_BEFORE_X = 1, Z_BEFORE_X = 2, Z_BEFORE_Y = 4 }; /* REG_ORDER */

static unsigned hints_in(unsigned hints, unsigned dimension)
{
    return hints & 3U << 2 * dimension;
}

/* SPEC R4 */
static uint8_t escape_port(uint32_t order, unsigned hints)
{
    unsigned x = hints_in(hints, 0);
    unsigned y = hints_in(hints, 1);
    unsigned z = hints_in(hints, 2);
    if (x && !(y && order & Y_BEFORE_X) && !(z && order & Z_BEFORE_X))
        return (uint8_t)lowest(x);
    if (y && !(z && order & Z_BEFORE_Y))
        return (uint8_t)lowest(y);
    return (uint8_t)lowest(z ? z : hints);
}

/* SPEC O1 */
static uint8_t deferred_ports(const struct boot_registers *boot, unsigned hints)
{
    unsigned ports = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
        for (uint64_t longer = register_byte(boot, REG_ZONES, dimension); longer;)
            if (hints_in(hints, take_lowest(&longer)))
                ports |= hints_in(hints, dimension);
    return (uint8_t)ports;
}

/* SPEC O2 */
static uint8_t merging_ports(const struct boot_registers *boot, unsigned input)
{
    unsigned ports = 0;
    for (uint64_t longer = register_byte(boot, REG_ZONES, input / 2); longer;)
        ports |= 3U << 2 * take_lowest(&longer);
    return (uint8_t)ports;
}

static void add_vcs(struct rules *rules, const struct network_settings *settings)
{
    const struct hardware *hardware = &settings->hardware;
    int classes = policy_classes(settings);
    rules->policy = (enum vc_policy)hardware->vc_policy;
    rules->in_order = hardware_routes_in_order(hardware);
    rules->adaptive = !rules->in_order && hardware->dynamic_vcs > 0;
    rules->classes = (unsigned)classes;
    rules->classifies_each_hop = rules->policy == POLICY_IODET || rules->policy == POLICY_VOQSW;
    if (rules->policy == POLICY_VOQNET) {
        rules->wide_vcs = (unsigned)classes + PRIORITY_VC;
        rules->wide_ports = PORTS;
        return;
    }
    if (rules->policy == POLICY_XORADAP && classes > 1)
        rules->class_vcs = (unsigned)(hardware->dynamic_vcs / classes);
    for (int index = 0; index < hardware->dynamic_vcs; index++)
        rules->dynamic_vcs |= 1U << dynamic_vc_number(index);
}

/* SPEC R2 */
static void add_reception(struct rules *rules, int fifos)
{
    rules->priority_target = PORTS + (unsigned)fifos;
    rules->group_offset = fifos > PORTS ? PORTS : 0;
    for (int source = 0; source < MAX_SOURCES; source++) {
        int number = source < PORTS ? source : source - PORTS;
        rules->reception[source] = (uint8_t)(PORTS + number % (fifos > PORTS ? PORTS : fifos));
    }
}

struct rules rules_of(const struct network_settings *settings)
{
    const struct hardware *hardware = &settings->hardware;
    struct rules rules = {
        .chunk_beats = hardware_beats(hardware, 1),
        .present_delay = hardware_present_delay(hardware),
        .start_delay = hardware_start_delay(hardware),
        .start_lag = hardware_is_short(hardware),
        .arrival_delay =
            hardware_hop_cycles(hardware, settings->link_delay) - hardware_start_delay(hardware),
        .refund_delay = settings->link_delay + 1,
        .transfers = (unsigned)hardware->transfers,
        .priority_source = PORTS + (unsigned)hardware->inject_fifos,
        .break_rule = settings->break_rule,
        .age_step_bits = lowest((unsigned)hardware_age_step(hardware)),
        .slot = (uint8_t)hardware->max_chunks,
        .has_ages = hardware_has_ages(hardware),
        .prefers_straight = hardware_is_short(hardware),
        .cuts_through = settings->cuts_through,
        .deposit = hardware->deposit,
        .reliable = hardware->reliable,
    };
    for (int tokens = 0; tokens < hardware->buffer_tokens; tokens++)
        rules.room[tokens] = (uint8_t)earlier(tokens / rules.slot, MAX_ROOM - 1);
    rules.room[hardware->buffer_tokens] = MAX_ROOM;
    add_vcs(&rules, settings);
    add_reception(&rules, hardware->receive_fifos);
    return rules;
}

void rules_follow_registers(struct rules *rules, const struct boot_registers *boot)
{
    for (unsigned hints = 1; hints < 1U << PORTS; hints++) {
        rules->escape_port[hints] = escape_port(boot->value[REG_ORDER], hints);
        rules->deferred_ports[hints] = deferred_ports(boot, hints);
    }
    for (unsigned input = 0; input < PORTS; input++)
        rules->merging_ports[input] = merging_ports(boot, input);
    rules->restricts_room = rules->class_vcs || boot->value[REG_ZONES];
    rules->inject_share = boot->value[REG_INJECT_SHARE] & SHARE_MASK;
}
