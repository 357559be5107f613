/* Running statements and scripts on an Edit. */
#include "metastab/scene/command.h"

#include <stdlib.h>
#include <string.h>

bool edit_run(Edit *edit, Statement *statement, Error *error)
{
    const Command *command = statement->command;
    if (!statement->long_value)
        return !command || ((!strcmp(command->name, "set") || edit_settle(edit, error)) &&
                            command->edit(edit, statement->arguments, error));
    TextBuffer buffer;
    fputs(statement->arguments, text_open(&buffer));
    const char *value = statement->long_value;
    for (size_t i = 0; i < statement->long_length; i++)
        if (value[i] != '\\' || i == 0 || value[i - 1] != ';') /* ;\ is a semicolon of its own */
            fputc(value[i], buffer.stream);
    char *arguments = text_close(&buffer);
    const bool run = command->edit(edit, arguments, error);
    free(arguments);
    return run;
}

bool edit_finish(Edit *edit, Error *error)
{
    if (!edit_settle(edit, error))
        return false;
    Scene *scene = &edit->scene;
    slots_focus(scene, scene->focus);
    Plan plan;
    scene_plan(scene, &plan);
    return live_check(&plan, edit->request == REQUEST_SEEK, error);
}

static bool run_line(Edit *edit, const char *line, Error *error)
{
    Statement statement;
    while (*line)
        if (!statement_read(&statement, &line, edit->language, edit->origin, error) ||
            !edit_run(edit, &statement, error))
            return false;
    return true;
}

bool edit_script(Edit *edit, const char *file, int first_line, const char *text, Error *error)
{
    bool run = true;
    edit->line = first_line;
    for (int lines = 0; run && *text;) {
        edit->line = first_line + lines;
        char *line = commands_take_line(&text, &lines, edit->language);
        run = run_line(edit, line, error);
        free(line);
    }
    return (run && edit_finish(edit, error)) ||
           error_prefix(error, "%.200s:%d: ", file, edit->line);
}
