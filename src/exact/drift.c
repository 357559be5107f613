/* The drift condition: how fast V = exp(distance from the peak / width) shrinks in one cold move
 * that is kept in S, at worst. */
#include "metastab/markov/vector.h"

#include "conditions.h"

#define NEAREST_WIDTHS 2.0
#define SEARCH_PROPOSALS 6e5 /* that the first search of a plane may try */
#define WIDEST_WELL 1e4      /* proposal widths; past it the shrinkage is lost in rounding */
enum { POLISHING_ROUNDS = 24, LINE_FINENESS = 24 };

typedef struct {
    const Sites *sites;
    const State *peak;
    double width;
} Lyapunov;

static bool counts(const Sites *sites, int site)
{
    const Model *model = &sites->chain->model;
    return sites_log_weight(sites, sites->chain->ladder.count - 1, site) > -INFINITY &&
           model->type->is_home(model, &sites->state[site]);
}

static double widths_away(const Lyapunov *function, const State *state)
{
    return sqrt(state_separation(&function->sites->chain->model.spec, state, function->peak)) /
           function->width;
}

/* The width is the root-mean-square distance within S. */
static Lyapunov lyapunov(const Sites *sites, const State *peak)
{
    Lyapunov function = {sites, peak, 1};
    Nats mass = -INFINITY, moment = -INFINITY;
    for (int site = 0; site < sites->count; site++)
        if (counts(sites, site)) {
            const Nats weight = sites_log_weight(sites, sites->chain->ladder.count - 1, site);
            mass = log_add(mass, weight);
            moment = log_add(moment, weight + 2 * log(widths_away(&function, &sites->state[site])));
        }
    /* On a lattice no width is under one step, or V would leap by more than any rate can offset. */
    function.width = fmax(exp((moment - mass) / 2), sites->pieces ? 0 : 2);
    return function;
}

static double least_over_sites(const Lyapunov *function, const Cancel *cancel)
{
    const Sites *sites = function->sites;
    Network *moves = sites->moves(sites, sites->chain->ladder.count - 1, cancel);
    double *distance = vector_new(sites->count), least = INFINITY;
    for (int site = 0; site < sites->count; site++)
        distance[site] = counts(sites, site) ? widths_away(function, &sites->state[site]) : NAN;
    for (int site = 0; site < sites->count; site++) {
        double shrinkage = 0;
        for (size_t link = moves->first[site]; link < moves->first[site + 1]; link++)
            if (!isnan(distance[moves->to[link]]) && moves->rate[link] > 0)
                shrinkage -= moves->rate[link] * expm1(distance[moves->to[link]] - distance[site]);
        least = distance[site] >= NEAREST_WIDTHS ? fmin(least, shrinkage) : least;
    }
    free(distance);
    network_free(moves);
    return least;
}

/* A point of a continuum, whose cells are right only on average and so give no rows. */
typedef struct {
    const Lyapunov *function;
    State at;
    double fineness, distance, shrinkage;
} DriftProbe;

static void add_landing(void *context, const State *to, Probability probability)
{
    DriftProbe *probe = context;
    const Model *model = &probe->function->sites->chain->model;
    if (probability > 0 && model->type->is_home(model, to))
        probe->shrinkage -= probability * expm1(widths_away(probe->function, to) - probe->distance);
}

/* A point that is too near the peak is first pushed out. Keeps the lesser of the two. */
static void try_point(DriftProbe *least, State at, double fineness)
{
    const Lyapunov *function = least->function;
    const Chain *chain = function->sites->chain;
    const double push = fmax(NEAREST_WIDTHS / widths_away(function, &at), 1);
    for (int axis = 0; axis < MAX_REALS; axis++)
        at.real[axis] += (push - 1) * (at.real[axis] - function->peak->real[axis]);
    if (!isfinite(model_log_weight(&chain->model, COLD_LEVEL, &at)) ||
        !chain->model.type->is_home(&chain->model, &at) ||
        (chain->model.spec.folded_axes && at.real[1] <= 0))
        return;
    DriftProbe probe = {function, at, fineness, widths_away(function, &at), 0};
    function->sites->row(function->sites, &at, fineness, add_landing, &probe);
    *least = probe.shrinkage < least->shrinkage ? probe : *least;
}

/* A compass search. */
static double polish(DriftProbe least, double step, const Cancel *cancel)
{
    for (int round = 0; round < POLISHING_ROUNDS && !cancelled(cancel); round++) {
        const DriftProbe from = least;
        for (int way = 0; way < 2 * least.function->sites->chain->model.spec.reals; way++) {
            State at = from.at;
            at.real[way / 2] += way % 2 ? step : -step;
            try_point(&least, at, from.fineness);
        }
        step *= least.shrinkage < from.shrinkage ? 1 : 0.5;
    }
    return least.shrinkage;
}

/* The least is often at two widths, on the rim of S or at a jump, all of which end a cell. */
static double least_over_line(const Lyapunov *function, const Cancel *cancel)
{
    const Sites *sites = function->sites;
    if (function->width >
        WIDEST_WELL * sites->chain->move->proposal_width(sites->chain, COLD_LEVEL))
        return NAN;
    DriftProbe least = {function, .shrinkage = INFINITY};
    for (int site = 0; site < sites->count && !cancelled(cancel); site++) {
        const Interval cell = sites->cell[site];
        const double inset = 1e-4 * (cell.high - cell.low);
        if (!counts(sites, site) ||
            widths_away(function, &sites->state[site]) < 0.9 * NEAREST_WIDTHS)
            continue;
        try_point(&least, (State){.x = cell.low + inset}, LINE_FINENESS);
        try_point(&least, (State){.x = cell.high - inset}, LINE_FINENESS);
    }
    return least.shrinkage < INFINITY ? polish(least, function->width / 8, cancel) : INFINITY;
}

/* The best of some of the patches, and then a compass search from there. */
static double least_over_plane(const Lyapunov *function, const Cancel *cancel)
{
    const Sites *sites = function->sites;
    const double jump = sites->chain->move->proposal_width(sites->chain, COLD_LEVEL);
    const double fineness = fmax(1.5, 3 * jump / function->width);
    const int stride = (int)ceil(sites->count * 60 * fineness * fineness / SEARCH_PROPOSALS);
    if (fineness > 40)
        return NAN;
    DriftProbe least = {function, .shrinkage = INFINITY};
    for (int site = 0; site < sites->count && !cancelled(cancel); site += stride)
        if (counts(sites, site))
            try_point(&least, sites->state[site], fineness);
    if (least.shrinkage == INFINITY)
        return INFINITY;
    least.shrinkage = INFINITY;
    try_point(&least, least.at, fineness * sites->pieces);
    return polish(least, function->width / 2, cancel);
}

Answer conditions_drift(const Mesh *mesh, const Cancel *cancel)
{
    const Sites *sites = mesh->sites;
    const Model *model = &sites->chain->model;
    const State *peak = &model->wells[conditions_well_of(model, &model->start)].peak;
    if (model->type->name_of)
        return answer_none("the states have names, and no distance from a peak");
    if (!model->type->is_home(model, peak))
        return answer_none("S holds no peak");
    const Lyapunov function = lyapunov(sites, peak);
    const double least = sites->patch ? least_over_plane(&function, cancel)
                         : sites->row ? least_over_line(&function, cancel)
                                      : least_over_sites(&function, cancel);
    if (isnan(least))
        return answer_none(TOO_MANY_CELLS);
    if (sites->pieces && least < -1)
        return answer_none("the tails are too heavy for a drift");
    return isfinite(least) ? answer_of(least) : answer_none("S is narrower than two widths");
}
