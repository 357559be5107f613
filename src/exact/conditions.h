/* The conditions of the two papers, as numbers. */
#ifndef METASTAB_EXACT_CONDITIONS_H
#define METASTAB_EXACT_CONDITIONS_H

#include "metastab/markov/answer.h"

#include "mesh.h"

/* The time in which the chain that refuses to leave S comes within ¼ of its own law. */
Answer conditions_well_mixing(const Mesh *mesh, const Cancel *cancel);
/* The largest α with K V ≤ (1 - α) V two widths or more from the peak. K is the cold move, kept in
 * S, and V = exp(distance from its peak / its width). */
Answer conditions_drift(const Mesh *mesh, const Cancel *cancel);

/* The least Φ of a well's basin, for the replica that is watched, on whichever level it is. */
Answer conditions_least_conductance(const Mesh *mesh, const Cancel *cancel);

/* The parts are the wells' basins or, with replicas, the traces: a basin for each. */
Answer conditions_projection_gap(const Mesh *mesh, const Cancel *cancel);
Answer conditions_restriction_gap(const Mesh *mesh, const Cancel *cancel);

/* The well whose basin holds a state or, outside them all, the nearest. */
int conditions_well_of(const Model *model, const State *state);

#endif
