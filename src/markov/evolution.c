#include "metastab/markov/evolution.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include "stages.h"

#include <stdlib.h>

#define LEAST_DISTANCE 1e-120
#define NOISE 1e-9 /* the most that rounding can put into the slowest mode */
#define TOO_LONG "too many states to follow in time: lower the size"

struct Evolution {
    Stages stages;
    double decay; /* -ln λ of the slowest mode, or less */
};

Evolution *evolution_new(const Network *network, Answer gap)
{
    Evolution *evolution = allocate(1, sizeof *evolution);
    stages_init(&evolution->stages, network);
    evolution->decay = gap.value < 0.5 ? -log1p(-gap.value) : gap.value > 0 ? M_LN2 : 0;
    return evolution;
}

void evolution_free(Evolution *evolution)
{
    if (evolution)
        stages_release(&evolution->stages);
    free(evolution);
}

/* A symmetric start leaves the slowest mode out, but rounding puts a little in. */
static bool is_noise(const Evolution *evolution, double step, Probability distance)
{
    return !(log(distance) > log(NOISE) - evolution->decay * step);
}

static bool has_died_out(const Evolution *evolution, const Stage *stage)
{
    return stage->distance < LEAST_DISTANCE ||
           is_noise(evolution, stage->begin * evolution->stages.stride, 10 * stage->distance);
}

/* The stage that holds a stride. Once the excess has died out, that is the open one. */
static Stage *find_stage(Evolution *evolution, double stride, const Cancel *cancel)
{
    Stages *stages = &evolution->stages;
    if (evolution->decay > 0 && !stages_can_cover(stages, fmin(stride, 10 / evolution->decay)))
        return NULL;
    for (Stage *stage = stages->stage;; stage++) {
        const bool open = stage == stages_open(stages);
        if (stage->begin == stride || (open && has_died_out(evolution, stage)))
            return stage;
        if (open && (stage->begin >= LAST_STEP || !stages_advance(stages, cancel)))
            return NULL;
        if (stage[1].begin > stride)
            return stage;
    }
}

const double *evolution_excess(Evolution *evolution, double step, const Cancel *cancel)
{
    Stages *stages = &evolution->stages;
    const double stride = floor(step / stages->stride);
    Stage *stage = find_stage(evolution, stride, cancel);
    const bool open = stage == stages_open(stages);
    if (!stage || !stages_enter(stages, stage, open ? 0 : stride - stage->begin, cancel))
        return NULL;
    if (step > stride * stages->stride)
        stages_step(stages);
    return stages->excess;
}

static double distance_or_nan(Evolution *evolution, double step, const Cancel *cancel)
{
    const double *excess = evolution_excess(evolution, step, cancel);
    return excess ? fmin(vector_size(excess, evolution->stages.size) / 2, 1) : NAN;
}

Answer evolution_distance(Evolution *evolution, double step, const Cancel *cancel)
{
    Stages *stages = &evolution->stages;
    if (stages->size == stages->network->period)
        return answer_of(0);
    const Probability distance = distance_or_nan(evolution, step, cancel);
    if (isnan(distance))
        return step < LAST_STEP ? answer_none(TOO_LONG) : answer_past_a_double(NAN);
    /* Beyond the last stage only the slowest mode is left. */
    const double known = stages_open(stages)->begin * stages->stride + fmod(step, stages->stride);
    if (is_noise(evolution, fmin(step, known), distance) ||
        (step > known && evolution->decay >= M_LN2))
        return answer_none("it is below 1e-9, where rounding hides it");
    return step > known ? answer_of_log(log(distance) - evolution->decay * (step - known))
                        : answer_of(distance);
}

Answer evolution_time_to(Evolution *evolution, Probability level, const Cancel *cancel)
{
    Stages *stages = &evolution->stages;
    if (evolution->decay > 0 && !stages_can_cover(stages, 0.5 / evolution->decay))
        return answer_none(TOO_LONG);
    /* The distance can equal the level, as 1/4 does in small cases, and rounding must not decide.
     */
    level *= 1 + 1e-13;
    const Stage *stage = stages->stage;
    for (; stage->distance > level; stage++) {
        if (stage == stages_open(stages) && stage->begin >= LAST_STEP)
            return answer_past_a_double(NAN);
        if (stage == stages_open(stages) && !stages_advance(stages, cancel))
            return answer_none(TOO_LONG);
    }
    if (stage == stages->stage)
        return answer_of(0);
    double early = stage[-1].begin * stages->stride, late = stage->begin * stages->stride;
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
