/* From a tree to instructions.
 *
 * Whatever is affine in one term is worked out here, in doubles. A term that only one sum reads has
 * no row: its instruction adds it straight to the sum's. */
#include "instructions.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>

/* scale · atom + shift. A constant's atom is the zero term. */
typedef struct {
    TermId atom;
    double scale, shift;
} Scaled;

typedef struct {
    Operator op;
    Scaled operand[3];
    Scaled value; /* of the term that has this place in the tree */
    int readers;
    TermId owner; /* whose row it is added to, times the weight: at first its own */
    double weight;
    RowOffset row;
    bool begun;
    double constant; /* that the row begins from */
} Atom;

static Scaled constant(double value)
{
    return (Scaled){ZERO_TERM, 0, value};
}

static Scaled times(Scaled a, double factor)
{
    return (Scaled){a.atom, a.scale * factor, a.shift * factor};
}

static bool is_factor(Scaled a)
{
    return a.atom == ZERO_TERM && isnormal(a.shift);
}

/* Takes a power of two out of a factor, so that products stay within the range of floats. */
static double take_size(Scaled *a)
{
    const double size = fmax(fabs(a->scale), fabs(a->shift));
    const double taken = isnormal(size) ? ldexp(1, ilogb(size)) : 1;
    *a = times(*a, 1 / taken);
    return taken;
}

/* Takes out what two operands have in common, such as the 1e9 in min(f + 1e9, g + 1e9). */
static double take_shift(Scaled *a, Scaled *b)
{
    const double less = fabs(b->shift) < fabs(a->shift) || isnan(a->shift) ? b->shift : a->shift;
    const double taken = isfinite(less) ? less : 0;
    a->shift -= taken;
    b->shift -= taken;
    return taken;
}

static Scaled fold_sum(Atom *atom, TermId id)
{
    Scaled *a = &atom->operand[0], *b = &atom->operand[1];
    *b = times(*b, atom->op == OP_SUBTRACT ? -1 : 1);
    atom->op = OP_ADD;
    const double shift = a->shift + b->shift;
    a->shift = b->shift = 0;
    if (a->atom && b->atom && a->atom != b->atom)
        return (Scaled){id, 1, shift};
    return (Scaled){a->atom ? a->atom : b->atom, a->scale + b->scale, shift};
}

/* The term's value. Its operator and operands are left as an instruction takes them. */
static Scaled fold(Atom *atom, TermId id)
{
    Scaled *a = &atom->operand[0], *b = &atom->operand[1];
    const Scaled itself = {id, 1, 0};
    switch (atom->op) {
    case OP_NEGATE:
        return times(*a, -1);
    case OP_ADD:
    case OP_SUBTRACT:
        return fold_sum(atom, id);
    case OP_SQUARE:
        return times(itself, pow(take_size(a), 2));
    case OP_MULTIPLY:
        return is_factor(*a) ? times(*b, a->shift) : times(itself, take_size(a) * take_size(b));
    case OP_PRODUCT_OR_ZERO:
        return times(itself, take_size(a) * take_size(b));
    case OP_DIVIDE:
        return is_factor(*b) ? times(*a, 1 / b->shift) : times(itself, take_size(a) / take_size(b));
    case OP_MIN:
    case OP_MAX:
    case OP_LOG_ADD:
    case OP_LOG_GAP:
    case OP_SELECT:
        return (Scaled){id, 1, take_shift(a, b)};
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
        take_shift(a, b);
        return itself;
    case OP_EXP:
        *a = times(*a, M_LOG2E);
        return itself;
    case OP_SIN:
    case OP_COS:
        *a = times(*a, M_1_PI);
        a->shift = remainder(a->shift + (atom->op == OP_COS ? 0.5 : 0), 2);
        atom->op = OP_SIN;
        return itself;
    default:
        return itself;
    }
}

static void fold_terms(const Tree *tree, const ProgramPlan *plan, Atom *atoms)
{
    for (TermId id = 0; id < tree->count; id++) {
        const Term *term = &tree->terms[id];
        Atom *atom = &atoms[id];
        *atom = (Atom){term->op,
                       {atoms[term->a].value, atoms[term->b].value, atoms[term->c].value},
                       .owner = id,
                       .weight = 1,
                       .row = NO_ROW};
        if (term->op == OP_CONSTANT) {
            atom->value = constant(term->number);
        } else if (term->op == OP_INPUT) {
            const int input = (int)term->number;
            atom->value = (Scaled){id, plan->unit, plan->centre[input]};
            atom->row = input * (RowOffset)sizeof(float[BLOCK_LANES]);
        } else {
            atom->value = fold(atom, id);
        }
    }
}

/* An output is a sum with a row of its own. */
static Atom output(TermId id, Scaled value, double offset, size_t row)
{
    return (Atom){OP_ADD,
                  {{value.atom, value.scale, 0}},
                  .readers = 1,
                  .owner = id,
                  .weight = 1,
                  .row = (RowOffset)row,
                  .constant = value.shift + offset};
}

static void merge_into_sums(Atom *atoms, int count)
{
    for (TermId id = count - 1; id > 0; id--)
        for (int i = 0; atoms[id].readers && i < 3; i++)
            atoms[atoms[id].operand[i].atom].readers++;
    for (TermId id = count - 1; id > 0; id--)
        for (int i = 0; atoms[id].readers && atoms[id].op == OP_ADD && i < 2; i++) {
            Scaled *operand = &atoms[id].operand[i];
            Atom *part = &atoms[operand->atom];
            if (part->readers > 1 || operator_arity(part->op) == 0)
                continue;
            part->owner = atoms[id].owner;
            part->weight = atoms[id].weight * operand->scale;
            *operand = constant(0);
        }
}

typedef struct {
    RowOffset row[PROGRAM_SCRATCH_ROWS];
    int count;
} FreeRows;

static Operand read_operand(Atom *atoms, Scaled operand, FreeRows *free_rows)
{
    Atom *atom = &atoms[operand.atom];
    if (--atom->readers == 0 && atom->row >= (RowOffset)offsetof(ProgramRows, scratch))
        free_rows->row[free_rows->count++] = atom->row;
    return (Operand){atom->row, (float)operand.scale, (float)operand.shift};
}

/* False if the rows have run out. */
static bool emit(Program *program, Atom *atoms, TermId id, FreeRows *free_rows)
{
    Atom *atom = &atoms[id], *owner = &atoms[atom->owner];
    Scaled *a = &atom->operand[0], *b = &atom->operand[1];
    if (atom->op == OP_ADD && !(a->atom && b->atom)) { /* the rest is added already */
        if (!a->atom && !b->atom && owner->begun)
            return true;
        atom->op = OP_INPUT;
        *a = a->atom ? *a : *b;
        *b = constant(0);
    }
    Instruction *instruction = &program->instructions[program->length++];
    for (int i = 0; i < 3; i++)
        instruction->operand[i] = read_operand(atoms, atom->operand[i], free_rows);
    if (owner->row == NO_ROW && free_rows->count == 0)
        return false;
    if (owner->row == NO_ROW)
        owner->row = free_rows->row[--free_rows->count];
    instruction->op = atom->op;
    instruction->out = owner->row;
    instruction->factor = (float)atom->weight;
    instruction->accumulates = owner->begun;
    for (int lane = 0; lane < BLOCK_LANES; lane++)
        instruction->constant[lane] = (float)owner->constant;
    owner->begun = true;
    return true;
}

void program_translate(Program *program)
{
    const ProgramPlan *plan = &program->plan;
    const Tree *tree = expression_tree(program->expression, plan->slopes > 0);
    const size_t row_bytes = sizeof(float[BLOCK_LANES]);
    const int count = tree->count + 1 + plan->slopes;
    Atom *atoms = allocate((size_t)count, sizeof *atoms);
    fold_terms(tree, plan, atoms);
    for (int k = 0; k <= plan->slopes; k++)
        atoms[tree->count + k] = output(
            tree->count + k, times(atoms[tree->root[k]].value, plan->factor * (k ? plan->unit : 1)),
            k ? 0 : plan->offset, offsetof(ProgramRows, value) + (size_t)k * row_bytes);
    merge_into_sums(atoms, count);
    FreeRows free_rows = {.count = PROGRAM_SCRATCH_ROWS};
    for (int i = 0; i < PROGRAM_SCRATCH_ROWS; i++)
        free_rows.row[i] = (RowOffset)(sizeof(ProgramRows) - (size_t)(i + 1) * row_bytes);
    program->instructions = allocate_aligned(64, (size_t)count * sizeof(Instruction));
    bool fits = true;
    for (TermId id = 1; fits && id < count; id++)
        if (atoms[id].readers && operator_arity(atoms[id].op) > 0)
            fits = emit(program, atoms, id, &free_rows);
    free(atoms);
    program->length = fits ? program->length : 0;
}
