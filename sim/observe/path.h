/* The way of the packet that is followed. */
#ifndef TORUS_SIM_OBSERVE_PATH_H
#define TORUS_SIM_OBSERVE_PATH_H

#include <jansson.h>

#include "model/common/settings.h"
#include "model/router/observer.h"

/* Starts as zeros. */
struct path {
    json_t *hops;
    json_t *waits;  /* since the last hop */
    json_t *reason; /* for which it waits now, or NULL */
    int64_t since;
    struct packet packet;
    bool lacks_memory;
};

void path_wait(struct path *path, int64_t cycle, const char *reason);
void path_depart(struct path *path, const struct settings *settings,
                 const struct departure *departure);
json_t *path_json(const struct path *path, const struct settings *settings);
void path_release(struct path *path);

#endif
