#include "cli/export/module_names.h"

#include <stdlib.h>
#include <string.h>

#include "util/fail.h"
#include "util/json.h"

#define DERIVED "\\$paramod"
#define DEFINITION "\nmodule "

/* An escaped name ends at a blank. */
static size_t name_length(const char *name)
{
    return strcspn(name, " \n");
}

static bool is_taken(const char *name, json_t *names, const char *verilog)
{
    FOR_EACH_PAIR (derived, plain, names)
        if (strcmp(json_string_value(plain), name) == 0)
            return true;
    for (const char *at = verilog; (at = strstr(at, DEFINITION));) {
        at += strlen(DEFINITION);
        if (strncmp(at, name, strlen(name)) == 0 && at[strlen(name)] == '(')
            return true;
    }
    return false;
}

/* The name in the sources, and the first number that is free. Even a module with one form is
 * numbered, so that it is not taken for the source, whose parameters it lacks. */
static json_t *numbered_name(const char *derived, json_t *names, const char *verilog)
{
    const char *source = memchr(derived, '\\', name_length(derived));
    source = source ? source + 1 : derived + name_length(derived);
    for (int number = 1;; number++) {
        char *text = NULL;
        if (asprintf(&text, "%.*s_%d", (int)strcspn(source, "\\ \n"), source, number) < 0)
            return NULL;
        json_t *name = json_string_nocheck(text); /* an escaped name need not be UTF-8 */
        free(text);
        if (!name || !is_taken(json_string_value(name), names, verilog))
            return name;
        json_decref(name);
    }
}

torus_status module_names_choose(const char *verilog, json_t *rams, json_t **names)
{
    *names = json_object();
    FOR_EACH_PAIR (shape, ram, rams)
        if (json_object_set_new(*names, string(ram, "module"), json_string(shape)) != 0)
            return out_of_memory();
    for (const char *at = verilog; (at = strstr(at, DEFINITION DERIVED));) {
        at += strlen(DEFINITION "\\");
        json_t *name = numbered_name(at, *names, verilog);
        if (json_object_setn_new_nocheck(*names, at, name_length(at), name) != 0)
            return out_of_memory();
    }
    return TORUS_OK;
}

void module_names_apply(json_t *names, const char *start, const char *end, FILE *out)
{
    for (const char *at; (at = memmem(start, (size_t)(end - start), DERIVED, strlen(DERIVED)));) {
        fwrite(start, 1, (size_t)(at - start), out);
        size_t length = name_length(at);
        const char *plain = json_string_value(json_object_getn(names, at + 1, length - 1));
        length += at + length < end; /* the blank that ends it */
        if (plain)
            fputs(plain, out);
        else
            fwrite(at, 1, length, out);
        start = at + length;
    }
    fwrite(start, 1, (size_t)(end - start), out);
}
