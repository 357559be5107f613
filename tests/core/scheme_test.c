/* Every step of the kernels, for one walker and for a block, against the whole chain's exact rows.
 */
#include "models/mixture/mixture.h"
#include "tests/support/random_settings.h"
#include "tests/support/whole_chain.h"

static const char *const schemes[] = {"single", "tempering", "tempering --level-weights equal",
                                      "swapping", "swapping --swaps even-odd"};
static const int walker_counts[] = {1, 20};

typedef struct {
    const WholeChain *whole;
    const Ensemble *ensemble;
    int cycle, at[BLOCK_LANES];
    int *hits; /* by phase, node and next node */
} Transitions;

static Steps count_transitions(void *context, Steps step)
{
    Transitions *seen = context;
    const int nodes = seen->whole->nodes, phase = (int)((step - 1) % (Steps)seen->cycle);
    for (int walker = 0; walker < ensemble_block_size(seen->ensemble, 0); walker++) {
        const int node = node_of(seen->whole, seen->ensemble, walker);
        seen->hits[(phase * nodes + seen->at[walker]) * nodes + node] += step > 0;
        seen->at[walker] = node;
    }
    return step + 1;
}

/* Pearson's statistic, over the entries that expect enough hits and the rest of each row. */
typedef struct {
    double sum, freedom;
} Misfit;

static void add_misfit(Misfit *misfit, const int *hits, const Probability *row, int nodes)
{
    double visits = 0, rare_hits = 0, rare_expected = 0;
    for (int to = 0; to < nodes; to++)
        visits += hits[to];
    for (int to = 0; to < nodes; to++) {
        const double expected = visits * row[to];
        assert_true(hits[to] == 0 || row[to] > 1e-12);
        rare_hits += expected < 10 ? hits[to] : 0;
        rare_expected += expected < 10 ? expected : 0;
        misfit->sum += expected < 10 ? 0 : pow(hits[to] - expected, 2) / expected;
        misfit->freedom += expected < 10 ? 0 : 1 - row[to];
    }
    assert_within(rare_hits, rare_expected, 6 * sqrt(fabs(rare_expected)) + 4);
}

static void check_rows(const char *line, int walkers)
{
    enum { STEPS = 60000 };
    const Chain *chain = chain_of("%s", line);
    const WholeChain whole = whole_chain(chain);
    Ensemble *ensemble = ensemble_new(chain, walkers, (Seed)from_to(0, 1 << 30));
    assert_true(walkers > 1 || ensemble->width == 1);
    const int rows = chain->schedule.phases * whole.nodes;
    Transitions seen = {&whole, ensemble, chain->schedule.phases,
                        .hits = allocate((size_t)rows * whole.nodes, sizeof(int))};
    ensemble_step_observed(ensemble, 0, 0, STEPS / (Steps)ensemble_block_size(ensemble, 0),
                           &(Events){0}, NULL,
                           (Observer){count_transitions(&seen, 0), count_transitions, &seen});
    Probability *row = allocate((size_t)whole.nodes, sizeof *row);
    Misfit misfit = {0};
    for (int i = 0; i < rows; i++) {
        whole_row(&whole, i % whole.nodes, i / whole.nodes, row);
        add_misfit(&misfit, seen.hits + i * whole.nodes, row, whole.nodes);
    }
    if (misfit.freedom < 1 || misfit.sum > misfit.freedom + 5 * sqrt(2 * misfit.freedom) + 12)
        fail_msg("%s, %d walkers: a misfit of %g, not %g", line, walkers, misfit.sum,
                 misfit.freedom);
    free(row);
    free(seen.hits);
    ensemble_free(ensemble);
}

/* The kernels have forms of their own for few colours, and for no field or restriction. */
TEST(finite_chains_step_by_their_exact_rows)
{
    static const char *const models[] = {
        "--n 3",
        "--n 3 --field 0.3,0,-0.2",
        "--n 6 --restrict sorted",
        "--n 5 --start ordered --restrict home",
        "--q 4 --n 2",
        "--q 5 --n 1 --field 0,0.2,0,0,-0.3",
        "--model ising --n 5 --field 0.1",
        "--model valley --left 2 --right 3",
        "--model graph --edges a-b:5,b-c-d-b,d-e:3",
        "--model graph --matrix [0,1,0;.2,.5,.3;0,.9,.1] --home 1,2 --restrict home"};
    enum { SWENDSEN_WANG = 2 };
    static const char *const moves[] = {"metropolis", "glauber", "swendsen-wang"};
    for (int model = 0; model < LENGTH(models); model++)
        for (int move = 0; move < (strstr(models[model], "--n ") ? LENGTH(moves) : 1); move++)
            for (int i = 0; i < LENGTH(schemes) * LENGTH(walker_counts); i++) {
                SettingsLine line = {""};
                line_add(&line, "%s --move %s --scheme %s", models[model], moves[move],
                         schemes[i / 2]);
                line_add(&line, " --beta %.2f", between(0.5, 2.5));
                line_add(&line, " --levels %d", strstr(models[model], "--n 3") ? 2 : from_to(2, 3));
                if (move != SWENDSEN_WANG)
                    line_add(&line, " --dampening %s", ONE_OF("none", "entropy", "power"));
                if (move != SWENDSEN_WANG || walker_counts[i % 2] == 1)
                    check_rows(line.text, walker_counts[i % 2]);
            }
}

static Nats heated(const Chain *chain, int level, double x)
{
    return model_log_weight(&chain->model, chain->ladder.level[level], &(State){.x = x});
}

static double force(const Chain *chain, int level, double x)
{
    const Level smooth = {chain->ladder.level[level].t, 0};
    return (model_log_weight(&chain->model, smooth, &(State){.x = x + 1e-6}) -
            model_log_weight(&chain->model, smooth, &(State){.x = x - 1e-6})) /
           2e-6;
}

/* The mean length of one move in proposal widths, by quadrature over the normal draw. */
static double mean_jump(const Chain *chain, int level, double x)
{
    enum { NODES = 40 };
    const double width = mixture_step_width(chain, chain->ladder.level[level]),
                 spacing = 10.0 / NODES;
    double mean = 0;
    for (int node = 0; node < NODES; node++) {
        const double draw = (node + 0.5) * spacing - 5, leap = width / 5;
        double to = x + (chain->move == &mixture_hmc_move ? 0 : width * draw), momentum = draw;
        for (int i = 0;
             chain->move == &mixture_hmc_move && i < mixture_of(&chain->spec.model)->leaps; i++) {
            momentum += leap / 2 * force(chain, level, to);
            to += leap * momentum;
            momentum += leap / 2 * force(chain, level, to);
        }
        const Nats log_ratio = heated(chain, level, to) - heated(chain, level, x) +
                               (draw * draw - momentum * momentum) / 2;
        mean += spacing * exp(-draw * draw / 2) / sqrt(2 * M_PI) * metropolis_chance(log_ratio) *
                fabs(to - x) / width;
    }
    return mean;
}

/* What happened less what the exact kernel expects adds up like noise. */
typedef struct {
    double sum, squares;
} Surprise;

static void add_surprise(Surprise *surprise, double happened, double expected)
{
    surprise->sum += happened - expected;
    surprise->squares += pow(happened - expected, 2);
}

static void check_line_kernel(const char *line)
{
    enum { STEPS = 6000 };
    const Chain *chain = chain_of("%s", line);
    Ensemble *ensemble = ensemble_new(chain, 1, (Seed)from_to(0, 1 << 30));
    Ensemble *recorded = ensemble_copy(ensemble, 0, 1);
    Surprise jumps = {0}, passes = {0}, moves = {0};
    for (Steps step = 0; step < STEPS; step++) {
        StepRecord record;
        ensemble_step(recorded, 0, step, step + 1, &(Events){0}, &record);
        const int replica = ensemble->replicas > 1 ? record.level : 0;
        const int level = ensemble_level(ensemble, 0, replica), other = record.other_level;
        const double x = ensemble_state(ensemble, 0, replica).x;
        const double y = ensemble_state(ensemble, 0, record.kind == STEP_SWAP ? other : 0).x;
        step_all(ensemble, step, step + 1);
        const double now = ensemble_state(ensemble, 0, replica).x;
        add_surprise(&moves, record.kind == STEP_PROPOSAL,
                     1 - (chain->ladder.count == 1 ? 0
                          : chain->schedule.phases > 1
                              ? (chain->ladder.count - 1.0) / chain->schedule.phases
                              : 0.5));
        if (record.kind == STEP_PROPOSAL)
            add_surprise(&jumps,
                         fabs(now - x) / mixture_step_width(chain, chain->ladder.level[level]),
                         mean_jump(chain, level, x));
        else if (record.kind == STEP_SWAP)
            add_surprise(&passes, now == y,
                         metropolis_chance(heated(chain, level, y) + heated(chain, other, x) -
                                           heated(chain, level, x) - heated(chain, other, y)));
        else if (other >= 0 && other < chain->ladder.count)
            add_surprise(&passes, ensemble_level(ensemble, 0, 0) == other,
                         metropolis_chance(heated(chain, other, x) - heated(chain, level, x) +
                                           chain->ladder.log_weight[other] -
                                           chain->ladder.log_weight[level]));
    }
    assert_true(jumps.squares > 1);
    assert_within(jumps.sum, 0, 4.7 * sqrt(jumps.squares));
    assert_within(passes.sum, 0, 4.7 * sqrt(passes.squares));
    assert_within(moves.sum, 0, 4.7 * sqrt(moves.squares));
    ensemble_free(ensemble);
    ensemble_free(recorded);
}

TEST(one_walker_on_the_mixture_steps_by_its_exact_kernel)
{
    for (int i = 0; i < 2 * LENGTH(schemes); i++) {
        SettingsLine line = {"--model mixture --levels 3"};
        line_add(&line, " %s --scheme %s", i % 2 ? "--move hmc --leaps 2 --step 4" : "--step 1.5",
                 schemes[i / 2]);
        line_add(&line, " %s",
                 ONE_OF("--sigma 0.4", "--sigma 3,2 --means 10,20 --weights 1,2",
                        "--sigma 0.5,0.3,0.4 --means -1,0.5,2"));
        line_add(&line, " --dampening %s", ONE_OF("none", "entropy"));
        check_line_kernel(line.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROPERTY(finite_chains_step_by_their_exact_rows),
        PROPERTY(one_walker_on_the_mixture_steps_by_its_exact_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
