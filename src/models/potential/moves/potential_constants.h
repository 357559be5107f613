/* What the potential's kernels read, in their own unit. */
#ifndef METASTAB_MODELS_POTENTIAL_MOVES_POTENTIAL_CONSTANTS_H
#define METASTAB_MODELS_POTENTIAL_MOVES_POTENTIAL_CONSTANTS_H

#include "metastab/core/program.h"

#include "models/density/density.h"
#include "models/potential/potential.h"

typedef struct {
    float low[MAX_REALS], high[MAX_REALS]; /* the box */
    const uint8_t *map;                    /* as in WellMap */
    float map_low[MAX_REALS], cells_per_unit[MAX_REALS];
    int order_axis, home_well;
} PlaneConstants;

typedef struct {
    LineConstants line; /* on a plane, only its ticks */
    PlaneConstants plane;
    const Program *energy; /* with its slope, if the move needs that */
    LeapPath path;
} PotentialConstants;
_Static_assert(sizeof(PotentialConstants) <= MODEL_KERNEL_BYTES, "KernelConstants must hold it");

DECLARE_KERNELS(CensusKernel, potential_census);

#endif
