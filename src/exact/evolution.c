/* Time is cut into stages, each of which carries the excess over the stationary law further. */
#include "evolution.h"

#include "metastab/base/system.h"

#include "birth_death.h"
#include "dense.h"
#include "factor.h"
#include "krylov.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

enum { MOST_STAGES = 600, FIRST_STEPS = 32 };
#define WORK_OF_STEPPING 3e9
#define WORK_OF_A_FRAME 2e6
#define MOST_KRYLOV_WORK 2e10
#define MOST_KRYLOV_ENTRIES 1.5e7
#define KEPT_DOUBLES 1.2e7
#define LAST_STEP 1e303
#define LEAST_DISTANCE 1e-120
#define NOISE 1e-9 /* the most that rounding can put into the slowest mode */
#define TOO_LONG "too many states to carry the law that far"

typedef enum { STAGE_STEPPED, STAGE_KRYLOV, STAGE_STILL } StageKind;

typedef struct {
    StageKind kind;
    double begin, horizon; /* in strides */
    double *origin;
    Probability distance; /* at its beginning */
    Krylov *krylov;       /* dropped when memory is short, and then rebuilt */
} Stage;

struct Evolution {
    const Network *network, *strider; /* a step, and a stride of one step or two */
    Network *squared;
    int stride, phases;
    double decay;           /* -ln λ of the slowest mode, or less */
    Dissection *dissection; /* NULL where only stepping will do */
    double horizon, leap;   /* for the next stage; 0 where it is no use trying */
    double stepping_left;
    double *mass, *holding, *stride_holding, *excess, *spare;
    int count; /* the last stage is open: it has only a beginning */
    Stage stage[MOST_STAGES];
};

static int size_of(const Evolution *evolution)
{
    return evolution->network->size;
}

static void open_stage(Evolution *evolution, double begin)
{
    evolution->stage[evolution->count++] =
        (Stage){.begin = begin,
                .origin = vector_copy(evolution->excess, size_of(evolution)),
                .distance = vector_size(evolution->excess, size_of(evolution)) / 2};
}

static void plan_strides(Evolution *evolution)
{
    const Network *network = evolution->strider = evolution->network;
    /* A walk on a line that seldom stays put remembers its parity, which no resolvent can see. */
    if (birth_death_applies(network) &&
        gsl_stats_min(evolution->holding, 1, (size_t)network->size) < 0.2) {
        evolution->strider = evolution->squared = network_squared(network);
        evolution->stride = 2;
    }
    evolution->stride_holding = network_holding(evolution->strider);
    if (evolution->phases > 1)
        return;
    evolution->dissection = dissection_new(evolution->strider, MOST_KRYLOV_WORK);
    if (isinf(evolution->dissection->work) ||
        evolution->dissection->entries > MOST_KRYLOV_ENTRIES) {
        dissection_free(evolution->dissection);
        evolution->dissection = NULL;
    }
}

Evolution *evolution_new(const Network *network, int phases, Answer gap)
{
    Evolution *evolution = allocate(1, sizeof *evolution);
    evolution->network = network;
    evolution->phases = phases;
    evolution->stride = 1;
    evolution->decay = gap.value < 0.5 ? -log1p(-gap.value) : gap.value > 0 ? M_LN2 : 0;
    evolution->stepping_left = WORK_OF_STEPPING;
    evolution->holding = network_holding(network);
    evolution->mass = vector_new(network->size);
    evolution->excess = vector_new(network->size);
    evolution->spare = vector_new(network->size);
    for (int i = 0; i < network->size / phases; i++) {
        evolution->mass[i] = phases * exp(network->log_mass[i]);
        evolution->excess[i] = -evolution->mass[i];
    }
    evolution->excess[network->start] = 0;
    evolution->excess[network->start] = vector_size(evolution->excess, network->size);
    if (phases > 1)
        memset(evolution->holding, 0, (size_t)network->size * sizeof(double));
    plan_strides(evolution);
    open_stage(evolution, 0);
    return evolution;
}

void evolution_free(Evolution *evolution)
{
    if (!evolution)
        return;
    for (int i = 0; i < evolution->count; i++) {
        free(evolution->stage[i].origin);
        krylov_free(evolution->stage[i].krylov);
    }
    dissection_free(evolution->dissection);
    network_free(evolution->squared);
    free(evolution->mass);
    free(evolution->holding);
    free(evolution->stride_holding);
    free(evolution->excess);
    free(evolution->spare);
    free(evolution);
}

static void take_step(Evolution *evolution, const Network *network)
{
    double *next = evolution->spare;
    network_step(network,
                 network == evolution->network ? evolution->holding : evolution->stride_holding,
                 evolution->excess, next);
    if (evolution->phases == 1)
        krylov_recentre(next, evolution->mass, network->size);
    evolution->spare = evolution->excess;
    evolution->excess = next;
}

static bool build_space(Evolution *evolution, Stage *stage, const Cancel *cancel)
{
    double kept = 0;
    for (int i = evolution->count - 1; i >= 0; i--) {
        Stage *other = &evolution->stage[i];
        kept += other->krylov ? (double)krylov_dimension(other->krylov) * size_of(evolution) : 0;
        if (kept > KEPT_DOUBLES) {
            krylov_free(other->krylov);
            other->krylov = NULL;
        }
    }
    stage->krylov =
        krylov_new(evolution->dissection, evolution->mass, stage->origin, stage->horizon, cancel);
    return stage->krylov;
}

/* Sets the excess to that of some strides into a stage. */
static bool enter(Evolution *evolution, Stage *stage, double strides, const Cancel *cancel)
{
    if (stage->kind == STAGE_KRYLOV && strides > 0) {
        if (!stage->krylov && !build_space(evolution, stage, cancel))
            return false;
        krylov_carry(stage->krylov, strides, evolution->excess);
        return true;
    }
    memcpy(evolution->excess, stage->origin, (size_t)size_of(evolution) * sizeof(double));
    for (int i = 0; stage->kind == STAGE_STEPPED && i < strides && !cancelled(cancel); i++)
        take_step(evolution, evolution->strider);
    return !cancelled(cancel);
}

static double step_work(const Evolution *evolution)
{
    return (double)network_links(evolution->strider) / evolution->phases + 3.0 * size_of(evolution);
}

/* Each returns the strides that the open stage can cover in its way, or 0. */
static double try_stepping(Evolution *evolution, Stage *stage)
{
    const double work = step_work(evolution);
    double strides = fmin(ceil(WORK_OF_A_FRAME / work), FIRST_STEPS);
    strides = fmax(strides, floor(stage->begin / 16));
    stage->kind = STAGE_STEPPED;
    evolution->stepping_left -= strides * work;
    if (evolution->dissection && stage->begin + strides >= FIRST_STEPS)
        evolution->horizon = floor((stage->begin + strides) / 8);
    return evolution->stepping_left > 0 ? strides : 0;
}

static double try_leaping(Evolution *evolution, Stage *stage, const Cancel *cancel)
{
    const double strides = fmin(stage->begin * evolution->leap, LAST_STEP);
    stage->kind = STAGE_STILL;
    if (!krylov_stands_still(evolution->dissection, stage->origin, strides, cancel)) {
        evolution->leap = evolution->leap > 1e10 ? sqrt(evolution->leap) : 0;
        return 0;
    }
    evolution->horizon = strides / 8;
    evolution->leap = fmin(evolution->leap * evolution->leap, 1e128);
    return strides;
}

static double try_krylov(Evolution *evolution, Stage *stage, const Cancel *cancel)
{
    stage->kind = STAGE_KRYLOV;
    stage->horizon = evolution->horizon;
    if (!build_space(evolution, stage, cancel))
        return 0;
    const double reach = fmin(krylov_reach(stage->krylov), LAST_STEP);
    if (reach >= KRYLOV_FULL_REACH * stage->horizon && krylov_dimension(stage->krylov) <= 2)
        evolution->leap = 1e8;
    evolution->horizon = floor(fmax(reach, stage->horizon) / 8);
    if (reach == 0) {
        krylov_free(stage->krylov);
        stage->krylov = NULL;
    }
    return reach;
}

static bool advance(Evolution *evolution, const Cancel *cancel)
{
    Stage *stage = &evolution->stage[evolution->count - 1];
    double strides = 0;
    while (strides == 0 && evolution->leap > 0 && !cancelled(cancel))
        strides = try_leaping(evolution, stage, cancel);
    while (strides == 0 && evolution->horizon >= 1 && !cancelled(cancel))
        strides = try_krylov(evolution, stage, cancel);
    if (strides == 0 && !cancelled(cancel))
        strides = try_stepping(evolution, stage);
    if (strides == 0 || evolution->count == MOST_STAGES || !enter(evolution, stage, strides, NULL))
        return false;
    open_stage(evolution, stage->begin + strides);
    return true;
}

/* A symmetric start leaves the slowest mode out, but rounding puts a little in. */
static bool is_noise(const Evolution *evolution, double step, Probability distance)
{
    return !(log(distance) > log(NOISE) - evolution->decay * step);
}

static bool has_died_out(const Evolution *evolution, const Stage *stage)
{
    return stage->distance < LEAST_DISTANCE ||
           is_noise(evolution, stage->begin * evolution->stride, 10 * stage->distance);
}

static bool can_step(const Evolution *evolution, double steps)
{
    return evolution->dissection || steps * step_work(evolution) < WORK_OF_STEPPING;
}

/* The stage that holds a stride. Once the excess has died out, that is the open one. */
static Stage *find_stage(Evolution *evolution, double stride, const Cancel *cancel)
{
    if (evolution->decay > 0 && !can_step(evolution, fmin(stride, 10 / evolution->decay)))
        return NULL;
    for (Stage *stage = evolution->stage;; stage++) {
        const bool open = stage == &evolution->stage[evolution->count - 1];
        if (stage->begin == stride || (open && has_died_out(evolution, stage)))
            return stage;
        if (open && (stage->begin >= LAST_STEP || !advance(evolution, cancel)))
            return NULL;
        if (stage[1].begin > stride)
            return stage;
    }
}

const double *evolution_excess(Evolution *evolution, double step, const Cancel *cancel)
{
    const double stride = floor(step / evolution->stride);
    Stage *stage = find_stage(evolution, stride, cancel);
    const bool open = stage == &evolution->stage[evolution->count - 1];
    if (!stage || !enter(evolution, stage, open ? 0 : stride - stage->begin, cancel))
        return NULL;
    if (step > stride * evolution->stride)
        take_step(evolution, evolution->network);
    return evolution->excess;
}

Answer evolution_distance(Evolution *evolution, double step, const Cancel *cancel)
{
    const double *excess = evolution_excess(evolution, step, cancel);
    if (!excess)
        return answer_none(step < LAST_STEP ? TOO_LONG : PAST_A_DOUBLE);
    const Probability distance = fmin(vector_size(excess, size_of(evolution)) / 2, 1);
    const double known = evolution->stage[evolution->count - 1].begin * evolution->stride;
    const double beyond = fmax(step - known - fmod(step, evolution->stride), 0);
    if (size_of(evolution) == evolution->phases)
        return answer_of(0);
    /* Beyond the last stage only the slowest mode is left. */
    if (is_noise(evolution, step - beyond, distance) || (beyond > 0 && evolution->decay >= M_LN2))
        return answer_none("it is below 1e-9, where rounding hides it");
    return beyond > 0 ? answer_of_log(log(distance) - evolution->decay * beyond)
                      : answer_of(distance);
}

static double distance_or_nan(Evolution *evolution, double step, const Cancel *cancel)
{
    const double *excess = evolution_excess(evolution, step, cancel);
    return excess ? vector_size(excess, size_of(evolution)) / 2 : NAN;
}

Answer evolution_time_to(Evolution *evolution, Probability level, const Cancel *cancel)
{
    if (evolution->decay > 0 && !can_step(evolution, 0.5 / evolution->decay))
        return answer_none(TOO_LONG);
    const Stage *stage = evolution->stage;
    /* The distance can equal the level, as 1/4 does in small cases, and rounding must not decide.
     */
    level *= 1 + 1e-13;
    for (; stage->distance > level; stage++) {
        const bool open = stage == &evolution->stage[evolution->count - 1];
        if (open && stage->begin >= LAST_STEP)
            return answer_none(PAST_A_DOUBLE);
        if (open && !advance(evolution, cancel))
            return answer_none(TOO_LONG);
    }
    if (stage == evolution->stage)
        return answer_of(0);
    double early = stage[-1].begin * evolution->stride, late = stage->begin * evolution->stride;
    Probability above = stage[-1].distance, below = stage->distance;
    while (late - early > fmax(1, 1e-11 * late)) {
        const double middle = floor(early / 2 + late / 2);
        const Probability distance = distance_or_nan(evolution, middle, cancel);
        if (isnan(distance))
            return answer_none(TOO_LONG);
        *(distance > level ? &early : &late) = middle;
        *(distance > level ? &above : &below) = distance;
    }
    return answer_in_range(early + (late - early) * ((above - level) / (above - below)));
}
