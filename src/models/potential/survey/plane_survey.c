/* The frame follows from the wells and passes, and they are found on a grid over the frame. So
 * coarse rounds come first, until both stand still. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "basins.h"
#include "models/potential/mass/plane_mass.h"
#include "survey.h"

#include <stdlib.h>
#include <string.h>

enum { COARSE_SIDE = 64, MOST_ROUNDS = 4 };

/* The lowest pass lies on a corner of cells, so that a mirror's axis is a divide exactly. */
static Watershed grid_over(const Survey *survey, int side, double margin)
{
    const Landmark *pass = NULL;
    for (int i = 0; i + 1 < survey->well_count; i++)
        if (survey->passes[i].is_regular && (!pass || survey->passes[i].height < pass->height))
            pass = &survey->passes[i];
    double low[MAX_REALS], pitch[MAX_REALS];
    for (int k = 0; k < MAX_REALS; k++) {
        const Interval frame = survey->frame[k];
        const double corner = pass ? pass->at.real[k] : (frame.low + frame.high) / 2;
        pitch[k] = (1 + 2 * margin) * (frame.high - frame.low) / side;
        low[k] = corner - pitch[k] * round((corner - frame.low) / pitch[k] +
                                           side * margin / (1 + 2 * margin));
    }
    return watershed_new(side, low, pitch);
}

/* Before any pass is known, the deepest of the minima stand for the wells. */
static void guess_wells(Survey *survey, Minima *minima)
{
    int irregular = 0;
    for (int i = 0; i < minima->count && survey->well_count < MAX_WELLS; i++) {
        Landmark minimum = minima->minimum[i];
        if (minima_neglect(minima, i) || (!minimum.is_regular && irregular++ >= 8))
            continue;
        landmark_settle(minima->ground, &minimum, true);
        const int well = survey->well_count++;
        survey->wells[well] = minimum;
        survey->passes[well].height = -INFINITY;
    }
}

/* x, unless y tells the wells apart much better. */
static int order_axis(const Survey *survey, const Ground *ground)
{
    double apart[MAX_REALS] = {0};
    for (const Landmark *a = survey->wells; a < survey->wells + survey->well_count; a++)
        for (const Landmark *b = survey->wells; b < a; b++)
            for (int k = 0; k < MAX_REALS; k++) {
                const double blur = landmark_spread(ground, a, k) + landmark_spread(ground, b, k);
                apart[k] += fmin(fabs(a->at.real[k] - b->at.real[k]) / blur, 3);
            }
    return apart[1] > 1.5 * apart[0];
}

static bool comes_before(const Landmark *a, const Landmark *b, int axis)
{
    const double ahead = b->at.real[axis] - a->at.real[axis];
    return fabs(ahead) > 1e-2 * fmin(a->width, b->width)
               ? ahead > 0
               : a->at.real[1 - axis] < b->at.real[1 - axis];
}

/* Numbers the wells along the order parameter. */
static void sort_wells(Survey *survey, int number[MAX_WELLS])
{
    Landmark wells[MAX_WELLS];
    int order[MAX_WELLS];
    memcpy(wells, survey->wells, sizeof wells);
    for (int i = 0; i < survey->well_count; i++) {
        int place = i;
        for (; place > 0 && comes_before(&wells[i], &wells[order[place - 1]], survey->order_axis);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    for (int i = 0; i < survey->well_count; i++) {
        survey->wells[i] = wells[order[i]];
        number[order[i]] = i;
    }
    for (int i = 0; i < 2 * (survey->well_count - 1); i++)
        survey->joins[i / 2][i % 2] = number[survey->joins[i / 2][i % 2]];
}

double survey_core_reach(const Survey *survey, int well)
{
    double nearest = INFINITY;
    for (int i = 0; i + 1 < survey->well_count; i++)
        if (survey->joins[i][0] == well || survey->joins[i][1] == well)
            nearest = fmin(nearest, state_distance(&survey->wells[well].at, &survey->passes[i].at));
    return CORE_REACH * nearest;
}

/* A well that is far narrower than a cell has every cell that it touches. */
static void widen_core(WellMap *map, const Landmark *peak, int well, double reach)
{
    if (8 * peak->width * fmin(map->cells_per_unit[0], map->cells_per_unit[1]) >= 1)
        return;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++) {
            const State at =
                state_moved(peak->at, (double[]){x, y}, fmin(4 * peak->width, 2 * reach));
            map->cell[map_cell(map, &at)] = (uint8_t)(well | MAP_CORE);
        }
}

static void draw_map(Survey *survey, const Watershed *shed)
{
    int number[MAX_WELLS];
    double reach[MAX_WELLS] = {0};
    sort_wells(survey, number);
    WellMap *map = survey->map = allocate(1, sizeof *map);
    const int grain = MAP_SIDE / shed->side;
    for (int k = 0; k < MAX_REALS; k++) {
        map->low[k] = shed->low[k];
        map->cells_per_unit[k] = grain / shed->pitch[k];
    }
    for (int i = 0; i < survey->well_count; i++)
        reach[i] = survey_core_reach(survey, i);
    for (int row = 0; row < MAP_SIDE; row++)
        for (int column = 0; column < MAP_SIDE; column++) {
            const int well = number[shed->label[row / grain * shed->side + column / grain]];
            const double *peak = survey->wells[well].at.real;
            const double x = map->low[0] + (column + 0.5) / map->cells_per_unit[0] - peak[0];
            const double y = map->low[1] + (row + 0.5) / map->cells_per_unit[1] - peak[1];
            map->cell[row * MAP_SIDE + column] =
                (uint8_t)(well | (x * x + y * y <= reach[well] * reach[well] ? MAP_CORE : 0));
        }
    for (int well = 0; well < survey->well_count; well++)
        widen_core(map, &survey->wells[well], well, reach[well]);
    for (int well = 0; well < survey->well_count; well++)
        map->cell[map_cell(map, &survey->wells[well].at)] = (uint8_t)(well | MAP_CORE);
}

static void list_landmarks(Survey *survey, const Minima *minima)
{
    survey->landmarks = allocate(MOST_MINIMA + 2 * MAX_WELLS, sizeof(Landmark));
    for (int i = 0; i < minima->count; i++)
        if (minima->minimum[i].is_regular)
            survey->landmarks[survey->landmark_count++] = minima->minimum[i];
    for (int i = 0; i < 2 * survey->well_count - 1; i++) {
        const Landmark *landmark = i % 2 ? &survey->passes[i / 2] : &survey->wells[i / 2];
        if (!landmark->is_regular)
            survey->landmarks[survey->landmark_count++] = *landmark;
    }
}

/* Whether the outskirts that were explored are still those of these wells. */
static bool has_same_outskirts(const Survey *survey, const Outskirts *outskirts)
{
    bool is_same = true;
    for (int k = 0; k < MAX_REALS; k++) {
        Interval hull = {INFINITY, -INFINITY};
        for (const Landmark *well = survey->wells; well < survey->wells + survey->well_count;
             well++) {
            hull = (Interval){fmin(hull.low, well->at.real[k]), fmax(hull.high, well->at.real[k])};
            is_same &= well->is_regular;
        }
        is_same &= hull.low == outskirts->flank[k][0].well.at.real[k] &&
                   hull.high == outskirts->flank[k][1].well.at.real[k];
    }
    return is_same;
}

static bool refuse_runaway(const Minima *minima, Outskirts *outskirts, Error *error)
{
    const Ground *ground = minima->ground;
    if (minima->runaway.width == 0)
        return refuse_massless(ground, error);
    if (!outskirts_explore(outskirts, ground, &minima->runaway, 1, NULL, error))
        return false;
    State at = minima->runaway.at;
    descend(ground, &at, 1, &(int){0});
    return refuse_pole(ground, &at, error);
}

static bool survey_minima(Survey *survey, Minima *minima, Outskirts *outskirts, Error *error)
{
    const Ground *ground = minima->ground;
    guess_wells(survey, minima);
    if (survey->well_count == 0)
        return refuse_runaway(minima, outskirts, error);
    if (!outskirts_explore(outskirts, ground, survey->wells, survey->well_count, NULL, error))
        return false;
    survey_frame(survey, outskirts);
    for (int round = 0, wells = 0;
         round < MOST_ROUNDS && (round < 2 || wells != survey->well_count); round++) {
        wells = survey->well_count;
        Watershed shed = grid_over(survey, COARSE_SIDE, 0.125);
        basins_find(survey, minima, &shed);
        watershed_free(&shed);
        if (!has_same_outskirts(survey, outskirts) &&
            !outskirts_explore(outskirts, ground, survey->wells, survey->well_count, survey->frame,
                               error))
            return false;
        survey_frame(survey, outskirts);
    }
    if (minima->runaway.width > 0)
        return refuse_runaway(minima, outskirts, error);

    int side = MAP_SIDE;
    while (side > COARSE_SIDE && side * side > 6 * ground_allowance(ground, 0))
        side /= 2;
    Watershed shed = grid_over(survey, side, 0);
    basins_find(survey, minima, &shed);
    rooms_find(survey, ground, &shed);
    survey_depths(survey, ground);
    survey->order_axis = order_axis(survey, ground);
    draw_map(survey, &shed);
    watershed_free(&shed);
    survey_range(survey, outskirts);
    list_landmarks(survey, minima);
    survey->plane_mass = plane_mass_new(ground, survey, &(PlaneParts){0});
    return plane_mass_is_sure(survey->plane_mass, ground, survey, error);
}

bool plane_survey(Survey *survey, const Ground *ground, Error *error)
{
    Minima *minima = allocate(1, sizeof *minima);
    Outskirts *outskirts = allocate(1, sizeof *outskirts);
    minima_seek(minima, ground);
    const bool has_law = survey_minima(survey, minima, outskirts, error);
    free(minima);
    free(outskirts);
    return has_law;
}
