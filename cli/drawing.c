#include "cli/commands.h"
#include "model/topology/dragonfly.h"
#include "util/tools.h"

enum { MAX_DRAWN = 100000 };

/* Such a router is drawn as its node. */
static bool is_node(const struct topology *topology, int router)
{
    return topology->router_nodes == 1 && router < topology->nodes && topology->routers > 0;
}

static bool has_levels(const struct topology *topology)
{
    return topology->family->is_one_way || topology->family == &fattree_family ||
           topology->family == &oft_family || topology->family == &tree_family;
}

static void draw_routers(const struct topology *topology, const char *joint, FILE *out)
{
    const struct family *family = topology->family;
    for (int router = 0; router < topology->routers; router++) {
        fprintf(out, "  r%d [label=\"%d\"%s];\n", router, router,
                is_node(topology, router) ? "" : ", shape=box, style=filled, fillcolor=lightgrey");
        for (int port = 0; port < family->ports(topology, router); port++) {
            int peer = family->peer(topology, router, port).router;
            if (peer > router)
                fprintf(out, "  r%d %s r%d%s;\n", router, joint, peer,
                        port_is_global(topology, port) ? " [color=blue, len=3]" : "");
        }
    }
}

static void draw_nodes(const struct topology *topology, const char *joint, FILE *out)
{
    if (topology->routers == 0)
        fputs("  r0 [label=\"bus\", shape=plaintext];\n", out);
    for (int node = 0; node < topology->nodes && !is_node(topology, 0); node++) {
        fprintf(out, "  n%d [label=\"%d\"];\n  n%d %s r%d [style=dashed];\n", node, node, node,
                joint, topology->routers ? topology_entry(topology, node) : 0);
        if (topology->family->is_one_way)
            fprintf(out, "  out%d [label=\"%d\"];\n  r%d -> out%d [style=dashed];\n", node, node,
                    topology_exit(topology, node), node);
    }
}

/* A label holds only a family's name and numbers, never a user's text. */
static void draw(const struct topology *topology, FILE *out)
{
    bool is_one_way = topology->family->is_one_way;
    const char *joint = is_one_way ? "->" : "--";
    struct phrase label = topology_label(topology);
    fprintf(out, "%s \"%s\" {\n  label=\"%s\";\n", is_one_way ? "digraph" : "graph", label.text,
            label.text);
    if (has_levels(topology))
        fprintf(out, "  rankdir=%s;\n  ranksep=1;\n",
                is_one_way                         ? "LR"
                : topology->family == &tree_family ? "TB"
                                                   : "BT");
    else
        fputs("  layout=neato;\n  overlap=false;\n  splines=true;\n", out);
    fputs("  node [shape=circle, margin=0, width=0.35, height=0.35];\n", out);
    draw_nodes(topology, joint, out);
    draw_routers(topology, joint, out);
    fputs("}\n", out);
}

torus_status drawing_write(const char *path, const struct topology *topologies, int count)
{
    for (const struct topology *topology = topologies; topology < topologies + count; topology++)
        if (topology->nodes > MAX_DRAWN || topology->family->facts(topology).links > MAX_DRAWN)
            return failure(TORUS_BAD_INPUT,
                           "%s is too large to draw\n  Use one of %d nodes and links at most, or "
                           "leave out --dot.",
                           topology_label(topology).text, MAX_DRAWN);
    struct new_file file;
    TRY(new_file_open(&file, path));
    for (int at = 0; at < count; at++)
        draw(&topologies[at], file.file);
    return new_file_commit(&file);
}
