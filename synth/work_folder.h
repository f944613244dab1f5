/* The folder in which `torus synth` leaves its files. Users run and edit them by hand, so a record
 * holds the hash of each file as torus left it, and a run removes only what still matches. */
#ifndef TORUS_SYNTH_WORK_FOLDER_H
#define TORUS_SYNTH_WORK_FOLDER_H

#include "model/common/settings.h"
#include "torus/torus.h"

#define WORK_FOLDER "torus-synth"
#define INTERFACE_FOLDER "interface" /* in it */

/* RTL or a library among the files that a run replaces is bad input. */
torus_status work_folder_check_inputs(const struct settings *settings);

/* Nothing of an earlier run may pass for a result of this one. If any of its files was edited, all
 * move into a new folder `edited-N`, and a line on stderr says so. Other files stay. */
torus_status work_folder_clear(void);

/* Adds files to the record: what the tools read, before they start, so that an edit during the run
 * is an edit too; and then what they wrote. */
enum work_files { WORK_INPUTS, WORK_RESULTS };
void work_folder_record(enum work_files files);

#endif
