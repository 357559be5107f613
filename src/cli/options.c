#include "metastab/base/file.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include "options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_CODE = 256, MOST_NAMES = OPTION_COUNT + MAX_SETTINGS };

/* The options, and then the settings. Returns how many. */
static int list_names(const char *names[MOST_NAMES])
{
    for (int i = 0; i < OPTION_COUNT; i++)
        names[i] = option_table[i].name;
    return OPTION_COUNT + setting_names(names + OPTION_COUNT);
}

/* A target may be too long for the shell, so the name of a file stands for its text. */
static bool store_setting(Settings *settings, SettingId id, const char *value, Error *error)
{
    const Setting *row = setting_row(id);
    struct stat file;
    if (!(row->traits & DEFINES) || !strpbrk(value, "./") || stat(value, &file) != 0)
        return settings_set(settings, id, value, error);
    char *text = file_read(value, row->name, error);
    if (file.st_size > MAX_FILE_BYTES && row->advise)
        row->advise(value, NULL, 0, error);
    const bool stored = text && settings_set(settings, id, text, error);
    free(text);
    return stored;
}

static bool store(Options *options, int index, const char *value, Error *error)
{
    if (index >= OPTION_COUNT)
        return store_setting(&options->settings, setting_listed(index - OPTION_COUNT), value,
                             error);
    options->given[index] = value ? value : "";
    if (index != OPTION_OVER)
        return true;
    if (options->over_count == MAX_SWEEP_AXES)
        return error_refuse(error, "--over: the limit is %d of them", MAX_SWEEP_AXES);
    options->over[options->over_count++] = value;
    return true;
}

/* These begin several names, so getopt_long would not choose. */
static const char *meaning_of(const char *typed)
{
    static const char *const shortenings[][2] = {
        {"d", "dampening"}, {"e", "escapes"}, {"ho", "hottest"}, {"p", "panel"}};
    for (int i = 0; i < LENGTH(shortenings); i++)
        if (!strcmp(typed, shortenings[i][0]))
            return shortenings[i][1];
    return typed;
}

/* getopt_long knows only the exact spellings, so "--Beta 2" and "--β=2" come here. */
static bool store_respelled(Options *options, int count, char **words, Error *error)
{
    const char *word = words[optind - 1], *equals = strchr(word, '=');
    if (strncmp(word, "--", 2) != 0)
        return error_refuse(error, "unknown option '-%c'; options begin with two dashes", optopt);
    const char *names[MOST_NAMES];
    char typed[80], plain[2 * sizeof typed];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    if (!text_plain(plain, sizeof plain, meaning_of(typed), error))
        return false;
    const int index = text_choose(plain, names, list_names(names), "option", error);
    if (index < 0) {
        explain_foreign_name(plain, error);
        return false;
    }
    if (index < OPTION_COUNT && !option_table[index].argument)
        return equals ? error_refuse(error, "--%s takes no value", names[index])
                      : store(options, index, NULL, error);
    if (!equals && optind >= count)
        return error_refuse(error, "--%s needs a value", names[index]);
    return store(options, index, equals ? equals + 1 : words[optind++], error);
}

static bool store_operand(Options *options, const char *word, bool first, Error *error)
{
    for (CommandId id = COMMAND_RUN; first && id < COMMAND_COUNT; id++)
        if (!strcmp(word, command_table[id].name)) {
            options->command = id;
            return true;
        }
    if (options->operand || options->command == COMMAND_RUN || options->command == COMMAND_EXACT)
        return error_refuse(error,
                            "'%.60s' is not expected here; settings are written --name value, "
                            "and a list with spaces needs quotes",
                            word);
    options->operand = word;
    return true;
}

static bool read_words(Options *options, int count, char **words, Error *error)
{
    struct option known[MOST_NAMES + 1] = {{0}};
    const char *names[MOST_NAMES];
    for (int i = list_names(names); i-- > 0;) {
        const char *argument = i < OPTION_COUNT ? option_table[i].argument : "VALUE";
        const int kind = !argument          ? no_argument
                         : *argument == '[' ? optional_argument
                                            : required_argument;
        known[i] = (struct option){names[i], kind, NULL, FIRST_CODE + i};
    }
    bool stored = true;
    for (int code, operands = 0;
         stored && (code = getopt_long(count, words, "-:o:h", known, NULL)) != -1;)
        if (code == 1)
            stored = store_operand(options, optarg, operands++ == 0, error);
        else if (code == ':')
            stored = error_refuse(error, "%.60s needs a value", words[optind - 1]);
        else if (code == '?')
            stored = store_respelled(options, count, words, error);
        else
            stored = store(options,
                           code == 'o'   ? OPTION_OUTPUT
                           : code == 'h' ? OPTION_HELP
                                         : code - FIRST_CODE,
                           code == 'h' ? NULL : optarg, error);
    while (stored && optind < count)
        stored = store_operand(options, words[optind++], false, error);
    return stored;
}

static bool check_fit(const Options *options, Error *error)
{
    const CommandId command = options->command;
    unsigned allowed = 1U << command;
    if (command == COMMAND_SWEEP)
        allowed |= 1U << (options->operand && !strcmp(options->operand, "exact") ? COMMAND_EXACT
                                                                                 : COMMAND_RUN);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options->given[id] && !(option_table[id].commands & allowed))
            return error_refuse(error, "--%s is not an option of 'metastab%s%s'; see --help",
                                option_table[id].name, command ? " " : "",
                                command_table[command].name);
    return true;
}

bool options_parse(Options *options, int count, char **words, Error *error)
{
    *options = (Options){.command = COMMAND_LIVE};
    Count threads = (Count)processor_count();
    if (!read_words(options, count, words, error) || !check_fit(options, error) ||
        !options_count(options, OPTION_THREADS, &threads, error))
        return false;
    if (threads < 1 || threads > MAX_THREADS)
        return error_refuse(error, "--threads: use 1 to the limit of %d", MAX_THREADS);
    options->threads = (int)threads;
    static const char *const formats[] = {"text", "json", "csv"};
    const char *format = options->given[OPTION_FORMAT];
    const int choice = format ? text_choose(format, formats, LENGTH(formats), "format", error) : 0;
    options->format = choice < 0 ? FORMAT_TEXT : (Format)choice;
    return choice >= 0;
}
