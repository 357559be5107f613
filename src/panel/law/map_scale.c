/* The colour scale of a map. The pass may hold nine tenths of a well's density or a millionth, so
 * no fixed scale parts the wells. This one spends its colours between each well and its pass. */
#include "map.h"

#include <stdlib.h>

#define SLIGHTEST_DIP 0.04 /* nats: the grid's own error */
#define TAIL_SHARE 0.2     /* of the colours, for the ground below the passes */
#define VISITED_SHADE 0.11

typedef struct {
    int column, row;
} Node;

/* The fourth root of a density over the peak. Like a logarithm it shows what is rare. */
typedef float Tone;

/* The shade rises evenly from the pass to the summit. */
typedef struct {
    Tone pass, summit;
    double weight;
} Rise;

static Tone tone_of(float share_of_peak)
{
    return sqrtf(sqrtf(share_of_peak));
}

static float height_at(const ReliefGrid *relief, Node node)
{
    const bool on_grid = node.column >= 0 && node.column < relief->columns && node.row >= 0 &&
                         node.row < relief->rows;
    const float value = on_grid ? relief->value[node.row * relief->columns + node.column] : 0;
    return value > 0 ? value : 0;
}

static Node node_at(const ReliefGrid *relief, Point point)
{
    const Spot place = relief_place(relief, projection_spot(relief->projection, point));
    return (Node){(int)lround(fmin(fmax(place.x, -1), relief->columns)),
                  (int)lround(fmin(fmax(place.y, -1), relief->rows))};
}

/* A finite model's peak, or a sample's, lies a little off that of the limit. */
static Node summit_above(const ReliefGrid *relief, Node node)
{
    for (;;) {
        Node best = node;
        for (int i = 0; i < 9; i++) {
            const Node next = {node.column + i % 3 - 1, node.row + i / 3 - 1};
            best = height_at(relief, next) > height_at(relief, best) ? next : best;
        }
        if (best.column == node.column && best.row == node.row)
            return node;
        node = best;
    }
}

static float lowest_between(const ReliefGrid *relief, Node from, Node to)
{
    const int across = to.column - from.column, down = to.row - from.row;
    const int steps = int_max(abs(across), abs(down));
    float lowest = height_at(relief, from);
    for (int i = 1; i <= steps && lowest > 0; i++)
        lowest = fminf(lowest, height_at(relief, (Node){from.column + across * i / steps,
                                                        from.row + down * i / steps}));
    return lowest;
}

static Node node_of(const ReliefGrid *relief, const Model *model, const State *state)
{
    return node_at(relief, chart_place(relief->projection->chart, model, state));
}

/* A narrow door parts two rooms with no dip in the density, so one in a sample is only noise. */
static bool is_level(const Model *model, int well, const WellPass *way)
{
    return model->type->energy(model, &model->wells[well].peak) -
               model->type->energy(model, &way->at) <
           SLIGHTEST_DIP;
}

/* The highest way out of a well. Where the model lists no passes, the way to another well is
 * straight, or leads through the centre of a polygon. */
static float pass_out_of(const ReliefGrid *relief, const Model *model, const Node *summit, int well)
{
    float pass = 0;
    for (const WellPass *way = model->passes; way < model->passes + model->pass_count; way++)
        if (way->well[0] == well || way->well[1] == well)
            pass = fmaxf(pass, is_level(model, well, way)
                                   ? INFINITY
                                   : height_at(relief, node_of(relief, model, &way->at)));
    const Node from = summit[well],
               centre = relief->projection->chart->corners ? node_at(relief, (Point){0, 0}) : from;
    for (int other = 0; other < model->well_count && !model->pass_count; other++)
        if (other != well)
            pass = fmaxf(fmaxf(pass, lowest_between(relief, from, summit[other])),
                         fminf(lowest_between(relief, from, centre),
                               lowest_between(relief, summit[other], centre)));
    return pass;
}

/* A dip counts as far as it stands out of the noise, which also softens its rise, and a well
 * counts less the fainter it is. Nothing has a threshold, so the colours do not flicker. Returns
 * how many. */
static int find_rises(const ReliefGrid *relief, const Model *model, float peak, Rise *rises)
{
    Node summit[MAX_WELLS];
    for (int well = 0; well < model->well_count; well++)
        summit[well] = summit_above(relief, node_of(relief, model, &model->wells[well].peak));
    int count = 0;
    for (int well = 0; well < model->well_count; well++) {
        const float height = height_at(relief, summit[well]);
        const float pass = pass_out_of(relief, model, summit, well);
        if (height <= pass)
            continue;
        const Nats dip = -log((double)pass / height);
        const double doubt = (relief->noise + SLIGHTEST_DIP) / dip;
        const Tone top = tone_of(height / peak);
        rises[count++] = (Rise){top * tone_of((float)exp(-hypot(dip, 1.5 * relief->noise))), top,
                                top / (1 + doubt * doubt)};
    }
    return count;
}

static ColourScale scale_for(const ReliefGrid *relief, const Model *model, float peak)
{
    /* The first takes over where no well stands out. */
    Rise rises[1 + MAX_WELLS] = {{0.4F, 1, 0.1}};
    const int count = 1 + find_rises(relief, model, peak, rises + 1);
    const double least = relief->faintest > 0 ? VISITED_SHADE : 0;
    ColourScale scale = {0};
    for (int step = 0; step <= SCALE_STEPS; step++) {
        const Tone tone = (Tone)step / SCALE_STEPS;
        double risen = 0, total = 0;
        for (const Rise *rise = rises; rise < rises + count; rise++) {
            if (tone >= rise->summit)
                risen += rise->weight;
            else if (tone > rise->pass)
                risen += rise->weight * (tone - rise->pass) / (rise->summit - rise->pass);
            total += rise->weight;
        }
        scale.shade[step] =
            (float)(least + (1 - least) * (TAIL_SHARE * tone + (1 - TAIL_SHARE) * risen / total));
    }
    return scale;
}

double colour_scale_density(const ColourScale *scale, double shade)
{
    int step = 0;
    while (step < SCALE_STEPS && scale->shade[step] < shade)
        step++;
    return pow((double)step / SCALE_STEPS, 4);
}

ColourScale relief_shade_masses(ReliefGrid *relief, const Model *model)
{
    const float *const end = relief->value + relief->columns * relief->rows;
    float peak = 0;
    for (float *value = relief->value; value < end; value++) {
        *value = *value > 0 ? *value : 0;
        peak = *value > peak ? *value : peak;
    }
    if (peak == 0)
        return (ColourScale){.blank = true};
    const ColourScale scale = scale_for(relief, model, peak);
    for (float *value = relief->value; value < end; value++) {
        if (*value == 0)
            continue;
        const float shade = scale.shade[(int)(SCALE_STEPS * tone_of(*value / peak) + 0.5F)];
        /* The kernel's fringe fades out, since nothing was there. */
        *value = *value < relief->faintest ? shade * *value / relief->faintest : shade;
    }
    return scale;
}
