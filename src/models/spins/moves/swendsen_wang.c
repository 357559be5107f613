/* Swendsen–Wang on counts. Each colour's spins form a random graph, whose clusters are found by
 * exploring it a generation at a time. The work varies from move to move, so it runs solo. */
#include "metastab/base/numbers.h"

#include "spin_lanes.h"

#include <gsl/gsl_randist.h>

enum { SMALL_CLUSTERS = 16, INVERSION_MEAN = 14 };

typedef struct {
    uint64_t stream;
    int q;
    double rate; /* a pair is joined with probability 1 - exp(-rate) */
    bool has_field;
    double field[MAX_COLOURS]; /* times tβ, less the largest */
    /* By size, filled when first needed: exp(size · rate), and the colours' cumulative odds. */
    double growth[SMALL_CLUSTERS], odds[SMALL_CLUSTERS][MAX_COLOURS];
} Sweep;

static double uniform(void *stream)
{
    return (double)(int64_t)(splitmix(stream) >> 11) * 0x1p-53;
}

static double growth(Sweep *sweep, int size)
{
    if (size >= SMALL_CLUSTERS)
        return exp(size * sweep->rate);
    if (sweep->growth[size] == 0)
        sweep->growth[size] = exp(size * sweep->rate);
    return sweep->growth[size];
}

/* How many of `unseen` spins join any of `front`. `lonely` is exp(-rate · unseen). */
static int neighbours(Sweep *sweep, int front, int unseen, double lonely)
{
    if (front * sweep->rate * unseen > INVERSION_MEAN) {
        static const gsl_rng_type type = {.name = "splitmix", .get_double = uniform};
        const gsl_rng generator = {&type, &sweep->stream};
        return (int)gsl_ran_binomial(&generator, -expm1(-front * sweep->rate), (unsigned)unseen);
    }
    /* Inversion, which here needs no power of its own for the many clusters of one. */
    double chance = front == 1 ? lonely : exp(-sweep->rate * front * unseen);
    double left = uniform(&sweep->stream) - chance;
    int found = 0;
    while (left >= 0 && found < unseen && chance > 0) {
        chance *= (growth(sweep, front) - 1) * (unseen - found) / (found + 1);
        left -= chance;
        found++;
    }
    return found;
}

static int cluster_colour(Sweep *sweep, int size)
{
    const double draw = uniform(&sweep->stream);
    if (!sweep->has_field)
        return (int)(draw * sweep->q);
    double *odds = sweep->odds[size < SMALL_CLUSTERS ? size : 0];
    if (size >= SMALL_CLUSTERS || odds[sweep->q - 1] == 0)
        for (int k = 0; k < sweep->q; k++)
            odds[k] = (k ? odds[k - 1] : 0) + exp(sweep->field[k] * size);
    int colour = 0;
    for (int k = 0; k < sweep->q - 1; k++)
        colour += draw * odds[sweep->q - 1] >= odds[k];
    return colour;
}

static void recolour_clusters(Sweep *sweep, int unseen, int *count)
{
    double lonely = exp(-sweep->rate * unseen);
    while (unseen > 0) {
        int size = 0;
        for (int front = 1; front > 0; front = neighbours(sweep, front, unseen, lonely)) {
            size += front;
            unseen -= front;
            lonely *= growth(sweep, front);
        }
        count[cluster_colour(sweep, size)] += size;
    }
}

static Mask swendsen_wang(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    (void)active; /* a solo walker moves only when it is */
    const SpinConstants *spins = spin_constants(form);
    const float *field = spins->field;
    Sweep sweep = {.stream = (uint64_t)form.draws->bits[at] << 32 | form.draws->coins[at],
                   .q = form.size,
                   .rate = (double)level.t * spins->coupling_per_spin,
                   .has_field = spins->has_field};
    double strongest = field[0];
    for (int k = 0; k < form.size; k++)
        strongest = fmax(strongest, field[k]);
    for (int k = 0; k < form.size; k++)
        sweep.field[k] = level.t * (field[k] - strongest);

    Replica after = {.mark = replica->mark};
    for (int k = 0; k < form.size; k++)
        recolour_clusters(&sweep, replica->count[k], after.count);
    const bool allowed =
        form.constants->restriction == RESTRICT_NONE || spins_allowed(form, &after);
    if (form.record)
        *form.record = (StepRecord){.kind = STEP_REDRAW,
                                    .level = form.record->level,
                                    .from = first_state(form, replica),
                                    .to = first_state(form, &after),
                                    .log_ratio = allowed ? 0 : -INFINITY,
                                    .accepted = allowed};
    if (!allowed || !memcmp(after.count, replica->count, (size_t)form.size * sizeof *after.count))
        return NOWHERE;
    double energy = replica->energy;
    for (int k = 0; k < form.size; k++) {
        const double gained = after.count[k] - replica->count[k];
        const double mean_count = (after.count[k] + replica->count[k]) / 2.0;
        energy += gained * (spins->coupling_per_spin * mean_count + field[k]);
    }
    after.energy = (float)energy;
    *replica = after;
    return EVERYWHERE;
}

static void run(KernelJob *job)
{
    static const MoveOps ops = SPIN_OPS(swendsen_wang);
    run_scheme(&ops, job, general_spin_form(job->constants, job->record));
}

static Steps cost(const Spec *spec)
{
    return (Steps)spec->model.n;
}

static bool check(const Spec *spec, Error *error)
{
    return !spec_uses(spec, SETTING_DAMPENING) || spec->ladder.dampening == DAMPENING_NONE ||
           error_refuse(error, "swendsen-wang is undefined with dampening: a dampened level has no "
                               "bond representation");
}

const MoveType swendsen_wang_move = {
    .name = "swendsen-wang",
    .refusal = "swendsen-wang needs spins; use potts or ising",
    .cost = cost,
    .check = check,
    .row = swendsen_wang_row,
    .row_work = swendsen_wang_row_work,
    .kernels = {[KERNEL_SOLO] = run},
};
