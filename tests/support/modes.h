/* The lasting state of a terminal, as the bytes that it has received leave it. */
#ifndef METASTAB_TESTS_MODES_H
#define METASTAB_TESTS_MODES_H

#include <stddef.h>

/* Names something that a shell would find changed, or is NULL. The name lasts until the next call.
 * Only an unbounded scroll region counts as none, since the window may grow. */
const char *modes_left_changed(const char *bytes, size_t count);

#endif
