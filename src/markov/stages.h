/* Time is cut into stages, each of which carries the law's excess over the stationary law further.
 * They count in strides, of one step or two. */
#ifndef METASTAB_MARKOV_STAGES_H
#define METASTAB_MARKOV_STAGES_H

#include "metastab/markov/evolution.h"

#include "krylov.h"

enum { MOST_STAGES = 600 };
#define LAST_STEP 1e303

typedef struct {
    double begin;
    double horizon; /* of its Krylov space; 0 if it is stepped through */
    double *origin;
    Probability distance; /* at its beginning */
    int low, size;        /* the states that its Krylov space covers */
    Krylov *krylov;       /* dropped when memory is short, and then rebuilt */
} Stage;

struct Evolution {
    double decay; /* -ln λ of the slowest mode, or less */
    const Network *network, *strider;
    Network *squared;
    int size, stride;
    bool is_line;
    Dissection *dissection; /* NULL where only stepping will do */
    double horizon;         /* for the next stage; 0 where it is no use trying */
    double stepping_left;
    double *mass, *holding, *stride_holding, *excess, *spare;
    int count; /* the last stage is open: it has only a beginning */
    Stage stage[MOST_STAGES];
};

static inline Stage *stages_open(Evolution *evolution)
{
    return &evolution->stage[evolution->count - 1];
}

/* Closes the open stage and opens the next. False if cancelled or out of reach. */
bool stages_advance(Evolution *evolution, const Cancel *cancel);
/* Sets the excess to that of some strides, and perhaps a step, into a stage. False if cancelled. */
bool stages_enter(Evolution *evolution, Stage *stage, double strides, bool and_step,
                  const Cancel *cancel);
/* Whether so many steps may be within reach. */
bool stages_can_cover(const Evolution *evolution, double steps);

#endif
