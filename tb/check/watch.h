/* What the checkers know, shared among their files. */
#ifndef TORUS_TB_CHECK_WATCH_H
#define TORUS_TB_CHECK_WATCH_H

#include "model/faults/noise.h"
#include "tb/check/checkers.h"
#include "tb/check/tracking.h"

/* The packet that is passing one link or one reception port. */
struct stream {
    int filled;              /* bytes so far; 0 between packets */
    struct tracked *tracked; /* known once its id has passed */
    struct packet_contents expected;
    int64_t first_cycle;
    uint8_t front[MAX_LINK_BYTES];
};

/* One direction of a reliable link. */
struct frames {
    unsigned kind; /* of the frame that is passing */
    int filled;
    uint8_t bytes[MAX_FRAME_BYTES];
    int64_t gap_end;
    int oldest, next;                  /* sequence numbers: the first not acknowledged, not sent */
    uint64_t hashes[SEQUENCE_NUMBERS]; /* of each packet's first sending */
    uint8_t counts[MAX_VCS];           /* in the latest acknowledgement */
};

struct link {
    struct stream stream;
    struct frames *frames; /* NULL on a direct link */
    int neighbor;
    int tokens[MAX_VCS]; /* a refund counts as soon as it leaves the neighbour */

    /* At the first beat of what is passing */
    int64_t first_cycle;
    int tokens_before[MAX_VCS];

    struct tracked departed; /* the stream's packet, which may since have left the part */
};

struct inject_fifo {
    struct queue queue;
    int64_t next_start; /* the earliest that SPEC A3 allows */
};

enum event_kind { EVENT_INJECTED, EVENT_ARRIVED, EVENT_SENT, EVENT_RECEIVED };

struct event {
    int64_t cycle;
    uint64_t id;
    enum event_kind kind;
    uint8_t where; /* a port or a FIFO */
    uint8_t vc;
    uint8_t tokens_left;
};

enum { HISTORY_EVENTS = 12 };

struct node_watch {
    struct link links[PORTS];
    struct queue buffers[PORTS][MAX_VCS];
    struct inject_fifo inject_fifos[MAX_INJECT_PORTS];
    uint8_t links_were_valid; /* in the cycle before */
    bool was_given_malformed;
    uint64_t events;
    struct event history[HISTORY_EVENTS];
};

struct checkers {
    const struct network_settings *settings;
    const struct traffic_settings *traffic;
    struct workload *workload;
    struct boundary *boundary;
    struct node_watch *nodes; /* of this part */
    struct frames *frames;
    struct stream *receptions; /* by FIFO first, so that those that do not exist take no pages */
    struct tracking tracking;
    int64_t last_life;
    bool out_of_memory;
    bool violated;
    struct finding violation;
};

static inline struct node_watch *watch_of(const struct checkers *checkers, int node)
{
    return &checkers->nodes[node - checkers->boundary->own.first];
}

static inline struct stream *reception_of(const struct checkers *checkers, int node, int fifo)
{
    struct span own = checkers->boundary->own;
    return &checkers->receptions[fifo * own.count + node - own.first];
}

/* The pins that a check is looking at. */
struct probe {
    struct checkers *checkers;
    int node;
    int64_t cycle;
    const char *pin; /* "link_data_o" */
    int element;     /* a port if the pin is a link's, else a number, or NO_ELEMENT */
};

enum { NO_ELEMENT = -1 };

/* Records a violation, unless there is one already, and gives false. `tracked` may be NULL. */
bool violate(const struct probe *probe, const struct tracked *tracked, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void remember(struct checkers *checkers, int node, struct event event);

void stream_take(struct stream *stream, const struct probe *probe, const uint8_t *beat);

/* Whether the beat just taken completed the packet's first `bytes` bytes. */
bool stream_reached(const struct stream *stream, const struct probe *probe, int bytes);

/* Finds the packet by its id, and checks that it should be at this node. */
bool stream_identify(struct stream *stream, const struct probe *probe);

/* Checks the bytes so far, and from then on each `beat`, against the tracked header and the id. */
bool stream_check(struct stream *stream, const struct probe *probe, const uint8_t *beat);
bool stream_is_complete(const struct stream *stream);

static inline struct link *link_of(const struct probe *probe)
{
    return &watch_of(probe->checkers, probe->node)->links[probe->element];
}

/* What both kinds of link share. A poisoned packet is only charged. */
void begin_sending(struct link *link, int64_t cycle);
void watch_packet_beat(const struct probe *probe, const uint8_t *beat);
bool charge_header(const struct probe *probe, struct header header);

/* What one node's pins mean to the watch of another. Where that is in another part, it is passed
 * on as a remote event. */
enum { EVENT_PROMISE, EVENT_ARRIVAL, EVENT_REFUND, EVENT_ACKNOWLEDGEMENT };

struct arrival {
    struct tracked tracked;
    struct event event;
    int64_t cycle;
};

/* What an input tells its neighbour upstream: a refund's pin, or an acknowledgement's front. */
struct reply {
    int64_t cycle;
    int node, port;
    uint8_t bytes[1 + MAX_VCS];
};

void take_arrival(struct checkers *checkers, const struct arrival *arrival);
void take_refund(struct checkers *checkers, int upstream, const struct reply *reply);
void take_acknowledgement(struct checkers *checkers, int upstream, const struct reply *reply);

/* Has the part with `node` take `body`, at once if it is this one. */
void tell(struct checkers *checkers, int node, int kind, const void *body, size_t size);

/* `upstream` is NO_NODE if the probe's input has no neighbour. */
void return_tokens(const struct probe *probe, int upstream, int vc, int count);

void watch_frames(struct probe probe, int port, const struct output_pins *pins);
void watch_link(struct probe probe, int port, const struct output_pins *pins);
void watch_refund(struct probe probe, int port, uint8_t refund);
void watch_reception(struct probe probe, int fifo, const struct output_pins *pins);
void watch_injection_grant(struct probe probe, int fifo, const struct output_pins *pins);

#endif
