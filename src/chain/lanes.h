/* Numbers for LANES walkers at once. With one lane they are plain scalars.
 *
 * Only correctly rounded operations are used, so every width gives the same bits. */
#ifndef METASTAB_CHAIN_LANES_H
#define METASTAB_CHAIN_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 1
#endif
#if LANES > 4
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))
/* Unrolled, a loop over a constant number of colours keeps them in registers. */
#define EACH(index, count)                                                                         \
    _Pragma("GCC unroll 3") for (int index = 0, index##_end = (count); (index) < index##_end;      \
                                 (index)++)

#if LANES == 1
typedef float Lanes;
typedef int32_t IntLanes;
typedef uint32_t BitLanes;
#define WHERE(comparison) (-(IntLanes)(comparison))
#define LANE(lanes, index) (lanes)
#else
typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t IntLanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t BitLanes __attribute__((vector_size(4 * LANES)));
#define WHERE(comparison) (comparison)
#define LANE(lanes, index) (lanes)[index]
#endif

typedef IntLanes Mask; /* -1 or 0 */

INLINE Lanes splat(float value)
{
    return value - (Lanes){0};
}

INLINE IntLanes splat_int(int32_t value)
{
    return value + (IntLanes){0};
}

#define NOWHERE splat_int(0)
#define EVERYWHERE splat_int(-1)

INLINE IntLanes load_int(const void *from)
{
    IntLanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store_int(void *to, IntLanes value)
{
    memcpy(to, &value, sizeof value);
}

INLINE Lanes load(const void *from)
{
    Lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, Lanes value)
{
    memcpy(to, &value, sizeof value);
}

INLINE BitLanes bits_of(Lanes value)
{
    return (BitLanes)load_int(&value);
}

INLINE Lanes from_bits(BitLanes bits)
{
    return load(&bits);
}

INLINE Lanes to_real(IntLanes value)
{
#if LANES == 1
    return (Lanes)value;
#else
    return __builtin_convertvector(value, Lanes);
#endif
}

INLINE IntLanes pick_int(Mask where, IntLanes yes, IntLanes no)
{
    return (where & yes) | (~where & no);
}

INLINE Lanes pick(Mask where, Lanes yes, Lanes no)
{
    return from_bits((BitLanes)pick_int(where, (IntLanes)bits_of(yes), (IntLanes)bits_of(no)));
}

INLINE Lanes negate_where(Mask where, Lanes value)
{
    return from_bits(bits_of(value) ^ ((BitLanes)where << 31));
}

INLINE Mask bit_is_set(BitLanes bits, int bit)
{
    return (IntLanes)(bits << (31 - bit)) >> 31;
}

INLINE bool anywhere(Mask where)
{
#if LANES == 16
    return _mm512_test_epi32_mask((__m512i)where, (__m512i)where);
#elif LANES == 8
    return _mm256_movemask_ps((__m256)where);
#else
    int32_t any = 0;
    for (int i = 0; i < LANES; i++)
        any |= LANE(where, i);
    return any;
#endif
}

INLINE Lanes larger(Lanes a, Lanes b)
{
#if LANES == 16
    return _mm512_max_ps(a, b);
#elif LANES == 8
    return _mm256_max_ps(a, b);
#elif LANES == 1
    return a > b ? a : b;
#else
    return pick(a > b, a, b);
#endif
}

INLINE IntLanes larger_int(IntLanes a, IntLanes b)
{
#if LANES == 16
    return (IntLanes)_mm512_max_epi32((__m512i)a, (__m512i)b);
#elif LANES == 8
    return (IntLanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
#elif LANES == 1
    return a > b ? a : b;
#else
    return pick_int(a > b, a, b);
#endif
}

INLINE Lanes magnitude(Lanes value)
{
    return from_bits(bits_of(value) & 0x7fffffffU);
}

INLINE Lanes square_root(Lanes value)
{
#if LANES == 16
    return _mm512_sqrt_ps(value);
#elif LANES == 8
    return _mm256_sqrt_ps(value);
#else
    for (int i = 0; i < LANES; i++)
        LANE(value, i) = __builtin_sqrtf(LANE(value, i));
    return value;
#endif
}

/* table[index], for a table that is padded to a multiple of 32. Permutes beat gathers. */
INLINE Lanes look_up(const float *table, int length, IntLanes index)
{
    Lanes found = splat(0);
#if LANES == 16
    found = _mm512_permutex2var_ps(load(table), (__m512i)index, load(table + 16));
    for (int from = 32; from < length; from += 32)
        found = pick(
            index >= from,
            _mm512_permutex2var_ps(load(table + from), (__m512i)index, load(table + from + 16)),
            found);
#elif LANES == 8
    if (length > 48)
        return _mm256_i32gather_ps(table, (__m256i)index, 4);
    found = _mm256_permutevar8x32_ps(load(table), (__m256i)index);
    for (int from = 8; from < length; from += 8)
        found = _mm256_blendv_ps(_mm256_permutevar8x32_ps(load(table + from), (__m256i)index),
                                 found, (__m256)(index - from));
#else
    (void)length;
    for (int i = 0; i < LANES; i++)
        LANE(found, i) = table[LANE(index, i)];
#endif
    return found;
}

/* floor(bits · count / 2^32) from the top 30 bits, for a count below 2^17. */
INLINE IntLanes scale_bits(BitLanes bits, uint32_t count)
{
#if LANES == 1
    return (IntLanes)(((uint64_t)(bits >> 2) * count) >> 30);
#else
    return (IntLanes)(((bits >> 17) * count + ((((bits >> 2) & 0x7fffU) * count) >> 15)) >> 15);
#endif
}

/* ln x for a normal, positive x: with x = 2^e m, ln m = 2 artanh((m - 1)/(m + 1)). */
INLINE Lanes logarithm(Lanes x)
{
    const uint32_t root_half = 0x3f3504f3;
    const BitLanes shifted = bits_of(x) - root_half;
    const Lanes m = from_bits((shifted & 0x7fffffU) + root_half);
    const Lanes s = (m - 1.0F) / (m + 1.0F), s2 = s * s;
    return to_real((IntLanes)shifted >> 23) * 0.69314718F +
           s * ((2.0F + s2 * 0.66666776F) + (s2 * s2) * (0.39977542F + s2 * 0.29871728F));
}

/* e^x for x <= 0, to a relative 2e-7 down to e^-80, where it stops. */
INLINE Lanes exponential(Lanes x)
{
    const float rounder = 0x1.8p23F;
    const Lanes octaves = larger(x, splat(-80)) * 1.44269504F, rounded = octaves + rounder;
    const Lanes r = octaves - (rounded - rounder), r2 = r * r;
    const Lanes power = (1.0F + r * 0.69314698F) + r2 * ((0.24022242F + r * 0.05550734F) +
                                                         r2 * (0.00967151F + r * 0.00132647F));
    return from_bits(bits_of(power) + (bits_of(rounded) << 23));
}

#endif
