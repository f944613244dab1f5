/* The function of a Liberty pin. */
#include "synth/liberty.h"
#include "tests/fuzz/harness.h"

static uint64_t truth_for(const char *function, uint64_t a, uint64_t b, uint64_t c)
{
    return liberty_function(function, (struct variable[]){{"A", a}, {"A1", b}, {"C_N", c}, {0}});
}

/* Whether it has a name, and can stand in brackets without closing them. */
static bool is_operand(const char *function)
{
    int depth = 0;
    for (const char *at = function; *at && depth >= 0; at++)
        depth += (*at == '(') - (*at == ')');
    return depth == 0 && strchr(function, 'A');
}

void fuzz(char *text, size_t size)
{
    (void)size;
    uint64_t truth = truth_for(text, TRUTH_A, TRUTH_B, TRUTH_C);
    for (uint64_t row = 0; row < 8; row++)
        CLAIM(truth_for(text, -(row & 1), -(row >> 1 & 1), -(row >> 2)) == -(truth >> row & 1));
    if (!is_operand(text))
        return;
    fprintf(capture(), "!(%s) ^ A", text);
    CLAIM(truth_for(printed(), TRUTH_A, TRUTH_B, TRUTH_C) == (~truth ^ TRUTH_A));
}
