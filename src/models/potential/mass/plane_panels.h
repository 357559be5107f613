/* What a PlaneMass is made of. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_PLANE_PANELS_H
#define METASTAB_MODELS_POTENTIAL_MASS_PLANE_PANELS_H

#include "plane_column.h"

typedef struct {
    double order;
    int first_share, end_share; /* while it is built */
    Nats log_doubt;
    State doubtful;
    bool is_pole;
    LumpRun run; /* of all its parts */
} MassColumn;

/* Five columns, evenly apart. */
typedef struct {
    int column[BOOLE_POINTS];
    double low, high, error;
} ColumnPanel;

struct PlaneMass {
    Lumps lumps;
    LumpRun part[PLANE_PARTS];
    MassColumn *column;
    ColumnPanel *panel; /* ascending */
    int columns, panels;
};

static inline double point_weight(const ColumnPanel *panel, int point)
{
    return (panel->high - panel->low) * boole_weight[point];
}

#endif
