#ifndef METASTAB_CHAIN_PILOT_H
#define METASTAB_CHAIN_PILOT_H

#include "metastab/chain/chain.h"

/* Tunes the ladder if the spec asks, and learns the weights if `learning`. False when cancelled. */
bool pilot_run(Chain *chain, bool learning, const BuildWatch *watch);

/* Levels that share the total rejection equally; the ends stay. `rejection` has one a pair. */
void pilot_respace(const double *t, const Probability *rejection, int levels, double *respaced);

#endif
