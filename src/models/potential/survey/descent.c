#include "descent.h"

#include "ponds.h"

typedef struct {
    const Ground *ground;
    State at;
    double height;
    int taken; /* values of V */
} Descent;

static bool step_down(Descent *descent, const double direction[MAX_REALS], double distance)
{
    State to = state_moved(descent->at, direction, distance);
    for (int k = 0; k < MAX_REALS; k++)
        to.real[k] =
            fmax(descent->ground->box[k].low, fmin(to.real[k], descent->ground->box[k].high));
    const double height = ground_height(descent->ground, &to);
    descent->taken++;
    if (!(height < descent->height))
        return false;
    descent->at = to;
    descent->height = height;
    return true;
}

/* The stiff direction is taken again after the soft one, which leads out of a curved valley. */
static bool newton_step(Descent *descent, const Bend *bend, double stride)
{
    double step[MAX_REALS] = {0};
    for (int k = 0; k < MAX_REALS; k++) {
        const double length = fmin(fabs(bend->slope[k] / bend->curvature[k]), stride);
        for (int axis = 0; axis < MAX_REALS && bend->slope[k] != 0; axis++)
            step[axis] -= bend->direction[k][axis] * copysign(length, bend->slope[k]);
    }
    if (step_down(descent, step, 1)) {
        for (double more = 1;
             more * hypot(step[0], step[1]) < stride && step_down(descent, step, more);)
            more *= 2;
        return true;
    }
    const State beyond = state_moved(descent->at, step, 1);
    const Bend there = ground_bend(descent->ground, &beyond);
    for (int axis = 0; axis < MAX_REALS; axis++)
        step[axis] -= there.direction[1][axis] * there.slope[1] / there.curvature[1];
    return hypot(step[0], step[1]) < 2 * stride && step_down(descent, step, 1);
}

/* For cusps and walls: along the axes and the diagonals, or on odd rounds askew. */
static bool compass_step(Descent *descent, int round, double stride)
{
    for (int i = 0; i < 8; i++) {
        const double angle = M_PI_4 * i + (round % 2) * round * GOLDEN_ANGLE;
        double direction[MAX_REALS] = {cos(angle), sin(angle)};
        for (int k = 0; k < MAX_REALS; k++)
            direction[k] = fabs(direction[k]) < 1e-9 ? 0 : direction[k];
        if (step_down(descent, direction, stride))
            return true;
    }
    return false;
}

bool descend(const Ground *ground, State *at, double stride, int *allowance)
{
    enum { MOST_ROUNDS = 250, JET_COST = 6 };
    Descent descent = {ground, *at, ground_height(ground, at), 0};
    double least = 1e-10 * stride;
    int round = 0;
    for (; round < MOST_ROUNDS && stride > least && descent.height > BOTTOMLESS; round++) {
        const Bend bend = ground_bend(ground, &descent.at);
        descent.taken += JET_COST;
        const Nats left = ground->beta * (pow(bend.slope[0], 2) / bend.curvature[0] +
                                          pow(bend.slope[1], 2) / bend.curvature[1]);
        Landmark found;
        if (bend.curvature[0] > 0 && left < 1e-8 &&
            (left < 1e-24 || round % 8 == 0 || !newton_step(&descent, &bend, stride)) &&
            landmark_find(ground, &descent.at, 1e-2 / sqrt(ground->beta * bend.curvature[0]), 0,
                          &found)) {
            descent.at = found.at;
            break;
        }
        const State from = descent.at;
        if (newton_step(&descent, &bend, stride) || compass_step(&descent, round, stride))
            stride = fmax(2 * state_distance(&from, &descent.at), stride / 2);
        else
            stride /= 3;
        least = fmax(least, 1e-16 * (fabs(from.real[0]) + fabs(from.real[1])));
    }
    *at = descent.at;
    *allowance -= descent.taken;
    return round < MOST_ROUNDS;
}

static bool runs_away(const Landmark *minimum)
{
    return minimum->height < BOTTOMLESS ||
           state_distance(&minimum->at, &(State){0}) > FARTHEST / 1e6;
}

bool minima_neglect(const Minima *minima, int index)
{
    const Landmark *minimum = &minima->minimum[index];
    return (minima->is_crowded || !minimum->is_regular) &&
           minima->ground->beta * (minimum->height - minima->lowest) > MASSLESS_HEIGHT;
}

int minima_descend(Minima *minima, State from, double stride)
{
    const Ground *ground = minima->ground;
    State at = from;
    const bool rests = descend(ground, &at, stride, &minima->allowance);
    Landmark found = landmark_at(ground, &at);
    /* Where rounding blurs V, its slope still leads on to the bottom. */
    if (found.is_regular && landmark_find(ground, &at, found.width, 0, &found))
        at = found.at;
    if (runs_away(&found) && minima->runaway.width == 0)
        minima->runaway = (Landmark){from, ground_height(ground, &from), .width = 1};
    if (runs_away(&found) || isinf(found.height) || minima->count == MOST_MINIMA)
        return NO_WELL;
    if (found.curvature[0] < 0)
        found = (Landmark){at, .height = found.height};
    int regular = found.is_regular, massless = 0;
    for (int i = 0; i < minima->count; i++) {
        const Landmark *known = &minima->minimum[i];
        const double width =
            found.is_regular ? found.width : fmin(stride, known->width ? known->width : stride);
        if (state_distance(&known->at, &at) <= 1e-2 * width)
            return i;
        regular += known->is_regular;
        massless +=
            known->is_regular && ground->beta * (known->height - minima->lowest) > MASSLESS_HEIGHT;
    }
    minima->is_crowded |= regular > MAX_WELLS || massless > FEW_WELLS;
    minima->minimum[minima->count] = found;
    if (!found.is_regular && (minima_neglect(minima, minima->count) ||
                              (!rests && found.height > minima->lowest - 1 / ground->beta)))
        return NO_WELL;
    minima->lowest = fmin(minima->lowest, found.height);
    return minima->count++;
}
