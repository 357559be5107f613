/* Solves with L = I - P + diag(leak), by elimination without subtraction. For a right-hand side of
 * one sign, every entry of a solution has a small relative error, however small the gap. */
#ifndef METASTAB_MARKOV_FACTOR_H
#define METASTAB_MARKOV_FACTOR_H

#include "dissection.h"

#define TOO_ENTANGLED "too many dimensions to eliminate, and too slow a chain to iterate"

typedef struct Factor Factor;

typedef enum {
    FACTOR_LAWS,      /* factor_solve gives b L⁻¹ */
    FACTOR_SYMMETRIC, /* it gives √π L⁻¹ (b / √π), for a reversible network */
} FactorUse;

/* The dissection of a network, or NULL if its elimination is past the limits of time or memory. */
Dissection *factor_plan(const Network *network);

/* The work that iteration deserves first: none where elimination is quick. */
double factor_patience(const Dissection *plan);

/* Every state leaks at the rate `shift`. With no shift, a leak at the heaviest state stands in for
 * the singular direction: for vectors at right angles to √π it changes the solution only along √π.
 * NULL if cancelled, or if a rate of escape is too small for a double. */
Factor *factor_new(const Dissection *dissection, double shift, FactorUse use, const Cancel *cancel);
void factor_free(Factor *factor);
void factor_solve(const Factor *factor, double *vector);

/* Replaces `load` with L⁻¹ load: the load that the chain gathers before it leaks away. False as
 * for factor_new. */
bool factor_gather(const Dissection *dissection, const double *leak, double *load,
                   const Cancel *cancel);

#endif
