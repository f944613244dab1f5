/* The ports of torus_node, for code that needs their sizes as constants. It may change with any
 * release; torus_router_port gives the same sizes. */
#ifndef TORUS_PORT_TABLE_H
#define TORUS_PORT_TABLE_H

/* V, the count of VC numbers. The escape and priority VCs are 2 and 3 in any router (SPEC P3). */
#define TORUS_VC_NUMBERS(dynamic_vcs) ((dynamic_vcs) < 2 ? 4 : (dynamic_vcs) + 2)

/* The spec's table of pins, in its symbols W, V, F and R. A row has the port's name without its _i
 * or _o, the count of its elements and the bits of each. */
#define TORUS_INPUT_PORT_TABLE(ROW, W, F, R)                                                       \
    ROW(rst, 1, 1)                                                                                 \
    ROW(link_valid, 6, 1)                                                                          \
    ROW(link_data, 6, 8 * (W))                                                                     \
    ROW(link_refund, 6, 8)                                                                         \
    ROW(link_guard, 6, 2)                                                                          \
    ROW(link_start, 6, 2)                                                                          \
    ROW(inject_valid, (F) + 1, 1)                                                                  \
    ROW(inject_data, (F) + 1, 8 * (W))                                                             \
    ROW(receive_ready, (R) + 1, 1)                                                                 \
    ROW(reg_read, 1, 1)                                                                            \
    ROW(reg_write, 1, 1)                                                                           \
    ROW(reg_address, 1, 8)                                                                         \
    ROW(reg_data, 1, 32)

/* An output's row begins with a name for its number. Causes stand before their effects. */
#define TORUS_OUTPUT_PORT_TABLE(ROW, W, V, F, R)                                                   \
    ROW(SIGNAL_TRACE_GRANT, trace_grant, (F) + 7, 8)                                               \
    ROW(SIGNAL_TRACE_TOKENS, trace_tokens, 6 * (V), 8)                                             \
    ROW(SIGNAL_LINK_GUARD, link_guard, 6, 2)                                                       \
    ROW(SIGNAL_LINK_START, link_start, 6, 2)                                                       \
    ROW(SIGNAL_LINK_VALID, link_valid, 6, 1)                                                       \
    ROW(SIGNAL_LINK_DATA, link_data, 6, 8 * (W))                                                   \
    ROW(SIGNAL_LINK_REFUND, link_refund, 6, 8)                                                     \
    ROW(SIGNAL_INJECT_READY, inject_ready, (F) + 1, 1)                                             \
    ROW(SIGNAL_RECEIVE_VALID, receive_valid, (R) + 1, 1)                                           \
    ROW(SIGNAL_RECEIVE_LAST, receive_last, (R) + 1, 1)                                             \
    ROW(SIGNAL_RECEIVE_DATA, receive_data, (R) + 1, 8 * (W))                                       \
    ROW(SIGNAL_REG_DATA, reg_data, 1, 32)                                                          \
    ROW(SIGNAL_ERROR, error, 1, 1)

#endif
