#include "sim/ranks/ranks.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "util/fail.h"
#include "util/tools.h"

/* MPI cannot be asked before it is loaded. These are Open MPI's, and MPICH's and Slurm's. */
static long launched_ranks(void)
{
    const char *count = getenv("OMPI_COMM_WORLD_SIZE");
    if (!count)
        count = getenv("PMI_SIZE");
    return count ? strtol(count, NULL, 10) : 1;
}

torus_status ranks_join(const struct ranks **ranks)
{
    *ranks = NULL;
    long count = launched_ranks();
    if (count < 2)
        return TORUS_OK;
    char path[PATH_MAX];
    TRY(path_installed(path, "lib/torus-mpi.so"));
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    ranks_join_fn *join = module ? (ranks_join_fn *)dlsym(module, RANKS_SYMBOL) : NULL;
    if (!join)
        return failure(
            TORUS_SYSTEM,
            "started as one of %ld ranks, but MPI is missing: %s\n"
            "  Install libopenmpi-dev and build torus again, or use --threads without mpirun.",
            count, dlerror());
    *ranks = join();
    if ((*ranks)->count == count)
        return TORUS_OK;
    (*ranks)->leave();
    *ranks = NULL;
    return failure(TORUS_SYSTEM,
                   "started as one of %ld ranks, but by the launcher of another MPI\n"
                   "  Use the mpirun of the MPI that torus was built with.",
                   count);
}
