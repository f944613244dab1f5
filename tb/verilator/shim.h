// Included before all of Verilator's runtime, to take over what it prints and how it stops.
#ifndef TORUS_VERILATOR_SHIM_H
#define TORUS_VERILATOR_SHIM_H

#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_PRINTF torus_shim_printf

int torus_shim_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
