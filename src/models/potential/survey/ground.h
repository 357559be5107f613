/* V as a survey sees it, and its shape about one point. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_GROUND_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_GROUND_H

#include "models/potential/potential.h"

#define FARTHEST 1e30      /* nothing is looked for beyond it, so that a float holds any state */
#define MOST_BLUR 0.05     /* nats of rounding at a well */
#define BOTTOMLESS (-1e15) /* below it a double does not hold V to a nat */

typedef struct {
    const Expression *expression;
    bool is_density; /* it was typed as one */
    int axes;
    double beta;
    Interval box[MAX_REALS]; /* a side that is not typed lies at FARTHEST */
    bool has_start;          /* one is typed as a point, which the range must hold */
    State start;
} Ground;

static inline bool is_open(double side)
{
    return fabs(side) >= FARTHEST;
}

/* The middle of the box along an axis, or else its point nearest to 0. */
static inline double ground_middle(const Ground *ground, int axis)
{
    const Interval box = ground->box[axis];
    return is_open(box.low) || is_open(box.high) ? fmax(box.low, fmin(0, box.high))
                                                 : (box.low + box.high) / 2;
}

/* Each stage of a survey has an allowance of work, so that no formula takes long. This is how many
 * values of V, or with derivatives up to an order, one allowance buys: some 10 ms of them. */
int ground_allowance(const Ground *ground, int order);

bool ground_holds(const Ground *ground, const State *at); /* in its box */
/* V, or +infinity where there is no mass. */
double ground_height(const Ground *ground, const State *at);
/* The most by which rounding puts V off. */
double ground_rounding(const Ground *ground, const State *at);
/* The most by which V falls among a point's nearest neighbours, which doubles barely tell apart. */
double ground_noise(const Ground *ground, const State *at);
/* Whether a minimum of this depth is more than a ripple. */
bool is_deep_enough(const Ground *ground, const State *at, double depth);
/* Whether the mass about a point goes on so far along x, to either side. */
bool ground_reaches(const Ground *ground, const State *from, double distance);

static inline State state_moved(State from, const double direction[MAX_REALS], double distance)
{
    for (int k = 0; k < MAX_REALS; k++)
        from.real[k] += direction[k] * distance;
    return from;
}

static inline Interval interval_hull(Interval a, Interval b)
{
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static inline double state_distance(const State *a, const State *b)
{
    return hypot(a->real[0] - b->real[0], a->real[1] - b->real[1]);
}

/* The Hessian's eigenvalues, ascending, with their directions and V's slope along each. */
typedef struct {
    double curvature[MAX_REALS], slope[MAX_REALS];
    double direction[MAX_REALS][MAX_REALS];
} Bend;
Bend ground_bend(const Ground *ground, const State *at);

/* Its width is known only if it is regular. */
Landmark landmark_at(const Ground *ground, const State *at);
/* Newton's way to a regular point with so many falling directions, no farther off than `reach`. */
bool landmark_find(const Ground *ground, const State *near, double reach, int falling,
                   Landmark *found);
/* Gives an irregular well its width, and may move it a little way from a wall or a pole. */
void landmark_settle(const Ground *ground, Landmark *well, bool may_move);
/* The standard deviation along an axis of the Gaussian that fits a well. */
double landmark_spread(const Ground *ground, const Landmark *well, int axis);

#endif
