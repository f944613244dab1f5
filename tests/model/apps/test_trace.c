#include <unistd.h>
#include <zlib.h>

#include "tests/support/ideal_network.h"

#define HEADER "cycle,source,destination,bytes\n"

/* The packets of a trace, each as "cycle:source>destination*chunks". */
static const char *packets_of(const char *text)
{
    put_file("t.csv", text);
    struct ideal *ideal = ideal_new("trace=t.csv");
    ideal_run(ideal, NEVER);
    FILE *out = capture();
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        fprintf(out, "%s%d:%d>%d*%d", taken > ideal->taken ? " " : "", (int)taken->packet.offered,
                taken->packet.source, taken->destination, taken->packet.header.chunks);
    ideal_free(ideal);
    return printed();
}

static void assert_refused(const char *text, const char *message)
{
    put_file("t.csv", text);
    struct settings settings = settings_of("trace=t.csv");
    struct workload *workload = NULL;
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT, message);
    assert_null(workload);
}

TEST(a_packet_carries_240_bytes_and_16_of_headers_rounded_up_to_chunks)
{
    assert_string_equal(packets_of(HEADER "0,0,1,0\n1,0,1,16\n2,0,1,17\n3,0,1,240\n"),
                        "0:0>1*1 1:0>1*1 2:0>1*2 3:0>1*8");
    assert_string_equal(packets_of(HEADER "4,2,2,241\n9,0,63,600\n"),
                        "4:2>2*8 4:2>2*1 9:0>63*8 9:0>63*8 9:0>63*5");
}

TEST(rows_come_in_any_order_and_ties_keep_that_of_the_file)
{
    assert_string_equal(packets_of(HEADER "7,1,9,1\n3,2,0,1\n7,1,4,1\n2,1,5,1\n7,1,6,1\n"),
                        "2:1>5*1 3:2>0*1 7:1>9*1 7:1>4*1 7:1>6*1");
}

TEST(a_trace_reads_the_same_however_it_was_saved)
{
    const char *forms[] = {
        "5,1,2,100\n20,3,0,8",
        "cycle;source;destination;bytes\r\n5;1;2;100\r\n;;;\r\n20;3;0;8\r\n",
        "cycle\tsource\tdestination\tbytes\r5\t1\t2\t100\r20\t3\t0\t8\r",
        "\xef\xbb\xbf\"Cycle\",\"SOURCE\",\"Destination\",\"Bytes\"\n\"5\",\"1\",\"2\",\"100\"\n"
        "\"20\",\"3\",\"0\",\" 8 \"\n",
        "Run 7, second try\n\n bytes , note, destination, source, cycle\n"
        "100,\"a, b\n# c\",2,1,5\n  # a comment, with \"\n\n8,,0,3,20,\n",
        "# source,destination,cycle,bytes\n1.0e+00,2.0e+00,5.0e+00,1.0e+02\n3.0,0.0,20.0,8.0\n",
        ",cycle,source,destination,bytes\n0,5,1,2,100\n1,20,3,0,8\n",
        HEADER "5,1,2,100\n" HEADER "20,3,0,8\n",
    };
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++)
        assert_string_equal(packets_of(forms[index]), "5:1>2*4 20:3>0*1");
}

TEST(a_bad_row_is_refused_with_its_line_and_its_value)
{
    assert_refused(HEADER "\n0,0,64,8\n", "t.csv:3: destination = 64 is not a node of 4x4x4");
    assert_refused(HEADER "0,-1,0,8\r\n", "t.csv:2: source = -1 is not a node");
    assert_refused(HEADER "0,0,1\n", "t.csv:2: the row has no bytes");
    assert_refused(HEADER "1.5,0,1,8\n", "t.csv:2: cycle = 1.5 is not a whole number");
    assert_refused(HEADER "#1,0,1,8\n#N/A,0,1,8\n", "t.csv:3: cycle = #N/A is not a whole number");
    assert_refused(HEADER "0,0,1,4KB\n", "t.csv:2: bytes = 4KB is not a whole number");
    assert_refused(HEADER "0,0,1,8\n0,0,1,\"8\n0,0,1,8\n", "t.csv:3: a quote opens");
}

TEST(what_could_be_read_in_two_ways_is_refused)
{
    assert_refused(HEADER "0,0,1,1.000\n", "t.csv:2: bytes = 1.000");
    assert_refused(HEADER "0,0,1,\"1,000\"\n", "thousands separator");
    assert_refused(HEADER "0,0,1,1,000\n", "t.csv:2: the row has 5 fields, but the header has 4");
    assert_refused("t,to,from,size\n0,1,2,8\n", "t.csv:1: the header has no column named cycle");
    assert_refused("cycle,source,bytes\n0,1,8\n", "has no column named destination");
    assert_refused("0,5,1,2,100\n", "t.csv:1: no header says what the columns are");
    assert_refused("bytes," HEADER "1,0,0,1,8\n", "two columns are named bytes");
}

TEST(no_row_of_a_file_without_a_header_is_taken_for_a_title)
{
    assert_refused("0,0,1,4KB\n5,0,1,8\n", "t.csv:1: ");
    assert_refused("0,0,1\n5,0,1,8\n", "t.csv:1: the row has no bytes");
    assert_refused(",0,1,8\n5,0,1,8\n", "t.csv:1: the row has no cycle");
    const char *firsts[] = {"0,a,b,8", "0,0,,",     "NA,NA,NA,8", "#N/A,0,1,8", "#REF!,#REF!,1,8",
                            "0 0 1 8", "\"0,0,1,8", "0 0 1 x",    "0,1"};
    for (size_t at = 0; at < sizeof firsts / sizeof *firsts; at++) {
        fprintf(capture(), "%s\n5,0,1,8\n", firsts[at]);
        assert_refused(printed(), "t.csv:1: ");
    }
    assert_string_equal(packets_of("Run 7, second try\n5,0,1,8\n"), "5:0>1*1");
    assert_string_equal(packets_of("Run,7\n" HEADER "5,0,1,8\n"), "5:0>1*1");
}

TEST(a_stray_quote_loses_no_row_and_shifts_no_column)
{
#define NOTED "cycle,source,destination,bytes,note\n"
    assert_refused(NOTED "0,0,1,8,\"a\" b\n1,0,1,8,b\n2,0,1,8,\"c\"\n",
                   "t.csv:2: a quote opens in this row, and takes in the row of line 3");
    assert_refused(NOTED "0,0,1,8,\"a\n1,0,1,8,b\"\n", "t.csv:2: a quote opens");
    assert_refused("note," HEADER "\"a,0,0,1,8\nb\",1,0,1,8\n", "t.csv:2: a quote opens");
    assert_refused("a,b,cycle,source,destination,bytes,tag\n\"a\" b,\"c\",0,0,1,8,7\n",
                   "t.csv:2: a stray quote");
    assert_string_equal(packets_of(NOTED "0,0,1,8,a 5\" disk\n1,0,1,8,\"\"\"a\"\", b\nc\"\n"),
                        "0:0>1*1 1:0>1*1");
    assert_string_equal(packets_of("note," HEADER "\"a\nb\",1,0,1,8\n"), "1:0>1*1");
}

TEST(a_gzipped_trace_is_read_whole_or_refused)
{
    enum { ROWS = 5000 };
    gzFile file = gzopen("t.csv.gz", "w");
    for (int row = 0; row < ROWS; row++)
        gzprintf(file, "%d,0,1,8\r\n", row);
    assert_int_equal(gzclose(file), Z_OK);
    struct ideal *ideal = ideal_new("trace=t.csv.gz");
    assert_int_equal(ideal_run(ideal, NEVER).messages.count, ROWS);
    ideal_free(ideal);

    assert_int_equal(truncate("t.csv.gz", ROWS), 0);
    struct settings settings = settings_of("trace=t.csv.gz");
    struct workload *workload = NULL;
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT, "corrupt or cut short");
}

TEST(a_file_with_no_messages_is_refused)
{
    assert_refused("", "t.csv holds no messages");
    assert_refused(HEADER, "t.csv holds no messages");
    assert_ok(file_write("wide.csv", "c\0y\0", 4));
    struct workload *workload = NULL;
    struct settings settings = settings_of("trace=wide.csv");
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT, "Save it as UTF-8");
    settings = settings_of("trace=missing.csv");
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT, "missing.csv: No such file");
    settings = settings_of("trace=.");
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT, "Is a directory");
}

TEST(the_limits_are_reached_and_not_passed)
{
    assert_refused(HEADER "1000000000001,0,1,8\n", "Use 0 to 1000000000000");
    assert_refused(HEADER "0,0,1,4000000001\n", "Use 0 to 4000000000");
    assert_refused(HEADER "0,0,1,99999999999999999999999\n", "out of range");

    put_file("t.csv", HEADER "1000000000000,3,1,4000000000\n");
    struct ideal *ideal = ideal_new("trace=t.csv");
    int64_t last = 1000000000000;
    assert_int_equal(workload_next_take(ideal->workload, 3, 0, ALL_FIFOS), last);
    assert_int_equal(workload_results(ideal->workload, last).packets_unsent, 0);
    assert_int_equal(workload_results(ideal->workload, last + 1).packets_unsent,
                     4000000000 / 240 + 1);
    ideal_free(ideal);
}

TEST(another_notation_is_refused_as_what_it_is)
{
    assert_refused("cycle source destination bytes\n0 0 5 100\n",
                   "t.csv:1: the columns are separated by spaces");
    assert_refused("# a run\n0  0  5  100\n", "t.csv:2: the columns are separated by spaces");
    assert_refused(HEADER "0,(0,0,0),(1,1,1),100\n", "Use node ids");
    assert_refused("0,(0,0,0),(1,1,1),100\n", "Use node ids");
    assert_refused(HEADER "0,0,5,100 # first\n", "A comment needs a line of its own");
    assert_refused("0,0,5,100 # first, of two\n", "A comment needs a line of its own");
}

TEST(a_field_too_long_to_keep_is_refused_and_not_cut_to_a_number)
{
    fprintf(capture(), HEADER "0,0,1,%0100d\n", 8);
    assert_refused(printed(), "000... is not a whole number");
}

/* 600 bytes are three packets. */
TEST(a_row_for_a_dead_node_is_refused_and_one_across_a_cut_is_unreachable)
{
    put_file("t.csv", HEADER "0,0,1,8\n0,0,3,600\n");
    struct settings settings = settings_of("trace=t.csv dims=4m dead_node=3,0,0");
    struct workload *workload = NULL;
    assert_fails(workload_new(&settings, &workload), TORUS_BAD_INPUT,
                 "t.csv:3: destination = 3 is the dead node (3,0,0)");

    struct ideal *ideal = ideal_new("trace=t.csv dims=4m dead_link=1,0,0:+x");
    assert_int_equal(ideal_run(ideal, NEVER).packets_unreachable, 3);
    assert_int_equal(ideal->count, 1);
    ideal_free(ideal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_carries_240_bytes_and_16_of_headers_rounded_up_to_chunks),
        cmocka_unit_test(rows_come_in_any_order_and_ties_keep_that_of_the_file),
        cmocka_unit_test(a_trace_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_row_is_refused_with_its_line_and_its_value),
        cmocka_unit_test(what_could_be_read_in_two_ways_is_refused),
        cmocka_unit_test(no_row_of_a_file_without_a_header_is_taken_for_a_title),
        cmocka_unit_test(a_stray_quote_loses_no_row_and_shifts_no_column),
        cmocka_unit_test(a_gzipped_trace_is_read_whole_or_refused),
        cmocka_unit_test(a_file_with_no_messages_is_refused),
        cmocka_unit_test(the_limits_are_reached_and_not_passed),
        cmocka_unit_test(another_notation_is_refused_as_what_it_is),
        cmocka_unit_test(a_field_too_long_to_keep_is_refused_and_not_cut_to_a_number),
        cmocka_unit_test(a_row_for_a_dead_node_is_refused_and_one_across_a_cut_is_unreachable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
