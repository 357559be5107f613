/* The mixture's outline for the cells of the line, and how its times grow as it sharpens. */
#include "mixture.h"

static LineOutline outline(const Model *model)
{
    const Mixture *mixture = mixture_of(&model->spec);
    LineOutline outline = {mixture->components, mixture->mean, mixture->sigma,
                           .narrowest = mixture_narrowest(mixture),
                           .widest = mixture_widest(mixture)};
    outline.jumps = model->spec.constant_volume ? 0 : mixture_jumps(mixture, outline.jump);
    return outline;
}

static Sites *cells(const Chain *chain, int pieces)
{
    return line_cells(chain, outline(&chain->model), pieces);
}

static Nats flow_from_home(const Chain *chain, int level, Nats so_far, const Cancel *cancel)
{
    return line_flow_from_home(walk_on(chain, level), outline(&chain->model), so_far, cancel);
}

/* Between two peaks of one width, a jump from -a to a costs ((1 - a)² + 4a²/step²)/(2σ²), and the
 * best a leaves 4/(4 + step²) of the barrier. */
static Nats barrier(const Chain *chain, ScalingMeasure measure)
{
    (void)measure;
    const ModelSpec *spec = &chain->model.spec;
    const Mixture *mixture = mixture_of(spec);
    if (chain->move != &mixture_metropolis_move || spec->folded_axes || mixture->components != 2 ||
        !spec->constant_volume)
        return NAN;
    const double half_way = (mixture->mean[1] - mixture->mean[0]) / (2 * mixture->sigma[0]);
    return spec->beta * half_way * half_way / 2 * 4 / (4 + mixture->step * mixture->step);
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
                      .paper_factor = (4 + mixture->step * mixture->step) / 4};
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
    .barrier = barrier,
    .size_axis = size_axis,
    .resize = resize,
};
