/* Where the walkers begin. */
#ifndef METASTAB_CORE_START_H
#define METASTAB_CORE_START_H

#include "metastab/core/model.h"

#define SCATTERED "scattered"
/* Why an answer is missing. */
#define START_OUTSIDE "the start is outside S; set home to an S that holds it"

/* The state that a text stands for: a state's name, a well's, or numbers for the type's `place`. It
 * has mass, but the restriction may not admit it. */
bool model_read_state(const Model *model, const char *text, State *state, Error *error);

/* Puts a typed start in place of the usual one. model_init does so after the type's `init`; one
 * whose S follows the start calls it sooner, once it has wells, an energy and a `place`. For
 * scattered walkers that gives the peak of the usual start's well. */
void model_take_start(Model *model);

/* The states that walkers are dealt to in turn: the start or, if they are scattered, the peak of
 * each well that the restriction admits. Returns how many. */
int model_starts(const Model *model, State starts[MAX_WELLS]);

/* A state on the rim of S, if that or the start is typed, moved just far enough that a float leaves
 * it on its side. */
State model_clear_of_rim(const Model *model, const State *state);

#endif
