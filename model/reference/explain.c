/* For mismatch reports: the rules behind a pin, and where this folder has them. */
#include "model/reference/reference.h"
#include "model/reference/router_state.h"

#define FOLDER "model/reference/"

static void write_note(const struct note *note, FILE *text)
{
    const int *value = note->values;
    for (const char *at = note->text; *at; at++) {
        if (*at != '%')
            fputc(*at, text);
        else if (*++at == 'p')
            fputs(port_name(*value++), text);
        else
            fprintf(text, "%d", *value++);
    }
    const char *slash = strrchr(note->file, '/');
    fprintf(text, " (SPEC %s, %s in " FOLDER "%s)", note->rule, note->function,
            slash ? slash + 1 : note->file);
}

void reference_explain(const struct reference_router *router, int source, int vc, FILE *text)
{
    vc = is_input(source) ? vc : 0;
    if (source < 0 || source >= source_count(router) || vc < 0 ||
        (is_input(source) && !hardware_has_vc(&router->hardware, vc))) {
        fputs("does not exist (SPEC P3)", text);
        return;
    }
    const struct queue *queue = &router->sources[source].queues[vc];
    const struct notes *why = &queue->notes[router->now % 2]; /* of two cycles ago */
    if (why->count == 0) {
        fprintf(text, "had no packet present in the choose stage (SPEC %s, is_present in %s)",
                is_input(source) ? "L3" : "I3", FOLDER "queue.c");
        return;
    }
    fputs(starts_now(router, queue) ? "starts: " : "waits: ", text);
    for (int at = 0; at < why->count; at++) {
        fputs(at > 0 ? "; " : "", text);
        write_note(&why->notes[at], text);
    }
}

const char *reference_rule_of(const char *output_port_name)
{
    static const char *const rules[][2] = {
        {"link_valid_o", "SPEC A1, L2, K5, K6: send_beat in " FOLDER "output.c"},
        {"link_data_o",
         "SPEC P4, H3, A7: start_on_link in " FOLDER "switch.c; SPEC K2 to K4: "
         "add_to_replay_buffer, add_trailer and send_ack in " FOLDER "link_sender.c"},
        {"link_refund_o", "SPEC T6: refund_packet in " FOLDER "switch.c"},
        {"link_guard_o", "SPEC S3 to S5: advance_guard in " FOLDER "guard.c"},
        {"link_start_o", "SPEC K1, K6, K11, K13: claim_port in " FOLDER "link_sender.c"},
        {"inject_ready_o", "SPEC I2: injection_is_ready in " FOLDER "input.c"},
        {"receive_valid_o", "SPEC D2, K10: drive_reception in " FOLDER "output.c"},
        {"receive_last_o", "SPEC D2: drive_reception in " FOLDER "output.c"},
        {"receive_data_o", "SPEC P4, D2: drive_reception in " FOLDER "output.c"},
        {"reg_data_o", "SPEC G1, G2, G4: serve_bus_read in " FOLDER "register_file.c"},
        {"error_o", "SPEC H4: check_header in " FOLDER "header.c; SPEC G3: show_errors in " FOLDER
                    "register_file.c"},
        {"trace_grant_o",
         "SPEC X1, A1 to A10: choose_request and grant_requests in " FOLDER "allocation.c"},
        {"trace_tokens_o", "SPEC X2, T3 to T5: start_on_link in " FOLDER "switch.c; SPEC T6, K12: "
                           "add_tokens in " FOLDER "output.c"},
    };
    for (size_t at = 0; at < sizeof rules / sizeof *rules; at++)
        if (strcmp(rules[at][0], output_port_name) == 0)
            return rules[at][1];
    return NULL;
}
