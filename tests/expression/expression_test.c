#include "formulas.h"

#include "tests/support/seed.h"

static double value_at(const char *text, double x, double y)
{
    Expression *expression = formula(text);
    const double value = expression_value(expression, (double[]){x, y});
    expression_free(expression);
    return value;
}

static Jet jet_of_density(const char *text, double x)
{
    Expression *density = formula(text), *potential = expression_minus_log(density);
    const Jet jet = expression_jet(potential, (double[]){x, 0});
    expression_free(potential);
    expression_free(density);
    return jet;
}

TEST(formulas_read_as_lecturers_write_them)
{
    const double x = 3, y = -2;
    // clang-format off
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"(x^2-1)^2 + h*x", 64.75}, {"V(x) = 2x", 6}, {"U=2(x−1)", 4}, {"(x-1)(x+1)", 8},
        {"x y", -6}, {"xy + 2πx", 6 * M_PI - 6}, {"x**2 + x² + x⁻¹", 18 + 1 / x}, {"x¹²", 531441},
        {"|x| + 2|y| + ||y|-5| + |x||y|", 16}, {"|2|x|-1|", 5}, {"√x·√(x+1)", 2 * sqrt(3)},
        {"e^(-x^2)", exp(-9)}, {"e^-x^2", exp(-9)}, {"xe^y", x * exp(y)}, {"-x^2", -9},
        {"2^x^2", 512}, {"2^-x*4", 0.5}, {"np.exp(x).*y.^2", 4 * exp(x)}, {"1e-3x", 0.003},
        {"x^2y", -18}, {"x^2/(2σ²)", 9.0 / 8}, {"1/2 x^2", 4.5}, {"½x² + ¼x", 5.25},
        {"1/sqrt(2pi) exp(-x^2/2)", exp(-4.5) / sqrt(2 * M_PI)}, {"X×Y", -6}, {"x % 2", 1},
        {"dnorm(x, 1, 2)", exp(-0.5) / sqrt(8 * M_PI)}, {"pnorm(y)", 0.022750131948179},
        {"sin 2x cos y", sin(6) * cos(y)}, {"sin^2 x + cos^2(x)", 1}, {"ln|y|", M_LN2},
        {"\\frac{1}{2}x^{2} \\cdot \\left(y\\right)", -9}, {"Exp[-x]", exp(-x)},
        {"lambda x, y: x*y", -6}, {"f <- function(x) x^2", 9}, {"@(x) x.^2;", 9},
        {"if(x<0, inf, x)", 3}, {"ifelse(y<0, 1, 2)", 1}, {"x<0 ? 1 : y<0 ? 2 : 3", 2},
        {"x if x<0 else y", -2}, {"if (x<0) 1 else 2", 2}, {"if x>0 then 1 else 2", 1},
        {"-1<x<1", 0}, {"4>x>2", 1}, {"y<-1", 1}, {"not x<0 and y<0", 1}, {"x<0 | y<0", 1},
        {"x<0||y>0", 0}, {"x>0 & y>0", 0}, {"|x|<1 | |y|≤2", 1}, {"x<2|y|", 1}, {"x ~= 3", 0},
        {"max(x, y, 5) + min(x, y) + floor(y/3)", 2}, {"x^2 + inf*(x>5)", 9},
        {"(y>0)*ln(y) + (y<0)*y", -2}, {"x +\n y", 1}, {"def V(x):\n    return x**2", 9},
        {"\\tfrac{1}{2}\\bigl(\\mathrm{e}^{x}\\bigr)", exp(x) / 2}, {"y \\le 0", 1}, {"x(2y)", -12},
        {"Γ(x+2) + factorial(x)", 30}, {"gamma(1/2)^2", M_PI}, {"lbeta(x, 2)", -log(12)},
        {"scipy.special.gammaln(1000x)", lgamma(3000)},
    };
    // clang-format on
    for (int i = 0; i < LENGTH(cases); i++)
        if (!(fabs(value_at(cases[i].text, x, y) - cases[i].value) <= 1e-13 * fabs(cases[i].value)))
            fail_msg("%s is %.17g", cases[i].text, value_at(cases[i].text, x, y));
}

TEST(refusals_name_the_cause_and_the_place)
{
    static const char *const cases[][3] = {
        {"x + 1/2x", "column 5, at '1/2x'", "divisor"},
        {"x^2/2 sigma^2", "column 3", "divisor"},
        {"sin x^2", "column 1", "argument of sin"},
        {"√2πx", "column 1", "argument of √"},
        {"e^2x", "column 1", "exponent"},
        {"0,5*x", "column 1", "decimal comma"},
        {"exp(-0,5*x^2)", "column 6", "decimal comma"},
        {"σ**2 + exq(x)", "column 8", "did you mean 'exp'"},
        {"π·sigm", "column 3", "did you mean 'sigma'"},
        {"ex(2)", "column 1", "unknown function 'ex'"},
        {"z^2", "column 1", "use x, y, h, sigma"},
        {"2*(x+1", "column 3", "never closed"},
        {"x+1)", "column 4", "never opened"},
        {"(x]", "column 1", "closed by ']'"},
        {"x +", "column 4, after 'x +'", "missing"},
        {"(x-1)2", "column 6", "sign"},
        {"y = x^2", "column 3", "=="},
        {"atan2(x)", "column 1", "takes 2 arguments, not 1"},
        {"x<0 ? 1", "column 5", "lacks its ':'"},
        {"x<0 or 1", "column 5", "conditions"},
        {"2 e-3", "column 1", "2e-3"},
        {"(1-x[0])**2 + x[1]**2", "column 4", "no index"},
        {"100*(x(2)-x(1)^2)^2", "column 6", "no index"},
        {"x[[1]]^2", "column 1", "no index"},
        {"\\sqrt[3]{x}", "column 2", "x^(1/3)"},
        {"x^4 + \\gamma x", "column 8", "in brackets"},
        {"def V(x):\n x = x-1\n return x*x", "column 1", "'def'"},
        {"digamma(x)", "column 1", "unknown function"},
        {"1½", "column 1", "1.5"},
        {"x\x1b[2J", "column 2", "\\x1b"},
        {" ", "", "empty"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Error error;
        assert_null(try_formula(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(it_knows_what_it_mentions)
{
    Expression *expression = formula("V(x, y) = 0*Y + σ"), *condition = formula("(x<0)*(h>0)");
    assert_true(expression_mentions(expression, "y") && expression_mentions(expression, "sigma"));
    assert_false(expression_mentions(expression, "x") || expression_mentions(expression, "h"));
    assert_true(expression_is_condition(condition) && !expression_is_condition(expression));
    expression_free(expression);
    expression_free(condition);
}

TEST(any_nesting_fits_in_the_limit)
{
    static const char *const nests[][2] = {{"(", ")"}, {"-", ""}, {"|", "|"}, {"x^", ""}};
    for (int i = 0; i < LENGTH(nests); i++) {
        char text[MAX_FORMULA_CHARACTERS + 2] = "";
        const size_t depth = 2 * (999 / (strlen(nests[i][0]) + strlen(nests[i][1])));
        for (size_t k = 0; k <= 2 * depth; k++)
            text_append(text, sizeof text, "%s", k == depth ? "x" : nests[i][k > depth]);
        assert_within(value_at(text, 1, 0), 1, 0);
        while (strlen(text) <= MAX_FORMULA_CHARACTERS)
            text_append(text, sizeof text, "0");
        Error error;
        assert_null(try_formula(text, &error));
        assert_contains(error.message, "2,000");
    }
}

TEST(densities_keep_their_digits_far_down)
{
    const struct {
        const char *text;
        double x, value, slope;
    } cases[] = {
        {"exp(-(x-100)^2) + exp(-(x+100)^2)", 0, 1e4 - M_LN2, 0},
        {"0.3dnorm(x,-2,0.01) + 0.7dnorm(x,2,0.01)", 1, 5e3 - log(70 / sqrt(2 * M_PI)), -1e4},
        {"x^2000 (1-x)^3000", 0.5, 5000 * M_LN2, 2000},
        {"exp(x^2)/(1+exp(2x^2))", 100, 1e4, 200},
        {"(x>0)*x*exp(-x)", 1e4, 1e4 - log(1e4), 1 - 1e-4},
        {"exp(-x) - exp(-2x)", 1e4, 1e4, 1},
        {"max(0, 1-x^2) + 2^-x", 1e4, 1e4 * M_LN2, M_LN2},
        {"1/gamma(x)", 1000, lgamma(1000), log(1000) - 1 / 2e3 - 1 / 12e6},
        {"1/cosh(x)^2", 5e3, 1e4 - 2 * M_LN2, 2},
        {"exp(-5000)*sqrt(exp(-x))", 1e4, 1e4, 0.5},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Jet jet = jet_of_density(cases[i].text, cases[i].x);
        assert_close(jet.value, cases[i].value, 1e-13);
        assert_close(jet.gradient[0], cases[i].slope, 1e-11);
    }
    assert_close(value_at("-log(exp(-x^2) + exp(-y^2))", 100, 200), 1e4, 1e-15);
    static const char *const negative[] = {"x*exp(-x^2)", "x^5", "exp(x)-1", "-exp(x)", "x^5.5"};
    for (int i = 0; i < LENGTH(negative); i++)
        assert_true(isnan(jet_of_density(negative[i], -100).value));
    assert_true(jet_of_density("(x>0)*sqrt(x)*exp(-x)", -1).value == INFINITY);
}

TEST(cusps_and_walls_leave_the_gradient_finite)
{
    static const char *const flat_at_0[] = {
        "abs(x)",         "sqrt(abs(x))",   "sqrt(x^2+y^2)",         "max(0,x-1)^0.5",
        "exp(-1/x^2)",    "inf*max(0,x-1)", "if(x>1, ln(x-1), y^2)", "1/(1+exp(1000-x))",
        "(x>1)*sqrt(-1)", "abs(x)^1.5",     "ln(1+x^2*exp(-x^2))"};
    for (int i = 0; i < LENGTH(flat_at_0); i++) {
        Expression *expression = formula(flat_at_0[i]);
        double gradient[2];
        assert_within(expression_gradient(expression, (double[]){0, 0}, gradient), 0, 0);
        assert_within(fabs(gradient[0]) + fabs(gradient[1]), 0, 0);
        expression_free(expression);
    }
}

/* Against central differences, extrapolated once. */
static void check_derivatives(const char *text, const double point[2])
{
    Expression *expression = formula(text);
    const Jet jet = expression_jet(expression, point);
    for (int k = 0; k < 2; k++) {
        static const double steps[] = {-2, -1, 1, 2}, weights[] = {1, -8, 8, -1};
        const double h = 1e-4;
        double found[3] = {0};
        for (int i = 0; i < LENGTH(steps); i++) {
            double near[] = {point[0], point[1]}, gradient[2];
            near[k] += steps[i] * h;
            expression_gradient(expression, near, gradient);
            const double values[] = {gradient[0], gradient[1], expression_value(expression, near)};
            for (int j = 0; j < 3; j++)
                found[j] += weights[i] * values[j] / (12 * h);
        }
        const double exact[] = {jet.hessian[k][0], jet.hessian[k][1], jet.gradient[k]};
        for (int j = 0; j < 3; j++)
            if (!(fabs(found[j] - exact[j]) <= 1e-5 * (1 + fabs(exact[j]))))
                fail_msg("%s at %g, %g: %g, not %g", text, point[0], point[1], exact[j], found[j]);
    }
    expression_free(expression);
}

TEST(derivatives_match_differences)
{
    static const char *const others[] = {
        "tan(xy)+asin(x)*acos(y)", "acosh(2+x)*atanh(y)", "atan2(x,y)+log10(x)+log2(y)",
        "log1p(x)*expm1(y)",       "ln(pnorm(x-30y))",    "ln(exp(3x)-exp(y))",
        "erfc(x/y)+min(x,y)^2",    "|x-y|^3+max(x,y)^2",  "gamma(xy)+lgamma(40x+y)",
    };
    for (int i = 0; i < LENGTH(others); i++)
        check_derivatives(others[i], (double[]){0.3, 0.6});
    check_derivatives(MULLER_BROWN, (double[]){0.3, 0.6});
    uint64_t random = seed_or(1);
    for (int i = 0; i < 300; i++) {
        char text[MAX_FORMULA_CHARACTERS] = "";
        append_random_formula(text, sizeof text, &random, 3, SMOOTH_PATTERNS);
        check_derivatives(text, (double[]){between(&random, -2, 2), between(&random, -2, 2)});
    }
}

/* A number is worked out just as it is typed, with no algebra. */
TEST(simplifying_keeps_the_value)
{
    uint64_t random = seed_or(1);
    for (int i = 0; i < 500; i++) {
        char text[MAX_FORMULA_CHARACTERS] = "";
        append_random_formula(text, sizeof text, &random, 3, SMOOTH_PATTERNS);
        const Variable at[] = {
            {"x", between(&random, -2, 2)}, {"y", between(&random, -2, 2)}, {"h", 0.25}};
        double plain;
        assert_true(formula_value(text, (Scope){at, LENGTH(at)}, &plain, &(Error){0}));
        assert_within(value_at(text, at[0].value, at[1].value), plain, 1e-11 * (1 + fabs(plain)));
    }
}

static bool within(Bounds bounds, double value)
{
    const double slack = isfinite(value) ? 1e-9 * (1 + fabs(value)) : 0;
    return isnan(value) || (bounds.least <= value + slack && value - slack <= bounds.most);
}

TEST(bounds_hold_the_samples_and_batches_match_points)
{
    enum { SAMPLES = 40 };
    uint64_t random = seed_or(1);
    for (int i = 0; i < 1500; i++) {
        char text[4 * MAX_FORMULA_CHARACTERS] = "";
        append_random_formula(text, sizeof text, &random, 1 + i % 3, LENGTH(patterns));
        Expression *expression = formula(text);
        Bounds box[2];
        double at[2][SAMPLES], values[SAMPLES];
        for (int k = 0; k < 2; k++) {
            box[k].least = between(&random, -3, 3);
            box[k].most = box[k].least + exp(between(&random, -5, 2));
            for (int j = 0; j < SAMPLES; j++)
                at[k][j] = between(&random, box[k].least, box[k].most);
        }
        expression_values(expression, (const double *[]){at[0], at[1]}, SAMPLES, values);
        const Bounds bounds = expression_bounds(expression, box);
        const Bounds slopes = expression_slope_bounds(expression, 0, box);
        for (int j = 0; j < SAMPLES; j++) {
            double gradient[2];
            const double value =
                expression_gradient(expression, (double[]){at[0][j], at[1][j]}, gradient);
            assert_true(value == values[j] || (isnan(value) && isnan(values[j])));
            if (!within(bounds, value) || (isfinite(value) && !within(slopes, gradient[0])))
                fail_msg("%s at %.17g, %.17g: %g in [%g, %g], slope %g in [%g, %g]", text, at[0][j],
                         at[1][j], value, bounds.least, bounds.most, gradient[0], slopes.least,
                         slopes.most);
        }
        expression_free(expression);
    }
}

TEST(bounds_are_close_enough_to_rule_out_a_half_line)
{
    Expression *expression = formula("-ln(exp(-(x-1)^2) + exp(-(x+1)^2))");
    const Bounds far = expression_bounds(expression, &(Bounds){101, INFINITY});
    const Bounds near = expression_bounds(expression, &(Bounds){-1e-6, 1e-6});
    assert_close(far.least, 1e4, 1e-12);
    assert_within(near.most - near.least, 0, 5e-6);
    expression_free(expression);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_read_as_lecturers_write_them),
        cmocka_unit_test(refusals_name_the_cause_and_the_place),
        cmocka_unit_test(it_knows_what_it_mentions),
        cmocka_unit_test(any_nesting_fits_in_the_limit),
        cmocka_unit_test(densities_keep_their_digits_far_down),
        cmocka_unit_test(cusps_and_walls_leave_the_gradient_finite),
        cmocka_unit_test(derivatives_match_differences),
        cmocka_unit_test(simplifying_keeps_the_value),
        cmocka_unit_test(bounds_hold_the_samples_and_batches_match_points),
        cmocka_unit_test(bounds_are_close_enough_to_rule_out_a_half_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
