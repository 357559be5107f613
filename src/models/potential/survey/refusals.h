/* Why a target has no law, with a point that shows it. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_REFUSALS_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_REFUSALS_H

#include "ground.h"

/* "x = 3" or "(3, 4)" */
typedef struct {
    char text[64];
} PointText;
PointText point_text(int axes, const State *at);
/* Each names a point, and returns false. `well` is V where the way out began. */
bool refuse_endless(const Ground *ground, const State *far, double well, bool is_sure,
                    Error *error);
bool refuse_pole(const Ground *ground, const State *at, Error *error);
bool refuse_rough(const Ground *ground, const State *at, Error *error);
bool refuse_blurred(const Ground *ground, const State *at, Error *error);
bool refuse_massless(const Ground *ground, Error *error);

#endif
