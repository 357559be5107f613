#include "metastab/tui/terminal.h"

#include "entries.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

/* An ncurses built with --disable-root-environ keeps $TERMINFO from root. */
static const char *built_in_or(const char *hosts, bool direct)
{
    const char *name = direct ? "metastab-direct" : "metastab-256";
    setenv("TERMINFO", direct ? entry_direct : entry_256, true);
    int found = 0;
    return setupterm(name, STDOUT_FILENO, &found) == OK && del_curterm(cur_term) == OK ? name
                                                                                       : hosts;
}

/* GNU screen passes on the COLORTERM of the terminal outside it, but not its colours. */
static bool promises_direct_colour(void)
{
    const char *promise = getenv("COLORTERM");
    return promise && !getenv("STY") &&
           (strcmp(promise, "truecolor") == 0 || strcmp(promise, "24bit") == 0);
}

const char *entry_choose(Error *error)
{
    const char *name = getenv("TERM");
    int found = 0;
    if (!name || setupterm(name, STDOUT_FILENO, &found) != OK) {
        if (found != 1 && !(name && strcmp(name, "dumb") == 0))
            return built_in_or("xterm-256color", promises_direct_colour());
    } else {
        const bool addressable = cursor_address != NULL;
        const int colours = tigetnum("colors");
        del_curterm(cur_term);
        const bool upgradable = colours == 256 || strcmp(name, "xterm") == 0;
        if (addressable)
            return upgradable && promises_direct_colour() ? built_in_or(name, true) : name;
    }
    error_fail(error,
               "TERM=%s cannot move the cursor; set TERM=xterm-256color in a terminal window, or "
               "print one screen with 'metastab render'",
               name);
    return NULL;
}
