#include "bin_shares.h"

#include "metastab/base/system.h"
#include "metastab/core/chart.h"
#include "metastab/markov/vector.h"

#include <float.h>

enum { EVENING_ROUNDS = 12 };
#define SMEAR_WIDTH 0.6     /* of a patch's side: such bells on a lattice add up evenly */
#define SMEAR_REACH 3.0     /* of those widths */
#define DEEPEST_SHARE 200.0 /* nats */

/* The target's weight on the part of a cell in a bin; the bins -1 and `bins` are all beyond. */
static Nats overlap_weight(const Chart *chart, const Model *model, Interval cell, int bin)
{
    const double width = chart_bin_width(chart);
    const double low = bin < 0 ? cell.low : fmax(cell.low, chart->span.low + bin * width);
    const double high =
        bin == chart->bins ? cell.high : fmin(cell.high, chart->span.low + (bin + 1) * width);
    return log(fmax(high - low, 0)) + model->type->profile(model, COLD_LEVEL, (low + high) / 2);
}

/* A cell's mass is spread over the bins that it overlaps, as the target is. Returns the next free
 * entry. */
static BinShare *spread_cell(const Chart *chart, const Model *model, Interval cell, int node,
                             BinShare *next)
{
    const double width = chart_bin_width(chart);
    if (cell.high <= chart->span.low || cell.low >= chart->span.high)
        return next;
    const int first = (int)fmax(floor((cell.low - chart->span.low) / width), -1);
    const int last = (int)fmin(floor((cell.high - chart->span.low) / width), chart->bins);
    Nats total = -INFINITY;
    for (int bin = first; bin <= last; bin++)
        total = log_add(total, overlap_weight(chart, model, cell, bin));
    for (int bin = int_max(first, 0); bin <= int_min(last, chart->bins - 1); bin++)
        *next++ = (BinShare){node, bin, exp(overlap_weight(chart, model, cell, bin) - total)};
    return next;
}

/* Of the columns or the rows of a plane's chart, those that a patch is smeared over. */
typedef struct {
    int first, last;
    double centre, width; /* in bins */
} Smear;

static Smear smear_along(Interval span, int bins, double at, double side)
{
    const double per_unit = bins / (span.high - span.low);
    const double centre = (at - span.low) * per_unit - 0.5;
    const double width = SMEAR_WIDTH * fmax(side * per_unit, 1);
    return (Smear){(int)fmin(fmax(ceil(centre - SMEAR_REACH * width), 0), bins),
                   (int)fmax(fmin(floor(centre + SMEAR_REACH * width), bins - 1), -1), centre,
                   width};
}

/* It falls smoothly to 0 at its reach. */
static double smear_weight(Smear smear, int bin)
{
    const double away = (bin - smear.centre) / smear.width;
    return fmax(exp(-away * away / 2) - exp(-SMEAR_REACH * SMEAR_REACH / 2), 0);
}

/* Shares in proportion to a bell about the patch times the target, not yet summing to 1. With no
 * `shares` it only counts them. */
static size_t smear_patch(const Mesh *mesh, const Chart *chart, const Nats *target, int node,
                          BinShare *shares)
{
    const State *state = mesh_state(mesh, node);
    const double side = mesh->sites->patch[mesh->site_of[node]].side;
    const Smear across = smear_along(chart->span, chart->side, state->real[0], side);
    const Smear up = smear_along(chart->rise, chart->side, state->real[1], side);
    size_t count = 0;
    Nats top = -INFINITY;
    for (int row = up.first; row <= up.last; row++)
        for (int column = across.first; column <= across.last; column++)
            top = fmax(top, target[row * chart->side + column]);
    for (int row = up.first; row <= up.last; row++)
        for (int column = across.first; column <= across.last; column++) {
            const int bin = row * chart->side + column;
            if (target[bin] > -INFINITY && shares)
                shares[count] = (BinShare){node, bin,
                                           smear_weight(across, column) * smear_weight(up, row) *
                                                   exp(fmax(target[bin] - top, -DEEPEST_SHARE)) +
                                               DBL_MIN};
            count += target[bin] > -INFINITY;
        }
    return count;
}

/* A patch off the chart gives it next to nothing, but still has a say in the bins at the edge. */
static void normalise_nodes(const Mesh *mesh, const Chart *chart, BinShare *shares)
{
    for (BinShare *first = shares, *end = shares; first->bin != NO_BIN; first = end) {
        double sum = 0;
        for (; end->bin != NO_BIN && end->node == first->node; end++)
            sum += end->share;
        const State *state = mesh_state(mesh, first->node);
        const bool shown = chart_bin_of(chart, &mesh->sites->chain->model, state) != NO_BIN;
        for (BinShare *in = first; in < end; in++)
            in->share = in->share / sum * (shown ? 1 : 1e-3);
    }
}

/* Patches of different sizes leave seams, so the shares are scaled, by bins and by nodes in turn
 * (Sinkhorn), towards those that turn the patches' masses into the target. */
static void even_out(const Mesh *mesh, const Chart *chart, const Nats *target, BinShare *shares,
                     size_t count)
{
    double *ratio = allocate(count, sizeof *ratio), *sum = vector_new(chart->bins);
    for (size_t i = 0; i < count; i++)
        ratio[i] = exp(fmin(mesh->network->log_mass[shares[i].node] - target[shares[i].bin], 300));
    for (int round = 0; round < EVENING_ROUNDS; round++) {
        memset(sum, 0, (size_t)chart->bins * sizeof *sum);
        for (size_t i = 0; i < count; i++)
            sum[shares[i].bin] += ratio[i] * shares[i].share;
        for (size_t i = 0; i < count; i++)
            shares[i].share /= sum[shares[i].bin] + 1e-6;
        normalise_nodes(mesh, chart, shares);
    }
    free(ratio);
    free(sum);
}

/* A new vector: about the logarithm of each bin's share of the whole chain's mass. */
static Nats *plane_target(const Mesh *mesh, const Chart *chart)
{
    const Chain *chain = mesh->sites->chain;
    const Model *model = &chain->model;
    const Nats scale = log((chart->span.high - chart->span.low) *
                           (chart->rise.high - chart->rise.low) / chart->bins) +
                       mesh->network->log_mass[mesh->network->start] -
                       sites_log_weight(mesh->sites, chain->ladder.count - 1, mesh->sites->start);
    Nats *target = vector_new(chart->bins);
    for (int bin = 0; bin < chart->bins; bin++) {
        const State state = chart->type->state_at(chart, model, chart_bin_centre(chart, bin));
        target[bin] = model_allows(model, &state)
                          ? model_log_weight(model, COLD_LEVEL, &state) + scale
                          : -INFINITY;
    }
    return target;
}

static BinShare *patch_shares(const Mesh *mesh, const Chart *chart)
{
    Nats *target = plane_target(mesh, chart);
    size_t count = 0;
    for (int node = mesh->first_cold; node < mesh->network->size; node++)
        count += smear_patch(mesh, chart, target, node, NULL);
    BinShare *shares = allocate(count + 1, sizeof *shares), *next = shares;
    shares[count].bin = NO_BIN;
    for (int node = mesh->first_cold; node < mesh->network->size; node++)
        next += smear_patch(mesh, chart, target, node, next);
    normalise_nodes(mesh, chart, shares);
    even_out(mesh, chart, target, shares, count);
    free(target);
    return shares;
}

BinShare *bin_shares(const Mesh *mesh)
{
    const Model *model = &mesh->sites->chain->model;
    Chart chart;
    chart_init(&chart, model);
    if (mesh->sites->patch)
        return patch_shares(mesh, &chart);
    /* Each edge of a bin splits one cell, or two where rounding lets them overlap. */
    BinShare *shares = allocate((size_t)mesh->network->size + 2 * CHART_BINS, sizeof *shares);
    BinShare *next = shares;
    for (int node = mesh->first_cold; node < mesh->network->size; node++) {
        const int bin = chart_bin_of(&chart, model, mesh_state(mesh, node));
        if (mesh->sites->cell)
            next = spread_cell(&chart, model, mesh->sites->cell[mesh->site_of[node]], node, next);
        else if (bin != NO_BIN)
            *next++ = (BinShare){node, bin, 1};
    }
    next->bin = NO_BIN;
    return shares;
}
