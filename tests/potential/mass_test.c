/* The masses of typed targets, against closed forms. */
#include "potential_check.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_bessel.h>

#define ROOT_2PI sqrt(2 * M_PI)

typedef struct {
    const char *target;
    double mass;
} Known;

static void assert_masses(const Known *known, int count, double tolerance)
{
    for (; count-- > 0; known++) {
        const Model model = model_of("%s", known->target);
        const double mass = mass_of(&model, 1, REGION_ALL);
        if (!(fabs(mass / known->mass - 1) <= tolerance))
            fail_msg("%s has the mass %.12g, not %.12g", known->target, mass, known->mass);
    }
}

/* ∫ exp(-β(x² - 1)²) */
static double quartic_mass(double beta)
{
    return M_PI / 2 *
           (gsl_sf_bessel_Inu_scaled(0.25, beta / 2) * 2 +
            M_SQRT2 / M_PI * gsl_sf_bessel_Knu(0.25, beta / 2) * exp(-beta / 2));
}

TEST(a_line_has_its_mass_to_eight_digits)
{
    const Known known[] = {
        {"potential x^2/2", ROOT_2PI},
        {"potential double-well", quartic_mass(8)},
        {"potential 1000*(x^2-1)^2 --beta 0.05", quartic_mass(50)},
        {"potential x^4", 2 * tgamma(1.25)},
        {"potential x^4-4*x^3+6*x^2-4*x+1", 2 * tgamma(1.25)},
        {"potential abs(x-3) --beta 5", 0.4},
        {"potential sqrt(abs(x))", 4},
        {"potential max(abs(x)-1,0)^2", 2 + sqrt(M_PI)},
        {"potential x-ln(x)", 1},
        {"potential x --range 0,inf", 1},
        {"potential 0 --range -1,2", 3},
        {"potential cos(x) --range 0,100*pi", 100 * M_PI * gsl_sf_bessel_I0(1)},
        {"potential x^2-ln(cosh(2*x))", M_E * sqrt(M_PI)},
        {"potential x^2+5*(abs(x-1)<0.01)",
         sqrt(M_PI) * (1 + expm1(-5) * (erf(1.01) - erf(0.99)) / 2)},
        {"density 1/(1+x^2)", M_PI},
        {"density 1/(1+x^2)^2", M_PI / 2},
        {"density exp(-x)/sqrt(x)", sqrt(M_PI)},
        {"density exp(-ln(x)^2/2)/x", ROOT_2PI},
        {"density x^2*exp(-x^2)", sqrt(M_PI) / 2},
        {"density (x>0)*x^3/(exp(x)-1)", pow(M_PI, 4) / 15},
        {"density abs(abs(x)-2)<1", 4},
        {"density exp(-x^2/2)+100*exp(-(x-1e4)^2/2e-4)", 2 * ROOT_2PI},
    };
    assert_masses(known, LENGTH(known), 1e-8);
}

TEST(a_plane_has_its_mass_to_three_digits_and_more)
{
    const Known known[] = {
        {"potential x^2/2+(y-x^2)^2/0.08", 2 * M_PI * 0.2},
        {"potential channel", 8.1},
        {"potential (1-x)^2+100*(y-x^2)^2", M_PI / 10},
        {"potential ((x+y)^2/2-1)^2+1e4*(x-y)^2/2 --beta 3", quartic_mass(3) * sqrt(M_PI / 3e4)},
        {"potential (sqrt(x^2+y^2)-3)^2/2e-4", 6 * M_PI * 0.01 * ROOT_2PI},
        {"potential y^2/18+x^2*exp(-y)/2+y/2", 6 * M_PI},
        {"potential abs(x)+abs(y)", 4},
        {"potential x+y --range 0,inf", 1},
        {"density (x-1e6)^2+(y-5)^2<1", M_PI},
        {"density 1/(1+x^2+y^2)^1.5", 2 * M_PI},
        {"density exp(-hypot(x,y))/hypot(x,y)", 2 * M_PI},
        {"density exp(-(x^2+y^2)/2)+1e4*exp(-((x-300)^2+(y-40)^2)/2e-4)", 4 * M_PI},
    };
    assert_masses(known, LENGTH(known), 5e-4);
}

TEST(every_level_has_its_mass)
{
    const Model line = model_of("potential 1000*(x^2-1)^2 --range -30,30");
    const Model plane = model_of("potential 1000*((x^2-1)^2+y^2) --range -9,9,-30,30");
    for (int power = 0; power <= 5; power++) {
        const double t = pow(7, -power), beta = 1000 * t;
        assert_close(mass_of(&line, t, REGION_ALL), quartic_mass(beta), 1e-8);
        assert_close(mass_of(&plane, t, REGION_ALL), quartic_mass(beta) * sqrt(M_PI / beta), 5e-4);
        assert_close(share_of(&line, t, REGION_HOME), 0.5, 1e-8);
        assert_close(share_of(&plane, t, REGION_WELL + 1), 0.5, 5e-4);
    }
}

TEST(a_far_tail_has_digits_of_its_own)
{
    const Model line = model_of("potential x^2/2 --range -40,40 --home x<20");
    assert_within(potential_log_mass_away(&line, COLD_LEVEL),
                  log(ROOT_2PI * gsl_cdf_ugaussian_Q(20)), 1e-8);
    assert_close(exp(line.type->log_mass_within(&line, (Level){0.25, 0}, (Interval){1, 3})),
                 2 * ROOT_2PI * (gsl_cdf_ugaussian_P(1.5) - gsl_cdf_ugaussian_P(0.5)), 1e-8);
    const Model plane = model_of("potential (x^2+y^2)/2 --range -15,15 --home x^2+y^2<100");
    assert_within(potential_log_mass_away(&plane, COLD_LEVEL), log(2 * M_PI) - 50, 1e-3);
}

TEST(a_typed_s_on_a_plane_has_its_mass)
{
    const double quadrant = gsl_cdf_ugaussian_P(0.3) * gsl_cdf_ugaussian_P(0.2);
    const Known homes[] = {{"x^2+y^2<1", -expm1(-0.5)},
                           {"x+y<1", gsl_cdf_ugaussian_P(M_SQRT1_2)},
                           {"x<0.3&y>-0.2", quadrant},
                           {"(x-1)^2+y^2<1e-4 --start 1,0", 0.5e-4 * exp(-0.5)}};
    for (int i = 0; i < LENGTH(homes); i++) {
        const Model model = model_of("potential (x^2+y^2)/2 --home %s", homes[i].target);
        assert_close(share_of(&model, 1, REGION_HOME), homes[i].mass, 5e-4);
    }
    const Model kept = model_of("potential (x^2+y^2)/2 --home x<0.3&y>-0.2 --restrict home");
    assert_close(mass_of(&kept, 1, REGION_ALL), 2 * M_PI * quadrant, 5e-4);
    assert_true(potential_log_mass_away(&kept, COLD_LEVEL) == -INFINITY);
}

TEST(the_profile_of_a_plane_is_its_marginal)
{
    const Model model = model_of("potential (y^2-1)^2+(x-y^2/2)^2 --beta 20");
    assert_string_equal(model.order_name, "y");
    for (int i = -6; i <= 6; i++) {
        const double y = 0.21 * i;
        assert_within(model.type->profile(&model, COLD_LEVEL, y),
                      log(M_PI / 20) / 2 - 20 * pow(y * y - 1, 2), 1e-3);
    }
    const Model banana = model_of("potential x^2/2+(y-x^2)^2/0.08");
    assert_close(exp(banana.type->log_mass_below(&banana, 0.77)) / mass_of(&banana, 1, REGION_ALL),
                 gsl_cdf_ugaussian_P(0.77), 5e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_its_mass_to_eight_digits),
        cmocka_unit_test(a_plane_has_its_mass_to_three_digits_and_more),
        cmocka_unit_test(every_level_has_its_mass),
        cmocka_unit_test(a_far_tail_has_digits_of_its_own),
        cmocka_unit_test(a_typed_s_on_a_plane_has_its_mass),
        cmocka_unit_test(the_profile_of_a_plane_is_its_marginal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
