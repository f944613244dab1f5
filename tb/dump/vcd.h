/* Reads a value change dump (IEEE 1364, clause 18) as a stream. */
#ifndef TORUS_TB_DUMP_VCD_H
#define TORUS_TB_DUMP_VCD_H

#include "tb/dump/source.h"
#include "util/bytes.h"
#include "util/text.h"

enum { MAX_WORD_BYTES = 1 << 22, MAX_NAME_BYTES = 8192 };

struct vcd {
    struct source source;
    char *buffer, *next, *end;
    char *kept; /* the earliest word that is still needed */
    long line;
    bool is_cut_off;
    bool is_in_section; /* such as $dumpvars */

    struct label timescale;     /* "10ps", or empty */
    char scope[MAX_NAME_BYTES]; /* the present one, with dots */
    struct bytes scope_lengths; /* size_t, of those around it */
    char text[MAX_NAME_BYTES];  /* of the latest declaration */
    uint64_t time;
};

/* Close it even if this fails. */
torus_status vcd_open(struct vcd *vcd, const char *path);
void vcd_close(struct vcd *vcd);

/* In `vcd->scope`. Several may have one code. */
struct vcd_variable {
    const char *name; /* NULL after the last */
    uint64_t code;    /* a hash of its identifier */
    int width;
    int left, right; /* the indices of its first and last digit */
};

torus_status vcd_next_variable(struct vcd *vcd, struct vcd_variable *variable);

struct vcd_change {
    enum { VCD_VALUE, VCD_LATER_TIME, VCD_DUMP_OFF, VCD_END } kind;
    uint64_t code;
    const char *digits; /* the highest first, and perhaps fewer than the width */
    size_t count;
};

/* After the last variable. What either function gives is valid until the next call. */
torus_status vcd_next_change(struct vcd *vcd, struct vcd_change *change);

/* Opens the last report with the file and the present line. */
torus_status vcd_blame(const struct vcd *vcd);

#define vcd_refuse(vcd, ...) (fail_report(__VA_ARGS__), vcd_blame(vcd))

/* With its unit: "1250 ps". */
struct label vcd_time_label(struct label timescale, uint64_t time);

#endif
