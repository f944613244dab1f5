/* OpenSTA's log. */
#include "synth/report.h"
#include "tests/fuzz/mock_tools.h"

void fuzz(char *text, size_t size)
{
    (void)size;
    struct settings settings = default_settings();
    struct flow flow = {.hardware = &settings.network.hardware,
                        .settings = &settings.synth,
                        .folder = ".",
                        .library = {&(struct cell_type){"DFF", .kind = CELL_FLIP_FLOP}, .count = 1},
                        .rams = json_pack("{s{}}", "torus_ram_2x2")};
    put_text("signals.json", "{\"gate1\": \"sum[0]\", \"gate2\": \"sum[0]\"}");
    const char *log = next_part(&text);
    mock_outputs = (struct mock_output[]){
        {"sta", "timing.log", log, 0}, {"sta", "logic_timing.log", log, 0}, {0}};
    json_t *report = json_object();
    CLAIM_OK(period_measure(&flow, &(struct ram_timing){0}, report));
    if (json_object_get(report, "period_ns"))
        CLAIM(json_real_value(json_object_get(report, "period_ns")) > 0 &&
              json_object_get(report, "critical_path"));
    else
        CLAIM(json_string_length(json_object_get(report, "why_no_period")) > 0);
    json_decref(report);
    json_decref(flow.rams);
}
