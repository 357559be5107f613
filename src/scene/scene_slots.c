/* Which panels a scene shows, and how they follow its chains. */
#include "metastab/scene/scene.h"

#include "metastab/base/numbers.h"

#include <string.h>

const PanelType *panel_named(const char *name)
{
    return panel_find(name, &(Error){0});
}

bool slots_are_same(const Slots *a, const Slots *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->slot[i].panel == b->slot[i].panel && a->slot[i].view == b->slot[i].view &&
               (a->slot[i].chain == b->slot[i].chain || a->slot[i].panel->whole_race);
    return same;
}

static bool suits(const Scene *scene, Slot slot)
{
    return panel_suits(slot.panel, slot.view, scene_spec(scene, slot.chain));
}

static bool shows_chain(const Scene *scene, Slot slot, int chain)
{
    return slot.chain == chain ||
           (slot.panel->whole_race && scene_rivals(scene, slot.chain, chain));
}

static int index_of(const Scene *scene, const Slots *slots, const PanelType *panel, int chain)
{
    for (int i = 0; i < slots->count; i++)
        if ((!panel || slots->slot[i].panel == panel) && shows_chain(scene, slots->slot[i], chain))
            return i;
    return -1;
}

static void usual_slots(const Scene *scene, Slots *slots)
{
    Screen screen = {.chain_count = scene->chain_count, .story = scene->story};
    for (int i = 0; i < scene->chain_count; i++) {
        screen.spec[i] = scene_spec(scene, i);
        screen.race[i] = scene->chain[i].race;
    }
    memset(slots, 0, sizeof *slots);
    slots->usual_count = slots->count = screen_usual_slots(&screen, scene->current, slots->slot);
}

/* The simplex and the histogram are the same picture, of different models. */
static void adapt(const Scene *scene, Slot *slot)
{
    if (!suits(scene, *slot))
        slot->view = 0;
    const PanelType *pictures[] = {panel_named("simplex"), panel_named("histogram")};
    for (int i = 0; i < 2 && !suits(scene, *slot); i++)
        if (slot->panel == pictures[i])
            slot->panel = pictures[1 - i];
}

/* The usual slots, with the views that they had, and then those that the user added. */
static void lay_out_again(Scene *scene, const Slots *old)
{
    Slots *slots = &scene->slots;
    usual_slots(scene, slots);
    for (int i = 0; i < old->count; i++) {
        const Slot slot = old->slot[i];
        /* Where a panel is usual twice, each keeps its own view, and the second goes with its
         * place. */
        const bool second =
            i < old->usual_count && index_of(scene, old, slot.panel, slot.chain) < i;
        const bool stays = i < slots->count && slots->slot[i].panel == slot.panel &&
                           slots->slot[i].chain == slot.chain;
        const int same = !second ? index_of(scene, slots, slot.panel, slot.chain) : stays ? i : -1;
        const bool usual = same >= 0 && same < slots->usual_count;
        if (i < old->usual_count && usual && suits(scene, slot))
            slots->slot[same].view = slot.view;
        const bool repeated = usual && slots->slot[same].view == slot.view;
        if (i >= old->usual_count && !repeated && slots->count < MAX_SLOTS)
            slots->slot[slots->count++] = slot;
    }
}

void slots_refresh(Scene *scene)
{
    Slots *slots = &scene->slots;
    const Slots old = *slots;
    const PanelType *focused = scene->focus < old.count ? old.slot[scene->focus].panel : NULL;
    if (old.usual_count > 0 || old.count == 0)
        lay_out_again(scene, &old);
    for (int i = 0; i < slots->count; i++)
        adapt(scene, &slots->slot[i]);

    const bool stays = focused && scene->focus < slots->count &&
                       slots->slot[scene->focus].panel == focused &&
                       shows_chain(scene, slots->slot[scene->focus], scene->current);
    int focus = stays ? scene->focus : index_of(scene, slots, focused, scene->current);
    if (focus < 0)
        focus = index_of(scene, slots, NULL, scene->current);
    if (focus >= 0)
        slots->slot[focus].chain = scene->current;
    scene->focus = focus >= 0 ? focus : int_min(scene->focus, slots->count - 1);
}

void slots_make_usual(Scene *scene)
{
    memset(&scene->slots, 0, sizeof scene->slots);
    slots_refresh(scene);
}

void slots_focus(Scene *scene, int index)
{
    scene->focus = index;
    Slot *slot = &scene->slots.slot[index];
    if (shows_chain(scene, *slot, scene->current))
        slot->chain = scene->current;
    scene->current = slot->chain;
}

void slots_choose(Scene *scene, const Slots *slots)
{
    scene->slots = *slots;
    slots_focus(scene, int_max(0, index_of(scene, slots, NULL, scene->current)));
    Slots usual;
    usual_slots(scene, &usual);
    bool same = usual.count <= slots->count;
    for (int i = 0; same && i < usual.count; i++)
        same = usual.slot[i].panel == slots->slot[i].panel &&
               shows_chain(scene, usual.slot[i], slots->slot[i].chain);
    scene->slots.usual_count = same ? usual.count : 0;
}

bool slots_add(Slots *slots, const Scene *scene, Slot slot, bool each_rival, Error *error)
{
    const int before = slots->count;
    for (int chain = 0; chain < scene->chain_count; chain++) {
        const Slot candidate = {slot.panel, chain, slot.view};
        const bool several = each_rival && !slot.panel->whole_race;
        if (several ? !scene_rivals(scene, chain, slot.chain) || !suits(scene, candidate)
                    : chain != slot.chain)
            continue;
        if (slots->count == MAX_SLOTS)
            return error_refuse(error, "a scene is limited to %d panels", MAX_SLOTS);
        slots->slot[slots->count++] = candidate;
    }
    return slots->count > before || slots_add(slots, scene, slot, false, error);
}

static void slots_remove(Scene *scene, int index)
{
    Slots *slots = &scene->slots;
    memmove(&slots->slot[index], &slots->slot[index + 1],
            (size_t)(--slots->count - index) * sizeof(Slot));

    if (index < slots->usual_count)
        slots->usual_count = 0;
    if (scene->focus >= index)
        scene->focus = scene->focus == index ? 0 : scene->focus - 1;
}

int slots_find(const Scene *scene, const PanelType *panel)
{
    int index = -1;
    for (int i = 0; index < 0 && i < scene->chain_count; i++)
        index = index_of(scene, &scene->slots, panel, (scene->current + i) % scene->chain_count);
    return index;
}

bool slots_show(Scene *scene, const PanelType *panel, Error *error)
{
    if (index_of(scene, &scene->slots, panel, scene->current) < 0 &&
        !slots_add(&scene->slots, scene, (Slot){panel, scene->current, 0}, false, error))
        return false;
    slots_focus(scene, index_of(scene, &scene->slots, panel, scene->current));
    return true;
}

bool slots_hide(Scene *scene, const PanelType *panel, Error *error)
{
    if (slots_find(scene, panel) < 0)
        return error_refuse(error, "no %s panel is on show", panel->name);
    if (scene_focused_panel(scene) == panel)
        scene->zoomed = false;
    for (int index; (index = slots_find(scene, panel)) >= 0;)
        slots_remove(scene, index);
    slots_refresh(scene);
    return true;
}

void slots_insert_chain(Scene *scene, int index, int copy_of)
{
    Slots *slots = &scene->slots;
    for (int i = 0; i < slots->count; i++)
        slots->slot[i].chain += slots->slot[i].chain >= index;
    for (int i = slots->count - 1; slots->usual_count == 0 && i >= 0; i--) {
        const Slot slot = slots->slot[i];
        if (slot.chain != copy_of || slot.panel->whole_race || slots->count == MAX_SLOTS)
            continue;
        int at = i + 1;
        while (at < slots->count && slots->slot[at].panel == slot.panel &&
               slots->slot[at].chain < index)
            at++;
        memmove(&slots->slot[at + 1], &slots->slot[at],
                (size_t)(slots->count++ - at) * sizeof slot);
        slots->slot[at] = (Slot){slot.panel, index, slot.view};
        scene->focus += scene->focus >= at;
    }
    slots_refresh(scene);
}

void slots_drop_chain(Scene *scene, int index)
{
    Slots *slots = &scene->slots;
    int usual_count = slots->usual_count;
    const bool usual = usual_count > 0;
    for (int i = slots->count - 1; i >= 0; i--) {
        Slot *slot = &slots->slot[i];
        if (slot->chain != index) {
            slot->chain -= slot->chain > index;
        } else if (slot->panel->whole_race) {
            slot->chain = scene->current;
        } else {
            usual_count -= i < usual_count;
            slots_remove(scene, i);
        }
    }
    slots->usual_count = int_max(usual, usual_count);
    slots_refresh(scene);
}
