/* Reading statements. */
#include "metastab/scene/command.h"

#include "metastab/base/path.h"

#include <string.h>
#include <strings.h>

enum { MAX_COMMANDS = 96 };

/* A setting's name is short for `set NAME`. */
static const Command *find_command(Language language, const char *name, bool *is_setting,
                                   Error *error)
{
    const Command *command = command_named(language, name);
    const bool assigned = *is_setting;
    *is_setting = !command;
    if (command || assigned)
        return command ? command : command_named(language, "set");
    const char *names[MAX_SETTINGS + MAX_COMMANDS];
    int count = setting_names(names);
    for (int i = 0; i < MAX_COMMANDS && (command = command_at(language, i)); i++)
        names[count++] = command->name;
    if (text_choose(name, names, count, "command or setting", error) >= 0)
        return command_named(language, "set");
    explain_foreign_name(name, error);
    return NULL;
}

static bool check_origin(const Command *command, CommandOrigin origin, Error *error)
{
    const CommandOrigin allowed = command->act    ? FROM_USER
                                  : command->only ? command->only
                                                  : FROM_ANYWHERE;
    if (allowed & origin)
        return true;
    if (allowed == FROM_CONFIG)
        return error_refuse(error, "only the config binds keys; put this line in %.200s",
                            path_in_config("config").text);
    if (allowed & FROM_FILE)
        return error_refuse(error, "'%s' belongs in a lesson", command->name);
    return error_refuse(error, "a file can change settings and views only; type '%s' at the prompt",
                        command->name);
}

static void take_verbatim(Statement *statement, const char **line)
{
    const char *rest = *line + strcspn(*line, " \t");
    rest += strspn(rest, " \t");
    int length = (int)strlen(rest);
    *line = rest + length;
    while (length > 0 && strchr(" \t", rest[length - 1]))
        length--;
    snprintf(statement->arguments, sizeof statement->arguments, "%.*s", length, rest);
}

bool statement_read(Statement *statement, const char **line, Language language,
                    CommandOrigin origin, Error *error)
{
    statement->command = NULL;
    *statement->arguments = '\0';
    *line += strspn(*line, " \t:");
    const size_t length = statement_length(*line, language);
    const SettingId text_setting = statement_text_setting(*line, &statement->long_value);
    /* Without a value, a name that a command has too is that command. */
    const char *name_too = text_setting == NO_SETTING ? "" : setting_row(text_setting)->name;
    const bool is_bare = command_named(language, name_too) &&
                         strlen(name_too) + strspn(*line + strlen(name_too), " \t\r\n") >= length;
    if (text_setting != NO_SETTING && !is_bare) {
        statement->command = command_named(language, "set");
        snprintf(statement->arguments, sizeof statement->arguments,
                 "%s = ", setting_row(text_setting)->name);
        statement->long_length = (size_t)(*line + length - statement->long_value);
        *line += length + ((*line)[length] == ';');
        return true;
    }
    statement->long_value = NULL;
    char typed[LINE_BYTES], plain[LINE_BYTES], *rest = plain;
    if (length >= sizeof typed)
        return error_refuse(error, "the line is longer than the limit of %d bytes", LINE_BYTES - 1);
    snprintf(typed, sizeof typed, "%.*s", (int)length, *line);
    if (!text_plain(plain, sizeof plain, typed, error))
        return false;

    if (*plain) {
        bool is_setting;
        const char *name = word_take_name(&rest, &is_setting);
        if (!strcasecmp(name, "q") && !is_setting && !*rest)
            name = "quit";
        statement->command = find_command(language, name, &is_setting, error);
        if (!statement->command || !check_origin(statement->command, origin, error))
            return false;
        snprintf(statement->arguments, sizeof statement->arguments, "%s%s%s",
                 is_setting ? name : "", is_setting ? " = " : "", rest);
    }
    if (statement->command && statement->command->verbatim)
        take_verbatim(statement, line);
    else
        *line += length + ((*line)[length] == ';');
    return true;
}
