/* Shows the checkers the model's pins, with a fault planted in them on the way. */
#ifndef TORUS_TESTS_TB_CHECK_JUDGE_H
#define TORUS_TESTS_TB_CHECK_JUDGE_H

#include "model/common/pins.h"
#include "tb/check/finding.h"
#include "tests/support/fixtures.h"

/* Rows of a trace. One chunk from (0,0,0) to (1,1,0), and twenty full packets to (1,0,0). */
#define ONE_PACKET "0,0,5,1\n"
#define FULL_PACKETS "0,0,1,4800\n"

enum { X_PLUS, X_MINUS, Y_PLUS, Y_MINUS, Z_PLUS };
enum { BEAT = 8, LAST_CYCLE = 3000 };

struct tampering {
    void (*tamper)(struct output_pins *pins);
    int node;
    int64_t from, to;
};

/* `words` are settings, as for settings_of(). The finding is empty if no checker fired. */
struct finding judge(const char *words, const char *rows, struct tampering tampering);

/* The fault is the router's itself: it has `actual` settings, where the checkers expect others. */
struct finding judge_router(const struct settings *expected, const struct settings *actual,
                            int64_t cycles);

void expect(struct finding finding, int64_t cycle, int node, const char *words);

void silence_links(struct output_pins *pins);
void withhold_refunds(struct output_pins *pins);
void swallow(struct output_pins *pins);

#endif
