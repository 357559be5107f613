#include "metastab/base/file.h"

#include "option_table.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <string.h>

static bool dispatch(int count, char **words, Error *error)
{
    Options options;
    CommandId command;
    if (!options_parse(&options, &command, count, words, error))
        return false;
    if (options.given[OPTION_HELP])
        return print_help(options.given[OPTION_HELP], error);
    if (options.given[OPTION_VERSION])
        return file_write(NULL, PACKAGE_STRING "\n", strlen(PACKAGE_STRING "\n"), error);
    return command_table[command].run(&options, error);
}

int main(int count, char **words)
{
    signal(SIGPIPE, SIG_DFL); /* a reader that has had enough ends the program, in silence */
    signal(SIGXFSZ, SIG_IGN);
    gsl_set_error_handler_off(); /* its default aborts, even on underflow */
    Error error = {0};
    if (dispatch(count, words, &error))
        return STATUS_OK;
    fprintf(stderr, "metastab: %s\n", error.message);
    return error.status == STATUS_OK ? STATUS_FAILED : (int)error.status;
}
