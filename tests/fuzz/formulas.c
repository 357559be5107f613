/* A formula: it is refused with a reason, or else every way to work it out runs. */
#include "round_trip.h"

#include "metastab/core/program.h"

static void exercise(const Expression *expression)
{
    static ProgramRows rows = {.input = {{0.375F, -2, 0}, {1.25F, 0, 1e30F}}};
    const double point[] = {0.375, 1.25};
    const double value = expression_value(expression, point);
    double batched;
    expression_values(expression, (const double *[]){point, point + 1}, 1, &batched);
    const Jet jet = expression_jet(expression, point);
    require(isnan(value) ? isnan(batched) && isnan(jet.value)
                         : value == batched && value == jet.value,
            "the values differ", &(Error){0});
    const Bounds box[] = {{0, 1}, {-INFINITY, 2}}, bounds = expression_bounds(expression, box);
    require(!isnan(bounds.least) && !isnan(bounds.most), "a bound is no number", &(Error){0});
    expression_slope_bounds(expression, 1, box);
    const ProgramPlan plan = {{0}, 1, 1, 0, 2, {point, point + 1}, 1, 1e-3};
    Program *program = program_compile(expression, &plan);
    program_run_solo(program, &rows, 3);
    program_run_baseline(program, &rows, 3);
    program_free(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const inputs[] = {"x", "y"};
    static const Variable constants[] = {{"h", 0}, {"sigma", 0.5}};
    const Scope scope = {constants, LENGTH(constants)};
    char *text = strndup((const char *)bytes, size);
    Error error = {0};
    double number;
    require(formula_value(text, scope, &number, &error) ? isfinite(number) : *error.message,
            "no number and no reason", &error);
    error = (Error){0};
    Expression *expression = expression_parse(text, (Vocabulary){inputs, 2, scope}, &error);
    require(expression || *error.message, "no reason was given", &error);
    if (expression) {
        Expression *potential = expression_minus_log(expression);
        exercise(expression);
        exercise(potential);
        expression_free(potential);
    }
    expression_free(expression);
    free(text);
    return 0;
}
