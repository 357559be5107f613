#include "metastab/markov/evolution.h"

#include "metastab/markov/vector.h"

#include "stages.h"

#define LEAST_DISTANCE 1e-120
#define NOISE 1e-9 /* the most that rounding can put into the slowest mode */
#define TOO_LONG "too many states to follow in time: lower the size"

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

/* The stage that holds a stride. Once the excess has died out, that is the open one. */
static Stage *find_stage(Evolution *evolution, double stride, const Cancel *cancel)
{
    if (evolution->decay > 0 && !stages_can_cover(evolution, fmin(stride, 10 / evolution->decay)))
        return NULL;
    for (Stage *stage = evolution->stage;; stage++) {
        const bool open = stage == stages_open(evolution);
        if (stage->begin == stride || (open && has_died_out(evolution, stage)))
            return stage;
        if (open && (stage->begin >= LAST_STEP || !stages_advance(evolution, cancel)))
            return NULL;
        if (stage[1].begin > stride)
            return stage;
    }
}

const double *evolution_excess(Evolution *evolution, double step, const Cancel *cancel)
{
    const double stride = floor(step / evolution->stride);
    Stage *stage = find_stage(evolution, stride, cancel);
    if (!stage)
        return NULL;
    const double into = stage == stages_open(evolution) ? 0 : stride - stage->begin;
    const bool odd = step > stride * evolution->stride;
    return stages_enter(evolution, stage, into, odd, cancel) ? evolution->excess : NULL;
}

static double distance_or_nan(Evolution *evolution, double step, const Cancel *cancel)
{
    const double *excess = evolution_excess(evolution, step, cancel);
    return excess ? fmin(vector_size(excess, evolution->size) / 2, 1) : NAN;
}

Answer evolution_distance(Evolution *evolution, double step, const Cancel *cancel)
{
    if (evolution->size == evolution->network->period)
        return answer_of(0);
    const Probability distance = distance_or_nan(evolution, step, cancel);
    if (isnan(distance))
        return step < LAST_STEP ? answer_none(TOO_LONG) : answer_past_a_double(NAN);
    /* Beyond the last stage only the slowest mode is left. */
    const double known =
        stages_open(evolution)->begin * evolution->stride + fmod(step, evolution->stride);
    /* Unless an eigenvalue near -1 is slower still, as this bound would then be passed. */
    const Network *network = evolution->network;
    const bool lingers =
        log(distance) + evolution->decay * known > -network->log_mass[network->start] / 2;
    if (is_noise(evolution, fmin(step, known), distance) ||
        (step > known && (evolution->decay >= M_LN2 || lingers)))
        return answer_none("it is below 1e-9, where rounding hides it");
    return step > known ? answer_of_log(log(distance) - evolution->decay * (step - known))
                        : answer_of(distance);
}

Answer evolution_time_to(Evolution *evolution, Probability level, const Cancel *cancel)
{
    if (evolution->decay > 0 && !stages_can_cover(evolution, 0.5 / evolution->decay))
        return answer_none(TOO_LONG);
    /* The distance can equal the level, as 1/4 does in small cases, and rounding must not decide.
     */
    level *= 1 + 1e-13;
    const Stage *stage = evolution->stage;
    for (; stage->distance > level; stage++) {
        if (stage == stages_open(evolution) && stage->begin >= LAST_STEP)
            return answer_past_a_double(NAN);
        if (stage == stages_open(evolution) && !stages_advance(evolution, cancel))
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
