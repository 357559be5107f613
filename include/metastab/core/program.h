/* An expression as vector code, for kernels. It never changes once it is made.
 *
 * A kernel keeps ProgramRows on its stack, stores the inputs, calls VARIANT(program_run) and loads
 * the outputs. Nothing else in the rows need be set, and the inputs stay as they were. */
#ifndef METASTAB_CORE_PROGRAM_H
#define METASTAB_CORE_PROGRAM_H

#include "metastab/core/kernel.h"
#include "metastab/expression/expression.h"

/* The program takes u, and gives factor · f(x) + offset at x[k] = centre[k] + unit · u[k]. */
typedef struct {
    double centre[MAX_INPUTS], unit;
    double factor, offset;
    int slopes; /* it gives the derivatives in so many of u[0] and u[1] as well */
    /* It works in doubles if floats miss the output by more than the tolerance at any of these.
     * Input k of sample i is samples[k][i], as an x. A negative tolerance always gives doubles. */
    const double *samples[MAX_INPUTS];
    int sample_count;
    double tolerance;
} ProgramPlan;

typedef struct Program Program;
/* The expression may be freed afterwards. */
Program *program_compile(const Expression *expression, const ProgramPlan *plan);
void program_free(Program *program);
/* The number of its instructions, or 0 if it works in doubles. */
int program_length(const Program *program);

enum { PROGRAM_SCRATCH_ROWS = 237 };
typedef struct {
    _Alignas(64) float input[MAX_INPUTS][BLOCK_LANES];
    float value[BLOCK_LANES], gradient[2][BLOCK_LANES];
    float scratch[PROGRAM_SCRATCH_ROWS][BLOCK_LANES];
} ProgramRows;

/* Works on the first `lanes` of each row, rounded up to whole vectors. The vector variants all give
 * the same bits. */
typedef void ProgramKernel(const Program *program, ProgramRows *rows, int lanes);
DECLARE_KERNELS(ProgramKernel, program_run);

#endif
