/* An error travels back to the command that caused it, as one line. */
#ifndef METASTAB_BASE_ERROR_H
#define METASTAB_BASE_ERROR_H

#include "metastab/base/types.h"

/* The values are the program's exit statuses. */
typedef enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_BAD_INPUT = 2 } Status;

typedef struct {
    Status status;
    char message[400];
    const char *about; /* the name of the setting at fault, or NULL; set it after refusing */
} Error;

/* Each returns false, so that `return error_refuse(...)` ends the caller. Control characters and
 * broken UTF-8 in the message become visible text. */
bool error_refuse(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool error_fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts a place such as "file:line: " before the message. */
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
