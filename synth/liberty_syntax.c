#include "synth/liberty_syntax.h"

#include <math.h>
#include <stdlib.h>

#include "util/fail.h"
#include "util/lines.h"

#define BLANKS " \t\r\n\f\\"

enum { MAX_NESTING = 32 };

struct parser {
    struct liberty *liberty;
    const char *next;
    const char *counted; /* `line` is the line of this place */
    int line;
    char *free_string;
    struct statement *free_statement;
    int depth;
    const struct statement *open[MAX_NESTING];
    const struct statement **links[MAX_NESTING + 1]; /* where each depth's next statement goes */
};

static char *blank_comment(char *text)
{
    char *end = text[1] == '/' ? strchrnul(text, '\n') : strstr(text + 2, "*/");
    end = !end ? strchr(text, '\0') : text[1] == '/' ? end : end + 2;
    for (; text < end; text++)
        if (*text != '\n')
            *text = ' ';
    return end;
}

/* Blanks comments and a byte-order mark, and moves each \ to the end of its line. */
static void tidy(char *text)
{
    memset(text, ' ', byte_order_mark_length(text));
    bool quoted = false;
    while (*(text += strcspn(text, "/\\\""))) {
        if (!quoted && text[0] == '/' && (text[1] == '/' || text[1] == '*')) {
            text = blank_comment(text);
            continue;
        }
        size_t trailing = *text == '\\' ? strspn(text + 1, " \t\r") : 0;
        if (trailing > 0 && text[trailing + 1] == '\n') {
            memset(text, ' ', trailing);
            text[trailing] = '\\';
        }
        quoted ^= *text++ == '"';
    }
}

static int present_line(struct parser *parser)
{
    for (; parser->counted < parser->next && parser->counted[1]; parser->counted++)
        parser->line += *parser->counted == '\n';
    return parser->line;
}

static char peek(struct parser *parser)
{
    parser->next += strspn(parser->next, BLANKS);
    return *parser->next;
}

static bool takes(struct parser *parser, char character)
{
    bool found = peek(parser) == character;
    parser->next += found;
    return found;
}

/* Copies the text up to `end`, without its quotes and the blanks around it. */
static const char *take_string(struct parser *parser, const char *end)
{
    char *string = parser->free_string;
    char *last = string;
    for (; parser->next < end; parser->next++)
        if (*parser->next != '"')
            *last++ = *parser->next;
    while (last > string && strchr(BLANKS, last[-1]))
        last--;
    *last = '\0';
    parser->free_string = last + 1;
    return string + strspn(string, BLANKS);
}

static void take_value(struct parser *parser, const char *end, struct statement *statement)
{
    statement->written = parser->next;
    while (end > parser->next && strchr(BLANKS, end[-1]))
        end--;
    statement->written_length = (size_t)(end - parser->next);
    statement->value = take_string(parser, end);
}

static const char *after_quotes(const char *text)
{
    const char *end = strchrnul(text + 1, '"');
    return *end ? end + 1 : end;
}

/* An expression needs no quotes, and the last attribute of a line no semicolon. */
static const char *end_of_simple_value(const char *text)
{
    if (*text == '"')
        return after_quotes(text);
    while (*(text += strcspn(text, ";\n{}\"")) == '\n' && text[-1] == '\\')
        text++;
    return text;
}

static const char *end_of_list(const char *text)
{
    while (*(text += strcspn(text, "){};\"")) == '"')
        text = after_quotes(text);
    return text;
}

static torus_status not_liberty(const char *path)
{
    return failure(TORUS_BAD_INPUT,
                   "%s is not a Liberty file: it has no group `library (...) {`\n"
                   "  Give a .lib or .lib.gz file. A compiled .db cannot be read.",
                   path);
}

static torus_status refuse(struct parser *parser, const char *cause_and_remedy)
{
    const char *path = parser->liberty->path;
    if (!parser->liberty->library)
        return not_liberty(path);
    if (*parser->next)
        return failure(TORUS_BAD_INPUT, "%s:%d: %s", path, present_line(parser), cause_and_remedy);
    bool in_cell = parser->depth > 1 && statement_is(parser->open[1], "cell");
    return failure(TORUS_BAD_INPUT,
                   "%s:%d: the file is truncated: it ends inside %s%s\n"
                   "  Copy it again, or add the missing }.",
                   path, present_line(parser), in_cell ? "the cell " : "the library",
                   in_cell ? parser->open[1]->value : "");
}

static torus_status open_group(struct parser *parser, struct statement *group)
{
    group->form = GROUP;
    if (parser->depth == 0 && statement_is(group, "library")) {
        if (parser->liberty->library)
            return refuse(parser, "a second library begins here\n"
                                  "  Give each library a file of its own, and repeat the flag.");
        parser->liberty->library = group;
    }
    if (parser->depth == MAX_NESTING)
        return refuse(parser, "groups are nested too deeply\n  Add the missing }.");
    parser->next++;
    parser->open[parser->depth++] = group;
    parser->links[parser->depth] = &group->members;
    return TORUS_OK;
}

static torus_status take_statement(struct parser *parser)
{
    struct statement *statement = parser->free_statement++;
    statement->line = present_line(parser);
    statement->key = take_string(parser, parser->next + strcspn(parser->next, "(){}:;,\"" BLANKS));
    char opening = peek(parser);
    if (!*statement->key || (opening != ':' && opening != '('))
        return refuse(parser, "this is neither an attribute nor a group\n"
                              "  Write `name : value;`, `name (values);` or `name (...) { ... }`.");
    parser->next++;
    peek(parser);
    *parser->links[parser->depth] = statement;
    parser->links[parser->depth] = &statement->next;
    if (opening == ':') {
        take_value(parser, end_of_simple_value(parser->next), statement);
        return TORUS_OK;
    }
    statement->form = COMPLEX_ATTRIBUTE;
    take_value(parser, end_of_list(parser->next), statement);
    if (!takes(parser, ')'))
        return refuse(parser, "a ( is not closed\n  Add the missing ).");
    return peek(parser) == '{' ? open_group(parser, statement) : TORUS_OK;
}

static torus_status take_statements(struct parser *parser)
{
    while (peek(parser)) {
        if (*parser->next == '}' && parser->depth == 0)
            return refuse(parser, "this } closes no group\n  Remove it, or an earlier one.");
        if (takes(parser, '}'))
            parser->depth--;
        else if (!takes(parser, ';'))
            TRY(take_statement(parser));
    }
    return parser->depth == 0 && parser->liberty->library ? TORUS_OK : refuse(parser, "");
}

torus_status liberty_parse(const char *path, char *text, struct liberty *liberty)
{
    tidy(text);
    size_t most_statements = 1;
    for (const char *at = text; (at = strpbrk(at, ":(")); at++)
        most_statements++;
    *liberty = (struct liberty){.path = path,
                                .text = text,
                                .strings = malloc(strlen(text) + 2 * most_statements),
                                .statements = calloc(most_statements, sizeof(struct statement))};
    if (!liberty->strings || !liberty->statements)
        return out_of_memory();
    const struct statement *first = NULL;
    return take_statements(&(struct parser){.liberty = liberty,
                                            .next = text,
                                            .counted = text,
                                            .line = 1,
                                            .free_string = liberty->strings,
                                            .free_statement = liberty->statements,
                                            .links = {&first}});
}

void liberty_release(struct liberty *liberty)
{
    free(liberty->text);
    free(liberty->strings);
    free(liberty->statements);
}

const struct statement *group_find(const struct statement *group, const char *key,
                                   const char *value)
{
    if (!group)
        return NULL;
    FOR_EACH_MEMBER (member, group, key) {
        if (!value || strcmp(member->value, value) == 0)
            return member;
    }
    return NULL;
}

const char *group_text(const struct statement *group, const char *key)
{
    const struct statement *attribute = group_find(group, key, NULL);
    return attribute ? attribute->value : "";
}

double group_number(const struct statement *group, const char *key)
{
    double number = strtod(group_text(group, key), NULL);
    return isfinite(number) ? number : 0;
}
