/* Eyring and Kramers' mean time from the start's well to the next, for dX = -∇V dt + √(2/β) dB.
 * With small steps, a move of variance s²/β is a time of s²/2 of it. The rates of the ways out add
 * up. */
#include "kramers.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "models/density/density.h"
#include "models/potential/survey/survey.h"

#include <stdlib.h>

enum { MOST_WAYS = 2 * MAX_WELLS };
#define NEGLIGIBLE_WAY 7.0 /* nats above the lowest pass */

typedef struct {
    int count;
    Landmark pass[MOST_WAYS];
} WaysOut;

static void add_way(WaysOut *ways, const Landmark *pass, double near)
{
    for (int i = 0; i < ways->count; i++)
        if (state_distance(&ways->pass[i].at, &pass->at) < near)
            return;
    if (ways->count < MOST_WAYS)
        ways->pass[ways->count++] = *pass;
}

static State map_place(const WellMap *map, int cell)
{
    const int index[] = {cell % MAP_SIDE, cell / MAP_SIDE};
    State at = {0};
    for (int k = 0; k < MAX_REALS; k++)
        at.real[k] = map->low[k] + (index[k] + 0.5) / map->cells_per_unit[k];
    return at;
}

/* A new array: V on the cells along the rim of a well's basin, and infinity on the others. */
static double *rim_heights(const ModelSpec *spec, const WellMap *map, int well)
{
    static const int beside[] = {-1, 1, -MAP_SIDE, MAP_SIDE};
    double *height = allocate((size_t)MAP_SIDE * MAP_SIDE, sizeof *height);
    for (int cell = 0; cell < MAP_SIDE * MAP_SIDE; cell++) {
        const int row = cell / MAP_SIDE, column = cell % MAP_SIDE;
        bool on_rim = false;
        if (row > 0 && row + 1 < MAP_SIDE && column > 0 && column + 1 < MAP_SIDE &&
            (map->cell[cell] & MAP_WELL) == well)
            for (int i = 0; i < LENGTH(beside); i++)
                on_rim = on_rim || (map->cell[cell + beside[i]] & MAP_WELL) != well;
        const State at = map_place(map, cell);
        height[cell] = on_rim ? potential_value(spec, &at) : INFINITY;
    }
    return height;
}

/* The model's passes only join the wells up. A plane may have more, wherever a basin's rim dips. */
static void add_other_saddles(WaysOut *ways, const ModelSpec *spec, const WellMap *map, int well)
{
    const Ground ground = potential_ground(spec);
    const double cell_size = 1 / fmin(map->cells_per_unit[0], map->cells_per_unit[1]);
    double *height = rim_heights(spec, map, well);
    for (int cell = 0; cell < MAP_SIDE * MAP_SIDE; cell++) {
        bool dips = isfinite(height[cell]);
        for (int i = 0; i < 9 && dips; i++)
            dips = height[cell + (i / 3 - 1) * MAP_SIDE + i % 3 - 1] >= height[cell];
        Landmark saddle;
        const State at = map_place(map, cell);
        if (dips && landmark_find(&ground, &at, 4 * cell_size, 1, &saddle))
            add_way(ways, &saddle, cell_size / 4);
    }
    free(height);
}

static Nats log_determinant(const Landmark *landmark, int axes)
{
    return log(fabs(landmark->curvature[0])) + (axes > 1 ? log(landmark->curvature[1]) : 0);
}

static const char *obstacle(const Chain *chain)
{
    return chain->spec.scheme->laddered  ? "Kramers' law is for one level, not a ladder"
           : chain->model.well_count < 2 ? "there is only one well"
           : chain->model.spec.restriction == RESTRICT_HOME ? NEVER_LEAVES
                                                            : NULL;
}

/* The s of a move: HMC flies nearly straight for the whole of its path. */
static double stride_of(const Chain *chain)
{
    const Potential *potential = potential_of(&chain->model.spec);
    const LeapPath path = density_path(chain, potential->leaps);
    return potential->step * potential->scale * path.leaps * path.leap;
}

static Answer time_by(const Chain *chain, const Landmark *well, const WaysOut *ways)
{
    const ModelSpec *spec = &chain->model.spec;
    const int axes = potential_of(spec)->axes;
    double lowest = INFINITY, sharpest = well->curvature[axes - 1];
    for (int i = 0; i < ways->count; i++)
        lowest = fmin(lowest, ways->pass[i].height);
    Nats rate = -INFINITY;
    for (const Landmark *pass = ways->pass; pass < ways->pass + ways->count; pass++) {
        if (spec->beta * (pass->height - lowest) > NEGLIGIBLE_WAY && !pass->is_regular)
            continue;
        if (!pass->is_regular)
            return answer_none("Kramers' law needs a pass that is curved and smooth");
        const double fall = -pass->curvature[0];
        sharpest = pass->height == lowest ? fmax(sharpest, fall) : sharpest;
        rate = log_add(rate, log(fall / (2 * M_PI)) - spec->beta * (pass->height - well->height) +
                                 (log_determinant(well, axes) - log_determinant(pass, axes)) / 2);
    }
    const double square = pow(stride_of(chain), 2);
    Answer time = answer_of_log(-rate - log(square / 2));
    if (square * sharpest > 1.01)
        time.remark = "Kramers' law is for smaller steps";
    else if (spec->beta * (lowest - well->height) < 2)
        time.remark = "Kramers' law is for a higher barrier";
    return time;
}

Answer potential_kramers_time(const Chain *chain)
{
    const Model *model = &chain->model;
    if (obstacle(chain))
        return answer_none(obstacle(chain));
    const Survey *survey = potential_survey(&model->spec);
    const int own = model->type->basin(model, &model->start);
    if (!survey->wells[own].is_regular)
        return answer_none("Kramers' law needs a well that is curved and smooth");
    WaysOut ways = {0};
    for (int i = 0; i < model->pass_count; i++)
        if (pass_touches(&model->passes[i], own))
            add_way(&ways, &survey->passes[i], 0);
    if (survey->map)
        add_other_saddles(&ways, &model->spec, survey->map, own);
    return time_by(chain, &survey->wells[own], &ways);
}
