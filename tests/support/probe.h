/* A canvas that keeps what a panel draws on it, for the tests of what a picture shows. */
#ifndef METASTAB_TESTS_PROBE_H
#define METASTAB_TESTS_PROBE_H

#include "stage.h"

enum { PROBE_ACROSS = 480, PROBE_DOWN = 288, PROBE_LINES = 48, PROBE_POINTS = 512 };

#define PROBE_PIXELS ((Abilities){.dot = {1 / 6.0, 1 / 12.0}, .aspect = 2, .smooth = true})

typedef struct {
    int count;
    Spot spot[PROBE_POINTS];
    Ink ink;
    Stroke stroke;
} Line;

typedef struct {
    Canvas canvas;
    int across, down;
    uint8_t dot[PROBE_DOWN][PROBE_ACROSS]; /* the first map alone, and not its key */
    bool mapped;
    int line_count, disc_count;
    Line line[PROBE_LINES]; /* rules aside */
    Spot disc[PROBE_POINTS];
} Probe;

static inline void probe_shade(Canvas *canvas, Box box, Shader shader, const void *context)
{
    Probe *probe = (Probe *)canvas;
    const Spot dot = canvas->is.dot;
    if (probe->mapped)
        return;
    probe->across = (int)(canvas->bounds.width / dot.x);
    probe->down = (int)(canvas->bounds.height / dot.y);
    for (int row = 0; row < probe->down; row++)
        if (box_holds(box, (Spot){box.x, (row + 0.5) * dot.y}))
            shader(context, (Spot){dot.x / 2, (row + 0.5) * dot.y}, dot.x, probe->across,
                   probe->dot[row]);
    for (int row = 0; row < probe->down; row++)
        for (int column = 0; column < probe->across; column++)
            probe->mapped |= probe->dot[row][column] >= INK_DENSITY;
}

static inline void probe_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    Probe *probe = (Probe *)canvas;
    if (stroke >= STROKE_RULE)
        return;
    assert_true(probe->line_count < PROBE_LINES && count <= PROBE_POINTS);
    Line *line = &probe->line[probe->line_count++];
    *line = (Line){.count = count, .ink = ink, .stroke = stroke};
    memcpy(line->spot, spots, (size_t)count * sizeof *spots);
}

static inline void probe_marker(Canvas *canvas, Spot centre, Marker marker, Ink ink)
{
    (void)ink;
    Probe *probe = (Probe *)canvas;
    if (marker == MARKER_DISC && probe->disc_count < PROBE_POINTS)
        probe->disc[probe->disc_count++] = centre;
}

/* At most 80 by 24. The result lasts until the next call. */
static inline const Probe *probe_of(Stage *stage, int columns, int rows, Abilities is)
{
    static const CanvasType type = {
        .shade = probe_shade, .line = probe_line, .marker = probe_marker};
    static Probe probe;
    memset(&probe, 0, sizeof probe);
    const Box bounds = {0, 0, columns, rows};
    probe.canvas = (Canvas){&type, bounds, bounds, is};
    stage->screen.pictures = is;
    screen_draw(&probe.canvas, &stage->screen);
    return &probe;
}

/* Marks the dots that touch one, through inks from `low` to `high`. Returns the highest ink. */
static inline int probe_flood(const Probe *probe, bool *seen, int start, int low, int high)
{
    static int stack[PROBE_ACROSS * PROBE_DOWN];
    int count = 0, highest = 0;
    stack[count++] = start;
    seen[start] = true;
    while (count > 0) {
        const int at = stack[--count], x = at % probe->across, y = at / probe->across;
        highest = probe->dot[y][x] > highest ? probe->dot[y][x] : highest;
        for (int i = 0; i < 9; i++) {
            const int column = x + i % 3 - 1, row = y + i / 3 - 1;
            const int next = row * probe->across + column;
            if (column >= 0 && column < probe->across && row >= 0 && row < probe->down &&
                !seen[next] && probe->dot[row][column] >= low && probe->dot[row][column] <= high) {
                seen[next] = true;
                stack[count++] = next;
            }
        }
    }
    return highest;
}

/* The separate patches of inks from `low` to `high` that reach `peak`. */
static inline int probe_patches(const Probe *probe, int low, int high, int peak)
{
    bool *seen = allocate((size_t)probe->across * (size_t)probe->down, sizeof *seen);
    int count = 0;
    for (int y = 0; y < probe->down; y++)
        for (int x = 0; x < probe->across; x++)
            if (probe->dot[y][x] >= low && probe->dot[y][x] <= high && !seen[y * probe->across + x])
                count += probe_flood(probe, seen, y * probe->across + x, low, high) >= peak;
    free(seen);
    return count;
}

/* The most patches that one shade in the map's darker half parts, and that rise `margin` above. */
static inline int probe_peaks(const Probe *probe, int margin)
{
    int most = 0;
    for (int pass = INK_DENSITY + 1; pass < INK_DENSITY + DENSITY_SHADES / 2; pass += 2) {
        const int count =
            probe_patches(probe, pass, INK_DENSITY + DENSITY_SHADES - 1, pass + margin);
        most = count > most ? count : most;
    }
    return most;
}

#endif
