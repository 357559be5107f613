#include "metastab/base/formula.h"
#include "metastab/base/text.h"
#include "metastab/cli/commands.h"
#include "metastab/exact/solver.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FIELD_STATES = QUANTITY_COUNT, FIELD_COUNT };

static const Quantity usual_fields[] = {
    QUANTITY_HOME_MASS,       QUANTITY_CONDUCTANCE, QUANTITY_CHEEGER_BOUND, QUANTITY_GAP,
    QUANTITY_RELAXATION_TIME, QUANTITY_ESCAPE_TIME, QUANTITY_MIXING_TIME,   QUANTITY_DISTANCE,
};

typedef struct {
    int count;
    Quantity field[QUANTITY_COUNT];
    double at; /* NAN without --at */
} Questions;

static void ask(Questions *questions, Quantity quantity)
{
    for (int i = 0; i < questions->count; i++)
        if (questions->field[i] == quantity)
            return;
    questions->field[questions->count++] = quantity;
}

static bool read_only(Questions *questions, const char *typed, Error *error)
{
    const char *names[FIELD_COUNT] = {[FIELD_STATES] = "states"};
    memcpy(names, quantity_names, sizeof quantity_names);
    char text[1024], *items[4 * FIELD_COUNT];
    const int count = text_plain(text, sizeof text, typed, error)
                          ? formula_split(text, items, LENGTH(items), error)
                          : -1;
    for (int i = 0; i < count; i++) {
        const int field = text_choose(items[i], names, FIELD_COUNT, "field", error);
        if (field < 0)
            return false;
        if (field == QUANTITY_DISTANCE && isnan(questions->at))
            return error_refuse(error, "the distance needs a step, as in --at 1e6");
        if (field != FIELD_STATES)
            ask(questions, (Quantity)field);
    }
    return count > 0 || (count == 0 && error_refuse(error, "name a field, such as gap"));
}

static bool read_questions(Questions *questions, const Options *options, Error *error)
{
    *questions = (Questions){.at = NAN};
    if (!options_number(options, OPTION_AT, &questions->at, error))
        return false;
    if (questions->at < 0 || fabs(questions->at - round(questions->at)) > 1e-9 * questions->at)
        return error_refuse(error, "--at: a step is a whole number from 0 up, not %g",
                            questions->at);
    questions->at = round(questions->at);
    if (options->given[OPTION_ONLY])
        return read_only(questions, options->given[OPTION_ONLY], error) ||
               error_prefix(error, "--only: ");
    for (int i = 0; i < LENGTH(usual_fields); i++)
        ask(questions, usual_fields[i]);
    return true;
}

/* Counts are printed with all their digits. */
static void set_answer(json_t *result, const char *name, Answer answer, bool whole)
{
    if (whole && answer.value < 1e9)
        json_object_set_new(result, name, json_integer(llround(answer.value)));
    else
        result_set(result, name, answer.value, answer.reason);
    if (isnan(answer.value) && !isnan(answer.log)) {
        char log_name[64];
        snprintf(log_name, sizeof log_name, "log_%s", name);
        result_set(result, log_name, answer.log, NULL);
    }
}

static void set_quantity(json_t *result, Solver *solver, Quantity quantity, double at)
{
    const Answer answer = solver_answer(solver, quantity, at);
    const bool whole = quantity == QUANTITY_MIXING_TIME || quantity == QUANTITY_WELL_MIXING_TIME;
    set_answer(result, quantity_names[quantity], answer, whole);
}

/* What is known of a gap that is out of reach. */
static void set_stand_ins(json_t *result, Solver *solver)
{
    const Quantity stand_ins[] = {QUANTITY_CHEEGER_BOUND, QUANTITY_BARRIER};
    for (int i = 0; i < LENGTH(stand_ins); i++)
        if (solver_answer(solver, stand_ins[i], 0).progress == PROGRESS_READY)
            set_quantity(result, solver, stand_ins[i], 0);
}

bool measure_exact(const Spec *spec, const Options *options, const Cancel *cancel, json_t *result,
                   Error *error)
{
    Questions questions;
    if (!read_questions(&questions, options, error))
        return false;
    if (!result)
        return true;
    Solver *solver = solver_new(spec, cancel);
    if (!isnan(questions.at))
        result_set(result, "at", questions.at, NULL);
    set_answer(result, "states", solver_states(solver), true);
    for (int i = 0; i < questions.count && !cancelled(cancel); i++)
        if (questions.field[i] == QUANTITY_DISTANCE && isnan(questions.at))
            result_set(result, quantity_names[QUANTITY_DISTANCE], NAN, "give a step with --at");
        else
            set_quantity(result, solver, questions.field[i], questions.at);
    if (json_is_null(json_object_get(result, quantity_names[QUANTITY_GAP])))
        set_stand_ins(result, solver);
    solver_free(solver);
    return !cancelled(cancel) || error_fail(error, "interrupted");
}
