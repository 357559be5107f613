#include "formulas.h"

#include "metastab/core/ensemble.h"
#include "metastab/core/program.h"
#include "tests/support/seed.h"

static ProgramKernel *const kernels[KERNEL_VARIANTS] = {LIST_KERNELS(program_run)};
static ProgramRows rows;
static const ProgramPlan as_typed = {.unit = 1, .factor = 1};

static bool same(float a, float b)
{
    return a == b || (isnan(a) && isnan(b));
}

static float output(int row, int lane)
{
    return row ? rows.gradient[row - 1][lane] : rows.value[lane];
}

static void check_widths_agree(const Program *program, int outputs)
{
    float first[3][BLOCK_LANES];
    for (int variant = KERNEL_BASELINE; variant <= (int)kernel_best(); variant++) {
        kernels[variant](program, &rows, BLOCK_LANES);
        for (int i = 0; i < outputs * BLOCK_LANES; i++) {
            const int row = i / BLOCK_LANES, lane = i % BLOCK_LANES;
            if (variant == KERNEL_BASELINE)
                first[row][lane] = output(row, lane);
            assert_true(same(output(row, lane), first[row][lane]));
        }
    }
}

/* On the inputs in the rows, a miss may be `slack` times `floor` + the value's size. Returns the
 * program's length. */
static int check_against_doubles(const char *text, ProgramPlan plan, double slack, double floor)
{
    Expression *expression = formula(text);
    Program *program = program_compile(expression, &plan);
    check_widths_agree(program, 1 + plan.slopes);
    for (int variant = KERNEL_SOLO; variant <= KERNEL_BASELINE; variant++) {
        kernels[variant](program, &rows, BLOCK_LANES);
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            double at[2], exact[3];
            for (int k = 0; k < 2; k++)
                at[k] = plan.centre[k] + plan.unit * rows.input[k][lane];
            exact[0] = expression_gradient(expression, at, exact + 1);
            for (int row = 0; row <= plan.slopes; row++) {
                const float wanted = (float)(plan.factor * exact[row] * (row ? plan.unit : 1) +
                                             (row ? 0 : plan.offset));
                const float got = output(row, lane);
                if (!same(got, wanted) &&
                    !(isfinite(wanted) && fabsf(got - wanted) <= slack * (floor + fabsf(wanted))))
                    fail_msg("%s at %.9g, %.9g: output %d is %.9g, not %.9g", text, at[0], at[1],
                             row, got, wanted);
            }
        }
    }
    const int length = program_length(program);
    program_free(program);
    expression_free(expression);
    return length;
}

static void scatter(uint64_t *random, double reach)
{
    for (int i = 0; i < 2 * BLOCK_LANES; i++)
        rows.input[i % 2][i / 2] = (float)between(random, -reach, reach);
}

TEST(floats_follow_doubles)
{
    uint64_t random = seed_or(1);
    for (int i = 0; i < 300; i++) {
        char text[MAX_FORMULA_CHARACTERS] = "";
        append_random_formula(text, sizeof text, &random, 1 + i % 3, SMOOTH_PATTERNS);
        scatter(&random, 2);
        const ProgramPlan plan = {{0.3, -0.2}, 0.7, -1.5, 2, .slopes = i / 3 % 3};
        assert_true(check_against_doubles(text, plan, 1e-3, 1) > 0);
    }
}

TEST(functions_hold_over_the_whole_range)
{
    static const float values[BLOCK_LANES] = {
        0,     1e-40F, 1e-30F, 1e-6F, 0.01F, 0.2F,   0.26F, 0.5F,     1,         1.5F,   2,
        3,     7.25F,  40,     87,    100,   1e10F,  2e38F, INFINITY, -INFINITY, NAN,    -1e-6F,
        -0.2F, -0.5F,  -1,     -2,    -3,    -7.25F, -80,   -200,     -1e10F,    8388609};
    static const char *const texts[] = {
        "exp(x)",  "ln(x)",         "sqrt(x)",         "tanh(x)",   "sinh(x)",
        "cosh(x)", "floor(x)",      "sign(x)",         "abs(x)",    "erf(x)",
        "x^y",     "min(x,y)",      "max(x,y)",        "x<y",       "x>=y",
        "x==y",    "x>0 ? y : inf", "not x<0 and y<0", "x<0 or y<0"};
    memcpy(rows.input[0], values, sizeof values);
    for (int i = 0; i < LENGTH(texts); i++)
        for (int turn = 0; turn < (strchr(texts[i], 'y') ? BLOCK_LANES : 1); turn++) {
            for (int lane = 0; lane < BLOCK_LANES; lane++)
                rows.input[1][lane] = values[(lane + turn) % BLOCK_LANES];
            check_against_doubles(texts[i], as_typed, 2e-5, 1e-32);
        }
    uint64_t random = seed_or(1);
    for (int i = 0; i < 20; i++) {
        scatter(&random, 2);
        check_against_doubles("exp(x)", as_typed, 5e-7, 0);
        check_against_doubles("ln(x)", as_typed, 5e-7, 0);
        check_against_doubles("sin(x) + cos(y)", as_typed, 1e-6, 1);
        check_against_doubles("tanh(x)", as_typed, 2e-6, 0);
    }
}

TEST(common_potentials_are_a_few_instructions)
{
    uint64_t random = seed_or(1);
    scatter(&random, 1);
    const ProgramPlan sloped = {{0.1, 0.5}, 0.5, -6, 1, .slopes = 1};
    assert_int_equal(check_against_doubles("(x^2-1)^2", as_typed, 1e-6, 1), 2);
    assert_int_equal(check_against_doubles("(x^2-1)^2", sloped, 1e-5, 1), 3);
    assert_int_equal(check_against_doubles(MULLER_BROWN, as_typed, 1e-4, 1), 14);
}

TEST(floats_keep_their_digits_far_from_zero)
{
    const struct {
        const char *text;
        ProgramPlan plan;
    } cases[] = {
        {"((x-1e6)^2-1)^2 + cos(x)", {{1e6}, 1, 1, 0, .slopes = 1}},
        {"x>1e6+0.5 ? inf : min(x^1-1e6, y) + 1e9", {{1e6}, 1, 2, -2e9, .slopes = 2}},
        {"1e120*x^4 - 1e60*x*y", {{0}, 1e-30, 1, 0, .slopes = 2}},
        {"-ln(exp(-1e4-x^2) + exp(-1e4-(x-1)^2))", {{0}, 1, 1, -1e4, .slopes = 1}},
        {"-ln(dnorm(x,-200) + dnorm(x,200))", {{0}, 100, 1e-4, 0, .slopes = 0}},
    };
    uint64_t random = seed_or(1);
    scatter(&random, 2);
    for (int i = 0; i < LENGTH(cases); i++)
        assert_true(check_against_doubles(cases[i].text, cases[i].plan, 1e-5, 1) > 0);
}

TEST(doubles_step_in_where_floats_miss)
{
    static const double samples[] = {999.3, 1000.1, 1001.7};
    const ProgramPlan plan = {{1000}, 1, 1, 0, 1, {samples}, LENGTH(samples), 1e-3};
    uint64_t random = seed_or(1);
    scatter(&random, 2);
    assert_int_equal(check_against_doubles("x^4 - 4000x^3 + 6e6x^2 - 4e9x + 1e12", plan, 0, 0), 0);
    assert_true(check_against_doubles("(x-1000)^4", plan, 1e-6, 1) > 0);
}

TEST(fifty_wells_fit_in_the_rows)
{
    char text[MAX_FORMULA_CHARACTERS] = "-ln(0";
    for (int i = 0; i < 50; i++)
        text_append(text, sizeof text, "+exp(-(x-%d)^2-(y-%d)^2)", 3 * i, 7 * i % 50);
    text_append(text, sizeof text, ")");
    uint64_t random = seed_or(1);
    scatter(&random, 10);
    assert_true(check_against_doubles(text, as_typed, 1e-5, 1) > 0);
    assert_true(check_against_doubles(text, (ProgramPlan){{0}, 1, 1, .slopes = 2}, 1e-3, 1) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_follow_doubles),
        cmocka_unit_test(functions_hold_over_the_whole_range),
        cmocka_unit_test(common_potentials_are_a_few_instructions),
        cmocka_unit_test(floats_keep_their_digits_far_from_zero),
        cmocka_unit_test(doubles_step_in_where_floats_miss),
        cmocka_unit_test(fifty_wells_fit_in_the_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
