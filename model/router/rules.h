/* The settings in the form that the stages look up. */
#ifndef TORUS_ROUTER_RULES_H
#define TORUS_ROUTER_RULES_H

#include "model/common/registers.h"

struct rules {
    int64_t chunk_beats;
    int64_t present_delay; /* SPEC L3, I3, Q1 */
    int64_t start_delay;   /* from the choose stage (SPEC A1, Q2) */
    int64_t start_lag; /* the start stage comes after the grant stage, and so may be this late */
    int64_t arrival_delay; /* from a start until the packet is present next door (SPEC L3) */
    int64_t refund_delay;  /* from a start until its refund counts (SPEC T6) */
    unsigned transfers;
    unsigned priority_source;
    unsigned priority_target;
    unsigned group_offset; /* from a reception FIFO of group 0 to that of group 1 (SPEC R2) */
    unsigned inject_share;
    unsigned classes;     /* into which the policy sorts packets */
    unsigned dynamic_vcs; /* a set */
    unsigned class_vcs;   /* in each class, if there are several (SPEC V2); else 0 */
    unsigned wide_vcs;    /* the count of VC numbers under voqnet (SPEC V5); else 0 */
    unsigned wide_ports;  /* PORTS under voqnet, else 0: one comparison, and a predictable one */
    enum vc_policy policy;
    enum break_rule break_rule;
    unsigned age_step_bits; /* the logarithm of a step (SPEC E1) */
    uint8_t slot;           /* the tokens of a full packet */
    bool has_ages;
    bool prefers_straight; /* SPEC Q5 */
    bool cuts_through;     /* SPEC Q4 */
    bool adaptive;         /* SPEC R3 applies */
    bool in_order;         /* SPEC V3 */
    bool restricts_room;   /* SPEC O1, O2 or V2 can apply */
    bool classifies_each_hop;
    bool deposit;
    bool reliable;
    uint8_t escape_port[1 << PORTS];    /* by hints (SPEC R4) */
    uint8_t deferred_ports[1 << PORTS]; /* by hints (SPEC O1) */
    uint8_t merging_ports[MAX_SOURCES]; /* by source (SPEC O2) */
    uint8_t room[UINT8_MAX + 1];        /* by a VC's tokens (SPEC T7) */
    uint8_t reception[MAX_SOURCES];     /* by source (SPEC R2) */
};

struct rules rules_of(const struct network_settings *settings);

/* Takes on ORDER, ZONES and INJECT_SHARE, which all routers of a network have alike. */
void rules_follow_registers(struct rules *rules, const struct boot_registers *boot);

static inline bool is_bubble_vc(const struct rules *rules, unsigned vc)
{
    return rules->in_order | !vc_is_dynamic((int)vc);
}

/* SPEC E1, modulo AGE_CLOCK_STEPS. The tools' boot takes a cycle for each register. */
static inline unsigned age_clock(const struct rules *rules, int64_t cycle)
{
    return (unsigned)((cycle + BOOT_REGISTERS) >> rules->age_step_bits);
}

#endif
