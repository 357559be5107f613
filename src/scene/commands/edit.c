/* Running statements and scripts on an Edit. */
#include "metastab/scene/command.h"

#include <string.h>

bool edit_run(Edit *edit, Statement *statement, Error *error)
{
    const Command *command = statement->command;
    return !command || ((!strcmp(command->name, "set") || edit_settle(edit, error)) &&
                        command->edit(edit, statement->arguments, error));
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
    for (Script script = {.rest = text}; run && *script.rest;) {
        edit->line = first_line + script.number;
        run = script_take_line(&script, error) && run_line(edit, script.line, error);
    }
    return (run && edit_finish(edit, error)) ||
           error_prefix(error, "%.200s:%d: ", file, edit->line);
}
