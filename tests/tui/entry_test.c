/* The choice of a terminfo entry, on an ncurses that ignores $TERMINFO. */
#include "tests/support/check.h"

#include "metastab/tui/terminal.h"

/* In place of the C library's, so that ncurses never sees the built-in entry: root's does not
 * either, after --disable-root-environ. */
int setenv(const char *name __attribute__((unused)), const char *value __attribute__((unused)),
           int replace __attribute__((unused)))
{
    return 0;
}

TEST(the_hosts_entry_stands_in_for_the_built_in_one)
{
    static char promise[] = "COLORTERM=truecolor", known[] = "TERM=screen-256color",
                unknown[] = "TERM=xterm-unheard-of";
    Error error = {0};
    unsetenv("STY");
    putenv(promise);
    putenv(known);
    assert_string_equal(entry_choose(&error), "screen-256color");
    putenv(unknown);
    assert_string_equal(entry_choose(&error), "xterm-256color");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_entry_stands_in_for_the_built_in_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
