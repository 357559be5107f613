/* A screen over an offline service, for the tests of the panels. */
#ifndef METASTAB_TESTS_STAGE_H
#define METASTAB_TESTS_STAGE_H

#include "check.h"

#include "metastab/base/system.h"
#include "metastab/draw/grid.h"
#include "metastab/live/service.h"
#include "metastab/panel/panel.h"

typedef struct {
    Screen screen;
    Theme theme;
    Plan plan;
    LiveService *service;
    Grid *grid;
    char *text;
} Stage;

static inline void stage_run(Stage *stage, Steps work)
{
    live_run(stage->service, work);
    stage->screen.snapshot = live_snapshot(stage->service);
}

static inline void stage_submit(Stage *stage)
{
    stage->plan.revision++;
    live_submit(stage->service, &stage->plan, false);
}

/* The chains' settings are parted by |. Those of one model race, and all get their usual slots. */
static inline Stage *stage_new(const char *chains, Steps work)
{
    Stage *stage = allocate(1, sizeof *stage);
    Screen *screen = &stage->screen;
    char lines[1024], *rest = NULL;
    snprintf(lines, sizeof lines, "%s", chains);
    for (const char *line = strtok_r(lines, "|", &rest); line; line = strtok_r(NULL, "|", &rest)) {
        const int chain = stage->plan.chain_count++;
        stage->plan.chain[chain] = (ChainPlan){.spec = spec_of(line), .identity = chain + 1U};
        screen->race[chain] = stage->plan.chain[chain].race =
            stage->plan.chain[chain].spec.model.id;
        screen->spec[screen->chain_count++] = &stage->plan.chain[chain].spec;
    }
    screen->theme = &stage->theme;
    screen->speed = 1e5;
    screen->slot_count = screen_usual_slots(screen, 0, screen->slot);
    stage->grid = grid_new();
    stage->service = live_new(OFFLINE, 1);
    stage_submit(stage);
    stage_run(stage, work);
    return stage;
}

static inline void stage_free(Stage *stage)
{
    live_free(stage->service);
    grid_free(stage->grid);
    free(stage->text);
    free(stage);
}

/* Shows one panel of the first chain, and nothing else. */
static inline void stage_show(Stage *stage, const char *name, int view)
{
    Error error = {0};
    stage->screen.slot[0] = (Slot){panel_find(name, &error), 0, view};
    stage->screen.slot_count = 1;
    stage->screen.zoomed = stage->screen.bare = true;
}

/* The screen as plain text, which lasts until the next call. */
static inline const char *stage_text(Stage *stage, int columns, int rows)
{
    const GridStyle style = {&stage->theme, DEPTH_NONE, stage->screen.glyphs};
    screen_draw(grid_begin(stage->grid, columns, rows, style), &stage->screen);
    grid_finish(stage->grid);
    free(stage->text);
    size_t size = 0;
    FILE *out = open_memstream(&stage->text, &size);
    grid_print(stage->grid, out);
    fclose(out);
    return stage->text;
}

#endif
