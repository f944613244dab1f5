/* A CSV trace for the default network, with one dead node. */
#include <inttypes.h>

#include "model/apps/trace.h"
#include "tests/fuzz/harness.h"

enum { NODES = 64, DEAD_NODE = 5 };

static void write_plainly(const struct trace *trace, FILE *out)
{
    for (int node = 0; node < NODES; node++) {
        for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++) {
            const struct message *message = &trace->messages[at];
            CLAIM(node != DEAD_NODE && message->destination != DEAD_NODE);
            CLAIM(message->destination < NODES && message->bytes <= MAX_MESSAGE_BYTES);
            CLAIM((int64_t)message->cycle <= trace->last_cycle);
            CLAIM(at == trace->first[node] || message[-1].cycle < message->cycle ||
                  (message[-1].cycle == message->cycle && message[-1].row < message->row));
            fprintf(out, "%" PRIu64 ",%d,%d,%" PRIu32 "\n", (uint64_t)message->cycle, node,
                    (int)message->destination, message->bytes);
        }
    }
}

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    settings.network.dead_nodes = (struct faults){1, {{.at = {DEAD_NODE % 4, DEAD_NODE / 4}}}};
    CLAIM_OK(file_write("trace.csv", text, size));
    struct trace trace;
    if (accepted(trace_load("trace.csv", &settings, &trace), TORUS_BAD_INPUT, "trace.csv")) {
        write_plainly(&trace, capture());
        put_text("plain.csv", printed());
        uint64_t plain = hash_bytes(printed(), strlen(printed()), 0);
        trace_free(&trace);
        CLAIM_OK(trace_load("plain.csv", &settings, &trace));
        write_plainly(&trace, capture());
        CLAIM(hash_bytes(printed(), strlen(printed()), 0) == plain);
    }
    trace_free(&trace);
}
