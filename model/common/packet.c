#include "model/common/packet.h"

#include <endian.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The header has port 0's hint in its highest bit. */
static uint8_t mirror_hints(unsigned hints)
{
    unsigned mirrored = 0;
    for (int port = 0; port < PORTS; port++)
        mirrored = mirrored << 1 | (hints >> port & 1);
    return (uint8_t)mirrored;
}

void header_write(const struct header *header, uint8_t bytes[HEADER_BYTES])
{
    bytes[0] = (uint8_t)((bytes[0] & 0xfc) | header->vc >> 2);
    bytes[1] = (uint8_t)(mirror_hints(header->hints) << 2 | header->deposit << 1 | header->group);
    bytes[2] = (uint8_t)((bytes[2] & 0x18) | (header->chunks - 1) << 5 | header->dynamic << 2 |
                         (header->vc & 3));
    memcpy(bytes + 3, header->destination, DIMENSIONS);
}

struct header header_read(const uint8_t bytes[HEADER_BYTES])
{
    return (struct header){
        .destination = {bytes[3], bytes[4], bytes[5]},
        .hints = mirror_hints(bytes[1] >> 2),
        .chunks = (uint8_t)((bytes[2] >> 5) + 1),
        .vc = (uint8_t)((bytes[0] & 3) << 2 | (bytes[2] & 3)),
        .dynamic = bytes[2] & 4,
        .deposit = bytes[1] & 2,
        .group = bytes[1] & 1,
    };
}

void packet_write(uint64_t id, const struct header *header, uint8_t *bytes)
{
    uint64_t key = htole64(id);
    for (size_t at = 0; at < (size_t)header->chunks * CHUNK_BYTES; at += sizeof key) {
        uint64_t word = htole64(XXH3_64bits_withSeed(&key, sizeof key, at));
        memcpy(bytes + at, &word, sizeof word);
    }
    header_write(header, bytes);
    memcpy(bytes + HEADER_BYTES, &key, sizeof key);
}

void packet_write_whole(const struct packet *packet, const struct header *header, uint8_t *bytes)
{
    packet_write(packet->id, header, bytes);
    if (packet_payload(packet))
        memcpy(bytes + PACKET_ID_END, packet->payload->bytes, packet->payload->size);
}

uint64_t packet_read_id(const uint8_t bytes[PACKET_ID_END])
{
    uint64_t id;
    memcpy(&id, bytes + HEADER_BYTES, sizeof id);
    return le64toh(id);
}
