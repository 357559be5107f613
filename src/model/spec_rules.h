#ifndef METASTAB_MODEL_SPEC_RULES_H
#define METASTAB_MODEL_SPEC_RULES_H

#include "metastab/model/spec.h"

/* Refuses a combination that is undefined or past a limit, with the reason. */
bool spec_obeys_rules(const Spec *spec, Error *error);

#endif
