#include "krylov.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include "factor.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-9
#define FULL_REACH 8192.0 /* in horizons: further on, rounding in R would show */

void krylov_recentre(double *law, const double *mass, int size)
{
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += law[i];
    vector_add(law, -sum, mass, size);
}

/* ln λ for an eigenvalue z of R. Near z = 0 rounding can throw λ anywhere, but such a mode is dead.
 */
static double complex growth_of(double complex z, double horizon)
{
    const double complex rate = (1 - z) / z / horizon;
    if (cabs(z) < 0.02 && !(creal(rate) > 0 && cabs(1 - rate) <= 1))
        return -1e3;
    return cabs(rate) < 1e-4 ? -rate * (1 + rate * (0.5 + rate / 3)) : clog(1 - rate + 1e-300);
}

/* False if the projection of R has no basis of eigenvectors. */
static bool diagonalise(const Krylov *krylov, int dimension, KrylovPowers *powers)
{
    const size_t m = (size_t)dimension;
    double matrix[MOST_DIMENSIONS * MOST_DIMENSIONS];
    double complex values[MOST_DIMENSIONS], weights[MOST_DIMENSIONS] = {1};
    double complex vectors[MOST_DIMENSIONS * MOST_DIMENSIONS];
    for (size_t i = 0; i < m; i++)
        memcpy(matrix + i * m, krylov->hessenberg[i], m * sizeof *matrix);
    gsl_matrix_view h = gsl_matrix_view_array(matrix, m, m);
    gsl_vector_complex_view z = gsl_vector_complex_view_array((double *)values, m);
    gsl_vector_complex_view w = gsl_vector_complex_view_array((double *)weights, m);
    gsl_matrix_complex_view v = gsl_matrix_complex_view_array((double *)vectors, m, m);
    gsl_eigen_nonsymmv_workspace *workspace = gsl_eigen_nonsymmv_alloc(m);
    gsl_permutation *permutation = gsl_permutation_alloc(m);
    int sign;
    bool sound = !gsl_eigen_nonsymmv(&h.matrix, &z.vector, &v.matrix, workspace);
    for (size_t i = 0; i < m; i++)
        memcpy(powers->mix[i], vectors + i * m, m * sizeof *vectors);
    sound = sound && !gsl_linalg_complex_LU_decomp(&v.matrix, permutation, &sign) &&
            !gsl_linalg_complex_LU_svx(&v.matrix, permutation, &w.vector);
    gsl_permutation_free(permutation);
    gsl_eigen_nonsymmv_free(workspace);
    powers->dimension = dimension;
    for (size_t j = 0; sound && j < m; j++) {
        powers->growth[j] = growth_of(values[j], krylov->horizon);
        for (size_t i = 0; i < m; i++)
            powers->mix[i][j] *= weights[j];
    }
    return sound;
}

static void coordinates_at(const KrylovPowers *powers, double steps, double out[MOST_DIMENSIONS])
{
    memset(out, 0, MOST_DIMENSIONS * sizeof *out);
    for (int j = 0; j < powers->dimension; j++) {
        if (steps * creal(powers->growth[j]) < -700)
            continue;
        const double complex power = cexp(steps * powers->growth[j]);
        for (int i = 0; i < powers->dimension; i++)
            out[i] += creal(powers->mix[i][j] * power);
    }
}

/* How far two spaces agree, while the law stays above `least` of its first length. */
static double agreed_reach(const KrylovPowers *fine, const KrylovPowers *coarse, double horizon,
                           double least, double tolerance)
{
    double reach = 0;
    for (int quarter_octave = -24; exp2(quarter_octave / 4.0) <= FULL_REACH; quarter_octave++) {
        const double steps = ceil(horizon * exp2(quarter_octave / 4.0));
        double a[MOST_DIMENSIONS], b[MOST_DIMENSIONS];
        coordinates_at(fine, steps, a);
        coordinates_at(coarse, steps, b);
        vector_add(b, -1, a, MOST_DIMENSIONS);
        const double length = sqrt(vector_dot(a, a, MOST_DIMENSIONS));
        if (!(length > least && length < 1e6 &&
              sqrt(vector_dot(b, b, MOST_DIMENSIONS)) <= tolerance * length))
            break;
        reach = steps;
    }
    return reach;
}

/* One round of Arnoldi. Returns the length of what was new. */
static WIDE double extend(Krylov *krylov, const Factor *resolvent, const double *mass, int last)
{
    const int size = krylov->size;
    double *next = krylov->basis[last + 1] = vector_copy(krylov->basis[last], size);
    factor_solve(resolvent, next);
    vector_scale(next, 1 / krylov->horizon, size);
    for (int pass = 0; pass < 2; pass++) {
        if (mass)
            krylov_recentre(next, mass, size);
        for (int i = 0; i <= last; i++) {
            const double along = vector_dot(next, krylov->basis[i], size);
            vector_add(next, -along, krylov->basis[i], size);
            krylov->hessenberg[i][last] += along;
        }
    }
    return krylov->hessenberg[last + 1][last] = vector_normalise(next, size);
}

static void grow(Krylov *krylov, const Factor *resolvent, const double *mass, const Cancel *cancel)
{
    KrylovPowers *tried = allocate(2, sizeof *tried);
    for (int m = 1, checks = 0; m <= MOST_DIMENSIONS && !cancelled(cancel); m++) {
        const bool closed = extend(krylov, resolvent, mass, m - 1) < 1e-13;
        KrylovPowers *fine = &tried[checks % 2];
        if ((m > 4 && m % 4 && !closed) || !diagonalise(krylov, m, fine))
            continue;
        const KrylovPowers *coarse = closed ? fine : &tried[++checks % 2];
        const double least = closed && m > 1 ? 1e-5 : 1e-100;
        const double reach = agreed_reach(fine, coarse, krylov->horizon, least, krylov->tolerance);
        if (reach > krylov->reach) {
            krylov->reach = reach;
            krylov->powers = *fine;
        }
        if (closed || reach >= FULL_REACH * krylov->horizon ||
            (reach > 0 &&
             reach == agreed_reach(fine, fine, krylov->horizon, least, krylov->tolerance)))
            break;
    }
    free(tried);
}

Krylov *krylov_new(const Dissection *dissection, const double *mass, const double *origin,
                   double horizon, const Cancel *cancel)
{
    Factor *resolvent = factor_new(dissection, 1 / horizon, FACTOR_LAWS, cancel);
    if (!resolvent)
        return NULL;
    Krylov *krylov = allocate(1, sizeof *krylov);
    krylov->size = dissection->network->size;
    krylov->horizon = horizon;
    krylov->tolerance = fmax(TOLERANCE, dissection->network->slack);
    krylov->basis[0] = vector_copy(origin, krylov->size);
    krylov->length = vector_normalise(krylov->basis[0], krylov->size);
    grow(krylov, resolvent, mass, cancel);
    factor_free(resolvent);
    for (int i = krylov->powers.dimension; i <= MOST_DIMENSIONS; i++) {
        free(krylov->basis[i]);
        krylov->basis[i] = NULL;
    }
    if (!cancelled(cancel))
        return krylov;
    krylov_free(krylov);
    return NULL;
}

void krylov_free(Krylov *krylov)
{
    for (int i = 0; krylov && i < krylov->powers.dimension; i++)
        free(krylov->basis[i]);
    free(krylov);
}

WIDE void krylov_carry(const Krylov *krylov, double steps, double *law)
{
    double coordinate[MOST_DIMENSIONS];
    coordinates_at(&krylov->powers, steps, coordinate);
    memset(law, 0, (size_t)krylov->size * sizeof *law);
    for (int i = 0; i < krylov->powers.dimension; i++)
        vector_add(law, krylov->length * coordinate[i], krylov->basis[i], krylov->size);
}
