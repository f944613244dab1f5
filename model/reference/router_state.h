/* All that the reference router remembers, and the functions that its files share. */
#ifndef TORUS_REFERENCE_ROUTER_STATE_H
#define TORUS_REFERENCE_ROUTER_STATE_H

#include <sys/queue.h>

#include "model/common/packet.h"
#include "model/common/pins.h"
#include "model/common/registers.h"
#include "model/reference/notes.h"
#include "torus/torus.h"

enum {
    NONE = -1,
    MAX_TRANSFERS = 4,
    MAX_FRAME_BYTES = MAX_PACKET_BYTES + MAX_LINK_BYTES, /* with a reliable link's trailer */
    SEQUENCE_BYTE = 6,                                   /* K2 */
    CRC8_BYTE = 7,
    SEQUENCE_NUMBERS = 64,
    FRAME_SLOTS = 4 /* a frame is booked at most two cycles before its start */
};

struct stored_packet {
    TAILQ_ENTRY(stored_packet) list;
    struct header header;
    int64_t present_from; /* L3, I3 */
    int64_t start;        /* A1; NEVER until it is granted */
    bool malformed;       /* H5 */
    bool unchecked, bad;  /* K8, K9: its CRC-24 is still to come; it is poisoned or damaged */
    uint8_t bytes[MAX_FRAME_BYTES];
};

TAILQ_HEAD(packet_list, stored_packet);

enum age { FRESH, OLD, DUE, STARVED }; /* S3 */

/* One VC of an input port, or an injection FIFO. */
struct queue {
    int source, vc;
    struct packet_list waiting;              /* the packets without a grant, oldest first */
    int64_t ready_from;                      /* A3, K9 */
    struct stored_packet *crossing;          /* granted, and not yet through the switch */
    struct stored_packet *to_link, *to_fifo; /* the copies that the switch is filling */
    int fifo;                                /* the reception FIFO that has to_fifo */
    int tokens_upstream;                     /* N3: what the neighbour may still send */
    enum age age;                            /* S3 */
    int ring;                                /* S2, of the head that starved */
    struct notes notes[2]; /* of the last two choose stages, for reference_explain */
};

/* What a head has picked. A deposit has a port and a FIFO, and the discard has neither. */
struct request {
    struct queue *queue; /* NULL if the source requests nothing */
    int port, fifo;
    int vc;         /* on that port; NONE leaves it to A7 */
    int least_room; /* that the port must have, if A7 is to give the VC */
    int backlog;
    bool urgent;
    struct notes *why;
};

struct arbiter {
    int pointer, turn; /* A9, A10 */
};

/* The packet or frame that is coming in, a beat at a time. */
struct arrival {
    int beats; /* so far; 0 between packets */
    uint8_t bytes[MAX_FRAME_BYTES];
    struct stored_packet *packet; /* NULL until its header is complete, or if it is not stored */
};

/* An input port or an injection FIFO. The latter has queue 0 alone. */
struct source {
    struct arrival arrival;
    struct queue queues[MAX_VCS];
    struct request request; /* of the cycle before, so now in the grant stage */
    struct arbiter vc_arbiter;
    int64_t transfer_idle_from[MAX_TRANSFERS];
};

/* What an output port sends. On a direct link every frame is a bare packet. */
struct frame {
    unsigned kind; /* as on link_start_o */
    bool resent;
    int64_t start;
    int beats;
    const struct stored_packet *content;
};

struct output_port {
    int tokens[MAX_VCS];
    int64_t idle_from; /* A2: x + B */
    struct arbiter input_arbiter, fifo_arbiter;
    int share_accumulator;
    struct stored_packet outgoing;    /* on a direct link */
    struct frame booked[FRAME_SLOTS]; /* by their start */
    struct frame sending;
    uint32_t counters[REG_PORT_STRIDE];
};

struct reception_fifo {
    struct packet_list packets;
    int tokens;
    int beats_taken; /* of the oldest packet */
    int64_t idle_from;
    struct arbiter arbiter;
};

struct guard {
    int64_t written; /* S1 */
    bool raised[PORTS];
    unsigned held[PORTS];     /* S4 */
    unsigned upstream[PORTS]; /* S5: the flags that leave by each port */
    bool frozen;              /* S6 */
};

struct link_beat {
    unsigned valid, start;
    uint8_t data[MAX_LINK_BYTES];
};

struct link_sender {
    struct stored_packet resend_fifo[SEQUENCE_NUMBERS]; /* each at its sequence number */
    int oldest, next_number;                            /* equal if it is empty */
    bool resending;
    int next_to_resend;
    struct stored_packet ack;
    bool ack_due, poll_due;
    int64_t next_ack_from;
    uint8_t counts_seen[MAX_VCS]; /* K12 */
    int64_t deadline;             /* K13 */
    int expiries;
    unsigned told; /* K15 */
    bool gap;
    struct link_beat delayed; /* K5 */
};

enum frame_end { NO_END, END_GOOD, END_POISONED, END_DAMAGED, END_IGNORED, END_ACK, END_POLL };

/* What a reliable link's receiver saw in one cycle. The rules act on it one and two cycles later.
 */
struct link_event {
    bool missing_beat, header_accepted;
    enum frame_end end;
    struct header header;
    struct stored_packet *packet;
    uint8_t ack[1 + MAX_VCS];
};

struct link_receiver {
    unsigned kind; /* of the frame that is coming in */
    bool accepted;
    int expected;
    uint8_t counts[MAX_VCS]; /* K3 */
    struct link_event one_ago, two_ago;
};

struct reference_router {
    struct hardware hardware;
    int64_t now;                   /* cycles since the reset */
    struct output_pins pins, next; /* of this cycle and the next */
    struct source sources[MAX_SOURCES];
    struct output_port ports[PORTS];
    struct reception_fifo fifos[MAX_RECEIVE_PORTS];
    uint32_t registers[BOOT_REGISTERS];
    uint32_t errors, raised_errors;
    struct guard guard;
    struct link_sender senders[PORTS];
    struct link_receiver receivers[PORTS];
    char violation[400]; /* N3; empty if there is none */
    struct packet_list spare_packets;
    int packets_used;
    struct stored_packet packets[]; /* one for each token of the router */
};

/* A2: a stage may take a resource this many cycles before it is idle. */
enum stage { GRANT_STAGE = 1, CHOOSE_STAGE = 2 };

static inline bool is_free(const struct reference_router *router, int64_t idle_from,
                           enum stage stage)
{
    return router->now + stage >= idle_from;
}

static inline int source_count(const struct reference_router *router)
{
    return PORTS + router->hardware.inject_fifos + 1;
}

static inline bool is_input(int source)
{
    return source < PORTS;
}

/* The queues of VCs that do not exist stay empty. */
static inline int queue_count(const struct reference_router *router, int source)
{
    return is_input(source) ? hardware_vc_numbers(&router->hardware) : 1;
}

static inline int beats_of(const struct reference_router *router, const struct header *header)
{
    return hardware_beats(&router->hardware, header->chunks);
}

static inline bool has_bit(unsigned bits, int bit)
{
    return bits >> bit & 1;
}

/* G1: a register that has a byte for each dimension. */
static inline int register_byte(const struct reference_router *router, int address, int dimension)
{
    return (int)(router->registers[address] >> 8 * dimension & 0xff);
}

/* queue.c */
struct stored_packet *append_packet(struct reference_router *router, struct packet_list *list);
void recycle_packet(struct reference_router *router, struct stored_packet *packet);
const struct stored_packet *head_of(const struct reference_router *router,
                                    const struct queue *queue);
int backlog_of(const struct reference_router *router, const struct queue *queue);
bool starts_now(const struct reference_router *router, const struct queue *queue);
bool is_priority(const struct reference_router *router, const struct queue *queue);

/* input.c */
void take_beat(struct reference_router *router, int source, const uint8_t *vector, int element);
bool header_is_complete(const struct reference_router *router, int source);
void store_link_packet(struct reference_router *router, int port, int64_t present_from);
void receive_direct(struct reference_router *router, int port, const struct input_pins *inputs);
void take_injection(struct reference_router *router, int fifo, const struct input_pins *inputs);

/* header.c */
uint8_t initial_hints(const struct reference_router *router, const struct header *header);
uint8_t hints_after(const struct reference_router *router, const struct header *header, int port);
bool check_header(struct reference_router *router, int source, const struct header *header);

/* routing.c */
int escape_port(const struct reference_router *router, unsigned hints);
int roomiest_vc(const struct reference_router *router, const struct request *request);
bool fifo_can_take(const struct reference_router *router, const struct request *request,
                   enum stage stage);
bool port_can_take(const struct reference_router *router, const struct request *request,
                   enum stage stage);
bool pick_target(const struct reference_router *router, struct request *request);

/* allocation.c */
struct request choose_request(struct reference_router *router, int source);
unsigned grant_requests(struct reference_router *router);

/* switch.c */
void start_packet(struct reference_router *router, const struct request *request);
void refund_packet(struct reference_router *router, int port, const struct header *header);
void cross_switch(struct reference_router *router, struct queue *queue);

/* output.c */
void book_frame(struct reference_router *router, int port, struct frame frame);
void send_beat(struct reference_router *router, int port);
void add_tokens(struct reference_router *router, int port, int vc, int tokens);
void show_tokens(struct reference_router *router);
void remove_from_fifo(struct reference_router *router, struct reception_fifo *fifo,
                      struct stored_packet *packet);
void drive_reception(struct reference_router *router, int fifo, const struct input_pins *inputs);

/* register_file.c */
void serve_bus_read(struct reference_router *router, const struct input_pins *inputs);
void serve_bus_write(struct reference_router *router, const struct input_pins *inputs);

/* guard.c */
bool guard_allows_pick(const struct reference_router *router, const struct request *request);
bool guard_allows_escape(const struct reference_router *router, const struct request *request);
bool guard_allows_adaptive(const struct reference_router *router, const struct request *request);
void advance_guard(struct reference_router *router, const struct input_pins *inputs);

/* vc_policy.c */
bool policy_allows_vc(const struct reference_router *router, const struct header *header, int vc);
int policy_vc(const struct reference_router *router, const struct header *header, int port);

/* link_sender.c */
bool resend_fifo_has_room(const struct reference_router *router, const struct request *request);
struct stored_packet *add_to_resend_fifo(struct reference_router *router, int port,
                                         const struct stored_packet *packet);
void add_trailer(const struct reference_router *router, struct stored_packet *packet, bool bad);
void claim_port(struct reference_router *router, int port);
void advance_sender(struct reference_router *router, int port);
void delay_beat(struct reference_router *router, int port, unsigned start);

/* link_receiver.c */
void receive_reliable(struct reference_router *router, int port, const struct input_pins *inputs);

/* refusals.c */
torus_status check_hardware(const struct hardware *hardware);
void check_register_use(struct reference_router *router, const struct input_pins *inputs);
void note_violation(struct reference_router *router, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
