/* The quantiles of the χ law against those of the normal, interpolated at Chebyshev's nodes. */
#include "metastab/base/system.h"

#include "density.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_poly.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int dimensions;
    double normal;
} ChiQuantile;

/* Each tail is taken from its own side, to keep its digits. */
static double overshoot(double length, void *context)
{
    const ChiQuantile *wanted = context;
    const double square = length * length, tail = gsl_cdf_ugaussian_Q(fabs(wanted->normal));
    return wanted->normal < 0 ? gsl_cdf_chisq_P(square, wanted->dimensions) - tail
                              : tail - gsl_cdf_chisq_Q(square, wanted->dimensions);
}

static void *build(const void *source)
{
    const int dimensions = *(const int *)source;
    ChiTable *table = allocate(1, sizeof *table);
    for (int piece = 0; piece < CHI_PIECES && dimensions > 0; piece++) {
        double offset[CHI_TERMS], length[CHI_TERMS], differences[CHI_TERMS];
        double term[CHI_TERMS], work[CHI_TERMS];
        for (int i = 0; i < CHI_TERMS; i++) {
            offset[i] = cos(M_PI * (i + 0.5) / CHI_TERMS) / 2;
            const double normal = CHI_REACH * (2 * (piece + 0.5 + offset[i]) / CHI_PIECES - 1);
            length[i] = root_between(overshoot, &(ChiQuantile){dimensions, normal}, 0,
                                     sqrt(dimensions) + 2 * CHI_REACH);
        }
        gsl_poly_dd_init(differences, offset, length, CHI_TERMS);
        gsl_poly_dd_taylor(term, 0, differences, offset, CHI_TERMS, work);
        for (int power = 0; power < CHI_TERMS; power++)
            table->term[power][piece] = (float)term[power];
    }
    return table;
}

void chi_table_fill(ChiTable *table, int dimensions)
{
    static const MemoKind kind = {build, free};
    memcpy(table, memo_borrow(&kind, (Digest)dimensions, &dimensions), sizeof *table);
}
