/* What every command has use for. */
#include "metastab/scene/command.h"

#include "metastab/expression/formula.h"

#include <stdarg.h>

const Command *command_at(Language language, int index)
{
    for (; *language; language++)
        for (const Command *command = *language; command->name; command++)
            if (index-- == 0)
                return command;
    return NULL;
}

const Command *command_named(Language language, const char *name)
{
    for (; *language; language++)
        for (const Command *command = *language; command->name; command++)
            if (text_find(name, &command->name, 1) == 0)
                return command;
    return NULL;
}

bool edit_tell(Edit *edit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    edit->tuned = 0;
    vsnprintf(edit->effect, sizeof edit->effect, format, arguments);
    va_end(arguments);
    return true;
}

bool edit_number(const Edit *edit, const char *text, double *value, Error *error)
{
    const ModelSpec *model = &scene_spec(&edit->scene, edit->scene.current)->model;
    const Variable variables[] = {{"betac", model->critical_beta}, {"betas", model->spinodal_beta}};
    return formula_value(text, (Scope){variables, LENGTH(variables)}, value, error);
}
