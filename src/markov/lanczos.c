/* The three-term recurrence alone: orthogonality is lost only once the largest pair has converged,
 * and that is the only one wanted. */
#include "lanczos.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROUNDS = 10000 };

typedef struct {
    int count;
    double diagonal[MOST_ROUNDS], beside[MOST_ROUNDS];
    double pivot[MOST_ROUNDS], ritz[MOST_ROUNDS]; /* of bound - T; the top eigenvector */
} Tridiagonal;

/* Whether bound - T is positive definite. */
static bool lies_above(Tridiagonal *t, double bound)
{
    for (int i = 0; i < t->count; i++) {
        t->pivot[i] = bound - t->diagonal[i] -
                      (i ? t->beside[i - 1] * (t->beside[i - 1] / t->pivot[i - 1]) : 0);
        if (!(t->pivot[i] > 0))
            return false;
    }
    return true;
}

/* By bisection, and then inverse iteration, in which every term is positive. */
static double top_pair(Tridiagonal *t)
{
    double low = 0, high = 0;
    for (int i = 0; i < t->count; i++) {
        high = fmax(high, 1.01 * (t->diagonal[i] + 2 * t->beside[i]));
        high = fmax(high, i ? 1.01 * (t->diagonal[i] + 2 * t->beside[i - 1]) : 0);
        t->ritz[i] = i == 0;
    }
    for (int round = 0; round < 56; round++) {
        const double middle = (low + high) / 2;
        if (lies_above(t, middle))
            high = middle;
        else
            low = middle;
    }
    lies_above(t, high * (1 + 1e-14));
    for (int round = 0; round < 3; round++) {
        for (int i = 1; i < t->count; i++)
            t->ritz[i] += t->ritz[i - 1] * (t->beside[i - 1] / t->pivot[i - 1]);
        for (int i = t->count - 1; i >= 0; i--)
            t->ritz[i] = t->ritz[i] * (high / t->pivot[i]) +
                         (i + 1 < t->count ? t->ritz[i + 1] * (t->beside[i] / t->pivot[i]) : 0);
        vector_normalise(t->ritz, t->count);
    }
    return high;
}

static WIDE double remove_along(double *vector, const double *unit, int size)
{
    const double along = vector_dot(vector, unit, size);
    vector_add(vector, -along, unit, size);
    return along;
}

static void remove_known(const Lanczos *lanczos, double *vector)
{
    for (int i = 0; i < lanczos->known_count; i++)
        remove_along(vector, lanczos->known[i], lanczos->size);
}

/* Makes the next vector of the basis, and the next row of T. */
static double *extend(const Lanczos *lanczos, Tridiagonal *t, double *const *basis)
{
    const int last = t->count++;
    double *next = vector_copy(basis[last], lanczos->size);
    lanczos->apply(lanczos->context, next);
    remove_known(lanczos, next);
    if (last > 0)
        remove_along(next, basis[last - 1], lanczos->size);
    t->diagonal[last] = remove_along(next, basis[last], lanczos->size);
    t->diagonal[last] += remove_along(next, basis[last], lanczos->size);
    remove_known(lanczos, next);
    t->beside[last] = vector_normalise(next, lanczos->size);
    return next;
}

double lanczos_largest(const Lanczos *lanczos, double *vector, bool want_vector)
{
    const int most = (int)fmin(lanczos->most_rounds, MOST_ROUNDS), size = lanczos->size;
    Tridiagonal *t = allocate(1, sizeof *t);
    double **basis = allocate((size_t)most + 1, sizeof *basis), largest = NAN;
    basis[0] = vector_copy(vector, size);
    remove_known(lanczos, basis[0]);
    remove_known(lanczos, basis[0]);
    vector_normalise(basis[0], size);
    while (isnan(largest) && t->count < most && !cancelled(lanczos->cancel)) {
        const int last = t->count;
        basis[last + 1] = extend(lanczos, t, basis);
        if (last > 0 && !want_vector) {
            free(basis[last - 1]);
            basis[last - 1] = NULL;
        }
        if (!isfinite(4 * (t->diagonal[last] + t->beside[last]))) {
            largest = INFINITY;
        } else if (last % (1 + last / 100) == 0) {
            const double top = top_pair(t);
            if (t->beside[last] * t->ritz[last] <= lanczos->tolerance * top)
                largest = top;
        }
    }
    if (want_vector && isfinite(largest)) {
        memset(vector, 0, (size_t)size * sizeof *vector);
        for (int i = 0; i < t->count; i++)
            vector_add(vector, t->ritz[i], basis[i], size);
        vector_normalise(vector, size);
    }
    for (int i = 0; i <= t->count; i++)
        free(basis[i]);
    free(basis);
    free(t);
    return largest;
}
