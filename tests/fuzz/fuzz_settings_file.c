/* Two settings files, the second in a folder and of the higher rank. */
#include "tests/fuzz/round_trip.h"

/* NULL if they contradict each other. */
static json_t *settings_in(const torus_config *config)
{
    struct settings settings;
    return config_resolve(config, &settings) == TORUS_OK ? settings_to_json(&settings, FOR_RUNS)
                                                         : NULL;
}

void fuzz(char *text, size_t size)
{
    char *second = text;
    put_text("first.ini", next_part(&second));
    CLAIM_OK(folder_make("more"));
    CLAIM_OK(file_write("more/second.ini", second, size - (size_t)(second - text)));

    torus_config *config = torus_config_new();
    accepted(torus_config_load(config, "first.ini"), TORUS_BAD_INPUT, "first.ini:");
    json_t *before = settings_in(config);
    if (accepted(torus_config_load(config, "more/second.ini"), TORUS_BAD_INPUT, "second.ini:")) {
        resolves_and_reads_back(config, &(struct settings){0});
    } else {
        json_t *after = settings_in(config);
        CLAIM(before ? json_equal(before, after) : !after);
        json_decref(after);
    }
    json_decref(before);
    torus_config_free(config);
}
