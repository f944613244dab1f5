/* A program's own messages: from torus_sim_send to its callback. */
#include <inttypes.h>
#include <stdlib.h>

#include "model/common/places.h"
#include "model/faults/fault_map.h"
#include "model/traffic/message_queue.h"
#include "sim/run/sim.h"
#include "util/fail.h"

/* Only the pages that are used take memory. */
torus_status message_port_init(struct message_port *messages, int nodes)
{
    messages->open = true;
    messages->arrived = calloc((size_t)nodes * MAX_RECEIVE_PORTS, sizeof(struct posted_message *));
    messages->log = calloc(MAX_LOGGED_MESSAGES, sizeof *messages->log);
    return messages->arrived && messages->log ? TORUS_OK : out_of_memory();
}

void message_port_release(struct message_port *messages)
{
    free(messages->arrived);
    free(messages->log);
}

static torus_status check_node(const torus_sim *sim, uint32_t node)
{
    const struct geometry *geometry = &sim->settings.network.geometry;
    TRY(node_check_number(geometry, node));
    if (fault_map_is_dead(workload_fault_map(sim->setup.totals), (int)node))
        return failure(TORUS_BAD_INPUT,
                       "node %" PRIu32 ", at %s, is dead\n  Dead nodes neither send nor receive.",
                       node, node_label(geometry, (int)node).text);
    return TORUS_OK;
}

static torus_status check_message(const torus_sim *sim, uint32_t from, uint32_t to, size_t size)
{
    if (!traffic_takes_messages(&sim->settings.traffic))
        return failure(TORUS_BAD_INPUT, "this simulation has traffic of its own\n"
                                        "  To send messages, set traffic = none.");
    TRY(check_node(sim, from));
    TRY(check_node(sim, to));
    if (fault_map_separates(workload_fault_map(sim->setup.totals), (int)from, (int)to))
        return failure(TORUS_BAD_INPUT,
                       "faults cut node %" PRIu32 " off from node %" PRIu32
                       "\n  The result cut_off lists such nodes.",
                       to, from);
    if (size > MAX_MESSAGE_BYTES)
        return failure(TORUS_BAD_INPUT,
                       "a message of %zu bytes is too long\n  Split it into ones of %" PRId64
                       " bytes at most.",
                       size, MAX_MESSAGE_BYTES);
    return TORUS_OK;
}

/* Each engine's hosts get a message of their own, so that neither sees what the other does. */
static torus_status post_copies(torus_sim *sim, struct message message, const void *bytes,
                                uint64_t tag)
{
    struct part *part = worker_pool_first_part(sim->pool);
    const struct hardware *hardware = &sim->settings.network.hardware;
    struct posted_message *for_model =
        part->model ? posted_message_new(hardware, message, bytes, tag) : NULL;
    struct posted_message *for_bench =
        part_checkers(part) ? posted_message_new(hardware, message, bytes, tag) : NULL;
    if ((part->model && !for_model) || (part_checkers(part) && !for_bench)) {
        free(for_model);
        free(for_bench);
        return out_of_memory();
    }
    if (for_model) {
        workload_post(part->workload, for_model);
        model_ask_host(part->model, (int)message.source);
    }
    if (for_bench)
        workload_post(part->bench->hosts.workload, for_bench);
    *workload_counts(sim->setup.totals) = *workload_counts(part_workload(part));
    if (sim->messages.sent < MAX_LOGGED_MESSAGES)
        sim->messages.log[sim->messages.sent] = message;
    sim->messages.sent++;
    return TORUS_OK;
}

torus_status torus_sim_send(torus_sim *sim, uint32_t from, uint32_t to, const void *bytes,
                            size_t size, uint64_t tag)
{
    REQUIRE(sim);
    if (size > 0)
        REQUIRE(bytes);
    TRY(sim_can_go_on(sim));
    TRY(check_message(sim, from, to, size));
    return post_copies(sim, message_of(sim->cycle, from, to, (uint32_t)size), bytes, tag);
}

torus_status torus_sim_on_delivery(torus_sim *sim, torus_delivery_fn *callback, void *user)
{
    REQUIRE(sim);
    sim->messages.callback = callback;
    sim->messages.user = user;
    return TORUS_OK;
}

static int compare_arrivals(const void *left, const void *right)
{
    const struct posted_message *one = *(struct posted_message *const *)left;
    const struct posted_message *other = *(struct posted_message *const *)right;
    if (one->message.destination != other->message.destination)
        return one->message.destination < other->message.destination ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static void hand_over(torus_sim *sim, struct posted_message *posted)
{
    const struct message *message = &posted->message;
    struct message_port *messages = &sim->messages;
    messages->calling = true;
    if (messages->callback)
        messages->callback(messages->user, message->source, message->destination, posted->bytes,
                           message->bytes, posted->tag, (uint64_t)sim->cycle - 1);
    messages->calling = false;
    free(posted);
}

void sim_deliver_messages(torus_sim *sim)
{
    struct posted_message *posted;
    const struct part *part = worker_pool_first_part(sim->pool);
    while (part->model && part_checkers(part) &&
           (posted = workload_collect(part->bench->hosts.workload)))
        free(posted);

    struct posted_message **arrived = sim->messages.arrived;
    size_t count = 0;
    while ((posted = workload_collect(part_workload(part))))
        arrived[count++] = posted;
    qsort(arrived, count, sizeof(struct posted_message *), compare_arrivals);
    for (size_t at = 0; at < count; at++)
        hand_over(sim, arrived[at]);
}

void sim_write_messages(const torus_sim *sim, FILE *file)
{
    fputs("cycle,source,destination,bytes\n", file);
    for (size_t at = 0; at < sim->messages.sent; at++) {
        const struct message *message = &sim->messages.log[at];
        fprintf(file, "%" PRId64 ",%" PRIu32 ",%d,%" PRIu32 "\n", (int64_t)message->cycle,
                message->source, (int)message->destination, message->bytes);
    }
}
