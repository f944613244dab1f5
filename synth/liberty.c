/* Only the nesting of groups is checked here. Yosys finds the other faults of syntax. */
#include "liberty.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"

#define PUNCTUATION "(){}:;,"
#define BLANKS " \t\r\n\f\\"

enum { TOKEN_BYTES = 512, IN_LIBRARY = 1, IN_CELL = 2, IN_PIN = 3 };

struct token {
    char punctuation; /* 0 for a word or a string */
    char text[TOKEN_BYTES];
};

/* A cell whose group is open. A function may name a pin that comes after it. */
struct draft {
    struct cell_type type;
    struct token state[2]; /* a flip-flop's names for its state, and for the inverse */
    struct token functions[MAX_GATE_OUTPUTS];
    struct token pin, function;
    int inputs, outputs;
    bool is_input, is_output, forbidden;
};

struct reader {
    const char *next;
    int depth, libraries;
    bool in_cell, in_pin;
    struct draft draft;
    struct library *library;
};

/* False at the end of the text. */
static bool take_token(struct reader *reader, struct token *token)
{
    reader->next += strspn(reader->next, BLANKS);
    token->punctuation = token->text[0] = '\0';
    if (!*reader->next)
        return false;
    if (strchr(PUNCTUATION, *reader->next)) {
        token->punctuation = *reader->next++;
        return true;
    }
    bool quoted = *reader->next == '"';
    const char *start = reader->next + quoted;
    size_t length = strcspn(start, quoted ? "\"" : PUNCTUATION BLANKS "\"");
    snprintf(token->text, TOKEN_BYTES, "%.*s", length < TOKEN_BYTES ? (int)length : 0, start);
    reader->next = start + length + (quoted && start[length]);
    return true;
}

static bool is(const struct token *token, const char *word)
{
    return strcmp(token->text, word) == 0;
}

static void open_group(struct reader *reader, const struct token *kind, const struct token names[2])
{
    struct draft *draft = &reader->draft;
    reader->depth++;
    if (reader->depth == IN_LIBRARY && is(kind, "library")) {
        reader->libraries++;
    } else if (reader->depth == IN_CELL && is(kind, "cell")) {
        reader->in_cell = true;
        *draft = (struct draft){.type.kind = CELL_GATE};
        snprintf(draft->type.name, CELL_NAME_BYTES, "%.*s", CELL_NAME_BYTES - 1, names[0].text);
    } else if (reader->depth == IN_PIN && reader->in_cell && is(kind, "pin")) {
        reader->in_pin = true;
        draft->pin = names[0];
        draft->is_input = draft->is_output = false;
        draft->function.text[0] = '\0';
    } else if (reader->depth == IN_PIN && reader->in_cell && is(kind, "ff")) {
        draft->type.kind = CELL_FLIP_FLOP;
        memcpy(draft->state, names, sizeof draft->state);
    }
}

static void set_attribute(struct reader *reader, const struct token *key, const struct token *value)
{
    struct draft *draft = &reader->draft;
    if (reader->depth == IN_LIBRARY && is(key, "default_wire_load")) {
        reader->library->has_wire_load = true;
    } else if (reader->depth == IN_CELL && is(key, "area")) {
        double area = strtod(value->text, NULL);
        draft->type.area = isfinite(area) ? area : 0;
    } else if (reader->depth == IN_CELL && is(key, "dont_use")) {
        draft->forbidden = is(value, "true");
    } else if (reader->depth == IN_PIN && is(key, "direction")) {
        draft->is_input = is(value, "input");
        draft->is_output = is(value, "output");
    } else if (reader->depth == IN_PIN && is(key, "function")) {
        draft->function = *value;
    } else if (reader->depth == IN_PIN && reader->in_pin && is(key, "three_state")) {
        draft->type.kind = CELL_BLOCK;
    }
}

static void close_pin(struct draft *draft)
{
    char *name = NULL;
    if (draft->is_input && draft->inputs++ < MAX_GATE_INPUTS)
        name = draft->type.inputs[draft->inputs - 1];
    if (draft->is_output && draft->outputs < MAX_GATE_OUTPUTS) {
        draft->functions[draft->outputs] = draft->function;
        name = draft->type.outputs[draft->outputs++].pin;
    }
    if (name)
        snprintf(name, PIN_NAME_BYTES, "%.*s", PIN_NAME_BYTES - 1, draft->pin.text);
}

static void work_out_functions(struct draft *draft)
{
    struct cell_type *type = &draft->type;
    struct variable variables[MAX_GATE_INPUTS + 1] = {0};
    if (type->kind == CELL_FLIP_FLOP) {
        variables[0] = (struct variable){draft->state[0].text, TRUTH_A};
        variables[1] = (struct variable){draft->state[1].text, ~TRUTH_A};
    } else if (draft->inputs > MAX_GATE_INPUTS) {
        type->kind = CELL_BLOCK;
    } else {
        for (int at = 0; at < draft->inputs; at++)
            variables[at] =
                (struct variable){type->inputs[at], ~(UINT64_MAX / ((1ULL << (1 << at)) + 1))};
    }
    for (int at = 0; at < draft->outputs; at++)
        type->outputs[at].truth = liberty_function(draft->functions[at].text, variables);
}

static torus_status close_cell(struct draft *draft, struct library *library)
{
    if (draft->forbidden)
        return TORUS_OK;
    struct cell_type *grown = reallocarray(library->types, library->count + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    work_out_functions(draft);
    library->types = grown;
    library->types[library->count++] = draft->type;
    return TORUS_OK;
}

static torus_status close_group(struct reader *reader)
{
    int depth = reader->depth--;
    if (depth == IN_PIN && reader->in_pin) {
        reader->in_pin = false;
        close_pin(&reader->draft);
    } else if (depth == IN_CELL && reader->in_cell) {
        reader->in_cell = false;
        return close_cell(&reader->draft, reader->library);
    }
    return TORUS_OK;
}

/* A statement is `key : value` or `key (names...)`, which a group in braces may follow. */
static torus_status read_statements(struct reader *reader)
{
    struct token token;
    struct token key = {0};
    struct token names[2] = {0};
    int named = -1; /* outside brackets */
    while (reader->depth >= 0 && reader->libraries < 2 && take_token(reader, &token)) {
        if (token.punctuation == '(' || token.punctuation == ')')
            named = token.punctuation == '(' ? 0 : -1;
        else if (token.punctuation == '{')
            open_group(reader, &key, names);
        else if (token.punctuation == '}')
            TRY(close_group(reader));
        else if (token.punctuation == ':' && named < 0 && take_token(reader, &token))
            set_attribute(reader, &key, &token);
        else if (!token.punctuation && named < 0)
            key = token;
        else if (!token.punctuation && named < 2)
            names[named++] = token;
    }
    return TORUS_OK;
}

static int line_at(const char *text, const char *end)
{
    int line = 1;
    for (; text + 1 < end; text++)
        line += *text == '\n';
    return line;
}

/* What the library lacks of the cells that every design needs, or NULL. */
static const char *missing_cell(const struct library *library)
{
    bool has_flip_flop = false;
    for (size_t at = 0; at < library->count; at++)
        has_flip_flop |= library->types[at].kind == CELL_FLIP_FLOP;
    if (!has_flip_flop)
        return "flip-flop";
    if (!library_smallest(library, 1, ~TRUTH_A))
        return "inverter with an area";
    if (!library_smallest(library, 1, TRUTH_A))
        return "buffer with an area";
    return library_nand(library) ? NULL : "two-input NAND gate with an area";
}

torus_status liberty_parse(const char *path, const char *text, struct library *library)
{
    *library = (struct library){0};
    struct reader reader = {.next = text, .library = library};
    TRY(read_statements(&reader));
    if (reader.libraries == 0)
        return failure(TORUS_BAD_INPUT,
                       "%s is not a Liberty file: it has no group `library (...) {`\n"
                       "  Give --liberty a .lib or .lib.gz file. A compiled .db cannot be read.",
                       path);
    if (reader.libraries > 1)
        return failure(TORUS_BAD_INPUT,
                       "%s:%d: a second library begins here, and Yosys reads only one\n"
                       "  Move its cells and templates into the first.",
                       path, line_at(text, reader.next));
    if (reader.depth > 0)
        return failure(TORUS_BAD_INPUT,
                       "%s:%d: the file is truncated: it ends inside %s%s\n"
                       "  Copy it again, or add the missing }.",
                       path, line_at(text, reader.next),
                       reader.in_cell ? "the cell " : "the library",
                       reader.in_cell ? reader.draft.type.name : "");
    if (reader.depth < 0)
        return failure(TORUS_BAD_INPUT,
                       "%s:%d: this } closes no group\n  Remove it, or an earlier one.", path,
                       line_at(text, reader.next));
    if (missing_cell(library))
        return failure(TORUS_BAD_INPUT,
                       "%s has no %s\n"
                       "  Give --liberty one file with a flip-flop, an inverter, a buffer and "
                       "gates.\n  Cells marked dont_use do not count. If the library comes in "
                       "several files, merge them.",
                       path, missing_cell(library));
    qsort(library->types, library->count, sizeof *library->types, cell_type_order);
    return TORUS_OK;
}
