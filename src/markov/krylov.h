/* Carries a signed law over a long stretch of steps, in a small Krylov space of the resolvent
 * R = (I + horizon · L)⁻¹. R comes from elimination without subtraction, so the slowest rates keep
 * their digits, and it shrinks every law, so a start of no stationary mass does no harm. */
#ifndef METASTAB_MARKOV_KRYLOV_H
#define METASTAB_MARKOV_KRYLOV_H

#include "dissection.h"

#include <complex.h>

enum { MOST_DIMENSIONS = 36 };

/* P^s on the space: coordinate i of the origin becomes Re Σ_j mix[i][j] exp(s · growth[j]). */
typedef struct {
    int dimension;
    double complex growth[MOST_DIMENSIONS];
    double complex mix[MOST_DIMENSIONS][MOST_DIMENSIONS];
} KrylovPowers;

typedef struct {
    int size;
    double horizon, length; /* `length` is the origin's */
    double tolerance;
    double reach; /* the steps over which a smaller space agrees to that; may be 0 */
    double *basis[MOST_DIMENSIONS + 1];
    double hessenberg[MOST_DIMENSIONS + 1][MOST_DIMENSIONS];
    KrylovPowers powers;
} Krylov;

/* Given `mass`, the stationary law, `origin` must sum to 0 and is kept so. NULL if cancelled. */
Krylov *krylov_new(const Dissection *dissection, const double *mass, const double *origin,
                   double horizon, const Cancel *cancel);
void krylov_free(Krylov *krylov);

/* origin · P^steps, for a whole number of steps from 1 to the reach. */
void krylov_carry(const Krylov *krylov, double steps, double *law);

/* Removes the multiple of `mass` that rounding has added to a vector that should sum to 0. */
void krylov_recentre(double *law, const double *mass, int size);

#endif
