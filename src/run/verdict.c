#include "verdict.h"

#include "tally.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_STEPS = 100, FEWEST_SWITCHES = 20 };
#define CLOSE 0.05
#define ASTRAY 0.7 /* the visits reach no further than two of the law's cells */

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {[VERDICT_TOO_EARLY] = "too early",
                                        [VERDICT_STUCK] = "stuck",
                                        [VERDICT_MIXING] = "mixing",
                                        [VERDICT_MIXED] = "mixed",
                                        [VERDICT_UNKNOWN] = "unknown"};
    return names[verdict];
}

/* The states in no basin count as one more. */
static Probability well_error(const Model *model, const Totals *totals, const Probability *mass)
{
    double error = 0, outside = 0;
    for (int well = 0; well < model->well_count; well++) {
        const double excess =
            (double)totals->well_visits[well] / (double)totals->cold_visits - mass[well];
        error += fabs(excess);
        outside -= excess;
    }
    return (error + fabs(outside)) / 2;
}

/* Whether the wells that can be reached hold 1% of the mass besides that of the heaviest. */
static bool must_switch(const Model *model, const Probability *well_mass)
{
    Probability all = 0, heaviest = 0;
    for (int well = 0; well < model->well_count; well++)
        if (model_allows(model, &model->wells[well].peak)) {
            all += well_mass[well];
            heaviest = fmax(heaviest, well_mass[well]);
        }
    return all - heaviest >= 0.01;
}

static Verdict verdict_of(const Run *run, const Totals *totals, const Probability *well_mass,
                          Probability error)
{
    const Count walkers = (Count)run->ledger->walkers;
    const Steps counted = run->step - run->since;
    if (counted * walkers < FEWEST_STEPS || counted < FEWEST_STEPS / 10)
        return VERDICT_TOO_EARLY;
    if (totals->changes == 0 || totals->cold_visits == 0)
        return VERDICT_STUCK;
    if (isnan(error))
        return VERDICT_UNKNOWN;
    const bool several = must_switch(&run->ensemble->chain.model, well_mass);
    if (totals->switches * 10 < walkers && (several || error > ASTRAY))
        return VERDICT_STUCK;
    const bool often = totals->switches >= 2 * walkers && totals->switches >= FEWEST_SWITCHES;
    return error < CLOSE && (often || !several) ? VERDICT_MIXED : VERDICT_MIXING;
}

void verdict_reach(Diagnostics *diagnostics, const Run *run, const Probability *well_mass,
                   const OrderLaw *law)
{
    Totals totals;
    run_totals(run, &totals);
    diagnostics->well_error = well_error(&run->ensemble->chain.model, &totals, well_mass);
    diagnostics->law_error = NAN;
    diagnostics->verdict = VERDICT_TOO_EARLY;
    if (!law)
        return;
    Count *visits = run_order_visits(run);
    /* The largest share is blind to colours, which the wells tell apart. */
    diagnostics->law_error = fmax(order_law_distance(law, visits), diagnostics->well_error);
    free(visits);
    diagnostics->verdict = verdict_of(run, &totals, well_mass, diagnostics->law_error);
}
