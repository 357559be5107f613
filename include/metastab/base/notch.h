/* The pleasant numbers that keys step through. */
#ifndef METASTAB_BASE_NOTCH_H
#define METASTAB_BASE_NOTCH_H

#include "metastab/base/types.h"

/* The digits of a decade, ascending from 1 and ended by 0: {1, 2, 5, 0}. */
typedef const double *Decade;
extern const double decade_coarse[], decade_medium[], decade_fine[];

/* Whether `value` lies past `from` in the direction, +1 or -1, by more than rounding. */
bool notch_is_past(double value, double from, int direction);
/* The nearest multiple of `stride` past a value. */
double notch_even(double from, double stride, int direction);
/* The nearest round number past a positive value. */
double notch_round(double from, Decade decade, int direction);

#endif
