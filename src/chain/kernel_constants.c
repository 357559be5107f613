#include "metastab/chain/move.h"
#include "metastab/model/order_law.h"
#include "metastab/model/spins.h"

#include "kernel.h"

#include <math.h>
#include <string.h>

static void fill_spins(KernelConstants *constants, const Model *model)
{
    const int n = model->spec.n, q = model->spec.q;
    constants->size = q;
    constants->spins.n = n;
    constants->spins.home_is_ordered = spins_home_is_ordered(model);
    constants->spins.coupling_per_spin = (float)(model->coupling / n);
    /* A coupling too weak for a threshold to fit an int takes the same path as a field. */
    constants->spins.has_field = model->coupling < n * 0x1p-24;
    constants->spins.spins_per_nat = constants->spins.has_field ? 0 : (float)(n / model->coupling);
    State centre = {0};
    for (int k = 0; k < q; k++) {
        constants->spins.field[k] = (float)(model->coupling * model->field[k]);
        constants->spins.has_field |= model->field[k] != 0;
        constants->spins.core_above[k] = constants->spins.rim[k] = n;
        centre.count[k] = n / q + (k < n % q);
    }
    constants->reference_energy = model->type->energy(model, &centre);
    constants->reference_log_volume = model->type->log_volume(model, &centre);
    for (int i = 0; i < model->well_count; i++) {
        const Well *well = &model->wells[i];
        if (well->colour == NO_COLOUR) { /* always the first */
            constants->spins.disordered_below = (int)floor(fmin(well->core.high, 1) * n) + 1;
        } else {
            constants->spins.core_above[well->colour] = (int)ceil(fmax(well->core.low, 0) * n) - 1;
            constants->spins.core_number[well->colour] = i + 1;
            constants->spins.rim[well->colour] = well->rim;
        }
    }
}

float kernel_x(const Model *model, double x)
{
    return (float)((x - model->centre) / model->unit);
}

static void fill_line(KernelConstants *constants, const Chain *chain)
{
    const Model *model = &chain->model;
    const ModelSpec *spec = &model->spec;
    const bool valley = model->type->space == SPACE_INTEGERS;
    constants->size = valley ? 2 : spec->components;
    constants->line.centre = model->centre;
    constants->line.unit = model->unit;
    constants->line.home_edge = kernel_x(model, model->home_edge);
    constants->line.wall = spec->restriction == RESTRICT_HOME ? constants->line.home_edge
                           : valley                           ? (float)spec->right + 1
                                                              : INFINITY;
    for (int i = 0; i < MAX_WELLS; i++) {
        const Interval core =
            i < model->well_count ? model->wells[i].core : (Interval){INFINITY, INFINITY};
        constants->line.core_low[i] = kernel_x(model, core.low);
        constants->line.core_high[i] = kernel_x(model, core.high);
    }
    const OrderScale scale = order_scale_of(model);
    constants->line.first_tick = kernel_x(model, scale.low);
    constants->line.ticks_per_unit = (float)(scale.ticks_per_unit * model->unit);
    constants->line.last_tick = (float)scale.last_tick;
    for (int i = 0; i < model->well_count; i++) {
        constants->line.basin_low[i] = kernel_x(model, model->wells[i].basin.low);
        constants->line.left_neighbour[i + 1] =
            i > 0 ? constants->line.core_high[i - 1] : -INFINITY;
        constants->line.right_neighbour[i + 1] =
            i + 1 < MAX_WELLS ? constants->line.core_low[i + 1] : INFINITY;
    }
    constants->reference_log_volume = model->type->log_volume(model, &model->start);
    if (valley) {
        constants->valley.low = (float)-spec->left;
        constants->valley.slope = (float)model->type->energy(model, &(State){.x = 1});
        return;
    }
    constants->reference_energy = -spec->beta * log(model->unit);
    constants->mixture.leaps = chain->spec.leaps;
    constants->mixture.negligible = (float)(16 * spec->beta);
    constants->mixture.most_added = (float)(1.001 * spec->beta * log(spec->components));
    constants->mixture.per_beta = (float)(1 / spec->beta);
    constants->mixture.beta = (float)spec->beta;
    for (int k = 0; k < spec->components; k++) {
        constants->mixture.mean[k] = kernel_x(model, spec->mean[k]);
        constants->mixture.curvature[k] =
            (float)(0.5 * spec->beta / pow(spec->sigma[k] / model->unit, 2));
        constants->mixture.log_height[k] =
            (float)(spec->beta * model->log_height[k] - constants->reference_energy);
        constants->mixture.log_sigma[k] =
            (float)(model->log_sigma[k] - constants->reference_log_volume);
    }
    for (int i = 0; i < chain->ladder.count; i++)
        constants->width[i] = (float)(move_step_width(chain, chain->ladder.level[i]) / model->unit);
}

void kernel_constants_fill(KernelConstants *constants, const Chain *chain)
{
    const Ladder *ladder = &chain->ladder;
    memset(constants, 0, sizeof *constants);
    constants->levels = ladder->count;
    constants->wells = chain->model.well_count;
    constants->coordinates = census_coordinates(&chain->model);
    constants->scheme = chain->spec.scheme;
    constants->dampened = ladder->count > 1 && !chain->model.constant_volume &&
                          chain->spec.ladder.dampening != DAMPENING_NONE;
    constants->swaps = chain->spec.swaps;
    constants->restriction = chain->spec.model.restriction;
    if (chain->model.type->space == SPACE_COUNTS)
        fill_spins(constants, &chain->model);
    else
        fill_line(constants, chain);
    for (int i = 0; i < ladder->count; i++) {
        constants->t[i] = (float)ladder->level[i].t;
        constants->d[i] = constants->dampened ? (float)ladder->level[i].d : 0;
    }
    for (int i = 0; i + 1 < ladder->count; i++) {
        const double rise_t = ladder->level[i + 1].t - ladder->level[i].t;
        const double rise_d = ladder->level[i + 1].d - ladder->level[i].d;
        constants->rise_t[i] = (float)rise_t;
        constants->rise_d[i] = constants->dampened ? (float)rise_d : 0;
        constants->rise_weight[i] = (float)(ladder->log_weight[i + 1] - ladder->log_weight[i] +
                                            rise_t * constants->reference_energy -
                                            rise_d * constants->reference_log_volume);
    }
}
