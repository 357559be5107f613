/* The kept tiles as the states of a finite chain. A patch is a tile, a quarter of one, or the part
 * of either that lies in one zone, and it stands at its centroid. The flow between two is the true
 * density of flow between those points times their areas (Nyström), which on an even lattice is far
 * more accurate than its spacing suggests. */
#ifndef METASTAB_MODELS_PLANE_PATCHES_H
#define METASTAB_MODELS_PLANE_PATCHES_H

#include "tiles.h"

typedef struct {
    Foothold centre;
    const PlaneTile *tile;
    int zone;
    bool is_start; /* the start itself, on its level, with next to no area */
    Nats log_area;
    double side, width; /* of its square, and of the proposal that it uses */
    Point shift, slope;
} TilePatch;

typedef struct {
    const Tiling *tiling;
    int pieces, count, start;
    TilePatch *patch; /* by level */
} Patchwork;

/* Cuts each tile in `pieces` each way, for the proposals of `kernel_pieces`. The caller frees the
 * array. */
Patchwork patches_cut(Tiling *tiling, int pieces, int kernel_pieces);

/* A new array of their centres. */
State *patches_states(const Patchwork *patches);

/* Links each pair once, with the logarithm of its stationary flow in place of a rate: of a move, or
 * of a change of level that is proposed. NULL if there are too many, or if cancelled. */
Network *patches_flows(const Patchwork *patches, const Cancel *cancel);

static inline Nats patch_log_mass(const TilePatch *patch)
{
    return patch->centre.height + patch->log_area;
}

/* How many times wider than the true one its proposal is. */
static inline double patch_stretch(const Tiling *tiling, const TilePatch *patch)
{
    return patch->width / tiling->walk[patch->tile->level].width;
}

#endif
