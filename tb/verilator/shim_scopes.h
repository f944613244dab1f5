// Included before the Verilated router. For each assertion in each instance Verilator keeps a named
// scope, which only DPI looks at. Together they would take as much memory as the router.
#ifndef TORUS_TB_VERILATOR_SHIM_SCOPES_H
#define TORUS_TB_VERILATOR_SHIM_SCOPES_H

#include "verilated.h"

struct nameless_scope {
    enum { SCOPE_MODULE, SCOPE_OTHER, SCOPE_PACKAGE };

    template <typename... Arguments> explicit nameless_scope(const Arguments &.../*names*/)
    {
    }
    template <typename... Arguments> void configure(const Arguments &.../*names*/)
    {
    }
};

#define VerilatedScope nameless_scope

#endif
