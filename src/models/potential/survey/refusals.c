#include "refusals.h"

#include <stdio.h>

PointText point_text(int axes, const State *at)
{
    double shown[MAX_REALS];
    for (int k = 0; k < MAX_REALS; k++)
        shown[k] = fabs(at->real[k]) < 1e-9 * fabs(at->real[1 - k]) + 1e-15 ? 0 : at->real[k];
    PointText point;
    snprintf(point.text, sizeof point.text, axes == 1 ? "x = %.7g" : "(%.7g, %.7g)", shown[0],
             shown[1]);
    return point;
}

/* A round point on the way out that shows as much, which is easier to read. */
static State nearer_witness(const Ground *ground, const State *far, double well)
{
    const double size = fmax(fabs(far->real[0]), fabs(far->real[1]));
    const double most = fmax(ground_height(ground, far), well - 1);
    for (int power = 3; pow(10, power) < size; power++) {
        const State near = state_moved((State){0}, far->real, pow(10, power) / size);
        if (ground_height(ground, &near) <= most)
            return near;
    }
    return *far;
}

bool refuse_endless(const Ground *ground, const State *far, double well, bool is_sure, Error *error)
{
    const State at = nearer_witness(ground, far, well);
    const double height = ground_height(ground, &at);
    const bool as_density = ground->is_density && fabs(height) < 700;
    return error_refuse(error, "its mass %s: %s %.4g at %s; make it %s faster, or set a range",
                        is_sure ? "is infinite" : "reaches too far",
                        as_density           ? "the density is still"
                        : ground->is_density ? "-ln f is only"
                                             : "V is only",
                        (as_density ? exp(-height) : height) + 0.0,
                        point_text(ground->axes, &at).text, ground->is_density ? "fall" : "rise");
}

bool refuse_pole(const Ground *ground, const State *at, Error *error)
{
    return error_refuse(
        error, "its mass is infinite, or too crowded to compute: %s without end at %s",
        ground->is_density ? "the density grows" : "V falls", point_text(ground->axes, at).text);
}

bool refuse_rough(const Ground *ground, const State *at, Error *error)
{
    return error_refuse(error,
                        "it is too rough near %s for its mass to be computed; set a smaller range",
                        point_text(ground->axes, at).text);
}

bool refuse_blurred(const Ground *ground, const State *at, Error *error)
{
    return error_refuse(error,
                        "rounding blurs the well at %s; drop any large constant, and leave a power "
                        "such as (x-1000)^4 unexpanded",
                        point_text(ground->axes, at).text);
}

bool refuse_massless(const Ground *ground, Error *error)
{
    State middle = {0};
    for (int k = 0; k < ground->axes; k++)
        middle.real[k] = ground_middle(ground, k);
    return error_refuse(
        error, "it has no mass: %s at %s, and wherever else it was tried%s",
        ground->is_density ? "the density is not a positive number" : "V is infinite or undefined",
        point_text(ground->axes, &middle).text,
        is_open(ground->box[0].low) && is_open(ground->box[0].high) ? "" : " in the range");
}
