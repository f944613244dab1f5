/* Lines of key=value, each given to torus_config_set as it stands. */
#include "model/settings/table.h"
#include "tests/fuzz/round_trip.h"

/* A line without = stands for a row of the table and one of its values. Contradictions take several
 * good lines at once, which changes of letters seldom make. */
static torus_status set_by_number(torus_config *config, uint8_t row, uint8_t value)
{
    const struct setting *setting = &setting_table[row % SETTING_COUNT];
    int count = 0;
    while (setting->choices && setting->choices[count])
        count++;
    fprintf(capture(), "%d", value - 1);
    return torus_config_set(config, setting->key,
                            count ? setting->choices[value % count] : printed());
}

void fuzz(char *text, size_t size)
{
    (void)size;
    torus_config *config = torus_config_new();
    while (text) {
        char *value = strsep(&text, "\n");
        const char *key = strsep(&value, "=");
        if (value)
            accepted(torus_config_set(config, key, value), TORUS_BAD_INPUT, "");
        else if (key[0] && key[1])
            accepted(set_by_number(config, (uint8_t)key[0], (uint8_t)key[1]), TORUS_BAD_INPUT, "");
    }
    resolves_and_reads_back(config, &(struct settings){0});
    torus_config_free(config);
}
