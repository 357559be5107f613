#ifndef METASTAB_BASE_SPLITMIX_H
#define METASTAB_BASE_SPLITMIX_H

#include <stdint.h>

/* SplitMix64 (Steele, Lea and Flood): any 64 bits are a good state, so it seeds the other streams.
 */
static inline uint64_t splitmix(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

#endif
