/* The mixture's outline for the cells of the line, and how its times grow as it sharpens. */
#include "metastab/markov/vector.h"

#include "mixture.h"
#include "models/line/line_exact.h"
#include "models/plane/plane_cells.h"

static double *turns(const Model *model, int *count)
{
    double *jumps = vector_new(MAX_JUMPS);
    *count = model->spec.constant_volume ? 0 : mixture_jumps(mixture_of(&model->spec), jumps);
    return jumps;
}

/* It holds the start, and every component far out into its tails on the hottest level. */
static PlaneBox plane_box(const Chain *chain)
{
    const Model *model = &chain->model;
    const Mixture *mixture = mixture_of(&model->spec);
    const double width =
        mixture_widest(mixture) / sqrt(chain->ladder.level[0].t * model->spec.beta);
    const double margin = 40 * width, *start = model->start.real;
    return (PlaneBox){{{fmin(mixture->mean[0], start[0]) - margin,
                        fmax(mixture->mean[mixture->components - 1], start[0]) + margin},
                       {0, fmax(width * sqrt(mixture->dimensions), start[1]) + margin}}};
}

static Sites *cells(const Chain *chain, int pieces, const Cancel *cancel)
{
    if (chain->model.spec.folded_axes)
        return plane_cells(chain, plane_box(chain), pieces, cancel);
    return line_cells(chain, turns, pieces);
}

static Nats flow_from_home(const Chain *chain, int level, Nats so_far, const Cancel *cancel)
{
    if (chain->model.spec.folded_axes)
        return plane_flow_from_home(chain, plane_box(chain), level, so_far, cancel);
    return line_flow_from_home(chain, turns, level, so_far, cancel);
}

/* In any dimension, a drift of more than twice the way back holds a walker ever longer. */
static Holding longest_hold(const Chain *chain, const Cancel *cancel)
{
    const ModelSpec *spec = &chain->model.spec;
    if (!spec->folded_axes)
        return line_longest_hold(chain, turns, cancel);
    const double width = mixture_step_width(chain, COLD_LEVEL) * sqrt(spec->beta);
    const bool overshoots =
        chain->move->proposal_mean && width > 2 * mixture_widest(mixture_of(spec));
    return (Holding){.log_rate = overshoots ? -INFINITY : NAN};
}

/* Between two peaks of one width, a jump from -a to a costs ((1 - a)² + 4a²/step²)/(2σ²), and the
 * best a leaves 4/(4 + step²) of the barrier. MALA's drift opposes such a jump, so it goes by the
 * pass itself; from a step of 2 it overshoots. */
static double barrier_share(const Spec *spec)
{
    const double step = mixture_of(&spec->model)->step;
    if (spec->move == &mixture_mala_move)
        return step < 2 ? 1 : NAN;
    return spec->move == &mixture_metropolis_move ? 4 / (4 + step * step) : NAN;
}

static Nats barrier(const Chain *chain, ScalingMeasure measure)
{
    (void)measure;
    const ModelSpec *spec = &chain->model.spec;
    const Mixture *mixture = mixture_of(spec);
    if (spec->folded_axes || mixture->components != 2 || !spec->constant_volume)
        return NAN;
    const double half_way = (mixture->mean[1] - mixture->mean[0]) / (2 * mixture->sigma[0]);
    return spec->beta * half_way * half_way / 2 * barrier_share(&chain->spec);
}

static SizeAxis size_axis(const Spec *spec)
{
    const Mixture *mixture = mixture_of(&spec->model);
    const double far = 480 / pow(mixture->mean[1] - mixture->mean[0], 2);
    return (SizeAxis){.size = pow(mixture_widest(mixture), -2),
                      .most = INFINITY,
                      .far = {[MEASURE_RELAXATION] = far, [MEASURE_CONDUCTANCE] = far},
                      .usual = MEASURE_CONDUCTANCE,
                      .is_sharpness = true,
                      .paper_factor =
                          spec->move == &mixture_metropolis_move ? 1 / barrier_share(spec) : NAN};
}

/* A ladder that begins at the default follows it. */
static bool resize(Spec *spec, double size, Error *error)
{
    const Mixture *mixture = mixture_of(&spec->model);
    const bool follows = fabs(spec->ladder.hottest / mixture_usual_hottest(spec) - 1) < 1e-9;
    double sigma[MAX_COMPONENTS];
    for (int k = 0; k < mixture->components; k++)
        sigma[k] = mixture->sigma[k] * sqrt(size_axis(spec).size / size);
    if (!spec_set_numbers(spec, setting_find("sigma", error), sigma, mixture->components, error))
        return false;
    const double hottest = mixture_usual_hottest(spec);
    return !follows || spec_set_numbers(spec, SETTING_HOTTEST, &hottest, 1, error);
}

const ModelExact mixture_exact = {
    .cells = cells,
    .flow_from_home = flow_from_home,
    .log_mass_away = line_log_mass_away,
    .longest_hold = longest_hold,
    .barrier = barrier,
    .size_axis = size_axis,
    .resize = resize,
};
