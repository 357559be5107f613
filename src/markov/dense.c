#include "dense.h"

#include "metastab/base/numbers.h"
#include "metastab/markov/vector.h"

enum { PANEL = 32, TILE_ROWS = 4, TILE_COLUMNS = 8, STRIP = 128 };
#define LEAST_PIVOT 1e-306

size_t block_stride(int size)
{
    return ((size_t)size + 2 + TILE_COLUMNS + 3) / 4 * 4;
}

size_t block_room(int size)
{
    return ((size_t)size + TILE_ROWS) * block_stride(size);
}

/* Finishes the rows begin..end-1, each from those before it in the panel. */
INNER bool eliminate_panel(const DenseBlock *block, int begin, int end, double *pivot)
{
    const int width = block->size + 2;
    for (int k = begin; k < end; k++) {
        double *row = block->rate + k * block->stride;
        for (int j = begin; j < k; j++)
            if (row[j] != 0)
                vector_add(row + j + 1, row[j], block->rate + j * block->stride + j + 1,
                           width - j - 1);
        pivot[k] = vector_size(row + k + 1, block->size - k - 1) + row[block->size];
        if (pivot[k] < LEAST_PIVOT)
            return false;
        vector_scale(row + k + 1, 1 / pivot[k], width - k - 1);
    }
    return true;
}

/* Brings the later rows' rates into the panel up to date, four rows at once to hide latency. */
INNER void update_columns(const DenseBlock *block, int begin, int end)
{
    const size_t stride = block->stride;
    for (int i = end; i < block->size; i += TILE_ROWS) {
        double *row = block->rate + i * stride;
        Quad done[PANEL];
        for (int k = begin; k < end; k++) {
            double *at = row + k;
            Quad sum = {at[0], at[stride], at[2 * stride], at[3 * stride]};
            for (int j = begin; j < k; j++)
                sum += done[j - begin] * block->rate[j * stride + k];
            done[k - begin] = sum;
            for (int r = 0; r < TILE_ROWS; r++)
                at[r * stride] = sum[r];
        }
    }
}

INNER void update_tile(double *tile, size_t stride, const double *left, const Quad *right,
                       int depth)
{
    Quad sum[TILE_ROWS][2];
#pragma GCC unroll 4
    for (int r = 0; r < TILE_ROWS; r++) {
        sum[r][0] = *(Quad *)(tile + r * stride);
        sum[r][1] = *(Quad *)(tile + r * stride + 4);
    }
    for (int k = 0; k < depth; k++) {
#pragma GCC unroll 4
        for (int r = 0; r < TILE_ROWS; r++) {
            sum[r][0] += left[r * stride + k] * right[2 * k];
            sum[r][1] += left[r * stride + k] * right[2 * k + 1];
        }
    }
#pragma GCC unroll 4
    for (int r = 0; r < TILE_ROWS; r++) {
        *(Quad *)(tile + r * stride) = sum[r][0];
        *(Quad *)(tile + r * stride + 4) = sum[r][1];
    }
}

/* Adds every path through the panel to the rates among the later states. */
INNER void update_rest(const DenseBlock *block, int begin, int end)
{
    const size_t stride = block->stride;
    Quad packed[STRIP / TILE_COLUMNS][2 * PANEL];
    for (int from = end; from < block->size + 2; from += STRIP) {
        const int tiles = (int_min(STRIP, block->size + 2 - from) - 1) / TILE_COLUMNS + 1;
        for (int k = begin; k < end; k++)
            for (int tile = 0; tile < tiles; tile++)
                memcpy(&packed[tile][2 * (k - begin)],
                       block->rate + k * stride + from + tile * TILE_COLUMNS, 2 * sizeof(Quad));
        for (int i = end; i < block->size; i += TILE_ROWS) {
            double *row = block->rate + i * stride;
            for (int tile = 0; tile < tiles; tile++)
                update_tile(row + from + tile * TILE_COLUMNS, stride, row + begin, packed[tile],
                            end - begin);
        }
    }
}

WIDE bool block_eliminate(const DenseBlock *block, int count, double *pivot, const Cancel *cancel)
{
    for (int begin = 0; begin < count; begin += PANEL) {
        const int end = int_min(begin + PANEL, count);
        if (cancelled(cancel) || !eliminate_panel(block, begin, end, pivot))
            return false;
        update_columns(block, begin, end);
        update_rest(block, begin, end);
    }
    return true;
}
