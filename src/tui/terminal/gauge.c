#include "metastab/tui/survey.h"

#include "metastab/base/numbers.h"
#include "metastab/tui/image_codes.h"

#define CURSOR_GOES_RIGHT "\033[?8452h"
#define CURSOR_GOES_BELOW "\033[?8452l"

/* Each enters one more cell if a cell is a pixel less again, and none passes half of the window. */
static void draw_rulers(Rulers *rulers, int most, int cells, bool upright)
{
    static const uint8_t black[MOST_IMAGE_SIDE];
    const int spanned = int_min(cells / 2, MOST_IMAGE_SIDE / (most + 1));
    for (int i = 0; i < RULERS; i++) {
        const int length = rulers->length[i] = i ? spanned * int_max(most - i, 0) + 1 : 1;
        fputs("\033[H", stdout);
        sixel_write(stdout,
                    (Image){upright ? 1 : length, upright ? length : 1, black, 1, &(Rgb){0}});
        fputs(ASK_POSITION, stdout);
    }
}

void gauge_draw(Gauge *gauge, CellSize most, int columns, int rows)
{
    gauge->readings = 0;
    draw_rulers(&gauge->down, most.height, rows, true);
    fputs(CURSOR_GOES_RIGHT, stdout);
    draw_rulers(&gauge->across, most.width, columns, false);
    fputs(CURSOR_GOES_BELOW, stdout);
}

void gauge_read(Gauge *gauge, int column, int row)
{
    if (gauge->readings < RULERS)
        gauge->down.reach[gauge->readings++] = row;
    else if (gauge->readings < RULER_READINGS)
        gauge->across.reach[gauge->readings++ - RULERS] = column;
}

static int largest_fit(const Rulers *rulers, int most)
{
    for (int size = most; 2 * size > most; size--) {
        bool fits = true;
        for (int i = 1; i < RULERS; i++)
            fits &= rulers->reach[i] - rulers->reach[0] == (rulers->length[i] - 1) / size;
        if (fits)
            return size;
    }
    return most;
}

CellSize gauge_cell(const Gauge *gauge, CellSize most)
{
    return (CellSize){largest_fit(&gauge->across, most.width),
                      largest_fit(&gauge->down, most.height)};
}
