/* The registers of torus_axis_node (G1, F9), described once for SystemRDL, C and the manual. */
#include "cli/export/export.h"
#include "model/common/registers.h"

enum { MOST_FIELDS = 8, PORTS_ADDRESS = 4 * REG_COUNTERS, PORT_STRIDE = 4 * REG_PORT_STRIDE };

enum access { SET_UP, WRITABLE, FLAGS, COUNTER };

static const struct {
    const char *words, *rdl;
} accesses[] = {
    [SET_UP] = {"until it runs", "sw = rw; hw = r;"},
    [WRITABLE] = {"always", "sw = rw; hw = r;"},
    [FLAGS] = {"1 clears a flag", "sw = rw; hw = w; stickybit; onwrite = woclr;"},
    [COUNTER] = {"no", "sw = r; hw = w;"},
};

#define AXES(bits)                                                                                 \
    {"X", 0, bits}, {"Y", 8, bits},                                                                \
    {                                                                                              \
        "Z", 16, bits                                                                              \
    }

/* A counter's address is that of port 0. The counters come last. */
static const struct map_entry {
    const char *name;
    int address;
    enum access access;
    const char *meaning;
    struct field {
        const char *name;
        int low, bits;
    } fields[MOST_FIELDS];
} map[] = {
    {"PLACE", 4 * REG_PLACE, SET_UP, "the node's coordinates", {AXES(8)}},
    {"LIMITS",
     4 * REG_LIMITS,
     SET_UP,
     "the largest coordinates, and which axes are meshes",
     {AXES(8), {"MESH", FIRST_MESH_BIT, 3}}},
    {"PLUS_NEIGHBORS", 4 * REG_PLUS_NEIGHBORS, SET_UP, "the next coordinates", {AXES(8)}},
    {"MINUS_NEIGHBORS", 4 * REG_MINUS_NEIGHBORS, SET_UP, "the previous coordinates", {AXES(8)}},
    {"PLUS_CUTOFFS",
     4 * REG_PLUS_CUTOFFS,
     SET_UP,
     "how far packets go in the plus direction",
     {AXES(8)}},
    {"MINUS_CUTOFFS",
     4 * REG_MINUS_CUTOFFS,
     SET_UP,
     "how far packets go in the minus direction",
     {AXES(8)}},
    {"ORDER",
     4 * REG_ORDER,
     SET_UP,
     "the order of the dimensions",
     {{"Y_BEFORE_X", 0, 1}, {"Z_BEFORE_X", 1, 1}, {"Z_BEFORE_Y", 2, 1}}},
    {"INJECT_SHARE",
     4 * REG_INJECT_SHARE,
     WRITABLE,
     "how often injection goes before transit, up to 100 percent",
     {{"PERCENT", 0, 7}, {"PROMISES", FIRST_PROMISE_BIT, 9}}},
    {"ZONES", 4 * REG_ZONES, SET_UP, "the dimensions to which each one defers", {AXES(3)}},
    {"VC_POLICY", 4 * REG_VC_POLICY, SET_UP, "how a destination gives its VC", {AXES(3)}},
    {"TIMEOUT", 4 * REG_TIMEOUT, SET_UP, "the wait before a retransmission", {{"CYCLES", 0, 16}}},
    {"GUARD", 4 * REG_GUARD, WRITABLE, "the period of the starvation guard", {{"CYCLES", 0, 24}}},
    {"ERRORS",
     4 * REG_ERRORS,
     FLAGS,
     "the router's error flags",
     {{"BOTH_HINTS", 0, 1},
      {"WRONG_HINT", 1, 1},
      {"WRONG_VC", 2, 1},
      {"OUT_OF_RANGE", 3, 1},
      {"DEPOSIT_OFF_LINE", 4, 1},
      {"FRAMING", 5, 1},
      {"LINK_FAILED", 6, 6},
      {"TOO_LONG", 12, 1}}},
    {"CONTROL", 0x400, SET_UP, "whether the node takes frames", {{"RUN", 0, 1}}},
    {"FRAME_ERRORS",
     0x404,
     FLAGS,
     "why frames were dropped",
     {{"BAD_DEST", 0, 1}, {"BAD_FRAME", 1, 1}}},
    {"CHUNKS",
     PORTS_ADDRESS,
     COUNTER,
     "chunks that the port has sent on the VC",
     {{"COUNT", 0, 32}}},
    {"ACKS",
     PORTS_ADDRESS + 4 * REG_ACKS,
     COUNTER,
     "acknowledgements that it has sent",
     {{"COUNT", 0, 32}}},
    {"RETRIES",
     PORTS_ADDRESS + 4 * REG_RETRIES,
     COUNTER,
     "packets that it has retransmitted",
     {{"COUNT", 0, 32}}},
    {"PACKETS",
     PORTS_ADDRESS + 4 * REG_PACKETS,
     COUNTER,
     "packets that it has sent",
     {{"COUNT", 0, 32}}},
};

#define FOR_EACH_ENTRY(entry)                                                                      \
    for (const struct map_entry *(entry) = map; (entry) < map + sizeof map / sizeof *map; (entry)++)
#define FOR_EACH_FIELD(each, entry)                                                                \
    for (const struct field *(each) = (entry)->fields;                                             \
         (each) < (entry)->fields + MOST_FIELDS && (each)->name; (each)++)

static bool is_for_each_vc(const struct map_entry *entry)
{
    return entry->address == PORTS_ADDRESS;
}

static void write_rdl_register(const struct map_entry *entry, int indent, int base, FILE *out)
{
    fprintf(out, "%*sreg {\n%*s  desc = \"%s\";\n", indent, "", indent, "", entry->meaning);
    FOR_EACH_FIELD (field, entry)
        fprintf(out, "%*s  field { %s } %s[%d:%d] = 0;\n", indent, "", accesses[entry->access].rdl,
                field->name, field->low + field->bits - 1, field->low);
    fprintf(out, "%*s} %s", indent, "", entry->name);
    if (is_for_each_vc(entry))
        fprintf(out, "[%d]", MAX_VCS);
    fprintf(out, " @ 0x%x;\n", entry->address - base);
}

void register_map_write_rdl(FILE *out)
{
    fputs("// The registers of torus_axis_node. After reset, the boot logic writes those up to "
          "GUARD\n"
          "// unless SelfBoot is 0. F9 of docs/spec/frames.md says which writes are refused.\n"
          "addrmap torus {\n",
          out);
    FOR_EACH_ENTRY (entry)
        if (entry->access != COUNTER)
            write_rdl_register(entry, 2, 0, out);
    fputs("  regfile {\n", out);
    FOR_EACH_ENTRY (entry)
        if (entry->access == COUNTER)
            write_rdl_register(entry, 4, PORTS_ADDRESS, out);
    fprintf(out, "  } PORT[%d] @ 0x%x += 0x%x;\n};\n", PORTS, PORTS_ADDRESS, PORT_STRIDE);
}

void register_map_write_header(const struct hardware *hardware, FILE *out)
{
    fprintf(out,
            "/* The byte addresses and fields of torus_axis_node's registers. */\n"
            "#ifndef TORUS_REGISTERS_H\n#define TORUS_REGISTERS_H\n\n"
            "/* The parameters of this export that its set-up depends on */\n"
            "#define TORUS_LINK_BYTES %d\n#define TORUS_DYNAMIC_VCS %d\n#define TORUS_RELIABLE %d\n"
            "#define TORUS_VC_POLICY %d\n#define TORUS_VC_GROUPS %d\n#define TORUS_MAX_CHUNKS %d\n",
            hardware->link_bytes, hardware->dynamic_vcs, hardware->reliable, hardware->vc_policy,
            hardware->vc_groups, hardware->max_chunks);
    FOR_EACH_ENTRY (entry) {
        fprintf(out, "\n/* %s */\n#define TORUS_REG_%s", entry->meaning, entry->name);
        if (entry->access == COUNTER) {
            fprintf(out, "(port%s) (0x%xu + 0x%xu * (port)%s)\n",
                    is_for_each_vc(entry) ? ", vc" : "", entry->address, PORT_STRIDE,
                    is_for_each_vc(entry) ? " + 4u * (vc)" : "");
            continue;
        }
        fprintf(out, " 0x%xu\n", entry->address);
        FOR_EACH_FIELD (field, entry)
            fprintf(out, "#define TORUS_%s_%s_SHIFT %d\n#define TORUS_%s_%s_MASK 0x%xu\n",
                    entry->name, field->name, field->low, entry->name, field->name,
                    ((1U << field->bits) - 1) << field->low);
    }
    fputs("\n#endif\n", out);
}

void register_map_write_table(FILE *out)
{
    fputs("| Address | Name | Meaning | Fields | Writable |\n|---|---|---|---|---|\n", out);
    FOR_EACH_ENTRY (entry) {
        fprintf(out, "| 0x%03x", entry->address);
        if (entry->access == COUNTER)
            fprintf(out, " + 0x%x port%s", PORT_STRIDE, is_for_each_vc(entry) ? " + 4 vc" : "");
        fprintf(out, " | `%s` | %s |", entry->name, entry->meaning);
        FOR_EACH_FIELD (field, entry) {
            fprintf(out, "%s `%s` ", field > entry->fields ? "," : "", field->name);
            if (field->bits > 1)
                fprintf(out, "%d:", field->low + field->bits - 1);
            fprintf(out, "%d", field->low);
        }
        fprintf(out, " | %s |\n", accesses[entry->access].words);
    }
}
