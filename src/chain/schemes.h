/* The schemes, written once and inlined over each move's operations. */
#ifndef METASTAB_CHAIN_SCHEMES_H
#define METASTAB_CHAIN_SCHEMES_H

#include "scheme_swapping.h"
#include "scheme_tempering.h"

/* Callers give a constant size for the usual cases, and record steps in the general one. */
INLINE void run_scheme(const MoveOps *ops, KernelJob *job, Form single)
{
    single.constants = job->constants;
    single.draws = job->draws;
    if (single.size < 2 || single.size > MAX_COMPONENTS)
        __builtin_unreachable();
    single.has_counts = ops->has_counts;
    Form ladder = single;
    ladder.laddered = true;
    if (job->constants->scheme == SCHEME_SINGLE)
        run_walkers(ops, single, job);
    else if (job->constants->scheme == SCHEME_TEMPERING)
        run_walkers(ops, ladder, job);
    else
        run_swapping(ops, ladder, job);
}

#endif
