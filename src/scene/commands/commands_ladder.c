/* The ladder editor. Each edit stores the ladder as a list. */
#include "metastab/scene/command.h"

#include "metastab/base/notch.h"
#include "metastab/base/numbers.h"

#include <string.h>

enum { NOTCHES_BETWEEN_NEIGHBOURS = 12 };

typedef struct {
    int count, picked;
    double t[MAX_LEVELS + 1];
} Rungs;

/* A tuned ladder is edited as its pilot run left it. */
static void read_rungs(Rungs *rungs, const Edit *edit, int chain)
{
    const Spec *spec = scene_spec(&edit->scene, chain);
    const Chain *built = edit->snapshot && chain < edit->snapshot->chain_count
                             ? &edit->snapshot->chain[chain].chain
                             : NULL;
    const bool tuned = spec->ladder.shape == LADDER_TUNED && built &&
                       built->spec.ladder.shape == LADDER_TUNED &&
                       built->ladder.count == spec->ladder.levels;
    rungs->count = spec->ladder.levels;
    for (int i = 0; i < rungs->count; i++)
        rungs->t[i] = tuned ? built->ladder.level[i].t : spec->ladder.t[i];
    rungs->picked = int_clamp(edit->scene.picked_level, 0, rungs->count - 1);
}

static void pick_nearest(Rungs *rungs, double t)
{
    for (int i = 0; i < rungs->count; i++)
        if (fabs(rungs->t[i] - t) < fabs(rungs->t[rungs->picked] - t))
            rungs->picked = i;
}

static bool move_to(Rungs *rungs, double t, Error *error)
{
    const int level = rungs->picked;
    if (t < 0 || t >= rungs->t[level + 1] || (level > 0 && t <= rungs->t[level - 1]))
        return error_refuse(error, "a level stays between its neighbours, and above 0");
    rungs->t[level] = t;
    return true;
}

static bool move_by(Rungs *rungs, int direction, Error *error)
{
    const int level = rungs->picked;
    const double room = rungs->t[level + 1] - (level > 0 ? rungs->t[level - 1] : 0);
    const double stride = notch_round(room / NOTCHES_BETWEEN_NEIGHBOURS, decade_medium, -1);
    return move_to(rungs, notch_even(rungs->t[level], stride, direction), error);
}

/* Without a t, halfway to the colder neighbour. */
static bool insert(Rungs *rungs, double t, Error *error)
{
    if (rungs->count == MAX_LEVELS)
        return error_refuse(error, "a ladder is limited to %d levels", MAX_LEVELS);
    const int below = int_min(rungs->picked, rungs->count - 2);
    if (isnan(t))
        t = (rungs->t[below] + rungs->t[below + 1]) / 2;
    int at = rungs->count++;
    for (; at > 0 && rungs->t[at - 1] > t; at--)
        rungs->t[at] = rungs->t[at - 1];
    rungs->t[at] = t;
    rungs->picked = at;
    return true;
}

static bool remove_picked(Rungs *rungs)
{
    rungs->count--;
    memmove(&rungs->t[rungs->picked], &rungs->t[rungs->picked + 1],
            (size_t)(rungs->count - rungs->picked) * sizeof(double));
    rungs->picked = int_max(0, int_min(rungs->picked, rungs->count - 2));
    return true;
}

/* Those up to PICK leave the ladder as it is. */
typedef enum { NEXT, PREVIOUS, PICK, HOTTER, COLDER, MOVE, ADD, DELETE } LevelVerb;
static const char *const verbs[] = {"next",   "previous", "pick", "hotter",
                                    "colder", "move",     "add",  "delete"};

/* `t` is NAN where none was given. */
static bool apply(Rungs *rungs, LevelVerb verb, double t, Error *error)
{
    if (isnan(t) && (verb == PICK || verb == MOVE))
        return error_refuse(error, "level %s needs a t", verbs[verb]);
    if (verb == NEXT || verb == PREVIOUS)
        rungs->picked = (rungs->picked + (verb == NEXT ? 1 : -1) + rungs->count) % rungs->count;
    if (verb == PICK || verb == DELETE)
        pick_nearest(rungs, t);
    if (verb <= PICK)
        return true;
    if (verb == ADD)
        return insert(rungs, t, error);
    if (rungs->picked == rungs->count - 1)
        return error_refuse(error, "the cold level stays at t = 1; pick another");
    if (verb == DELETE)
        return remove_picked(rungs);
    return verb == MOVE ? move_to(rungs, t, error) : move_by(rungs, verb == COLDER ? 1 : -1, error);
}

static bool store(Scene *scene, int chain, const Rungs *rungs, Error *error)
{
    char list[SETTINGS_BYTES] = "";
    for (int i = 0; i < rungs->count; i++)
        text_append(list, sizeof list, "%s%.6g", i ? "," : "", rungs->t[i]);
    return scene_set(scene, chain, SETTING_LADDER, list, BY_TYPING, error);
}

static bool edit_level(Edit *edit, char *arguments, Error *error)
{
    const int chain = edit_chain_for(edit, SETTING_LADDER, error);
    if (chain < 0)
        return false;
    const int verb = text_choose(word_take(&arguments), verbs, LENGTH(verbs), "edit", error);
    double t = NAN;
    Rungs rungs = {0};
    read_rungs(&rungs, edit, chain);
    if (verb < 0 || (*arguments && !edit_number(edit, arguments, &t, error)) ||
        !apply(&rungs, (LevelVerb)verb, t, error) ||
        (verb > PICK && !store(&edit->scene, chain, &rungs, error)))
        return false;
    edit->scene.picked_level = rungs.picked;
    return edit_tell(edit, "t = %s, of %d levels", format_short(rungs.t[rungs.picked]).text,
                     rungs.count);
}

static bool edit_ladder(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    const PanelType *editor = panel_named("ladder");
    bool open = scene_focused_panel(scene) == editor;
    if (!word_switch(arguments, &open, error))
        return false;
    if (!open)
        return slots_hide(scene, editor, error) && edit_tell(edit, "ladder editor closed");
    scene->current = edit_chain_for(edit, SETTING_LADDER, error);
    return scene->current >= 0 && slots_show(scene, editor, error) &&
           edit_tell(edit, "ladder editor");
}

const Command ladder_commands[] = {
    {"edit-ladder", "[on|off|toggle]", "open the ladder editor", .edit = edit_ladder},
    {"level", "next|previous|pick|hotter|colder|move|add|delete [T]",
     "pick, move, add or delete one level", .edit = edit_level},
    {0},
};
