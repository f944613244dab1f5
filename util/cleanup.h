/* What must not outlive a program that a signal ends: its temporary files and folders, and the
 * tools that it runs. Any thread may call these, but no signal handler. */
#ifndef TORUS_UTIL_CLEANUP_H
#define TORUS_UTIL_CLEANUP_H

#include <sys/types.h>

/* The file or folder exists. Forgetting a path that was not added does nothing. */
void cleanup_add_path(const char *path);
void cleanup_forget_path(const char *path);

void cleanup_add_process(pid_t process);
void cleanup_forget_process(pid_t process);

void cleanup_stop_processes(void);

/* Stops the processes and removes the paths. From then on, every call here blocks for good. */
void cleanup_for_exit(void);

#endif
