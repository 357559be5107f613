/* The commands that belong to a lesson. */
#include "metastab/lesson/lesson.h"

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
    ((Cues *)edit->context)->role = ROLE_QUESTION;
    return words_end(arguments, error);
}

static bool reveal(Edit *edit, char *arguments, Error *error)
{
    edit->scene.exact_hidden = false;
    ((Cues *)edit->context)->role = ROLE_ANSWER;
    return words_end(arguments, error);
}

static bool expect(Edit *edit, char *arguments, Error *error)
{
    Cues *cues = edit->context;
    if (cues->claim_count == MAX_CLAIMS)
        return error_refuse(error, "a page is limited to %d claims", MAX_CLAIMS);
    Claim *claim = &cues->claim[cues->claim_count++];
    claim->line = edit->line;
    return claim_read(claim, arguments, &edit->scene, error);
}

const Command cue_commands[] = {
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
    {0},
};
