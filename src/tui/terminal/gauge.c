#include "metastab/tui/survey.h"

#include "metastab/base/numbers.h"
#include "metastab/tui/image_codes.h"

/* Each enters one more cell if a cell is a pixel less again, and none passes half of the window. */
void gauge_draw(Gauge *gauge, int most, int cells, bool upright)
{
    static const uint8_t black[MOST_IMAGE_SIDE];
    const int spanned = int_min(cells / 2, MOST_IMAGE_SIDE / (most + 1));
    for (int i = 0; i < RULERS; i++) {
        const int length = gauge->length[i] = i ? spanned * int_max(most - i, 0) + 1 : 1;
        fputs("\033[H", stdout);
        sixel_write(stdout,
                    (Image){upright ? 1 : length, upright ? length : 1, black, 1, &(Rgb){0}});
        fputs(ASK_POSITION, stdout);
    }
}

int gauge_side(const Gauge *gauge, int most)
{
    for (int size = most; 2 * size > most; size--) {
        bool fits = true;
        for (int i = 1; i < RULERS; i++)
            fits &= gauge->reach[i] - gauge->reach[0] == (gauge->length[i] - 1) / size;
        if (fits)
            return size;
    }
    return most;
}
