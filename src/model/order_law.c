#include "metastab/model/order_law.h"

#include "metastab/base/numbers.h"
#include "metastab/model/mixture.h"

#include <string.h>

enum { FINEST_BIN_BITS = 4, COARSEST_BIN_BITS = 10, BINS_IN_A_WIDTH = 32 };
#define HEAVIEST_CELL 0.125

OrderScale order_scale_of(const Model *model)
{
    const Interval range = model->order_range;
    if (model->type->space == SPACE_REALS) {
        const int ticks = 1 << ORDER_TICK_BITS;
        const double per_unit = ticks / (range.high - range.low);
        const double width = mixture_narrowest(&model->spec) / sqrt(model->spec.beta);
        const int shift = int_clamp(ilogb(width * per_unit / BINS_IN_A_WIDTH), FINEST_BIN_BITS,
                                    COARSEST_BIN_BITS);
        return (OrderScale){range.low, per_unit, ticks - 1, ticks >> shift, shift};
    }
    /* The largest share moves by 1/n, and is counted from 0. */
    const bool largest_share = model->type->space == SPACE_COUNTS && model->spec.q > 2;
    const int last = largest_share ? model->spec.n : (int)model_state_count(model) - 1;
    const double low = largest_share ? 0 : range.low, spacing = (range.high - low) / last;
    return (OrderScale){low - spacing / 2, 1 / spacing, last, last + 1, 0};
}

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
    const OrderScale scale = order_scale_of(model);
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
