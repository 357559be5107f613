#include "ready_made.h"

#include "metastab/base/text.h"

#include <string.h>

const char *const ready_made_names[READY_MADES] = {"double-well", "triple-well",     "muller-brown",
                                                   "banana",      "label-switching", "channel"};

/* One datum, from either of two normals whose means are x and y. */
#define DATUM(d) " - ln(exp(-(x" d ")^2/(2*sigma^2)) + exp(-(y" d ")^2/(2*sigma^2)))"

static const ReadyMade ready_mades[READY_MADES] = {
    {"(x^2-1)^2 + h*x", .beta = 8},
    {"27/4*x^2*(x^2-1)^2 + h*x", .beta = 8},
    /* Müller and Brown, Theoret. Chim. Acta 53 (1979) */
    {"-200*exp(-(x-1)^2 - 10*y^2) - 100*exp(-x^2 - 10*(y-0.5)^2)"
     " - 170*exp(-6.5*(x+0.5)^2 + 11*(x+0.5)*(y-1.5) - 6.5*(y-1.5)^2)"
     " + 15*exp(0.7*(x+1)^2 + 0.6*(x+1)*(y-1) + 0.7*(y-1)^2)",
     .beta = 0.08},
    /* With x²/2 the walk would slow without end along the arms, and the range would set the gap. */
    {"x^4/4 + (y-x^2)^2/(2*sigma^2)", .beta = 1, .sigma = 0.2},
    /* Each mean has the prior N(0, 2²). */
    {"(x^2+y^2)/8" DATUM("+1.4") DATUM("+1") DATUM("+0.6") DATUM("-0.7") DATUM("-1") DATUM("-1.3"),
     .beta = 1, .sigma = 0.5},
    /* The steps must be too short to leap the wall between the rooms. */
    {"-ln(abs(x) < 2.5 and abs(y) < 1 and (abs(x) > 0.5 or abs(y) < sigma))", .beta = 1,
     .sigma = 0.05, .scale = 0.1},
};

const ReadyMade *ready_made_named(const char *text)
{
    const int index = text ? text_find(text, ready_made_names, READY_MADES) : -1;
    return index < 0 ? NULL : &ready_mades[index];
}

const char *ready_made_formula(const char *name)
{
    return ready_made_named(name)->formula;
}

bool ready_made_brings(const char *name, const char *setting)
{
    const ReadyMade *own = ready_made_named(name);
    return (own->beta != 1 && !strcmp(setting, "beta")) ||
           (own->sigma > 0 && !strcmp(setting, "sigma")) ||
           (own->scale > 0 && !strcmp(setting, "scale"));
}
