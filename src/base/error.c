#include "metastab/base/error.h"

#include "metastab/base/text.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 3, 0))) static void compose(Error *error, const char *tail,
                                                          const char *format, va_list arguments)
{
    char raw[2 * sizeof error->message];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_append(raw, sizeof raw, "%s", tail);
    text_visible(error->message, sizeof error->message, raw);
}

bool error_refuse(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, "", format, arguments);
    va_end(arguments);
    error->status = STATUS_BAD_INPUT;
    error->about = NULL;
    return false;
}

bool error_fail(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, "", format, arguments);
    va_end(arguments);
    error->status = STATUS_FAILED;
    error->about = NULL;
    return false;
}

bool error_prefix(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, error->message, format, arguments);
    va_end(arguments);
    return false;
}
