/* The time axis of the panels that scroll. */
#ifndef METASTAB_PANEL_STRIP_H
#define METASTAB_PANEL_STRIP_H

#include "panels.h"

/* The timeline's columns, pooled into slices from the left of the area. */
typedef struct {
    const Timeline *timeline;
    Box area;
    int first, pool; /* the first column shown; columns in a slice */
    int count;       /* slices; the last may be short */
    double width;    /* of a slice */
    bool brisk;      /* of late, columns have been more than followable_steps */
} Strip;

typedef struct {
    const Column *begin, *end;
    double x;
} Slice;

/* The most steps in which the lead crosses only a little of the ladder. */
Steps followable_steps(const Chain *chain);

Strip strip_open(const Panel *panel, Box area);
Slice strip_slice(const Strip *strip, int index);
/* A slice from one height to another, with its edges where the canvas leaves no seam. */
Box strip_column(const Panel *panel, const Strip *strip, Slice slice, double top, double bottom);
/* The step at the end of a slice, for the CSV. */
double slice_step(Slice slice);

/* A slice's part of a line through heights; it begins afresh after a NAN. */
void strip_draw_line(const Panel *panel, const Strip *strip, Slice slice, double before, double now,
                     Ink ink);
/* Step numbers along a row, and a dotted line wherever a setting changed. */
void strip_draw_axis(const Panel *panel, const Strip *strip, Box row);
/* A row that names the well that the cold level was last seen in. */
void strip_draw_wells(const Panel *panel, const Strip *strip, Box row);

#endif
