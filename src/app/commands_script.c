/* The commands that belong to lessons and the config. */
#include "metastab/scene/command.h"

#include "metastab/base/text.h"

#include <string.h>

static bool format(Edit *edit, char *arguments, Error *error)
{
    double version;
    if (!edit_number(edit, arguments, &version, error))
        return false;
    return (version >= 1 && version <= SCENE_FORMAT) ||
           error_refuse(error, "this metastab reads format %d, not %g; install a newer one",
                        SCENE_FORMAT, version);
}

/* lesson_parse has seen it already. */
static bool go_on(Edit *edit, char *arguments, Error *error)
{
    (void)edit;
    return words_end(arguments, error);
}

static bool predict(Edit *edit, char *arguments, Error *error)
{
    edit->scene.paused = edit->scene.exact_hidden = true;
    edit->cues.role = ROLE_QUESTION;
    return words_end(arguments, error);
}

static bool reveal(Edit *edit, char *arguments, Error *error)
{
    edit->scene.exact_hidden = false;
    edit->cues.role = ROLE_ANSWER;
    return words_end(arguments, error);
}

static bool expect(Edit *edit, char *arguments, Error *error)
{
    Cues *cues = &edit->cues;
    if (cues->claim_count == MAX_CLAIMS)
        return error_refuse(error, "a page is limited to %d claims", MAX_CLAIMS);
    Claim *claim = &cues->claim[cues->claim_count++];
    claim->line = edit->line;
    return claim_read(claim, arguments, &edit->scene, error);
}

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
        if (!statement_read(&statement, &rest, FROM_USER, error) ||
            !check_setting(&statement, error))
            return false;
    if (strlen(arguments) >= sizeof binding.command)
        return error_refuse(error, "a key's command is limited to %zu bytes",
                            sizeof binding.command - 1);
    memcpy(binding.command, arguments, strlen(arguments));
    return keymap_bind(edit->keymap, &binding, error);
}

static bool unbind(Edit *edit, char *arguments, Error *error)
{
    Binding binding = {0};
    return read_trigger(&binding, &arguments, error) && words_end(arguments, error) &&
           keymap_bind(edit->keymap, &binding, error);
}

const Command script_commands[] = {
    {"predict", "", "in a lesson: pause and hide the exact answers, for a question",
     .edit = predict, .only = FROM_FILE},
    {"reveal", "", "in a lesson: show the exact answers, for the answer", .edit = reveal,
     .only = FROM_FILE},
    {"expect", "CLAIM [after STEPS]", "in a lesson: a claim for lessons --check", .edit = expect,
     .only = FROM_FILE},
    {"continue", "", "in a lesson, first in a block: go on from the scene before", .edit = go_on,
     .only = FROM_FILE},
    {"format", "NUMBER", "in a file: the version of this language that it needs", .edit = format,
     .only = FROM_FILE | FROM_CONFIG},
    {"bind", "[PANEL|lesson] KEY COMMAND",
     "in the config: give a key a command, perhaps for one panel or lessons", .edit = bind,
     .only = FROM_CONFIG, .verbatim = true},
    {"unbind", "[PANEL|lesson] KEY", "in the config: take a key's command away", .edit = unbind,
     .only = FROM_CONFIG, .verbatim = true},
    {0},
};
