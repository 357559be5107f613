#include "report.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <stdlib.h>
#include <string.h>

#define UNQUOTED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.,:=_/"

static void write_option(FILE *out, const char *name, const char *value)
{
    const size_t size = 4 * strlen(value) + 1; /* of the longest spelling */
    char *plain = allocate(2, size), *visible = plain + size;
    Error unused; /* the value has been read once already */
    text_plain(plain, size, value, &unused);
    text_visible(visible, size, plain);
    const char *quote = visible[strspn(visible, UNQUOTED)] ? "'" : "";
    fprintf(out, " --%s%s%s", name, *visible ? " " : "", quote);
    for (const char *at = visible; *at; at++)
        fprintf(out, *at == '\'' ? "'\\%c'" : "%c", *at);
    fputs(quote, out);
    free(plain);
}

void report_heading(FILE *out, bool exact, const Options *options, const Spec *spec,
                    const bool differs[MAX_SETTINGS])
{
    static const OptionId telling[] = {OPTION_STEPS,     OPTION_UNTIL,   OPTION_TRAJECTORY,
                                       OPTION_HISTOGRAM, OPTION_ESCAPES, OPTION_AT,
                                       OPTION_ONLY};
    fprintf(out, "# metastab %s%s", options->over_count ? "sweep " : "", exact ? "exact" : "run");
    EACH_SETTING (id) {
        char resolved[SETTINGS_BYTES] = "";
        if (spec_uses(spec, id) && !spec_leaves_open(spec, id))
            spec_text(spec, id, resolved, sizeof resolved);
        const char *value = differs[id] ? settings_get(&options->settings, id) : resolved;
        if (*value && setting_row(id)->group != GROUP_VIEW)
            write_option(out, setting_row(id)->name, value);
    }
    for (int i = 0; i < LENGTH(telling); i++)
        if (options->given[telling[i]])
            write_option(out, option_table[telling[i]].name, options->given[telling[i]]);
    for (int i = 0; i < options->over_count; i++)
        write_option(out, option_table[OPTION_OVER].name, options->over[i]);
    fprintf(out, "\n# %s\n",
            exact ? "exact, unless named a bound or asymptotic" : "simulated, unless named exact");
}
