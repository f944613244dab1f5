/* A program's own messages: from torus_sim_send to its callback. */
#include <inttypes.h>
#include <stdlib.h>

#include "fail.h"
#include "mail.h"
#include "sim.h"
#include "words.h"

/* Only the pages that are used take memory. */
torus_status post_init(struct post *post, int nodes)
{
    post->open = true;
    post->arrived = calloc((size_t)nodes * MAX_RECEIVE_PORTS, sizeof(struct letter *));
    post->log = calloc(MAX_LOGGED_MESSAGES, sizeof *post->log);
    return post->arrived && post->log ? TORUS_OK : out_of_memory();
}

void post_release(struct post *post)
{
    free(post->arrived);
    free(post->log);
}

static torus_status check_node(const torus_sim *sim, uint32_t node)
{
    const struct geometry *geometry = &sim->settings.geometry;
    TRY(node_check_number(geometry, node));
    if (damage_is_dead(workload_damage(sim->setup.totals), (int)node))
        return failure(TORUS_BAD_INPUT,
                       "node %" PRIu32 ", at %s, is dead\n  Dead nodes neither send nor receive.",
                       node, node_label(geometry, (int)node).text);
    return TORUS_OK;
}

static torus_status check_message(const torus_sim *sim, uint32_t from, uint32_t to, size_t size)
{
    if (!settings_take_mail(&sim->settings))
        return failure(TORUS_BAD_INPUT, "this simulation has traffic of its own\n"
                                        "  To send messages, set traffic = none.");
    TRY(check_node(sim, from));
    TRY(check_node(sim, to));
    if (damage_separates(workload_damage(sim->setup.totals), (int)from, (int)to))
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

/* Each engine's hosts get a letter of their own, so that neither sees what the other does. */
static torus_status post_letters(torus_sim *sim, struct message message, const void *bytes,
                                 uint64_t tag)
{
    struct part *part = crew_first_part(sim->crew);
    struct letter *for_model = part->model ? letter_new(message, bytes, tag) : NULL;
    struct letter *for_bench = part_checkers(part) ? letter_new(message, bytes, tag) : NULL;
    if ((part->model && !for_model) || (part_checkers(part) && !for_bench)) {
        letter_free(for_model);
        letter_free(for_bench);
        return out_of_memory();
    }
    if (for_model) {
        workload_post(part->workload, for_model);
        model_ask_host(part->model, (int)message.source);
    }
    if (for_bench)
        workload_post(part->bench->hosts.workload, for_bench);
    *workload_counts(sim->setup.totals) = *workload_counts(part_workload(part));
    if (sim->post.sent < MAX_LOGGED_MESSAGES)
        sim->post.log[sim->post.sent] = message;
    sim->post.sent++;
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
    return post_letters(sim, message_of(sim->cycle, from, to, (uint32_t)size), bytes, tag);
}

torus_status torus_sim_on_delivery(torus_sim *sim, torus_delivery_fn *callback, void *user)
{
    REQUIRE(sim);
    sim->post.callback = callback;
    sim->post.user = user;
    return TORUS_OK;
}

static int compare_letters(const void *left, const void *right)
{
    const struct letter *one = *(struct letter *const *)left;
    const struct letter *other = *(struct letter *const *)right;
    if (one->message.destination != other->message.destination)
        return one->message.destination < other->message.destination ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static void hand_over(torus_sim *sim, struct letter *letter)
{
    const struct message *message = &letter->message;
    struct post *post = &sim->post;
    post->calling = true;
    if (post->callback)
        post->callback(post->user, message->source, message->destination, letter->bytes,
                       message->bytes, letter->tag, (uint64_t)sim->cycle - 1);
    post->calling = false;
    letter_free(letter);
}

void sim_deliver_messages(torus_sim *sim)
{
    struct letter *letter;
    const struct part *part = crew_first_part(sim->crew);
    while (part->model && part_checkers(part) &&
           (letter = workload_collect(part->bench->hosts.workload)))
        letter_free(letter);

    struct letter **arrived = sim->post.arrived;
    size_t count = 0;
    while ((letter = workload_collect(part_workload(part))))
        arrived[count++] = letter;
    qsort(arrived, count, sizeof(struct letter *), compare_letters);
    for (size_t at = 0; at < count; at++)
        hand_over(sim, arrived[at]);
}

void sim_write_messages(const torus_sim *sim, FILE *file)
{
    fputs("cycle,source,destination,bytes\n", file);
    for (size_t at = 0; at < sim->post.sent; at++) {
        const struct message *message = &sim->post.log[at];
        fprintf(file, "%" PRId64 ",%" PRIu32 ",%d,%" PRIu32 "\n", (int64_t)message->cycle,
                message->source, (int)message->destination, message->bytes);
    }
}
