/* The moves on a continuum, against their definitions and a textbook loop on whole vectors. */
#include "tests/support/chains.h"

#include "metastab/base/numbers.h"

#include "models/density/density_lanes.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

static const char *const targets[] = {
    "--model mixture --sigma 0.7,0.4 --weights 1,2",
    "--model mixture --sigma 0.7,0.5 --dimensions 2",
    "--model mixture --sigma 0.6,0.8 --dimensions 7 --beta 1.3",
    "--model potential --potential (x^2-1)^2+x/4 --beta 1.5 --range -1.3,3 --scale 0.4",
    "--model potential --potential sqrt(abs(abs(x)-1))+x^2/4+(x>0)/2 --beta 2 --scale 0.6",
    ("--model potential --potential (x^2-1)^2+2*(y-x^2/2)^2+x/4 --range -2,2,-0.5,2.5 --scale 0.3 "
     "--home x+y<0"),
};

static double normal_log_chance(const Chain *chain, Level level, const State *from, const State *to)
{
    const Model *model = &chain->model;
    const double width = chain->move->proposal_width(chain, level), nudge = 1e-6 * width;
    const State given = chain->move->proposal_mean(chain, level, from);
    double sum = 0;
    for (int k = 0; k < model->spec.reals; k++) {
        State ahead = *from, behind = *from;
        ahead.real[k] += nudge;
        behind.real[k] -= nudge;
        const double slope =
            (model->type->energy(model, &ahead) - model->type->energy(model, &behind)) / 2 / nudge;
        const double mean = from->real[k] + width * width * level.t * slope / 2;
        assert_within(given.real[k], mean, 1e-5 * (width + fabs(mean - from->real[k])));
        sum -= pow((to->real[k] - mean) / width, 2) / 2;
    }
    return sum;
}

TEST(malas_ratio_is_that_of_metropolis_and_hastings)
{
    for (int i = 0; i < 2 * LENGTH(targets); i++) {
        const Chain *chain = chain_of(
            "%s --move mala --scheme tempering --ladder 0.3,1 --dampening entropy", targets[i / 2]);
        const Model *model = &chain->model;
        if (model->spec.folded_axes)
            continue;
        Ensemble *ensemble = ensemble_new(chain, i % 2 ? 20 : 1, 0);
        int checked = 0;
        for (Steps step = 0; step < 600; step++) {
            StepRecord record;
            ensemble_step(ensemble, 0, step, step + 1, &(Events){0}, &record);
            if (record.kind != STEP_PROPOSAL || record.log_ratio < -30 || step < 20)
                continue;
            const Level level = chain->ladder.level[record.level];
            assert_within(record.log_ratio,
                          model_log_weight(model, level, &record.to) -
                              model_log_weight(model, level, &record.from) +
                              normal_log_chance(chain, level, &record.to, &record.from) -
                              normal_log_chance(chain, level, &record.from, &record.to),
                          1e-3);
            checked++;
        }
        assert_true(checked > 100);
        ensemble_free(ensemble);
    }
}

/* A basin, and the side of its peak along each axis. */
static int part_of(const Model *model, const State *state)
{
    int part = model->type->basin(model, state);
    const State *peak = &model->wells[part].peak;
    for (int k = 0; k < MAX_REALS; k++)
        part = 2 * part + (state->real[k] > peak->real[k]);
    return part;
}

static void check_flows(const Chain *chain)
{
    enum { WALKERS = 4096, SETTLING = 200, PARTS = 8 };
    const Model *model = &chain->model;
    assert_int_equal(model->well_count, 2);
    Ensemble *ensemble = ensemble_new(chain, WALKERS, 0);
    step_all(ensemble, 0, SETTLING);
    int part[WALKERS], flow[PARTS][PARTS] = {0}, at_home = 0, moved = 0;
    for (int walker = 0; walker < WALKERS; walker++) {
        const State state = ensemble_state(ensemble, walker, 0);
        part[walker] = part_of(model, &state);
        at_home += model->type->is_home(model, &state);
    }
    assert_frequency(at_home, WALKERS,
                     exp(model->type->log_mass(model, COLD_LEVEL, REGION_HOME) -
                         model->type->log_mass(model, COLD_LEVEL, REGION_ALL)));
    for (Steps step = SETTLING; step < SETTLING + 20; step++) {
        step_all(ensemble, step, step + 1);
        for (int walker = 0; walker < WALKERS; walker++) {
            const State state = ensemble_state(ensemble, walker, 0);
            const int next = part_of(model, &state);
            flow[part[walker]][next]++;
            part[walker] = next;
        }
    }
    for (int a = 0; a < PARTS; a++)
        for (int b = 0; b < a; b++) {
            assert_frequency(flow[a][b], flow[a][b] + flow[b][a], 0.5);
            moved += flow[a][b];
        }
    assert_true(moved > WALKERS / 2);
    ensemble_free(ensemble);
}

TEST(at_rest_as_much_flows_one_way_as_the_other)
{
    static const char *const moves[] = {"metropolis --step 2.4", "mala --step 2",
                                        "hmc --step 4 --leaps 3"};
    for (int i = 0; i < LENGTH(targets); i++)
        for (int move = 0; move < LENGTH(moves); move++)
            check_flows(chain_of("%s --move %s", targets[i], moves[move]));
}

TEST(the_length_of_a_normal_vector_has_the_right_quantiles)
{
    static const int dimensions[] = {1, 2, 3, 10, 28, 333, 998};
    for (int i = 0; i < LENGTH(dimensions); i++) {
        ChiTable table;
        chi_table_fill(&table, dimensions[i]);
        for (int tenths = -69; tenths <= 69; tenths++) {
            const double normal = tenths / 10.0, length = chi_of(&table, (float)normal);
            const double least = fmax(length - 2e-5, 0), most = length + 2e-5;
            const double chance = gsl_cdf_ugaussian_P(normal);
            assert_true(gsl_cdf_chisq_P(least * least, dimensions[i]) <= chance);
            assert_true(gsl_cdf_chisq_P(most * most, dimensions[i]) >= chance);
        }
    }
}

enum { FULL_AXES = 6 };
static const double full_sigma[] = {0.7, 0.5};
#define FULL_TARGET "--model mixture --sigma 0.7,0.5 --dimensions 6"

static double full_log_density(const double *x, double *slope)
{
    double sum = 0;
    memset(slope, 0, FULL_AXES * sizeof *slope);
    for (int k = 0; k < 2; k++) {
        double offset[FULL_AXES], square = 0;
        for (int axis = 0; axis < FULL_AXES; axis++) {
            offset[axis] = ((axis ? 0 : 2 * k - 1) - x[axis]) / full_sigma[k];
            square += offset[axis] * offset[axis];
        }
        const double term = exp(-square / 2) / pow(full_sigma[k], FULL_AXES);
        for (int axis = 0; axis < FULL_AXES; axis++)
            slope[axis] += term * offset[axis] / full_sigma[k];
        sum += term;
    }
    for (int axis = 0; axis < FULL_AXES; axis++)
        slope[axis] /= sum;
    return log(sum);
}

/* Leapfrog; with no pull it is the random walk. */
static void full_step(gsl_rng *rng, double *x, double leap, int leaps, double pull)
{
    double y[FULL_AXES], momentum[FULL_AXES], slope[FULL_AXES];
    double gain = -full_log_density(x, slope), there = 0;
    for (int axis = 0; axis < FULL_AXES; axis++) {
        y[axis] = x[axis];
        momentum[axis] = gsl_ran_gaussian_ziggurat(rng, 1);
        gain += momentum[axis] * momentum[axis] / 2;
    }
    for (int i = 0; i < leaps; i++) {
        for (int axis = 0; axis < FULL_AXES; axis++)
            y[axis] += leap * (momentum[axis] += pull * leap * slope[axis] / 2);
        there = full_log_density(y, slope);
        for (int axis = 0; axis < FULL_AXES; axis++)
            momentum[axis] += pull * leap * slope[axis] / 2;
    }
    for (int axis = 0; axis < FULL_AXES; axis++)
        gain -= momentum[axis] * momentum[axis] / 2;
    if (gsl_rng_uniform(rng) < exp(gain + there))
        memcpy(x, y, sizeof y);
}

TEST(a_radius_moves_as_the_whole_vector_would)
{
    enum { WALKERS = 20000, STEPS = 3 };
    static const struct {
        const char *move;
        int leaps;
        double leap, pull;
    } moves[] = {{"metropolis", 1, 1, 0}, {"mala", 1, 1, 1}, {"hmc --leaps 4", 4, 0.2, 1}};
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < LENGTH(moves); i++) {
        Ensemble *ensemble = ensemble_new(
            chain_of(FULL_TARGET " --step 3 --start -0.5,0.8 --move %s", moves[i].move), WALKERS,
            0);
        step_all(ensemble, 0, STEPS);
        int folded[4] = {0}, full[4] = {0};
        for (int walker = 0; walker < WALKERS; walker++) {
            double x[FULL_AXES] = {-0.5, 0.8}, square = 0;
            for (int step = 0; step < STEPS; step++)
                full_step(rng, x, moves[i].leap * 3 * 0.5 / sqrt(FULL_AXES), moves[i].leaps,
                          moves[i].pull);
            for (int axis = 1; axis < FULL_AXES; axis++)
                square += x[axis] * x[axis];
            const State now = ensemble_state(ensemble, walker, 0);
            full[2 * (x[0] > -0.7) + (square > 1.3 * 1.3)]++;
            folded[2 * (now.x > -0.7) + (now.real[1] > 1.3)]++;
        }
        for (int part = 0; part < 4; part++)
            assert_frequency(folded[part], folded[part] + full[part], 0.5);
        ensemble_free(ensemble);
    }
    gsl_rng_free(rng);
}

/* At β = 1 the first coordinate has the law of the mixture on a line. */
TEST(the_masses_in_many_dimensions_are_those_of_the_first_coordinate)
{
    static const int dimensions[] = {2, 3, 4, 30, 1000};
    static const char *const widths[] = {"0.4", "0.4,0.39,0.4", "0.9,0.1,0.3", "0.01,0.02,0.5"};
    for (int i = 0; i < LENGTH(dimensions) * LENGTH(widths); i++) {
        const Chain *chain =
            chain_of("--model mixture --means -1,0,2 --weights 1,2,3 --sigma %s --dimensions %d",
                     widths[i % 4], dimensions[i / 4]);
        const Model *model = &chain->model;
        double sigma[MAX_LEVELS] = {0}, below = 0;
        const int count = spec_numbers(&chain->spec, setting_named("sigma"), sigma);
        for (int k = 0; k < 3; k++)
            below += (k + 1) / 6.0 * gsl_cdf_gaussian_P(-0.5 - (k - (k < 2)), sigma[k % count]);
        assert_within(model->type->log_mass(model, COLD_LEVEL, REGION_ALL), 0, 1e-6);
        assert_close(exp(model->type->log_mass(model, COLD_LEVEL, REGION_HOME)), below, 1e-6);
    }
}

/* Far apart, a heated component has the mass w^t σ^(d(1 - t)), and dampening leaves w^t. */
TEST(heat_drains_the_narrow_mode_and_dampening_does_not)
{
    const Model *model =
        &chain_of("--model mixture --sigma 0.02,0.01 --weights 1,3 --dimensions 30")->model;
    for (int dampened = 0; dampened < 2; dampened++) {
        Probability mass[MAX_WELLS];
        model_well_masses(model, (Level){0.4, dampened * 0.6}, mass);
        assert_close(mass[1] / mass[0], pow(3, 0.4) * (dampened ? 1 : pow(0.5, 30 * 0.6)), 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malas_ratio_is_that_of_metropolis_and_hastings),
        cmocka_unit_test(at_rest_as_much_flows_one_way_as_the_other),
        cmocka_unit_test(the_length_of_a_normal_vector_has_the_right_quantiles),
        cmocka_unit_test(a_radius_moves_as_the_whole_vector_would),
        cmocka_unit_test(the_masses_in_many_dimensions_are_those_of_the_first_coordinate),
        cmocka_unit_test(heat_drains_the_narrow_mode_and_dampening_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
