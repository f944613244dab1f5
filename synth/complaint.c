#include "synth/complaint.h"

#include <stdlib.h>
#include <string.h>

#include "util/fail.h"

/* What Yosys puts on a line of its own before a message that `logger -warn` made a warning. */
#define PROMOTED "Warning: Found log message matching -W regex:\n"

/* The first message, cut off after the indented lines that belong to it. */
static char *first_message(char *errors)
{
    if (strncmp(errors, PROMOTED, strlen(PROMOTED)) == 0)
        errors += strlen(PROMOTED);
    char *end = strchrnul(errors, '\n');
    while (end[0] == '\n' && end[1] == ' ')
        end = strchrnul(end + 1, '\n');
    *end = '\0';
    return errors;
}

static bool begins_with_source(const char *text, const struct rtl_sources *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        if (strncmp(text, sources->files[i].name, strlen(sources->files[i].name)) == 0)
            return true;
    return false;
}

/* Users edit their folder, not the copy of it that Yosys read. The caller frees the result. */
static char *with_users_paths(const char *message, const struct rtl_sources *sources)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return NULL;
    for (const char *copy = NULL; (copy = strstr(message, RTL_COPY "/"));) {
        fwrite(message, 1, (size_t)(copy - message), file);
        message = copy + strlen(RTL_COPY "/");
        fprintf(file, "%s/", begins_with_source(message, sources) ? sources->folder : RTL_COPY);
    }
    fputs(message, file);
    fclose(file);
    return text;
}

static torus_status blame_rtl(const char *message, const struct rtl_sources *sources)
{
    AUTO_FREE char *text = with_users_paths(message, sources);
    if (!text)
        return out_of_memory();
    return failure(TORUS_BAD_INPUT,
                   "Yosys refuses the RTL: %s\n"
                   "  Mend it in %s. Latches and warnings count as errors, since Yosys may\n"
                   "  build wrong logic after one. docs/guide/synthesis.md lists what it reads.",
                   text, sources->folder);
}

static torus_status blame(const char *message, const struct flow *flow)
{
    char *log = NULL;
    TRY(folder_read(flow->folder, "yosys.log", &log, NULL));
    const char *mapping = strcasestr(log, "Executing DFFLIBMAP");
    mapping = mapping ? mapping : strcasestr(log, "Executing Liberty frontend");
    bool while_mapping = mapping && strstr(mapping, message) == strstr(log, message);
    free(log);
    if (strstr(message, "ABC: execution of command") && strstr(message, "code 127"))
        return failure(TORUS_SYSTEM, "Yosys cannot start ABC\n"
                                     "  On Debian: sudo apt-get install berkeley-abc");
    if (!while_mapping)
        return blame_rtl(message, flow->sources);
    return failure(TORUS_BAD_INPUT,
                   "Yosys cannot use %s: %s\n"
                   "  Mend that, or mark the cell dont_use. It needs timing tables, and a plain D "
                   "flip-flop.",
                   flow_library_name(flow->settings), message);
}

torus_status yosys_complaint(const struct flow *flow, int exit_status)
{
    char *errors = NULL;
    TRY(folder_read(flow->folder, "yosys.errors", &errors, NULL));
    torus_status status = TORUS_SYSTEM;
    if (strstr(errors, "ERROR: "))
        status = blame(first_message(errors), flow);
    else
        fail_report("Yosys ended with status %d, interrupted or out of memory", exit_status);
    free(errors);
    if (flow->to_simulate)
        return failure(status, "%s\n  `torus synth` keeps the whole log.", torus_last_error());
    return failure(status, "%s\n  The whole log is %s/yosys.log.", torus_last_error(),
                   flow->folder);
}
