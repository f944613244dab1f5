#include "model/common/packet.h"

#include <endian.h>
#include <string.h>
#include <sys/param.h>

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
    if (header->has_age)
        bytes[0] = (uint8_t)(header->age << 2 | (bytes[0] & 3));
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
        .age = bytes[0] >> 2,
    };
}

static void write_payload(const struct payload *payload, size_t first, size_t count, uint8_t *bytes)
{
    size_t from = MAX(first, PACKET_ID_END);
    size_t end = MIN(first + count, PACKET_ID_END + payload->size);
    if (from < end)
        memcpy(bytes + from - first, payload->bytes + from - PACKET_ID_END, end - from);
}

static void write_words(const struct packet_contents *contents, size_t first, size_t count,
                        uint8_t *bytes)
{
    uint64_t key = htole64(contents->id);
    for (size_t at = first; at < first + count; at += sizeof key) {
        uint64_t word =
            at == HEADER_BYTES ? key : htole64(XXH3_64bits_withSeed(&key, sizeof key, at));
        memcpy(bytes + at - first, &word, sizeof word);
    }
    if (first == 0)
        header_write(&contents->header, bytes);
    if (first == 0 && contents->was_framed)
        bytes[SEQUENCE_BYTE] = bytes[HEADER_CRC_BYTE] = 0;
    if (contents->payload)
        write_payload(contents->payload, first, count, bytes);
}

void packet_write_beats(const struct packet_contents *contents, size_t first, size_t count,
                        uint8_t *bytes)
{
    uint8_t word[sizeof contents->id];
    if (count >= sizeof word) {
        write_words(contents, first, count, bytes);
        return;
    }
    write_words(contents, first - first % sizeof word, sizeof word, word);
    memcpy(bytes, word + first % sizeof word, count);
}

void packet_write(struct packet_contents contents, uint8_t *bytes)
{
    write_words(&contents, 0, (size_t)contents.header.chunks * CHUNK_BYTES, bytes);
}

uint64_t packet_read_id(const uint8_t bytes[PACKET_ID_END])
{
    uint64_t id;
    memcpy(&id, bytes + HEADER_BYTES, sizeof id);
    return le64toh(id);
}
