#include "basins.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

#define LEVEL 1e-3 /* nats within which irregular minima count as one floor */

static void take_heights(Watershed *shed, const Ground *ground)
{
    double place[MAX_REALS][MAP_SIDE];
    for (int first = 0; first < shed->side * shed->side; first += shed->side) {
        double *height = shed->height + first;
        for (int i = 0; i < shed->side; i++) {
            const State at = watershed_centre(shed, first + i);
            place[0][i] = at.real[0];
            place[1][i] = at.real[1];
        }
        expression_values(ground->expression, (const double *[]){place[0], place[1]}, shed->side,
                          height);
        for (int i = 0; i < shed->side; i++) {
            const State at = {.real = {place[0][i], place[1][i]}};
            height[i] = isfinite(height[i]) && ground_holds(ground, &at) ? height[i] : INFINITY;
            shed->label[first + i] = NO_WELL;
        }
    }
}

/* A well may be far narrower than a cell. Of two in one cell, the lower has it. */
static void mark_minima(Watershed *shed, const Minima *minima)
{
    for (int i = 0; i < minima->count; i++) {
        const Landmark *minimum = &minima->minimum[i];
        const int cell = watershed_cell(shed, &minimum->at), rival = shed->label[cell];
        if (rival == NO_WELL || minimum->height < minima->minimum[rival].height) {
            shed->label[cell] = i;
            shed->height[cell] = fmin(shed->height[cell], minimum->height);
        }
    }
}

/* The highest of some points on the straight way, which crowd towards its ends. */
static State straight_top(const Ground *ground, const Landmark *a, const Landmark *b)
{
    enum { POINTS = 24 };
    const double way[MAX_REALS] = {b->at.real[0] - a->at.real[0], b->at.real[1] - a->at.real[1]};
    const double nearest = fmin(a->width, b->width) / hypot(way[0], way[1]);
    const double odds = nearest > 0 && nearest < 0.1 ? nearest : 0.1;
    double highest = -INFINITY;
    Interval top = {0};
    for (int i = -POINTS; i <= POINTS; i++) {
        const double share = 1 / (1 + pow(odds, (double)i / POINTS));
        const State at = state_moved(a->at, way, share);
        const double height = ground_height(ground, &at);
        if (height >= highest)
            top = (Interval){height > highest ? share : top.low, share};
        highest = fmax(highest, height);
    }
    const State middle = state_moved(a->at, way, (top.low + top.high) / 2);
    return ground_height(ground, &middle) >= highest ? middle : state_moved(a->at, way, top.low);
}

/* Whether a col is only the grid's, and the floor of a ring or a flat runs on beneath it. */
static bool runs_level(Minima *minima, const Watershed *shed, const Landmark *a, const Landmark *b,
                       int cell)
{
    const double level = fmax(a->height, b->height) + LEVEL / minima->ground->beta;
    const double pitch = fmin(shed->pitch[0], shed->pitch[1]);
    const State top = straight_top(minima->ground, a, b);
    if (ground_height(minima->ground, &top) <= level)
        return true;
    Ground near = *minima->ground;
    State at = watershed_centre(shed, cell);
    for (int k = 0; k < MAX_REALS; k++)
        near.box[k] = (Interval){fmax(near.box[k].low, at.real[k] - 1.5 * shed->pitch[k]),
                                 fmin(near.box[k].high, at.real[k] + 1.5 * shed->pitch[k])};
    descend(&near, &at, pitch / 2, &minima->allowance);
    return ground_height(&near, &at) <= level &&
           fmin(state_distance(&at, &a->at), state_distance(&at, &b->at)) > 1e-3 * pitch;
}

/* The saddle, where there is one near the grid's col or on the straight way. */
static Landmark find_pass(const Ground *ground, const Watershed *shed, const Landmark *a,
                          const Landmark *b, const Col *col)
{
    const double floor = fmax(a->height, b->height), reach = state_distance(&a->at, &b->at);
    const State top = straight_top(ground, a, b), at = watershed_centre(shed, col->place);
    const double straight = ground_height(ground, &top), slack = 0.05 * (col->height - floor);
    const double pitch = hypot(shed->pitch[0], shed->pitch[1]);
    Landmark pass;
    if (landmark_find(ground, &at, fmax(reach / 4, 2 * pitch), 1, &pass) && pass.height > floor &&
        (pass.height <= col->height + slack || state_distance(&pass.at, &at) < 2 * pitch))
        return pass;
    if (landmark_find(ground, &top,
                      fmin(state_distance(&top, &a->at), state_distance(&top, &b->at)), 1, &pass) &&
        pass.height > floor && state_distance(&pass.at, &at) < 4 * pitch)
        return pass;
    return straight <= col->height + slack || col->height <= floor
               ? (Landmark){top, .height = fmax(straight, floor)}
               : (Landmark){at, .height = col->height};
}

/* A thin valley is a chain of ponds to the grid, so the deepest of them each find their minimum by
 * a descent. The others go with their neighbours. Leaves the minimum as each bottom's label. */
static void name_ponds(Ponds *ponds, const int *bottom, Watershed *shed, Minima *minima)
{
    const Ground *ground = minima->ground;
    minima->allowance = ground_allowance(ground, 0);
    for (int i = 0; i < ponds->count; i++) {
        Pond *pond = &ponds->pond[i];
        pond->kept = isfinite(pond->floor) && pond->depth > 1e-9 + 1e-13 * fabs(pond->floor);
    }
    ponds_limit(ponds, ground->beta, 2 * MAX_WELLS);
    for (int i = 0; i < ponds->count; i++) {
        int *label = &shed->label[bottom[i]];
        if (*label == NO_WELL && ponds->pond[i].kept && minima->allowance > 0)
            *label = minima_descend(minima, watershed_centre(shed, bottom[i]),
                                    fmin(shed->pitch[0], shed->pitch[1]));
        ponds->pond[i].kept = *label != NO_WELL;
    }
    ponds_merge(ponds);
    for (int i = 0; i < ponds->count; i++)
        shed->label[bottom[i]] = shed->label[bottom[ponds->pond[i].owner]];
}

/* The same cols between the minima themselves, of which those that are wells are kept. */
static Ponds choose_wells(const Ponds *ponds, const int *bottom, const Watershed *shed,
                          Minima *minima)
{
    const Ground *ground = minima->ground;
    Ponds wells = ponds_new(minima->count + ponds->col_count);
    for (; wells.count < minima->count; wells.count++)
        wells.pond[wells.count].floor = minima->minimum[wells.count].height;
    for (int i = 0; i < ponds->count; i++)
        wells.pond[shed->label[bottom[i]]].kept = true;
    for (int i = 0; i < ponds->col_count; i++) {
        Col col = ponds->col[i];
        for (int end = 0; end < 2; end++)
            col.pond[end] = shed->label[bottom[col.pond[end]]];
        if (col.pond[0] == col.pond[1])
            continue;
        const Landmark *a = &minima->minimum[col.pond[0]], *b = &minima->minimum[col.pond[1]];
        if (!(a->is_regular && b->is_regular) && runs_level(minima, shed, a, b, col.place))
            col.height = -INFINITY;
        wells.col[wells.col_count++] = col;
    }
    ponds_fill(&wells);
    for (int i = 0; i < wells.count; i++)
        wells.pond[i].kept &= minima->minimum[i].is_regular || wells.pond[i].depth > 0;
    for (const Col *col = wells.col; col < wells.col + wells.col_count && col->height == -INFINITY;
         col++)
        for (int end = 0; end < 2; end++)
            wells.pond[col->pond[end]].kept &= wells.pond[col->pond[end]].depth > 0;
    minima->lowest = ponds_lowest(&wells);
    for (int i = 0; i < wells.count; i++)
        wells.pond[i].kept &= !minima_neglect(minima, i);
    ponds_limit(&wells, ground->beta, MAX_WELLS);
    for (int i = 0; i < wells.count; i++) {
        if (wells.pond[i].kept)
            landmark_settle(ground, &minima->minimum[i], true);
        const int cell = watershed_cell(shed, &minima->minimum[i].at);
        for (int j = 0; j < i && wells.pond[i].kept; j++)
            if (wells.pond[j].kept && watershed_cell(shed, &minima->minimum[j].at) == cell)
                wells.pond[wells.pond[j].floor <= wells.pond[i].floor ? i : j].kept = false;
    }
    ponds_merge(&wells);
    return wells;
}

void basins_find(Survey *survey, Minima *minima, Watershed *shed)
{
    const Ground *ground = minima->ground;
    take_heights(shed, ground);
    mark_minima(shed, minima);
    watershed_sort(shed, minima->minimum, minima->count);
    int *bottom, number[MOST_MINIMA] = {0};
    Ponds ponds = watershed_ponds(shed, &bottom);
    name_ponds(&ponds, bottom, shed, minima);
    Ponds wells = choose_wells(&ponds, bottom, shed, minima);

    survey->well_count = 0;
    for (int i = 0; i < wells.count; i++)
        if (wells.pond[i].kept) {
            number[i] = survey->well_count++;
            survey->wells[number[i]] = minima->minimum[i];
        }
    for (int i = 0; i < wells.col_count; i++) {
        const int *ends = wells.col[i].pond;
        survey->passes[i] = find_pass(ground, shed, &minima->minimum[ends[0]],
                                      &minima->minimum[ends[1]], &wells.col[i]);
        for (int end = 0; end < 2; end++)
            survey->joins[i][end] = number[ends[end]];
    }
    for (int i = 0; i < ponds.count; i++)
        shed->label[bottom[i]] = number[wells.pond[shed->label[bottom[i]]].owner];
    watershed_drain(shed);

    for (int i = 0; i < wells.count; i++)
        wells.pond[i].kept |= minima->minimum[i].is_regular && !minima_neglect(minima, i);
    minima->count = 0;
    for (int i = 0; i < wells.count; i++)
        if (wells.pond[i].kept)
            minima->minimum[minima->count++] = minima->minimum[i];
    ponds_free(&wells);
    ponds_free(&ponds);
    free(bottom);
}
