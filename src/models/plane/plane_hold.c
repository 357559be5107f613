/* Where on a plane MALA sticks for longest. The chance of leaving a point is summed on a grid that
 * closes in on the jumps that are likeliest to be accepted. */
#include "plane_walk.h"

#include "metastab/markov/vector.h"

#include "models/density/density.h"

#include <stdlib.h>

enum { PLACES = 13, ROUGH_SIDE = 14, FINE_SIDE = 160, MOST_ZOOMS = 24, REFINEMENTS = 8 };
#define WINDOW_DEPTH 12.0 /* nats below the likeliest jump */
#define WINDOW_MARGIN 2   /* cells */

typedef struct {
    const Chain *chain;
    PlaneBox box;
    int side; /* of the last grid */
} HoldProbe;

static Point grid_point(const PlaneBox *box, double across, double up)
{
    const Interval *axis = box->axis;
    return (Point){axis[0].low + across * (axis[0].high - axis[0].low),
                   axis[1].low + up * (axis[1].high - axis[1].low)};
}

static double box_area(const PlaneBox *box)
{
    return (box->axis[0].high - box->axis[0].low) * (box->axis[1].high - box->axis[1].low);
}

/* The flow from a point into a window, which then becomes the part that matters. */
static Nats sum_window(const HoldProbe *probe, const PlaneWalk *walk, const Foothold *from,
                       int side, PlaneBox *window)
{
    double *flow = vector_new(side * side), top = -INFINITY, sum = 0;
    for (int i = 0; i < side * side; i++) {
        const int index[] = {i % side, i / side};
        const Foothold to = plane_foothold(
            walk, grid_point(window, (index[0] + 0.5) / side, (index[1] + 0.5) / side));
        top = fmax(top, flow[i] = plane_flow(walk, from, &to, 0));
    }
    int least[] = {side, side}, most[] = {0, 0};
    for (int i = 0; i < side * side; i++) {
        const int index[] = {i % side, i / side};
        sum += flow[i] > top - 2 * WINDOW_DEPTH ? exp(flow[i] - top) : 0;
        for (int k = 0; k < MAX_REALS && flow[i] >= top - WINDOW_DEPTH; k++) {
            least[k] = int_min(least[k], index[k] - WINDOW_MARGIN);
            most[k] = int_max(most[k], index[k] + 1 + WINDOW_MARGIN);
        }
    }
    free(flow);
    const Nats total = top + log(sum * box_area(window) / (side * side));
    for (int k = 0; k < MAX_REALS; k++) {
        const double low = window->axis[k].low, cell = (window->axis[k].high - low) / side;
        window->axis[k] = (Interval){fmax(low + least[k] * cell, probe->box.axis[k].low),
                                     fmin(low + most[k] * cell, probe->box.axis[k].high)};
    }
    return total;
}

static Nats log_leaving(const void *context, int level, const State *at)
{
    const HoldProbe *probe = context;
    const PlaneWalk walk = plane_walk(probe->chain, level);
    const Foothold from = plane_foothold(&walk, (Point){at->real[0], at->real[1]});
    PlaneBox window = probe->box;
    Nats flow = NAN;
    for (int zoom = 0; zoom < MOST_ZOOMS; zoom++) {
        const double area = box_area(&window);
        flow = sum_window(probe, &walk, &from, probe->side, &window);
        if (box_area(&window) > 0.6 * area)
            break;
    }
    return flow > -INFINITY ? flow - from.height : NAN;
}

/* NAN where there is no mass, or where a jump to the proposal's mean fares well. */
static Holding holding_at(const HoldProbe *probe, Point place)
{
    const PlaneWalk walk = plane_walk(probe->chain, 0);
    const Foothold from = plane_foothold(&walk, place), to = plane_foothold(&walk, from.mean);
    const State at = state_at_point(place);
    const Nats ratio =
        to.height - from.height - point_separation(to.mean, place) / (2 * walk.width * walk.width);
    return ratio < -1 && from.height > -INFINITY
               ? density_holding(probe->chain, &at, log_leaving, probe)
               : (Holding){NAN, at};
}

/* Among the points of a square grid, in shares of the box. `centre` becomes the best. */
static Nats least_around(const HoldProbe *probe, double centre[MAX_REALS], double spacing, int side,
                         const Cancel *cancel)
{
    const double corner[] = {centre[0] - spacing * (side - 1) / 2,
                             centre[1] - spacing * (side - 1) / 2};
    Nats least = INFINITY;
    for (int i = 0; i < side * side && !cancelled(cancel); i++) {
        const int index[] = {i % side, i / side};
        double share[MAX_REALS];
        for (int k = 0; k < MAX_REALS; k++)
            share[k] = fmin(fmax(corner[k] + index[k] * spacing, 1e-12), 1 - 1e-12);
        const Nats rate = holding_at(probe, grid_point(&probe->box, share[0], share[1])).log_rate;
        if (rate < least) {
            least = rate;
            memcpy(centre, share, sizeof share);
        }
    }
    return least;
}

Holding plane_longest_hold(const Chain *chain, PlaneBox box, const Cancel *cancel)
{
    HoldProbe probe = {chain, box, ROUGH_SIDE};
    double best[] = {0.5, 0.5}, spacing = 1.0 / (PLACES - 1);
    if (!chain->move->proposal_mean || isinf(least_around(&probe, best, spacing, PLACES, cancel)))
        return (Holding){.log_rate = NAN};
    /* A coarser sum is too noisy to say which of two neighbours is the worse. */
    probe.side = FINE_SIDE / 4;
    for (int round = 0; round < REFINEMENTS; round++)
        least_around(&probe, best, spacing /= 2, 3, cancel);
    probe.side = FINE_SIDE;
    return holding_at(&probe, grid_point(&box, best[0], best[1]));
}
