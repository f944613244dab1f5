// Included before all of Verilator's runtime, to take over what it prints and how it stops.
#ifndef TORUS_TB_VERILATOR_SHIM_H
#define TORUS_TB_VERILATOR_SHIM_H

#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_PRINTF torus_shim_printf

int torus_shim_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

#if VM_COVERAGE
#include <string>
#include <string_view>
#include <vector>

#include "verilated_cov.h"

// A counter, and the keys and values that follow it among the arguments of VL_COVER_INSERT.
struct cover_declaration {
    bool wants_words;
    uint32_t *counter = nullptr;
    std::vector<std::string> words;

    void add(VerilatedCovContext * /*table*/)
    {
    }
    void add(uint32_t *its_counter)
    {
        counter = its_counter;
    }
    void add(int number)
    {
        add(std::to_string(number));
    }
    void add(std::string_view word)
    {
        if (counter && wants_words)
            words.emplace_back(word);
    }
};

cover_declaration torus_shim_begin_cover();
void torus_shim_declare_cover(const cover_declaration &declaration);

template <typename... Arguments> void torus_shim_cover(const Arguments &...arguments)
{
    cover_declaration declaration = torus_shim_begin_cover();
    (declaration.add(arguments), ...);
    torus_shim_declare_cover(declaration);
}

// A module's instances share their counters, and `enable` is set for the first of them.
#undef VL_COVER_INSERT
#define VL_COVER_INSERT(...) (enable ? torus_shim_cover(__VA_ARGS__) : void())
#endif

#endif
