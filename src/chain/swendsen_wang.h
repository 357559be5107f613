#ifndef METASTAB_CHAIN_SWENDSEN_WANG_H
#define METASTAB_CHAIN_SWENDSEN_WANG_H

#include "metastab/chain/move.h"

void swendsen_wang_row(const Chain *chain, Level level, const State *from, RowSink sink,
                       void *context);
double swendsen_wang_row_work(const Model *model);

#endif
