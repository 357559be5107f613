#include "schemes.h"

const SchemeType *const scheme_types[] = {&single_scheme, &tempering_scheme, &swapping_scheme,
                                          NULL};
