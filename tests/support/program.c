#include "program.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#define OUT_FILE "stdout.txt"
#define ERR_FILE "stderr.txt"

pid_t program_start(const char *arguments, const char *out_path)
{
    char program[PATH_MAX];
    assert_ok(path_installed(program, "bin/torus"));
    wordexp_t words = {.we_offs = 1};
    if (wordexp(arguments, &words, WRDE_DOOFFS | WRDE_NOCMD | WRDE_UNDEF) != 0)
        fail_msg("this needs a shell: %s", arguments);
    words.we_wordv[0] = program;

    put_file(OUT_FILE, "");
    put_file(ERR_FILE, "");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out_path ? out_path : OUT_FILE,
                                     O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, ERR_FILE, O_WRONLY, 0);
    pid_t process = 0;
    assert_int_equal(posix_spawn(&process, program, &files, NULL, words.we_wordv, environ), 0);
    posix_spawn_file_actions_destroy(&files);
    wordfree(&words);
    return process;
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
    struct outcome outcome = program_wait(program_start(arguments, NULL));
    if (outcome.status != status)
        fail_msg("torus %s\nended with %d, not %d:\n%s%s", arguments, outcome.status, status,
                 outcome.out, outcome.err);
    return outcome;
}
