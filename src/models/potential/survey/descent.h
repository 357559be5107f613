/* The minima of a plane, wherever they lie. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_DESCENT_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_DESCENT_H

#include "ground.h"

#define GOLDEN_ANGLE 2.399963229728653

enum { MOST_MINIMA = 4 * MAX_WELLS };

typedef struct {
    const Ground *ground;
    int allowance; /* the values of V that descents may still take */
    int count;
    Landmark minimum[MOST_MINIMA]; /* an irregular one has no width until it is settled */
    double lowest;
    bool is_crowded;  /* they seem to go on for ever */
    Landmark runaway; /* where a descent began that had no end; else its width is 0 */
} Minima;

/* Goes down from a point, with steps of about `stride` at first. Returns whether it came to rest.
 */
bool descend(const Ground *ground, State *at, double stride, int *allowance);
/* The index of the minimum that a point descends to, which may be new; or NO_WELL. */
int minima_descend(Minima *minima, State from, double stride);
/* Whether one has no mass, and is irregular or one of too many. A descent may stall anywhere. */
bool minima_neglect(const Minima *minima, int index);
/* Descends from where the formula's own terms change, and from far around. */
void minima_seek(Minima *minima, const Ground *ground);

#endif
