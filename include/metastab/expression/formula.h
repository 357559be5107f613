/* Numbers, formulas and lists of them. The text must already be plain (text_plain). */
#ifndef METASTAB_EXPRESSION_FORMULA_H
#define METASTAB_EXPRESSION_FORMULA_H

#include "metastab/base/error.h"

typedef struct {
    const char *name;
    double value;
} Variable;

typedef struct {
    const Variable *variables;
    int count;
} Scope;
#define NO_SCOPE ((Scope){NULL, 0})

/* One finite value. */
bool formula_value(const char *text, Scope scope, double *value, Error *error);

/* Splits a list in place, at its top-level commas or else at spaces; it may stand in [], () or c().
 * Returns the number of items, or -1. */
int formula_split(char *text, char **items, int capacity, Error *error);
/* The values of a list. Returns their number, or -1. */
int formula_list(const char *text, Scope scope, double *values, int capacity, Error *error);

#endif
