#include "tb/dump/scopes.h"

#include "util/bits.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/words.h"

/* A wire of torus_checker, whose ports are a router's too. */
#define CHECKER_MARK "unused_torus_checker"

enum { LISTED_SCOPES = 12 };

struct search {
    struct vcd *vcd;
    struct wanted_scopes wanted;
    struct bytes *scopes;
    json_t *index_of; /* by path */
    json_t *listed;   /* the first scopes, for a message */
    const char *names[NODE_SIGNALS];
};

static struct scope *scope_at(const struct search *search, const char *path, size_t length)
{
    const json_t *index = json_object_getn(search->index_of, path, length);
    return index ? ITEMS(struct scope, *search->scopes) + json_integer_value(index) : NULL;
}

/* A simulator may enter a scope more than once. NULL without memory. */
static struct scope *present_scope(struct search *search)
{
    const char *path = search->vcd->scope;
    if (!scope_at(search, path, strlen(path))) {
        json_int_t index = ITEM_COUNT(struct scope, *search->scopes);
        struct scope *scope = bytes_extend(search->scopes, sizeof *scope);
        if (scope)
            *scope = (struct scope){.path = strdup(path)};
        if (scope && scope->path)
            json_object_set_new_nocheck(search->index_of, path, json_integer(index));
    }
    return scope_at(search, path, strlen(path));
}

static torus_status declare(struct search *search, struct vcd_variable variable)
{
    const struct vcd *vcd = search->vcd;
    if (json_object_size(search->listed) <= LISTED_SCOPES)
        json_object_set_new_nocheck(search->listed, vcd->scope, json_null());
    int signal = 0;
    while (signal < NODE_SIGNALS && !same_name(variable.name, search->names[signal]))
        signal++;
    if (signal == NODE_SIGNALS && !same_name(variable.name, CHECKER_MARK))
        return TORUS_OK;
    struct scope *scope = present_scope(search);
    if (!scope)
        return out_of_memory();
    scope->is_checker |= signal == NODE_SIGNALS;
    if (signal == NODE_SIGNALS)
        return TORUS_OK;
    scope->signals |= bit((uint64_t)signal);
    variable.name = NULL;
    bytes_add(&scope->declarations, &(struct declaration){signal, variable},
              sizeof(struct declaration));
    return scope->declarations.incomplete ? out_of_memory() : TORUS_OK;
}

static uint64_t missing_ports(const struct scope *scope)
{
    uint64_t missing = 0;
    for (int signal = 0; signal <= CLOCK; signal++)
        missing |= is_trace_port(signal) ? 0 : bit((uint64_t)signal) & ~scope->signals;
    return missing;
}

const char *scope_in_verilog(const char *path)
{
    return path + (strncmp(path, "TOP.", strlen("TOP.")) == 0 ? strlen("TOP.") : 0);
}

static bool is_within(const char *path, const char *outer)
{
    size_t length = strlen(outer);
    if (strncmp(path, outer, length) != 0)
        path = scope_in_verilog(path);
    return strncmp(path, outer, length) == 0 && (path[length] == '.' || path[length] == '\0');
}

static bool is_wanted(const struct search *search, const struct scope *scope)
{
    for (int at = 0; at < search->wanted.count; at++)
        if (is_within(scope->path, search->wanted.paths[at]))
            return !scope->is_checker;
    return search->wanted.count == 0 && !scope->is_checker;
}

/* The nearest around `path` that has a router's signal, or NULL. */
static struct scope *outer_scope(const struct search *search, const char *path)
{
    struct scope *outer = NULL;
    for (size_t length = strlen(path); !outer && length-- > 0;)
        if (path[length] == '.' || length == 0)
            outer = scope_at(search, path, length);
    return outer;
}

/* A wrapper or a bench may have wires with the ports' names, so the innermost is the router. */
static void mark_nodes(const struct search *search)
{
    FOR_EACH (struct scope, scope, *search->scopes) {
        scope->is_node = is_wanted(search, scope) && !missing_ports(scope);
        for (struct scope *outer = scope;
             scope->is_node && (outer = outer_scope(search, outer->path));)
            outer->has_node_inside = true;
    }
    FOR_EACH (struct scope, scope, *search->scopes)
        scope->is_node &= !scope->has_node_inside;
}

/* To pass over such a scope would be to call a router good that was not checked. */
static bool is_incomplete_node(const struct search *search, const struct scope *scope)
{
    enum { MOST_MISSING = 8 };
    if (scope->is_node || scope->has_node_inside || !is_wanted(search, scope) ||
        __builtin_popcountll(missing_ports(scope)) > MOST_MISSING)
        return false;
    while (scope && !scope->is_node)
        scope = outer_scope(search, scope->path);
    return !scope;
}

static struct phrase scope_list(const struct search *search)
{
    char list[sizeof(struct phrase)] = "";
    size_t count = 0;
    FOR_EACH_PAIR (path, unused, search->listed)
        APPEND(list, "\n    %s", count++ < LISTED_SCOPES ? path : "and more");
    return phrase_of("%s%s", count > 0 ? "The scopes with signals are:" : "It has no signals.",
                     list);
}

static torus_status refuse_incomplete(const struct search *search, const struct scope *scope)
{
    struct phrase ports = {""};
    for (uint64_t missing = missing_ports(scope); missing;)
        APPEND(ports.text, "%s%s", ports.text[0] ? ", " : "", search->names[take_lowest(&missing)]);
    return failure(TORUS_BAD_INPUT,
                   "%s: %s looks like a torus_node, but the dump lacks its %s\n  %s\n"
                   "  Dump all its ports with: $dumpvars(1, %s);\n"
                   "  If this is no router, name the "
                   "routers with --scope.",
                   search->vcd->source.path, scope->path, ports.text, scope_list(search).text,
                   scope_in_verilog(scope->path));
}

static torus_status refuse_absent(const struct search *search)
{
    const char *first = json_object_iter_key(json_object_iter(search->listed));
    const char *top = first && *first && strcmp(first, "TOP") != 0 ? scope_in_verilog(first) : "tb";
    return failure(TORUS_BAD_INPUT,
                   "%s has no torus_node: no scope has its ports, such as link_valid_i\n  %s\n"
                   "  Dump every level with: $dumpvars(0, %.*s);",
                   search->vcd->source.path, scope_list(search).text, (int)strcspn(top, "."), top);
}

static torus_status refuse_wanted(const struct search *search, const char *wanted)
{
    struct phrase list = {""};
    size_t count = 0;
    FOR_EACH (const struct scope, scope, *search->scopes)
        if (!missing_ports(scope) && !scope->is_checker && count++ <= LISTED_SCOPES)
            APPEND(list.text, "\n    %s", count <= LISTED_SCOPES ? scope->path : "and more");
    return count == 0 ? refuse_absent(search)
                      : failure(TORUS_BAD_INPUT,
                                "%s has no torus_node at or inside %s\n  Give --scope a whole "
                                "path. These have a router's ports:%s",
                                search->vcd->source.path, wanted, list.text);
}

static bool has_node(const struct search *search, const char *outer)
{
    FOR_EACH (const struct scope, scope, *search->scopes)
        if (scope->is_node && (!outer || is_within(scope->path, outer)))
            return true;
    return false;
}

static torus_status find_nodes(struct search *search)
{
    if (!search->index_of || !search->listed)
        return out_of_memory();
    for (struct vcd_variable variable;;) {
        TRY(vcd_next_variable(search->vcd, &variable));
        if (!variable.name)
            break;
        TRY(declare(search, variable));
    }
    mark_nodes(search);
    FOR_EACH (const struct scope, scope, *search->scopes)
        if (is_incomplete_node(search, scope))
            return refuse_incomplete(search, scope);
    for (int at = 0; at < search->wanted.count; at++)
        if (!has_node(search, search->wanted.paths[at]))
            return refuse_wanted(search, search->wanted.paths[at]);
    return has_node(search, NULL) ? TORUS_OK : refuse_absent(search);
}

static int by_path(const void *left, const void *right)
{
    return strverscmp(((const struct scope *)left)->path, ((const struct scope *)right)->path);
}

torus_status scopes_read(struct vcd *vcd, struct wanted_scopes wanted, struct bytes *scopes)
{
    json_auto_t *index_of = json_object();
    json_auto_t *listed = json_object();
    struct search search = {vcd, wanted, scopes, index_of, .listed = listed};
    for (int signal = 0; signal < NODE_SIGNALS; signal++)
        search.names[signal] = node_signal(&largest_hardware, signal).name;
    TRY(find_nodes(&search));
    qsort(scopes->data, ITEM_COUNT(struct scope, *scopes), sizeof(struct scope), by_path);
    return TORUS_OK;
}

void scopes_release(struct bytes *scopes)
{
    FOR_EACH (struct scope, scope, *scopes) {
        free(scope->path);
        bytes_release(&scope->declarations);
    }
    bytes_release(scopes);
}
