/* First exits from S. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "ledger.h"

#include <stdlib.h>

static Lifetime lifetime_of(const Ensemble *ensemble, int walker)
{
    return (Lifetime){ensemble->lifetime[walker], ensemble_is_watched(ensemble, walker)};
}

static void fill_curve(Survival *survival, const Lifetime *lifetimes, int count, Steps longest)
{
    const Steps gap = longest / (SURVIVAL_POINTS - 1) + 1;
    int left[SURVIVAL_POINTS + 1] = {0};
    for (int i = 0; i < count; i++)
        if (!lifetimes[i].censored && lifetimes[i].steps > 0)
            left[(lifetimes[i].steps + gap - 1) / gap]++;
    survival->point_count = (int)((longest + gap - 1) / gap) + 1;
    for (int i = 0, remaining = survival->watched; i < survival->point_count; i++) {
        remaining -= left[i];
        survival->point[i].step = (double)steps_min((Steps)i * gap, longest);
        survival->point[i].surviving = (double)remaining / survival->watched;
    }
}

static void summarise(Survival *survival, const Lifetime *lifetimes, int count)
{
    *survival = (Survival){.mean = NAN, .standard_error = NAN};
    double total = 0, squares = 0;
    Steps longest = 0;
    for (int i = 0; i < count; i++) {
        survival->watched += lifetimes[i].censored || lifetimes[i].steps > 0;
        survival->escaped += !lifetimes[i].censored && lifetimes[i].steps > 0;
        total += (double)lifetimes[i].steps;
        longest = lifetimes[i].steps > longest ? lifetimes[i].steps : longest;
    }
    if (survival->watched == 0)
        return;
    survival->lower_bound = total / survival->watched;
    survival->rate = total > 0 ? survival->escaped / total : 0;
    fill_curve(survival, lifetimes, count, longest);
    if (survival->escaped < survival->watched)
        return;
    survival->mean = survival->lower_bound;
    for (int i = 0; i < count; i++) {
        const double deviation = (double)lifetimes[i].steps - survival->mean;
        squares += lifetimes[i].steps > 0 ? deviation * deviation : 0;
    }
    if (survival->watched > 1)
        survival->standard_error = sqrt(squares / (survival->watched - 1) / survival->watched);
}

void run_survival(const Run *run, Survival *survival)
{
    const int walkers = run->ledger->walkers;
    if (run->lifetimes) {
        summarise(survival, run->lifetimes, walkers);
        return;
    }
    Lifetime *so_far = allocate((size_t)walkers, sizeof *so_far);
    for (int walker = 0; walker < walkers; walker++)
        so_far[walker] = lifetime_of(run->ensemble, walker);
    summarise(survival, so_far, walkers);
    free(so_far);
}

/* The last walkers take the places of those that have left, so that no lane idles. */
Steps run_drop_escaped(Run *run, bool all)
{
    enum { LARGEST_BATCH = 1 << 26, OVERSHOOT = 16 };
    Ensemble *ensemble = run->ensemble;
    int *identity = run->identity, walkers = ensemble->walkers;
    for (int walker = walkers - 1; walker >= 0; walker--) {
        if (ensemble_is_watched(ensemble, walker) && !all)
            continue;
        run->lifetimes[identity[walker]] = lifetime_of(ensemble, walker);
        ensemble_replace(ensemble, walker, --walkers);
        identity[walker] = identity[walkers];
    }
    ensemble_truncate(ensemble, walkers);
    const Steps lanes = (Steps)int_max(walkers, BLOCK_LANES) * ensemble->chain.cost;
    return steps_min(run->step / OVERSHOOT, LARGEST_BATCH / lanes) + 1;
}
