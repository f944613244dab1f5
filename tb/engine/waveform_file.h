/* The files of the setting `waveform`: the dump in the format that its name asks for, and a save
 * file for GTKWave. */
#ifndef TORUS_TB_ENGINE_WAVEFORM_FILE_H
#define TORUS_TB_ENGINE_WAVEFORM_FILE_H

#include "model/common/settings.h"
#include "tb/engine/engine.h"
#include "util/tools.h"

/* What an engine writes, in a temporary folder. */
#define WAVEFORM_FILE "waveform"

/* A router's scope: "node_2_0_3". */
struct label waveform_scope(struct place place);

/* Before a run: refuses what would keep the file from being saved after it. */
torus_status waveform_file_check(const char *path, const struct rtl_engine *engine,
                                 const char *folder);
torus_status waveform_file_save(const struct settings *settings, const struct rtl_engine *engine,
                                const char *folder);

#endif
