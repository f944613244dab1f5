/* Puts the packets of a trace or a schedule together into messages, and measures those. */
#ifndef TORUS_HOSTS_ASSEMBLY_H
#define TORUS_HOSTS_ASSEMBLY_H

#include "model/hosts/workload.h"

/* The terms of a message's time. */
enum { TERM_ONE, TERM_HOPS, TERM_BYTES, TERMS };

/* Those of parts add up. */
struct message_tally {
    int64_t count, bytes, hop_bytes, longest_time;
    __uint128_t time;
    double products[TERMS][TERMS + 1]; /* for pingpong: each term times each, and times the time */
};

/* For a packet with an envelope, at its destination. Gives whether it was its message's last. */
bool assembly_add(struct workload *workload, const struct packet *packet, int hops, int64_t cycle);

void message_tally_add(struct message_tally *sum, const struct message_tally *more);
struct message_results message_tally_results(const struct message_tally *tally);

#endif
