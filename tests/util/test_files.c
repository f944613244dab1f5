#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/fixtures.h"

TEST(a_new_file_replaces_the_old_one_only_when_committed)
{
    put_file("result", "old");
    struct new_file new_file;
    assert_ok(new_file_open(&new_file, "result"));
    fputs("new", new_file.file);
    fflush(new_file.file);
    assert_string_equal(text_of("result"), "old");

    assert_ok(new_file_commit(&new_file));
    new_file_abandon(&new_file);
    assert_string_equal(text_of("result"), "new");
    assert_int_equal(count_entries("."), 1);
}

TEST(a_file_that_is_replaced_keeps_its_mode_and_is_never_more_open)
{
    static const mode_t modes[] = {0600, 0664, 0750};
    for (size_t at = 0; at < sizeof modes / sizeof *modes; at++) {
        put_file("result", "old");
        chmod("result", modes[at]);
        struct new_file new_file;
        struct stat found;
        assert_ok(new_file_open(&new_file, "result"));
        stat(new_file.temporary, &found);
        assert_int_equal(found.st_mode & ALLPERMS, modes[at]);
        assert_ok(new_file_commit(&new_file));
        stat("result", &found);
        assert_int_equal(found.st_mode & ALLPERMS, modes[at]);
    }
}

TEST(an_abandoned_file_leaves_nothing_behind)
{
    struct new_file new_file;
    assert_ok(new_file_open(&new_file, "result"));
    fputs("half", new_file.file);
    new_file_abandon(&new_file);
    assert_int_equal(count_entries("."), 0);
}

TEST(a_write_that_runs_out_of_room_keeps_the_old_file)
{
    put_file("result", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    torus_status status = file_write("result", "too long", 8);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_fails(status, TORUS_SYSTEM, "result: File too large");
    assert_string_equal(text_of("result"), "old");
    assert_int_equal(count_entries("."), 1);
}

/* A pipe stands in for a device, which a fault here would destroy. */
TEST(a_pipe_is_written_to_and_not_replaced)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(file_write("pipe", "through", 7));

    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text), 7);
    close(reader);
    struct stat found;
    assert_true(stat("pipe", &found) == 0 && S_ISFIFO(found.st_mode));
}

TEST(a_link_is_written_through)
{
    put_file("real", "old");
    assert_int_equal(symlink("real", "link"), 0);
    assert_ok(file_write("link", "new", 3));
    assert_string_equal(text_of("real"), "new");
}

TEST(a_path_that_leads_nowhere_is_bad_input)
{
    put_file("file", "");
    char path[PATH_MAX];
    char *text = NULL;
    assert_fails(file_write("none/result", "", 0), TORUS_BAD_INPUT, "none/result");
    assert_fails(file_write(".", "", 0), TORUS_BAD_INPUT, "Is a directory");
    assert_fails(folder_make("file/below"), TORUS_BAD_INPUT, "file is not a folder");
    assert_fails(path_format(path, "%*s", PATH_MAX, ""), TORUS_BAD_INPUT, "too long");
    assert_fails(file_read("none", TORUS_BAD_INPUT, &text, NULL), TORUS_BAD_INPUT, "none");
    assert_fails(file_read(".", TORUS_SYSTEM, &text, NULL), TORUS_SYSTEM, "Is a directory");
}

TEST(removing_a_folder_spares_what_its_links_point_to)
{
    put_file("kept/file", "here");
    put_file("gone/deep/file", "");
    assert_int_equal(symlink("../kept", "gone/link"), 0);
    folder_remove("gone");
    assert_int_equal(count_entries("."), 1);
    assert_string_equal(text_of("kept/file"), "here");
}

static int run_in_folder(const char *const *argv)
{
    int exit_status = -1;
    assert_ok(folder_make("a folder"));
    assert_ok(tool_run(&(struct tool){argv, "coreutils", "a folder", "log"}, &exit_status));
    return exit_status;
}

TEST(a_tool_gets_its_arguments_untouched)
{
    assert_int_equal(run_in_folder((const char *[]){"echo", "a  b;", "$HOME", "'*'", NULL}), 0);
    assert_string_equal(text_of("a folder/log"), "a  b; $HOME '*'\n");
}

TEST(a_tool_runs_in_its_folder_with_both_streams_in_its_log)
{
    const char *script = "basename \"$(pwd -P)\"; echo trouble >&2; exit 3";
    assert_int_equal(run_in_folder((const char *[]){"sh", "-c", script, NULL}), 3);
    assert_string_equal(text_of("a folder/log"), "a folder\ntrouble\n");
}

TEST(a_tool_that_a_signal_ends_gives_128_more)
{
    assert_int_equal(run_in_folder((const char *[]){"sh", "-c", "kill $$", NULL}), 128 + SIGTERM);
}

TEST(a_missing_tool_names_its_package_and_a_missing_folder_does_not)
{
    int exit_status = 0;
    struct tool tool = {(const char *[]){"torus-absent-tool", NULL}, "its-package", ".", "log"};
    assert_fails(tool_run(&tool, &exit_status), TORUS_SYSTEM, "apt-get install its-package");
    tool.folder = "none";
    assert_fails(tool_run(&tool, &exit_status), TORUS_SYSTEM, "cannot write none/log");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_new_file_replaces_the_old_one_only_when_committed),
        SCRATCH_TEST(a_file_that_is_replaced_keeps_its_mode_and_is_never_more_open),
        SCRATCH_TEST(an_abandoned_file_leaves_nothing_behind),
        SCRATCH_TEST(a_write_that_runs_out_of_room_keeps_the_old_file),
        SCRATCH_TEST(a_pipe_is_written_to_and_not_replaced),
        SCRATCH_TEST(a_link_is_written_through),
        SCRATCH_TEST(a_path_that_leads_nowhere_is_bad_input),
        SCRATCH_TEST(removing_a_folder_spares_what_its_links_point_to),
        SCRATCH_TEST(a_tool_gets_its_arguments_untouched),
        SCRATCH_TEST(a_tool_runs_in_its_folder_with_both_streams_in_its_log),
        SCRATCH_TEST(a_tool_that_a_signal_ends_gives_128_more),
        SCRATCH_TEST(a_missing_tool_names_its_package_and_a_missing_folder_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
