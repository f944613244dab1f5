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

/* The rule by which there is no such queue, or NULL if there is one. */
static const char *rule_against(const struct reference_router *router, int source, int vc)
{
    const struct hardware *hardware = &router->hardware;
    if (!hardware->priority && is_priority(router, source, vc))
        return "U3";
    if (source < 0 || source >= source_count(router) || vc < 0 ||
        (is_input(source) && !hardware_has_vc(hardware, vc)))
        return "P3";
    return is_input(source) && source >= port_count(router) ? "U1" : NULL;
}

static const char *rule_of_presence(const struct reference_router *router, int source)
{
    if (hardware_is_short(&router->hardware))
        return is_input(source) ? "L3, Q1" : "I3, Q1, Q4";
    return is_input(source) ? "L3" : "I3";
}

void reference_explain(const struct reference_router *router, int source, int vc, FILE *text)
{
    vc = is_input(source) ? vc : 0;
    const char *missing = rule_against(router, source, vc);
    if (missing) {
        fprintf(text, "does not exist (SPEC %s)", missing);
        return;
    }
    /* X1, Q2: the pin shows a choose stage of two cycles ago, or of one. */
    int64_t cycles_ago = hardware_is_short(&router->hardware) ? 1 : 2;
    const struct notes *why =
        &router->sources[source].queues[vc].notes[(router->now + cycles_ago) % 2];
    uint8_t grant = router->pins.trace_grant[source];
    if (why->count == 0) {
        fprintf(text, "had no packet present in the choose stage (SPEC %s, is_present in %s)",
                rule_of_presence(router, source), FOLDER "queue.c");
        return;
    }
    fputs(grant && pin_byte_vc(grant) == vc ? "starts: " : "waits: ", text);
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
         "SPEC P4, H3, A7, E2: start_on_link in " FOLDER "switch.c; SPEC K2 to K4: "
         "add_to_replay_buffer, add_trailer and send_ack in " FOLDER "link_sender.c"},
        {"link_refund_o", "SPEC T6: refund_packet in " FOLDER "switch.c"},
        {"link_guard_o", "SPEC S3 to S5: advance_guard in " FOLDER "guard.c"},
        {"link_start_o", "SPEC K1, K6, K11, K13: claim_port in " FOLDER "link_sender.c"},
        {"inject_ready_o", "SPEC I2: injection_is_ready in " FOLDER "injection.c"},
        {"receive_valid_o", "SPEC D2, K10: drive_reception in " FOLDER "output.c"},
        {"receive_last_o", "SPEC D2: drive_reception in " FOLDER "output.c"},
        {"receive_data_o", "SPEC P4, D2: drive_reception in " FOLDER "output.c"},
        {"reg_data_o", "SPEC G1, G2, G4: serve_bus_read in " FOLDER "register_file.c"},
        {"error_o",
         "SPEC H4: check_header in " FOLDER "header.c; SPEC Q4: store_promised_beat in " FOLDER
         "injection.c; SPEC G3: show_errors in " FOLDER "register_file.c"},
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
