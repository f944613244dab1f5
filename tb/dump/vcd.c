#include "tb/dump/vcd.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#include "util/lines.h"

enum { READ_BYTES = 1 << 16, BUFFER_BYTES = MAX_WORD_BYTES + READ_BYTES + 1 };

/* Not ended by a NUL. Its length is 0 at the end of the file. */
struct word {
    const char *text;
    size_t length;
};

torus_status vcd_blame(const struct vcd *vcd)
{
    const char *remedy = "The file is corrupted. Make the dump again.";
    if (vcd->source.folder[0])
        return failure(TORUS_BAD_INPUT, "%s: %s\n  %s", vcd->source.path, torus_last_error(),
                       remedy);
    return failure(TORUS_BAD_INPUT, "%s:%ld: %s\n  %s", vcd->source.path, vcd->line,
                   torus_last_error(), remedy);
}

/* Moves the bytes from `kept` on to the front, and reads more. A NUL follows them. */
static torus_status refill(struct vcd *vcd, size_t *count)
{
    size_t kept = (size_t)(vcd->end - vcd->kept);
    if (kept > MAX_WORD_BYTES)
        return vcd_refuse(vcd, "a word is longer than %d bytes", MAX_WORD_BYTES);
    memmove(vcd->buffer, vcd->kept, kept);
    vcd->next -= vcd->kept - vcd->buffer;
    vcd->kept = vcd->buffer;
    TRY(source_read(&vcd->source, vcd->buffer + kept, READ_BYTES, count));
    vcd->end = vcd->buffer + kept + *count;
    *vcd->end = '\0';
    return TORUS_OK;
}

static bool is_blank(char character)
{
    return (unsigned char)character <= ' ';
}

/* With `keeps`, the word before this one stays at `vcd->kept`. A word that no white space follows
 * may be a part of one, and is left out. A crash can leave NULs in a file, and it ends at those. */
static torus_status read_word(struct vcd *vcd, bool keeps, struct word *word)
{
    size_t length = 0;
    for (size_t count = 1; count > 0;) {
        char *at = vcd->next;
        for (; length == 0 && *at && is_blank(*at); at++)
            vcd->line += *at == '\n';
        vcd->next = at;
        if (!keeps)
            vcd->kept = at;
        while (!is_blank(at[length]))
            length++;
        if (at + length < vcd->end && at[length]) {
            *word = (struct word){at, length};
            vcd->next += length;
            return TORUS_OK;
        }
        vcd->is_cut_off |= at + length < vcd->end;
        if (vcd->is_cut_off)
            break;
        TRY(refill(vcd, &count));
    }
    vcd->is_cut_off |= length > 0 || vcd->source.breaks_off;
    *word = (struct word){"", 0};
    return TORUS_OK;
}

static bool word_is(struct word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

/* Puts the words up to $end into `vcd->text`, each with a blank after it, as far as they fit. */
static torus_status read_section(struct vcd *vcd, bool *fits)
{
    size_t used = 0;
    *fits = true;
    for (struct word word;;) {
        vcd->text[used] = '\0';
        TRY(read_word(vcd, false, &word));
        vcd->is_cut_off |= word.length == 0;
        if (word.length == 0 || word_is(word, "$end"))
            return TORUS_OK;
        *fits &= used + word.length + 1 < sizeof vcd->text;
        if (*fits)
            used += (size_t)sprintf(vcd->text + used, "%.*s ", (int)word.length, word.text);
    }
}

torus_status vcd_open(struct vcd *vcd, const char *path)
{
    *vcd = (struct vcd){.line = 1};
    TRY(source_open(&vcd->source, path));
    ALLOCATE(vcd->buffer, BUFFER_BYTES);
    vcd->kept = vcd->next = vcd->end = vcd->buffer;
    TRY(refill(vcd, &(size_t){0}));
    vcd->next += byte_order_mark_length(vcd->next);
    if (vcd->next[strspn(vcd->next, " \t\r\n")] == '$')
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "%s is %s\n"
        "  Dump the router's ports with: initial begin $dumpfile(\"wave.vcd\"); $dumpvars; end",
        path, vcd->end == vcd->buffer ? "empty" : "no VCD or FST file");
}

void vcd_close(struct vcd *vcd)
{
    source_close(&vcd->source);
    bytes_release(&vcd->scope_lengths);
    free(vcd->buffer);
}

/* An escaped identifier begins with a backslash. */
static char *unescaped(char *name)
{
    return name + (*name == '\\');
}

static torus_status enter_scope(struct vcd *vcd)
{
    char *rest = vcd->text;
    strsep(&rest, " "); /* its kind */
    const char *name = rest ? unescaped(strsep(&rest, " ")) : "";
    size_t length = strlen(vcd->scope);
    if (length + strlen(name) + 1 >= sizeof vcd->scope)
        return vcd_refuse(vcd, "a scope's name is longer than %d bytes", MAX_NAME_BYTES);
    bytes_add(&vcd->scope_lengths, &length, sizeof length);
    sprintf(vcd->scope + length, "%s%s", length > 0 && *name ? "." : "", name);
    return vcd->scope_lengths.incomplete ? out_of_memory() : TORUS_OK;
}

static torus_status leave_scope(struct vcd *vcd)
{
    if (vcd->scope_lengths.size == 0)
        return vcd_refuse(vcd, "$upscope has no scope to leave");
    vcd->scope_lengths.size -= sizeof(size_t);
    vcd->scope[ITEMS(size_t, vcd->scope_lengths)[ITEM_COUNT(size_t, vcd->scope_lengths)]] = '\0';
    return TORUS_OK;
}

/* "wire 8 ! name [15:8] ". The range may be one bit, joined to the name, or left out. */
static torus_status parse_variable(struct vcd *vcd, struct vcd_variable *variable)
{
    int code_at = 0;
    int code_end = 0;
    int name_at = 0;
    // NOLINTBEGIN(cert-err34-c): the widths rule out an overflow
    if (sscanf(vcd->text, "%*s %9d %n%*s%n %n", &variable->width, &code_at, &code_end, &name_at) !=
            1 ||
        variable->width < 0 || name_at == 0)
        return vcd_refuse(vcd, "$var needs a type, a width, an identifier and a name");
    variable->code = hash_bytes(vcd->text + code_at, (size_t)(code_end - code_at), 0);
    char *name = unescaped(vcd->text + name_at);
    char *range = name + strcspn(name, "[ ");
    int indices = sscanf(range, " [%9d:%9d", &variable->left, &variable->right);
    // NOLINTEND(cert-err34-c)
    if (indices == 1)
        variable->right = variable->left;
    if (indices < 1 || abs(variable->left - variable->right) + 1 != variable->width)
        *variable =
            (struct vcd_variable){NULL, variable->code, variable->width, variable->width - 1, 0};
    *range = '\0';
    variable->name = name;
    return TORUS_OK;
}

static void take_timescale(struct vcd *vcd)
{
    size_t length = 0;
    for (const char *at = vcd->text; *at && length < sizeof "100ps"; at++)
        if (isalnum((unsigned char)*at))
            vcd->timescale.text[length++] = (char)tolower(*at);
    vcd->timescale.text[length] = '\0';
}

torus_status vcd_next_variable(struct vcd *vcd, struct vcd_variable *variable)
{
    *variable = (struct vcd_variable){0};
    for (struct word word;;) {
        TRY(read_word(vcd, false, &word));
        if (word.length > 0 && *word.text != '$')
            return vcd_refuse(vcd, "the header has a word that is in no section");
        struct label keyword = label_of("%.*s", (int)word.length, word.text);
        bool fits;
        TRY(read_section(vcd, &fits));
        if (vcd->is_cut_off)
            return failure(TORUS_BAD_INPUT,
                           "%s is cut off in its header, before any value\n"
                           "  Let the simulator run to its $finish, or call $dumpflush.",
                           vcd->source.path);
        if (strcmp(keyword.text, "$enddefinitions") == 0)
            return TORUS_OK;
        if (!fits && (strcmp(keyword.text, "$var") == 0 || strcmp(keyword.text, "$scope") == 0))
            return vcd_refuse(vcd, "a name is longer than %d bytes", MAX_NAME_BYTES);
        if (strcmp(keyword.text, "$var") == 0)
            return parse_variable(vcd, variable);
        if (strcmp(keyword.text, "$scope") == 0)
            TRY(enter_scope(vcd));
        if (strcmp(keyword.text, "$upscope") == 0)
            TRY(leave_scope(vcd));
        if (strcmp(keyword.text, "$timescale") == 0)
            take_timescale(vcd);
    }
}

static torus_status take_time(struct vcd *vcd, struct word word, bool *is_later)
{
    char *end;
    errno = 0;
    uint64_t time = strtoull(word.text + 1, &end, 10);
    if (!isdigit((unsigned char)word.text[1]) || end != word.text + word.length || errno ||
        time > INT64_MAX)
        return vcd_refuse(vcd, "a time is no whole number below 2^63");
    if (time < vcd->time)
        return vcd_refuse(vcd, "the time goes back from %" PRIu64 " to %" PRIu64, vcd->time, time);
    *is_later = time > vcd->time;
    vcd->time = time;
    return TORUS_OK;
}

/* The values inside $dumpvars and its like are changes as any others. */
static torus_status take_keyword(struct vcd *vcd, struct word word)
{
    vcd->is_in_section = strncmp(word.text, "$dump", strlen("$dump")) == 0;
    return vcd->is_in_section || word_is(word, "$end") ? TORUS_OK : read_section(vcd, &(bool){0});
}

/* A vector, a real number or a string has its identifier in a word of its own. */
static torus_status take_value(struct vcd *vcd, struct word word, struct vcd_change *change)
{
    if (!strchr("bBrRsS", *word.text)) {
        if (!strchr("01xXzZuUwWlLhH-", *word.text) || word.length < 2)
            return vcd_refuse(vcd, "this is no time and no change of a value");
        *change = (struct vcd_change){VCD_VALUE, hash_bytes(word.text + 1, word.length - 1, 0),
                                      word.text, 1};
        return TORUS_OK;
    }
    struct word code;
    TRY(read_word(vcd, true, &code));
    vcd->is_cut_off |= code.length == 0;
    *change =
        (struct vcd_change){code.length > 0 ? VCD_VALUE : VCD_END,
                            hash_bytes(code.text, code.length, 0), vcd->kept + 1, word.length - 1};
    return TORUS_OK;
}

torus_status vcd_next_change(struct vcd *vcd, struct vcd_change *change)
{
    for (struct word word;;) {
        TRY(read_word(vcd, false, &word));
        bool is_event = false;
        if (word.length == 0) {
            vcd->is_cut_off |= vcd->is_in_section;
            change->kind = VCD_END;
            return TORUS_OK;
        }
        if (*word.text == '#') {
            change->kind = VCD_LATER_TIME;
            TRY(take_time(vcd, word, &is_event));
        } else if (*word.text == '$') {
            change->kind = VCD_DUMP_OFF;
            is_event = word_is(word, "$dumpoff");
            TRY(take_keyword(vcd, word));
        } else {
            return take_value(vcd, word, change);
        }
        if (is_event)
            return TORUS_OK;
    }
}

struct label vcd_time_label(struct label timescale, uint64_t time)
{
    size_t digits = strspn(timescale.text, "0123456789");
    const char *unit = timescale.text + digits;
    return label_of("%" PRIu64 "%.*s%s%s", time, time > 0 && digits > 0 ? (int)digits - 1 : 0,
                    timescale.text + 1, *unit ? " " : "", unit);
}
