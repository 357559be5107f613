#include "spec_rules.h"

#include "metastab/model/ladder.h"
#include "metastab/model/mixture.h"
#include "metastab/model/spins.h"

#include <math.h>

static bool has_spins(const Spec *spec)
{
    return spec_uses(spec, SETTING_N);
}

static bool check_mixture(const ModelSpec *model, Error *error)
{
    for (int k = 1; k < model->components; k++)
        if (model->mean[k] <= model->mean[k - 1])
            return error_refuse(error, "means: they must ascend, but %g follows %g", model->mean[k],
                                model->mean[k - 1]);
    if (model->beta < 1e-3)
        return error_refuse(error, "beta: the mixture has no law at 0; use at least 0.001");
    /* The walkers are floats, and must resolve the narrowest peak. */
    const double reach = (model->mean[model->components - 1] - model->mean[0]) / 2;
    if (mixture_narrowest(model) < 0.999e-4 * reach)
        return error_refuse(error, "sigma: the limit is 1/20000 of the span of the means, so %g",
                            1e-4 * reach);
    return true;
}

static bool check_restriction(const Spec *spec, Error *error)
{
    const ModelSpec *model = &spec->model;
    if (model->restriction == RESTRICT_SORTED && !has_spins(spec))
        return error_refuse(error, "restrict: sorted needs spins; use potts or ising");
    if (model->restriction == RESTRICT_HOME && model->id == MODEL_POTTS &&
        model->start == START_DISORDERED && 2 * ((model->n + model->q - 1) / model->q) > model->n)
        return error_refuse(error,
                            "restrict: the start is outside S, as %d spins in %d colours "
                            "always have a majority; change n or the start",
                            model->n, model->q);
    const bool needs_sums =
        spec->scheme == SCHEME_TEMPERING && spec->ladder.weights == WEIGHTS_EXACT;
    if (model->restriction == RESTRICT_SORTED && needs_sums && !spins_can_sum_sorted(model))
        return error_refuse(error,
                            "level-weights: with sorted counts and q > 3, the limit for "
                            "exact weights is n = %d; use learned",
                            SORTED_SUM_SPINS);
    return true;
}

static bool check_move(const Spec *spec, Error *error)
{
    const char *name = setting_table[SETTING_MOVE].choices[spec->move];
    if ((spec->move == MOVE_GLAUBER || spec->move == MOVE_SWENDSEN_WANG) && !has_spins(spec))
        return error_refuse(error, "move: %s needs spins; use potts or ising", name);
    if (spec->move == MOVE_HMC && spec->model.id != MODEL_MIXTURE)
        return error_refuse(error, "move: hmc and langevin need a gradient; use the mixture");
    if (spec->move == MOVE_SWENDSEN_WANG && spec->scheme != SCHEME_SINGLE &&
        spec->ladder.dampening != DAMPENING_NONE)
        return error_refuse(error, "swendsen-wang is undefined with dampening: a dampened level "
                                   "has no bond representation");
    return true;
}

static bool check_levels(const Spec *spec, Error *error)
{
    const LadderSpec *ladder = &spec->ladder;
    if (ladder->shape == LADDER_GEOMETRIC && ladder->hottest < 1e-12)
        return error_refuse(error, "hottest: a geometric ladder needs it above 0 (1e-12 or more)");
    if (ladder->levels < 2)
        return error_refuse(error, "ladder: it needs at least two levels, as in 0.5,1");
    if (ladder->t[ladder->levels - 1] != 1)
        return error_refuse(error, "ladder: it lacks the cold level; add t = 1");
    for (int i = 1; i < ladder->levels; i++)
        if (ladder->t[i] == ladder->t[i - 1])
            return error_refuse(error, "ladder: the level %g is repeated; remove one",
                                ladder->t[i]);
    if (spec->model.id == MODEL_MIXTURE && ladder->hottest < 1e-12)
        return error_refuse(error, "ladder: the mixture has no law at t = 0; make the hottest "
                                   "level positive (1e-12 or more)");
    return true;
}

static bool check_dampening(const LadderSpec *ladder, Error *error)
{
    double d = 0;
    for (int i = 0; i < ladder->levels; i++)
        if (!ladder_dampening(ladder, ladder->t[i], &d, error))
            return error_prefix(error, "dampening at t = %g: ", ladder->t[i]);
    return fabs(d) < 1e-12 ||
           error_refuse(error,
                        "dampening: d(1) is %g, but must be 0 so that the cold level is "
                        "the target; multiply by (1 - t)",
                        d);
}

double spec_memory(const Spec *spec)
{
    const int coordinates = has_spins(spec) ? spec->model.q : 1;
    const int replicas = spec->scheme == SCHEME_SWAPPING ? spec->ladder.levels : 1;
    /* A replica's coordinates and three cached words; a walker's streams and escape time. */
    return spec->walkers * (4.0 * replicas * (coordinates + 3) + 600);
}

bool spec_obeys_rules(const Spec *spec, Error *error)
{
    if (spec_memory(spec) > MAX_MEMORY_BYTES)
        return error_refuse(error,
                            "%d walkers with %d replicas each need %.1f GB, and the limit "
                            "is 2 GB; use fewer walkers or levels",
                            spec->walkers, spec->ladder.levels, spec_memory(spec) / 1e9);
    return (spec->model.id != MODEL_MIXTURE || check_mixture(&spec->model, error)) &&
           check_restriction(spec, error) && check_move(spec, error) && check_levels(spec, error) &&
           check_dampening(&spec->ladder, error);
}
