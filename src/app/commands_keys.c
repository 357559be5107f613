/* The commands that belong to the config, whose edit has the keymap for its context. */
#include "app_state.h"

#include <string.h>

static const char *const trigger_help = "write as in: bind j lower beta";

static bool read_trigger(Binding *binding, char **arguments, Error *error)
{
    const char *key = keymap_take_trigger(arguments, &binding->scope);
    if (!*key)
        return error_refuse(error, "a key is missing; %s", trigger_help);
    return key_name(binding->key, key, error);
}

/* The other arguments depend on the scene, and so wait for the key. */
static bool check_setting(Statement *statement, Error *error)
{
    const char *usage = statement->command ? statement->command->arguments : "";
    char *arguments = statement->arguments;
    bool assigned;
    const char *name = word_take_name(&arguments, &assigned);
    return !*name || strncmp(usage + (*usage == '['), "SETTING", strlen("SETTING")) != 0 ||
           setting_find(name, error) >= 0;
}

static bool bind(Edit *edit, char *arguments, Error *error)
{
    Binding binding = {0};
    char plain[LINE_BYTES];
    for (char *tab = strchr(arguments, '\t'); tab; tab = strchr(tab, '\t'))
        *tab = ' ';
    if (!read_trigger(&binding, &arguments, error) ||
        !text_plain(plain, sizeof plain, arguments, error))
        return false;
    if (!*plain)
        return error_refuse(error, "a command is missing; %s", trigger_help);
    Statement statement;
    for (const char *rest = arguments; *rest;)
        if (!statement_read(&statement, &rest, edit->language, FROM_USER, error) ||
            !check_setting(&statement, error))
            return false;
    if (strlen(arguments) >= sizeof binding.command)
        return error_refuse(error, "a key's command is limited to %zu bytes",
                            sizeof binding.command - 1);
    memcpy(binding.command, arguments, strlen(arguments));
    return keymap_bind(edit->context, &binding, error);
}

static bool unbind(Edit *edit, char *arguments, Error *error)
{
    Binding binding = {0};
    return read_trigger(&binding, &arguments, error) && words_end(arguments, error) &&
           keymap_bind(edit->context, &binding, error);
}

const Command key_commands[] = {
    {"bind", "[PANEL|lesson] KEY COMMAND",
     "in the config: give a key a command, perhaps for one panel or lessons", .edit = bind,
     .only = FROM_CONFIG, .verbatim = true},
    {"unbind", "[PANEL|lesson] KEY", "in the config: take a key's command away", .edit = unbind,
     .only = FROM_CONFIG, .verbatim = true},
    {0},
};
