/* Counts of latencies in bounded memory: exact below 8,192, and beyond that to 1 part in 4,096. */
#ifndef TORUS_UTIL_HISTOGRAM_H
#define TORUS_UTIL_HISTOGRAM_H

#include "util/bytes.h"

enum { HISTOGRAM_BITS = 12, HISTOGRAM_BINS = (64 - HISTOGRAM_BITS) << HISTOGRAM_BITS };

/* Starts as zeros. The sum is an integer so that the order of additions cannot change it. */
struct histogram {
    __uint128_t sum;
    int64_t count;
    int64_t largest;
    int64_t bins[HISTOGRAM_BINS];
};

void histogram_add(struct histogram *histogram, int64_t value);
void histogram_clear(struct histogram *histogram);

/* The bins in use, for another histogram to add. That gives the first byte after them. */
void histogram_write(const struct histogram *histogram, struct bytes *bytes);
const uint8_t *histogram_add_written(struct histogram *sum, const uint8_t *written);

/* The values from `from` on that are below `until`. */
int64_t histogram_count(const struct histogram *histogram, int64_t from, int64_t until);

/* The smallest value that `percent` of the values do not exceed. There is at least one. */
int64_t histogram_percentile(const struct histogram *histogram, int percent);

#endif
