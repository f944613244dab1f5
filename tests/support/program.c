#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#define OUT_FILE "stdout.txt"
#define ERR_FILE "stderr.txt"

/* All ranks are on this machine, and may outnumber its cores. */
#define MPIRUN                                                                                     \
    "mpirun --allow-run-as-root --oversubscribe --bind-to none --quiet --mca mpi_yield_when_idle " \
    "1 "                                                                                           \
    "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo --mca plm isolated -np %d "

static pid_t start(int ranks, const char *arguments, const char *out_path)
{
    char program[PATH_MAX];
    char command[2 * PATH_MAX] = "";
    assert_ok(path_installed(program, "bin/torus"));
    setenv("TORUS", program, 1);
    if (ranks > 0)
        snprintf(command, sizeof command, MPIRUN, ranks);
    snprintf(strchr(command, '\0'), PATH_MAX, "\"$TORUS\" %s", arguments);
    wordexp_t words;
    if (wordexp(command, &words, WRDE_NOCMD | WRDE_UNDEF) != 0)
        fail_msg("this needs a shell: %s", arguments);

    put_file(OUT_FILE, "");
    put_file(ERR_FILE, "");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out_path ? out_path : OUT_FILE,
                                     O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, ERR_FILE, O_WRONLY, 0);
    pid_t process = 0;
    assert_int_equal(
        posix_spawnp(&process, words.we_wordv[0], &files, NULL, words.we_wordv, environ), 0);
    posix_spawn_file_actions_destroy(&files);
    wordfree(&words);
    return process;
}

pid_t program_start(const char *arguments, const char *out_path)
{
    return start(0, arguments, out_path);
}

struct outcome program_wait(pid_t process)
{
    static char *out;
    static char *err;
    int status = 0;
    struct rusage usage;
    assert_int_equal(wait4(process, &status, 0, &usage), process);
    free(out);
    free(err);
    assert_ok(file_read(OUT_FILE, TORUS_SYSTEM, &out, NULL));
    assert_ok(file_read(ERR_FILE, TORUS_SYSTEM, &err, NULL));
    return (struct outcome){WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), out, err,
                            usage.ru_maxrss};
}

struct outcome program_run(const char *arguments, int status)
{
    return program_run_on_ranks(0, arguments, status);
}

struct outcome program_run_on_ranks(int ranks, const char *arguments, int status)
{
    struct outcome outcome = program_wait(start(ranks, arguments, NULL));
    if (outcome.status != status)
        fail_msg("torus %s\nended with %d, not %d:\n%s%s", arguments, outcome.status, status,
                 outcome.out, outcome.err);
    return outcome;
}
