// Settings for the SystemC modules, as in {{"dims", "4x4"}, {"engine", "cosim"}}.
#ifndef TORUS_SYSTEMC_SETTINGS_H
#define TORUS_SYSTEMC_SETTINGS_H

#include <memory>
#include <string>
#include <systemc>
#include <utility>
#include <vector>

#include "../torus.h"

namespace torus
{

// Each pair is given to torus_config_set, in turn.
using settings = std::vector<std::pair<std::string, std::string>>;

// What is in here may change with any release.
namespace detail
{

template <typename Handle> using owner = std::unique_ptr<Handle, void (*)(Handle *)>;

// The report throws, unless the user has given it another action.
inline bool require(bool condition, const sc_core::sc_object &module, const std::string &otherwise)
{
    if (!condition)
        SC_REPORT_ERROR("torus", (module.name() + (": " + otherwise)).c_str());
    return condition;
}

inline bool succeeded(torus_status status, const sc_core::sc_object &module)
{
    return status == TORUS_OK || require(false, module, torus_last_error());
}

// A handle made of `needed`, then `given`; null after a failure.
template <typename Handle>
Handle *make(torus_status (*create)(const torus_config *, Handle **), settings needed,
             const settings &given, const sc_core::sc_object &module)
{
    needed.insert(needed.end(), given.begin(), given.end());
    owner<torus_config> config(torus_config_new(), torus_config_free);
    for (const auto &pair : needed)
        if (!succeeded(torus_config_set(config.get(), pair.first.c_str(), pair.second.c_str()),
                       module))
            return nullptr;
    Handle *handle = nullptr;
    succeeded(create(config.get(), &handle), module);
    return handle;
}

} // namespace detail
} // namespace torus

#endif
