#include "scaling.h"
#include "models_for_now.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/exact/solver.h"
#include "models/mixture/mixture.h"

#include "barrier.h"
#include "cut.h"
#include "mesh.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_multifit.h>
#include <stdlib.h>

enum { FITTED_POINTS = 8, LEAST_FITTED = 4 };
/* A point should take about a second at most. */
#define SHARE_OF_REACH 0.1

typedef struct {
    double (*read)(const Spec *spec);
    void (*write)(Spec *spec, double x);
    double (*far)(const Spec *spec, ScalingMeasure measure); /* where the effect shows */
} Dial;

static double read_size(const Spec *spec)
{
    return spec->model.n ? spec->model.n : valley_of(&spec->model)->left;
}

/* Whole multiples of 2q keep the start and the rim of S in step from point to point. */
static void write_size(Spec *spec, double x)
{
    ModelSpec *model = &spec->model;
    if (spec->model.n) {
        const int unit = x < 4 * model->q ? 2 : 2 * model->q;
        model->n = unit * int_clamp((int)round(x / unit), 1, MAX_SPINS / unit);
    } else {
        const int left = int_max((int)round(x), 1);
        ((Valley *)model->own)->right =
            int_max((int)fmin(round((double)((Valley *)model->own)->right * left /
                                    ((Valley *)model->own)->left),
                              MAX_SPINS),
                    1);
        ((Valley *)model->own)->left = left;
    }
}

static double far_size(const Spec *spec, ScalingMeasure measure)
{
    const double usual = !spec->model.n                  ? 48
                         : spec->model.q == 2            ? 480
                         : measure == MEASURE_RELAXATION ? 288
                                                         : 12000;
    return fmin(fmax(usual, 1.5 * read_size(spec)), MAX_SPINS);
}

static double read_sigma(const Spec *spec)
{
    return pow(mixture_widest(mixture_of(&spec->model)), -2);
}

/* A ladder that begins at the default follows it. */
static void write_sigma(Spec *spec, double x)
{
    const double factor = sqrt(read_sigma(spec) / x);
    const bool follows = fabs(spec->ladder.hottest / mixture_usual_hottest(spec) - 1) < 1e-9;
    for (int k = 0; k < ((Mixture *)spec->model.own)->components; k++)
        ((Mixture *)spec->model.own)->sigma[k] *= factor;
    if (follows)
        spec->ladder.hottest = mixture_usual_hottest(spec);
}

static double far_sigma(const Spec *spec, ScalingMeasure measure)
{
    (void)measure;
    return fmax(
        480 / pow(((Mixture *)spec->model.own)->mean[1] - ((Mixture *)spec->model.own)->mean[0], 2),
        1.2 * read_sigma(spec));
}

static double read_beta(const Spec *spec)
{
    return spec->model.beta;
}

static void write_beta(Spec *spec, double x)
{
    spec->model.beta = x;
}

static double far_beta(const Spec *spec, ScalingMeasure measure)
{
    (void)measure;
    return fmax(fmax(1.4 * spec->model.critical_beta, 2), 1.1 * spec->model.beta);
}

static double read_levels(const Spec *spec)
{
    return spec->ladder.levels;
}

/* A typed ladder gives way to an even one between the same ends. */
static void write_levels(Spec *spec, double x)
{
    spec->ladder.levels = int_clamp((int)round(x), 2, MAX_LEVELS);
    spec->ladder.shape = spec->ladder.shape == LADDER_LIST ? LADDER_LINEAR : spec->ladder.shape;
}

static double far_levels(const Spec *spec, ScalingMeasure measure)
{
    (void)measure;
    return fmin(fmax(36, 1.5 * spec->ladder.levels), MAX_LEVELS);
}

static const Dial dials[] = {
    [AXIS_SIZE] = {read_size, write_size, far_size},
    [AXIS_SIGMA] = {read_sigma, write_sigma, far_sigma},
    [AXIS_BETA] = {read_beta, write_beta, far_beta},
    [AXIS_LEVELS] = {read_levels, write_levels, far_levels},
};

/* False where the settings' check refuses the point. */
static bool move_to(Spec *moved, const Spec *spec, ScalingAxis axis, double x)
{
    Error unused;
    *moved = *spec;
    moved->walkers = 1;
    dials[axis].write(moved, x);
    return spec_resolve_again(moved, &unused);
}

static bool is_quick(const Chain *chain, ScalingMeasure measure)
{
    return measure == MEASURE_CONDUCTANCE ? !cut_obstacle(chain, SHARE_OF_REACH)
                                          : mesh_is_quick(chain);
}

/* The last point: as far as the effect needs, or else as far as is allowed and quick. */
static double find_end(const Scaling *scaling, const Spec *spec, Chain *sketch)
{
    const bool grows = scaling->axis == AXIS_SIZE || scaling->axis == AXIS_LEVELS;
    double end = dials[scaling->axis].far(spec, scaling->measure);
    while (end > (grows ? 4 : scaling->here)) {
        Spec far;
        if (move_to(&far, spec, scaling->axis, end)) {
            chain_sketch(sketch, &far);
            if (!grows || is_quick(sketch, scaling->measure))
                break;
        }
        /* Stop on the chain's own settings on the way down. */
        end = end > scaling->here ? fmax(0.8 * end, scaling->here) : 0.8 * end;
    }
    return end;
}

/* With a ladder, the hottest level alone gives S a polynomial conductance if its law is flat across
 * the rim. Heat alone does not do that where the transition is of first order. */
static Growth ladder_growth(const Scaling *scaling, const Chain *chain, Nats barrier)
{
    const Level hottest = chain->ladder.level[0];
    const Spec *spec = &chain->spec;
    if (scaling->axis != AXIS_SIZE || scaling->measure != MEASURE_CONDUCTANCE || hottest.t > 0 ||
        !spec->scheme->wanders || spec->ladder.weights == WEIGHTS_EQUAL || !chain->move->local)
        return GROWTH_UNKNOWN;
    if (hottest.d == 1 || !spec->model.n || spec->model.q == 2)
        return GROWTH_POWER;
    return spec->ladder.dampening == DAMPENING_NONE && barrier > 0 &&
                   fabs(spec->model.beta / spec->model.critical_beta - 1) < 1e-3
               ? GROWTH_EXPONENTIAL
               : GROWTH_UNKNOWN;
}

static double exponent_unit(const Scaling *scaling)
{
    return scaling->axis == AXIS_SIGMA ? 2 : 1;
}

static void predict(Scaling *scaling, const Spec *spec, Chain *sketch)
{
    Nats barrier[2];
    double x[2];
    for (int i = 0; i < 2; i++) {
        Spec moved;
        if (!move_to(&moved, spec, scaling->axis, scaling->end * (1 - (1.0 - i) / SCALING_POINTS)))
            return;
        chain_sketch(sketch, &moved);
        barrier[i] = barrier_height(sketch, scaling->measure);
        x[i] = dials[scaling->axis].read(&moved);
    }
    const double slope = exponent_unit(scaling) * (barrier[1] - barrier[0]) / (x[1] - x[0]);
    if (spec->scheme->laddered)
        scaling->predicted.growth = ladder_growth(scaling, sketch, barrier[1]);
    else if (slope > 1e-9 && scaling->axis != AXIS_LEVELS)
        scaling->predicted = (GrowthLaw){GROWTH_EXPONENTIAL, slope};
    if (scaling->axis == AXIS_SIGMA)
        scaling->paper_exponent =
            scaling->predicted.exponent *
            (4 + mixture_of(&spec->model)->step * mixture_of(&spec->model)->step) / 4;
}

static void begin(Scaling *scaling, const Spec *spec, ScalingAxis axis, ScalingMeasure measure)
{
    const bool has_sigma = spec->model.type == &mixture_model;
    const bool is_line = !has_sigma && (!spec->model.n || spec->model.q == 2);
    /* The mixture's size is its sharpness. */
    const bool by_size = axis == AXIS_AUTOMATIC || axis == AXIS_SIZE || axis == AXIS_SIGMA;
    *scaling = (Scaling){.axis = !by_size    ? axis
                                 : has_sigma ? AXIS_SIGMA
                                             : AXIS_SIZE,
                         .measure = measure   ? measure
                                    : is_line ? MEASURE_RELAXATION
                                              : MEASURE_CONDUCTANCE,
                         .fitted.exponent = NAN,
                         .predicted.exponent = NAN,
                         .paper_exponent = NAN};
    scaling->here = dials[scaling->axis].read(spec);
    Chain *sketch = allocate(1, sizeof *sketch);
    scaling->end = find_end(scaling, spec, sketch);
    predict(scaling, spec, sketch);
    free(sketch);
}

/* The a of a·x + b·ln x + c, so that a power in front does not bias it. */
static double fit_rate(const double *x, const double *y, size_t count)
{
    double design[FITTED_POINTS][3], fitted[3], covariance[9], misfit;
    for (size_t i = 0; i < count; i++) {
        design[i][0] = x[i];
        design[i][1] = log(x[i]);
        design[i][2] = 1;
    }
    gsl_matrix_view terms = gsl_matrix_view_array(design[0], count, 3);
    gsl_matrix_view spread = gsl_matrix_view_array(covariance, 3, 3);
    gsl_vector_const_view values = gsl_vector_const_view_array(y, count);
    gsl_vector_view result = gsl_vector_view_array(fitted, 3);
    gsl_multifit_linear_workspace *workspace = gsl_multifit_linear_alloc(count, 3);
    gsl_multifit_linear(&terms.matrix, &values.vector, &result.vector, &spread.matrix, &misfit,
                        workspace);
    gsl_multifit_linear_free(workspace);
    return fitted[0];
}

typedef struct {
    double slope, misfit;
} LineFit;

static LineFit fit_line(const double *x, const double *y, size_t count)
{
    LineFit line;
    double unused;
    gsl_fit_linear(x, 1, y, 1, count, &unused, &line.slope, &unused, &unused, &unused,
                   &line.misfit);
    return line;
}

/* The growth is whichever fits the later points better. Along β it is the slope at the end. */
static GrowthLaw fit(const Scaling *scaling)
{
    const int count = int_min(scaling->count, scaling->axis == AXIS_BETA ? 2 : FITTED_POINTS);
    double x[FITTED_POINTS], log_x[FITTED_POINTS], y[FITTED_POINTS];
    for (int i = 0; i < count; i++) {
        x[i] = scaling->point[scaling->count - count + i].x;
        y[i] = scaling->point[scaling->count - count + i].log_time;
        log_x[i] = log(x[i]);
    }
    const LineFit straight = fit_line(x, y, (size_t)count),
                  power = fit_line(log_x, y, (size_t)count);
    if (scaling->axis == AXIS_BETA)
        return (GrowthLaw){GROWTH_EXPONENTIAL, straight.slope};
    if (straight.misfit >= power.misfit || straight.slope < 1e-12)
        return (GrowthLaw){GROWTH_POWER, fabs(power.slope) < 1e-9 ? 0 : power.slope};
    return (GrowthLaw){GROWTH_EXPONENTIAL, exponent_unit(scaling) * fit_rate(x, y, (size_t)count)};
}

void scaling_extend(Scaling *scaling, const Spec *spec, ScalingAxis axis, ScalingMeasure measure,
                    const Cancel *cancel)
{
    if (scaling->tried == 0)
        begin(scaling, spec, axis, measure);
    Spec moved;
    const bool allowed =
        move_to(&moved, spec, scaling->axis, scaling->end * ++scaling->tried / SCALING_POINTS);
    const double x = dials[scaling->axis].read(&moved);
    if (!allowed) {
        scaling->reason = "the settings are past a limit there";
    } else if (scaling->count == 0 || x > scaling->point[scaling->count - 1].x) {
        Solver *solver = solver_new(&moved, cancel);
        const Answer rate = solver_answer(
            solver, scaling->measure == MEASURE_RELAXATION ? QUANTITY_GAP : QUANTITY_CONDUCTANCE,
            0);
        solver_free(solver);
        scaling->point[scaling->count].x = x;
        scaling->point[scaling->count].log_time = -rate.log;
        scaling->count += !isnan(rate.log);
        scaling->reason = rate.value == 0 ? NEVER_LEAVES : rate.reason;
    }
    if (scaling->count >= LEAST_FITTED)
        scaling->fitted = fit(scaling);
    if (scaling->tried == SCALING_POINTS)
        scaling->progress = scaling->count ? PROGRESS_READY : PROGRESS_NONE;
}
