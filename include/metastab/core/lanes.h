/* Numbers for LANES walkers at once. With one lane they are plain scalars.
 *
 * Only correctly rounded operations are used, so every width gives the same bits. */
#ifndef METASTAB_CORE_LANES_H
#define METASTAB_CORE_LANES_H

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
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is being declared
#define EACH(index, count)                                                                         \
    _Pragma("GCC unroll 3") for (int index = 0, index##_end = (count); (index) < index##_end;      \
                                 (index)++)
// NOLINTEND(bugprone-macro-parentheses)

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

INLINE IntLanes to_int(Lanes value)
{
#if LANES == 1
    return (IntLanes)value;
#else
    return __builtin_convertvector(value, IntLanes);
#endif
}

/* A sign bit spread out is ready in a third of the time of a comparison under AVX-512. */
INLINE Mask negative(IntLanes value)
{
    // cppcheck-suppress shiftTooManyBitsSigned ; GCC and Clang define it
    return value >> 31;
}

/* a < b, where a - b is a number. */
INLINE Mask less(Lanes a, Lanes b)
{
    return negative((IntLanes)bits_of(a - b));
}

INLINE IntLanes pick_int(Mask where, IntLanes yes, IntLanes no)
{
    return (where & yes) | (~where & no);
}

INLINE Lanes pick(Mask where, Lanes yes, Lanes no)
{
    return from_bits((BitLanes)pick_int(where, (IntLanes)bits_of(yes), (IntLanes)bits_of(no)));
}

/* Reads the lowest bit alone. */
INLINE Lanes negate_where(Mask where, Lanes value)
{
    return from_bits(bits_of(value) ^ ((BitLanes)where << 31));
}

INLINE Mask bit_is_set(BitLanes bits, int bit)
{
    return negative((IntLanes)(bits << (31 - bit)));
}

/* A bit for each lane that is negative. */
INLINE unsigned lane_set(IntLanes where)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)where);
#elif LANES == 8
    return (unsigned)_mm256_movemask_ps((__m256)where);
#else
    unsigned set = 0;
    for (int i = 0; i < LANES; i++)
        set |= (uint32_t)LANE(where, i) >> 31 << i;
    return set;
#endif
}

INLINE bool anywhere(IntLanes where)
{
    return lane_set(where);
}

/* Lane i reads words[offset + i]. */
INLINE IntLanes gather(const int32_t *words, IntLanes offset)
{
#if LANES == 16
    const IntLanes lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (IntLanes)_mm512_i32gather_epi32((__m512i)(offset + lane), words, 4);
#elif LANES == 8
    const IntLanes lane = {0, 1, 2, 3, 4, 5, 6, 7};
    return (IntLanes)_mm256_i32gather_epi32(words, (__m256i)(offset + lane), 4);
#else
    for (int i = 0; i < LANES; i++)
        LANE(offset, i) = words[LANE(offset, i) + i];
    return offset;
#endif
}

/* bytes[index]; three more may be read. */
INLINE IntLanes gather_bytes(const uint8_t *bytes, IntLanes index)
{
#if LANES == 16
    return (IntLanes)_mm512_i32gather_epi32((__m512i)index, bytes, 1) & 0xff;
#elif LANES == 8
    return (IntLanes)_mm256_i32gather_epi32((const void *)bytes, (__m256i)index, 1) & 0xff;
#else
    for (int i = 0; i < LANES; i++)
        LANE(index, i) = bytes[LANE(index, i)];
    return index;
#endif
}

/* a · b + c. Vectors round once, by way of doubles where there is no such instruction; a solo
 * walker rounds twice on every machine. */
INLINE Lanes multiply_add(Lanes a, Lanes b, Lanes c)
{
#if LANES == 16
    return _mm512_fmadd_ps(a, b, c);
#elif LANES == 8
    return _mm256_fmadd_ps(a, b, c);
#elif LANES == 1
    return a * b + c;
#elif defined __FP_FAST_FMAF || defined __aarch64__
    for (int i = 0; i < LANES; i++)
        c[i] = __builtin_fmaf(a[i], b[i], c[i]);
    return c;
#else
    typedef double Wide __attribute__((vector_size(8 * LANES)));
    return __builtin_convertvector(__builtin_convertvector(a, Wide) *
                                           __builtin_convertvector(b, Wide) +
                                       __builtin_convertvector(c, Wide),
                                   Lanes);
#endif
}

INLINE Lanes linear(Lanes x, float constant, float slope)
{
    return multiply_add(x, splat(slope), splat(constant));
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

INLINE Lanes smaller(Lanes a, Lanes b)
{
#if LANES == 16
    return _mm512_min_ps(a, b);
#elif LANES == 8
    return _mm256_min_ps(a, b);
#else
    return pick(WHERE(a < b), a, b);
#endif
}

/* To between 0 and `most`. */
INLINE IntLanes clamp_int(IntLanes value, int32_t most)
{
#if LANES == 16
    return (IntLanes)_mm512_min_epi32(_mm512_max_epi32((__m512i)value, (__m512i){0}),
                                      _mm512_set1_epi32(most));
#elif LANES == 8
    return (IntLanes)_mm256_min_epi32(_mm256_max_epi32((__m256i)value, (__m256i){0}),
                                      _mm256_set1_epi32(most));
#else
    return pick_int(negative(most - value), splat_int(most), value & ~negative(value));
#endif
}

INLINE IntLanes whole_part_within(Lanes value, float most)
{
    return to_int(larger(smaller(value, splat(most)), splat(0)));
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
#if LANES == 16
    Lanes found = _mm512_permutex2var_ps(load(table), (__m512i)index, load(table + 16));
    for (int from = 32; from < length; from += 32)
        found = pick(
            index >= from,
            _mm512_permutex2var_ps(load(table + from), (__m512i)index, load(table + from + 16)),
            found);
#elif LANES == 8
    if (length > 48)
        return _mm256_i32gather_ps(table, (__m256i)index, 4);
    Lanes found = _mm256_permutevar8x32_ps(load(table), (__m256i)index);
    for (int from = 8; from < length; from += 8)
        found = _mm256_blendv_ps(_mm256_permutevar8x32_ps(load(table + from), (__m256i)index),
                                 found, (__m256)(index - from));
#else
    (void)length;
    Lanes found = splat(0);
    for (int i = 0; i < LANES; i++)
        LANE(found, i) = table[LANE(index, i)];
#endif
    return found;
}

/* floor(bits · count / 2^32) */
INLINE IntLanes scale_bits(BitLanes bits, uint32_t count)
{
#if LANES == 16
    const __m512i factor = _mm512_set1_epi32((int)count);
    const __m512i even = _mm512_mul_epu32((__m512i)bits, factor);
    const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64((__m512i)bits, 32), factor);
    return (IntLanes)_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB);
#elif LANES == 8
    const __m256i factor = _mm256_set1_epi32((int)count);
    const __m256i even = _mm256_mul_epu32((__m256i)bits, factor);
    const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64((__m256i)bits, 32), factor);
    return (IntLanes)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
#else
    for (int i = 0; i < LANES; i++)
        LANE(bits, i) = (uint32_t)(((uint64_t)LANE(bits, i) * count) >> 32);
    return (IntLanes)bits;
#endif
}

/* ln(a / b) for normal, positive floats. With a / b = 2^e m and m near 1, ln m is
 * 2 artanh((m - 1)/(m + 1)); e is read off the bits, so that there is only one division. */
INLINE Lanes log_quotient(Lanes a, Lanes b)
{
    const IntLanes octaves = ((IntLanes)(bits_of(a) - bits_of(b)) + (1 << 22)) >> 23;
    const Lanes near = from_bits(bits_of(a) - ((BitLanes)octaves << 23));
    const Lanes s = (near - b) / (near + b), s2 = s * s;
    const Lanes series =
        multiply_add(s2 * s2, linear(s2, 0.39949187F, 0.30505936F), linear(s2, 2, 0.66667067F));
    return multiply_add(s, series, to_real(octaves) * 0.69314718F);
}

INLINE Lanes logarithm(Lanes x)
{
    return log_quotient(x, splat(1));
}

/* 2^r for |r| <= ½ */
INLINE Lanes two_to_a_fraction(Lanes r)
{
    const Lanes r2 = r * r;
    const Lanes tail =
        multiply_add(r2, linear(r, 0.00967151F, 0.00132647F), linear(r, 0.24022242F, 0.05550734F));
    return multiply_add(r2, tail, linear(r, 1, 0.69314698F));
}

/* e^x for x <= 0, to a relative 2e-7 down to e^-80, where it stops. */
INLINE Lanes exponential(Lanes x)
{
    const float rounder = 0x1.8p23F;
    x = larger(x, splat(-80));
    const Lanes rounded = linear(x, rounder, 1.44269504F);
    const Lanes power = two_to_a_fraction(multiply_add(x, splat(1.44269504F), rounder - rounded));
    return from_bits(bits_of(power) + (bits_of(rounded) << 23));
}

#endif
