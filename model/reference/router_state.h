/* All that the reference router remembers, and the functions that its files share. */
#ifndef TORUS_REFERENCE_ROUTER_STATE_H
#define TORUS_REFERENCE_ROUTER_STATE_H

#include <sys/param.h>

#include "model/common/packet.h"
#include "model/common/pins.h"
#include "model/common/registers.h"
#include "model/reference/notes.h"

enum { NONE = -1 };

/* A list of packets is a pointer to its oldest one. */
struct stored_packet {
    struct stored_packet *next;
    struct header header; /* U2: of M chunks at most */
    int64_t header_end;   /* cycle a of E2 and Q4 */
    int initial_age;      /* A of E2 */
    int64_t present_from; /* L3, I3, Q1 */
    int64_t start;        /* A1; NEVER until it is granted */
    bool malformed;       /* H5 */
    bool unchecked, bad;  /* K8, K9: its CRC-24 is still to come; it is poisoned or corrupted */
    uint8_t bytes[MAX_PACKET_BYTES + MAX_LINK_BYTES]; /* with a reliable link's trailer */
};

/* One VC of an input port, or an injection FIFO. */
struct queue {
    struct stored_packet *waiting;           /* the list of packets without a grant */
    int64_t ready_from;                      /* A3, K9 */
    struct stored_packet *crossing;          /* a list of one: granted, and not yet through */
    struct stored_packet *to_link, *to_fifo; /* the copies that the switch is filling */
    int fifo;                                /* the reception FIFO that has to_fifo */
    int charged;                             /* N3: the tokens that the neighbour lacks */
    enum { FRESH, OLD, DUE, STARVED } state; /* S3 */
    int ring;                                /* S2, of the head that starved */
    struct notes notes[2]; /* of the last two choose stages, for reference_explain */
};

/* A2, Q3: a stage may take a resource this many cycles before it is idle. */
enum stage { SINGLE_STAGE = 0, GRANT_STAGE = 1, CHOOSE_STAGE = 2 };

/* What a head has picked. A deposit has a port and a FIFO, and the discard has neither. */
struct request {
    const struct stored_packet *head; /* NULL if there is no request */
    int source, source_vc;
    struct notes *why;
    enum stage stage;
    int port, fifo;
    int vc;         /* on that port; NONE leaves it to A7 */
    int least_room; /* that the port must have, if A7 is to give the VC */
    int backlog, age;
    bool urgent;
};

struct arbiter {
    int pointer, turn; /* A9, A10, E3 */
};

/* An input port or an injection FIFO. The latter has queue 0 alone. */
struct source {
    struct queue queues[MAX_VCS];
    struct arbiter vc_arbiter;
    struct request request; /* the one that is in the grant stage */

    /* The packet or frame that is coming in, a beat at a time. */
    int beats; /* so far; 0 between packets */
    uint8_t bytes[MAX_PACKET_BYTES + MAX_LINK_BYTES];
    struct header header;
    struct stored_packet *packet; /* NULL until its header is complete, or if it is not stored */

    struct stored_packet *promised;  /* Q4: it cuts through, and has beats to come */
    struct stored_packet *discarded; /* U2, K8: a list of one, gone before its frame has ended */
};

/* What an output port sends. On a direct link every frame is a bare packet. */
struct frame {
    unsigned kind; /* as on link_start_o */
    int64_t start;
    const struct stored_packet *content;
};

enum { FRAME_SLOTS = 4 }; /* a frame is booked at most two cycles before its start */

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
    struct stored_packet *packets;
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

/* What a reliable link's receiver saw in a cycle. The rules act on it one and two cycles later. */
struct link_event {
    bool missing_beat, header_accepted;
    enum frame_end {
        NO_END,
        END_ACK,
        END_POLL,
        END_IGNORED,
        END_GOOD,
        END_POISONED,
        END_CORRUPTED
    } end;
    struct stored_packet *packet;
};

struct reliable_link {
    /* The sender */
    struct stored_packet replay_buffer[SEQUENCE_NUMBERS]; /* each at its sequence number */
    int oldest, next_number;                              /* equal if it is empty */
    bool retransmitting;
    int next_to_retransmit;
    struct stored_packet ack;
    bool ack_due, poll_due;
    int64_t next_ack_from;
    uint8_t counts_seen[MAX_VCS]; /* K12 */
    int64_t deadline;             /* K13 */
    int expiries;
    unsigned told; /* K15 */
    bool gap;

    /* The receiver */
    unsigned kind; /* of the frame that is coming in */
    bool accepted;
    int expected;
    uint8_t counts[MAX_VCS]; /* K3 */
    struct link_event one_ago, two_ago;
};

struct reference_router {
    struct hardware hardware;
    int64_t now;                               /* cycles since the reset */
    struct output_pins pins, next, after_next; /* of this cycle and the two that follow */
    struct source sources[MAX_SOURCES];
    struct output_port ports[PORTS];
    struct reception_fifo fifos[MAX_RECEIVE_PORTS];
    uint32_t registers[BOOT_REGISTERS], errors;
    struct guard guard;
    struct reliable_link links[PORTS];
    struct phrase violation; /* N3; empty if there is none */
    struct stored_packet *spare_packets;
    int packets_used;
    struct stored_packet packets[]; /* as many as most_packets gives */
};

/* U1. The sources of the ports that are left out keep their numbers, and stay empty. */
static inline int port_count(const struct reference_router *router)
{
    return hardware_ports(&router->hardware);
}

/* U3 */
static inline int source_count(const struct reference_router *router)
{
    return PORTS + router->hardware.inject_fifos + router->hardware.priority;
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

static inline bool is_priority(const struct reference_router *router, int source, int vc)
{
    return vc == PRIORITY_VC || source == PORTS + router->hardware.inject_fifos;
}

static inline int beats_of(const struct reference_router *router,
                           const struct stored_packet *packet)
{
    return hardware_beats(&router->hardware, packet->header.chunks);
}

/* G1: the share of A6, without the promises beside it. */
static inline int inject_share(const struct reference_router *router)
{
    return (int)(router->registers[REG_INJECT_SHARE] & SHARE_MASK);
}

static inline bool has_bit(unsigned bits, int bit)
{
    return bits >> bit & 1;
}

/* G1: a register that has a byte for each dimension. */
static inline uint8_t register_byte(const struct reference_router *router, int address,
                                    int dimension)
{
    return (uint8_t)(router->registers[address] >> 8 * dimension);
}

/* queue.c */
int most_packets(const struct hardware *hardware);
struct stored_packet *append_packet(struct reference_router *router, struct stored_packet **list);
void delete_packet(struct reference_router *router, struct stored_packet **list,
                   struct stored_packet *packet);
int chunks_in(const struct stored_packet *list);
bool is_present(const struct reference_router *router, const struct stored_packet *packet);
int backlog_of(const struct reference_router *router, const struct queue *queue);
bool starts_now(const struct reference_router *router, const struct queue *queue);

/* input.c */
bool take_beat(struct reference_router *router, int source, const uint8_t *beat);
void store_packet(struct reference_router *router, int source, int vc, int64_t present_from);
void store_link_packet(struct reference_router *router, int port, int64_t present_from);
void receive_direct(struct reference_router *router, int port, const struct input_pins *inputs);

/* injection.c */
void take_injection(struct reference_router *router, int fifo, const struct input_pins *inputs);

/* header.c */
uint8_t initial_hints(const struct reference_router *router, const struct header *header);
uint8_t hints_after(const struct reference_router *router, const struct header *header, int port);
void check_header(struct reference_router *router, int source);

/* routing.c */
int escape_port(const struct reference_router *router, unsigned hints);
int roomiest_vc(const struct reference_router *router, const struct request *request);
bool fifo_can_take(const struct reference_router *router, const struct request *request);
bool port_can_take(const struct reference_router *router, const struct request *request);
bool pick_target(const struct reference_router *router, struct request *request);

/* allocation.c */
struct request choose_request(struct reference_router *router, int source);
void grant_requests(struct reference_router *router);

/* switch.c */
void start_packet(struct reference_router *router, const struct request *request);
void refund_packet(struct reference_router *router, int port, const struct header *header);
void cross_switch(struct reference_router *router, int source, struct queue *queue);

/* output.c */
void book_frame(struct reference_router *router, int port, struct frame frame);
void send_beat(struct reference_router *router, int port);
void count_frame(struct reference_router *router, int port, int64_t start);
void add_tokens(struct reference_router *router, int port, int vc, int tokens);
void drive_reception(struct reference_router *router, int fifo, const struct input_pins *inputs);

/* register_file.c */
void serve_bus_read(struct reference_router *router, const struct input_pins *inputs);
void show_errors(struct reference_router *router, const struct input_pins *inputs);
void serve_bus_write(struct reference_router *router, const struct input_pins *inputs);

/* guard.c */
bool guard_allows_escape(const struct reference_router *router, const struct request *request);
bool guard_allows_adaptive(const struct reference_router *router, const struct request *request);
void advance_guard(struct reference_router *router, const struct input_pins *inputs);

/* age.c */
int age_of(const struct reference_router *router, const struct stored_packet *packet);

/* vc_policy.c */
bool policy_allows_vc(const struct reference_router *router, const struct header *header, int vc);
int policy_vc(const struct reference_router *router, const struct header *header, int port);

/* link_sender.c, link_receiver.c */
bool replay_buffer_has_room(const struct reference_router *router, const struct request *request);
struct stored_packet *add_to_replay_buffer(struct reliable_link *link,
                                           const struct stored_packet *packet);
void add_trailer(const struct hardware *hardware, struct stored_packet *packet, bool bad);
void claim_port(struct reference_router *router, int port);
void advance_sender(struct reference_router *router, int port);
void receive_reliable(struct reference_router *router, int port, const struct input_pins *inputs);

/* violations.c */
void check_register_use(struct reference_router *router, const struct input_pins *inputs);
void note_violation(struct reference_router *router, struct phrase cause);

#endif
