/* The exact answers of a Metropolis–Hastings chain with a Gaussian proposal, on any density on the
 * real line. These are the members of a ModelExact. */
#ifndef METASTAB_MODELS_LINE_LINE_EXACT_H
#define METASTAB_MODELS_LINE_LINE_EXACT_H

#include "metastab/core/model_exact.h"

/* A new array of places, in any order. Between them, the wells' peaks and the passes, every level's
 * density is smooth and monotone, or else has no mass. */
typedef double *LineTurns(const Model *model, int *count);

Sites *line_cells(const Chain *chain, LineTurns *turns, int pieces);
Nats line_flow_from_home(const Chain *chain, LineTurns *turns, int level, Nats so_far,
                         const Cancel *cancel);
Holding line_longest_hold(const Chain *chain, LineTurns *turns, const Cancel *cancel);

#endif
