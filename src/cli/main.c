#include "metastab/base/file.h"
#include "metastab/base/system.h"

#include "options.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* exit() runs the hook that restores the terminal. */
static void give_up(const char *message)
{
    fprintf(stderr, "metastab: %s\n", message);
    exit(STATUS_FAILED);
}

static bool dispatch(int count, char **words, Error *error)
{
    Options options;
    if (!options_parse(&options, count, words, error))
        return false;
    if (options.given[OPTION_HELP])
        return print_help(options.given[OPTION_HELP], error);
    if (options.given[OPTION_VERSION])
        return file_write(NULL, PACKAGE_STRING "\n", strlen(PACKAGE_STRING "\n"), error);
    return command_table[options.command].run(&options, error);
}

int main(int count, char **words)
{
    signal(SIGPIPE, SIG_DFL); /* a reader that has had enough ends the program, in silence */
    signal(SIGXFSZ, SIG_IGN);
    set_fatal_handler(give_up);
    Error error = {0};
    if (dispatch(count, words, &error))
        return STATUS_OK;
    fprintf(stderr, "metastab: %s\n", error.message);
    return error.status == STATUS_OK ? STATUS_FAILED : (int)error.status;
}
