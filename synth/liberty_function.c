/* Liberty's operators bind in this order: ! and ', then ^, then & * and a mere space, then | +. */
#include <string.h>

#include "synth/liberty.h"

#define OPERATORS "!'^&*|+()"
#define BLANKS " \t\r\n\\"

struct parser {
    const char *next;
    const struct variable *variables;
};

static bool takes(struct parser *parser, const char *characters)
{
    parser->next += strspn(parser->next, BLANKS);
    bool found = *parser->next && strchr(characters, *parser->next);
    parser->next += found;
    return found;
}

static uint64_t take_name(struct parser *parser)
{
    const char *name = parser->next;
    size_t length = strcspn(name, OPERATORS BLANKS);
    parser->next += length;
    for (const struct variable *variable = parser->variables; variable->name; variable++)
        if (strlen(variable->name) == length && strncmp(variable->name, name, length) == 0)
            return variable->truth;
    return length == 1 && *name == '1' ? UINT64_MAX : 0;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than a function's text is long
static uint64_t take_sum(struct parser *parser);

static uint64_t take_operand(struct parser *parser)
{
    if (takes(parser, "!"))
        return ~take_operand(parser);
    bool bracketed = takes(parser, "(");
    uint64_t truth = bracketed ? take_sum(parser) : take_name(parser);
    if (bracketed)
        takes(parser, ")");
    while (takes(parser, "'"))
        truth = ~truth;
    return truth;
}

static uint64_t take_parity(struct parser *parser)
{
    uint64_t truth = take_operand(parser);
    while (takes(parser, "^"))
        truth ^= take_operand(parser);
    return truth;
}

static uint64_t take_product(struct parser *parser)
{
    uint64_t truth = take_parity(parser);
    while (takes(parser, "&*") || !strchr("|+)", *parser->next))
        truth &= take_parity(parser);
    return truth;
}

static uint64_t take_sum(struct parser *parser)
{
    uint64_t truth = take_product(parser);
    while (takes(parser, "|+"))
        truth |= take_product(parser);
    return truth;
}
// NOLINTEND(misc-no-recursion)

uint64_t liberty_function(const char *function, const struct variable *variables)
{
    return take_sum(&(struct parser){function, variables});
}
