/* The commands that choose panels, their views and the focus. */
#include "metastab/scene/command.h"

#include <string.h>
#include <strings.h>

/* NAME[CHAIN]:VIEW. Without a chain, one slot for each chain of the focused race. */
static bool add_written(Slots *slots, const Scene *scene, char *word, Error *error)
{
    char *view = strchr(word, ':'), *chain = strchr(word, '[');
    if (view)
        *view++ = '\0';
    if (chain) {
        *chain++ = '\0';
        chain[strcspn(chain, "]")] = '\0';
    }
    Slot slot = {.panel = panel_find(word, error), .chain = scene->current};
    if (!slot.panel || (view && (slot.view = panel_find_view(slot.panel, view, error)) < 0) ||
        (chain && (slot.chain = word_index(chain, scene->chain_count, "chain", error)) < 0))
        return false;
    for (int i = 0; !chain && i < scene->chain_count; i++) {
        const int other = (scene->current + i) % scene->chain_count;
        if (panel_suits(slot.panel, slot.view, scene_spec(scene, other))) {
            slot.chain = other;
            break;
        }
    }
    return slots_add(slots, scene, slot, !chain, error);
}

static bool add_all_written(Slots *slots, const Scene *scene, char *words, Error *error)
{
    const int before = slots->count;
    char *rest = NULL;
    for (char *word = strtok_r(words, " ,", &rest); word; word = strtok_r(NULL, " ,", &rest))
        if (!add_written(slots, scene, word, error))
            return false;
    return slots->count > before || error_refuse(error, "name a panel, such as simplex");
}

static bool panels(Edit *edit, char *arguments, Error *error)
{
    Slots slots = {0};
    if (!strcasecmp(arguments, "usual"))
        slots_make_usual(&edit->scene);
    else if (add_all_written(&slots, &edit->scene, arguments, error))
        slots_choose(&edit->scene, &slots);
    else
        return false;
    return edit_tell(edit, "%d panels", edit->scene.slots.count);
}

/* The new panel takes the focus, which keeps it on a small screen. */
static bool show(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    const int first = scene->slots.count;
    if (!add_all_written(&scene->slots, scene, arguments, error))
        return false;
    slots_focus(scene, first);
    return edit_tell(edit, "%s", scene->slots.slot[first].panel->title);
}

static bool hide(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    const PanelType *panel = *arguments ? panel_find(arguments, error) : scene_focused_panel(scene);
    return panel && slots_hide(scene, panel, error) && edit_tell(edit, "%s hidden", panel->title);
}

static const PanelType *next_panel(const Scene *scene, int direction)
{
    const Slot *slot = &scene->slots.slot[scene->focus];
    int index = 0;
    while (panel_types[index] != slot->panel)
        index++;
    for (int i = 1; i < panel_type_count; i++) {
        const PanelType *panel =
            panel_types[(index + direction * i + panel_type_count) % panel_type_count];
        if (panel_suits(panel, 0, scene_spec(scene, slot->chain)))
            return panel;
    }
    return slot->panel;
}

static bool in_one_row(const Scene *scene, Slot a, Slot b)
{
    return a.panel == b.panel && a.chain != b.chain && scene_rivals(scene, a.chain, b.chain);
}

/* A race's row of panels changes as one, so that it stays aligned. */
static bool replace_panel(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    const int direction = word_direction(arguments);
    const PanelType *panel =
        direction ? next_panel(scene, direction) : panel_find(arguments, error);
    if (!panel)
        return false;
    const Slot *old = scene->slots.slot;
    int begin = scene->focus, end = begin + 1;
    while (begin > 0 && in_one_row(scene, old[begin - 1], old[scene->focus]))
        begin--;
    while (end < scene->slots.count && in_one_row(scene, old[end], old[scene->focus]))
        end++;
    Slots slots = scene->slots;
    slots.count = begin;
    if (!slots_add(&slots, scene, (Slot){panel, scene->current, 0}, true, error))
        return false;
    int focus = begin;
    while (focus + 1 < slots.count && slots.slot[focus].chain != scene->current)
        focus++;
    for (int i = end; i < scene->slots.count; i++)
        if (!slots_add(&slots, scene, old[i], false, error))
            return false;
    slots_choose(scene, &slots);
    slots_focus(scene, focus);
    return edit_tell(edit, "%s", panel->title);
}

static int next_view(const Scene *scene, Slot slot, int direction)
{
    const int count = slot.panel->view_count;
    for (int i = 1; i < count; i++) {
        const int view = (slot.view + direction * i + count) % count;
        if (panel_suits(slot.panel, view, scene_spec(scene, slot.chain)))
            return view;
    }
    return slot.view;
}

static bool choose_view(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    Slots *slots = &scene->slots;
    Slot chosen = slots->slot[scene->focus];
    for (int i = 0; chosen.panel->view_count == 0 && !scene->zoomed && i < slots->count; i++)
        chosen = slots->slot[i];
    if (chosen.panel->view_count == 0)
        return error_refuse(error, "this panel has only one view");
    const int direction = word_direction(arguments);
    const int to = direction ? next_view(scene, chosen, direction)
                             : panel_find_view(chosen.panel, arguments, error);
    if (to < 0)
        return false;
    for (Slot *slot = slots->slot; slot < slots->slot + slots->count; slot++)
        if (slot->panel == chosen.panel && slot->view == chosen.view &&
            scene_rivals(scene, slot->chain, chosen.chain))
            slot->view = to;
    return edit_tell(edit, "%s: %s", chosen.panel->title, chosen.panel->views[to]);
}

/* Past the last slot, the usual layout turns to a chain that it had no room for. */
static void turn_to_unseen_chain(Scene *scene)
{
    for (int i = 1; scene->slots.usual_count > 0 && i < scene->chain_count; i++) {
        const int chain = (scene->current + i) % scene->chain_count;
        bool seen = false;
        for (int j = 0; j < scene->slots.count; j++)
            seen |= scene_rivals(scene, scene->slots.slot[j].chain, chain);
        if (!seen) {
            scene->current = chain;
            slots_refresh(scene);
            return;
        }
    }
}

static int written_slot(const Scene *scene, const char *word, Error *error)
{
    if (*word >= '0' && *word <= '9')
        return word_index(word, scene->slots.count, "panel", error);
    const PanelType *panel = panel_find(word, error);
    const int index = panel ? slots_find(scene, panel) : -1;
    if (panel && index < 0)
        error_refuse(error, "no %s panel is on show; add it with: show %s", panel->name,
                     panel->name);
    return index;
}

static bool move_focus(Edit *edit, char *arguments, Error *error)
{
    Scene *scene = &edit->scene;
    const int direction = word_direction(arguments), count = scene->slots.count;
    const int index = direction ? (scene->focus + direction + count) % count
                                : written_slot(scene, arguments, error);
    if (index < 0)
        return false;
    if (direction > 0 && index == 0)
        turn_to_unseen_chain(scene);
    slots_focus(scene, index);
    return edit_tell(edit, "focus on the %s", scene->slots.slot[index].panel->title);
}

static bool zoom(Edit *edit, char *arguments, Error *error)
{
    return word_switch(arguments, &edit->scene.zoomed, error) &&
           edit_tell(edit, edit->scene.zoomed ? "zoom" : "all panels");
}

static bool side_bar(Edit *edit, char *arguments, Error *error)
{
    bool shown = !edit->scene.side_bar_hidden && !edit->scene.story;
    if (!word_switch(arguments, &shown, error))
        return false;
    edit->scene.side_bar_hidden = !shown;
    if (shown)
        story_end(&edit->scene);
    return edit_tell(edit, "side bar %s", shown ? "shown" : "hidden");
}

const Command panel_commands[] = {
    {"panels", "usual|PANEL...", "choose the panels, each written NAME[CHAIN]:VIEW",
     .edit = panels},
    {"show", "PANEL...", "add panels", .edit = show},
    {"hide", "[PANEL]", "remove a panel, or the focused one", .edit = hide},
    {"panel", "next|previous|PANEL", "put another panel in the focused slot",
     .edit = replace_panel},
    {"view", "next|previous|VIEW", "choose the focused panel's view", .edit = choose_view},
    {"focus", "next|previous|PANEL", "focus a panel, by its name or number", .edit = move_focus},
    {"zoom", "[on|off|toggle]", "let the focused panel fill the screen", .edit = zoom},
    {"side-bar", "[on|off|toggle]", "show the side bar", .edit = side_bar},
    {0},
};
