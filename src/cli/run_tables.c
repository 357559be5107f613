#include "run_tables.h"

#include "metastab/base/system.h"

#include "report.h"

#include <gsl/gsl_sort_int.h>
#include <stdlib.h>

static void add_state(json_t *table, const Model *model, const State *state)
{
    if (model->type->space != SPACE_COUNTS) {
        table_add(table, "x", json_real(state->x));
        return;
    }
    for (int k = 0; k < model->spec.q; k++) {
        char name[16];
        snprintf(name, sizeof name, "c%d", k + 1);
        table_add(table, name, json_integer(state->count[k]));
    }
    table_add(table, "order", json_real(model->type->order(model, state)));
}

static void add_walker(json_t *table, const Run *run, int walker, int identity)
{
    const Ensemble *ensemble = run->ensemble;
    const Chain *chain = &ensemble->chain;
    const Model *model = &chain->model;
    for (int replica = 0; replica < ensemble->replicas; replica++) {
        const Sighting seen = run_sight(run, walker, replica);
        table_add(table, "time", json_integer((json_int_t)run->step));
        table_add(table, "walker", json_integer(identity + 1));
        if (ensemble->replicas > 1)
            table_add(table, "replica",
                      json_integer(ensemble_label(ensemble, walker, replica) + 1));
        if (chain->ladder.count > 1) {
            table_add(table, "level", json_integer(seen.level));
            table_add(table, "t", json_real(chain->ladder.level[seen.level].t));
        }
        add_state(table, model, &seen.state);
        table_add(table, "well",
                  seen.well == NO_WELL ? json_null() : json_string(model->wells[seen.well].name));
        table_add(table, "home", json_boolean(model->type->is_home(model, &seen.state)));
    }
}

size_t trajectory_extend(json_t *table, const Run *run)
{
    const int walkers = run->ensemble->walkers;
    size_t *order = allocate((size_t)walkers, sizeof *order);
    if (run->identity)
        gsl_sort_int_index(order, run->identity, 1, (size_t)walkers);
    for (int i = 0; i < walkers; i++) {
        const int walker = run->identity ? (int)order[i] : i;
        if (run_identity(run, walker) >= 0)
            add_walker(table, run, walker, run_identity(run, walker));
    }
    free(order);
    return json_array_size(json_object_get(table, "time"));
}

json_t *histogram_table(const Run *run)
{
    const Chart *chart = &run->chart;
    const Model *model = &run->ensemble->chain.model;
    float *share = allocate(3 * (size_t)chart->bins, sizeof *share);
    float *error = share + chart->bins, *law = error + chart->bins;
    run_histogram(run, true, share);
    run_histogram_errors(run, share, error);
    const bool exact = chart_law(chart, model, COLD_LEVEL, law) == EXACT;
    json_t *table = json_object();
    for (int bin = 0; bin < chart->bins; bin++) {
        if (chart->corners && share[bin] == 0 && law[bin] == 0)
            continue;
        const Point centre = chart_bin_centre(chart, bin);
        table_add(table, "x", json_real(centre.x));
        if (chart->corners)
            table_add(table, "y", json_real(centre.y));
        table_add(table, "share", json_real(share[bin]));
        table_add(table, exact ? "exact_mass" : "asymptotic_mass", json_real(law[bin]));
        table_add(table, "share_stderr", result_number(error[bin]));
    }
    free(share);
    return table;
}

json_t *escapes_table(const Lifetime *lifetimes, int walkers)
{
    json_t *table = json_object();
    for (int walker = 0; walker < walkers; walker++) {
        table_add(table, "walker", json_integer(walker + 1));
        table_add(table, "time", json_integer((json_int_t)lifetimes[walker].steps));
        table_add(table, "censored", json_boolean(lifetimes[walker].censored));
    }
    return table;
}
