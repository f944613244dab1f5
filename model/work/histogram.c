#include "histogram.h"

#include <assert.h>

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

int64_t histogram_percentile(const struct histogram *histogram, int percent)
{
    int64_t rank = (histogram->count * percent + 99) / 100;
    int bin = 0;
    for (int64_t seen = histogram->bins[0]; seen < rank; seen += histogram->bins[bin])
        bin++;
    return smallest_in(bin);
}
