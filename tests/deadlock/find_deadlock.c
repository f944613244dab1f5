/* find_deadlock WORD...   Exits as torus does: 0 without a deadlock, 4 with one. */
#include <argz.h>
#include <err.h>
#include <stdlib.h>

#include "tests/deadlock/report.h"

int main(int count, char **arguments)
{
    if (count < 2)
        errx(TORUS_BAD_INPUT,
             "give words such as dims=4x4 buffer_tokens=16; see docs/internals/deadlock.md");
    char *words;
    size_t size;
    if (argz_create(arguments + 1, &words, &size) != 0)
        errx(TORUS_SYSTEM, "out of memory");
    argz_stringify(words, size, ' ');
    struct problem problem;
    torus_status status = problem_read(words, &problem);
    free(words);
    if (status != TORUS_OK)
        errx((int)status, "%s", torus_last_error());

    struct verdict verdict = search_for_deadlock(&problem);
    report_verdict(&problem, &verdict, stdout);
    bool deadlocks = verdict.moves;
    verdict_free(&verdict);
    return deadlocks ? TORUS_DEADLOCK : TORUS_OK;
}
