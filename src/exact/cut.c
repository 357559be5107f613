#include "cut.h"
#include "models_for_now.h"

#include "metastab/base/numbers.h"
#include "models/spins/spins.h"

#include "jumps.h"
#include "sites.h"

#define MOST_RIM_WORK 2e8 /* states times colours, over all levels */
#define MOST_SORTED 5.1e6
#define MOST_ROW_WORK 2e10
#define NEGLIGIBLE 45.0
#define TOO_MANY_PAIRS "too many pairs of states for the two coldest replicas"
#define NO_SUM "sorted counts of four or more colours can be summed only up to n = 1000"

/* Swapping counts the cold replica alone. */
static int first_level(const Chain *chain)
{
    return chain->spec.scheme->replicated ? chain->ladder.count - 1 : 0;
}

static Nats total_weight(const Chain *chain, Region region, const Cancel *cancel)
{
    const Ladder *ladder = &chain->ladder;
    if (region == REGION_ALL && chain->spec.scheme->wanders &&
        chain->spec.ladder.weights == WEIGHTS_EXACT)
        return log(ladder->count);
    Nats total = -INFINITY;
    for (int level = first_level(chain); level < ladder->count && !cancelled(cancel); level++)
        total = log_add(
            total, ladder->log_weight[level] +
                       chain->model.type->log_mass(&chain->model, ladder->level[level], region));
    return total;
}

Answer cut_home_mass(const Chain *chain, const Cancel *cancel)
{
    const Nats log_mass =
        total_weight(chain, REGION_HOME, cancel) - total_weight(chain, REGION_ALL, cancel);
    return isnan(log_mass) ? answer_none(NO_SUM) : answer_of_log(fmin(log_mass, 0));
}

static Nats weight_away(const Model *model, Level level)
{
    if (model->type == &mixture_model)
        return mixture_log_integral(model, level, (Interval){line_home_edge(model), INFINITY});
    Nats total = -INFINITY;
    State state = model->type->first_state(model);
    do {
        if (!model->type->is_home(model, &state) && model_allows(model, &state)) {
            const Nats weight = model_log_weight(model, level, &state);
            total = weight > total - NEGLIGIBLE ? log_add(total, weight) : total;
        }
    } while (model->type->next_state(model, &state));
    return total;
}

Answer cut_away_mass(const Chain *chain, Answer home, const Cancel *cancel)
{
    const Model *model = &chain->model;

    if (home.log < -1e-3)
        return answer_of(-expm1(home.log));
    const int levels = chain->ladder.count - first_level(chain);
    if (model->type != &mixture_model && model->states * levels > 1e7)
        return answer_none("S holds nearly all the mass, and the rest has too many states to sum");
    Nats total = -INFINITY;
    for (int level = first_level(chain); level < chain->ladder.count; level++)
        total = log_add(total, chain->ladder.log_weight[level] +
                                   weight_away(model, chain->ladder.level[level]));
    return total == -INFINITY ? answer_none(NEVER_LEAVES)
                              : answer_of_log(total - total_weight(chain, REGION_ALL, cancel));
}

typedef struct {
    const Chain *chain;
    Level level;
    const Cancel *cancel;
    Probability leaving; /* from the state in hand */
    bool has_exit;
    Nats flow;
} Rim;

static void add_exit(void *context, const State *to, Probability probability)
{
    Rim *rim = context;
    if (!rim->chain->model.type->is_home(&rim->chain->model, to)) {
        rim->leaving += probability;
        rim->has_exit = true;
    }
}

static void add_state(Rim *rim, const State *state)
{
    const Model *model = &rim->chain->model;
    const Nats weight = model_log_weight(model, rim->level, state);
    if (weight < rim->flow - NEGLIGIBLE || !model->type->is_home(model, state) ||
        !model_allows(model, state))
        return;
    rim->leaving = 0;
    rim->chain->move->row(rim->chain, rim->level, state, add_exit, rim);
    rim->flow = log_add(rim->flow, weight + log(rim->leaving));
}

/* Shares `left` spins among the colours from `colour` on, but for the one that is held. A state
 * with an earlier colour at the held count belongs to that colour's face. */
static void add_face(Rim *rim, State *state, int held, int colour, int left)
{
    const int q = rim->chain->model.spec.q, last = held == q - 1 ? q - 2 : q - 1;
    colour += colour == held;
    const int share = left / int_max(q - colour - (held > colour), 1);
    /* From equal shares outwards: the heaviest come early, and the light ones are then skipped. */
    for (int i = 0; i <= (colour == last ? 0 : left) && !cancelled(rim->cancel); i++) {
        const int count = state->count[colour] = i <= share ? share - i : i;
        if (colour < held && count == state->count[held])
            continue;
        if (colour == last)
            add_state(rim, state);
        else
            add_face(rim, state, held, colour + 1, left - count);
    }
}

static int count_faces(const Model *model)
{
    return spins_home_is_ordered(model) || model->spec.restriction == RESTRICT_SORTED
               ? 1
               : model->spec.q;
}

/* A local move can leave S only from its last layer. */
static void add_rim(Rim *rim)
{
    const Model *model = &rim->chain->model;
    if (!rim->chain->move->local) {
        State state = model->type->first_state(model);
        do
            add_state(rim, &state);
        while (model->type->next_state(model, &state) && !cancelled(rim->cancel));
    } else if (model->type == &valley_model) {
        add_state(rim, &(State){.x = ceil(line_home_edge(model)) - 1});
    } else {
        for (int held = 0; held < count_faces(model); held++) {
            State state = {0};
            state.count[held] = model->spec.n / 2 + spins_home_is_ordered(model);
            add_face(rim, &state, held, 0, model->spec.n - state.count[held]);
        }
    }
}

const char *cut_obstacle(const Chain *chain, double share)
{
    const Model *model = &chain->model;
    const int levels = chain->ladder.count - first_level(chain);
    if (chain->spec.scheme->replicated && !cut_swap_pools(model) &&
        model->states > share * MOST_SORTED)
        return TOO_MANY_PAIRS;
    if (model->type == &mixture_model)
        return chain->move->proposal_width ? NULL : "this move's kernel has no closed form";
    if (!chain->move->local)
        return chain->move->row_work(model) * levels > share * MOST_ROW_WORK
                   ? "the transition matrix has too many entries"
                   : NULL;
    if (model->type == &valley_model)
        return NULL;
    double states = count_faces(model) * levels;
    for (int k = 1; k < model->spec.q - 1; k++)
        states *= (model->spec.n / 2.0 + k) / k;
    return states * model->spec.q > share * MOST_RIM_WORK ? "too many states on the rim of S"
                                                          : NULL;
}

/* ln of the weight that one move on each level takes out of S. */
static Nats move_flow(const Chain *chain, bool *has_exit, const Cancel *cancel)
{
    Nats total = -INFINITY;
    for (int level = first_level(chain); level < chain->ladder.count; level++) {
        const Nats weight = chain->ladder.log_weight[level];
        Rim rim = {.chain = chain,
                   .level = chain->ladder.level[level],
                   .cancel = cancel,
                   .flow = total - weight};
        if (chain->model.type == &mixture_model) {
            const LineWalk walk = walk_on(chain, level);
            const Nats flow = walk_flow_from_home(&walk, rim.flow, cancel);
            if (isnan(flow))
                return NAN;
            rim.flow = flow;
        } else {
            add_rim(&rim);
        }
        *has_exit = *has_exit || rim.has_exit;
        total = rim.flow + weight;
    }
    return total;
}

Answer cut_conductance(const Chain *chain, Answer home, const Cancel *cancel)
{
    if (chain->model.spec.restriction == RESTRICT_HOME)
        return answer_of(0);
    const char *obstacle = isnan(home.log) ? home.reason : cut_obstacle(chain, 1);
    if (obstacle)
        return answer_none(obstacle);
    const int levels = chain->ladder.count;
    Nats by_swaps = -INFINITY;
    Probability moves = levels > 1 ? 0.5 : 1;
    if (chain->spec.scheme->replicated) {
        /* A cycle of even–odd swaps moves the cold replica twice, and offers it one swap. */
        const bool random = chain->spec.ladder.order == SWAPS_RANDOM;
        moves = random ? 0.5 / levels : 2.0 / (3 * levels - 1);
        by_swaps = cut_swap_flow(chain, cancel) - log(random ? 2 * (levels - 1) : 3 * levels - 1);
    }
    if (isnan(by_swaps))
        return answer_none(TOO_MANY_PAIRS);
    bool has_exit = false;
    const Nats by_moves = move_flow(chain, &has_exit, cancel);
    if (isnan(by_moves))
        return answer_none(TOO_MANY_CELLS);
    const Nats flow =
        log_add(log(moves) + by_moves - total_weight(chain, REGION_ALL, cancel), by_swaps);
    return flow == -INFINITY && !has_exit && chain->move->local ? answer_of(0)
                                                                : answer_of_log(flow - home.log);
}
