/* On a continuum, a state that is seldom left is a slow mode by itself, however little it weighs.
 * MALA has such states where it overshoots. */
#ifndef METASTAB_EXACT_STICKING_H
#define METASTAB_EXACT_STICKING_H

#include "solver_parts.h"

/* Of the least chance that a step leaves a state; NAN where the model does not tell. */
Nats sticking_log_rate(Solver *solver);
/* Whether the move has a drift, and holds a state for longer than a rate's inverse. */
bool sticking_outlasts(Solver *solver, Answer rate);
/* The chain's gap, from that of its finer cells and the extrapolated one. */
Answer sticking_gap(Solver *solver, Answer fine, Answer extrapolated);
/* The same for a least rate within a well, which is null where MALA sticks for longer. */
Answer sticking_within(Solver *solver, Answer rate);

#endif
