/* The largest eigenvalue of a symmetric positive operator. */
#ifndef METASTAB_MARKOV_LANCZOS_H
#define METASTAB_MARKOV_LANCZOS_H

#include "metastab/base/types.h"

typedef struct {
    int size;
    void (*apply)(const void *context, double *vector);
    const void *context;
    /* Orthonormal vectors to leave out. */
    int known_count;
    double *const *known;
    double tolerance; /* on the residual, relative to the eigenvalue */
    double most_rounds;
    const Cancel *cancel;
} Lanczos;

/* Begins from `vector`, and leaves the unit eigenvector there if that is wanted and found. NAN if
 * cancelled or out of rounds, and infinite if the eigenvalue is. */
double lanczos_largest(const Lanczos *lanczos, double *vector, bool want_vector);

#endif
