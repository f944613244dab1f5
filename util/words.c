#include "util/words.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "util/text.h"

enum { LONGEST_NAME = 40 };

static int fold(char letter)
{
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

bool same_name(const char *one, const char *other)
{
    for (; *one && fold(*one) == fold(*other); one++)
        other++;
    return !*one && !*other;
}

/* Levenshtein's distance; `name` has at most LONGEST_NAME letters. */
static size_t edit_distance(const char *typed, const char *name)
{
    size_t length = strlen(name);
    size_t row[LONGEST_NAME + 1];
    for (size_t at = 0; at <= length; at++)
        row[at] = at;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t at = 1; at <= length; at++) {
            size_t replaced = diagonal + (fold(*typed) != fold(name[at - 1]));
            diagonal = row[at];
            row[at] = MIN(replaced, MIN(row[at], row[at - 1]) + 1);
        }
    }
    return row[length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    if (strlen(name) > LONGEST_NAME)
        return;
    size_t distance = edit_distance(suggestion->typed, name);
    size_t typed_length = strlen(suggestion->typed);
    bool abbreviates = typed_length >= 3 && distance + typed_length == strlen(name);
    bool close = abbreviates || distance <= (typed_length + 2) / 3;
    if (close && (!suggestion->name || distance < suggestion->distance)) {
        suggestion->name = name;
        suggestion->distance = distance;
    }
}

bool parse_real(const char *text, double *value)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    char *end;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && !*end && isfinite(*value);
}

bool parse_whole(const char *text, int64_t *value)
{
    char *end;
    *value = strtoll(text, &end, 10);
    if (end != text && !*end)
        return true;
    bool maybe_thousands = *end == '.' && strlen(end) == 4 && strspn(end + 1, "0123456789") == 3;
    double real;
    if (maybe_thousands || !parse_real(text, &real) || real != floor(real))
        return false;
    *value = real >= 0x1p63 ? INT64_MAX : real <= -0x1p63 ? INT64_MIN : (int64_t)real;
    return true;
}

bool has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && same_name(path + length - strlen(ending), ending);
}

bool parse_bytes(const char *text, int64_t *value)
{
    static const struct {
        const char *name;
        double bytes;
    } units[] = {{"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"kB", 1e3},   {"MB", 1e6},
                 {"GB", 1e9},     {"K", 0x1p10},   {"M", 0x1p20},   {"G", 0x1p30}, {"B", 1}};
    for (size_t at = 0; at < sizeof units / sizeof *units; at++) {
        size_t digits = strlen(text) - strlen(units[at].name);
        if (!has_ending(text, units[at].name) || digits >= sizeof(struct label))
            continue;
        struct label number = label_of("%.*s", (int)digits, text);
        double count;
        if (units[at].bytes == 1)
            return parse_whole(trim(number.text), value);
        return parse_real(trim(number.text), &count) &&
               parse_whole(label_of("%.15g", count * units[at].bytes).text, value);
    }
    return parse_whole(text, value);
}

char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}
