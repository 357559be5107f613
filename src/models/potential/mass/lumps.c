#include "lumps.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

void *with_room(void *items, int count, int *room, size_t size)
{
    if (count < *room)
        return items;
    *room = 2 * count + 64;
    items = realloc(items, (size_t)*room * size);
    if (!items)
        fatal("out of memory");
    return items;
}

void lumps_add(Lumps *lumps, double height, double weight)
{
    if (isinf(height) || !(weight > 0))
        return;
    lumps->lump = with_room(lumps->lump, lumps->count, &lumps->room, sizeof(Lump));
    lumps->lump[lumps->count++] = (Lump){height, weight};
}

static double lowest_of(const Lumps *lumps, LumpRun run)
{
    double lowest = INFINITY;
    for (int i = run.first; i < run.first + run.count; i++)
        lowest = lumps->lump[i].height < lowest ? lumps->lump[i].height : lowest;
    return lowest;
}

Nats lumps_log_mass(const Lumps *lumps, LumpRun run, double coldness)
{
    const double lowest = lowest_of(lumps, run);
    double sum = 0;
    for (int i = run.first; i < run.first + run.count; i++) {
        const Nats rise = coldness * (lumps->lump[i].height - lowest);
        sum += rise < 700 ? lumps->lump[i].weight * exp(-rise) : 0;
    }
    return sum > 0 ? log(sum) - coldness * lowest : -INFINITY;
}

static double heaviest_of(const Lumps *lumps, double beta)
{
    double height = 0;
    Nats most = -INFINITY;
    for (const Lump *lump = lumps->lump; lumps->count && lump < lumps->lump + lumps->count;
         lump++) {
        const Nats mass = log(lump->weight) - beta * lump->height;
        height = mass > most ? lump->height : height;
        most = mass > most ? mass : most;
    }
    return height;
}

/* Heights fall into bands, a third of a nat wide about the heaviest lump and an eighth of the way
 * to it far off. Each band becomes the two points of its Gauss rule, which keep three moments. */
LumpRun lumps_condense(Lumps *few, const Lumps *many, double beta)
{
    enum { BELOW = 48, BANDS = 300 };
    struct {
        double origin, moment[4];
    } bands[BANDS] = {0};
    const double heaviest = heaviest_of(many, beta);
    int used = 0;
    for (int i = 0; i < many->count; i++) {
        const Lump lump = many->lump[i];
        const Nats rise = beta * (lump.height - heaviest);
        const double band = BELOW + copysign(8 * log1p(0.375 * fabs(rise)), rise);
        if (!(band >= 0 && band < BANDS))
            continue;
        used = int_max(used, (int)band + 1);
        double *moment = bands[(int)band].moment, term = lump.weight;
        if (moment[0] == 0)
            bands[(int)band].origin = lump.height;
        for (int power = 0; power < 4; power++) {
            moment[power] += term;
            term *= lump.height - bands[(int)band].origin;
        }
    }
    const int first = few->count;
    for (int i = 0; i < used; i++) {
        const double *moment = bands[i].moment, weight = moment[0];
        if (weight == 0)
            continue;
        const double mean = moment[1] / weight, variance = moment[2] / weight - mean * mean;
        if (beta * beta * variance < 1e-6 * (1 + beta * beta * mean * mean)) {
            lumps_add(few, bands[i].origin + mean, weight);
            continue;
        }
        const double lean =
            (moment[3] / weight - mean * (3 * variance + mean * mean)) / (2 * variance);
        const double spread = sqrt(variance + lean * lean);
        for (int side = -1; side <= 1; side += 2)
            lumps_add(few, bands[i].origin + mean + lean + side * spread,
                      weight * (1 - side * lean / spread) / 2);
    }
    return (LumpRun){first, few->count - first};
}
