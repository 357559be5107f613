/* A move within a level: its exact transition row, and the kernels that sample it. */
#ifndef METASTAB_CORE_MOVE_H
#define METASTAB_CORE_MOVE_H

#include "metastab/core/scheme.h"

typedef void (*RowSink)(void *context, const State *to, Probability probability);
typedef struct KernelJob KernelJob;
typedef void MoveKernel(KernelJob *job);

/* Solo kernels step one walker; the others step a block of them with that instruction set. */
typedef enum {
    KERNEL_SOLO,
    KERNEL_BASELINE,
    KERNEL_AVX2,
    KERNEL_AVX512,
    KERNEL_VARIANTS
} KernelVariant;

struct MoveType {
    const char *name;
    const char *refusal; /* for a model that lacks it: "glauber needs spins" */
    bool local;          /* it changes the state by the least step that there is */
    /* Finite models: gives each state other than `from` that one move can reach, once, with the
     * restriction applied. No probability comes from a subtraction. */
    void (*row)(const Chain *chain, Level level, const State *from, RowSink sink, void *context);
    /* About how many operations the rows of all states take on one level; NULL for short rows. */
    double (*row_work)(const Model *model);
    /* The real line: the standard deviation of a Gaussian proposal that model_log_weight alone then
     * accepts or refuses. So it is symmetric: centred on the state, and of one width on a level.
     * NULL where the kernel has no such form. */
    double (*proposal_width)(const Chain *chain, Level level);
    Steps (*cost)(const Spec *spec);               /* in local steps; NULL for 1 */
    bool (*check)(const Spec *spec, Error *error); /* may be NULL */
    unsigned draw_needs;                           /* as in kernel.h */
    MoveKernel *kernels[KERNEL_VARIANTS];
};

#endif
