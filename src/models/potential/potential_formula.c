/* From the typed text to V. */
#include "potential.h"

#include "metastab/base/text.h"

#include "models/potential/survey/survey.h"

#include <string.h>

static Expression *parse(const Potential *potential, Error *error)
{
    static const char *const inputs[MAX_REALS] = {"x", "y"};
    const Variable constants[] = {{"h", potential->field}, {"sigma", potential->sigma}};
    const Vocabulary vocabulary = {inputs, MAX_REALS, {constants, LENGTH(constants)}};
    return expression_parse(potential->formula, vocabulary, error);
}

bool potential_read_formula(Potential *potential, Error *error)
{
    Expression *typed = parse(potential, error);
    if (!typed)
        return false;
    potential->axes = expression_mentions(typed, "y") ? 2 : 1;
    potential->has_field = expression_mentions(typed, "h");
    potential->has_sigma = expression_mentions(typed, "sigma");
    const bool lacks_x = potential->axes == 2 && !expression_mentions(typed, "x");
    const bool is_condition = expression_is_condition(typed);
    expression_free(typed);
    if (is_condition && !potential->density)
        return error_refuse(error,
                            "it is a condition; for a flat target where that holds, set density");
    return !lacks_x || error_refuse(error, "it has y but no x; on a line the variable is x");
}

static void *build(const void *source)
{
    const Potential *potential = source;
    Expression *typed = parse(potential, &(Error){0});
    if (!potential->density)
        return typed;
    Expression *expression = expression_minus_log(typed);
    expression_free(typed);
    return expression;
}

static void discard(void *expression)
{
    expression_free(expression);
}

static const MemoKind expression_kind = {build, discard};

/* Equal texts are one pointer. */
static Digest formula_digest(const Potential *potential)
{
    const double numbers[] = {potential->has_field ? potential->field : 0,
                              potential->has_sigma ? potential->sigma : 0};
    const Digest digest = digest_add(potential->density != NULL, (const void *)&potential->formula,
                                     sizeof potential->formula);
    return digest_add(digest, numbers, sizeof numbers);
}

Digest potential_digest(const ModelSpec *spec)
{
    const Potential *potential = potential_of(spec);
    return digest_add(formula_digest(potential) + (Digest)potential->axes, potential->box,
                      sizeof potential->box);
}

const Expression *potential_expression(const ModelSpec *spec)
{
    return memo_borrow(&expression_kind, formula_digest(potential_of(spec)), potential_of(spec));
}

Ground potential_ground(const ModelSpec *spec)
{
    const Potential *potential = potential_of(spec);
    return (Ground){potential_expression(spec), potential->density, potential->axes, spec->beta,
                    .box = {potential->box[0], potential->box[1]}};
}

static bool is_in_range(const Potential *potential, const State *state)
{
    for (int k = 0; k < potential->axes; k++)
        if (!(state->real[k] >= potential->range[k].low &&
              state->real[k] <= potential->range[k].high))
            return false;
    return true;
}

double potential_value(const ModelSpec *spec, const State *state)
{
    const double value = is_in_range(potential_of(spec), state)
                             ? expression_value(potential_expression(spec), state->real)
                             : INFINITY;
    return isfinite(value) ? value : INFINITY;
}

double potential_gradient(const ModelSpec *spec, const State *state, double gradient[MAX_REALS])
{
    const double value = expression_gradient(potential_expression(spec), state->real, gradient);
    if (isfinite(value) && is_in_range(potential_of(spec), state))
        return value;
    memset(gradient, 0, MAX_REALS * sizeof *gradient);
    return INFINITY;
}
