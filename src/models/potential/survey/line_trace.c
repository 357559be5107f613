/* Bisection, until interval bounds on the slope show that no turn can hide in any piece. */
#include "line_trace.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    TracePoint from, to;
    double turn; /* it is halved once all with a smaller one are; infinite if it is done */
    double doubt, floor;
    int depth;
} TracePiece;

typedef struct {
    const Ground *ground;
    TracePiece *piece;
    int count, most_bounded; /* past that many pieces, the doubts are guessed */
    double lowest;
    int massless; /* the points that were found so */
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

/* Sets how deep a turn of V a piece could hide, and how low it could be if its ends have no mass.
 */
static void bound(const Ground *ground, TracePiece *piece)
{
    const Bounds box[MAX_REALS] = {{piece->from.x, piece->to.x}};
    if (isfinite(piece->floor) && !piece->from.is_break) {
        const Bounds slope = expression_slope_bounds(ground->expression, 0, box);
        piece->doubt = fmin(-slope.least, slope.most) * (piece->to.x - piece->from.x);
        if (slope.least <= slope.most && piece->doubt < 1)
            return;
    }
    const Bounds value = expression_bounds(ground->expression, box);
    if (isfinite(piece->floor)) {
        piece->doubt = value.most - value.least;
    } else {
        piece->doubt = value.least < INFINITY && value.most > -INFINITY;
        piece->floor = isfinite(value.least) ? value.least : INFINITY;
    }
}

/* Low and doubtful pieces come first. Loose bounds never tire of doubting, so pieces wait that are
 * level, narrow or very near 0. Those of which nothing is known have a share, and then wait too. */
static double turn_of(const Tracer *tracer, const TracePiece *piece)
{
    const double doubt = fmin(piece->doubt, 1), last = 60 + piece->depth;
    const double size = fmax(-piece->from.x, piece->to.x);
    if (!(piece->doubt > RIPPLE + (isinf(piece->floor) ? 0 : 1e-14 * fabs(piece->floor))))
        return INFINITY;
    if (size > 1e-9 && size > 16 * fmin(fabs(piece->from.x), fabs(piece->to.x)))
        return 0; /* its ends say nothing of it */
    if (isinf(piece->floor))
        return tracer->massless < tracer->most_bounded / 8 ? 0 : last;
    const bool is_level = fabs(piece->to.height - piece->from.height) < 1e-3 * doubt;
    const bool is_wall = isinf(piece->from.height) != isinf(piece->to.height);
    const double narrowness = log1p(1e-4 * size / (piece->to.x - piece->from.x)) / 2;
    return fmin(last, 2 * log1p(fmax(piece->floor - tracer->lowest, 0)) - log(doubt) +
                          8 * is_level + narrowness + (is_wall ? 0 : log1p(1e-9 / size)));
}

static TracePiece piece_between(const Tracer *tracer, TracePoint from, TracePoint to, double guess,
                                int depth)
{
    const Bounds box[MAX_REALS] = {{from.x, to.x}};
    const double middle = halfway(from.x, to.x);
    const bool is_bounded = tracer->count < tracer->most_bounded;
    from.is_break =
        from.is_break && is_bounded && !expression_is_smooth(tracer->ground->expression, box);
    TracePiece piece = {from, to, INFINITY, guess, fmin(from.height, to.height), depth};
    if (!(middle > from.x && middle < to.x) || to.x - from.x < NOTHING)
        return piece;
    if (isinf(from.height) != isinf(to.height))
        piece.doubt = INFINITY;
    else if (is_bounded)
        bound(tracer->ground, &piece);
    piece.turn = turn_of(tracer, &piece);
    return piece;
}

static TracePoint point_at(Tracer *tracer, double x)
{
    const TracePoint point = {x, ground_height(tracer->ground, &(State){.x = x}), true};
    tracer->massless += isinf(point.height) != 0;
    tracer->lowest = fmin(tracer->lowest, point.height);
    return point;
}

static void halve(Tracer *tracer, int index)
{
    const TracePiece whole = tracer->piece[index];
    TracePoint middle = point_at(tracer, halfway(whole.from.x, whole.to.x));
    middle.is_break = whole.from.is_break;
    const double bulge = middle.height - (whole.from.height + whole.to.height) / 2;
    const double guess = fmin(whole.doubt, 1) / 4 + (isfinite(bulge) ? fabs(bulge) / 4 : 0);
    tracer->piece[index] = piece_between(tracer, whole.from, middle, guess, whole.depth + 1);
    tracer->piece[tracer->count++] =
        piece_between(tracer, middle, whole.to, guess, whole.depth + 1);
}

static int compare_pieces(const void *a, const void *b)
{
    const double left = ((const TracePiece *)a)->from.x, right = ((const TracePiece *)b)->from.x;
    return (left > right) - (left < right);
}

/* A lone point with no value, as sin(x)/x has at 0, is no wall, and one with a value is no well. */
static void add_point(LineTrace *trace, TracePoint point)
{
    int last = trace->count - 1;
    while (last > 0 && isinf(trace->point[last].height) != isinf(point.height))
        last--;
    if (last >= 0 && isinf(trace->point[last].height) == isinf(point.height) &&
        point.x - trace->point[last].x < 4 * NOTHING + 1e-15 * fabs(point.x))
        trace->count = last + 1;
    trace->point[trace->count++] = point;
}

static void *build(const void *source)
{
    const Ground *ground = source;
    const int bounded = int_clamp(ground_allowance(ground, 1) / 8, 120, 6000);
    const int most = bounded + int_min(ground_allowance(ground, 0), 4000);
    Tracer tracer = {ground, allocate((size_t)most, sizeof(TracePiece)), 1, bounded, INFINITY, 0};
    const TracePoint first = point_at(&tracer, ground->box[0].low);
    const TracePoint last = point_at(&tracer, ground->box[0].high);
    tracer.piece[0] = piece_between(&tracer, first, last, 1, 0);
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
    trace->is_whole = tracer.count < bounded;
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
