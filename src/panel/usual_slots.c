#include "metastab/panel/panels.h"

static Slot law_slot(const Screen *screen, int chain)
{
    const Spec *spec = screen->spec[chain];
    return (Slot){spec->model.q > 2 ? &simplex_panel : &histogram_panel, chain, 0};
}

static bool has_ladder(const Screen *screen, int chain)
{
    return screen->spec[chain]->scheme->laddered;
}

static int race_slots(const Screen *screen, const int *rivals, int count, Slot *slots)
{
    const PanelType *strip = &temperature_panel;
    for (int i = 0; i < count; i++)
        if (!has_ladder(screen, rivals[i]))
            strip = &order_panel;
    for (int i = 0; i < count; i++) {
        slots[i] = law_slot(screen, rivals[i]);
        slots[count + i] = (Slot){strip, rivals[i], 0};
    }
    slots[2 * count] = (Slot){&scoreboard_panel, rivals[0], 0};
    return 2 * count + 1;
}

int screen_usual_slots(const Screen *screen, int chain, Slot slots[MAX_SLOTS])
{
    int rivals[MAX_CHAINS], count = screen_rivals(screen, chain, rivals);
    if (count > 1)
        return race_slots(screen, rivals, count, slots);
    int timed = chain;
    for (count = 0; count < screen->chain_count; count++) {
        slots[count] = law_slot(screen, count);
        if (!has_ladder(screen, timed) && has_ladder(screen, count))
            timed = count;
    }
    if (screen->story) {
        slots[count] = (Slot){&temperature_panel, count - 1, 0};
        return count + 1;
    }
    if (count == 1)
        slots[count++] = (Slot){&landscape_panel, chain, 0};
    slots[count] = (Slot){has_ladder(screen, timed) ? &temperature_panel : &order_panel, timed, 0};
    return count + 1;
}
