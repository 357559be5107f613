/* The bins of a polygon's chart as a picture. */
#include "metastab/base/system.h"

#include "free_energy.h"
#include "law.h"

#include <stdlib.h>

int simplex_decades(const Model *model)
{
    return (int)fmin(fmax(ceil(wells_depth(model, COLD_LEVEL) / M_LN10) + 2, 3), 8);
}

Projection projection_fit(const Chart *chart, Box box)
{
    double right = 0, lowest = 0;
    for (int k = 0; k < chart->corners; k++) {
        right = fmax(right, chart->corner[k].x);
        lowest = fmin(lowest, chart->corner[k].y);
    }
    /* A whole number of rows, so that the base of a triangle is a straight edge. */
    const double rows =
        fmax(floor(fmin(box.height, box.width / (2 * right) * (1 - lowest) / CELL_ASPECT)), 1);
    const double scale = rows * CELL_ASPECT / (1 - lowest);
    const double top = box.y + ceil((box.height - rows) / 2), middle = box.x + floor(box.width / 2);
    return (Projection){{middle, top + scale / CELL_ASPECT},
                        scale,
                        {middle - right * scale, top, 2 * right * scale, rows}};
}

Spot projection_spot(const Projection *projection, Point point)
{
    return (Spot){projection->origin.x + point.x * projection->scale,
                  projection->origin.y - point.y * projection->scale / CELL_ASPECT};
}

Point projection_point(const Projection *projection, Spot spot)
{
    return (Point){(spot.x - projection->origin.x) / projection->scale,
                   (projection->origin.y - spot.y) * CELL_ASPECT / projection->scale};
}

typedef struct {
    float sum, weight;
} Pool;

/* Square pixels over the polygon's box. Each pools the bins whose centres it holds, so that no
 * narrow well falls between them; one that holds none takes the bin beneath it. */
typedef struct {
    const ChainSnapshot *chain;
    const Projection *projection;
    const Law *law;
    Spot corner;
    double pitch; /* a pixel's width in columns */
    int columns, rows;
    Pool *pools;
    double peak;
    int decades;
} Raster;

/* In pixels from the raster's corner. */
static Spot pixel_of(const Raster *raster, Spot spot)
{
    return (Spot){(spot.x - raster->corner.x) / raster->pitch,
                  (spot.y - raster->corner.y) * CELL_ASPECT / raster->pitch};
}

static inline Pool *pool_at(const Raster *raster, Spot pixel)
{
    return &raster->pools[int_clamp((int)pixel.y, 0, raster->rows - 1) * raster->columns +
                          int_clamp((int)pixel.x, 0, raster->columns - 1)];
}

static Spot pixel_of_bin(const Raster *raster, int bin)
{
    return pixel_of(
        raster, projection_spot(raster->projection, chart_bin_centre(&raster->chain->chart, bin)));
}

static Pool pool_of_bin(const Raster *raster, int bin)
{
    const float value = raster->law->bins[bin], coverage = raster->chain->target.coverage[bin];
    if (isnan(value) || coverage <= 0)
        return (Pool){0, 0};
    return (Pool){value, raster->law->kind == BINS_MASS ? coverage : 1};
}

static void record_bins(const Raster *raster, Canvas *canvas)
{
    const Chart *chart = &raster->chain->chart;
    for (int bin = 0; bin < chart->bins; bin++) {
        const Pool part = pool_of_bin(raster, bin);
        const Point centre = chart_bin_centre(chart, bin);
        if (part.weight > 0 && (part.sum > 0 || raster->law->kind != BINS_MASS))
            canvas_record(canvas, raster->law->series, centre.x, centre.y, part.sum);
    }
}

/* The bins of a row lie evenly along a line. */
static void gather(Raster *raster)
{
    const int side = raster->chain->chart.side;
    for (int first = 0; first < side * side; first += side) {
        const Spot start = pixel_of_bin(raster, first), next = pixel_of_bin(raster, first + 1);
        for (int i = 0; i < side; i++) {
            const Pool part = pool_of_bin(raster, first + i);
            if (part.weight == 0)
                continue;
            Pool *pool = pool_at(
                raster, (Spot){start.x + i * (next.x - start.x), start.y + i * (next.y - start.y)});
            pool->sum += part.sum;
            pool->weight += part.weight;
        }
    }
    for (const Pool *pool = raster->pools; pool < raster->pools + raster->columns * raster->rows;
         pool++)
        if (pool->sum > raster->peak * pool->weight)
            raster->peak = pool->sum / pool->weight;
}

static bool polygon_holds(const Chart *chart, Point point)
{
    Point a = chart->corner[chart->corners - 1];
    for (int k = 0; k < chart->corners; a = chart->corner[k++]) {
        const Point b = chart->corner[k];
        if ((b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x))
            return false;
    }
    return true;
}

static Ink shade_at(const void *context, Spot spot)
{
    const Raster *raster = context;
    const Chart *chart = &raster->chain->chart;
    const Point point = projection_point(raster->projection, spot);
    if (!polygon_holds(chart, point))
        return INK_NONE;
    if (raster->law->home_only && !law_is_home(raster->chain, point))
        return ink_density(0);
    Pool pool = *pool_at(raster, pixel_of(raster, spot));
    /* Bins much larger than pixels keep their own shape. */
    if (pool.weight == 0 || raster->pitch * chart->side < raster->projection->scale) {
        const int bin = chart_bin_at(chart, point);
        pool = bin == NO_BIN ? (Pool){0, 0} : pool_of_bin(raster, bin);
    }
    const float value = pool.weight > 0 ? pool.sum / pool.weight : 0;
    if (raster->law->kind != BINS_MASS)
        return ink_signed(raster->law->kind == BINS_SIGNED || pool.weight == 0 ? value
                                                                               : 2 * value - 1);
    if (value <= 0)
        return ink_density(0);
    /* A place that was visited once must not look like one that never was. */
    const double least = raster->law->series.provenance == SIMULATED ? 0.1 : 0;
    const double share = 1 + logf((float)(value / raster->peak)) / (M_LN10 * raster->decades);
    return ink_density(share > least ? share : least);
}

static void shade_row(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    for (int i = 0; i < count; i++)
        inks[i] = (uint8_t)shade_at(context, (Spot){first.x + i * pitch, first.y});
}

void simplex_shade(const Panel *panel, const Projection *projection, const Law *law)
{
    const Box box = projection->box;
    const double pitch = fmax(panel->canvas->is.dot.y * CELL_ASPECT, box.width / 500);
    Raster raster = {
        .chain = panel->chain,
        .projection = projection,
        .law = law,
        .corner = {floor(box.x), box.y},
        .pitch = pitch,
        .decades = simplex_decades(&panel->chain->chain.model),
        .columns = (int)((box.width + 1) / pitch) + 1,
        .rows = (int)ceil(box.height * CELL_ASPECT / pitch),
    };
    raster.pools = allocate((size_t)raster.columns * (size_t)raster.rows, sizeof *raster.pools);
    gather(&raster);
    if (panel->canvas->type->record)
        record_bins(&raster, panel->canvas);
    canvas_shade(panel->canvas, box_inset(box, -0.5, 0), shade_row, &raster);
    free(raster.pools);
}
