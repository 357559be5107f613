/* In a swap, a pair's flow is at most ρ_θ(x) ρ_(1-θ)(y), where ρ_θ = hot · exp(θ · gain), for any θ
 * in [0, 1]. So only states near the top of those two laws matter, and they are pooled by their
 * gain. */
#include "spins_exact.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

enum { TILTS = 32, SAMPLES = 300, POOLS = 1 << 20, CHUNK = 64 };
#define DEPTH 26.0

typedef struct {
    double weight, moment;
} GainPool;

/* S or the rest, under one tilt. */
typedef struct {
    const Model *model;
    bool home;
    SpinFactor factor[3], gain[3];
    Nats scale, top;
    Interval gains;
    GainPool *pool;
} TiltedSide;

static Nats sum_at(const SpinFactor *factor, int first, int second, int third)
{
    return spin_factor_at(&factor[0], first) + spin_factor_at(&factor[1], second) +
           spin_factor_at(&factor[2], third);
}

static TiltedSide side_of(const Model *model, Level hot, bool home, double tilt)
{
    TiltedSide side = {
        .model = model, .home = home, .top = -INFINITY, .gains = {INFINITY, -INFINITY}};
    for (int k = 0; k < 3; k++) {
        side.factor[k] =
            spins_factor(model, (Level){hot.t + tilt * (1 - hot.t), hot.d * (1 - tilt)}, k);
        side.gain[k] = spins_factor(model, (Level){1 - hot.t, 1 - hot.d}, k);
    }
    return side;
}

/* The second counts that go with a first, as two runs, either of which may be empty. */
static void find_runs(const TiltedSide *side, int first, int runs[2][2])
{
    const int n = side->model->spec.n, rest = n - first;
    const bool sorted = side->model->spec.restriction == RESTRICT_SORTED;
    const int low = sorted ? (rest + 1) / 2 : 0, high = sorted ? int_min(first, rest) : rest;
    const bool ordered = spins_home_is_ordered(side->model), any = (2 * first > n) == ordered;
    const int home_low = !any ? high + 1 : ordered ? low : int_max(low, rest - n / 2);
    const int home_high = !any || ordered ? high : int_min(high, n / 2);
    runs[0][0] = side->home ? home_low : low;
    runs[0][1] = side->home ? home_high : int_min(home_low - 1, high);
    runs[1][0] = side->home ? high + 1 : int_max(home_high + 1, home_low);
    runs[1][1] = high;
}

/* A first idea of the top and of the range of gains, from a lattice that takes in the edges. */
static void sample(TiltedSide *side)
{
    const int n = side->model->spec.n;
    for (int i = 0; i <= SAMPLES + 1; i++) {
        const int first = i <= SAMPLES ? n * i / SAMPLES : n / 2 + 1;
        int runs[2][2];
        find_runs(side, first, runs);
        for (int run = 0; run < 2; run++)
            for (int j = 0; j <= SAMPLES && runs[run][0] <= runs[run][1]; j++) {
                const int second = runs[run][0] + (runs[run][1] - runs[run][0]) * j / SAMPLES;
                const Nats weight = sum_at(side->factor, first, second, n - first - second);
                const Nats gain = sum_at(side->gain, first, second, n - first - second);
                side->top = weight > side->top ? weight : side->top;
                side->gains.low = gain < side->gains.low ? gain : side->gains.low;
                side->gains.high = gain > side->gains.high ? gain : side->gains.high;
            }
    }
}

static void pool_chunk(TiltedSide *side, int first, int low, int high)
{
    const int rest = side->model->spec.n - first;
    /* Between its ends the log weight rises by at most curvature · length² / 8. */
    const double curvature =
        fabs(side->factor[0].sharpness) * (1.0 / (low + 1) + 1.0 / (rest - high + 1));
    const Nats ends = fmax(sum_at(side->factor, first, low, rest - low),
                           sum_at(side->factor, first, high, rest - high));
    if (ends + curvature * CHUNK * CHUNK / 8 < side->scale - DEPTH)
        return;
    const double per_nat = (POOLS - 1) / (side->gains.high - side->gains.low + 1e-9);
    for (int second = low; second <= high; second++) {
        const Nats weight = sum_at(side->factor, first, second, rest - second);
        if (weight < side->scale - DEPTH)
            continue;
        const Nats gain = sum_at(side->gain, first, second, rest - second) - side->gains.low;
        GainPool *pool = &side->pool[int_clamp((int)(gain * per_nat), 0, POOLS - 1)];
        const double share = exp(weight - side->scale);
        pool->weight += share;
        pool->moment += share * gain;
        side->top = weight > side->top ? weight : side->top;
    }
}

static void pool_side(TiltedSide *side, const Cancel *cancel)
{
    side->scale = side->top;
    memset(side->pool, 0, POOLS * sizeof(GainPool));
    for (int first = 0; first <= side->model->spec.n && !cancelled(cancel); first++) {
        int runs[2][2];
        find_runs(side, first, runs);
        for (int run = 0; run < 2; run++)
            for (int low = runs[run][0]; low <= runs[run][1]; low += CHUNK)
                pool_chunk(side, first, low, int_min(low + CHUNK - 1, runs[run][1]));
    }
    if (side->top > side->scale + 600)
        pool_side(side, cancel);
}

static double best_tilt(const Model *model, Level hot)
{
    double best = 0;
    Nats least = INFINITY;
    for (int i = 0; i <= TILTS; i++) {
        const double tilt = (double)i / TILTS;
        TiltedSide home = side_of(model, hot, true, tilt),
                   away = side_of(model, hot, false, 1 - tilt);
        sample(&home);
        sample(&away);
        best = home.top + away.top < least ? tilt : best;
        least = fmin(least, home.top + away.top);
    }
    return best;
}

GainList spins_pool(const Model *model, Level hot, const Cancel *cancel)
{
    const Nats common = spins_common_term(model, hot);
    const Nats common_gain = spins_common_term(model, COLD_LEVEL) - common;
    GainList entries = {.entry = allocate(2 * (size_t)POOLS, sizeof(GainEntry)),
                        .left_out = 2 * common + common_gain - DEPTH};
    GainPool *pool = allocate(POOLS, sizeof *pool);
    const double home_tilt = best_tilt(model, hot);
    for (int home = 0; home < 2; home++) {
        const double tilt = home ? home_tilt : 1 - home_tilt;
        TiltedSide side = side_of(model, hot, home, tilt);
        side.pool = pool;
        sample(&side);
        pool_side(&side, cancel);
        double total = 0;
        for (int i = 0; i < POOLS; i++) {
            if (pool[i].weight == 0)
                continue;
            const Nats gain = side.gains.low + pool[i].moment / pool[i].weight;
            entries.entry[entries.count++] = (GainEntry){
                gain + common_gain, log(pool[i].weight) + side.scale - tilt * gain + common, home};
            total += pool[i].weight;
        }
        entries.left_out += side.scale + log(total);
    }
    free(pool);
    return entries;
}
