/* The usual convergence diagnostics (Vehtari, Gelman, Simpson, Carpenter and Bürkner, without the
 * ranks). */
#include "diagnostics.h"

#include "metastab/base/numbers.h"

enum { HALF = SERIES_LENGTH / 2, SHORTEST_HALF = 8 };

typedef struct {
    int count, length;
    double centred[2 * RECORDED_WALKERS][HALF];
    double within, pooled; /* variances */
} Halves;

static void split(Halves *halves, const Series *series, int walkers)
{
    double sum = 0, squares = 0;
    const int length = halves->length;
    halves->count = 2 * walkers;
    halves->within = 0;
    for (int h = 0; h < halves->count; h++) {
        const float *value = series[h / 2].value + h % 2 * length;
        double mean = 0;
        for (int i = 0; i < length; i++)
            mean += value[i];
        mean /= length;
        for (int i = 0; i < length; i++) {
            halves->centred[h][i] = value[i] - mean;
            halves->within += halves->centred[h][i] * halves->centred[h][i];
        }
        mean -= series[0].value[0];
        sum += mean;
        squares += mean * mean;
    }
    halves->within /= halves->count * (length - 1);
    const double between = fmax(squares - sum * sum / halves->count, 0) / (halves->count - 1);
    halves->pooled = halves->within * (length - 1) / length + between;
}

static double correlation(const Halves *halves, int lag)
{
    double sum = 0;
    for (int h = 0; h < halves->count; h++)
        for (int i = lag; i < halves->length; i++)
            sum += halves->centred[h][i] * halves->centred[h][i - lag];
    return 1 - (halves->within - sum / (halves->count * (halves->length - 1))) / halves->pooled;
}

void diagnostics_measure(Diagnostics *diagnostics, const Series *series, int walkers)
{
    *diagnostics = (Diagnostics){
        .walkers = walkers, .lag_steps = series[0].stride, .effective_samples = NAN, .r_hat = NAN};
    Halves halves = {.length = series[0].count / 2};
    if (halves.length < SHORTEST_HALF)
        return;
    split(&halves, series, walkers);
    if (!(halves.within > 0))
        return;
    diagnostics->r_hat = sqrt(halves.pooled / halves.within);
    diagnostics->lag_count = int_min(halves.length, AUTOCORRELATION_LAGS);
    for (int lag = 0; lag < diagnostics->lag_count; lag++)
        diagnostics->autocorrelation[lag] = (float)correlation(&halves, lag);
    /* Geyer's sum: pairs of lags, for as long as they are positive. */
    double time = -1, pair = INFINITY;
    for (int lag = 0; lag + 1 < halves.length; lag += 2) {
        pair = fmin(pair, correlation(&halves, lag) + correlation(&halves, lag + 1));
        if (pair <= 0)
            break;
        time += 2 * pair;
    }
    diagnostics->effective_samples = halves.count * halves.length / fmax(time, 1);
}
