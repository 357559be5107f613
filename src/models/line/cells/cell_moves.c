/* The rates between a level's cells. One is the true stationary flow over the mass of the first
 * cell, so the masses and the conductance of a cut are right on any grid, and the rest converges as
 * the square of the cells' width.
 *
 * A walker that enters a cell leaves from anywhere in it. Where the cell is wide or steep, that
 * would add to its travel, so the flow is scaled by the true mean jump over the distance between
 * the cells' middles. The flux of a linear function is then exact, however wide they are. */
#include "cells.h"

#include "metastab/base/system.h"

#include <stdlib.h>

#define LONGEST_JUMP 38.0 /* proposal widths, past which a double holds 0 */
#define LINK_BEND 0.3
/* Of a cell before it is cut in pieces. */
#define WIDE_CELL 0.62    /* proposal widths */
#define STEEP_CELL 2.5    /* nats */
#define STUCK_DEPTH 680.0 /* -ln of a rate of leaving */
#define STUCK_RATE 1e-304

typedef struct {
    int site;
    int run; /* the same along one slope, on one side of the rim of S */
    bool wide, steep, stuck;
    Nats ease;    /* the flow's density on the easiest way through it */
    double reach; /* the least that it or any later cell proposes */
} CellTraits;

/* At least the flow's density on the best jump from a cell to a denser one. */
static Nats best_exit(const LineWalk *walk, const LineCell *cells, int count, int index)
{
    const LineCell *own = &cells[index];
    const double x = span_along(own->span, 0.5), drift = own->drift.c[0];
    const Nats height = own->log_density.c[0];
    Nats best = height - jump_cost(walk, drift);
    for (int i = 0; i < count && best < height - 2; i++) {
        const double jump = span_along(cells[i].span, 0.5) - x;
        const Nats forth = height - jump_cost(walk, jump - drift),
                   other = cells[i].log_density.c[0];
        if (forth > best && other > height)
            best = fmax(best, fmin(forth, other - jump_cost(walk, jump + cells[i].drift.c[0])));
    }
    return best;
}

static bool rises(const LineCell *cell)
{
    return cell->at_end[1] > cell->at_end[0];
}

/* The flow's density from a cell to the next, where they meet. */
static Nats ease_between(const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    const double gap = b->span.low - a->span.high;
    return fmin(a->at_end[1] - jump_cost(walk, gap - a->drift_at_end[1]),
                b->at_end[0] - jump_cost(walk, gap + b->drift_at_end[0]));
}

static void find_traits(const Sites *sites, const LineWalk *walk, const LineCell *cell, int count,
                        CellTraits *traits)
{
    const Model *model = &sites->chain->model;
    for (int i = count; i-- > 0;) {
        CellTraits *own = &traits[i];
        own->wide = sites->pieces * span_length(cell[i].span) > WIDE_CELL * walk->width;
        own->steep = sites->pieces * fabs(cell[i].at_end[1] - cell[i].at_end[0]) > STEEP_CELL &&
                     walk_log_ratio_at_mean(walk, span_along(cell[i].span, 0.5)) > -1;
        own->ease = best_exit(walk, cell, count, i);
        own->stuck = own->ease < cell[i].log_density.c[0] - STUCK_DEPTH;
        if (fabs(cell[i].drift.c[0]) < walk->width)
            own->ease += cell[i].top - cell[i].log_density.c[0];
        own->reach = cell[i].span.low + (own->stuck ? 0 : fmin(cell[i].drifts.low, 0)) -
                     LONGEST_JUMP * walk->width;
        if (i + 1 == count)
            continue;
        own->reach = fmin(own->reach, own[1].reach);
        const bool turns = rises(&cell[i]) != rises(&cell[i + 1]);
        own->run =
            own[1].run + (turns || model->type->is_home(model, &sites->state[own->site]) !=
                                       model->type->is_home(model, &sites->state[own[1].site]));
        if (turns || cell[i + 1].span.low > cell[i].span.high)
            own->ease = fmin(own->ease, ease_between(walk, &cell[i], &cell[i + 1]));
    }
}

static Nats link_flow(const LineWalk *walk, LineCell a, LineCell b, Nats least, bool scaled)
{
    const double origin = a.span.high;
    cell_measure_from(&a, origin);
    cell_measure_from(&b, origin);
    FlowSum sum = flow_sum_begin(walk, -INFINITY, fmin(a.top, b.top), NULL);
    sum.most_bend = LINK_BEND;
    sum.least = least + log(fmin(span_length(a.span), walk->width) *
                            fmin(span_length(b.span), walk->width) / walk->width);
    flow_sum_add(&sum, &a, &b);
    if (scaled)
        sum.flow = sum.moment / (span_along(b.span, 0.5) - span_along(a.span, 0.5));
    return flow_sum_log(&sum);
}

/* A jump is left out only where walking there is far likelier: the chain crosses between narrow
 * wells by long jumps. */
static void link_forward(Network *flows, const LineWalk *walk, const LineCell *cell,
                         const CellTraits *traits, int count)
{
    const double reach = cell->span.high + fmax(cell->drifts.high, 0) + LONGEST_JUMP * walk->width;
    Nats pass = traits->ease;
    for (int j = 1; j < count && (cell[j].span.low <= reach || traits[j].reach <= cell->span.high);
         j++) {
        const Nats least = fmin(pass, traits[j].ease) - NEGLIGIBLE_FLOW;
        pass = fmin(pass, traits[j].ease);
        if (traits[j].stuck || flow_density_bound(walk, cell, &cell[j]) < least)
            continue;
        const bool scaled =
            traits->wide || traits[j].wide ||
            (traits->run == traits[j].run && (rises(cell) ? traits->steep : traits[j].steep));
        const Nats flow = link_flow(walk, *cell, cell[j], least, scaled);
        if (flow > -INFINITY)
            network_link(flows, traits->site, traits[j].site, flow);
    }
}

/* A cell that is left more seldom than a double can say hangs from the nearest free one uphill, at
 * a rate that still counts as past a double. A mean time depends on its mass and not on that rate,
 * so the elimination stays sound. */
static void link_stuck(Network *flows, const LineCell *cell, const CellTraits *traits, int count,
                       int stuck, Nats mass)
{
    const int uphill = rises(&cell[stuck]) ? 1 : -1;
    for (int i = stuck; i >= 0 && i < count; i += uphill)
        if (!traits[i].stuck) {
            network_link(flows, traits[stuck].site, traits[i].site, mass + log(STUCK_RATE));
            return;
        }
}

/* The flows, each once, as logarithms in place of rates. */
static Network *forward_flows(const Sites *sites, int level, const Cancel *cancel)
{
    const LineWalk walk = walk_on(sites->chain, level);
    LineCell *cell = allocate((size_t)sites->count, sizeof *cell);
    CellTraits *traits = allocate((size_t)sites->count, sizeof *traits);
    int count = 0;
    for (int i = 0; i < sites->count; i++)
        if (sites_leads(sites, level, i)) {
            const int last = sites_after(sites, level, i) - 1;
            cell[count] = cell_on(&walk, (Interval){sites->cell[i].low, sites->cell[last].high});
            traits[count++].site = i;
        }
    find_traits(sites, &walk, cell, count, traits);
    Network *flows = network_new(sites->count, 0);
    for (int site = 0, i = 0; site < sites->count; site++) {
        network_begin_row(flows, site);
        if (i == count || traits[i].site != site || cancelled(cancel))
            continue;
        if (traits[i].stuck)
            link_stuck(flows, cell, traits, count, i, sites_joint_weight(sites, level, site));
        else
            link_forward(flows, &walk, cell + i, traits + i, count - i);
        i++;
    }
    free(traits);
    free(cell);
    return flows;
}

Network *cell_moves(const Sites *sites, int level, const Cancel *cancel)
{
    Network *forward = forward_flows(sites, level, cancel);
    Network *flows[] = {network_reversed(forward), forward};
    Network *moves = network_new(sites->count, 0);
    for (int i = 0; i < sites->count; i++) {
        network_begin_row(moves, i);
        const Nats weight = sites_joint_weight(sites, level, i);
        for (int way = 0; way < LENGTH(flows); way++)
            for (size_t link = flows[way]->first[i]; link < flows[way]->first[i + 1]; link++)
                network_link(moves, i, flows[way]->to[link], exp(flows[way]->rate[link] - weight));
    }
    network_free(flows[0]);
    network_free(flows[1]);
    return moves;
}
