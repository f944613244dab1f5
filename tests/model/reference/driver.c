#include "tests/model/reference/driver.h"

enum { NODE = 1 + 4 + 16 };

struct reference_router *router;
struct output_pins out;

const struct header passing = {{2, 1, 1}, 1 << X_PLUS, .chunks = 1, .dynamic = true};
const struct header ending = {{1, 1, 1}, .chunks = 1, .dynamic = true};

void boot_with(const char *words)
{
    struct settings settings = settings_of(words);
    settings.network.geometry = (struct geometry){.size = {4, 4, 4}};
    assert_ok(reference_new(&settings.network.hardware, &router));
    for (int address = 0; address < BOOT_REGISTERS; address++)
        assert_ok(write_register(address, boot_registers(&settings.network, NODE).value[address]));
}

int power_off(void **state)
{
    (void)state;
    reference_free(router);
    return 0;
}

torus_status tick(struct input_pins inputs)
{
    return reference_tick(router, &inputs, &out);
}

void idle(int cycles)
{
    while (cycles-- > 0)
        assert_ok(tick((struct input_pins){0}));
}

torus_status write_register(int address, uint32_t value)
{
    return tick(
        (struct input_pins){.reg_write = 1, .reg_address = (uint8_t)address, .reg_data = value});
}
