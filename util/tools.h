/* Other programs, and files: the plumbing that building RTL, synthesis and export share. */
#ifndef TORUS_UTIL_TOOLS_H
#define TORUS_UTIL_TOOLS_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>
#include <time.h>

#include "torus/torus.h"

/* What neither a shell nor a tool's script gives a meaning to. */
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/"

/* Fails with TORUS_BAD_INPUT if the result would be too long. */
torus_status path_format(char path[PATH_MAX], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `relative` under the prefix that this program or library lives in, such as "share/torus/rtl". */
torus_status path_installed(char path[PATH_MAX], const char *relative);

/* Makes the folder and its parents, if they are missing. */
torus_status folder_make(const char *path);
void folder_remove(const char *path);

/* Verilator's makefiles refuse a path with a space, and Yosys pastes TMPDIR into a shell command.
 * So any other TMPDIR is neither used nor passed on. */
bool has_plain_tmpdir(void);

/* A new folder with a plain path, which the caller removes. */
torus_status folder_make_temporary(char path[PATH_MAX]);

/* The user's folder for what can be made again. It is made if need be. */
torus_status cache_folder(char path[PATH_MAX]);

__attribute__((nonnull)) uint64_t hash_bytes(const void *bytes, size_t size, uint64_t before);

/* Mixes in what changes whenever a file does, without reading it. Gives false for a pipe. */
bool hash_file_stamp(const char *path, uint64_t *hash);

/* The same for the program or the library that this code is in. */
torus_status hash_this_code(uint64_t *hash);

/* The whole file, unzipped if it is gzipped, with a NUL after it, which the caller frees. A file
 * that cannot be read gives `unreadable`: bad input if a user named it, else a failure of the
 * system. `size` may be NULL. */
torus_status file_read(const char *path, torus_status unreadable, char **text, size_t *size);

/* The same for a file that a tool has written. */
torus_status folder_read(const char *folder, const char *name, char **text, size_t *size);

/* A file that appears whole or not at all: write to `file`, then commit or abandon it. A file that
 * it replaces keeps its mode. A device or a pipe is written directly. Abandoning one that is
 * zeroed, or closed already, does nothing. */
struct new_file {
    FILE *file;
    int start; /* the present folder when it was opened, which a host program may leave */
    char path[PATH_MAX];
    char temporary[PATH_MAX];
};

torus_status new_file_open(struct new_file *new_file, const char *path);
torus_status new_file_open_in(struct new_file *new_file, const char *folder, const char *name);
torus_status new_file_commit(struct new_file *new_file);
void new_file_abandon(struct new_file *new_file);
torus_status file_write(const char *path, const void *bytes, size_t size);
torus_status folder_write(const char *folder, const char *name, const void *bytes, size_t size);

struct tool {
    const char *const *argv; /* ends in NULL; argv[0] is looked up in PATH */
    const char *package;     /* Debian's, named when the program is missing */
    const char *folder;      /* to run in */
    const char *log;         /* takes both output streams; relative to `folder` */
};

/* `*exit_status` is 128 + the signal, if one ended the program. */
torus_status tool_run(const struct tool *tool, int *exit_status);

/* The same in two steps, for a tool whose standard output is read from a pipe. The caller closes
 * that before it waits. */
torus_status tool_start_piped(const struct tool *tool, pid_t *process, int *output);
torus_status tool_wait(const char *name, pid_t process, int *exit_status);

/* Runs a tool, and mixes what it prints, such as its version, into `*hash`. */
torus_status tool_hash_output(const struct tool *tool, uint64_t *hash);

static inline double clock_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* For a command that a user is to paste: `word`, in quotes if a shell needs them. It is
 * written as UTF-8, even if `word` is not. */
void write_shell_word(const char *word, FILE *out);

#endif
