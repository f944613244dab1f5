/* The routing rules of route.h, in words. */
#include <inttypes.h>

#include "model/router/explain.h"

const char *rules_for_vc(const struct rules *rules, unsigned vc)
{
    if (!vc_is_dynamic((int)vc))
        return "R4";
    if (rules->in_order)
        return rules->policy == POLICY_OODET ? "V4" : "V3";
    return rules->class_vcs ? "R3, A7, V2" : "R3, A7";
}

static void explain_busy(const struct rules *rules, const struct router *router, unsigned number,
                         FILE *text)
{
    const struct target *target = &router->targets[number];
    fputs(target_label(number).text, text);
    if (target->free_from == NEVER)
        fprintf(text, " has fewer than %d free tokens in its replay buffer (SPEC K7)", rules->slot);
    else
        fprintf(text, " is %s, and can start no packet before cycle %" PRId64 " (SPEC %s)",
                target->claimed ? "claimed for an acknowledgement or a retransmission" : "busy",
                target->free_from + rules->start_delay, target->claimed ? "K6" : "A2");
}

static void name_bubble_move(const struct head *head, struct pick pick, FILE *text)
{
    unsigned from = head->source / 2;
    unsigned to = pick.target / 2U;
    if (!is_port(head->source))
        fputs("injection", text);
    else if (from != to)
        fprintf(text, "a turn from %c to %c", "XYZ"[from], "XYZ"[to]);
    else if (head->vc != pick.next_vc)
        fprintf(text, "a change from VC %u", head->vc);
    else
        fputs("going straight on", text);
}

static void explain_lack(const struct rules *rules, const struct head *head, struct pick pick,
                         FILE *text)
{
    const struct target *target = &head->router->targets[pick.target];
    struct label name = target_label(pick.target);
    if (!is_port(pick.target)) {
        fprintf(text, "%s needs %d tokens, had %d (SPEC R2)", name.text, pick.needed,
                target->tokens[0]);
    } else if (pick.next_vc == ANY_DYNAMIC_VC) {
        fprintf(text, "%s needs a room of %d, had %u (SPEC V4)", name.text, pick.needed,
                bid_room(target->roomiest_vc));
    } else {
        name_bubble_move(head, pick, text);
        fprintf(text, " needs %d tokens, had %d on %s, %s (SPEC %s", pick.needed,
                target->tokens[pick.next_vc], name.text, vc_label(pick.next_vc).text,
                pick.needed > rules->slot ? "T2" : "T1");
        if (vc_is_dynamic(pick.next_vc))
            fprintf(text, ", %s", rules_for_vc(rules, pick.next_vc));
        fputc(')', text);
    }
}

static void explain_target(const struct rules *rules, const struct head *head, struct pick pick,
                           FILE *text)
{
    if (head->router->targets[pick.target].free_from > head->now)
        explain_busy(rules, head->router, pick.target, text);
    else if (!has_tokens(rules, head->router, pick))
        explain_lack(rules, head, pick, text);
    else
        fprintf(text, "it may not join the flagged ring of %s, as it is not starved (SPEC S6)",
                target_label(pick.target).text);
}

/* Names the rule that refuses a free port which has room by SPEC T7 alone. */
static void explain_withheld_room(const struct rules *rules, const struct head *head, unsigned port,
                                  FILE *text)
{
    const struct target *target = &head->router->targets[port];
    const char *name = port_name((int)port);
    unsigned vc_class = head->packet->vc_class;
    if (target->free_from > head->now || bid_room(target->roomiest_vc) == 0)
        return;
    if (bid_room(roomiest_vc(rules, target, vc_class)) == 0)
        fprintf(text, "%s has no room in class %u (SPEC V2), ", name, vc_class);
    else if (is_reserved(rules, head->router, port))
        fprintf(text, "%s is reserved for a starved head (SPEC S6), ", name);
    else if (room_needed(rules, head, port) == MAX_ROOM)
        fprintf(text, "%s is deferred and has no empty VC (SPEC O1), ", name);
    else
        fprintf(text, "merging into %s needs a room of %d (SPEC O2), ", name, MERGE_ROOM);
}

static void explain_adaptive_ports(const struct rules *rules, const struct head *head, FILE *text)
{
    uint64_t ports = adaptive_ports(rules, &head->packet->header);
    if (!ports)
        return;
    fprintf(text, "no port of %s is free with room (SPEC R3), ", hints_label((unsigned)ports).text);
    while (ports)
        explain_withheld_room(rules, head, take_lowest(&ports), text);
    fputs("and ", text);
}

/* If the head lacked tokens, and the count has since changed: a clause that says so. */
static void explain_late_tokens(const struct rules *rules, const struct head *head,
                                const struct router *present, FILE *text)
{
    struct pick pick = last_resort(rules, head);
    if (!is_port(pick.target) || pick.next_vc == ANY_DYNAMIC_VC ||
        has_tokens(rules, head->router, pick))
        return;
    int tokens = present->targets[pick.target].tokens[pick.next_vc];
    if (tokens != head->router->targets[pick.target].tokens[pick.next_vc])
        fprintf(text, "; that was in cycle %" PRId64 ", when it chose, and the VC has %d now",
                head->now, tokens);
}

bool explain_refusal(const struct rules *rules, const struct head *head,
                     const struct router *present, FILE *text)
{
    struct pick lacking;
    switch (route(rules, head, &lacking)) {
    case NOT_REFUSED:
        return false;
    case REFUSED_FROZEN:
        fputs("waits: allocation is frozen until a starved head takes its reserved port (SPEC S6)",
              text);
        break;
    case REFUSED_TRANSFER:
        fprintf(text, "waits: every transfer of %s is busy (SPEC A2)",
                source_label(head->source).text);
        break;
    case REFUSED_COPY_ROOM:
        fputs("waits: it must leave a copy (SPEC C2), and ", text);
        explain_target(rules, head, lacking, text);
        break;
    case REFUSED_RING:
    case REFUSED_TARGETS:
        fputs("waits: ", text);
        explain_adaptive_ports(rules, head, text);
        explain_target(rules, head, lacking, text);
        break;
    }
    if (present)
        explain_late_tokens(rules, head, present, text);
    return true;
}
