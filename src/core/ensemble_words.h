/* Finding a walker's words in its block. */
#ifndef METASTAB_CORE_ENSEMBLE_WORDS_H
#define METASTAB_CORE_ENSEMBLE_WORDS_H

#include "metastab/core/kernel.h"

enum { STREAM_WORDS = sizeof(Streams) / sizeof(int32_t) };

static inline int32_t *block_start(const Ensemble *ensemble, int block)
{
    return ensemble->words + (size_t)block * ensemble->block_words;
}

static inline int32_t *walker_word(const Ensemble *ensemble, int walker, int word)
{
    if (ensemble->width == 1)
        return block_start(ensemble, walker) + STREAM_WORDS + word;
    return block_start(ensemble, walker / BLOCK_LANES) + STREAM_WORDS + word * BLOCK_LANES +
           walker % BLOCK_LANES;
}

static inline int32_t *replica_word(const Ensemble *ensemble, int walker, int replica, int word)
{
    return walker_word(ensemble, walker,
                       WORD_REPLICAS + replica * replica_size(&ensemble->chain.model.spec) + word);
}

/* Works out a replica's cached energy and volume from its state. */
void replica_refresh(Ensemble *ensemble, int walker, int replica);

#endif
