/* The wells of a plane with their basins and passes, on a grid over the frame. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_BASINS_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_BASINS_H

#include "descent.h"
#include "watershed.h"

/* Fills in the grid's heights and the survey's wells and passes; each label is then a well. It may
 * find more minima, and gives up the irregular ones that are no wells. */
void basins_find(Survey *survey, Minima *minima, Watershed *shed);
/* Makes a well of each room of a flat floor, where only narrow ways lead from one to the next. */
void rooms_find(Survey *survey, const Ground *ground, Watershed *shed);

#endif
