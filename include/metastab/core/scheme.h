/* A scheme is how a chain uses its ladder. */
#ifndef METASTAB_CORE_SCHEME_H
#define METASTAB_CORE_SCHEME_H

#include "metastab/core/chain.h"

struct SchemeType {
    const char *name;
    const Setting *settings; /* these two end with a zeroed entry, and may be NULL */
    const OtherNames *other_names;
    bool laddered;   /* it has more levels than the cold one; and then either */
    bool wanders;    /* a walker goes from level to level, which takes weights, or */
    bool replicated; /* it has a replica on every level */
    Schedule (*schedule)(const Spec *spec);
    /* Tunes the ladder and fixes the weights, where it has to. */
    void (*prepare)(Chain *chain, const BuildWatch *watch);
};

/* In the order of the setting's choices, and ended by NULL. The first is the default. */
extern const SchemeType *const scheme_types[];

/* The first scheme that has a ladder, or that has none. */
const char *scheme_usual_name(bool laddered);

#endif
