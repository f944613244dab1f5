#include "util/histogram.h"

#include <assert.h>
#include <stddef.h>

/* Like floating point: each doubling gets 2^HISTOGRAM_BITS bins. */
static int bin_of(int64_t value)
{
    int dropped_bits = 63 - __builtin_clzll((uint64_t)value >> HISTOGRAM_BITS | 1);
    return (dropped_bits << HISTOGRAM_BITS) + (int)(value >> dropped_bits);
}

static int64_t smallest_in(int bin)
{
    int dropped_bits = bin >> HISTOGRAM_BITS > 0 ? (bin >> HISTOGRAM_BITS) - 1 : 0;
    return (int64_t)(bin - (dropped_bits << HISTOGRAM_BITS)) << dropped_bits;
}

void histogram_add(struct histogram *histogram, int64_t value)
{
    assert(value >= 0);
    histogram->bins[bin_of(value)]++;
    histogram->count++;
    histogram->sum += (uint64_t)value;
    if (value > histogram->largest)
        histogram->largest = value;
}

int64_t histogram_count(const struct histogram *histogram, int64_t from, int64_t until)
{
    int64_t count = 0;
    int end = until > histogram->largest ? bin_of(histogram->largest) + 1 : bin_of(until);
    for (int bin = bin_of(from); bin < end; bin++)
        count += histogram->bins[bin];
    return count;
}

static size_t used_bytes(int64_t largest)
{
    return offsetof(struct histogram, bins) + (size_t)(bin_of(largest) + 1) * sizeof(int64_t);
}

void histogram_clear(struct histogram *histogram)
{
    memset(histogram, 0, used_bytes(histogram->largest));
}

void histogram_write(const struct histogram *histogram, struct bytes *bytes)
{
    bytes_add(bytes, histogram, used_bytes(histogram->largest));
}

static int64_t read_number(const uint8_t *written, size_t offset)
{
    int64_t number;
    memcpy(&number, written + offset, sizeof number);
    return number;
}

const uint8_t *histogram_add_written(struct histogram *sum, const uint8_t *written)
{
    __uint128_t values;
    memcpy(&values, written + offsetof(struct histogram, sum), sizeof values);
    int64_t largest = read_number(written, offsetof(struct histogram, largest));
    sum->sum += values;
    sum->count += read_number(written, offsetof(struct histogram, count));
    if (largest > sum->largest)
        sum->largest = largest;
    for (int bin = 0; bin <= bin_of(largest); bin++)
        sum->bins[bin] +=
            read_number(written, offsetof(struct histogram, bins) + (size_t)bin * sizeof(int64_t));
    return written + used_bytes(largest);
}

int64_t histogram_percentile(const struct histogram *histogram, int percent)
{
    int64_t rank = (histogram->count * percent + 99) / 100;
    int bin = 0;
    for (int64_t seen = histogram->bins[0]; seen < rank; seen += histogram->bins[bin])
        bin++;
    return smallest_in(bin);
}
