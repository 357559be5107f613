/* A program's instructions. Each is out = factor · op(a, b, c) + addend over a row of lanes, and
 * reads an operand as scale · row + shift, so that sums and constants cost next to nothing. */
#ifndef METASTAB_CORE_PROGRAM_INSTRUCTIONS_H
#define METASTAB_CORE_PROGRAM_INSTRUCTIONS_H

#include "metastab/core/program.h"
#include "metastab/expression/tree.h"

/* In bytes, from the start of ProgramRows. */
typedef int RowOffset;
enum { NO_ROW = -1 }; /* reads as zeros */

typedef struct {
    RowOffset row;
    float scale, shift;
} Operand;

/* OP_INPUT is a itself, OP_EXP is 2^a and OP_SIN is sin πa. There is no OP_COS. */
typedef struct {
    Operator op;
    RowOffset out;
    Operand operand[3];
    float factor;
    bool accumulates; /* the addend is what `out` holds, or else the constant */
    _Alignas(64) float constant[BLOCK_LANES];
} Instruction;

struct Program {
    Instruction *instructions;
    int length; /* 0 if it works in doubles */
    Expression *expression;
    bool reads[MAX_INPUTS];
    ProgramPlan plan; /* whose samples are gone */
};

/* Makes the instructions, unless they need more rows than there are. */
void program_translate(Program *program);
void program_run_in_doubles(const Program *program, ProgramRows *rows, int lanes);

#endif
