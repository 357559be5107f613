#include "report.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <stdlib.h>
#include <string.h>

#define UNQUOTED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.,:=_/"

/* Line ends are kept, by the shell's $'\x0a'. */
static void write_option(FILE *out, const char *name, const char *value)
{
    const size_t size = 4 * strlen(value) + 1; /* of the longest spelling */
    char *visible = allocate(size, 1);
    text_visible(visible, size, value);
    const bool escapes = strchr(value, '\n');
    const char *quote = visible[strspn(visible, UNQUOTED)] ? "'" : "";
    fprintf(out, " --%s%s%s%s", name, *visible ? " " : "", escapes ? "$" : "", quote);
    for (const char *at = visible; *at; at++)
        if (escapes && (*at == '\'' || (*at == '\\' && strncmp(at, "\\x0a", 4) != 0)))
            fprintf(out, "\\%c", *at);
        else
            fprintf(out, *at == '\'' ? "'\\%c'" : "%c", *at);
    fputs(quote, out);
    free(visible);
}

static void write_typed_option(FILE *out, OptionId id, const char *value)
{
    char *plain = text_respelled(value, true, &(Error){0}); /* it has been read once already */
    write_option(out, option_table[id].name, plain ? plain : value);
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
        char text[SETTINGS_BYTES];
        const bool shown = spec_uses(spec, id) && !spec_leaves_open(spec, id);
        const char *resolved = shown ? spec_text(spec, id, text, sizeof text) : "";
        const char *value = differs[id] ? settings_get(&options->settings, id) : resolved;
        if (*value && setting_row(id)->group != GROUP_VIEW)
            write_option(out, setting_row(id)->name, value);
    }
    for (int i = 0; i < LENGTH(telling); i++)
        if (options->given[telling[i]])
            write_typed_option(out, telling[i], options->given[telling[i]]);
    for (int i = 0; i < options->over_count; i++)
        write_typed_option(out, OPTION_OVER, options->over[i]);
    fprintf(out, "\n# %s\n",
            exact ? "exact, unless named a bound or asymptotic" : "simulated, unless named exact");
}
