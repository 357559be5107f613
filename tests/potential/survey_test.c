/* What is found of a typed target without help, and what is refused. */
#include "potential_check.h"

#include "metastab/base/text.h"

#include <gsl/gsl_cdf.h>

static void assert_wells_are_sound(const Model *model)
{
    assert_int_equal(model->pass_count, model->well_count - 1);
    for (int i = 0; i < model->well_count; i++) {
        const State *peak = &model->wells[i].peak;
        assert_true(isfinite(model->type->energy(model, peak)));
        assert_int_equal(model->type->basin(model, peak), i);
        assert_int_equal(model->type->core(model, peak), i);
    }
    assert_true(model->starts_home);
}

TEST(the_wells_of_a_zoo_are_counted)
{
    static const struct {
        const char *target;
        int wells;
    } zoo[] = {
        {"potential triple-well", 3},
        {"potential abs(abs(x)-1)", 2},
        {"potential max(abs(x)-1,0)", 1},
        {"potential cos(x) --range 0,100*pi", 50},
        {"potential cos(x) --range 0,200*pi", MAX_WELLS},
        {"potential abs(x)+2*sin(x)", 10}, /* those within 30 nats */
        {"potential min(x^2,(x-1e6)^2+100)", 2},
        {"potential (x^2-1)^2+1e-9*sin(1e6*x)", 2},
        {"potential x^2+5*(abs(x-1)<0.01)", 2},
        {"density exp(-x^2/200)+exp(-1e6*(x^2-4)^2)", 3},
        {"density (sin(x)/x)^2 --range -4*pi,4*pi", 7},
        {"density (1-cos(x))/x^2*exp(-x^2)", 1},
        {"density 1/sqrt(x*(1-x))", 2},
        {"density abs(x)>1&abs(x)<2", 2},
        {"potential x^4-4000x^3+5999998x^2-3999996000x+999998000001+y^2 --beta 8", 2},
        {"potential label-switching", 2},
        {"potential channel", 2},
        {"potential (x/3)^8+y^2*(1+400*exp(-4*x^2))/2", 2},
        {"potential (x^2+y^2-1)^2 --beta 20", 1},
        {"potential 10*abs(x-y)+x^2", 1},
        {"potential 0*x*y --range 0,1", 1},
        {"potential (x^2+y-11)^2+(x+y^2-7)^2 --beta 0.1", 4},
        {"potential cos(x)+cos(y) --range 0,14*pi", 49},
        {"density (x-2)^2+y^2<1|(x+2)^2+y^2<0.25", 2},
        {"density exp(-(x^2+y^2)/2)+1e4*exp(-((x-1)^2+(y-0.4)^2)/2e-4)", 2},
    };
    for (int i = 0; i < LENGTH(zoo); i++) {
        const Model model = model_of("%s", zoo[i].target);
        if (model.well_count != zoo[i].wells)
            fail_msg("%s has %d wells, not %d", zoo[i].target, model.well_count, zoo[i].wells);
        assert_wells_are_sound(&model);
    }
}

TEST(a_long_formula_keeps_its_fifty_wells)
{
    char formula[2000] = "0";
    for (int i = 0; i < 50; i++)
        text_append(formula, sizeof formula, "+exp(-(x-%d)^2/(2*0.1^2))", i);
    const Model model = model_of("density %s", formula);
    assert_int_equal(model.well_count, 50);
    assert_within(model.wells[37].peak.x, 37, 1e-9);
    assert_close(share_of(&model, 1, REGION_HOME), 0.02, 1e-7);
}

/* The places are those of Müller and Brown's paper. */
TEST(muller_brown_has_its_minima_and_saddles)
{
    static const double wells[][2] = {{-0.558, 1.442}, {-0.050, 0.467}, {0.623, 0.028}};
    static const double saddles[][2] = {{-0.822, 0.624}, {0.212, 0.293}};
    const Model model = model_of("potential muller-brown");
    assert_int_equal(model.well_count, 3);
    assert_wells_are_sound(&model);
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i < 3; i++)
            assert_within(model.wells[i].peak.real[k], wells[i][k], 1e-3);
        for (const WellPass *pass = model.passes; pass < model.passes + 2; pass++)
            assert_within(pass->at.real[k], saddles[pass->well[0] + pass->well[1] == 3][k], 1e-3);
    }
}

static Spec ladder_of(const char *target)
{
    char line[400];
    snprintf(line, sizeof line, "--model potential --scheme tempering --%s", target);
    return spec_of(line);
}

TEST(the_scale_and_the_hottest_level_follow_the_wells)
{
    static const struct {
        const char *target;
        double scale, hottest;
    } cases[] = {
        {"potential (x^2-1)^2 --beta 8", M_SQRT1_2 / 2, 1.0 / 8},
        {"potential 1e4*(x^2-1)^2", M_SQRT1_2 / 200, 1e-4},
        {"potential (x^2-1)^2+25*y^2 --beta 20", M_SQRT2 / 10, 1.0 / 20},
        {"density dnorm(x,0,1)+dnorm(x,100,0.01)", 0.01, 2.56e-6}, /* 16 proposals apart */
        {"potential (x^2-1)^2+50*y^2 --beta 20", 0.1, 0.032},      /* likewise */
        {"potential abs(abs(x)-1) --beta 4", 0.5, 1.0 / 4},        /* a width of 1/β */
        {"potential x^4", M_SQRT1_2, 0.5},
        {"density abs(abs(x)-5)<1", 1, 1.0 / 25}, /* a proposal reaches halfway */
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Spec spec = ladder_of(cases[i].target);
        assert_close(number_of(&spec, "scale", 0), cases[i].scale, 1e-6);
        assert_close(spec.ladder.hottest, cases[i].hottest, 1e-6);
    }
    /* Below ½ a Cauchy law has no mass but that of the range's far ends. */
    assert_true(ladder_of("density 1/(1+(x-10)^2)+1/(1+(x+10)^2)").ladder.hottest > 0.55);
}

TEST(the_range_holds_the_mass_and_the_picture_its_bulk)
{
    const Model normal = model_of("potential x^2/2"), cauchy = model_of("density 1/(1+x^2)");
    assert_true(2 * gsl_cdf_ugaussian_Q(potential_of(&normal.spec)->range[0].high) < 1e-12);
    assert_true(2 * gsl_cdf_cauchy_P(potential_of(&cauchy.spec)->range[0].low, 1) < 1e-12);
    assert_within(normal.order_range.high, 4, 1);
    assert_within(cauchy.order_range.high, 10, 5);
    const Model gamma = model_of("density x*exp(-x)"), far = model_of("potential x^2/2 --start 30");
    assert_within(potential_of(&gamma.spec)->range[0].low, 0, 1e-12);
    assert_true(far.start.x == 30);
    const Model waves = model_of("density ((1-cos(x))/x^2)^4");
    assert_true(potential_of(&waves.spec)->range[0].high > 50);
}

TEST(shifting_or_stretching_changes_nothing)
{
    static const double moved[][2] = {{0, 1}, {1e6, 1}, {0, 1e-6}, {-3e6, 1e6}};
    static const char *const shapes[] = {"(x^2-1)^2+x/5", "abs(abs(x)-1)+x/5",
                                         "(x^2-1)^2+2*(y-x^2/2)^2+x/4"};
    for (int shape = 0; shape < LENGTH(shapes); shape++) {
        double usual[5] = {0};
        for (int i = 0; i < LENGTH(moved); i++) {
            const double shift = moved[i][0], stretch = moved[i][1];
            char target[400] = "potential ";
            for (const char *at = shapes[shape]; *at; at++)
                if (*at == 'x' || *at == 'y')
                    text_append(target, sizeof target, "((%c-(%g))/%g)", *at, shift, stretch);
                else
                    text_append(target, sizeof target, "%c", *at);
            text_append(target, sizeof target, " --beta 5");
            const Spec spec = ladder_of(target);
            const Model model = model_of("%s", target);
            const double found[] = {share_of(&model, 1, REGION_HOME), spec.ladder.hottest,
                                    number_of(&spec, "scale", 0) / stretch,
                                    (model.start.x - shift) / stretch,
                                    (potential_of(&spec.model)->range[0].high - shift) / stretch};
            for (int k = 0; k < LENGTH(found); k++) {
                usual[k] = i ? usual[k] : found[k];
                assert_close(found[k], usual[k], 1e-5);
            }
        }
    }
}

TEST(a_target_with_no_law_is_refused_with_a_point)
{
    static const char *const cases[][3] = {
        {"potential x^3", "infinite", "-1e+09 at x = -1000"},
        {"potential -x^2", "infinite", "at x = 1000"},
        {"potential 0", "infinite", "0 at x = 1000"},
        {"potential -1000*exp(-x^2)", "infinite", "at x = 1000"},
        {"potential x^2-x^3/1000", "infinite", "at x = 10000"},
        {"potential x --range -inf,0", "infinite", "at x = -1000"},
        {"potential ln(abs(x))", "infinite", "at x = 1000"},
        {"potential ln(abs(x-1)) --range 0,3", "infinite", "at x = 1"},
        {"potential x^2-1/x^2", "without end", "at x = 0"},
        {"potential x^2+0.1*sin(1e6*x)", "too rough", "x = "},
        {"potential (x^2-1)^2+1e14", "rounding", "x = -1"},
        {"potential x^4-8000x^3+23999998x^2-31999992000x+15999992000001", "rounding", "x = 1999"},
        {"potential x^2 --range 1e9,inf", "rounding", "x = 1e+09"},
        {"potential x^4 --start 1e6", "start", "below 1e+15"},
        {"density 1/(1+abs(x))", "infinite", "0.000999 at x = 1000"},
        {"density 1/(1+abs(x))^1.1", "too far", "at x = 1000"},
        {"density -1-x^2", "no mass", "at x = 0"},
        {"potential x^2+0*y", "infinite", "at (0, 1000)"},
        {"potential (x-y)^2", "infinite", "at (1000, 1000)"},
        {"potential (y-x^2)^2", "infinite", "at ("},
        {"potential x^2*y^2", "infinite", "at (1000, 0)"},
        {"density 1/(1+x^2+y^2)", "infinite", "at (1000, 0)"},
        {"density exp(-x^2-y^2)/(x^2+y^2)", "without end", "at (0, 0)"},
        {"potential sqrt(-1-x^2-y^2)", "no mass", "at (0, 0)"},
        {"potential min(x^2,(x-1e9)^2)", "the limit", "x = "},
        {"potential muller-browne", "did you mean", "muller-brown"},
        {"potential y^2", "no x", ""},
        {"potential x<1", "condition", "density"},
        {"potential x^2 --range 2,1", "range", "upwards"},
        {"potential x^2 --range 0,1,0,1", "range", "two numbers"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        char line[200];
        Error error;
        snprintf(line, sizeof line, "--model potential --%s", cases[i][0]);
        if (try_spec(&(Spec){0}, line, &error))
            fail_msg("%s is accepted", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(a_range_is_read_as_people_write_it)
{
    static const char *const ranges[] = {"-2,2,0,1",          "[-2,2]x[0,1]", "[[-2,2],[0,1]]",
                                         "((-2,2),(0,1))",    "-2:2,0:1",     "-2..2,0..1",
                                         "-(1+1),(1)*(2),0,1"};
    for (int i = 0; i < LENGTH(ranges); i++) {
        const Model model = model_of("potential x^2+y^2 --range %s", ranges[i]);
        const Interval wanted[] = {{-2, 2}, {0, 1}};
        assert_memory_equal(potential_of(&model.spec)->range, wanted, sizeof wanted);
    }
}

TEST(h_and_sigma_bear_only_where_they_are_mentioned)
{
    const Spec plain = spec_of("--model potential"),
               channel = ladder_of("potential channel --sigma 0.2");
    assert_true(spec_uses(&plain, setting_named("field")) &&
                !spec_uses(&plain, setting_named("sigma")));
    assert_true(!spec_uses(&channel, setting_named("field")) &&
                number_of(&channel, "sigma", 0) == 0.2);
    const Model tilted = model_of("potential double-well --field 2");
    assert_int_equal(tilted.well_count, 1);
    assert_true(tilted.order_range.high > 1); /* where the other well was */
}

TEST(walkers_go_on_while_they_have_mass)
{
    const Model warm = model_of("potential double-well --beta 1"),
                cold = model_of("potential double-well --beta 90");
    const Model half = model_of("potential x-ln(x)"), plane = model_of("potential banana");
    assert_true(model_adopt(&cold, &warm, &(State){.x = 1.1}).x == 1.1);
    assert_within(model_adopt(&cold, &warm, &(State){.x = 2.4}).x, 1, 1e-9);
    assert_true(model_adopt(&half, &warm, &(State){.x = 0.5}).x == 0.5);
    assert_true(model_adopt(&half, &warm, &(State){.x = -0.5}).x == half.start.x);
    assert_true(model_adopt(&plane, &warm, &(State){.x = 0.5}).x == plane.start.x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wells_of_a_zoo_are_counted),
        cmocka_unit_test(a_long_formula_keeps_its_fifty_wells),
        cmocka_unit_test(muller_brown_has_its_minima_and_saddles),
        cmocka_unit_test(the_scale_and_the_hottest_level_follow_the_wells),
        cmocka_unit_test(the_range_holds_the_mass_and_the_picture_its_bulk),
        cmocka_unit_test(shifting_or_stretching_changes_nothing),
        cmocka_unit_test(a_target_with_no_law_is_refused_with_a_point),
        cmocka_unit_test(a_range_is_read_as_people_write_it),
        cmocka_unit_test(h_and_sigma_bear_only_where_they_are_mentioned),
        cmocka_unit_test(walkers_go_on_while_they_have_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
