/* How often a run looks at its walkers. Nothing but the settings and the walk decides it.
 */
#ifndef METASTAB_RUN_THINNING_H
#define METASTAB_RUN_THINNING_H

#include "metastab/run/run.h"

/* Sets the gaps for the slice that begins at this age. */
void thinning_review(Run *run, Steps age);

#endif
