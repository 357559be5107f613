/* The integers from -left to right, with weight base^|x|. */
#ifndef METASTAB_MODELS_VALLEY_VALLEY_H
#define METASTAB_MODELS_VALLEY_VALLEY_H

#include "metastab/core/move.h"

#include "models/line/line.h"

enum { LONGEST_SLOPE = 100000 };

typedef struct {
    Line line;
    double base;
    int left, right;
} Valley;

typedef struct {
    LineConstants line;
    float slope;
} ValleyConstants;

static inline const Valley *valley_of(const ModelSpec *spec)
{
    return (const Valley *)spec->own;
}

extern const MoveType valley_metropolis_move;
extern const ModelExact valley_exact;

#endif
