/* Arrhenius' exponent. A proposal's width falls as 1/√β, so a jump of a fixed length costs nats in
 * proportion to β, as a climb does, and a chain may leap a pass that is sharp. */
#include "kramers.h"

#include "models/potential/survey/ponds.h"
#include "models/potential/survey/survey.h"

enum { SIDE = 16, ZOOMS = 14 };

/* -ln ρ(x) q(x, y), over β. */
static double jump_height(const Chain *chain, const State *from, const State *to)
{
    const MoveType *move = chain->move;
    const State mean = move->proposal_mean ? move->proposal_mean(chain, COLD_LEVEL, from) : *from;
    const double miss = state_distance(&mean, to) / move->proposal_width(chain, COLD_LEVEL);
    return potential_value(&chain->model.spec, from) + miss * miss / (2 * chain->model.spec.beta);
}

static State on_way_down(const Model *model, const WellPass *pass, int side, double share)
{
    State at = pass->at;
    for (int k = 0; k < MAX_REALS; k++)
        at.real[k] += share * (model->wells[pass->well[side]].peak.real[k] - at.real[k]);
    return at;
}

/* Of the cheapest jump across a pass, between the straight ways down to its two wells. */
static double crossing_height(const Chain *chain, const WellPass *pass)
{
    double least = INFINITY, best[] = {0.5, 0.5}, spacing = 1.0 / SIDE;
    for (int zoom = 0; zoom < ZOOMS; zoom++) {
        const double centre[] = {best[0], best[1]};
        for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
            const int index[] = {i % (SIDE + 1) - SIDE / 2, i / (SIDE + 1) - SIDE / 2};
            double share[2];
            State end[2];
            for (int side = 0; side < 2; side++) {
                share[side] = fmin(fmax(centre[side] + index[side] * spacing, 1e-9), 1);
                end[side] = on_way_down(&chain->model, pass, side, share[side]);
            }
            const double height =
                fmax(jump_height(chain, &end[0], &end[1]), jump_height(chain, &end[1], &end[0]));
            if (height < least) {
                least = height;
                best[0] = share[0];
                best[1] = share[1];
            }
        }
        spacing /= 3;
    }
    return least;
}

/* NAN where the chain leaps and might do so elsewhere: on a plane, or over a further well. */
static double pass_height(const Chain *chain, const Survey *survey, int pass)
{
    const Model *model = &chain->model;
    const double top = survey->passes[pass].height;
    const double height = crossing_height(chain, &model->passes[pass]);
    if (fabs(height - top) < 1e-5 * (top - survey->lowest) && isfinite(top))
        return model->spec.reals == 1 || survey->passes[pass].is_regular ? top : NAN;
    return model->spec.reals == 1 && model->well_count == 2 ? height : NAN;
}

/* The most that must be climbed from any well, on the way to a deeper one. */
static double critical_depth(Ponds ponds)
{
    ponds_fill(&ponds);
    double most = 0;
    for (int i = 0; i < ponds.count; i++)
        most = isfinite(ponds.pond[i].depth) ? fmax(most, ponds.pond[i].depth) : most;
    return most;
}

Nats potential_barrier(const Chain *chain, ScalingMeasure measure)
{
    const Model *model = &chain->model;
    if (!chain->move->proposal_width || model->well_count < 2)
        return NAN;
    const Survey *survey = potential_survey(&model->spec);
    const int own = model->type->basin(model, &model->start);
    Pond pond[MAX_WELLS];
    Col col[MAX_WELLS];
    double way_out = INFINITY;
    for (int i = 0; i < model->well_count; i++)
        pond[i] = (Pond){.floor = survey->wells[i].height};
    for (int i = 0; i < model->pass_count; i++) {
        const WellPass *pass = &model->passes[i];
        if (measure == MEASURE_CONDUCTANCE && !pass_touches(pass, own))
            continue;
        col[i] = (Col){{pass->well[0], pass->well[1]}, pass_height(chain, survey, i), i};
        if (!isfinite(col[i].height))
            return NAN;
        way_out = fmin(way_out, col[i].height);
    }
    if (measure == MEASURE_CONDUCTANCE)
        return model->spec.beta * (way_out - pond[own].floor);
    const Nats barrier =
        model->spec.beta * critical_depth((Ponds){pond, col, model->well_count, model->pass_count});
    /* Where MALA sticks for about as long, the wells may not be its slowest mode. */
    return chain->move->proposal_mean &&
                   (chain->spec.scheme->laddered ||
                    -potential_exact.longest_hold(chain, NULL).log_rate > barrier)
               ? NAN
               : barrier;
}
