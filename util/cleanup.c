#include "util/cleanup.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/wait.h>

#include "util/tools.h"

struct entry {
    LIST_ENTRY(entry) links;
    pid_t process; /* or 0 */
    char path[];   /* or empty */
};

static LIST_HEAD(, entry) entries;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* Without memory, something is left behind; no more. */
static void add(const char *path, pid_t process)
{
    struct entry *entry = malloc(sizeof *entry + strlen(path) + 1);
    if (!entry)
        return;
    entry->process = process;
    memcpy(entry->path, path, strlen(path) + 1);
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&entries, entry, links);
    pthread_mutex_unlock(&lock);
}

static void forget(const char *path, pid_t process)
{
    int error = errno;
    pthread_mutex_lock(&lock);
    struct entry *entry = LIST_FIRST(&entries);
    while (entry && (entry->process != process || strcmp(entry->path, path) != 0))
        entry = LIST_NEXT(entry, links);
    if (entry)
        LIST_REMOVE(entry, links);
    pthread_mutex_unlock(&lock);
    free(entry);
    errno = error;
}

void cleanup_add_path(const char *path)
{
    add(path, 0);
}

void cleanup_forget_path(const char *path)
{
    forget(path, 0);
}

void cleanup_add_process(pid_t process)
{
    add("", process);
}

void cleanup_forget_process(pid_t process)
{
    forget("", process);
}

/* SIGTERM is the one signal that make passes on to its compilers. */
void cleanup_stop_processes(void)
{
    pthread_mutex_lock(&lock);
    for (const struct entry *entry = LIST_FIRST(&entries); entry; entry = LIST_NEXT(entry, links))
        if (entry->process)
            kill(entry->process, SIGTERM);
    pthread_mutex_unlock(&lock);
}

void cleanup_for_exit(void)
{
    pthread_mutex_lock(&lock);
    cleanup_stop_processes();
    /* A tool that is still running could write into a folder that is being removed. */
    for (const struct entry *entry = LIST_FIRST(&entries); entry; entry = LIST_NEXT(entry, links))
        if (entry->process)
            waitpid(entry->process, NULL, 0);
    for (const struct entry *entry = LIST_FIRST(&entries), *next; entry; entry = next) {
        next = LIST_NEXT(entry, links);
        char path[PATH_MAX];
        if (!entry->process && path_format(path, "%s", entry->path) == TORUS_OK)
            folder_remove(path);
    }
}
