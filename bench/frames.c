/* The time to draw each panel, and the time from a change of settings to a running chain. */
#include "metastab/app/app.h"
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/draw/grid.h"
#include "metastab/panel/panel.h"
#include "metastab/panel/screen.h"
#include "metastab/tui/image_codes.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static App *open_scene(const char *commands)
{
    Error error;
    const Settings settings = {"potts"};
    App *app = app_new(&(AppOptions){.settings = &settings, .offline = true, .threads = 1}, &error);
    if (!app || !app_command(app, commands, &error)) {
        fprintf(stderr, "%s: %s\n", commands, error.message);
        exit(EXIT_FAILURE);
    }
    return app;
}

static double frame_milliseconds(App *app, int columns, int rows)
{
    app_resize(app, columns, rows);
    const Screen *screen = app_screen(app);
    Grid *grid = grid_new();
    Seconds best = INFINITY;
    for (int i = 0; i < 20; i++) {
        const Seconds start = clock_now();
        screen_draw(
            grid_begin(grid, columns, rows, (GridStyle){screen->theme, DEPTH_256, screen->glyphs}),
            screen);
        grid_finish(grid);
        best = fmin(best, clock_now() - start);
    }
    grid_free(grid);
    return 1e3 * best;
}

/* At 1920x1080, with every pixel of the panel encoded, as after a zoom. */
static double pixel_milliseconds(App *app, int columns, int rows, Glyphs code)
{
    const CellSize cell = {1920 / columns, 1080 / rows};
    const int across = PATCH_WIDTH / cell.width, down = PATCH_HEIGHT / cell.height;
    app_resize(app, columns, rows);
    const Screen *screen = app_screen(app);
    const GridStyle style = {screen->theme, DEPTH_DIRECT, GLYPHS_BLOCKS};
    Grid *grid = grid_new();
    Raster *raster = raster_new();
    FILE *out = fopen("/dev/null", "w");
    double taken[21];
    for (int i = 0; out && i < LENGTH(taken); i++) {
        const Seconds start = clock_now();
        Canvas *canvas = grid_begin(grid, columns, rows, style);
        grid_lend_pictures(grid, raster_begin(raster, columns, rows, cell, style));
        screen_draw(canvas, screen);
        grid_finish(grid);
        for (int row = 2; row < rows - 2; row += down)
            for (int column = 1; column < columns - 1; column += across) {
                const CellBlock block = {column, row, int_min(across, columns - 1 - column),
                                         int_min(down, rows - 2 - row)};
                if (code == GLYPHS_SIXEL)
                    sixel_write(out, raster_take(raster, block));
                else
                    kitty_write(out, raster_take(raster, block), 1, block.columns, block.rows);
            }
        taken[i] = 1e3 * (clock_now() - start);
    }
    raster_free(raster);
    grid_free(grid);
    return out && fclose(out) == 0 ? gsl_stats_median(taken, 1, LENGTH(taken)) : NAN;
}

static void time_panels(void)
{
    static const char *const scenes[] = {"n = 120; walkers = 256; scheme = swapping",
                                         "model = mixture; walkers = 256"};
    printf("%-20s %9s %9s %9s %9s %9s %9s %9s   goal 12 in pixels\n", "ms a frame, zoomed", "80x24",
           "200x50", "400x100", "sixel 80", "kitty 80", "sixel 213", "kitty 213");
    for (int i = 0; i < panel_type_count; i++)
        for (int scene = 0; scene < LENGTH(scenes); scene++) {
            App *app = open_scene(scenes[scene]);
            char line[80];
            Error error;
            snprintf(line, sizeof line, "panels %s; zoom", panel_types[i]->name);
            const bool suits = panel_suits(panel_types[i], 0, app_screen(app)->spec[0]) &&
                               app_command(app, line, &error);
            if (suits) {
                app_run(app, 20000);
                printf("%-12s %-7s %9.2f", panel_types[i]->name, scene ? "mixture" : "Potts",
                       frame_milliseconds(app, 80, 24));
                printf(" %9.2f", frame_milliseconds(app, 200, 50));
                printf(" %9.2f", frame_milliseconds(app, 400, 100));
                for (int k = 0; k < 4; k++)
                    printf(" %9.2f", pixel_milliseconds(app, k < 2 ? 80 : 213, k < 2 ? 24 : 54,
                                                        k % 2 ? GLYPHS_KITTY : GLYPHS_SIXEL));
                putchar('\n');
            }
            app_free(app);
        }
}

static void time_changes(void)
{
    static const char *const scenes[] = {"n = 300", "n = 10000", "n = 100000", "q = 10; n = 10000",
                                         "model = mixture"};
    static const char *const changes[] = {"beta = 2.8", "ladder = quadratic",
                                          "dampening = entropy"};
    printf("\n%-20s %9s %9s %9s   ms to run again, 32 levels; goal 100 at n = 10000\n", "", "beta",
           "ladder", "dampening");
    for (int scene = 0; scene < LENGTH(scenes); scene++) {
        char line[80];
        snprintf(line, sizeof line, "%s; scheme = tempering; levels = 32", scenes[scene]);
        App *app = open_scene(line);
        app_run(app, 1);
        printf("%-20s", scenes[scene]);
        for (int change = 0; change < LENGTH(changes); change++) {
            Error error;
            const Seconds start = clock_now();
            const bool changed = app_command(app, changes[change], &error);
            app_run(app, 0);
            printf(" %9.1f", changed ? 1e3 * (clock_now() - start) : NAN);
        }
        putchar('\n');
        app_free(app);
    }
}

int main(void)
{
    time_panels();
    time_changes();
    return 0;
}
