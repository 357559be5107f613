#include "instructions.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

void program_run_in_doubles(const Program *program, ProgramRows *rows, int lanes)
{
    const ProgramPlan *plan = &program->plan;
    double at[MAX_INPUTS][BLOCK_LANES], values[BLOCK_LANES];
    const double *inputs[MAX_INPUTS] = {0};
    for (int k = 0; k < MAX_INPUTS; k++)
        for (int i = 0; program->reads[k] && i < lanes; i++) {
            at[k][i] = plan->centre[k] + plan->unit * rows->input[k][i];
            inputs[k] = at[k];
        }
    if (!plan->slopes)
        expression_values(program->expression, inputs, lanes, values);
    for (int i = 0; i < lanes; i++) {
        double point[MAX_INPUTS], gradient[2] = {0};
        for (int k = 0; plan->slopes && k < MAX_INPUTS; k++)
            point[k] = inputs[k] ? inputs[k][i] : 0;
        const double value =
            plan->slopes ? expression_gradient(program->expression, point, gradient) : values[i];
        rows->value[i] = (float)(plan->factor * value + plan->offset);
        for (int k = 0; k < plan->slopes; k++)
            rows->gradient[k][i] = (float)(plan->factor * plan->unit * gradient[k]);
    }
}

/* The baseline has the bits of every vector variant, so each machine decides alike. */
static bool floats_suffice(const Program *program, const ProgramPlan *plan)
{
    ProgramRows *rows = allocate_aligned(64, sizeof *rows);
    bool suffice = plan->tolerance >= 0;
    for (int first = 0; suffice && first < plan->sample_count; first += BLOCK_LANES) {
        const int lanes = int_min(BLOCK_LANES, plan->sample_count - first);
        for (int k = 0; k < MAX_INPUTS; k++)
            for (int i = 0; program->reads[k] && i < lanes; i++)
                rows->input[k][i] =
                    (float)((plan->samples[k][first + i] - plan->centre[k]) / plan->unit);
        float in_floats[BLOCK_LANES];
        program_run_baseline(program, rows, lanes);
        memcpy(in_floats, rows->value, sizeof in_floats);
        program_run_in_doubles(program, rows, lanes);
        for (int i = 0; i < lanes; i++)
            suffice &= isfinite(rows->value[i])
                           ? fabsf(in_floats[i] - rows->value[i]) <= plan->tolerance
                           : !isfinite(in_floats[i]);
    }
    free(rows);
    return suffice;
}

Program *program_compile(const Expression *expression, const ProgramPlan *plan)
{
    Program *program = allocate(1, sizeof *program);
    program->expression = expression_copy(expression);
    program->plan = *plan;
    const Tree *tree = expression_tree(expression, 0);
    for (TermId id = 0; id < tree->count; id++)
        if (tree->terms[id].op == OP_INPUT)
            program->reads[(int)tree->terms[id].number] = true;
    program_translate(program);
    if (!floats_suffice(program, plan))
        program->length = 0;
    return program;
}

void program_free(Program *program)
{
    expression_free(program->expression);
    free(program->instructions);
    free(program);
}

int program_length(const Program *program)
{
    return program->length;
}
