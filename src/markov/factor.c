/* A multifrontal elimination. L = (I - lower) · pivots · (I - upper), and each factor is kept as
 * one row for each state, over the later states of its front. */
#include "factor.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include "dense.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

#define QUICK_WORK 2e10
#define MOST_WORK 2.5e11
#define MOST_SLACK_WORK 6e10 /* a rough answer is not worth as long a wait */
#define MOST_ITERATING 8e9
#define MOST_DOUBLES (0.85 * MAX_MEMORY_BYTES / sizeof(double))

struct Factor {
    const Dissection *dissection;
    double *upper, *lower; /* the same array, if symmetric */
    double *pivot;
    double *whole, *local; /* a vector by position, and its entries on one front */
};

typedef struct {
    Factor *factor;
    const double *leak, *load;
    DenseBlock block;
    int *column_of; /* by position */
    int *columns;   /* of a child's rim */
    double *stack;
    size_t stack_top, written;
} Elimination;

Dissection *factor_plan(const Network *network)
{
    const double most = network->slack ? MOST_SLACK_WORK : MOST_WORK;
    Dissection *dissection = dissection_new(network, most);
    if (dissection->work <= most &&
        dissection->entries + dissection->stack + block_room(dissection->widest) < MOST_DOUBLES)
        return dissection;
    dissection_free(dissection);
    return NULL;
}

double factor_patience(const Dissection *plan)
{
    return !plan                     ? MOST_ITERATING
           : plan->work > QUICK_WORK ? fmin(plan->work / 20, MOST_ITERATING)
                                     : 0;
}

static int position_in(const Front *front, int column)
{
    return column < front->count ? front->begin + column : front->rim[column - front->count];
}

static void add_own_rates(const Elimination *job, const Front *front)
{
    const Dissection *dissection = job->factor->dissection;
    const Network *out = dissection->network, *in = dissection->reversed;
    const DenseBlock *block = &job->block;
    for (int k = 0; k < front->count; k++) {
        const int state = dissection->state_at[front->begin + k];
        double *row = block->rate + k * block->stride;
        row[block->size] = job->leak[state];
        row[block->size + 1] = job->load ? job->load[state] : 0;
        for (size_t link = out->first[state]; link < out->first[state + 1]; link++) {
            const int position = dissection->position_of[out->to[link]];
            if (position >= front->begin)
                row[job->column_of[position]] += out->rate[link];
        }
        for (size_t link = in->first[state]; link < in->first[state + 1]; link++) {
            const int position = dissection->position_of[in->to[link]];
            if (position >= front->begin + front->count)
                block->rate[job->column_of[position] * block->stride + k] += in->rate[link];
        }
    }
}

static void pop_child(Elimination *job, const Front *child)
{
    const int rim = child->rim_count;
    int *columns = job->columns;
    for (int j = 0; j < rim; j++)
        columns[j] = job->column_of[child->rim[j]];
    columns[rim] = job->block.size;
    columns[rim + 1] = job->block.size + 1;
    job->stack_top -= (size_t)rim * (rim + 2);
    const double *from = job->stack + job->stack_top;
    for (int i = 0; i < rim; i++) {
        double *row = job->block.rate + columns[i] * job->block.stride;
        for (int j = 0; j < rim + 2; j++)
            row[columns[j]] += *from++;
    }
}

static void push_rim(Elimination *job, const Front *front)
{
    const size_t width = (size_t)front->rim_count + 2;
    for (int i = front->count; i < job->block.size; i++, job->stack_top += width)
        memcpy(job->stack + job->stack_top, job->block.rate + i * job->block.stride + front->count,
               width * sizeof(double));
}

static void keep_rows(Elimination *job, const Front *front)
{
    const DenseBlock *block = &job->block;
    Factor *factor = job->factor;
    for (int k = 0; k < front->count; k++) {
        const double *after = block->rate + k * block->stride + k + 1;
        const int length = block->size - k - 1;
        memcpy(factor->upper + job->written, after, (size_t)length * sizeof *after);
        factor->whole[front->begin + k] = after[length + 1];
        for (int i = 0; factor->lower && i < length; i++)
            factor->lower[job->written + i] =
                after[(i + 1) * block->stride - 1] / factor->pivot[front->begin + k];
        job->written += (size_t)length;
    }
}

static bool eliminate_front(Elimination *job, const Front *front, const Cancel *cancel)
{
    DenseBlock *block = &job->block;
    block->size = front->count + front->rim_count;
    block->stride = block_stride(block->size);
    memset(block->rate, 0, block_room(block->size) * sizeof(double));
    for (int column = 0; column < block->size; column++)
        job->column_of[position_in(front, column)] = column;
    add_own_rates(job, front);
    for (int i = 0; i < LENGTH(front->child) && front->child[i]; i++)
        pop_child(job, front->child[i]);
    if (!block_eliminate(block, front->count, job->factor->pivot + front->begin, cancel))
        return false;
    keep_rows(job, front);
    push_rim(job, front);
    return true;
}

/* Leaves the loads, passed on and divided by their pivots, in `whole`. */
static Factor *eliminate(const Dissection *dissection, const double *leak, const double *load,
                         bool with_lower, const Cancel *cancel)
{
    const size_t entries = (size_t)dissection->entries;
    const int size = dissection->network->size;
    Factor *factor = allocate(1, sizeof *factor);
    *factor = (Factor){.dissection = dissection,
                       .upper = allocate(entries, sizeof(double)),
                       .lower = with_lower ? allocate(entries, sizeof(double)) : NULL,
                       .pivot = vector_new(size),
                       .whole = vector_new(size),
                       .local = vector_new(dissection->widest)};
    Elimination job = {.factor = factor,
                       .leak = leak,
                       .load = load,
                       .block.rate = allocate(block_room(dissection->widest), sizeof(double)),
                       .column_of = allocate((size_t)size, sizeof(int)),
                       .columns = allocate((size_t)dissection->widest + 2, sizeof(int)),
                       .stack = allocate((size_t)dissection->stack, sizeof(double))};
    bool sound = true;
    for (int i = 0; sound && i < dissection->front_count; i++)
        sound = eliminate_front(&job, &dissection->front[i], cancel);
    free(job.block.rate);
    free(job.column_of);
    free(job.columns);
    free(job.stack);
    if (sound)
        return factor;
    factor_free(factor);
    return NULL;
}

/* Scales each entry by √(π_row / π_column). Where masses are too far apart for one scale, each
 * entry takes its own logarithm. */
static double *symmetrise_front(const Factor *factor, const Front *front, double *row)
{
    const Dissection *dissection = factor->dissection;
    const int width = front->count + front->rim_count;
    double *half = factor->local, spread = 0;
    for (int j = 0; j < width; j++) {
        half[j] = dissection->network->log_mass[dissection->state_at[position_in(front, j)]] / 2;
        spread = fabs(half[j] - half[0]) > spread ? fabs(half[j] - half[0]) : spread;
    }
    const bool one_scale = spread < 300;
    for (int j = width - 1; one_scale && j >= 0; j--)
        half[j] = exp(half[0] - half[j]);
    for (int k = 0; k < front->count; k++) {
        const double own = 1 / half[k];
        for (int j = k + 1; j < width; j++, row++)
            *row = one_scale ? *row * (half[j] * own) : exp(log(*row) + half[k] - half[j]);
    }
    return row;
}

Factor *factor_new(const Dissection *dissection, double shift, FactorUse use, const Cancel *cancel)
{
    const Network *network = dissection->network;
    double *leak = vector_new(network->size);
    for (int i = 0; i < network->size; i++)
        leak[i] = shift;
    if (shift == 0)
        leak[gsl_stats_max_index(network->log_mass, 1, (size_t)network->size)] = 1;
    Factor *factor = eliminate(dissection, leak, NULL, use == FACTOR_LAWS, cancel);
    free(leak);
    if (factor && use == FACTOR_SYMMETRIC) {
        double *row = factor->lower = factor->upper;
        for (int i = 0; i < dissection->front_count; i++)
            row = symmetrise_front(factor, &dissection->front[i], row);
    }
    return factor;
}

void factor_free(Factor *factor)
{
    if (!factor)
        return;
    if (factor->lower != factor->upper)
        free(factor->lower);
    free(factor->upper);
    free(factor->pivot);
    free(factor->whole);
    free(factor->local);
    free(factor);
}

INNER int fetch_front(const Factor *factor, const Front *front)
{
    for (int k = 0; k < front->count; k++)
        factor->local[k] = factor->whole[front->begin + k];
    for (int j = 0; j < front->rim_count; j++)
        factor->local[front->count + j] = factor->whole[front->rim[j]];
    return front->count + front->rim_count;
}

static WIDE void sweep_forward(const Factor *factor)
{
    const double *row = factor->upper;
    double *local = factor->local;
    for (int i = 0; i < factor->dissection->front_count; i++) {
        const Front *front = &factor->dissection->front[i];
        const int width = fetch_front(factor, front);
        for (int k = 0; k < front->count; row += width - ++k) {
            vector_add(local + k + 1, local[k], row, width - k - 1);
            factor->whole[front->begin + k] = local[k] / factor->pivot[front->begin + k];
        }
        for (int j = 0; j < front->rim_count; j++)
            factor->whole[front->rim[j]] = local[front->count + j];
    }
}

static WIDE void sweep_back(const Factor *factor, const double *rows, double *solution)
{
    const Dissection *dissection = factor->dissection;
    const double *row = rows + (size_t)dissection->entries;
    double *local = factor->local;
    for (int i = dissection->front_count - 1; i >= 0; i--) {
        const Front *front = &dissection->front[i];
        const int width = fetch_front(factor, front);
        for (int k = front->count - 1; k >= 0; k--) {
            row -= width - k - 1;
            local[k] += vector_dot(row, local + k + 1, width - k - 1);
            factor->whole[front->begin + k] = local[k];
            solution[dissection->state_at[front->begin + k]] = local[k];
        }
    }
}

void factor_solve(const Factor *factor, double *vector)
{
    const Dissection *dissection = factor->dissection;
    for (int position = 0; position < dissection->network->size; position++)
        factor->whole[position] = vector[dissection->state_at[position]];
    sweep_forward(factor);
    sweep_back(factor, factor->lower, vector);
}

bool factor_gather(const Dissection *dissection, const double *leak, double *load,
                   const Cancel *cancel)
{
    Factor *factor = eliminate(dissection, leak, load, false, cancel);
    if (!factor)
        return false;
    sweep_back(factor, factor->upper, load);
    factor_free(factor);
    return true;
}
