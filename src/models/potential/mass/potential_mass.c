/* The model's masses, by the rule for a line or for a plane. */
#include "potential_mass.h"

#include "metastab/base/numbers.h"
#include "metastab/core/home.h"

#include "line_mass.h"
#include "models/potential/survey/survey.h"
#include "plane_mass.h"

static PlaneParts parts_of(const Model *model)
{
    const ModelSpec *spec = &model->spec;
    return (PlaneParts){spec->home ? home_condition(spec) : NULL, model->start,
                        spec->restriction == RESTRICT_HOME, potential_of(spec)->home_well};
}

static void *build_plane_mass(const void *source)
{
    const Model *model = source;
    const Ground ground = potential_ground(&model->spec);
    const PlaneParts parts = parts_of(model);
    return plane_mass_new(&ground, potential_survey(&model->spec), &parts);
}

static void discard_plane_mass(void *mass)
{
    plane_mass_free(mass);
}

static const PlaneMass *plane_mass_of(const Model *model)
{
    static const MemoKind kind = {build_plane_mass, discard_plane_mass};
    const ModelSpec *spec = &model->spec;
    if (!spec->home && spec->restriction != RESTRICT_HOME)
        return potential_survey(spec)->plane_mass;
    const double numbers[] = {spec->restriction, model->start.real[0], model->start.real[1]};
    const Digest key =
        digest_add(survey_digest(spec), (const void *)&spec->home, sizeof spec->home);
    return memo_borrow(&kind, digest_add(key, numbers, sizeof numbers), model);
}

enum { REGION_AWAY = -1 };

static Nats plane_log_mass(const Model *model, Level level, int region)
{
    const PlaneMass *mass = plane_mass_of(model);
    Nats sum = -INFINITY;
    for (int well = 0; well < model->well_count; well++)
        for (int typed = 0; typed < 2; typed++) {
            const bool at_home =
                model->spec.home ? typed : well == potential_of(&model->spec)->home_well;
            if (region == REGION_ALL || region == REGION_WELL + well ||
                region == (at_home ? REGION_HOME : REGION_AWAY))
                sum = log_add(sum, plane_mass_of_part(mass, level.t * model->spec.beta,
                                                      plane_part(well, typed)));
        }
    return sum;
}

static Nats line_integral(const Model *model, Level level, Interval span)
{
    const Ground ground = potential_ground(&model->spec);
    return line_mass_within(potential_survey(&model->spec)->line_mass, &ground, level, span);
}

Nats potential_log_mass_within(const Model *model, Level level, Interval span)
{
    return lies_on_plane(model)
               ? plane_mass_within(plane_mass_of(model), level.t * model->spec.beta, span)
               : line_log_sum(model, level, line_allowed(model, span), line_integral);
}

Nats potential_log_mass_below(const Model *model, double value)
{
    return potential_log_mass_within(model, COLD_LEVEL, (Interval){-INFINITY, value});
}

Nats potential_log_mass(const Model *model, Level level, int region)
{
    return lies_on_plane(model) ? plane_log_mass(model, level, region)
                                : line_log_mass(model, level, region);
}

Nats potential_log_mass_away(const Model *model, Level level)
{
    return lies_on_plane(model) ? plane_log_mass(model, level, REGION_AWAY)
                                : line_log_mass_away(model, level);
}

Nats potential_profile(const Model *model, Level level, double value)
{
    return lies_on_plane(model)
               ? plane_mass_profile(plane_mass_of(model), level.t * model->spec.beta, value)
               : line_profile(model, level, value);
}
