/* How many VC numbers a router has, as a constant expression for the widths of ports. */
#ifndef TORUS_VC_NUMBERS_H
#define TORUS_VC_NUMBERS_H

/* VC numbers are below this. With fewer than two dynamic VCs, not all of them exist (SPEC P3). */
#define TORUS_VC_NUMBERS(dynamic_vcs) ((dynamic_vcs) < 2 ? 4 : (dynamic_vcs) + 2)

#endif
