/* Settings files. */
#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <unistd.h>

#include "model/settings/given.h"
#include "util/lines.h"
#include "util/utf8.h"
#include "util/words.h"

struct reading {
    torus_config *config;
    int rank;
    struct lines lines;
    char *line;
    long line_of[SETTING_COUNT];
};

/* Text from a web page has them. Inside quotes they stay, since a file's name may too. */
static char *blank_no_break_spaces(char *line)
{
    const char *quote = line + strcspn(line, "\"'");
    for (char *space = line; (space = strstr(space, "\xc2\xa0")) && space < quote;)
        space[0] = space[1] = ' ';
    return line;
}

/* inih would take an indented line as more of the value above it, so lines come trimmed. */
static char *next_line(char *buffer, int size, void *user)
{
    struct reading *reading = user;
    char *line = lines_next(&reading->lines);
    if (!line)
        return NULL;
    reading->line = trim(blank_no_break_spaces(line));
    snprintf(buffer, (size_t)size, "%.*s\n", size - 3, reading->line);
    return buffer;
}

static bool starts_comment(char letter)
{
    return letter == '#' || letter == ';';
}

/* Takes off the quotes, in place; inside them a quote is doubled. NULL if they do not pair up. */
static char *unquote(char *text)
{
    char quote = *text;
    char *to = text;
    for (char *from = text + 1; *from; from++) {
        if (*from == quote && *++from != quote) {
            *to = '\0';
            from = trim(from);
            return !*from || starts_comment(*from) ? text : NULL;
        }
        *to++ = *from;
    }
    return NULL;
}

/* inih's own copy of the value ends at 200 bytes, and at a semicolon even inside quotes. */
static char *whole_value(char *line)
{
    char *value = line + strcspn(line, "=:") + 1;
    char *first = value + strspn(value, " \t");
    if (*first == '"' || *first == '\'')
        return unquote(first);
    for (char *at = value; *at; at++)
        if (starts_comment(*at) && isspace((unsigned char)at[-1]))
            *at = '\0';
    return trim(value);
}

static torus_status take_line(struct reading *reading, const char *key)
{
    const struct setting *setting;
    TRY(config_find(key, &setting));
    long *earlier = &reading->line_of[setting - setting_table];
    if (*earlier && !setting_is_repeatable(setting))
        return failure(TORUS_BAD_INPUT, "%s is already set on line %ld\n  Keep one of the two.",
                       setting->key, *earlier);
    *earlier = reading->lines.number;

    const char *value = whole_value(reading->line);
    if (!value)
        return failure(TORUS_BAD_INPUT, "the quotes around the value of %s do not pair up",
                       setting->key);
    const char *path = reading->lines.path;
    const char *slash = strrchr(path, '/');
    char beside_file[2 * PATH_MAX];
    if (setting_names_path(setting, value) && slash && *value && *value != '/' &&
        !is_file_uri(value)) {
        snprintf(beside_file, sizeof beside_file, "%.*s/%s", (int)(slash - path), path, value);
        value = beside_file;
    }
    char origin[PATH_MAX + 32];
    snprintf(origin, sizeof origin, "%s:%ld", path, reading->lines.number);
    return config_give(reading->config, setting, value, origin, reading->rank);
}

static int on_pair(void *user, const char *section, const char *key, const char *cut_value)
{
    (void)section, (void)cut_value;
    struct reading *reading = user;
    torus_status status = take_line(reading, key);
    if (status != TORUS_OK)
        lines_fail(&reading->lines, status);
    return 1;
}

static torus_status read_file(torus_config *config, const char *path, int rank)
{
    struct reading reading = {.config = config, .rank = rank};
    TRY(lines_open(&reading.lines, path, "settings file"));
    reading.lines.status = config_add_file(config, path);
    int bad_line = ini_parse_stream(next_line, &reading, on_pair, &reading);
    if (bad_line != 0) {
        reading.lines.number = bad_line;
        lines_refuse(&reading.lines, "this line is not a setting\n"
                                     "  Write key = value, or begin a comment with #.");
    }
    return lines_close(&reading.lines);
}

/* Into a copy, so that a file that is refused changes nothing. `path` may be NULL. */
static torus_status load(torus_config *config, const char *path, int rank)
{
    config_auto_t *spare = NULL;
    TRY(config_copy(config, &spare));
    for (size_t index = 0; rank == RANK_RTL_FOLDER && index < SETTING_COUNT; index++)
        config_forget_below(spare, &setting_table[index], rank + 1);
    if (path)
        TRY(read_file(spare, path, rank));
    torus_config before = *config;
    *config = *spare;
    *spare = before;
    return TORUS_OK;
}

torus_status torus_config_load(torus_config *config, const char *path)
{
    REQUIRE(config);
    REQUIRE(path);
    return load(config, path, RANK_RTL_FOLDER + 1 + config->files_loaded);
}

torus_status config_load_rtl_folder(torus_config *config, const char *folder)
{
    char path[PATH_MAX + sizeof RTL_SETTINGS_FILE];
    snprintf(path, sizeof path, "%s/" RTL_SETTINGS_FILE, folder);
    return load(config, access(path, F_OK) == 0 ? path : NULL, RANK_RTL_FOLDER);
}
