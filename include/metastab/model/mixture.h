/* What solvers need of the mixture beyond its ModelType. */
#ifndef METASTAB_MODEL_MIXTURE_H
#define METASTAB_MODEL_MIXTURE_H

#include "metastab/model/model.h"

enum { MIXTURE_MAX_JUMPS = MAX_COMPONENTS * (MAX_COMPONENTS - 1) };

double mixture_narrowest(const ModelSpec *spec);
double mixture_widest(const ModelSpec *spec);
/* The size of the whole: half the span of the means, or the widest σ. */
double mixture_unit(const ModelSpec *spec);
/* Half the largest distance between neighbouring means, which is 1 for the usual ±1. */
double mixture_separation(const ModelSpec *spec);
/* The t at which the widest component reaches across that distance. */
double mixture_usual_hottest(const ModelSpec *spec);
/* The places, ascending, where the largest component changes, and V with it. Returns how many. */
int mixture_jumps(const Model *model, double jumps[MIXTURE_MAX_JUMPS]);
/* ln ∫ exp(model_log_weight) over the allowed part of an interval; its ends may be infinite. */
Nats mixture_log_integral(const Model *model, Level level, Interval span);

#endif
