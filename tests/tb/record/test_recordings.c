#include <stdlib.h>
#include <zstd.h>

#include "tb/record/diff.h"
#include "tb/record/record.h"
#include "tests/support/fixtures.h"

enum { NODES = 6, PLAIN_BYTES = 16384, VERSION_AT = 8, LINK_BYTES_AT = 54 };

#define SMALL                                                                                      \
    "link_bytes=1 dynamic_vcs=0 buffer_tokens=16 inject_fifos=1 receive_fifos=1 transfers=1"

/* Format 1, written by hand from docs/guide/recordings.md. Every release must go on reading this.
 */
/* clang-format off */
#define N(byte) byte "\0\0\0"
static const char format_1_header[] =
    "TORUSREC" N("\1")
    N("\1") N("\0")  N("\1") N("\0")  N("\1") N("\0")
    N("\15")
    N("\12") "link_bytes"    N("\1")
    N("\13") "dynamic_vcs"   N("\0")
    N("\15") "buffer_tokens" N("\20")
    N("\14") "inject_fifos"  N("\1")
    N("\15") "receive_fifos" N("\1")
    N("\11") "transfers"     N("\1")
    N("\10") "counters"      N("\1")
    N("\4")  "link"          N("\0")
    N("\7")  "deposit"       N("\1")
    N("\5")  "zones"         N("\1")
    N("\5")  "guard"         N("\1")
    N("\11") "vc_policy"     N("\0")
    N("\11") "vc_groups"     N("\1")
    N("\15")
    N("\14") "link_valid_o"    N("\6")  N("\1")
    N("\13") "link_data_o"     N("\6")  N("\10")
    N("\15") "link_refund_o"   N("\6")  N("\10")
    N("\14") "link_guard_o"    N("\6")  N("\2")
    N("\14") "link_start_o"    N("\6")  N("\2")
    N("\16") "inject_ready_o"  N("\2")  N("\1")
    N("\17") "receive_valid_o" N("\2")  N("\1")
    N("\16") "receive_last_o"  N("\2")  N("\1")
    N("\16") "receive_data_o"  N("\2")  N("\10")
    N("\12") "reg_data_o"      N("\1")  N("\40")
    N("\7")  "error_o"         N("\1")  N("\1")
    N("\15") "trace_grant_o"   N("\10") N("\10")
    N("\16") "trace_tokens_o"  N("\30") N("\10")
    N("\11") "seed = 7\n";
static const char format_2_parameters[] =
    N("\12") "dimensions"    N("\2")
    N("\12") "max_chunks"    N("\4")
    N("\13") "fifo_tokens"   N("\5")
    N("\10") "priority"      N("\0")
    N("\10") "pipeline"      N("\1")
    N("\13") "arbitration"   N("\1");
static const char format_1_body[] =
    "F" "\41" "abcdef" "ghijkl" "\6\5" "\10\7" "\3" "\2" "\1" "mn" "\4\3\2\1" "\1" "opqrstuv"
    "ABCDEFGHIJKLMNOPQRSTUVWX"
    "E" "\1\0\0\0\0\0\0\0";
static const struct output_pins format_1_pins = {
    .link_valid = 041, .link_data = "abcdef", .link_refund = "ghijkl", .inject_ready = 3,
    .link_guard = 0x0506, .link_start = 0x0708,
    .receive_valid = 2, .receive_last = 1, .receive_data = "mn", .reg_data = 0x01020304,
    .error = 1, .trace_grant = "opqrstuv", .trace_tokens = "ABCDEFGHIJKLMNOPQRSTUVWX"};
/* clang-format on */

struct plain {
    char bytes[PLAIN_BYTES];
    size_t size;
};

static struct plain format_1(void)
{
    struct plain plain = {.size = sizeof format_1_header - 1 + sizeof format_1_body - 1};
    memcpy(mempcpy(plain.bytes, format_1_header, sizeof format_1_header - 1), format_1_body,
           sizeof format_1_body - 1);
    return plain;
}

/* Format 2 has six more parameters, which come before the count of ports and the first port. */
static struct plain format_2(void)
{
    static const char ports[] = N("\15") N("\14") "link_valid_o";
    struct plain plain = format_1();
    char *at = memmem(plain.bytes, plain.size, ports, sizeof ports - 1);
    memmove(at + sizeof format_2_parameters - 1, at, plain.size - (size_t)(at - plain.bytes));
    memcpy(at, format_2_parameters, sizeof format_2_parameters - 1);
    plain.size += sizeof format_2_parameters - 1;
    plain.bytes[VERSION_AT] = 2;
    plain.bytes[VERSION_AT + 7 * sizeof(uint32_t)] = 19; /* after the version and the shape */
    return plain;
}

static void put_compressed(const char *path, const struct plain *plain)
{
    char bytes[PLAIN_BYTES];
    size_t size = ZSTD_compress(bytes, sizeof bytes, plain->bytes, plain->size, 1);
    assert_ok(file_write(path, bytes, size));
}

static struct recorder *start(const char *path, const char *words)
{
    struct settings settings = settings_of(words);
    assert_ok(path_format(settings.output.record, "%s", path));
    struct recorder *recorder = NULL;
    assert_ok(recorder_new(&settings, &recorder));
    return recorder;
}

/* Busy links on up to NODES nodes. From `fault` on, node 4 has a wrong refund and node 5 an error.
 */
static void record(const char *path, const char *words, int cycles, int fault)
{
    struct recorder *recorder = start(path, words);
    unsigned seed = 1;
    for (int cycle = 0; cycle < cycles; cycle++) {
        struct output_pins pins[NODES] = {0};
        for (int byte = 0; byte < NODES * PORTS * 8; byte++)
            pins[byte % NODES].link_data[byte / NODES] = (uint8_t)rand_r(&seed);
        pins[4].link_refund[2] = cycle < fault ? 0 : 0x28;
        pins[5].error = cycle >= fault;
        assert_ok(recorder_add(recorder, pins));
    }
    assert_ok(recorder_finish(recorder));
    recorder_free(recorder);
}

static torus_status diff(bool json)
{
    return recordings_diff("a", "b", json, capture());
}

static torus_status diff_with_recording(struct plain plain, const char *words)
{
    put_compressed("a", &plain);
    struct recorder *recorder = start("b", words);
    assert_ok(recorder_add(recorder, &format_1_pins));
    assert_ok(recorder_finish(recorder));
    recorder_free(recorder);
    return diff(true);
}

TEST(a_recording_equals_one_made_by_hand_from_the_documented_format)
{
    assert_ok(diff_with_recording(format_2(), "dims=1x1x1 preset=fast dimensions=2 max_chunks=4 "
                                              "fifo_tokens=5 priority=off " SMALL));
    assert_json_has(printed(), "{'status': 'ok', 'cycles': 1, 'failure': null}");
}

TEST(format_1_stands_for_the_defaults_of_the_later_parameters)
{
    assert_ok(diff_with_recording(format_1(), "dims=1x1x1 " SMALL));
    assert_json_has(printed(), "{'status': 'ok', 'cycles': 1, 'failure': null}");
    assert_fails(diff_with_recording(format_1(), "dims=1x1x1 max_chunks=4 " SMALL), TORUS_BAD_INPUT,
                 "a has max_chunks = 8, but b has 4");
}

TEST(an_unfinished_recording_leaves_no_file)
{
    struct recorder *recorder = start("a", "dims=1x1x1");
    assert_ok(recorder_add(recorder, &format_1_pins));
    recorder_free(recorder);
    assert_int_equal(count_entries("."), 0);
}

TEST(diff_names_the_first_cycle_node_and_signal_and_the_settings_that_differ)
{
    record("a", "dims=3x2x1 seed=5", 3000, INT_MAX);
    record("b", "dims=3x2x1 seed=6", 3000, 2500);

    assert_int_equal(diff(false), TORUS_MISMATCH);
    assert_contains(printed(), "MISMATCH at cycle 2500, node (1,1,0), link_refund_o[Y+]\n");
    assert_contains(printed(), " none                   8 tokens of VC 2\n");
    assert_contains(printed(), "differ:\n  seed: 5 in A, 6 in B\n");
    assert_int_equal(diff(true), TORUS_MISMATCH);
    assert_json_has(printed(),
                    "{'status': 'mismatch', 'cycles': 3000, 'differing_settings': ['seed'],"
                    "'failure': {'cycle': 2500, 'node': 4, 'signal': 'link_refund_o[Y+]'}}");
}

TEST(recordings_of_different_lengths_differ_where_the_shorter_ends)
{
    record("a", "dims=3x2x1", 12, INT_MAX);
    record("b", "dims=3x2x1", 10, INT_MAX);
    assert_int_equal(diff(false), TORUS_MISMATCH);
    assert_contains(printed(), "MISMATCH at cycle 10: B ends");

    record("a", "dims=3x2x1", 0, INT_MAX);
    assert_int_equal(diff(true), TORUS_MISMATCH);
    assert_json_has(printed(), "{'status': 'mismatch', 'cycles': 0, 'lengths': [0, 10],"
                               "'failure': {'cycle': 0, 'node': null, 'signal': null}}");
}

TEST(other_shapes_or_hardware_cannot_be_compared)
{
    record("a", "dims=3x2x1", 1, INT_MAX);
    record("b", "dims=3mx2x1", 1, INT_MAX);
    assert_fails(diff(false), TORUS_BAD_INPUT, "a has dims = 3x2x1, but b has 3mx2x1");
    record("b", "dims=3x2x1 buffer_tokens=64", 1, INT_MAX);
    assert_fails(diff(false), TORUS_BAD_INPUT, "a has buffer_tokens = 32, but b has 64");
}

static char *record_and_read(size_t *size)
{
    char *bytes = NULL;
    record("a", "dims=3x2x1", 3, INT_MAX);
    assert_ok(file_read("a", TORUS_SYSTEM, &bytes, size));
    return bytes;
}

TEST(a_recording_cut_at_any_byte_is_bad_input)
{
    size_t size = 0;
    char *bytes = record_and_read(&size);
    for (size_t kept = 0; kept < size; kept++) {
        assert_ok(file_write("b", bytes, kept));
        assert_fails(diff(false), TORUS_BAD_INPUT,
                     kept < 4 ? "b is not a recording" : "b is truncated");
        assert_string_equal(printed(), "");
    }
    free(bytes);
}

/* A few bits of a zstd stream do not bear on its contents, so some flips are harmless. */
TEST(corruption_at_any_byte_never_passes_for_a_difference)
{
    size_t size = 0;
    char *bytes = record_and_read(&size);
    size_t refused = 0;
    for (size_t at = 0; at < size; at++) {
        bytes[at] ^= 1;
        assert_ok(file_write("b", bytes, size));
        bytes[at] ^= 1;
        torus_status status = diff(false);
        assert_true(status == TORUS_BAD_INPUT || status == TORUS_OK);
        refused += status == TORUS_BAD_INPUT;
    }
    assert_true(refused > size * 9 / 10);
    free(bytes);
}

static void assert_byte_refused(size_t at, char byte, const char *cause)
{
    struct plain plain = format_1();
    put_compressed("a", &plain);
    plain.bytes[at] = byte;
    plain.size += at == plain.size;
    put_compressed("b", &plain);
    assert_fails(diff(false), TORUS_BAD_INPUT, cause);
}

TEST(a_well_compressed_file_with_wrong_contents_is_bad_input)
{
    size_t size = format_1().size;
    assert_byte_refused(0, 't', "b is not a recording");
    assert_byte_refused(VERSION_AT, 3, "b is in format 3");
    assert_byte_refused(LINK_BYTES_AT, 64, "out of range");
    assert_byte_refused(LINK_BYTES_AT - 1, 'z', "wrong name");
    assert_byte_refused(sizeof format_1_header - 1, 'G', "a frame has no mark");
    assert_byte_refused(size - 8, 2, "wrong count of cycles");
    assert_byte_refused(size, 0, "goes on after its end mark");
}

TEST(a_missing_or_foreign_file_is_bad_input)
{
    record("a", "dims=1x1x1", 1, INT_MAX);
    assert_fails(diff(false), TORUS_BAD_INPUT, "cannot read b");
    put_file("b", "cycle,source,destination,bytes\n");
    assert_fails(diff(false), TORUS_BAD_INPUT, "b is not a recording");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_recording_equals_one_made_by_hand_from_the_documented_format),
        SCRATCH_TEST(format_1_stands_for_the_defaults_of_the_later_parameters),
        SCRATCH_TEST(an_unfinished_recording_leaves_no_file),
        SCRATCH_TEST(diff_names_the_first_cycle_node_and_signal_and_the_settings_that_differ),
        SCRATCH_TEST(recordings_of_different_lengths_differ_where_the_shorter_ends),
        SCRATCH_TEST(other_shapes_or_hardware_cannot_be_compared),
        SCRATCH_TEST(a_recording_cut_at_any_byte_is_bad_input),
        SCRATCH_TEST(corruption_at_any_byte_never_passes_for_a_difference),
        SCRATCH_TEST(a_well_compressed_file_with_wrong_contents_is_bad_input),
        SCRATCH_TEST(a_missing_or_foreign_file_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
