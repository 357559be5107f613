/* Whether a typed matrix is one of chances. */
#include "metastab/base/text.h"

#include "typed.h"

#include <math.h>

#define LEAST_CHANCE 1e-300

/* R prints seven digits of each entry. Anything coarser could hide the very chances that make a
 * chain slow. */
static bool sums_to_one(const double *first, int count, int stride, double *sum)
{
    double slack = 1e-6;
    *sum = 0;
    for (int i = 0; i < count; i++) {
        *sum += first[(size_t)i * (size_t)stride];
        slack += first[(size_t)i * (size_t)stride] > 0 ? 5e-8 : 0;
    }
    return fabs(*sum - 1) < slack;
}

static void suggest_fraction(const double *row, int count, Error *error)
{
    static const int denominators[] = {3, 6, 7, 9, 11, 12};
    for (const double *entry = row; entry < row + count; entry++)
        for (int i = 0; i < LENGTH(denominators); i++) {
            const double over = round(*entry * denominators[i]), exact = over / denominators[i];
            if (fabs(*entry - exact) < 0.007 && fabs(remainder(exact, 0.05)) > 1e-9) {
                text_append(error->message, sizeof error->message,
                            "; if %.10g is rounded, type the fraction, %g/%d", *entry, over,
                            denominators[i]);
                return;
            }
        }
}

static bool refuse_row(const TypedChain *typed, int row, double sum, Error *error)
{
    const int count = typed->names->count;
    int columns = 0;
    while (columns < count &&
           sums_to_one(typed->entry + columns, count, typed->stride, &(double){0}))
        columns++;
    error_refuse(error, "row %.60s sums to %.10g, not 1", typed->names->name[row], sum);
    if (columns == count)
        text_append(error->message, sizeof error->message,
                    "; the columns do, so transpose it (in R, add byrow = TRUE)");
    else if (fabs(sum - 1) < 0.03)
        suggest_fraction(typed_row(typed, row), count, error);
    return false;
}

bool typed_normalise_rows(const TypedChain *typed, Error *error)
{
    const int count = typed->names->count;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            const double entry = typed_row(typed, i)[j];
            if (entry != 0 && !(entry >= LEAST_CHANCE && isfinite(entry)))
                return error_refuse(error, "row %.60s, column %.60s: %g is %s",
                                    typed->names->name[i], typed->names->name[j], entry,
                                    entry < 0              ? "negative"
                                    : entry < LEAST_CHANCE ? "below the limit of 1e-300"
                                                           : "not a chance");
        }
    for (int i = 0; i < count; i++) {
        double *row = typed_row(typed, i), sum;
        if (!sums_to_one(row, count, 1, &sum))
            return refuse_row(typed, i, sum, error);
        for (int j = 0; j < count; j++)
            row[j] /= sum;
    }
    return true;
}
