/* The time axis of the panels that scroll. */
#ifndef METASTAB_PANEL_STRIP_H
#define METASTAB_PANEL_STRIP_H

#include "metastab/panel/panels.h"

/* Steps run evenly across an area. */
typedef struct {
    Box area;
    Interval steps;
    const Column *begin, *end; /* the timeline's columns that reach into it */
} Strip;

/* The latest steps, at most `columns` of the timeline's and at least a part of that. It scrolls in
 * jumps, and between them only the head of a line moves. */
enum { STRIP_MOST_COLUMNS = 480 };
Strip strip_recent(const Panel *panel, Box area, double columns);
Strip strip_between(const Panel *panel, Box area, Interval steps);
double strip_x(const Strip *strip, Steps step);
/* The strip is cut into slices that the canvas can tell apart, and that keep their steps as it
 * scrolls. This is the index of a step's. */
double strip_slice(const Panel *panel, const Strip *strip, Steps step);

/* A line over time, coloured by well. */
enum { TRACK_POINTS = 2 * TIMELINE_COLUMNS + 1 };
typedef struct {
    int count;
    Spot spot[TRACK_POINTS];
    int well[TRACK_POINTS];
} Track;

void track_add(Track *track, Spot spot, int well);
void strip_draw_track(const Panel *panel, const Strip *strip, const Track *track);
/* The walker, at the end of its track. */
void strip_draw_head(const Panel *panel, const Strip *strip, Spot spot);
/* A row that names the track's wells. */
void strip_draw_wells(const Panel *panel, const Strip *strip, const Track *track, Box row);
/* Step numbers along a row, and a dotted line wherever a setting changed. */
void strip_draw_axis(const Panel *panel, const Strip *strip, Box row);
/* Cuts the ladder's labels, hot at the top, off the left of a box. */
void strip_label_levels(const Panel *panel, Box *box);
double strip_level_y(const Ladder *ladder, Box area, int level);
/* "simulated", and the colours of the wells if all fit. */
void strip_draw_legend(const Panel *panel);

#endif
