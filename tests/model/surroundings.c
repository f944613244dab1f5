#include "surroundings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { ALL_BOOT_REGISTERS = (1 << BOOT_REGISTERS) - 1 };

void fill_randomly(void *bytes, size_t count, unsigned *seed)
{
    for (size_t at = 0; at < count; at++)
        ((uint8_t *)bytes)[at] = (uint8_t)rand_r(seed);
}

static int below(struct surroundings *world, int bound)
{
    return rand_r(&world->seed) % bound;
}

static bool chance(struct surroundings *world, int percent)
{
    return below(world, 100) < percent;
}

static int any_rate(struct surroundings *world)
{
    static const int rates[] = {0, 2, 10, 40, 100, 100};
    return rates[below(world, sizeof rates / sizeof *rates)];
}

static int rare_rate(struct surroundings *world)
{
    return chance(world, 50) ? 0 : below(world, 30);
}

/* A place in some network, at times with values that the tools never write. */
static void plan_boot(struct surroundings *world)
{
    struct settings settings = {.hardware = world->hardware, .link_delay = 1};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        settings.geometry.size[dimension] = 1 + below(world, chance(world, 20) ? 256 : 8);
        settings.geometry.mesh[dimension] = chance(world, 25);
    }
    /* Only in a cube does no zone keep a packet from choosing among ports that are partly full. */
    int side = 2 + below(world, 7);
    if (chance(world, 40))
        settings.geometry = (struct geometry){.size = {side, side, side}};
    settings.inject_share = chance(world, 50) ? 0 : below(world, 101);
    world->boot = boot_registers(&settings, below(world, geometry_nodes(&settings.geometry)));
    for (int address = REG_PLUS_NEIGHBORS; address < REG_GUARD; address++)
        if (address != REG_INJECT_SHARE && chance(world, address < REG_ORDER ? 5 : 40))
            fill_randomly(&world->boot.value[address], sizeof(uint32_t), &world->seed);
    world->boot.value[REG_GUARD] = (uint32_t)world->weather.guard_period;
    world->unwritten = ALL_BOOT_REGISTERS;
}

static void change_weather(struct surroundings *world)
{
    struct weather *weather = &world->weather;
    int packet_beats = hardware_beats(&world->hardware, MAX_CHUNKS);
    world->weather_cycles = 100 + below(world, 300 + 10 * packet_beats);
    weather->quiet = chance(world, 15);
    bool flowing = weather->quiet || chance(world, 30);
    for (int source = 0; source < MAX_SOURCES; source++)
        weather->sends[source] = weather->quiet ? 0 : any_rate(world);
    for (int port = 0; port < PORTS; port++)
        weather->refunds[port] = flowing ? 100 : any_rate(world);
    for (int fifo = 0; fifo < MAX_RECEIVE_PORTS; fifo++)
        weather->receives[fifo] = flowing ? 100 : any_rate(world);
    weather->pauses = 2 * rare_rate(world);
    weather->spoils = rare_rate(world);
    weather->breaks_off = chance(world, 20);
    weather->deposits = 2 * rare_rate(world);
    weather->priority = rare_rate(world);
    weather->flag_changes = rare_rate(world) / 3;
    weather->crowded_port = below(world, PORTS);
    weather->crowding = any_rate(world);
    weather->diagonals = any_rate(world);
    weather->most_chunks = chance(world, 40) ? 1 : MAX_CHUNKS;
    weather->guard_period = below(world, chance(world, 30) ? 4 : 4 * packet_beats);
    if (chance(world, 15)) /* a router that lost this bit would tick too soon */
        weather->guard_period |= 1 << below(world, 24);
    world->guard_flags = 0;
}

struct surroundings surroundings_new(const struct hardware *hardware, unsigned seed)
{
    struct surroundings world = {.hardware = *hardware, .seed = seed};
    change_weather(&world);
    plan_boot(&world);
    return world;
}

static int boot_byte(const struct surroundings *world, int address, int dimension)
{
    return (uint8_t)(world->boot.value[address] >> 8 * dimension);
}

/* Gives the header a way out of `port`, unless SPEC H4 forbids it. Some turn back anyway, or
 * take a mesh for a ring. */
static void head_for(struct surroundings *world, int source, int port, struct header *header)
{
    int dimension = port / 2;
    int own = boot_byte(world, REG_PLACE, dimension);
    int size = boot_byte(world, REG_LIMITS, dimension) + 1;
    bool mesh = world->boot.value[REG_LIMITS] >> (24 + dimension) & 1;
    int farthest = port % 2 ? own : size - 1 - own;
    if (!mesh || chance(world, world->weather.spoils))
        farthest = size - 1;
    bool turns_back = port == source && !chance(world, world->weather.spoils);
    if (turns_back || farthest == 0 || header->destination[dimension] != own)
        return;
    int hops = chance(world, 30) ? 1 : 1 + below(world, farthest);
    header->destination[dimension] = (uint8_t)((own + (port % 2 ? size - hops : hops)) % size);
    header->hints |= (uint8_t)(1 << port);
}

static struct header draw_header(struct surroundings *world, int source)
{
    const struct hardware *hardware = &world->hardware;
    const struct weather *weather = &world->weather;
    struct header header = {.chunks = (uint8_t)(1 + below(world, weather->most_chunks)),
                            .deposit = chance(world, weather->deposits),
                            .group = chance(world, 50)};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        header.destination[dimension] = (uint8_t)boot_byte(world, REG_PLACE, dimension);
    if (chance(world, weather->crowding))
        head_for(world, source, weather->crowded_port, &header);
    for (int tries = below(world, 4); tries > 0 && !(header.deposit && header.hints); tries--)
        head_for(world, source, below(world, PORTS), &header);
    if (!header.deposit && chance(world, weather->diagonals))
        for (int dimension = 0; dimension < DIMENSIONS; dimension++)
            head_for(world, source, 2 * dimension + below(world, 2), &header);
    if (source >= PORTS && chance(world, 50))
        header.hints = 0;

    int index = below(world, hardware->dynamic_vcs + 1);
    header.vc = (uint8_t)(index < hardware->dynamic_vcs ? dynamic_vc_number(index) : ESCAPE_VC);
    header.dynamic = !hardware_vc_is_bubble(hardware, header.vc) || chance(world, 40);
    if (source < PORTS ? chance(world, weather->priority)
                       : source == PORTS + hardware->inject_fifos) {
        header.vc = PRIORITY_VC;
        header.dynamic = false;
    }
    if (chance(world, weather->spoils))
        header.vc = (uint8_t)below(world, 16);
    return header;
}

/* A neighbour begins none without the tokens of SPEC T1 and T4. */
static void begin_packet(struct surroundings *world, int source)
{
    const struct hardware *hardware = &world->hardware;
    struct outgoing *packet = &world->outgoing[source];
    struct header header = draw_header(world, source);
    fill_randomly(packet->bytes, HEADER_BYTES, &world->seed);
    header_write(&header, packet->bytes);
    while (chance(world, world->weather.spoils))
        packet->bytes[below(world, 6)] ^= (uint8_t)(1 << below(world, 8));
    header = header_read(packet->bytes);
    if (source < PORTS && hardware_has_vc(hardware, header.vc)) {
        if (hardware->buffer_tokens - world->spent[source][header.vc] < MAX_CHUNKS)
            return;
        world->spent[source][header.vc] += hardware_charge(hardware, header.vc, header.chunks);
    }
    world->ungranted += source >= PORTS || hardware_has_vc(hardware, header.vc);
    packet->sent = 0;
    packet->length = header.chunks * CHUNK_BYTES;
    fill_randomly(packet->bytes + HEADER_BYTES, (size_t)packet->length - HEADER_BYTES,
                  &world->seed);
}

static bool is_under_way(const struct outgoing *packet)
{
    return packet->sent < packet->length;
}

/* Puts the source's next beat into `beat`, and gives whether it has one. */
static bool offer_beat(struct surroundings *world, int source, uint8_t *beat)
{
    struct outgoing *packet = &world->outgoing[source];
    if (!is_under_way(packet) && !world->unwritten && chance(world, world->weather.sends[source]))
        begin_packet(world, source);
    if (is_under_way(packet))
        memcpy(beat, packet->bytes + packet->sent, (size_t)world->hardware.link_bytes);
    return is_under_way(packet);
}

static void send_beats(struct surroundings *world, const struct output_pins *pins,
                       struct input_pins *inputs)
{
    int beat_bytes = world->hardware.link_bytes;
    for (int port = 0; port < PORTS; port++) {
        if (!offer_beat(world, port, inputs->link_data + port * beat_bytes))
            continue;
        if (world->outgoing[port].sent == 0 || !chance(world, world->weather.breaks_off))
            inputs->link_valid |= (uint8_t)(1 << port);
        world->outgoing[port].sent += beat_bytes;
    }
    for (int fifo = 0; fifo <= world->hardware.inject_fifos; fifo++) {
        if (chance(world, world->weather.pauses) ||
            !offer_beat(world, PORTS + fifo, inputs->inject_data + fifo * beat_bytes))
            continue;
        inputs->inject_valid |= (uint16_t)(1 << fifo);
        if (pins->inject_ready >> fifo & 1)
            world->outgoing[PORTS + fifo].sent += beat_bytes;
    }
}

/* The neighbour owes a packet's tokens as soon as it has seen the header. */
static void watch_link(struct surroundings *world, int port, const struct output_pins *pins)
{
    struct incoming *packet = &world->incoming[port];
    int beat_bytes = world->hardware.link_bytes;
    bool in_header = packet->seen < HEADER_BYTES;
    if (in_header)
        memcpy(packet->header + packet->seen, pins->link_data + port * beat_bytes,
               (size_t)MIN(beat_bytes, HEADER_BYTES));
    packet->seen += beat_bytes;
    if (packet->seen < HEADER_BYTES)
        return;
    struct header header = header_read(packet->header);
    if (in_header)
        world->owed[port][header.vc] += hardware_charge(&world->hardware, header.vc, header.chunks);
    if (packet->seen == header.chunks * CHUNK_BYTES)
        packet->seen = 0;
}

/* Any part of what is owed, or else no tokens for any VC. */
static uint8_t draw_refund(struct surroundings *world, int port)
{
    int vc = below(world, hardware_vc_numbers(&world->hardware));
    int most = MIN(world->owed[port][vc], 15);
    if (most == 0 || !chance(world, world->weather.refunds[port]))
        return pin_byte(below(world, 16), 0);
    int tokens = chance(world, 50) ? most : 1 + below(world, most);
    world->owed[port][vc] -= tokens;
    return pin_byte(vc, tokens);
}

static void serve_links(struct surroundings *world, const struct output_pins *pins,
                        struct input_pins *inputs)
{
    for (int port = 0; port < PORTS; port++) {
        uint8_t refund = pins->link_refund[port];
        world->spent[port][pin_byte_vc(refund)] -= pin_byte_value(refund);
        if (pins->link_valid >> port & 1)
            watch_link(world, port, pins);
        inputs->link_refund[port] = draw_refund(world, port);
    }
    if (chance(world, world->weather.flag_changes))
        world->guard_flags ^= 1U << below(world, 2 * PORTS);
    inputs->link_guard = (uint16_t)world->guard_flags;
    inputs->link_start = (uint16_t)below(world, 1 << 2 * PORTS);
}

static bool router_is_empty(const struct surroundings *world, const struct output_pins *pins)
{
    bool busy = world->ungranted > 0 || pins->link_valid;
    for (int source = 0; source < MAX_SOURCES; source++)
        busy |= is_under_way(&world->outgoing[source]);
    return !busy;
}

static int any_address(struct surroundings *world)
{
    if (chance(world, 30))
        return REG_ERRORS;
    return below(world, chance(world, 20) ? BOOT_REGISTERS : 256);
}

/* Boots in any order and at any pace. After that, it changes only what SPEC N2 lets it. */
static void use_bus(struct surroundings *world, struct input_pins *inputs)
{
    int address = world->unwritten ? below(world, BOOT_REGISTERS) : any_address(world);
    inputs->reg_address = (uint8_t)address;
    inputs->reg_read = chance(world, 70);
    inputs->reg_write = chance(world, world->unwritten ? 90 : 10);
    fill_randomly(&inputs->reg_data, sizeof inputs->reg_data, &world->seed);
    if (!inputs->reg_write || address >= BOOT_REGISTERS)
        return;
    if (!world->unwritten) {
        world->boot.value[REG_GUARD] = (uint32_t)world->weather.guard_period;
        world->boot.value[REG_INJECT_SHARE] =
            (uint32_t)(chance(world, 50) ? any_rate(world) : below(world, 101));
    }
    inputs->reg_data = world->boot.value[address] | (inputs->reg_data & 0xf8000000);
    world->unwritten &= ~(1U << address);
}

struct input_pins surroundings_answer(struct surroundings *world, const struct output_pins *pins)
{
    const struct hardware *hardware = &world->hardware;
    size_t beat_bytes = (size_t)hardware->link_bytes;
    struct input_pins inputs = {0};
    fill_randomly(inputs.link_data, PORTS * beat_bytes, &world->seed);
    fill_randomly(inputs.inject_data, ((size_t)hardware->inject_fifos + 1) * beat_bytes,
                  &world->seed);
    if (--world->weather_cycles == 0) {
        world->reset_cycles = chance(world, 15) ? 1 + below(world, 3) : 0;
        change_weather(world);
    }
    if (world->weather.quiet && !world->unwritten && router_is_empty(world, pins))
        plan_boot(world);
    for (int source = 0; source < MAX_SOURCES; source++)
        world->ungranted -= pins->trace_grant[source] != 0;
    serve_links(world, pins, &inputs);
    send_beats(world, pins, &inputs);
    for (int fifo = 0; fifo <= hardware->receive_fifos; fifo++)
        inputs.receive_ready |= (uint16_t)(chance(world, world->weather.receives[fifo]) << fifo);
    use_bus(world, &inputs);
    if (world->reset_cycles > 0) {
        int more = world->reset_cycles - 1;
        inputs.rst = 1;
        *world = surroundings_new(hardware, world->seed);
        world->reset_cycles = more;
    }
    return inputs;
}
