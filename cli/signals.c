
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "util/cleanup.h"

/* timeout(1) signals its child and then the child's group, and means one request by that. */
enum { SAME_REQUEST_MICROSECONDS = 500000 };

static sem_t signals;

static void note_signal(int signal_number)
{
    if (!interrupted)
        interrupted = signal_number;
    sem_post(&signals);
}

void signals_exit(void)
{
    cleanup_for_exit();
    signal(interrupted, SIG_DFL);
    kill(getpid(), interrupted);
    for (;;)
        pause();
}

/* A thread may do what a handler may not. */
static void *await_signals(void *unused)
{
    (void)unused;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    TEMP_FAILURE_RETRY(sem_wait(&signals));
    if (interrupt_is_deferred) {
        cleanup_stop_processes();
        usleep(SAME_REQUEST_MICROSECONDS);
        while (sem_trywait(&signals) == 0)
            continue;
        TEMP_FAILURE_RETRY(sem_wait(&signals));
    }
    signals_exit();
}

/* A signal that is ignored, as under nohup, stays so. */
void signals_install(void)
{
    static const int polite[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
    enum { STACK_BYTES = 1 << 18 };
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    pthread_attr_setdetachstate(&small, PTHREAD_CREATE_DETACHED);
    bool has_thread =
        sem_init(&signals, 0, 0) == 0 && pthread_create(&thread, &small, await_signals, NULL) == 0;
    pthread_attr_destroy(&small);
    for (size_t at = 0; has_thread && at < sizeof polite / sizeof *polite; at++) {
        struct sigaction action;
        if (sigaction(polite[at], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART};
        sigaction(polite[at], &action, NULL);
    }
}
