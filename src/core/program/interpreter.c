/* Runs each instruction over all the vectors of a block, which spreads the cost of choosing it. */
#include "functions_lanes.h"
#include "instructions.h"

static Lanes lane_by_lane(Operator op, Lanes a, Lanes b)
{
    for (int i = 0; i < LANES; i++)
        LANE(a, i) = (float)operator_value(op, LANE(a, i), LANE(b, i), 0);
    return a;
}

INLINE Lanes operate(Operator op, Lanes a, Lanes b, Lanes c)
{
    switch (op) {
    case OP_INPUT:
        return a;
    case OP_SQUARE:
        return a * a;
    case OP_ABS:
        return magnitude(a);
    case OP_SIGN:
        return one_where(WHERE(a > 0)) - one_where(WHERE(a < 0));
    case OP_FLOOR:
        return rounded_down(a);
    case OP_SQRT:
        return square_root(a);
    case OP_EXP:
        return two_to_the(a);
    case OP_LOG:
        return any_logarithm(a);
    case OP_SIN:
        return sine_of_half_turns(a);
    case OP_SINH:
        return hyperbolic_sine(a);
    case OP_COSH:
        return hyperbolic_cosine(a);
    case OP_TANH:
        return hyperbolic_tangent(a);
    case OP_NOT:
        return one_where(WHERE(a == 0));
    case OP_LESS:
        return one_where(WHERE(a < b));
    case OP_AT_MOST:
        return one_where(WHERE(a <= b));
    case OP_EQUAL:
        return one_where(WHERE(a == b));
    case OP_AND:
        return one_where(WHERE(a != 0) & WHERE(b != 0));
    case OP_OR:
        return one_where(WHERE(a != 0) | WHERE(b != 0));
    case OP_ADD:
        return a + b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_POWER:
        return any_power(a, b);
    case OP_MIN:
        return -maximum(-a, -b);
    case OP_MAX:
        return maximum(a, b);
    case OP_PRODUCT_OR_ZERO:
        return pick(undefined(a * b), splat(0), a * b);
    case OP_LOG_ADD:
        return maximum(a, b) + logarithm(1 + lesser_share(a, b));
    case OP_SELECT:
        return pick(WHERE(c != 0), a, b);
    default:
        return lane_by_lane(op, a, b);
    }
}

typedef struct {
    const float *row;
    Lanes scale, shift;
} OperandLanes;

INLINE OperandLanes operand_lanes(const Operand *operand, const ProgramRows *rows)
{
    static const float zeros[BLOCK_LANES];
    const void *row = (const char *)rows + operand->row;
    return (OperandLanes){operand->row == NO_ROW ? zeros : row, splat(operand->scale),
                          splat(operand->shift)};
}

INLINE Lanes operand_at(OperandLanes operand, int lane)
{
    return multiply_add(load(operand.row + lane), operand.scale, operand.shift);
}

INLINE void execute(Operator op, const Instruction *instruction, ProgramRows *rows, int lanes)
{
    const OperandLanes a = operand_lanes(&instruction->operand[0], rows);
    const OperandLanes b = operand_lanes(&instruction->operand[1], rows);
    const OperandLanes c = operand_lanes(&instruction->operand[2], rows);
    const Lanes factor = splat(instruction->factor);
    float *out = (void *)((char *)rows + instruction->out);
    const float *addend = instruction->accumulates ? out : instruction->constant;
#if LANES > 4
#pragma GCC unroll 4
#endif
    for (int lane = 0; lane < lanes; lane += LANES) {
        const Lanes result =
            operate(op, operand_at(a, lane), operand_at(b, lane), operand_at(c, lane));
        store(out + lane, multiply_add(factor, result, load(addend + lane)));
    }
}

#define CASE(op)                                                                                   \
    case op:                                                                                       \
        execute(op, instruction, rows, lanes);                                                     \
        break

/* Kept apart, so that the commonest instructions lie close together. */
__attribute__((noinline)) static void execute_other(const Instruction *instruction,
                                                    ProgramRows *rows, int lanes)
{
    switch (instruction->op) {
        CASE(OP_ADD);
        CASE(OP_DIVIDE);
        CASE(OP_PRODUCT_OR_ZERO);
        CASE(OP_LESS);
        CASE(OP_SELECT);
        CASE(OP_LOG);
        CASE(OP_LOG_ADD);
        CASE(OP_SIN);
    default:
        execute(instruction->op, instruction, rows, lanes);
    }
}

INLINE void execute_all(const Program *program, ProgramRows *rows, int lanes)
{
    const Instruction *end = program->instructions + program->length;
    for (const Instruction *instruction = program->instructions; instruction < end; instruction++)
        switch (instruction->op) {
            CASE(OP_INPUT);
            CASE(OP_SQUARE);
            CASE(OP_MULTIPLY);
            CASE(OP_EXP);
        default:
            execute_other(instruction, rows, lanes);
        }
}

void VARIANT(program_run)(const Program *program, ProgramRows *rows, int lanes)
{
    if (!program->length)
        program_run_in_doubles(program, rows, (lanes + LANES - 1) / LANES * LANES);
    else if (lanes <= LANES)
        execute_all(program, rows, LANES);
    else if (LANES > 1 && lanes == BLOCK_LANES)
        execute_all(program, rows, BLOCK_LANES);
    else
        execute_all(program, rows, lanes);
}
