#include "tests/support/ideal_network.h"

#include <stdlib.h>

enum { MOST_PACKETS = 1000000 };

struct ideal *ideal_new(const char *settings, ...)
{
    char words[512];
    va_list arguments;
    va_start(arguments, settings);
    vsnprintf(words, sizeof words, settings, arguments);
    va_end(arguments);

    struct ideal *ideal = test_malloc(sizeof *ideal);
    *ideal = (struct ideal){.settings = settings_of(words), .open = ALL_FIFOS, .delay = 10};
    ideal->taken = calloc(MOST_PACKETS, sizeof *ideal->taken);
    assert_ok(workload_new(&ideal->settings, &ideal->workload));
    return ideal;
}

void ideal_free(struct ideal *ideal)
{
    workload_free(ideal->workload);
    free(ideal->taken);
    test_free(ideal);
}

static void inject(struct ideal *ideal, int node)
{
    unsigned open = ideal->open;
    do {
        struct taken *taken = &ideal->taken[ideal->count];
        bool due = workload_next_take(ideal->workload, node, ideal->now, open) == ideal->now;
        assert_int_equal(
            workload_take(ideal->workload, node, ideal->now, open, &taken->packet, &taken->fifo),
            due);
        if (!due)
            return;
        assert_true(open >> taken->fifo & 1);
        open &= ~(1U << taken->fifo);
        const uint8_t *to = taken->packet.header.destination;
        taken->destination =
            geometry_node(&ideal->settings.network.geometry, (struct place){{to[0], to[1], to[2]}});
        taken->cycle = ideal->now;
        assert_true(++ideal->count < MOST_PACKETS);
    } while (ideal->period == 0);
}

static void deliver(struct ideal *ideal)
{
    for (; ideal->arrived < ideal->count; ideal->arrived++) {
        const struct taken *taken = &ideal->taken[ideal->arrived];
        if (taken->cycle + ideal->delay > ideal->now)
            return;
        if (taken->packet.malformed) {
            workload_discarded(ideal->workload, ideal->now);
            continue;
        }
        if (taken->packet.header.deposit)
            workload_deposited(ideal->workload, &taken->packet, taken->packet.source, ideal->now);
        workload_delivered(ideal->workload, &taken->packet, taken->destination, IDEAL_HOPS,
                           ideal->now);
    }
}

struct results ideal_run(struct ideal *ideal, int64_t until)
{
    for (; ideal->now < until && !workload_done(ideal->workload, ideal->now); ideal->now++) {
        if (ideal->period == 0 || ideal->now % ideal->period == 0)
            for (int node = 0; node < geometry_nodes(&ideal->settings.network.geometry); node++)
                inject(ideal, node);
        deliver(ideal);
    }
    return workload_results(ideal->workload, ideal->now);
}
