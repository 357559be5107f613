#include "outskirts.h"

#include "metastab/base/numbers.h"

#define NEGLIGIBLE (-30.0) /* nats: the share of the mass that a flank may lose */

enum { MOST_SOUNDINGS = 256, GOLDEN_STEPS = 100 };

/* The values of V that were taken along a transect of a plane. */
typedef struct {
    const Ground *ground;
    State state;
    int across, count, best;
    double place[MOST_SOUNDINGS], height[MOST_SOUNDINGS];
} Soundings;

static void sound(Soundings *soundings, double place)
{
    soundings->state.real[soundings->across] = soundings->place[soundings->count] = place;
    soundings->height[soundings->count] = ground_height(soundings->ground, &soundings->state);
    if (soundings->height[soundings->count] < soundings->height[soundings->best])
        soundings->best = soundings->count;
    soundings->count++;
}

static void sound_widely(Soundings *soundings, Interval busy, int even)
{
    const Interval box = soundings->ground->box[soundings->across];
    const double length = busy.high - busy.low;
    for (int i = 0; i <= even; i++)
        sound(soundings, busy.low + length * i / even);
    for (double out = 0.25; out * length < box.high - box.low && soundings->count < 128;
         out *= fmax(2, pow(out, 8.0 / even))) {
        sound(soundings, fmax(busy.low - out * length, box.low));
        sound(soundings, fmin(busy.high + out * length, box.high));
    }
}

/* Golden sections about the lowest sounding. Far above the wells they need not be fine. */
static void sound_closely(Soundings *soundings, double well)
{
    const double *place = soundings->place, *height = soundings->height;
    int end[2] = {soundings->best, soundings->best};
    for (int i = 0; i < soundings->count; i++) {
        const double middle = place[soundings->best];
        const int side = place[i] > middle;
        if (place[i] != middle && (end[side] == soundings->best ||
                                   fabs(place[i] - middle) < fabs(place[end[side]] - middle)))
            end[side] = i;
    }
    for (int step = 0; step < GOLDEN_STEPS; step++) {
        const int best = soundings->best;
        const double slack = 0.05 / soundings->ground->beta + 0.01 * fmax(height[best] - well, 0);
        const double near = 1e-9 * fabs(place[best] - place[0]);
        if (fmax(height[end[0]], height[end[1]]) <= height[best] + slack &&
            fmin(place[best] - place[end[0]], place[end[1]] - place[best]) + near >=
                0.1 * (place[end[1]] - place[end[0]]))
            break;
        const int side = place[end[1]] - place[best] > place[best] - place[end[0]];
        sound(soundings, place[best] + 0.382 * (place[end[side]] - place[best]));
        if (soundings->best == best)
            end[side] = soundings->count - 1;
        else
            end[1 - side] = best;
    }
}

static double flank_place(const Flank *flank, double distance)
{
    return flank->well.at.real[flank->axis] + flank->sign * distance;
}

/* `before` is the transect next nearer, whose valley this one follows, or NULL. */
static Transect transect_at(const Outskirts *outskirts, const Flank *flank, double distance,
                            const Transect *before)
{
    const Ground *ground = outskirts->ground;
    const Interval box = ground->box[flank->axis];
    State state = flank->well.at;
    state.real[flank->axis] = fmax(box.low, fmin(flank_place(flank, distance), box.high));
    if (ground->axes == 1)
        return (Transect){distance, state, ground_height(ground, &state), 1};

    const int across = 1 - flank->axis;
    const double origin = state.real[across];
    Soundings soundings = {ground, state, .across = across};
    sound(&soundings, origin);
    if (before) {
        sound(&soundings, before->lowest.real[across]);
        sound(&soundings,
              origin + (before->lowest.real[across] - origin) * distance / before->distance);
    }
    sound_widely(&soundings, outskirts->busy[across], outskirts->soundings);
    if (isinf(soundings.height[soundings.best]))
        return (Transect){distance, state, INFINITY, 0};
    sound_closely(&soundings, flank->well.height);
    state.real[across] = soundings.place[soundings.best];
    int bulk = soundings.best;
    Nats most = -INFINITY;
    for (int i = 0; i < soundings.count; i++) {
        const Nats weight =
            log(fabs(soundings.place[i] - state.real[across])) - ground->beta * soundings.height[i];
        bulk = weight > most ? i : bulk;
        most = fmax(most, weight);
    }
    /* A pole counts as no lower than the bulk of the mass beside it. */
    const double least =
        fmax(soundings.height[soundings.best], soundings.height[bulk] - 1 / ground->beta);
    const double thickness =
        fmax(fabs(soundings.place[bulk] - state.real[across]), 1e-16 * fabs(state.real[across]));
    /* Far out, the terms of a formula may cancel to noise, whose troughs are no valleys. */
    const double noise = ground_noise(ground, &state);
    return (Transect){distance, state, least + (noise * ground->beta > 1 ? 4 * noise : 0),
                      thickness};
}

/* In a factor e of the distance. */
static Nats mass_about(const Outskirts *outskirts, const Transect *transect)
{
    return log(transect->distance * transect->thickness) -
           outskirts->ground->beta * transect->least;
}

static bool holds_mass(const Outskirts *outskirts, const Transect *transect)
{
    return mass_about(outskirts, transect) > outskirts->log_mass + NEGLIGIBLE;
}

static double flank_side(const Ground *ground, const Flank *flank)
{
    return flank->sign < 0 ? ground->box[flank->axis].low : ground->box[flank->axis].high;
}

static void march(Outskirts *outskirts, Flank *flank)
{
    const Ground *ground = outskirts->ground;
    const double width = landmark_spread(ground, &flank->well, flank->axis);
    const double length = fabs(flank_side(ground, flank) - flank->well.at.real[flank->axis]);
    const Transect *last = NULL;
    double widths = 0.5;
    do {
        const double distance =
            flank->count + 1 < MOST_TRANSECTS ? fmin(widths * width, length) : length;
        flank->transect[flank->count] = transect_at(outskirts, flank, distance, last);
        last = &flank->transect[flank->count++];
        outskirts->log_mass = fmax(outskirts->log_mass, mass_about(outskirts, last));
        widths *= fmax(1.4, pow(widths, holds_mass(outskirts, last) ? 0.15 : 0.3));
    } while (last->distance < length);
}

/* The last two transects may be close, and a tail may wave, as that of (sin x / x)⁴ does. */
static bool thins_out(const Outskirts *outskirts, const Flank *flank)
{
    const Transect *last = &flank->transect[flank->count - 1];
    const Nats blur = outskirts->ground->axes > 1 ? 1.5 : 1e-3;
    return flank->count < 3 || isinf(last->least) ||
           mass_about(outskirts, last) <
               fmax(mass_about(outskirts, last - 1), mass_about(outskirts, last - 2)) - blur;
}

/* The first transect which shows that the mass has no end, or NULL. */
static const Transect *endless_at(const Outskirts *outskirts, const Flank *flank)
{
    const Transect *last = &flank->transect[flank->count - 1];
    const int across = 1 - flank->axis;
    for (const Transect *each = flank->transect; each <= last; each++) {
        const double strayed = fabs(each->lowest.real[across] - flank->well.at.real[across]);
        /* A valley may run on until doubles lose it. */
        if (each->least < BOTTOMLESS ||
            (holds_mass(outskirts, each) && each->thickness < 1e-9 * strayed))
            return each;
    }
    return holds_mass(outskirts, last) || !thins_out(outskirts, flank) ? last : NULL;
}

static bool has_end(const Outskirts *outskirts, Error *error)
{
    const Ground *ground = outskirts->ground;
    for (int i = 0; i < 2 * ground->axes; i++) {
        const Flank *flank = &outskirts->flank[i / 2][1 - i % 2];
        const Transect *endless = endless_at(outskirts, flank);
        if (endless && is_open(flank_side(ground, flank)))
            return refuse_endless(ground, &endless->lowest, flank->well.height,
                                  endless < &flank->transect[flank->count - 1] ||
                                      !thins_out(outskirts, flank),
                                  error);
    }
    return true;
}

bool outskirts_explore(Outskirts *outskirts, const Ground *ground, const Landmark *wells, int count,
                       const Interval *frame, Error *error)
{
    *outskirts = (Outskirts){ground, .log_mass = -INFINITY};
    outskirts->soundings = int_clamp(ground_allowance(ground, 0) / 512, 8, 48);
    for (int axis = 0; axis < ground->axes; axis++) {
        Interval *busy = &outskirts->busy[axis];
        Flank *flank = outskirts->flank[axis];
        *busy = frame ? frame[axis] : (Interval){INFINITY, -INFINITY};
        for (int side = 0; side < 2; side++)
            flank[side] = (Flank){axis, 2 * side - 1, .well = wells[0]};
        for (const Landmark *well = wells; well < wells + count; well++) {
            const double at = well->at.real[axis], reach = 4 * landmark_spread(ground, well, axis);
            *busy = (Interval){fmin(busy->low, at - reach), fmax(busy->high, at + reach)};
            for (int side = 0; side < 2; side++)
                if (flank[side].sign * (at - flank[side].well.at.real[axis]) > 0)
                    flank[side].well = *well;
            outskirts->log_mass = fmax(outskirts->log_mass, ground->axes * log(well->width) -
                                                                ground->beta * well->height);
        }
    }
    for (int i = 2 * ground->axes; i-- > 0;)
        march(outskirts, &outskirts->flank[i / 2][i % 2]);
    return has_end(outskirts, error);
}

/* With a ceiling of NAN, it is the mass that counts. */
static bool is_within(const Outskirts *outskirts, const Transect *transect, double ceiling)
{
    return isnan(ceiling) ? holds_mass(outskirts, transect)
                          : transect->least <= ceiling && isfinite(transect->least);
}

static double flank_edge(const Outskirts *outskirts, const Flank *flank, double ceiling)
{
    const Ground *ground = outskirts->ground;
    int outer = flank->count;
    while (outer > 0 && !is_within(outskirts, &flank->transect[outer - 1], ceiling))
        outer--;
    if (outer == flank->count)
        return flank_side(ground, flank);
    Transect in = outer ? flank->transect[outer - 1] : (Transect){0}, out = flank->transect[outer];
    for (int halving = ground->axes == 1 ? 64 : 6; halving-- > 0;) {
        const Transect middle = transect_at(outskirts, flank, (in.distance + out.distance) / 2,
                                            in.distance > 0 ? &in : NULL);
        *(is_within(outskirts, &middle, ceiling) ? &in : &out) = middle;
    }
    /* A corner of a walled room is easily missed, and beyond a wall there is nothing to lose. */
    const Interval busy = outskirts->busy[flank->axis], box = ground->box[flank->axis];
    const double spare = ground->axes > 1 && isinf(out.least)
                             ? 0.1 * fmin(out.distance + flank->well.width, busy.high - busy.low)
                             : 0;
    const double edge = flank_place(flank, out.distance + spare);
    return fabs(edge) < 1e-15 * out.distance ? 0 : fmax(box.low, fmin(edge, box.high));
}

Interval outskirts_below(const Outskirts *outskirts, int axis, double ceiling)
{
    return (Interval){flank_edge(outskirts, &outskirts->flank[axis][0], ceiling),
                      flank_edge(outskirts, &outskirts->flank[axis][1], ceiling)};
}

Interval outskirts_of_mass(const Outskirts *outskirts, int axis)
{
    return outskirts_below(outskirts, axis, NAN);
}

/* If βV grows as a · ln(distance), a level has a finite mass where t · a exceeds the axes. */
double outskirts_least_t(const Outskirts *outskirts)
{
    const Ground *ground = outskirts->ground;
    double least = 0;
    for (int i = 0; i < 2 * ground->axes; i++) {
        const Flank *flank = &outskirts->flank[i / 2][i % 2];
        const Interval busy = outskirts->busy[flank->axis];
        const Transect *near = flank->transect, *far = near + flank->count - 1;
        while (far > near && !holds_mass(outskirts, far))
            far--;
        while (near < far && near->distance < 2 * (busy.high - busy.low))
            near++;
        if (is_open(flank_side(ground, flank)) && far->distance > 10 * near->distance)
            least = fmax(least, (ground->axes + 0.3) * log(far->distance / near->distance) /
                                    (ground->beta * (far->least - near->least)));
    }
    return fmin(least, 0.9);
}
