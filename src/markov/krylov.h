/* Carries a signed law over a long stretch of steps, in a small Krylov space of the resolvent
 * R = (I + horizon · L)⁻¹. R comes from elimination without subtraction, so the slowest rates keep
 * their digits, and it shrinks every law, so a start of no stationary mass does no harm. */
#ifndef METASTAB_MARKOV_KRYLOV_H
#define METASTAB_MARKOV_KRYLOV_H

#include "dissection.h"

typedef struct Krylov Krylov;

/* The longest reach, in horizons: further on, rounding in R would show. */
#define KRYLOV_FULL_REACH 8192.0

/* Given `mass`, the stationary law, `origin` must sum to 0 and is kept so. NULL if cancelled. */
Krylov *krylov_new(const Dissection *dissection, const double *mass, const double *origin,
                   double horizon, const Cancel *cancel);
void krylov_free(Krylov *krylov);

/* The steps over which it is right to a relative 1e-9, judged against a smaller space; may be 0. */
double krylov_reach(const Krylov *krylov);
int krylov_dimension(const Krylov *krylov);
/* origin · P^steps, for a whole number of steps from 1 to the reach. */
void krylov_carry(const Krylov *krylov, double steps, double *law);

/* Whether `law` stands still for `horizon` steps. */
bool krylov_stands_still(const Dissection *dissection, const double *law, double horizon,
                         const Cancel *cancel);

/* Removes the multiple of `mass` that rounding has added to a vector that should sum to 0. */
void krylov_recentre(double *law, const double *mass, int size);

#endif
