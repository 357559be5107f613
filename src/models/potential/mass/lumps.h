/* A rule of quadrature with V already taken at its nodes, so that it serves every level. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_LUMPS_H
#define METASTAB_MODELS_POTENTIAL_MASS_LUMPS_H

#include "metastab/base/types.h"

typedef struct {
    double height, weight;
} Lump;

/* It grows as it is added to, from zeros. The owner frees `lump`. */
typedef struct {
    Lump *lump;
    int count, room;
} Lumps;

/* Some that lie together in such a list. */
typedef struct {
    int first, count;
} LumpRun;

/* One that has no mass is left out. */
void lumps_add(Lumps *lumps, double height, double weight);
/* ln Σ weight · exp(-coldness · height) */
Nats lumps_log_mass(const Lumps *lumps, LumpRun run, double coldness);
/* Adds a few lumps that have the mass of many, to about 1e-5 at any coldness up to β. */
LumpRun lumps_condense(Lumps *few, const Lumps *many, double beta);

/* An array with room for one more than `count`, which may have moved. */
void *with_room(void *items, int count, int *room, size_t size);

#endif
