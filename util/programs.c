#include "util/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/cleanup.h"
#include "util/fail.h"
#include "util/utf8.h"

enum { SIGNAL_STATUS_BASE = 128 };

/* A user's flags for other builds would end up in the cache, for programs that they do not suit. */
static bool is_passed_on(const char *variable)
{
    if (fnmatch("@(CXX|CPP|LD|MAKE)FLAGS=*", variable, FNM_EXTMATCH) == 0)
        return false;
    return fnmatch("TMPDIR=*", variable, 0) != 0 || has_plain_tmpdir();
}

/* The caller frees the list, not its strings. */
static char **tools_environment(void)
{
    size_t count = 0;
    while (environ && environ[count])
        count++;
    char **variables = calloc(count + 1, sizeof *variables);
    for (size_t at = 0, kept = 0; variables && at < count; at++)
        if (is_passed_on(environ[at]))
            variables[kept++] = environ[at];
    return variables;
}

/* Gives an errno value, or 0. */
static int spawn(const struct tool *tool, int output, int log, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    char **variables = tools_environment();
    int error = ENOMEM;
    if (variables && posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addchdir_np(&actions, tool->folder) == 0)
        error = posix_spawnp(process, tool->argv[0], &actions, NULL, (char *const *)tool->argv,
                             variables);
    free(variables);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Standard output goes to the log too if `output` is negative. */
static torus_status tool_start(const struct tool *tool, int output, pid_t *process)
{
    /* Opened here, so that a missing folder is not taken for a missing program. */
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", tool->folder, tool->log));
    int log = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (log < 0)
        return failure(TORUS_SYSTEM, "cannot write %s: %m", path);
    int error = spawn(tool, output < 0 ? log : output, log, process);
    close(log);
    if (error == ENOENT)
        return failure(TORUS_SYSTEM,
                       "%s is not installed, or not in PATH\n  On Debian: sudo apt-get install %s",
                       tool->argv[0], tool->package);
    if (error != 0)
        return failure(TORUS_SYSTEM, "cannot start %s: %s", tool->argv[0], strerror(error));
    cleanup_add_process(*process);
    return TORUS_OK;
}

torus_status tool_start_piped(const struct tool *tool, pid_t *process, int *output)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return failure(TORUS_SYSTEM, "cannot start %s: %m", tool->argv[0]);
    torus_status status = tool_start(tool, ends[1], process);
    close(ends[1]);
    if (status != TORUS_OK)
        close(ends[0]);
    *output = ends[0];
    return status;
}

torus_status tool_wait(const char *name, pid_t process, int *exit_status)
{
    int status = 0;
    bool has_ended = TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) >= 0;
    cleanup_forget_process(process);
    *exit_status =
        WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    if (!has_ended)
        return failure(TORUS_SYSTEM,
                       "cannot learn how %s ended: %m\n"
                       "  Do not ignore SIGCHLD, or reap other code's children, during this call.",
                       name);
    return TORUS_OK;
}

torus_status tool_run(const struct tool *tool, int *exit_status)
{
    pid_t process = 0;
    TRY(tool_start(tool, -1, &process));
    return tool_wait(tool->argv[0], process, exit_status);
}

torus_status tool_hash_output(const struct tool *tool, uint64_t *hash)
{
    char *log = NULL;
    size_t size = 0;
    TRY(tool_run(tool, &(int){0}));
    TRY(folder_read(tool->folder, tool->log, &log, &size));
    *hash = hash_bytes(log, size, *hash);
    free(log);
    return TORUS_OK;
}

void write_shell_word(const char *word, FILE *out)
{
    if (word[0] && word[strspn(word, PLAIN_CHARACTERS)] == '\0') {
        fputs(word, out);
        return;
    }
    bool is_printable = is_utf8(word);
    fputc('\'', out);
    for (const char *next = word; *next; next++) {
        if (*next == '\'')
            fputs("'\\''", out);
        else if (*next & 0x80 && !is_printable)
            fprintf(out, "'\"$(printf '\\%o')\"'", (unsigned char)*next);
        else
            fputc(*next, out);
    }
    fputc('\'', out);
}
