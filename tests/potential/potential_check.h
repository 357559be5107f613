/* What the potential's tests share. */
#ifndef METASTAB_TESTS_POTENTIAL_CHECK_H
#define METASTAB_TESTS_POTENTIAL_CHECK_H

#include "tests/support/check.h"

#include "models/potential/potential.h"

/* The line begins with the setting that has the formula: "density exp(-x^2) --beta 2". */
__attribute__((format(printf, 1, 2))) static inline Model model_of(const char *format, ...)
{
    char line[SETTINGS_BYTES] = "--model potential --";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    const Spec spec = spec_of(line);
    Model model;
    model_init(&model, &spec.model);
    return model;
}

static inline double mass_of(const Model *model, double t, int region)
{
    return exp(model->type->log_mass(model, (Level){t, 0}, region));
}

static inline Probability share_of(const Model *model, double t, int region)
{
    return mass_of(model, t, region) / mass_of(model, t, REGION_ALL);
}

#endif
