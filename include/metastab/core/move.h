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
    /* A continuum: the standard deviation, along each axis, of a Gaussian proposal that is then put
     * to the Metropolis–Hastings test. NULL where the kernel has no such form. */
    double (*proposal_width)(const Chain *chain, Level level);
    /* Its mean, where that is not the state itself. A radius may come out negative. */
    State (*proposal_mean)(const Chain *chain, Level level, const State *from);
    Steps (*cost)(const Spec *spec);               /* in local steps; NULL for 1 */
    bool (*check)(const Spec *spec, Error *error); /* may be NULL */
    unsigned draw_needs;                           /* as in kernel.h */
    MoveKernel *kernels[KERNEL_VARIANTS];
};

#endif
