/* What a plane's picture needs of the target. It is sampled once, and borrowed for each frame. */
#ifndef METASTAB_PANEL_TERRAIN_H
#define METASTAB_PANEL_TERRAIN_H

#include "contours.h"

#include "metastab/live/snapshot.h"

typedef struct {
    /* At the centre of each bin: -ln of the cold level's density, from 0 in the deepest well. */
    float height[CHART_BINS];
    float open[CHART_BINS], home[CHART_BINS]; /* 1 where it may have mass, and in S too; else 0 */
    Nats pass;     /* the highest; where there is none to speak of, a height that holds the mass */
    Nats spacing;  /* of the contours */
    Point feature; /* the width of the law's features along each axis, in bins */
    Contours contours, walls, rim;
} Terrain;

const Terrain *terrain_of(const ChainSnapshot *chain);

enum { MOST_RINGS = 5 };
#define RING_MASS 0.9

/* On the hot chart: the smallest set that holds RING_MASS of a level's law, the hottest first. */
typedef struct {
    int count;
    int level[MOST_RINGS];
    Contours outline[MOST_RINGS];
} LevelRings;

const LevelRings *level_rings_of(const ChainSnapshot *chain);

#endif
