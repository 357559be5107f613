#include "metastab/core/order_law.h"

#include <math.h>
#include <string.h>

#define HEAVIEST_CELL 0.125

static int first_bin(const OrderLaw *law, int cell)
{
    return cell ? law->end[cell - 1] : 0;
}

static Probability cell_mass(const OrderLaw *law, int cell)
{
    return law->below_end[cell] - (cell ? law->below_end[cell - 1] : 0);
}

/* -1 if none needs halving. */
static int heaviest_cell(const OrderLaw *law)
{
    int heaviest = -1;
    Probability most = HEAVIEST_CELL + 1e-6; /* rounding must not decide for an even law */
    for (int cell = 0; cell < law->cells; cell++)
        if (cell_mass(law, cell) > most && law->end[cell] - first_bin(law, cell) > 1) {
            heaviest = cell;
            most = cell_mass(law, cell) + 1e-6;
        }
    return heaviest;
}

void order_law_init(OrderLaw *law, const Model *model)
{
    const OrderScale scale = model->order_scale;
    const Nats total = model->type->log_mass(model, COLD_LEVEL, REGION_ALL);
    *law = (OrderLaw){.cells = !isnan(total), .end = {scale.bins}, .below_end = {1}};
    for (int cell; law->cells < ORDER_CELLS && (cell = heaviest_cell(law)) >= 0;) {
        const size_t later = (size_t)(law->cells++ - cell);
        memmove(&law->end[cell + 1], &law->end[cell], later * sizeof *law->end);
        memmove(&law->below_end[cell + 1], &law->below_end[cell], later * sizeof *law->below_end);
        law->end[cell] = (first_bin(law, cell) + law->end[cell]) / 2;
        const double edge = scale.low + (law->end[cell] << scale.bin_shift) / scale.ticks_per_unit;
        law->below_end[cell] = exp(model->type->log_mass_below(model, edge) - total);
    }
}

Probability order_law_distance(const OrderLaw *law, const Count *visits)
{
    double seen[ORDER_CELLS] = {0}, all = 0, distance = 0;
    for (int cell = 0; cell < law->cells; cell++) {
        for (int bin = first_bin(law, cell); bin < law->end[cell]; bin++)
            seen[cell] += (double)visits[bin];
        all += seen[cell];
    }
    if (all == 0)
        return NAN;
    for (int cell = 0; cell < law->cells; cell++)
        distance += fabs(seen[cell] / all - cell_mass(law, cell)) / 2;
    return fmin(distance, 1);
}
