/* One outline, set as plain text for --help or as a man page. */
#include "options.h"

#include "metastab/app/app.h"
#include "metastab/base/file.h"
#include "metastab/base/text.h"
#include "metastab/scene/command.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { TERM_WIDTH = 26, LINE_WIDTH = 80, TEXT_BYTES = 512 };

typedef struct {
    FILE *out;
    bool man;
} Manual;

static void write_roff(FILE *out, const char *text)
{
    fputs("\\&", out);
    while (*text) {
        utf8proc_int32_t code;
        text += utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (code > 127)
            fprintf(out, "\\[u%04X]", (unsigned)code);
        else
            fputs(code == '-' ? "\\-" : code == '\\' ? "\\e" : (char[]){(char)code, 0}, out);
    }
}

static void heading(Manual manual, const char *title)
{
    fputs(manual.man ? ".SH " : "\n", manual.out);
    for (; *title; title++)
        fputc(manual.man ? toupper((unsigned char)*title) : *title, manual.out);
    fputs(manual.man ? "\n" : ":\n", manual.out);
}

static void entry(Manual manual, const char *term, const char *text)
{
    if (manual.man) {
        fputs(".TP\n\\fB", manual.out);
        write_roff(manual.out, term);
        fputs("\\fR\n", manual.out);
        write_roff(manual.out, text);
        fputc('\n', manual.out);
        return;
    }
    int column = fprintf(manual.out, "  %s", term);
    for (bool first = true; *text; text += strspn(text, " "), first = false) {
        const int length = (int)strcspn(text, " ");
        if (first ? column >= TERM_WIDTH : column + 1 + length >= LINE_WIDTH)
            column = fprintf(manual.out, "\n") - 1;
        column += fprintf(manual.out, "%*s%.*s", column < TERM_WIDTH ? TERM_WIDTH - column : 1, "",
                          length, text);
        text += length;
    }
    fputc('\n', manual.out);
}

void setting_choices(const Setting *setting, const char *separator, char *out, size_t size)
{
    out[0] = '\0';
    for (int i = 0; i < setting->choice_count; i++)
        text_append(out, size, "%s%s", i ? separator : "", setting->choices[i]);
}

static void setting_entry(Manual manual, const Setting *setting)
{
    static const char *const arguments[] = {
        [KIND_CHOICE] = "NAME",
        [KIND_NUMBER] = "X",
        [KIND_INTEGER] = "N",
        [KIND_LIST] = "LIST",
        [KIND_CHOICE_OR_LIST] = "NAME|LIST",
        [KIND_CHOICE_OR_FORMULA] = "NAME|F",
        [KIND_CHOICE_OR_NUMBER] = "NAME|X",
        [KIND_SEED] = "N",
        [KIND_NAME] = "NAME",
        [KIND_TEXT] = "TEXT",
    };
    char term[TEXT_BYTES], text[TEXT_BYTES], values[TEXT_BYTES / 2];
    snprintf(term, sizeof term, "--%s %s", setting->name, arguments[setting->kind]);
    setting_choices(setting, ", ", values, sizeof values);
    if (setting->kind == KIND_NUMBER || setting->kind == KIND_INTEGER)
        snprintf(values, sizeof values, "%.10g to %.10g", setting->least, setting->most);
    snprintf(text, sizeof text, "%s (%s%sdefault %s)", setting->help, values, *values ? "; " : "",
             setting->fallback ? setting->fallback : setting->usual);
    entry(manual, term, text);
}

static void write_usage(Manual manual)
{
    static const char *const groups[] = {"Model settings", "Chain settings", "Ladder settings",
                                         "View settings"};
    char term[TEXT_BYTES];
    heading(manual, manual.man ? "Synopsis" : "Usage");
    for (const CommandRow *row = command_table; row < command_table + COMMAND_COUNT; row++) {
        snprintf(term, sizeof term, "metastab %s%s%s", row->name, *row->name ? " " : "",
                 row->usage);
        entry(manual, term, row->help);
    }
    heading(manual, "Options");
    for (const OptionRow *row = option_table; row < option_table + OPTION_COUNT; row++) {
        snprintf(term, sizeof term, "--%s %s", row->name,
                 row->argument && *row->argument != '[' ? row->argument : "");
        entry(manual, term, row->help);
    }
    for (int group = 0; group < LENGTH(groups); group++) {
        heading(manual, groups[group]);
        EACH_SETTING (id)
            if ((int)setting_row(id)->group == group)
                setting_entry(manual, setting_row(id));
    }
    heading(manual, "Values");
    entry(manual, "numbers", "may be formulas: 1e6, 10^6, 1/3, 4*ln(2), 1.02*betac");
    entry(manual, "lists", "0,0.5,1 or '0 0.5 1' or '[0, 0.5, 1]' or 'c(0, 0.5, 1)'");
}

static void write_text(FILE *out)
{
    fputs("metastab shows why Markov chains get stuck, and what frees them.\n", out);
    write_usage((Manual){out, false});
    fputs("\nIn the visualizer, ? lists the keys. The rest is in 'man metastab'.\n", out);
}

static void write_man(FILE *out)
{
    const Manual manual = {out, true};
    fputs(".TH METASTAB 1 \"\" \"" PACKAGE_STRING "\"\n.SH NAME\n"
          "metastab \\- watch Markov chains get stuck, and see what frees them\n",
          out);
    write_usage(manual);
    heading(manual, "Keys");
    KeyHelp key;
    for (int i = 0; app_default_key_help(i, &key); i++)
        entry(manual, key.keys, key.help);
    heading(manual, "Commands at the prompt and in files");
    const Command *command;
    for (int i = 0; (command = command_at(app_language, i)); i++) {
        char term[TEXT_BYTES];
        snprintf(term, sizeof term, "%s %s", command->name, command->arguments);
        entry(manual, term, command->help);
    }
    heading(manual, "Files");
    entry(manual, "$XDG_CONFIG_HOME/metastab/", "the user's config and themes");
    entry(manual, "$XDG_STATE_HOME/metastab/", "the scene that --resume reopens");
    heading(manual, "Environment");
    entry(manual, "NO_COLOR, COLORTERM, TERM, LC_CTYPE", "what the terminal can show");
    entry(manual, "METASTAB_KERNEL",
          "baseline or avx2, to use narrower instructions; results stay the same");
    heading(manual, "Exit status");
    entry(manual, "0", "success");
    entry(manual, "2", "bad input, or a stated limit");
    entry(manual, "1", "anything else");
}

bool print_help(const char *kind, Error *error)
{
    static const char *const kinds[] = {"text", "man", "bash", "zsh"};
    static void (*const writers[])(FILE *) = {write_text, write_man, write_bash_completion,
                                              write_zsh_completion};
    const int choice = *kind ? text_choose(kind, kinds, LENGTH(kinds), "kind of help", error) : 0;
    OutputFile file;
    if (choice < 0 || !file_begin(&file, NULL, error))
        return false;
    writers[choice](file.stream);
    return file_commit(&file, error);
}
