/* The bits that a wire flips in a frame. They follow from the seed, the sender's node and port, and
 * the cycle in which the frame's first beat is on the sender's pins. */
#ifndef TORUS_FAULTS_NOISE_H
#define TORUS_FAULTS_NOISE_H

#include "model/common/network_settings.h"

/* A full packet, and a trailer of one beat of the widest link. */
enum { MAX_FRAME_BYTES = MAX_CHUNKS * CHUNK_BYTES + MAX_LINK_BYTES };

/* The first byte that is corrupted if the frame is that long, or MAX_FRAME_BYTES. */
int noise_first_error(const struct network_settings *settings, int node, int port, int64_t cycle);

/* What to XOR into the frame. An error in the first 8 bytes always shows in their CRC-8. */
void noise_flips(const struct network_settings *settings, int node, int port, int64_t cycle,
                 uint8_t flips[MAX_FRAME_BYTES]);

#endif
