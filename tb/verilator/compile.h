/* Runs Verilator and the C++ compiler. */
#ifndef TORUS_TB_VERILATOR_COMPILE_H
#define TORUS_TB_VERILATOR_COMPILE_H

#include "tb/verilator/plugin.h"

/* A hash of all that goes into a plugin but the tools. */
torus_status recipe_hash(const struct plugin_recipe *recipe, uint64_t *hash);
torus_status tool_versions_hash(uint64_t *hash);

/* Writes the plugin to `path`, whole or not at all. */
torus_status compile_plugin(const struct plugin_recipe *recipe, const char *path);

/* Whether the file is, byte for byte, what compile_plugin made of a recipe with this hash. */
bool plugin_is_whole(const char *path, uint64_t recipe);

#endif
