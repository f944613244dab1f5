# The period if the RAMs took no time. Run it in its folder: sta -exit logic_timing.tcl
set ram_library ideal_rams.lib
source timing.tcl
