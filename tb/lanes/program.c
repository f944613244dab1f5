#include "tb/lanes/program.h"

#include <stdlib.h>

#include "util/fail.h"
#include "util/tools.h"

enum { LISTS = sizeof(struct program) / sizeof(struct bytes) };

static torus_status read_lists(const char *at, const char *end, struct bytes *lists)
{
    for (struct bytes *list = lists; list < lists + LISTS; list++) {
        size_t size = SIZE_MAX;
        if ((size_t)(end - at) >= sizeof size) {
            memcpy(&size, at, sizeof size);
            at += sizeof size;
        }
        if (size > (size_t)(end - at))
            return failure(TORUS_SYSTEM, "the netlist's " PROGRAM_FILE " is cut short");
        bytes_add(list, at, size);
        if (list->incomplete)
            return out_of_memory();
        at += size;
    }
    return TORUS_OK;
}

torus_status program_read(const char *folder, struct program *program)
{
    char *file;
    size_t size;
    *program = (struct program){0};
    TRY(folder_read(folder, PROGRAM_FILE, &file, &size));
    torus_status status = read_lists(file, file + size, (struct bytes *)program);
    free(file);
    return status;
}

torus_status program_write(const char *folder, const struct program *program)
{
    const struct bytes *lists = (const struct bytes *)program;
    struct bytes file = {0};
    for (const struct bytes *list = lists; list < lists + LISTS; list++) {
        bytes_add(&file, &list->size, sizeof list->size);
        bytes_add(&file, list->data, list->size);
        file.incomplete |= list->incomplete;
    }
    torus_status status = file.incomplete
                              ? out_of_memory()
                              : folder_write(folder, PROGRAM_FILE, file.data, file.size);
    bytes_release(&file);
    return status;
}

void program_release(struct program *program)
{
    for (size_t at = 0; at < LISTS; at++)
        bytes_release((struct bytes *)program + at);
}
