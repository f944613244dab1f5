/* struct ranks, on MPI. Its calls are not checked, since an error in one ends all ranks. */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/ranks/ranks.h"

/* What one rank tells another before an exchange. */
struct greeting {
    int64_t size, value;
};

/* A process joins MPI once, so this is all there is. */
static struct {
    struct ranks ranks;
    struct greeting *sent, *heard;
    MPI_Request *requests;
} world;

static void give_up(const char *reason)
{
    fprintf(stderr, "torus: rank %d: %s\n", world.ranks.rank, reason);
    MPI_Abort(MPI_COMM_WORLD, TORUS_SYSTEM);
    exit(TORUS_SYSTEM);
}

static void run_out_of_memory(void)
{
    give_up("out of memory");
}

static void broadcast(void *bytes, size_t size)
{
    MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
}

static void greet(const struct bytes *outgoing, int64_t value)
{
    for (int rank = 0; rank < world.ranks.count; rank++) {
        if (outgoing[rank].incomplete)
            run_out_of_memory();
        if (outgoing[rank].size > INT_MAX)
            give_up("it has over 2 GiB to send at once\n  Start more ranks.");
        world.sent[rank] = (struct greeting){(int64_t)outgoing[rank].size, value};
    }
    MPI_Alltoall(world.sent, 2, MPI_INT64_T, world.heard, 2, MPI_INT64_T, MPI_COMM_WORLD);
}

static int64_t exchange(struct bytes *outgoing, struct bytes *incoming, int64_t value)
{
    greet(outgoing, value);
    size_t total = 0;
    for (int rank = 0; rank < world.ranks.count; rank++) {
        total += (size_t)world.heard[rank].size;
        value = world.heard[rank].value < value ? world.heard[rank].value : value;
    }
    uint8_t *place = bytes_extend(incoming, total);
    if (!place)
        run_out_of_memory();
    int requests = 0;
    for (int rank = 0; rank < world.ranks.count; rank++) {
        int heard = (int)world.heard[rank].size;
        if (heard > 0)
            MPI_Irecv(place, heard, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &world.requests[requests++]);
        if (outgoing[rank].size > 0)
            MPI_Isend(outgoing[rank].data, (int)outgoing[rank].size, MPI_BYTE, rank, 0,
                      MPI_COMM_WORLD, &world.requests[requests++]);
        place += heard;
        outgoing[rank].size = 0;
    }
    MPI_Waitall(requests, world.requests, MPI_STATUSES_IGNORE);
    return value;
}

static void leave(void)
{
    MPI_Finalize();
}

ranks_join_fn torus_join_ranks;

const struct ranks *torus_join_ranks(void)
{
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    world.ranks = (struct ranks){.broadcast = broadcast,
                                 .exchange = exchange,
                                 .run_out_of_memory = run_out_of_memory,
                                 .leave = leave};
    MPI_Comm_rank(MPI_COMM_WORLD, &world.ranks.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.ranks.count);
    size_t count = (size_t)world.ranks.count;
    world.sent = calloc(count, sizeof *world.sent);
    world.heard = calloc(count, sizeof *world.heard);
    world.requests = calloc(2 * count, sizeof(MPI_Request));
    if (!world.sent || !world.heard || !world.requests)
        run_out_of_memory();
    return &world.ranks;
}
