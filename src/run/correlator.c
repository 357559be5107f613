#include "correlator.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <string.h>

enum { HALF = OCTAVE_LAGS / 2 };

static size_t octave_index(const Correlator *correlator, int scale, int walker)
{
    return (size_t)correlator->coordinates *
           (size_t)(correlator->walkers * (ptrdiff_t)scale + walker);
}

size_t correlator_bytes(const Correlator *correlator)
{
    return sizeof *correlator + octave_index(correlator, OCTAVES, 0) * sizeof(Octave);
}

Correlator *correlator_new(int walkers, int coordinates)
{
    const Correlator shape = {.walkers = int_min(walkers, FOLLOWED_WALKERS),
                              .coordinates = coordinates};
    return memcpy(allocate(1, correlator_bytes(&shape)), &shape, sizeof shape);
}

/* Returns the mean of the value and the one before. */
static inline float extend(Octave *octave, float value, int lags)
{
    float earlier[OCTAVE_LAGS];
    memcpy(earlier, octave->latest, sizeof earlier);
    for (int lag = 0; lag < lags; lag++) {
        const float change = value - earlier[lag];
        octave->squares[lag] += change * change;
    }
    octave->latest[0] = value;
    memcpy(octave->latest + 1, earlier, sizeof earlier - sizeof *earlier);
    return (value + earlier[0]) / 2;
}

void correlator_add(Correlator *correlator, int walker, const Census *census, int lane)
{
    float value[MAX_COORDINATES] = {0};
    for (int i = 0; i < correlator->coordinates; i++)
        value[i] = (float)census->coordinate[i][lane];
    for (int scale = correlator->stride_bits; scale < OCTAVES; scale++) {
        const Count seen = correlator->seen[walker][scale]++;
        Octave *octave = &correlator->octave[octave_index(correlator, scale, walker)];
        for (int i = 0; i < correlator->coordinates; i++)
            value[i] = seen < OCTAVE_LAGS ? extend(&octave[i], value[i], (int)seen)
                                          : extend(&octave[i], value[i], OCTAVE_LAGS);
        if (seen % 2 == 0)
            return;
    }
}

/* An octave's variogram at lags 0 to 8, as far as it has been seen. */
typedef struct {
    int lags;
    double pairs; /* at the last of them */
    double height[OCTAVE_LAGS + 1];
} Heights;

static Heights heights_of(const Correlator *correlator, int scale, int coordinate)
{
    Heights heights = {0};
    for (int lag = 1; lag <= OCTAVE_LAGS; lag++) {
        double squares = 0, pairs = 0;
        for (int walker = 0; walker < correlator->walkers; walker++) {
            const Octave *octave = &correlator->octave[octave_index(correlator, scale, walker)];
            if (correlator->seen[walker][scale] <= (Count)lag)
                continue;
            squares += octave[coordinate].squares[lag - 1];
            pairs += (double)correlator->seen[walker][scale] - lag;
        }
        if (pairs == 0)
            break;
        heights.height[heights.lags = lag] = squares / pairs / 2;
        heights.pairs = pairs;
    }
    return heights;
}

/* One stray octave could multiply the time by thousands, so it takes five standard errors. The
 * octave after a clear one fades out, unless the rises were already dying away. */
void correlator_read(const Correlator *correlator, int coordinate, bool denoised,
                     Variogram *variogram)
{
    const double clear = 5, likely = 2, dying = 0.3;
    *variogram = (Variogram){.count = 1};
    bool expected = true;
    double last_rise = 0;
    for (int scale = 0; scale < OCTAVES; scale++) {
        const Heights heights = heights_of(correlator, scale, coordinate);
        const double *height = heights.height, rise = height[heights.lags] - height[HALF];
        const double noise = height[heights.lags] * sqrt(2 / heights.pairs);
        const bool whole = !denoised || scale == 0 || rise > clear * noise;
        const double before = scale ? last_rise : height[HALF] - height[HALF / 2];
        const bool goes_on = (whole || expected) && rise > likely * noise && rise > dying * before;
        for (int lag = scale ? HALF + 1 : 1; lag <= heights.lags; lag++) {
            variogram->lag[variogram->count] = ldexp(lag, scale);
            const double weight =
                whole || goes_on ? 1 : expected * (OCTAVE_LAGS + 0.5 - lag) / HALF;
            variogram->rise[variogram->count++] = weight * (height[lag] - height[lag - 1]);
        }
        expected = goes_on;
        last_rise = rise;
    }
}
