#include "metastab/core/home.h"

#include "metastab/core/program.h"

#include <math.h>
#include <string.h>

static Expression *parse(const ModelSpec *spec, Error *error)
{
    const HomeWords *words = spec->home_words;
    const Variable sizes[] = {{"n", spec->n}, {"q", spec->q}};
    const Vocabulary vocabulary = {
        words->coordinates, spec->wholes + spec->reals, {sizes, spec->n ? LENGTH(sizes) : 0}};
    Definition definitions[MOST_HOME_DEFINITIONS] = {0};
    if (words->define)
        words->define(spec, definitions);
    return expression_parse_defining(spec->home, vocabulary, definitions, error);
}

bool home_read(ModelSpec *spec, const HomeWords *words, Error *error)
{
    if (!spec->home)
        return true;
    const int shape[] = {spec->id, spec->wholes, spec->reals, spec->n};
    spec->home_words = words;
    spec->home_digest =
        digest_add(digest_add(0, shape, sizeof shape), spec->home, strlen(spec->home));
    Expression *expression = parse(spec, error);
    const bool is_read =
        expression && (expression_is_condition(expression) ||
                       error_refuse(error, "it must be a condition, such as %s", words->example));
    expression_free(expression);
    return is_read || setting_blame("home", error);
}

static void *build_condition(const void *spec)
{
    return parse(spec, &(Error){0});
}

static void free_condition(void *condition)
{
    expression_free(condition);
}

const Expression *home_condition(const ModelSpec *spec)
{
    static const MemoKind kind = {build_condition, free_condition};
    return memo_borrow(&kind, spec->home_digest, spec);
}

bool home_holds(const ModelSpec *spec, const State *state)
{
    double point[MAX_WHOLES + MAX_REALS];
    state_coordinates(spec, state, point);
    return expression_value(home_condition(spec), point) > 0.5;
}

/* Floats serve if they agree at a scatter of points over the plane. Whole numbers often lie on the
 * rim itself, so for them no agreement is enough. */
static void *build_program(const void *source)
{
    enum { SAMPLES = 1024 };
    static const double strides[MAX_REALS] = {0.7548776662, 0.5698402910}; /* Roberts' sequence */
    static const double zero = 0;
    const Model *model = source;
    const int wholes = model->spec.wholes;
    ProgramPlan plan = {.unit = model->unit,
                        .factor = 1,
                        .sample_count = wholes ? 1 : SAMPLES,
                        .tolerance = wholes ? -1 : 0.5};
    double samples[MAX_REALS][SAMPLES];
    for (int k = 0; k < wholes; k++)
        plan.samples[k] = &zero;
    for (int axis = 0; axis < model->spec.reals; axis++) {
        const Interval span = model->plane[axis].span;
        for (int i = 0; i < SAMPLES; i++)
            samples[axis][i] = span.low + (span.high - span.low) * fmod((i + 1) * strides[axis], 1);
        plan.samples[wholes + axis] = samples[axis];
        plan.centre[wholes + axis] = model->centre[axis];
    }
    return program_compile(home_condition(&model->spec), &plan);
}

static void free_program(void *program)
{
    program_free(program);
}

Memo *home_hold_program(const Model *model)
{
    static const MemoKind kind = {build_program, free_program};
    const Digest key = digest_add(model->spec.home_digest, model->centre, sizeof model->centre);
    return memo_hold(&kind, digest_add(key, &model->unit, sizeof model->unit), model);
}
