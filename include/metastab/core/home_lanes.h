/* A typed S in a kernel.
 *
 * The call spills the registers, so a model keeps it to one Form, which `reads_home`, and runs the
 * usual S in the others. */
#ifndef METASTAB_CORE_HOME_LANES_H
#define METASTAB_CORE_HOME_LANES_H

#include "metastab/core/program.h"
#include "metastab/core/replica.h"

INLINE bool has_typed_home(Form form)
{
    return form.reads_home && form.constants->home;
}

/* Reads the replica's coordinates alone. */
INLINE Mask at_typed_home(Form form, const Replica *replica)
{
    ProgramRows rows;
    EACH (k, form.wholes)
        store(rows.input[k], to_real(replica->count[k]));
    EACH (k, form.reals)
        store(rows.input[form.wholes + k], replica->real[k]);
    VARIANT(program_run)(form.constants->home, &rows, LANES);
    return less(splat(0.5F), load(rows.value));
}

#endif
