#include "tests/tb/lanes/vcd.h"

#include <stdbool.h>
#include <stdlib.h>

#include "tests/support/testing.h"
#include "util/text.h"

static const char *next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return *line ? line + 1 : line;
}

static struct label find_identifier(const char *vcd, const char *wanted)
{
    struct label identifier = {0};
    char scopes[512] = "";
    for (const char *line = vcd; *line == '$'; line = next_line(line)) {
        char name[256];
        struct label code;
        if (sscanf(line, "$scope module %255s $end", name) == 1) {
            APPEND(scopes, ".%s", name);
        } else if (strncmp(line, "$upscope", strlen("$upscope")) == 0) {
            assert_true(scopes[0]);
            *strrchr(scopes, '.') = '\0';
        } else if (sscanf(line, "$var wire %*d %39s %255s", code.text, name) == 2 &&
                   strcmp(phrase_of("%s.%s", scopes, name).text + 1, wanted) == 0) {
            identifier = code;
        }
    }
    assert_string_equal(scopes, "");
    if (!identifier.text[0])
        fail_msg("the waveform has no %s", wanted);
    return identifier;
}

uint64_t vcd_value(const char *vcd, const char *name, long time)
{
    struct phrase ending = phrase_of("%s\n", find_identifier(vcd, name).text);
    struct phrase digits = {"x"};
    for (const char *line = vcd; *line && (*line != '#' || strtol(line + 1, NULL, 10) <= time);
         line = next_line(line)) {
        bool is_vector = *line == 'b';
        size_t count = is_vector ? strcspn(line + 1, " ") : 1;
        const char *identifier = line + count + (is_vector ? 2 : 0);
        if (strchr("01xb", *line) && strncmp(identifier, ending.text, strlen(ending.text)) == 0)
            digits = phrase_of("%.*s", (int)count, line + is_vector);
    }
    if (strchr(digits.text, 'x'))
        fail_msg("%s is %s at %ld", name, digits.text, time);
    return strtoull(digits.text, NULL, 2);
}

struct vcd_span vcd_times(const char *vcd)
{
    assert_contains(vcd, "$timescale 1ns $end");
    assert_contains(vcd, "$enddefinitions $end\n#");
    return (struct vcd_span){strtol(strstr(vcd, "\n#") + 2, NULL, 10),
                             strtol(strrchr(vcd, '#') + 1, NULL, 10)};
}
