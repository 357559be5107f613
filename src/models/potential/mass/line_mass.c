/* Gauss–Legendre panels, halved until a polynomial follows V across each. Higher up they may be
 * coarser, since only hotter levels have mass there. */
#include "line_mass.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "lumps.h"

#include <float.h>
#include <gsl/gsl_integration.h>
#include <stdlib.h>

enum { NODES = 8, MOST_PANELS = 2048 };

struct LineMass {
    int count, most_panels;
    Incline *incline;
    LumpRun *run;
    Lumps lumps;
};

/* On [0, 1]; `to_end` carries a polynomial from the nodes to 0. */
static struct {
    double node[NODES], weight[NODES], to_end[NODES];
} gauss;

static void make_gauss(void)
{
    gsl_integration_glfixed_table *table = gsl_integration_glfixed_table_alloc(NODES);
    for (size_t i = 0; i < NODES; i++)
        gsl_integration_glfixed_point(0, 1, i, &gauss.node[i], &gauss.weight[i], table);
    gsl_integration_glfixed_table_free(table);
    for (int i = 0; i < NODES; i++) {
        gauss.to_end[i] = 1;
        for (int j = 0; j < NODES; j++)
            gauss.to_end[i] *= j == i ? 1 : gauss.node[j] / (gauss.node[j] - gauss.node[i]);
    }
}

typedef struct {
    double x[2], end[2]; /* the one nearer to the bottom first */
    double height[NODES], least, most;
} GaussPanel;

typedef struct {
    Nats log_mass;
    State at; /* of the most of it */
} Doubt;

typedef struct {
    const Ground *ground;
    double coldness, bottom;
    /* The most of distance · exp(-coldness · V), which the mass is no less than, and where. */
    Nats log_bulk;
    double bulk_distance;
    Doubt rough, pole; /* where panels stayed too coarse, and where doubles end */
} Climb;

static double height_at(const Climb *climb, double x)
{
    return ground_height(climb->ground, &(State){.x = x});
}

static GaussPanel panel_between(Climb *climb, double from, double at_from, double to, double at_to)
{
    GaussPanel panel = {{from, to}, {at_from, at_to}, .least = INFINITY, .most = -INFINITY};
    for (int i = 0; i < NODES; i++) {
        panel.height[i] = height_at(climb, from + (to - from) * gauss.node[i]);
        panel.least = fmin(panel.least, panel.height[i]);
        panel.most = fmax(panel.most, panel.height[i]);
    }
    const double distance = fabs(from + (to - from) * gauss.node[NODES / 2] - climb->bottom);
    const Nats bulk = log(distance) - climb->coldness * panel.height[NODES / 2];
    if (bulk > climb->log_bulk) {
        climb->log_bulk = bulk;
        climb->bulk_distance = distance;
    }
    return panel;
}

/* By how much the polynomial through the nodes misses V at the ends. */
static Nats misfit(const Climb *climb, const GaussPanel *panel)
{
    double miss[2] = {0};
    for (int i = 0; i < NODES; i++) {
        miss[0] += gauss.to_end[i] * (panel->height[i] - panel->end[0]);
        miss[1] += gauss.to_end[i] * (panel->height[NODES - 1 - i] - panel->end[1]);
    }
    const double both = fabs(miss[0]) + fabs(miss[1]);
    return isnan(both) ? INFINITY : climb->coldness * both;
}

static Nats panel_log_mass(const Climb *climb, const GaussPanel *panel)
{
    return log(fabs(panel->x[1] - panel->x[0])) - climb->coldness * panel->least;
}

static bool is_fine(const Climb *climb, const GaussPanel *panel)
{
    const double width = fabs(panel->x[1] - panel->x[0]), far = fabs(panel->x[1] - climb->bottom);
    const double floor = fmin(panel->least, panel->end[0]);
    if (isinf(floor) && isinf(panel->end[1]))
        return true;
    if (width < 1e-10 * fmax(far, climb->bulk_distance) &&
        panel_log_mass(climb, panel) < climb->log_bulk - 23)
        return true;
    const Nats up = far > climb->bulk_distance
                        ? fmax(climb->log_bulk - log(far) + climb->coldness * floor, 0)
                        : 0;
    const Nats rise = climb->coldness * (panel->most - floor);
    const Nats rounding =
        32 * DBL_EPSILON * (climb->coldness * fabs(floor) + rise * fabs(panel->x[1]) / width);
    return rise <= fmax(3, up) && misfit(climb, panel) <= 2e-6 * fmax(1, up * up) + rounding;
}

static void doubt_add(Doubt *doubt, Nats log_mass, double x)
{
    doubt->at.x = log_mass > doubt->log_mass - 1 ? x : doubt->at.x;
    doubt->log_mass = log_add(doubt->log_mass, log_mass);
}

/* The panels wait in a queue, so that where the allowance runs out they are evenly fine. */
static LumpRun integrate(Climb *climb, Incline incline, int most, Lumps *lumps)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_gauss);
    const int first = lumps->count;
    climb->bottom = incline.bottom;
    climb->log_bulk = -INFINITY;
    int count = 1, room = 0;
    GaussPanel *queue = with_room(NULL, 0, &room, sizeof *queue);
    queue[0] = panel_between(climb, incline.bottom, height_at(climb, incline.bottom), incline.top,
                             height_at(climb, incline.top));
    for (int next = 0; next < count; next++) {
        const GaussPanel panel = queue[next];
        const double middle = (panel.x[0] + panel.x[1]) / 2, width = fabs(panel.x[1] - panel.x[0]);
        const double least = 64 * DBL_EPSILON * fabs(middle) + 1e-40;
        const bool fine = is_fine(climb, &panel);
        if (fine || count + 2 > most || width < least) {
            for (int i = 0; i < NODES; i++)
                lumps_add(lumps, panel.height[i], width * gauss.weight[i]);
            const Nats log_mass = panel_log_mass(climb, &panel);
            if (fabs(panel.x[1] - climb->bottom) < 4 * least)
                doubt_add(&climb->pole, log_mass, climb->bottom);
            else if (!fine)
                doubt_add(&climb->rough, log_mass + 2 * log(fmin(misfit(climb, &panel) / 4, 1)),
                          middle);
            continue;
        }
        const double height = height_at(climb, middle);
        queue = with_room(queue, count + 1, &room, sizeof *queue);
        queue[count++] = panel_between(climb, panel.x[0], panel.end[0], middle, height);
        queue[count++] = panel_between(climb, middle, height, panel.x[1], panel.end[1]);
    }
    free(queue);
    return (LumpRun){first, lumps->count - first};
}

static Incline clipped(Incline incline, Interval span)
{
    return (Incline){fmax(span.low, fmin(incline.bottom, span.high)),
                     fmax(span.low, fmin(incline.top, span.high))};
}

LineMass *line_mass_new(const Ground *ground, const Incline *inclines, int count, Interval range,
                        Error *error)
{
    LineMass *mass = allocate(1, sizeof *mass);
    mass->incline = allocate((size_t)count, sizeof *mass->incline);
    mass->run = allocate((size_t)count, sizeof *mass->run);
    for (int i = 0; i < count; i++) {
        mass->incline[mass->count] = clipped(inclines[i], range);
        mass->count += mass->incline[mass->count].bottom != mass->incline[mass->count].top;
    }
    mass->most_panels = int_clamp(
        int_min(4 * ground_allowance(ground, 0), 50000) / int_max(mass->count, 1), 7, MOST_PANELS);
    Climb climb = {ground, ground->beta, .rough.log_mass = -INFINITY, .pole.log_mass = -INFINITY};
    for (int i = 0; i < mass->count; i++)
        mass->run[i] = integrate(&climb, mass->incline[i], mass->most_panels, &mass->lumps);
    const Nats total = line_mass_within(mass, ground, COLD_LEVEL, range);
    const Nats tolerated = total + log(1e-3);
    if (isfinite(total) && fmax(climb.rough.log_mass, climb.pole.log_mass) < tolerated)
        return mass;
    line_mass_free(mass);
    if (!isfinite(total))
        refuse_massless(ground, error);
    else if (climb.pole.log_mass >= tolerated)
        refuse_pole(ground, &climb.pole.at, error);
    else
        refuse_rough(ground, &climb.rough.at, error);
    return NULL;
}

void line_mass_free(LineMass *mass)
{
    if (!mass)
        return;
    free(mass->incline);
    free(mass->run);
    free(mass->lumps.lump);
    free(mass);
}

/* A part of an incline is integrated afresh, so that it has digits of its own. */
Nats line_mass_within(const LineMass *mass, const Ground *ground, Level level, Interval span)
{
    Climb climb = {ground, .coldness = level.t * ground->beta};
    Lumps fresh = {0};
    Nats sum = -INFINITY;
    for (int i = 0; i < mass->count; i++) {
        const Incline whole = mass->incline[i];
        if ((whole.bottom <= span.low && whole.top <= span.low) ||
            (whole.bottom >= span.high && whole.top >= span.high))
            continue;
        const Incline part = clipped(whole, span);
        const bool is_whole = part.bottom == whole.bottom && part.top == whole.top;
        const LumpRun run =
            is_whole ? mass->run[i] : integrate(&climb, part, mass->most_panels, &fresh);
        sum = log_add(sum, lumps_log_mass(is_whole ? &mass->lumps : &fresh, run, climb.coldness));
    }
    free(fresh.lump);
    return sum;
}
