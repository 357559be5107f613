#include "options.h"

#include "metastab/lesson/lesson.h"

#include <string.h>

enum { WORDS_BYTES = 256 };

static void write_command_names(FILE *out)
{
    for (int id = COMMAND_RUN; id < COMMAND_COUNT; id++)
        fprintf(out, "%s ", command_table[id].name);
}

static void write_lesson_names(FILE *out)
{
    for (int i = 0; lesson_builtin_name(i); i++)
        fprintf(out, "%s ", lesson_builtin_name(i));
}

static bool takes(const OptionRow *row, const char *argument)
{
    return row->argument && !strcmp(row->argument, argument);
}

void write_bash_completion(FILE *out)
{
    fputs("_metastab()\n{\n    local word=${COMP_WORDS[COMP_CWORD]} words lessons='", out);
    write_lesson_names(out);
    fputs("'\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n    sweep) words='run exact' ;;\n", out);
    for (const OptionRow *row = option_table; row < option_table + OPTION_COUNT; row++)
        if (row->argument && *row->argument != '[')
            fprintf(out, "    --%s) words=\"%s\" ;;\n", row->name,
                    takes(row, "LESSON") ? "$lessons"
                    : row->choices       ? row->choices
                                         : "");
    EACH_SETTING (id) {
        const Setting *setting = setting_row(id);
        char choices[WORDS_BYTES];
        setting_choices(setting, " ", choices, sizeof choices);
        fprintf(out, "    --%s) words='%s' ;;\n", setting->name, choices);
    }
    fputs("    *)\n        words=$lessons\n        [ \"$COMP_CWORD\" = 1 ] && words+='", out);
    write_command_names(out);
    fputs("'\n        [[ $word = -* ]] && words='", out);
    for (int id = 0; id < OPTION_COUNT; id++)
        fprintf(out, "--%s ", option_table[id].name);
    EACH_SETTING (id)
        fprintf(out, "--%s ", setting_row(id)->name);
    fputs("' ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
          "complete -o default -F _metastab metastab\n",
          out);
}

void write_zsh_completion(FILE *out)
{
    fputs("#compdef metastab\nlocal lessons='", out);
    write_lesson_names(out);
    fputs("'\n_arguments \\\n", out);
    for (const OptionRow *row = option_table; row < option_table + OPTION_COUNT; row++) {
        fprintf(out, "  \"*--%s[%s]", row->name, row->help);
        if (takes(row, "FILE"))
            fputs(":file:_files", out);
        else if (takes(row, "LESSON"))
            fputs(":lesson:_alternative 'lessons:lesson:($lessons)' 'files:file:_files'", out);
        else if (row->argument && *row->argument != '[')
            fprintf(out, ":value:(%s)", row->choices ? row->choices : "");
        fputs("\" \\\n", out);
    }
    EACH_SETTING (id) {
        const Setting *setting = setting_row(id);
        char choices[WORDS_BYTES];
        setting_choices(setting, " ", choices, sizeof choices);
        fprintf(out, "  \"--%s[%s]:value:(%s)\" \\\n", setting->name, setting->help, choices);
    }
    fputs("  \"*:argument:_alternative 'commands:command:(", out);
    write_command_names(out);
    fputs(")' 'lessons:lesson:($lessons)' 'files:file:_files'\"\n", out);
}
