/* Elementary functions of any float, with infinities and NaN as in libm. */
#ifndef METASTAB_CORE_PROGRAM_FUNCTIONS_LANES_H
#define METASTAB_CORE_PROGRAM_FUNCTIONS_LANES_H

#include "metastab/core/lanes.h"

#include <float.h>
#include <math.h>

#define ROUNDER 0x1.8p23F /* adding it leaves the nearest whole number in the low bits */

INLINE Mask undefined(Lanes x)
{
    return WHERE((IntLanes)bits_of(magnitude(x)) > 0x7f800000);
}

INLINE Lanes one_where(Mask where)
{
    return pick(where, splat(1), splat(0));
}

INLINE Lanes with_sign_of(Lanes x, Lanes size)
{
    return negate_where(negative((IntLanes)bits_of(x)), size);
}

/* NaN if either is. */
INLINE Lanes maximum(Lanes a, Lanes b)
{
    return pick(undefined(a), a, larger(a, b));
}

INLINE Lanes nearest_whole(Lanes x)
{
    const Lanes size = magnitude(x);
    return pick(WHERE(size < 0x1p23F), with_sign_of(x, size + 0x1p23F - 0x1p23F), x);
}

INLINE Lanes rounded_down(Lanes x)
{
    const Lanes nearest = nearest_whole(x);
    return nearest - one_where(WHERE(nearest > x));
}

INLINE Mask is_odd(Lanes whole)
{
    return WHERE(nearest_whole(whole * 0.5F) != whole * 0.5F);
}

/* The exponents −127 and 128 are those of 0 and ∞, so it overflows from 2^127.5. */
INLINE Lanes two_to_the(Lanes x)
{
    x = smaller(splat(128), larger(splat(-127), x));
    const Lanes rounded = x + (ROUNDER + 127);
    return two_to_a_fraction(x - (rounded - (ROUNDER + 127))) * from_bits(bits_of(rounded) << 23);
}

INLINE Lanes e_to_the(Lanes x)
{
    return two_to_the(x * (float)M_LOG2E);
}

INLINE Lanes any_logarithm(Lanes x)
{
    const Lanes lift = pick(WHERE(x < FLT_MIN), splat(0x1p24F), splat(1));
    const Lanes otherwise =
        pick(WHERE(x == 0), splat(-INFINITY), pick(WHERE(x < 0), splat(NAN), x));
    return pick(WHERE(x > 0) & WHERE(x < INFINITY), log_quotient(magnitude(x) * lift, lift),
                otherwise);
}

INLINE Lanes any_power(Lanes base, Lanes exponent)
{
    const Lanes log_size = any_logarithm(magnitude(base));
    const Lanes size = pick(WHERE(log_size == 0), splat(1), e_to_the(exponent * log_size));
    const Mask whole = WHERE(nearest_whole(exponent) == exponent);
    const Mask below = WHERE(base < 0);
    const Lanes power = pick(below & ~whole & WHERE(base > -INFINITY), splat(NAN),
                             negate_where(below & whole & is_odd(exponent), size));
    return pick(WHERE(exponent == 0) | WHERE(base == 1), splat(1), power);
}

/* e^−|a − b|, which is 0 where both are infinite. */
INLINE Lanes lesser_share(Lanes a, Lanes b)
{
    return e_to_the(larger(-magnitude(a - b), splat(-100)));
}

/* sin πx. The polynomial interpolates at Chebyshev's points. */
INLINE Lanes sine_of_half_turns(Lanes x)
{
    const Lanes whole = nearest_whole(x), r = x - whole, r2 = r * r;
    const Lanes tail = multiply_add(r2, linear(r2, -0.59829041F, 0.07765591F), splat(2.55007739F));
    const Lanes series =
        multiply_add(r2, multiply_add(r2, tail, splat(-5.16771008F)), splat(3.14159264F));
    return negate_where(is_odd(whole), r * series);
}

/* x + c3 x³ + c5 x⁵ + c7 x⁷ near 0, where `further` would lose its digits. */
INLINE Lanes odd_function(Lanes x, float c3, float c5, float c7, Lanes further)
{
    const Lanes x2 = x * x;
    const Lanes series = multiply_add(x * x2, multiply_add(x2, linear(x2, c5, c7), splat(c3)), x);
    return pick(WHERE(x2 < 0.0625F), series, with_sign_of(x, further));
}

INLINE Lanes hyperbolic_tangent(Lanes x)
{
    const Lanes small = e_to_the(-2 * magnitude(x));
    return odd_function(x, -1.0F / 3, 2.0F / 15, -17.0F / 315, (1 - small) / (1 + small));
}

INLINE Lanes hyperbolic_sine(Lanes x)
{
    const Lanes half = 0.5F * e_to_the(magnitude(x));
    return odd_function(x, 1.0F / 6, 1.0F / 120, 1.0F / 5040, half - 0.25F / half);
}

INLINE Lanes hyperbolic_cosine(Lanes x)
{
    const Lanes half = 0.5F * e_to_the(magnitude(x));
    return half + 0.25F / half;
}

#endif
