/* The exact answers on a line, and Kramers' law. */
#include "tests/support/chains.h"

#include "metastab/exact/theory.h"

#include <float.h>

#define QUARTIC "--model potential --potential (x^2-1)^2 "

static Answer answer(const char *settings, Quantity quantity)
{
    const Spec spec = spec_of(settings);
    return theory_answer(&spec, quantity, 0);
}

/* The values are those of the chain on an even grid of 600 to 6,400 points, solved by a banded
 * elimination and extrapolated from a grid of half as many. */
TEST(the_cells_match_a_fine_grid)
{
    static const struct {
        const char *settings;
        double conductance, gap, escape_time;
    } cases[] = {
        /* mixture under MALA */
        {"--model mixture --sigma .25 --move mala --step 1.8", 2.12359e-05, 3.86025e-05, 49399.7},
        /* far start */
        {"--model mixture --sigma .25 --start -5 --home x<-2", 0.413639, 0.000390309, 32.0625},
        /* tempered MALA */
        {"--model mixture --sigma .25 --move mala --scheme tempering --ladder .3,1", 0.00232117,
         0.00343758, 510.468},
        /* tiny step */
        {"--model mixture --sigma .25 --step .02 --move mala", 2.13376e-06, 1.23857e-07,
         8.29769e+06},
        /* huge step */
        {"--model potential --potential (x^2-1)^2 --range -2,2 --beta 5 --scale .35 --step 300",
         0.00472321, 0.00708287, 251.339},
        /* 300 nats */
        {"--model potential --potential 3*(x^2-1)^2 --range -2,2 --beta 100 --scale .2",
         8.3692e-132, 4.069e-132, 3.02036e+131},
        /* cusps */
        {"--model potential --potential abs(abs(x)-1) --range -4,4 --beta 6 --scale .5 --move mala",
         0.000358299, 0.000474607, 3507.01},
        /* jumps and flats */
        {"--model potential --potential 3*(abs(x)<0.5)+(x>1) --range -2,2 --beta 1 --scale .2 "
         "--start -1 --home x<0",
         0.00260506, 0.00141099, 1140.1},
        /* a gap with no mass */
        {"--model potential --density (abs(x)>0.25)*exp(-x^2) --range -4,4 --beta 1 --scale .2 "
         "--start -1 --home x<0",
         0.00055537, 0.00108569, 1830.68},
        /* a start on a wall */
        {"--model potential --potential x --range 0,30 --beta 1 --scale .3 --start 0 --home x<5",
         0.000680568, 0.00933632, 4704.72},
        /* heavy tails */
        {"--model potential --density 1/(1+(x-4)^2)+1/(1+(x+4)^2) --range -200,200 --beta 1 "
         "--scale .7 --start -4 "
         "--home x<0",
         0.010634, 6.00412e-05, 303.89},
        /* fifty wells */
        {"--model potential --potential cos(2*pi*x)+x/10 --range 0,50 --beta 3 --scale .16 --start "
         "10.5 --home "
         "abs(x-11)<2 --move mala",
         0.000170217, 3.09849e-06, 18435.8},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Spec spec = spec_of(cases[i].settings);
        Solver *solver = solver_new(&spec, NULL);
        assert_close(solver_answer(solver, QUANTITY_CONDUCTANCE, 0).value, cases[i].conductance,
                     5e-4);
        assert_close(solver_answer(solver, QUANTITY_GAP, 0).value, cases[i].gap, 5e-4);
        assert_close(solver_answer(solver, QUANTITY_ESCAPE_TIME, 0).value, cases[i].escape_time,
                     5e-4);
        solver_free(solver);
    }
}

/* Far out a Cauchy walker diffuses with D = w²/2 and a drift of -2D/x. Its slowest mode is
 * sin kx - kx cos kx, which is level at the wall L for k = π/L, and has the rate D k². */
/* A jump from one room to the other has the chance ½ (φ(2) - 2 Q(2) - 2 φ(4) + 8 Q(4)). */
TEST(a_flat_room_keeps_its_walls)
{
    static const char *const rooms[] = {"abs(abs(x)-1)<0.5", "abs(abs(x)-1)<=0.5"};
    for (int i = 0; i < LENGTH(rooms); i++) {
        char line[100];
        snprintf(line, sizeof line, "--model potential --density %s", rooms[i]);
        assert_close(answer(line, QUANTITY_CONDUCTANCE).value, 0.0042382, 1e-4);
    }
}

TEST(rounding_in_a_formula_changes_no_answer)
{
    static const Quantity quantities[] = {QUANTITY_GAP, QUANTITY_ESCAPE_TIME,
                                          QUANTITY_KRAMERS_TIME};
    static const char *const blurred[] = {
        "--model potential --beta 8 --potential x^4-4000x^3+5999998x^2-3999996000x+999998000001",
        "--model potential --beta 8 --potential (x^2-1)^2+1e12"};
    for (int k = 0; k < LENGTH(quantities); k++)
        for (int i = 0; i < LENGTH(blurred); i++)
            assert_close(answer(blurred[i], quantities[k]).value,
                         answer(QUARTIC "--beta 8", quantities[k]).value,
                         quantities[k] == QUANTITY_KRAMERS_TIME ? 1e-2 : 3e-3);
    assert_true(answer("--model potential --density (1-cos(x))/x^2*exp(-x^2)", QUANTITY_GAP).value >
                0.1);
}

TEST(an_enormous_range_has_the_gap_of_its_tails)
{
    assert_close(
        answer("--model potential --density 1/(1+x^2) --range -1e11,1e11 --scale 1", QUANTITY_GAP)
            .value,
        pow(M_PI / 1e11, 2) / 2, 1e-3);
}

/* The rates are the least over a grid of the chance that a move is accepted. */
TEST(mala_sticks_and_the_escape_time_stays_sound)
{
    assert_true(
        answer(QUARTIC "--beta 8 --move mala --scale 1e3", QUANTITY_MIXING_TIME).past_a_double);
    const char *const mala = QUARTIC "--beta 8 --scale .35 --move mala --range";
    static const struct {
        const char *range;
        Nats log_gap;
    } cases[] = {{"-3,3", -34.95}, {"-6,6", -50824.72}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Spec *spec = &chain_of("%s %s", mala, cases[i].range)->spec;
        const Answer gap = theory_answer(spec, QUANTITY_GAP, 0);
        assert_within(gap.log, cases[i].log_gap, 0.01);
        assert_non_null(strstr(gap.remark, "sticks"));
        assert_close(theory_answer(spec, QUANTITY_ESCAPE_TIME, 0).value, 46400, 5e-4);
    }
    assert_null(theory_answer(&chain_of("%s -2,2", mala)->spec, QUANTITY_GAP, 0).remark);
    const char *const pole =
        "--model potential --density x^2*exp(-x^2) --range -4,4 --scale .3 --start -1 --move mala";
    assert_non_null(strstr(answer(pole, QUANTITY_GAP).reason, "no gap"));
    assert_close(answer(pole, QUANTITY_ESCAPE_TIME).value, 6546.9, 5e-4);
    assert_non_null(
        strstr(answer("--model mixture --move mala --step 2.5", QUANTITY_GAP).reason, "no gap"));
}

/* Where V has no slope along y, the chance of leaving a side of the box is that of the line, and
 * half of it at a corner. */
TEST(mala_sticks_on_a_plane_as_on_a_line)
{
    const Chain *line = chain_of(QUARTIC "--beta 8 --scale .35 --move mala --range -2.6,2.6");
    const Nats rate = line->model.type->exact->longest_hold(line, NULL).log_rate;
    const Chain *plane = chain_of("--model potential --potential (x^2-1)^2+0*y --beta 8 --scale "
                                  ".35 --move mala --range -2.6,2.6,-1,1");
    assert_true(rate < -20);
    assert_within(plane->model.type->exact->longest_hold(plane, NULL).log_rate, rate - M_LN2, 0.02);
}

TEST(the_escape_time_is_half_of_kramers_time)
{
    static const double ratios[] = {0.580, 0.568, 0.563};
    for (int i = 0; i < LENGTH(ratios); i++) {
        const Spec *spec = &chain_of(QUARTIC "--move mala --scale 0.1 --beta %d", 10 << i)->spec;
        const Answer law = theory_answer(spec, QUANTITY_KRAMERS_TIME, 0);
        assert_int_equal(law.provenance, ASYMPTOTIC);
        assert_close(law.value, 2 * M_PI / sqrt(8 * 4) * exp(10 << i) / 0.005, 1e-7);
        assert_within(theory_answer(spec, QUANTITY_ESCAPE_TIME, 0).value / law.value, ratios[i],
                      6e-4);
    }
    /* The middle well has two ways out, and small steps of Metropolis follow the same diffusion. */
    const char *const middle =
        "--model potential --potential cos(x) --range 0,6*pi --start 3*pi --beta 30 --scale 0.01";
    assert_close(answer(middle, QUANTITY_ESCAPE_TIME).value /
                     answer(middle, QUANTITY_KRAMERS_TIME).value,
                 0.5, 0.03);
}

/* The ring has wells at (±√1.5, 0) with curvatures 12 and 2, and saddles at (0, ±1), 1.25 above
 * them, with -2 and 8. */
TEST(kramers_time_counts_every_saddle_of_a_plane)
{
    const double one_way = 2 * M_PI / 2 * sqrt(2.0 * 8 / (12 * 2)) * exp(6 * 1.25) / 0.005;
    assert_close(answer("--model potential --potential (x^2+y^2-1)^2-x^2 --beta 6 --scale 0.1",
                        QUANTITY_KRAMERS_TIME)
                     .value,
                 one_way / 2, 1e-6);
    /* Ten leaps of a fifth are two steps long. */
    assert_close(answer(QUARTIC "--move hmc --leaps 10", QUANTITY_KRAMERS_TIME).value,
                 answer(QUARTIC "--step 2", QUANTITY_KRAMERS_TIME).value, 1e-6);
}

TEST(kramers_time_says_where_it_has_no_meaning)
{
    static const char *const cases[][2] = {
        {"--model potential --potential x^2", "one well"},
        {"--model potential --potential (abs(x)-1)^2", "pass"},
        {"--model potential --potential (x^4-1)^2", "pass"},
        {"--model potential --potential abs(x^2-1)", "well"},
        {QUARTIC "--scheme tempering", "ladder"},
        {"--model mixture", "potential"},
    };
    for (int i = 0; i < LENGTH(cases); i++)
        assert_non_null(strstr(answer(cases[i][0], QUANTITY_KRAMERS_TIME).reason, cases[i][1]));
}

/* Two large β give the true slope. The second and third leap their pass. */
TEST(the_barrier_is_the_slope_of_the_conductance)
{
    static const char *const cases[] = {QUARTIC "--move mala", QUARTIC "--step 4",
                                        "--model potential --potential (abs(x)-1)^2",
                                        "--model potential --potential (x^2-1)^2+x/4"};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Nats warm =
            theory_answer(&chain_of("%s --beta 80", cases[i])->spec, QUANTITY_CONDUCTANCE, 0).log;
        const Chain *cold = chain_of("%s --beta 100", cases[i]);
        const Nats slope = (warm - theory_answer(&cold->spec, QUANTITY_CONDUCTANCE, 0).log) / 20;
        assert_close(cold->model.type->exact->barrier(cold, MEASURE_CONDUCTANCE) / 100, slope,
                     0.01);
    }
}

/* With small steps the committor is the diffusion's: ∫ exp(βV) from the start's core, over the same
 * up to the other's. Here the cells are wider than the bins. */
TEST(the_committor_is_that_of_the_diffusion)
{
    const Chain *chain = chain_of(QUARTIC "--beta 3 --scale 0.01 --move mala");
    TheoryRequest request = {.chain_count = 1, .spec = {chain->spec}, .wants = {WANT_COMMITTOR}};
    Theory *theory = theory_new(OFFLINE);
    theory_request(theory, &request);
    const Field *field = &theory_results(theory)->chain[0].committor;
    Chart chart;
    chart_init(&chart, &chain->model);
    for (int bin = 0; bin < chart.bins; bin++) {
        const double place = chart.span.low + (bin + 0.5) * chart_bin_width(&chart);
        double below = 0, all = 0;
        for (int i = 0; i < 1400 && fabs(place) < 0.7; i++) {
            const double x = -0.7 + (i + 0.5) / 1000, resistance = exp(3 * pow(x * x - 1, 2));
            all += resistance;
            below += resistance * fmin(fmax((place - x) * 1000 + 0.5, 0), 1);
        }
        if (all > 0)
            assert_within(field->bin[bin], below / all, 2e-3);
    }
    theory_free(theory);
}

static bool is_home(const Chain *chain, double x)
{
    return chain->model.type->is_home(&chain->model, &(State){.x = x});
}

TEST(a_typed_s_is_right_to_the_last_digit)
{
    const Chain *chain = chain_of("--model mixture --home -1<=x<0.1|x>3");
    const double first[] = {-1, nextafter(3, 4)}, last = nextafter(0.1, 0);
    for (int i = 0; i < LENGTH(first); i++)
        assert_true(is_home(chain, first[i]) && !is_home(chain, nextafter(first[i], -DBL_MAX)));
    assert_true(is_home(chain, last) && !is_home(chain, 0.1) && is_home(chain, 1e300));
    assert_true(is_home(chain_of("--model mixture --home x<=0"), 0));
    assert_true(is_home(chain_of("--model mixture --home x<-1|(x-2)^2<1e-12"), 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_match_a_fine_grid),
        cmocka_unit_test(a_flat_room_keeps_its_walls),
        cmocka_unit_test(rounding_in_a_formula_changes_no_answer),
        cmocka_unit_test(an_enormous_range_has_the_gap_of_its_tails),
        cmocka_unit_test(mala_sticks_and_the_escape_time_stays_sound),
        cmocka_unit_test(mala_sticks_on_a_plane_as_on_a_line),
        cmocka_unit_test(the_escape_time_is_half_of_kramers_time),
        cmocka_unit_test(kramers_time_counts_every_saddle_of_a_plane),
        cmocka_unit_test(kramers_time_says_where_it_has_no_meaning),
        cmocka_unit_test(the_barrier_is_the_slope_of_the_conductance),
        cmocka_unit_test(the_committor_is_that_of_the_diffusion),
        cmocka_unit_test(a_typed_s_is_right_to_the_last_digit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
