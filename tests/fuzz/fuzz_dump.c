/* A VCD file for `torus diff`. */
#include <jansson.h>

#include "tb/dump/dump_diff.h"
#include "tests/fuzz/harness.h"

/* The text and the JSON must tell the same, and a pass must have compared something. */
void fuzz(char *text, size_t size)
{
    static torus_config *config;
    config = config ? config : torus_config_new();
    if (*text == '\0' || *text == '\xfe')
        return; /* FST is read by another program */
    CLAIM_OK(file_write("wave.vcd", text, size));
    struct dump_request request = {.path = "wave.vcd", .config = config};
    bool is_reported;
    torus_status status = dump_diff(&request, false, capture(), &is_reported);
    CLAIM(is_reported == (*printed() != '\0'));
    if (!is_reported) {
        CLAIM(status == TORUS_BAD_INPUT);
        return;
    }
    CLAIM(dump_diff(&request, true, capture(), &is_reported) == status);
    json_auto_t *report = json_loads(printed(), 0, NULL);
    CLAIM(json_is_null(json_object_get(report, "failure")) == (status == TORUS_OK));
    CLAIM(status != TORUS_OK || json_integer_value(json_object_get(report, "cycles")) > 0);
}
