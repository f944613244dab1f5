#include "tests/support/fixtures.h"
#include "util/rtl_sources.h"

static uint64_t hash_of(const char *folder)
{
    struct rtl_sources *sources = NULL;
    assert_ok(rtl_sources_read(folder, &sources));
    uint64_t hash = sources->hash;
    rtl_sources_free(sources);
    return hash;
}

static void put_two_modules(void)
{
    put_file("rtl/b.sv", "module b; endmodule");
    put_file("rtl/sub/a.sv", "module a; endmodule");
    put_file("rtl/torus.f", "b.sv\nsub/a.sv\n");
}

TEST(a_list_may_have_comments_blank_lines_and_windows_line_ends)
{
    put_two_modules();
    put_file("rtl/widths.svh", "");
    put_file("rtl/notes.txt", "");
    put_file("rtl/torus.f",
             "\xef\xbb\xbf// mine\r\n\r\n  sub/./a.sv\t# first\r\n#c.sv\n./b.sv // last");
    struct rtl_sources *sources = NULL;
    assert_ok(rtl_sources_read("rtl/", &sources));

    assert_int_equal(sources->count, 3);
    assert_string_equal(sources->files[0].text, "module a; endmodule");
    assert_string_equal(sources->files[2].name, "widths.svh");
    assert_false(sources->files[2].listed);
    assert_ok(rtl_sources_write(sources, "copy/of/it"));
    assert_string_equal(text_of("copy/of/it/torus.f"), "sub/a.sv\nb.sv\n");
    assert_int_equal(hash_of("copy/of/it"), sources->hash);
    rtl_sources_free(sources);
}

TEST(the_hash_changes_with_contents_order_and_headers)
{
    put_two_modules();
    uint64_t before = hash_of("rtl");
    put_file("rtl/b.sv", "module c; endmodule");
    assert_int_not_equal(hash_of("rtl"), before);

    put_two_modules();
    assert_int_equal(hash_of("rtl"), before);
    put_file("rtl/torus.f", "sub/a.sv\nb.sv\n");
    assert_int_not_equal(hash_of("rtl"), before);

    put_two_modules();
    put_file("rtl/widths.vh", "");
    assert_int_not_equal(hash_of("rtl"), before);

    before = hash_of("rtl");
    put_file("rtl/cover/b.svh", "");
    assert_int_not_equal(hash_of("rtl"), before);
}

TEST(a_bad_line_of_a_list_is_named_with_its_cause)
{
    static const char *const cases[][2] = {
        {"gone.sv", "cannot read rtl/gone.sv"},
        {"sub", "Is a directory"},
        {"b.sv", "listed twice"},
        {"././b.sv", "b.sv is listed twice"},
        {"torus.f", "is this list itself"},
        {"../rtl/b.sv", "outside the folder"},
        {"sub/../../rtl/b.sv", "outside the folder"},
        {"/b.sv", "outside the folder"},
        {"-DFAST", "is an option"},
        {"./-DFAST", "is an option"},
        {"+incdir+sub", "is an option"},
        {"my file.sv", "one file a line"},
        {"a.sv;b.sv", "one file a line"},
    };
    put_two_modules();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fprintf(capture(), "b.sv\n\n%s\n", cases[i][0]);
        put_file("rtl/torus.f", printed());
        struct rtl_sources *sources = NULL;
        assert_fails(rtl_sources_read("rtl", &sources), TORUS_BAD_INPUT, "rtl/torus.f:3: ");
        assert_contains(torus_last_error(), cases[i][1]);
        assert_null(sources);
    }
}

TEST(a_folder_without_rtl_is_bad_input)
{
    struct rtl_sources *sources = NULL;
    assert_fails(rtl_sources_read("none", &sources), TORUS_BAD_INPUT, "torus export");
    put_file("empty/torus.f", "// nothing yet\n");
    assert_fails(rtl_sources_read("empty", &sources), TORUS_BAD_INPUT, "names no file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_list_may_have_comments_blank_lines_and_windows_line_ends),
        SCRATCH_TEST(the_hash_changes_with_contents_order_and_headers),
        SCRATCH_TEST(a_bad_line_of_a_list_is_named_with_its_cause),
        SCRATCH_TEST(a_folder_without_rtl_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
