#ifndef METASTAB_SCHEMES_PILOT_H
#define METASTAB_SCHEMES_PILOT_H

#include "metastab/core/chain.h"

/* Tunes the ladder and learns the weights, as far as the Spec asks for either. */
void pilot_run(Chain *chain, const BuildWatch *watch);

/* Levels that share the total rejection equally; the ends stay. `rejection` has one a pair. */
void pilot_respace(const double *t, const Probability *rejection, int levels, double *respaced);

#endif
