/* Large digits, from a font five dots tall. */
#include "tile.h"

#include <math.h>
#include <string.h>

enum { FONT_ROWS = 5 };

static const char characters[] = "0123456789.,%e-<>";
static const char *const font[FONT_ROWS] = {
    "###|## |###|###|# #|###|###|###|###|###| |  |#   #|    |   |  #|#  |",
    "# #| # |  #|  #|# #|#  |#  |  #|# #|# #| |  |   # | ## |   | # | # |",
    "# #| # |###|###|###|###|###|  #|###|###| |  |  #  |####|###|#  |  #|",
    "# #| # |#  |  #|  #|  #|# #|  #|# #|  #| | #| #   |#   |   | # | # |",
    "###|###|###|###|  #|###|###|  #|###|###|#|# |#   #| ###|   |  #|#  |",
};

typedef struct {
    size_t first, width;
} Letter;

static Letter letter_of(char character)
{
    Letter letter = {0, strcspn(font[0], "|")};
    for (const char *known = characters; *known != character; known++) {
        letter.first += letter.width + 1;
        letter.width = strcspn(font[0] + letter.first, "|");
    }
    return letter;
}

/* In dots; 0 if the font lacks a character. */
static double text_width(const char *text)
{
    if (text[strspn(text, characters)])
        return 0;
    double width = -1;
    for (; *text; text++)
        width += letter_of(*text).width + 1;
    return width;
}

void grid_large_text(Canvas *canvas, Box box, const char *text, Ink ink)
{
    const double width = text_width(text);
    double size = floor(fmin(box.width / width, CELL_ASPECT * box.height / FONT_ROWS));
    if (canvas->is.ascii)
        size -= fmod(size, CELL_ASPECT); /* it has no half blocks */
    if (width <= 0 || size < 1) {
        canvas_text(canvas, (Spot){box.x + box.width / 2, floor(box.y + box.height / 2)}, ink,
                    TEXT_BOLD | TEXT_CENTRE, "%s", text);
        return;
    }
    const double tall = size / CELL_ASPECT;
    const double top = box.y + floor((box.height - FONT_ROWS * tall) / 2);
    double left = box.x + floor((box.width - width * size) / 2);
    for (; *text; text++) {
        const Letter letter = letter_of(*text);
        for (int row = 0; row < FONT_ROWS; row++)
            for (size_t column = 0; column < letter.width; column++)
                if (font[row][letter.first + column] == '#')
                    canvas_fill(canvas, (Box){left + column * size, top + row * tall, size, tall},
                                ink);
        left += (letter.width + 1) * size;
    }
}
