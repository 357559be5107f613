/* A potential's exact answers are those of a line or of a plane. */
#include "metastab/markov/vector.h"

#include "kramers.h"
#include "models/line/line_exact.h"
#include "models/plane/plane_cells.h"

#define ARRHENIUS_REACH 16.0 /* nats of barrier, by which ln(time) is straight in β */

static bool is_line(const Chain *chain)
{
    return chain->model.spec.reals == 1;
}

static PlaneBox box_of(const Chain *chain)
{
    const Interval *range = potential_of(&chain->model.spec)->range;
    return (PlaneBox){{range[0], range[1]}};
}

static double *turns(const Model *model, int *count)
{
    const Survey *survey = potential_survey(&model->spec);
    double *places = vector_new(*count = survey->landmark_count);
    for (int i = 0; i < *count; i++)
        places[i] = survey->landmarks[i].at.x;
    return places;
}

static Sites *cells(const Chain *chain, int pieces, const Cancel *cancel)
{
    return is_line(chain) ? line_cells(chain, turns, pieces)
                          : plane_cells(chain, box_of(chain), pieces, cancel);
}

static Nats flow_from_home(const Chain *chain, int level, Nats so_far, const Cancel *cancel)
{
    return is_line(chain) ? line_flow_from_home(chain, turns, level, so_far, cancel)
                          : plane_flow_from_home(chain, box_of(chain), level, so_far, cancel);
}

static Holding longest_hold(const Chain *chain, const Cancel *cancel)
{
    return is_line(chain) ? line_longest_hold(chain, turns, cancel)
                          : plane_longest_hold(chain, box_of(chain), cancel);
}

static uint64_t branch(const Model *model, const State *state)
{
    return expression_branch(potential_expression(&model->spec), state->real);
}

/* A potential has no size, and grows along β. Φ is far quicker than the gap on a plane, and does
 * not feel where MALA sticks. */
static SizeAxis size_axis(const Spec *spec)
{
    const Survey *survey = potential_survey(&spec->model);
    double climb = 0;
    for (int i = 0; i + 1 < survey->well_count; i++)
        if (isfinite(survey->passes[i].height) && !survey->is_neck[i])
            climb = fmax(climb, survey->passes[i].height - survey->lowest);
    const double far = climb > 0 ? ARRHENIUS_REACH / climb : 2 * spec->model.beta;
    const bool by_gap =
        survey->well_count < 2 || (spec->model.reals == 1 && !spec->move->proposal_mean);
    return (SizeAxis){.far = {[MEASURE_RELAXATION] = far, [MEASURE_CONDUCTANCE] = far},
                      .usual = by_gap ? MEASURE_RELAXATION : MEASURE_CONDUCTANCE};
}

const ModelExact potential_exact = {
    .cells = cells,
    .flow_from_home = flow_from_home,
    .log_mass_away = potential_log_mass_away,
    .longest_hold = longest_hold,
    .branch = branch,
    .barrier = potential_barrier,
    .kramers_time = potential_kramers_time,
    .size_axis = size_axis,
};
