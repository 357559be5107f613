/* A typed S, as a condition on a state's coordinates. */
#ifndef METASTAB_CORE_HOME_H
#define METASTAB_CORE_HOME_H

#include "metastab/core/model.h"
#include "metastab/expression/expression.h"

enum { MOST_HOME_DEFINITIONS = MAX_WHOLES + 3 };

/* What a condition may name, besides the n and q of a model that has them. It must be static. */
struct HomeWords {
    const char *const *coordinates; /* the whole ones first */
    const char *example;
    /* May be NULL: gives further names for formulas in those. The list comes zeroed. */
    void (*define)(const ModelSpec *spec, Definition definitions[MOST_HOME_DEFINITIONS]);
};

/* For `resolve`, once the coordinates are counted: refuses a `home` that is no condition. Where
 * one is typed, the functions below and at_typed_home of home_lanes.h then apply. */
bool home_read(ModelSpec *spec, const HomeWords *words, Error *error);

/* Refuses a condition whose values, or bounds on them, show that it never holds or never fails. */
bool home_check_truths(const ModelSpec *spec, Bounds truths, Error *error);

/* Borrowed; its inputs are the coordinates. */
const Expression *home_condition(const ModelSpec *spec);
bool home_holds(const ModelSpec *spec, const State *state);
/* Holds a Program that takes the coordinates as kernels have them: counts, or those of a plane. */
Memo *home_hold_program(const Model *model);

#endif
