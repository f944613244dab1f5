/* OpenSTA's log. */
#include "mock_tools.h"
#include "period.h"

void fuzz(char *text, size_t size)
{
    (void)size;
    struct settings settings = default_settings();
    struct flow flow = {.settings = &settings,
                        .folder = ".",
                        .library = {&(struct cell_type){"DFF", .kind = CELL_FLIP_FLOP}, 1, false},
                        .rams = json_pack("{s{}}", "torus_ram_2x2")};
    put_text("signals.json", "{\"gate1\": \"sum[0]\", \"gate2\": \"sum[0]\"}");
    mock_outputs = (struct mock_output[]){{"sta", "timing.log", next_part(&text), 0}, {0}};
    json_t *report = json_object();
    CLAIM_OK(period_measure(&flow, report));
    if (json_object_get(report, "period_ns"))
        CLAIM(json_real_value(json_object_get(report, "period_ns")) > 0 &&
              json_object_get(report, "critical_path"));
    else
        CLAIM(json_string_length(json_object_get(report, "why_no_period")) > 0);
    json_decref(report);
    json_decref(flow.rams);
}
