/* A typed formula or condition as a function of named inputs. It never changes once it is made, so
 * threads may share it.
 *
 * A condition is 1 where it holds and 0 elsewhere. Where a formula is undefined it is NaN, and no
 * comparison with NaN holds but !=. */
#ifndef METASTAB_EXPRESSION_EXPRESSION_H
#define METASTAB_EXPRESSION_EXPRESSION_H

#include "metastab/expression/formula.h"

enum { MAX_FORMULA_CHARACTERS = 2000, MAX_INPUTS = 16 };

/* The names that a formula may use, in lower case; it may write them in either. */
typedef struct {
    const char *const *inputs;
    int input_count;
    Scope constants; /* folded in */
} Vocabulary;

typedef struct Expression Expression;

/* NULL if the text is refused. It need not be plain, and may begin with "V(x) =" or the like. */
Expression *expression_parse(const char *text, Vocabulary vocabulary, Error *error);
/* The same with further names, each for a sound formula in the vocabulary. A zeroed one ends them.
 */
typedef struct {
    const char *name, *text;
} Definition;
Expression *expression_parse_defining(const char *text, Vocabulary vocabulary,
                                      const Definition *definitions, Error *error);
/* −ln f, which stays finite where f itself would underflow or overflow. */
Expression *expression_minus_log(const Expression *density);
Expression *expression_copy(const Expression *expression);
void expression_free(Expression *expression);

/* Whether the text has this input or constant in it. */
bool expression_mentions(const Expression *expression, const char *name);
bool expression_is_condition(const Expression *expression);

/* A point has a number for each input of the vocabulary; those that are not mentioned are not read.
 */
double expression_value(const Expression *expression, const double *point);
/* About the most by which rounding puts that value off. It is large where large terms cancel. */
double expression_rounding(const Expression *expression, const double *point);
/* A digest of the truths, signs and floors that go into the value, which jumps only where it
 * changes. */
uint64_t expression_branch(const Expression *expression, const double *point);
/* Quicker for many. Input k of point i is inputs[k][i]. */
void expression_values(const Expression *expression, const double *const *inputs, int count,
                       double *values);

/* Derivatives are in the first two inputs. At a cusp they are those of one side, or 0. */
typedef struct {
    double value, gradient[2], hessian[2][2];
} Jet;
Jet expression_jet(const Expression *expression, const double *point);
/* Quicker, without the Hessian. Returns the value. */
double expression_gradient(const Expression *expression, const double *point, double gradient[2]);

/* Ends may be infinite. There are no values at all where least > most. */
typedef struct {
    double least, most;
} Bounds;

/* They hold every value in a box, which has bounds for each input, but for rounding; points where
 * the formula is undefined do not count. They close in as the box shrinks. */
Bounds expression_bounds(const Expression *expression, const Bounds *box);
/* The same for the derivative in input 0 or 1. It knows nothing of jumps. */
Bounds expression_slope_bounds(const Expression *expression, int input, const Bounds *box);
/* False where a comparison, a rounding, abs, min or max may switch in the box. */
bool expression_is_smooth(const Expression *expression, const Bounds *box);

#endif
