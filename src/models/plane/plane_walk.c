#include "plane_walk.h"

#define WIDEST_STRIDE 3.0 /* past it, bending the kink would do more harm than good */

PlaneWalk plane_walk(const Chain *chain, int level)
{
    const Level own = chain->ladder.level[level];
    return (PlaneWalk){chain, own, chain->ladder.log_weight[level],
                       chain->move->proposal_width(chain, own)};
}

static Nats height_on(const PlaneWalk *walk, Level level, Point at)
{
    const Model *model = &walk->chain->model;
    const State state = state_at_point(at);
    const Nats height = model_allows(model, &state) ? model_log_weight(model, level, &state) : NAN;
    return isfinite(height) ? height + walk->weight : -INFINITY;
}

Nats plane_height(const PlaneWalk *walk, Point at)
{
    return height_on(walk, walk->level, at);
}

Nats plane_smooth_height(const PlaneWalk *walk, Point at)
{
    return height_on(walk, (Level){walk->level.t, 0}, at);
}

PlaneZone plane_zone(const PlaneWalk *walk, Point at)
{
    const Model *model = &walk->chain->model;
    const State state = state_at_point(at);
    if (plane_smooth_height(walk, at) == -INFINITY)
        return (PlaneZone){0};
    const ModelExact *exact = model_exact(model->type);
    return (PlaneZone){true, model->type->is_home(model, &state), model->type->basin(model, &state),
                       model_log_volume(model, &state),
                       exact->branch ? exact->branch(model, &state) : 0};
}

Point plane_slope(const PlaneWalk *walk, Point at, double nudge)
{
    const Model *model = &walk->chain->model;
    const State here = state_at_point(at);
    const Nats energy = model->type->energy(model, &here);
    double slope[MAX_REALS];
    for (int axis = 0; axis < MAX_REALS; axis++) {
        State there = here;
        there.real[axis] += nudge;
        const Nats rise = walk->level.t * (model->type->energy(model, &there) - energy);
        slope[axis] = isfinite(rise) ? rise / nudge : 0;
    }
    return (Point){slope[0], slope[1]};
}

Foothold plane_foothold(const PlaneWalk *walk, Point at)
{
    const Chain *chain = walk->chain;
    Foothold foothold = {at, at, plane_height(walk, at)};
    if (chain->move->proposal_mean && foothold.height > -INFINITY) {
        const State from = state_at_point(at);
        const State mean = chain->move->proposal_mean(chain, walk->level, &from);
        foothold.mean = (Point){mean.real[0], mean.real[1]};
    }
    return foothold;
}

Point plane_shift(const PlaneWalk *walk, const Foothold *from)
{
    const int folded = walk->chain->model.spec.folded_axes;
    const double y = folded ? hypot(from->mean.y, sqrt(folded - 1) * walk->width) : from->mean.y;
    return (Point){from->mean.x - from->at.x, y - from->at.y};
}

/* ln(I_ν(z) e^-z / z^ν), by the power series or by Debye's expansion. GSL's underflows at large ν,
 * and is too slow for a million links. */
static Nats log_bessel(double order, double z)
{
    const double size = sqrt(order * order + z * z);
    if (size < 8) {
        double sum = 1, term = 1;
        for (int k = 1; term > 1e-7 * sum; k++)
            sum += term *= z * z / (4 * k * (k + order));
        return log(sum / tgamma(order + 1)) - order * M_LN2 - z;
    }
    const double p = order * order / (size * size);
    const double series =
        1 + ((3 - 5 * p) / 24 + (81 - 462 * p + 385 * p * p) / (1152 * size)) / size;
    return order * order / (size + z) - order * log(order + size) +
           log(series / sqrt(2 * M_PI * size));
}

/* A Gaussian in the folded axes moves their radius by a noncentral χ law. */
static Nats log_proposal(const PlaneWalk *walk, Point mean, Point to)
{
    const int folded = walk->chain->model.spec.folded_axes;
    const double variance = walk->width * walk->width;
    if (!folded)
        return -point_separation(mean, to) / (2 * variance) - log(2 * M_PI * variance);
    mean.y = fabs(mean.y);
    return -point_separation(mean, to) / (2 * variance) - log(sqrt(2 * M_PI) * variance) +
           (folded - 1) * log(to.y / walk->width) +
           log_bessel(folded / 2.0 - 1, mean.y * to.y / variance);
}

static double kink_spline(double a)
{
    return a > 0 ? a * (a * a * (a * a / 60 - 1.0 / 18) + 11.0 / 360) : 0;
}

/* The bend cancels the first two Euler–Maclaurin terms of |u|, wherever the kink falls between the
 * points. It has no area, so a stride that is a little off does no harm. */
Nats lattice_min(Nats a, Nats b, Nats stride)
{
    const Nats apart = fabs(a - b);
    stride = fmin(stride, WIDEST_STRIDE);
    if (!(apart < 2 * stride))
        return fmin(a, b);
    const double bend = kink_spline(2 - apart / stride) - 4 * kink_spline(1 - apart / stride);
    return fmin(a, b) + log1p(-stride / 2 * bend * exp(apart / 2));
}

Nats plane_stride(const PlaneWalk *walk, Point slope, double spacing)
{
    return walk->chain->move->proposal_mean ? 0 : spacing * fmax(fabs(slope.x), fabs(slope.y));
}

Nats plane_flow(const PlaneWalk *walk, const Foothold *a, const Foothold *b, Nats stride)
{
    if (fmin(a->height, b->height) == -INFINITY)
        return -INFINITY;
    return lattice_min(a->height + log_proposal(walk, a->mean, b->at),
                       b->height + log_proposal(walk, b->mean, a->at), stride);
}

Point plane_start(const Chain *chain)
{
    const State *start = &chain->model.start;
    const double hair = 1e-3 * plane_walk(chain, chain->ladder.count - 1).width;
    return (Point){start->real[0],
                   chain->model.spec.folded_axes ? fmax(start->real[1], hair) : start->real[1]};
}

void plane_row(const Sites *sites, const State *from, double fineness, RowSink sink, void *context)
{
    const Chain *chain = sites->chain;
    const PlaneWalk walk = plane_walk(chain, chain->ladder.count - 1);
    const Foothold here = plane_foothold(&walk, (Point){from->real[0], from->real[1]});
    const Point shift = plane_shift(&walk, &here);
    const double spacing = walk.width / fineness;
    const Nats stride = plane_stride(&walk, plane_slope(&walk, here.at, 1e-3 * spacing), spacing);
    const int reach = (int)ceil(JUMP_REACH * fineness);
    for (int i = -reach; i <= reach; i++)
        for (int j = -reach; j <= reach; j++) {
            const Point to = {here.at.x + shift.x + i * spacing, here.at.y + shift.y + j * spacing};
            if (i * i + j * j > reach * reach || (chain->model.spec.folded_axes && to.y <= 0))
                continue;
            const Foothold there = plane_foothold(&walk, to);
            const State state = state_at_point(to);
            sink(context, &state,
                 spacing * spacing * exp(plane_flow(&walk, &here, &there, stride) - here.height));
        }
}
