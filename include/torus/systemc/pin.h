// The SystemC types of the router's ports.
#ifndef TORUS_SYSTEMC_PIN_H
#define TORUS_SYSTEMC_PIN_H

#include <cstdint>
#include <cstring>
#include <systemc>
#include <type_traits>

namespace torus
{

// What `verilator --sc` makes of a port of so many bits.
template <int Bits>
using pin = std::conditional_t<
    Bits == 1, bool,
    std::conditional_t<(Bits <= 32), uint32_t,
                       std::conditional_t<(Bits <= 64), uint64_t, sc_dt::sc_bv<Bits>>>>;

// Between a pin's value and `size` little-endian bytes.
namespace detail
{

template <typename Word> void pack(const Word &value, uint8_t *bytes, size_t size)
{
    std::memcpy(bytes, &value, size);
}

template <int Bits> void pack(const sc_dt::sc_bv<Bits> &value, uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        bytes[at] = static_cast<uint8_t>(value.get_word(static_cast<int>(at / 4)) >> at % 4 * 8);
}

template <typename Word> void unpack(const uint8_t *bytes, size_t size, Word &value)
{
    value = {};
    std::memcpy(&value, bytes, size);
}

template <int Bits> void unpack(const uint8_t *bytes, size_t size, sc_dt::sc_bv<Bits> &value)
{
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word = 0;
        std::memcpy(&word, bytes + at, size - at < 4 ? size - at : 4);
        value.set_word(static_cast<int>(at / 4), word);
    }
}

} // namespace detail
} // namespace torus

#endif
