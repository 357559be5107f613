/* Random numbers in bulk, from xoshiro128++ (Blackman and Vigna), a stream a lane. */
#include "kernel.h"
#include "lanes.h"

typedef struct {
    BitLanes word[4];
} Generator;

INLINE BitLanes rotate(BitLanes bits, int by)
{
    return (bits << by) | (bits >> (32 - by));
}

INLINE BitLanes next(Generator *generator)
{
    BitLanes *s = generator->word;
    const BitLanes result = rotate(s[0] + s[3], 7) + s[0], shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 11);
    return result;
}

/* In (0, 1], from the top 30 bits. Where those are nearly all 0, bits of the generator's state
 * fill in behind them, so chances down to 1e-13 and normal tails to 7σ are right to 0.1%. */
INLINE Lanes uniform(BitLanes bits, const Generator *generator)
{
    return to_real((IntLanes)(bits >> 2)) * 0x1p-30F +
           to_real((IntLanes)((generator->word[2] >> 8) | 1U)) * 0x1p-54F;
}

/* Box–Muller. The angle lies within 45° of an axis, and two spare bits choose the axis. */
INLINE void store_normals(float *first, float *second, Lanes radial, BitLanes angular)
{
    const Lanes radius = square_root(magnitude(logarithm(radial) * 2.0F));
    const Lanes a = to_real(((IntLanes)angular >> 7) | 1) * (0.78539816F * 0x1p-24F), a2 = a * a;
    const Lanes sine = a + a * a2 * (-0.16666655F + a2 * (0.00833216F - a2 * 0.00019515F));
    const Lanes cosine = 1.0F + a2 * (-0.49999895F + a2 * (0.04165629F - a2 * 0.00135978F));
    const Lanes across = radius * sine,
                along = negate_where(bit_is_set(angular, 0), radius * cosine);
    const Mask turned = bit_is_set(angular, 1);
    store(first, pick(turned, across, along));
    store(second, pick(turned, along, across));
}

INLINE void draw_row(Generator *generator, Draws *draws, int at, unsigned needs)
{
    const BitLanes coins = next(generator);
    const Lanes chance = uniform(coins, generator);
    store_int(&draws->coins[at], (IntLanes)coins);
    if (needs & NEEDS_LOG)
        store(&draws->log_uniform[at], logarithm(chance));
    if (needs & NEEDS_UNIFORM)
        store(&draws->extra[at], chance);
    if (needs & NEEDS_PLACES)
        store_int(&draws->places[at], (IntLanes)next(generator));
}

void VARIANT(draw_rows)(Streams *streams, Draws *draws, int first_row, int rows, unsigned needs)
{
    for (int lane = 0; lane < BLOCK_LANES; lane += LANES) {
        Generator generator = {{
            (BitLanes)load_int(&streams->word[0][lane]),
            (BitLanes)load_int(&streams->word[1][lane]),
            (BitLanes)load_int(&streams->word[2][lane]),
            (BitLanes)load_int(&streams->word[3][lane]),
        }};
        for (int row = first_row; row < first_row + rows; row += 2) {
            const int first = row * BLOCK_LANES + lane, second = first + BLOCK_LANES;
            const BitLanes bits = next(&generator);
            if (needs & NEEDS_NORMAL) {
                const Lanes radial = uniform(bits, &generator);
                store_normals(&draws->extra[first], &draws->extra[second], radial,
                              next(&generator));
            } else {
                store_int(&draws->bits[first], (IntLanes)bits);
                store_int(&draws->bits[second], (IntLanes)next(&generator));
            }
            draw_row(&generator, draws, first, needs);
            draw_row(&generator, draws, second, needs);
        }
        store_int(&streams->word[0][lane], (IntLanes)generator.word[0]);
        store_int(&streams->word[1][lane], (IntLanes)generator.word[1]);
        store_int(&streams->word[2][lane], (IntLanes)generator.word[2]);
        store_int(&streams->word[3][lane], (IntLanes)generator.word[3]);
    }
}
