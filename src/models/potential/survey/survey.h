/* The stages of a survey, which differ between a line and a plane, and what they share. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_SURVEY_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_SURVEY_H

#include "outskirts.h"

/* Within the typed range, if there is one. */
Ground potential_ground(const ModelSpec *spec);
/* Of the formula and any typed range; and of all that the Survey is made from. */
Digest potential_digest(const ModelSpec *spec);
Digest survey_digest(const ModelSpec *spec);

/* Each fills in a zeroed Survey, or refuses. */
bool line_survey(Survey *survey, const Ground *ground, Digest digest, Error *error);
bool plane_survey(Survey *survey, const Ground *ground, Error *error);

/* From the wells and passes: the lowest and the scale; those and the frame; and then the range. */
void survey_depths(Survey *survey, const Ground *ground);
void survey_frame(Survey *survey, const Outskirts *outskirts);
void survey_range(Survey *survey, const Outskirts *outskirts);
/* The t at which the walls between the wells are a nat high, or a proposal leaps them, and the
 * wells are a few proposals apart. */
double survey_hottest(const Survey *survey, double beta, double scale);
/* On a plane, how far a well's core reaches from it. */
double survey_core_reach(const Survey *survey, int well);
/* What the kernels' floats are measured from. */
State survey_centre(const Survey *survey);

#endif
