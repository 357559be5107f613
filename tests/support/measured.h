/* A headless run, with all that it says of itself. */
#ifndef METASTAB_TESTS_MEASURED_H
#define METASTAB_TESTS_MEASURED_H

#include "chains.h"

#include "metastab/run/run.h"

typedef struct {
    Totals totals;
    Diagnostics found;
    Probability home_share, well_mass[MAX_WELLS];
} Measured;

static inline Measured measure(const Chain *chain, int walkers, Steps steps, Seed salt)
{
    Run run, *one = &run;
    run_init(one, ensemble_new(chain, walkers, salt), 0, false);
    runs_advance(&one, &steps, 1, NULL, NULL);
    Measured measured;
    OrderLaw law;
    order_law_init(&law, &chain->model);
    model_well_masses(&chain->model, COLD_LEVEL, measured.well_mass);
    run_totals(one, &measured.totals);
    run_diagnose(one, measured.well_mass, &law, &measured.found);
    measured.home_share = totals_home_share(&measured.totals);
    run_release(one);
    return measured;
}

#endif
