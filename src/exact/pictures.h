/* Functions and laws on a chain's states, gathered into the bins of its chart. */
#ifndef METASTAB_EXACT_PICTURES_H
#define METASTAB_EXACT_PICTURES_H

#include "solver_parts.h"

void picture_eigenfunction(Solver *solver, Field *field);
void picture_committor(Solver *solver, Field *field);
void picture_spectrum(Solver *solver, Spectrum *spectrum);

/* The curve of distances and its stages. */
void picture_warp_curve(Solver *solver, Warp *warp);
/* The rest of a Warp whose curve is ready. */
void picture_warp_law(Solver *solver, Warp *warp, double step);
/* The step that a request for one comes to. */
double picture_warp_step(const Warp *warp, double wanted);

#endif
