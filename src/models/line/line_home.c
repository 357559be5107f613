/* A typed condition in x, as intervals. Its bounds rule out the stretches on which it cannot
 * change, and the rest are halved down to neighbouring numbers. */
#include "metastab/core/home.h"
#include "metastab/core/setting.h"

#include "line.h"

#include <string.h>

enum { FIRST_PIECES = 1024, LOOKS_IN_A_PIECE = 256 };
#define SLIVER 1e-13 /* of its own place: rounding makes a condition flicker that near an edge */

typedef struct {
    const Expression *condition;
    bool whole;
    int looks_left; /* for changes that cancel between two places */
    int count;
    double edge[2 * MAX_HOME_PARTS + 2];
} EdgeSearch;

static bool holds(const EdgeSearch *search, double x)
{
    return expression_value(search->condition, &x) > 0;
}

/* Half way in the order of the doubles, so that 64 halvings reach neighbours, even beside 0. */
static double halfway(const EdgeSearch *search, double low, double high)
{
    if (search->whole)
        return floor((low + high) / 2);
    if (low < 0 && high > 0)
        return 0;
    const double size[] = {fabs(low), fabs(high)};
    uint64_t bits[2];
    memcpy(bits, size, sizeof bits);
    bits[0] = (bits[0] + bits[1]) / 2;
    double middle;
    memcpy(&middle, bits, sizeof middle);
    return high > 0 ? middle : -middle;
}

static void add_edge(EdgeSearch *search, double edge)
{
    if (search->count && !search->whole &&
        edge - search->edge[search->count - 1] < fmax(SLIVER * fabs(edge), 1e-300))
        search->count--;
    else
        search->edge[search->count++] = edge;
}

static void find_edges(EdgeSearch *search, double low, double high)
{
    if (search->count == LENGTH(search->edge))
        return;
    const bool changes = holds(search, low) != holds(search, high);
    const double middle = halfway(search, low, high);
    if (middle == low || middle == high) {
        if (changes)
            add_edge(search, high);
        return;
    }
    if (!changes) {
        const Bounds bounds = expression_bounds(search->condition, &(Bounds){low, high});
        if (bounds.least >= bounds.most || search->looks_left-- <= 0)
            return;
    }
    find_edges(search, low, middle);
    find_edges(search, middle, high);
}

static bool set_parts(ModelSpec *spec, EdgeSearch *search, Interval within, Error *error)
{
    if (holds(search, within.low))
        add_edge(search, -INFINITY);
    for (int i = 0; i < FIRST_PIECES; i++) {
        double end[2];
        for (int k = 0; k < 2; k++) {
            const double share = (double)(i + k) / FIRST_PIECES;
            end[k] = within.low * (1 - share) + within.high * share;
            end[k] = search->whole ? round(end[k]) : end[k];
        }
        search->looks_left = LOOKS_IN_A_PIECE;
        find_edges(search, end[0], end[1]);
    }
    if (search->count > 2 * MAX_HOME_PARTS)
        return REFUSE_SETTING("home", error, "it may be at most %d intervals", MAX_HOME_PARTS);
    if (search->count == 0)
        return REFUSE_SETTING("home", error, "it holds nowhere%s",
                              search->whole ? "" : ", or only at single points");
    if (search->count == 1 && isinf(search->edge[0]))
        return REFUSE_SETTING("home", error,
                              "it holds everywhere, so there is nowhere to escape to");
    if (search->count % 2)
        search->edge[search->count++] = INFINITY;
    LineSet *home = &((Line *)spec->own)->home;
    memset(home, 0, sizeof *home);
    for (int i = 0; i < search->count; i += 2)
        home->part[home->count++] = (Interval){search->edge[i], search->edge[i + 1]};
    return true;
}

static bool read_home(ModelSpec *spec, Interval within, bool whole, Error *error)
{
    static const char *const inputs[] = {"x"};
    static const HomeWords words = {inputs, .example = "x < 0"};
    if (!spec->home)
        return true;
    /* The kernels have the edges, and must not take the condition up as well. */
    ModelSpec typed = *spec;
    typed.reals = 1;
    return home_read(&typed, &words, error) &&
           set_parts(spec, &(EdgeSearch){.condition = home_condition(&typed), .whole = whole},
                     within, error);
}

bool line_read_home(ModelSpec *spec, Interval within, Error *error)
{
    return read_home(spec, within, false, error);
}

bool integers_read_home(ModelSpec *spec, Error *error)
{
    return read_home(spec, line_of(spec)->walls, true, error);
}
