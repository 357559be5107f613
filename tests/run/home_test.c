/* A typed S, against the same set written in C and against simulation. */
#include "tests/support/measured.h"
#include "tests/support/whole_chain.h"

#include "metastab/exact/theory.h"
#include "metastab/measure/measure.h"

#include <assert.h>
#include <gsl/gsl_linalg.h>

static bool leads(const State *state)
{
    return state->count[0] > state->count[1];
}

static bool is_even_or_last(const State *state)
{
    return (state->count[0] <= 3 && state->count[1] <= 3 && state->count[2] <= 3) ||
           state->count[2] == 5;
}

static bool is_magnetised(const State *state)
{
    return abs(state->count[1] - state->count[0]) >= 3;
}

static bool is_in_two_parts(const State *state)
{
    return state->x <= -2 || (state->x > 0 && state->x < 3);
}

static const struct {
    const char *settings;
    bool (*holds)(const State *state);
} cases[] = {
    {"--n 5 --beta 2.5 --field 0,0.1,0 --start 4,1,0 --home c1>c2", leads},
    {"--n 5 --beta 2 --move glauber --home largest<=0.6|s3==1", is_even_or_last},
    {"--n 5 --start ordered --restrict sorted --home s1>s2", leads},
    {"--q 4 --n 3 --start ordered --home c1>c2", leads},
    {"--n 4 --move swendsen-wang --start ordered --home c1>c2", leads},
    {"--model ising --n 10 --beta 1.1 --field 0.05 --home abs(m)>=0.3", is_magnetised},
    {"--model valley --left 4 --right 5 --start -3 --home x<=-2|0<x<3", is_in_two_parts},
};
static const char *const schemes[] = {"single", "tempering --levels 2", "swapping --levels 2"};

typedef struct {
    Probability mass, conductance;
    double wait;
} Figures;

/* From the whole matrix. The wait solves (I - P) w = 1 within S, and is 0 outside. */
static Figures enumerate(const Chain *chain, bool (*holds)(const State *state))
{
    const WholeChain whole = whole_chain(chain);
    assert(whole.sites > 0);
    const size_t nodes = (size_t)whole.nodes;
    gsl_matrix *matrix = gsl_matrix_calloc(nodes, nodes);
    gsl_vector *wait = gsl_vector_calloc(nodes);
    for (int node = 0; node < whole.nodes; node++)
        wait->data[node] = holds(&whole.site[site_on(&whole, node, whole.levels - 1)]);
    double all = 0, home = 0, flow = 0;
    for (int node = 0; node < whole.nodes; node++) {
        const double weight = exp(node_weight(&whole, node));
        double *row = gsl_matrix_ptr(matrix, (size_t)node, 0);
        all += weight;
        home += weight * wait->data[node];
        if (wait->data[node] > 0)
            whole_row(&whole, node, 0, row);
        for (int to = 0; to < whole.nodes; to++) {
            flow += weight * row[to] * (1 - wait->data[to]);
            row[to] = (to == node) - row[to];
        }
    }
    gsl_permutation *order = gsl_permutation_alloc(nodes);
    gsl_linalg_LU_decomp(matrix, order, &(int){0});
    gsl_linalg_LU_svx(matrix, order, wait);
    Ensemble *ensemble = ensemble_new(chain, 1, 0);
    const Figures figures = {home / all, flow / home, wait->data[node_of(&whole, ensemble, 0)]};
    ensemble_free(ensemble);
    gsl_permutation_free(order);
    gsl_vector_free(wait);
    gsl_matrix_free(matrix);
    return figures;
}

static json_t *escapes_of(const Spec *spec)
{
    const RunRequest request = {.steps = 100000, .until_escape = true, .threads = 1};
    return measure_run(spec, &request, NULL, &(Error){0});
}

static double field(const json_t *result, const char *name)
{
    return json_real_value(json_object_get(result, name));
}

TEST(exact_answers_and_escapes_match_the_whole_matrix)
{
    for (int i = 0; i < LENGTH(cases); i++)
        for (int k = 0; k < LENGTH(schemes); k++) {
            const Chain *chain =
                chain_of("%s --scheme %s --walkers 1000", cases[i].settings, schemes[k]);
            const Figures truth = enumerate(chain, cases[i].holds);
            const Spec *spec = &chain->spec;
            assert_close(theory_answer(spec, QUANTITY_HOME_MASS, 0).value, truth.mass, 1e-9);
            assert_close(theory_answer(spec, QUANTITY_CONDUCTANCE, 0).value, truth.conductance,
                         1e-9);
            assert_close(theory_answer(spec, QUANTITY_ESCAPE_TIME, 0).value, truth.wait, 1e-9);
            json_t *result = escapes_of(spec);
            assert_within(field(result, "escape_time"), truth.wait,
                          4.5 * field(result, "escape_time_stderr"));
            json_decref(result);
        }
}

TEST(the_census_counts_it_and_the_restriction_keeps_to_it)
{
    for (int i = 0; i < LENGTH(cases); i++)
        for (int walkers = 1; walkers <= 40; walkers += 39) {
            const Chain *chain = chain_of("%s", cases[i].settings);
            const Measured measured = measure(chain, walkers, 80000 / (Steps)walkers, 0);
            assert_within(measured.home_share, enumerate(chain, cases[i].holds).mass,
                          0.01 + 4.5 * measured.found.home_stderr);
            chain = chain_of("%s --restrict home --scheme tempering --levels 2", cases[i].settings);
            Ensemble *ensemble = ensemble_new(chain, walkers, 0);
            Count changes = 0;
            for (Steps step = 0; step < 100; step++) {
                changes += step_all(ensemble, step, step + 1).changes;
                for (int walker = 0; walker < walkers; walker++) {
                    const State now = ensemble_state(ensemble, walker, 0);
                    assert_true(cases[i].holds(&now));
                }
            }
            assert_true(changes > 0);
            ensemble_free(ensemble);
        }
}

/* The shares lie on the rim itself, at counts where rounding could tip them. */
TEST(the_usual_s_typed_out_gives_the_same_walks_and_answers)
{
    static const char *const pairs[][2] = {{"--n 30", "largest<=0.5"},
                                           {"--n 50 --start ordered", "s1>1/2"},
                                           {"--n 30 --restrict home", "max(c1,c2,c3)<=n/2"},
                                           {"--model ising --n 30 --beta 1.2", "m<0"},
                                           {"--model mixture --sigma 0.4", "x<0"}};
    for (int i = 0; i < LENGTH(pairs); i++) {
        const Spec usual = chain_of("%s --walkers 40", pairs[i][0])->spec;
        const Spec typed = chain_of("%s --walkers 40 --home %s", pairs[i][0], pairs[i][1])->spec;
        const RunRequest request = {.steps = 3000, .threads = 1};
        json_t *results[] = {measure_run(&usual, &request, NULL, &(Error){0}),
                             measure_run(&typed, &request, NULL, &(Error){0})};
        assert_within(field(results[0], "home_share"), field(results[1], "home_share"), 0);
        assert_within(field(results[0], "acceptance"), field(results[1], "acceptance"), 0);
        json_decref(results[0]);
        json_decref(results[1]);
        static const Quantity quantities[] = {QUANTITY_HOME_MASS, QUANTITY_CONDUCTANCE};
        for (int k = 0; k < LENGTH(quantities); k++)
            assert_close(theory_answer(&typed, quantities[k], 0).value,
                         theory_answer(&usual, quantities[k], 0).value, 1e-9);
    }
}

/* The mass of a normal law within one width of its mean is erf(1/√2). */
TEST(on_the_real_line_it_is_cut_by_the_first_coordinate)
{
    for (int dimensions = 1; dimensions <= 5; dimensions += 4) {
        const Chain *chain =
            chain_of("--model mixture --sigma 0.1 --dimensions %d --start -1 --home abs(x+1)<0.1",
                     dimensions);
        assert_close(theory_answer(&chain->spec, QUANTITY_HOME_MASS, 0).value, erf(M_SQRT1_2) / 2,
                     1e-6);
        assert_within(measure(chain, 64, 4000, 0).home_share, erf(M_SQRT1_2), 0.01);
    }
}

TEST(a_start_on_the_rim_is_on_the_side_that_the_condition_says)
{
    static const char *const rims[] = {"--start -1 --home x<=-1", "--start 0.3 --home x<=0.3",
                                       "--start -0.7 --home x>=-0.7"};
    for (int i = 0; i < LENGTH(rims); i++) {
        const Spec spec = chain_of("--model mixture --sigma 0.5 --walkers 2000 %s", rims[i])->spec;
        json_t *result = escapes_of(&spec);
        assert_within(field(result, "escape_time"),
                      theory_answer(&spec, QUANTITY_ESCAPE_TIME, 0).value,
                      4.5 * field(result, "escape_time_stderr"));
        json_decref(result);
    }
}

TEST(a_bad_s_is_refused_with_its_cause)
{
    static const char *const refused[][2] = {
        {"--home c1", "must be a condition"},
        {"--home c4>1", "column 1"},
        {"--home c1>n", "no state"},
        {"--home c1+c2+c3==n", "every state"},
        {"--n 100000 --home s1>2", "no state"},
        {"--n 100000 --home s1<0.5 --restrict home", "at most 5000000 states"},
        {"--home c1>n/2 --restrict home", "outside S"},
        {"--model ising --home m=0", "=="},
        {"--model potential --potential x^2+y^2 --home x>100", "no state"},
        {"--model potential --potential x^2+y^2 --home x^2>=0", "every state"},
        {"--model valley --home x>18", "home: "},
        {"--model valley --home 0.2<x<0.8", "home: "},
        {"--model mixture --home x^2>=0", "home: "},
    };
    for (int i = 0; i < LENGTH(refused); i++) {
        Spec spec;
        Error error = {0};
        assert_false(try_spec(&spec, refused[i][0], &error));
        assert_contains(error.message, refused[i][1]);
    }
    const Spec split = spec_of("--model ising --n 30 --home abs(m)>0.5 --restrict home");
    assert_contains(theory_answer(&split, QUANTITY_GAP, 0).reason, "in pieces");
    const Spec large = spec_of("--n 100000 --home s1<0.5");
    assert_contains(theory_answer(&large, QUANTITY_CONDUCTANCE, 0).reason, "typed S");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_answers_and_escapes_match_the_whole_matrix),
        cmocka_unit_test(the_census_counts_it_and_the_restriction_keeps_to_it),
        cmocka_unit_test(the_usual_s_typed_out_gives_the_same_walks_and_answers),
        cmocka_unit_test(on_the_real_line_it_is_cut_by_the_first_coordinate),
        cmocka_unit_test(a_start_on_the_rim_is_on_the_side_that_the_condition_says),
        cmocka_unit_test(a_bad_s_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
