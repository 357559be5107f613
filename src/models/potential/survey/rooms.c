/* A floor is what lies within a nat of an irregular well. Its rooms are the peaks of the clearance,
 * the distance to the floor's edge, and its necks are the cols between them. */
#include "basins.h"

#include "metastab/base/system.h"

#include <stdlib.h>

#define NECK 0.4          /* of the smaller room's clearance, at most */
#define LEAST_CLEARANCE 3 /* cells */

/* The middle of the cells that have nearly a room's clearance, unless they lie in a ring. */
static State room_centre(const Watershed *floor, int peak)
{
    const double nearly = 0.9 * floor->height[peak];
    State sum = {0};
    int count = 0;
    for (int cell = 0; cell < floor->side * floor->side; cell++)
        if (floor->height[cell] <= nearly && floor->label[cell] == floor->label[peak]) {
            sum = state_moved(sum, watershed_centre(floor, cell).real, 1);
            count++;
        }
    const State centre = state_moved((State){0}, sum.real, 1.0 / count);
    return floor->height[watershed_cell(floor, &centre)] <= nearly ? centre
                                                                   : watershed_centre(floor, peak);
}

/* Labels the floor by its rooms, which are the kept ponds. */
static Ponds split_floor(Watershed *floor, const Landmark *near, int near_count, int most,
                         int **bottom)
{
    for (int cell = 0; cell < floor->side * floor->side; cell++)
        floor->label[cell] = NO_WELL;
    watershed_sort(floor, near, near_count);
    Ponds ponds = watershed_ponds(floor, bottom);
    const double least = LEAST_CLEARANCE * fmax(floor->pitch[0], floor->pitch[1]);
    for (int i = 0, kept = 0; i < ponds.count; i++) {
        Pond *pond = &ponds.pond[i];
        pond->kept = i == 0 || (kept < most && -pond->floor >= least &&
                                pond->depth >= (NECK - 1) * pond->floor);
        kept += pond->kept;
    }
    ponds_merge(&ponds);
    for (int i = 0; i < ponds.count; i++)
        floor->label[(*bottom)[i]] = ponds.pond[i].owner;
    watershed_drain(floor);
    return ponds;
}

static int list_rooms(const Watershed *floor, const Ground *ground, const Ponds *ponds,
                      const int *bottom, Landmark *rooms)
{
    int count = 0;
    for (int i = 0; i < ponds->count; i++)
        if (ponds->pond[i].kept) {
            const State at = room_centre(floor, bottom[i]);
            rooms[count] = (Landmark){at, .height = ground_height(ground, &at)};
            if (isinf(rooms[count].height))
                rooms[count] = (Landmark){watershed_centre(floor, bottom[i]), .height = 0};
            rooms[count].height = ground_height(ground, &rooms[count].at);
            count++;
        }
    return count;
}

/* Sorted again by nearness to the rooms, a level corridor is parted in its middle. */
static void divide_well(Survey *survey, const Ground *ground, Watershed *shed, Watershed *floor,
                        int well, Landmark *rooms, int count)
{
    int *bottom;
    Ponds ponds = split_floor(floor, rooms, count, count, &bottom);
    int *number = allocate((size_t)ponds.count, sizeof *number), passes = survey->well_count - 1;
    list_rooms(floor, ground, &ponds, bottom, rooms);
    for (int i = 0, room = 0; i < ponds.count; i++)
        if (ponds.pond[i].kept) {
            number[i] = room ? survey->well_count++ : well;
            survey->wells[number[i]] = rooms[room++];
            landmark_settle(ground, &survey->wells[number[i]], false);
        }
    for (int i = 0; i < 2 * passes; i++)
        if (survey->joins[i / 2][i % 2] == well)
            survey->joins[i / 2][i % 2] =
                number[floor->label[watershed_cell(floor, &survey->passes[i / 2].at)]];
    for (const Col *col = ponds.col; col < ponds.col + ponds.col_count; col++, passes++) {
        const State at = watershed_centre(floor, col->place);
        survey->passes[passes] = (Landmark){at, .height = ground_height(ground, &at)};
        survey->is_neck[passes] = true;
        for (int end = 0; end < 2; end++)
            survey->joins[passes][end] = number[col->pond[end]];
    }
    for (int cell = 0; cell < shed->side * shed->side; cell++)
        shed->label[cell] =
            shed->label[cell] == well ? number[floor->label[cell]] : shed->label[cell];
    ponds_free(&ponds);
    free(bottom);
    free(number);
}

/* Returns whether the floor is large enough to look at. */
static bool find_rooms_of(Survey *survey, const Ground *ground, Watershed *shed, int well)
{
    Landmark *whole = &survey->wells[well], rooms[MAX_WELLS];
    Watershed floor = watershed_new(shed->side, shed->low, shed->pitch);
    int area = 0;
    for (int cell = 0; cell < shed->side * shed->side; cell++) {
        floor.height[cell] =
            shed->label[cell] == well && ground->beta * (shed->height[cell] - whole->height) <= 1;
        area += (int)floor.height[cell];
    }
    const bool is_large = area >= 16 * LEAST_CLEARANCE * LEAST_CLEARANCE;
    if (is_large) {
        int *bottom;
        watershed_clearance(&floor);
        Ponds ponds = split_floor(&floor, whole, 1, MAX_WELLS - survey->well_count + 1, &bottom);
        const int count = list_rooms(&floor, ground, &ponds, bottom, rooms);
        if (count > 1) {
            divide_well(survey, ground, shed, &floor, well, rooms, count);
        } else if (count == 1 && rooms[0].height <= whole->height) {
            *whole = rooms[0];
            landmark_settle(ground, whole, false);
        }
        ponds_free(&ponds);
        free(bottom);
    }
    watershed_free(&floor);
    return is_large;
}

void rooms_find(Survey *survey, const Ground *ground, Watershed *shed)
{
    enum { MOST_FLOORS = 4 };
    const int wells = survey->well_count;
    for (int well = 0, floors = 0; well < wells && floors < MOST_FLOORS; well++)
        floors += !survey->wells[well].is_regular && find_rooms_of(survey, ground, shed, well);
}
