/* Runs the examples of the README and of docs/, each page in an empty folder.
 *
 * In a ```sh block, every line that begins with `torus` or `./run` is run. It must end with status
 * 0, or with N if its comment says "exits with N". A block that opens as ```csv file=NAME is saved
 * under that name first. Commands that are slow, or need a shell, belong in ```console blocks. */
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/program.h"

static bool skip_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0 || ((*text)[length] != ' ' && (*text)[length] != '\0'))
        return false;
    *text += length + strspn(*text + length, " ");
    return true;
}

/* Gives false if the line is not a command of this program. */
static bool run_line(char *line)
{
    const char *exits = strstr(line, "exits with ");
    int status = exits ? (int)strtol(exits + strlen("exits with "), NULL, 10) : 0;
    char *comment = strstr(line, " #");
    if (comment)
        *comment = '\0';
    const char *arguments = line + strspn(line, " ");
    if (skip_word(&arguments, "./run")) {
        if (skip_word(&arguments, "test"))
            return false;
        arguments = *arguments ? arguments : "cosim";
    } else if (!skip_word(&arguments, "torus")) {
        return false;
    }
    print_message("torus %s\n", arguments);
    program_run(arguments, status);
    return true;
}

static int run_block(char *block)
{
    for (char *joint = block; (joint = strstr(joint, "\\\n"));)
        joint[0] = joint[1] = ' ';
    int commands = 0;
    while (block)
        commands += run_line(strsep(&block, "\n"));
    return commands;
}

static int run_page(const char *path)
{
    char *page = strdup(text_of(path));
    int commands = 0;
    for (char *rest = page; (rest = strstr(rest, "\n```"));) {
        rest += strlen("\n```");
        const char *opening = strsep(&rest, "\n");
        char *block = rest;
        rest = strstr(block, "\n```");
        assert_non_null(rest);
        *++rest = '\0';
        rest++;
        const char *file = strstr(opening, " file=");
        if (file)
            put_file(file + strlen(" file="), block);
        else if (strcmp(opening, "sh") == 0)
            commands += run_block(block);
    }
    free(page);
    return commands;
}

TEST(every_command_in_the_docs_runs_as_it_is_written)
{
    glob_t pages;
    assert_int_equal(glob(SOURCE_FOLDER "/{README,docs/*,docs/*/*}.md", GLOB_BRACE, NULL, &pages),
                     0);
    int commands = 0;
    for (size_t page = 0; page < pages.gl_pathc; page++) {
        assert_int_equal(enter_scratch(NULL), 0);
        commands += run_page(pages.gl_pathv[page]);
        assert_int_equal(leave_scratch(NULL), 0);
    }
    globfree(&pages);
    assert_true(commands > 0);
}

/* As GitHub makes it of a heading: lower case, with - for a space and no other punctuation. */
static bool has_anchor(const char *page, const char *anchor)
{
    for (const char *line = page; line; line = strstr(line + 1, "\n#")) {
        const char *wanted = anchor;
        const char *at = line + strspn(line, "\n# ");
        for (; *at && *at != '\n'; at++)
            if ((isalnum((unsigned char)*at) || strchr(" -_", *at)) &&
                *wanted++ != (*at == ' ' ? '-' : tolower((unsigned char)*at)))
                break;
        if ((!*at || *at == '\n') && !*wanted)
            return true;
    }
    return false;
}

static int check_links(const char *path)
{
    char *page = strdup(text_of(path));
    int links = 0;
    for (char *rest = page; (rest = strstr(rest, "]("));) {
        rest += strlen("](");
        char *anchor = strsep(&rest, ")");
        const char *name = strsep(&anchor, "#");
        if (strchr(name, ':'))
            continue;
        char target[PATH_MAX];
        int folder = (int)(strrchr(path, '/') - path);
        assert_ok(*name ? path_format(target, "%.*s/%s", folder, path, name)
                        : path_format(target, "%s", path));
        if (access(target, F_OK) != 0 || (anchor && !has_anchor(text_of(target), anchor)))
            fail_msg("%s links to %s#%s, which is not there", path, name, anchor ? anchor : "");
        links++;
    }
    free(page);
    return links;
}

TEST(every_link_in_the_docs_leads_somewhere)
{
    glob_t pages;
    assert_int_equal(glob(SOURCE_FOLDER "/{*,docs/*,docs/*/*}.md", GLOB_BRACE, NULL, &pages), 0);
    int links = 0;
    for (size_t page = 0; page < pages.gl_pathc; page++)
        links += check_links(pages.gl_pathv[page]);
    globfree(&pages);
    assert_true(links > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_in_the_docs_leads_somewhere),
        cmocka_unit_test(every_command_in_the_docs_runs_as_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
