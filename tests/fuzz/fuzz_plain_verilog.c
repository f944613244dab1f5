/* The Verilog that Yosys writes for an export: the logic, and then the RAMs. */
#include "cli/export/export.h"
#include "tests/fuzz/mock_tools.h"

static const char boxes[] = "{\"modules\": {\"$paramod$1\\\\torus_ram\": {"
                            "\"attributes\": {\"torus_ram\": 1}, \"ports\": {\"clk_i\": {"
                            "\"direction\": \"input\", \"bits\": [2]}},"
                            "\"parameter_default_values\": {\"Depth\": 2, \"Width\": 2}}}}";

void fuzz(char *text, size_t size)
{
    size = strnlen(text, size);
    const char *logic = next_part(&text);
    mock_outputs = (struct mock_output[]){{"yosys", "logic.v", logic, 0},
                                          {"yosys", "rams.v", text, 0},
                                          {"yosys", "boxes.json", boxes, 0},
                                          {0}};
    struct settings settings = default_settings();
    FILE *out = capture();
    if (!accepted(plain_verilog_write(&settings, empty_rtl(), out), TORUS_SYSTEM, "torus_node"))
        return;
    CLAIM(strlen(printed()) == (size_t)ftell(out));
    CLAIM(strstr(printed(), "  parameter integer LinkBytes = 8;\n"));
    /* A plain name may be longer than Yosys's, but the text is copied only once. */
    CLAIM(strlen(printed()) < 2 * size + 4096);
}
