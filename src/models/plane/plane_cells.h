/* The exact answers of a Metropolis–Hastings chain on two real coordinates, of which the second may
 * be a radius. The plane is cut into square tiles, small only where the answers depend on them
 * (tiles.h), and the chain becomes one on their centres (patches.h). */
#ifndef METASTAB_MODELS_PLANE_PLANE_CELLS_H
#define METASTAB_MODELS_PLANE_PLANE_CELLS_H

#include "metastab/core/model_exact.h"

typedef struct {
    Interval axis[MAX_REALS];
} PlaneBox;

/* For a ModelExact. The box holds the start, and all the mass that matters on any level. */
Sites *plane_cells(const Chain *chain, PlaneBox box, int pieces, const Cancel *cancel);
Nats plane_flow_from_home(const Chain *chain, PlaneBox box, int level, Nats so_far,
                          const Cancel *cancel);
/* For a move with a drift, where no coordinate is a radius. */
Holding plane_longest_hold(const Chain *chain, PlaneBox box, const Cancel *cancel);

#endif
