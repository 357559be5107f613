/* The autocorrelation of the first walkers' cold states, at every scale, in little memory.
 *
 * Octave k sees the means of 2^k steps, and sums their squared differences at lags 1 to 8. A look
 * that stands for 2^k steps enters at octave k, so the fine scales come from the early, dense looks
 * and the coarse ones from the whole run. */
#ifndef METASTAB_RUN_CORRELATOR_H
#define METASTAB_RUN_CORRELATOR_H

#include "ledger.h"

enum { FOLLOWED_WALKERS = BLOCK_LANES, OCTAVES = 48, OCTAVE_LAGS = 8 };

typedef struct {
    float latest[OCTAVE_LAGS]; /* the newest first */
    double squares[OCTAVE_LAGS];
} Octave;

/* Plain data, of correlator_bytes. */
struct Correlator {
    int walkers, coordinates;
    int stride_bits; /* looks are 2^stride_bits steps apart, and never come closer again */
    Count seen[FOLLOWED_WALKERS][OCTAVES];
    Octave octave[]; /* by scale, walker and coordinate */
};

Correlator *correlator_new(int walkers, int coordinates);
size_t correlator_bytes(const Correlator *correlator);

/* Different walkers may be added at once. */
void correlator_add(Correlator *correlator, int walker, const Census *census, int lane);

/* Half the mean squared change over a lag, which is the variance less the autocovariance. */
typedef struct {
    int count;
    double lag[OCTAVE_LAGS + OCTAVES * OCTAVE_LAGS / 2 + 1];
    double rise[OCTAVE_LAGS + OCTAVES * OCTAVE_LAGS / 2 + 1]; /* since the lag before */
} Variogram;

/* With `denoised`, an octave in which it does not clearly rise is taken to be flat. */
void correlator_read(const Correlator *correlator, int coordinate, bool denoised,
                     Variogram *variogram);

#endif
