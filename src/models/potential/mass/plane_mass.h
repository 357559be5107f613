/* ∫ exp(-tβV) on a plane, to about 1e-4 of each part's own mass on any level: along columns across
 * the order parameter, and then over those. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_PLANE_MASS_H
#define METASTAB_MODELS_POTENTIAL_MASS_PLANE_MASS_H

#include "models/potential/survey/refusals.h"

/* The plane is parted by the wells, and each basin by whether a typed S holds. */
typedef struct {
    const Expression *home; /* or NULL */
    State start;            /* with it: a point that may be all that is seen of S */
    bool is_restricted;     /* there is no mass outside S; unless S is typed, that is */
    int home_well;          /* this basin */
} PlaneParts;

enum { PLANE_PARTS = 2 * MAX_WELLS };

static inline int plane_part(int well, bool in_typed_home)
{
    return 2 * well + in_typed_home;
}

/* The survey must have all else. */
PlaneMass *plane_mass_new(const Ground *ground, const Survey *survey, const PlaneParts *parts);
void plane_mass_free(PlaneMass *mass);
/* Refuses a mass that gathers at a pole, or is too rough for the allowance of work. */
bool plane_mass_is_sure(const PlaneMass *mass, const Ground *ground, const Survey *survey,
                        Error *error);

/* A coldness is tβ. */
Nats plane_mass_of_part(const PlaneMass *mass, double coldness, int part);
/* The log mass in a unit of the order parameter, and over an interval of it. */
Nats plane_mass_profile(const PlaneMass *mass, double coldness, double order);
Nats plane_mass_within(const PlaneMass *mass, double coldness, Interval span);

#endif
