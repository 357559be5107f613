/* Bisection, until interval bounds on the slope show that no turn can hide in any piece. */
#include "line_trace.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/expression/expression.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    TracePoint from, to;
    double turn; /* it is halved once all with a smaller one are; infinite if it is done */
    int depth;
} TracePiece;

typedef struct {
    const Ground *ground;
    TracePiece *piece;
    int count;
    double lowest;
} Tracer;

/* Halfway among the doubles, so that any scale is reached in 64 steps. */
static double halfway(double low, double high)
{
    if (low < 0 && high > 0)
        return 0;
    double ends[2] = {fabs(low), fabs(high)};
    uint64_t bits[2];
    memcpy(bits, ends, sizeof bits);
    bits[0] = (bits[0] + bits[1]) / 2;
    memcpy(ends, bits, sizeof bits);
    return low < 0 ? -ends[0] : ends[0];
}

/* How deep a turn of V a piece could hide. */
static double doubt_in(const Ground *ground, TracePoint from, TracePoint to)
{
    const Bounds box[MAX_REALS] = {{from.x, to.x}};
    if (isinf(from.height) != isinf(to.height))
        return INFINITY;
    if (isfinite(from.height) && !from.is_break) {
        const Bounds slope = expression_slope_bounds(ground->expression, 0, box);
        const double doubt = fmin(-slope.least, slope.most) * (to.x - from.x);
        if (slope.least <= slope.most && doubt < 1)
            return doubt;
    }
    const Bounds value = expression_bounds(ground->expression, box);
    if (isinf(from.height))
        return value.least < INFINITY && value.most > -INFINITY ? INFINITY : 0;
    return value.most - value.least;
}

/* Low and doubtful pieces come first. Loose bounds never tire of doubting, so pieces wait whose
 * ends are level or very near 0. Those with no mass at their ends come last. */
static double turn_of(const Tracer *tracer, const TracePiece *piece, double doubt)
{
    const double floor = fmin(piece->from.height, piece->to.height), last = 60 + piece->depth;
    if (isinf(floor))
        return doubt > 0 ? last : INFINITY;
    if (!(doubt > RIPPLE + 1e-14 * fabs(floor)))
        return INFINITY;
    const bool is_level = fabs(piece->to.height - piece->from.height) < 1e-3 * fmin(doubt, 1);
    const double smallness = log1p(1e-9 / fmax(-piece->from.x, piece->to.x));
    return fmin(2 * log1p(floor - tracer->lowest) - log(fmin(doubt, 1)) + 8 * is_level + smallness,
                last);
}

static TracePiece piece_between(const Tracer *tracer, TracePoint from, TracePoint to, int depth)
{
    const Bounds box[MAX_REALS] = {{from.x, to.x}};
    const double middle = halfway(from.x, to.x);
    from.is_break = from.is_break && !expression_is_smooth(tracer->ground->expression, box);
    TracePiece piece = {from, to, INFINITY, depth};
    if (middle > from.x && middle < to.x)
        piece.turn = turn_of(tracer, &piece, doubt_in(tracer->ground, from, to));
    return piece;
}

static TracePoint point_at(Tracer *tracer, double x)
{
    const TracePoint point = {x, ground_height(tracer->ground, &(State){.x = x}), true};
    tracer->lowest = fmin(tracer->lowest, point.height);
    return point;
}

static void halve(Tracer *tracer, int index)
{
    const TracePiece whole = tracer->piece[index];
    TracePoint middle = point_at(tracer, halfway(whole.from.x, whole.to.x));
    middle.is_break = whole.from.is_break;
    tracer->piece[index] = piece_between(tracer, whole.from, middle, whole.depth + 1);
    tracer->piece[tracer->count++] = piece_between(tracer, middle, whole.to, whole.depth + 1);
}

static int compare_pieces(const void *a, const void *b)
{
    const double left = ((const TracePiece *)a)->from.x, right = ((const TracePiece *)b)->from.x;
    return (left > right) - (left < right);
}

/* A lone point with no value, as sin(x)/x has at 0, is no wall. */
static void add_point(LineTrace *trace, TracePoint point)
{
    int last = trace->count - 1;
    while (last > 0 && isinf(trace->point[last].height))
        last--;
    if (last > 0 && last + 1 < trace->count && isfinite(point.height) &&
        point.x - trace->point[last].x < 1e-100 + 1e-15 * fabs(point.x))
        trace->count = last + 1;
    trace->point[trace->count++] = point;
}

static void *build(const void *source)
{
    const Ground *ground = source;
    const int most = int_clamp(ground_allowance(ground, 1) / 3, 200, 8000);
    Tracer tracer = {ground, allocate((size_t)most, sizeof(TracePiece)), 1, INFINITY};
    const TracePoint first = point_at(&tracer, ground->box[0].low);
    const TracePoint last = point_at(&tracer, ground->box[0].high);
    tracer.piece[0] = piece_between(&tracer, first, last, 0);
    for (double next = 0; isfinite(next) && tracer.count < most;) {
        const double turn = next + 1;
        const int count = tracer.count;
        for (int i = 0; i < count && tracer.count < most; i++)
            if (tracer.piece[i].turn <= turn)
                halve(&tracer, i);
        next = INFINITY;
        for (int i = 0; i < tracer.count; i++)
            next = tracer.piece[i].turn < next ? tracer.piece[i].turn : next;
        next = next > turn - 1 ? next : turn - 1;
    }
    qsort(tracer.piece, (size_t)tracer.count, sizeof *tracer.piece, compare_pieces);

    LineTrace *trace = allocate(1, sizeof *trace);
    trace->point = allocate((size_t)tracer.count + 3, sizeof *trace->point);
    add_point(trace, (TracePoint){first.x, INFINITY, false});
    for (int i = 0; i < tracer.count; i++)
        add_point(trace, tracer.piece[i].from);
    add_point(trace, last);
    add_point(trace, (TracePoint){last.x, INFINITY, false});
    free(tracer.piece);
    return trace;
}

static void discard(void *trace)
{
    free(((LineTrace *)trace)->point);
    free(trace);
}

const LineTrace *line_trace(const Ground *ground, Digest key)
{
    static const MemoKind kind = {build, discard};
    return memo_borrow(&kind, key, ground);
}
