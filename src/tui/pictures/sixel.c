/* A sixel is a character for six pixels, one above another, of one colour. A band of six rows is
 * gone over once for each colour in it. */
#include "metastab/base/numbers.h"
#include "metastab/tui/image_codes.h"

#include <string.h>

enum { BAND_ROWS = 6, EMPTY_SIXEL = '?', NO_RUN = 0 };

/* A sixel that repeats. */
typedef struct {
    uint16_t x, length, next;
    uint8_t bits;
} SixelRun;

/* The runs of each colour are a list from left to right. */
typedef struct {
    int run_count, colour_count;
    uint8_t colour[MAX_SWATCHES];
    uint16_t first[MAX_SWATCHES], last[MAX_SWATCHES];
    SixelRun run[1 + BAND_ROWS * MOST_IMAGE_SIDE];
} Band;

static void add_run(Band *band, uint8_t colour, SixelRun run)
{
    SixelRun *last = &band->run[band->last[colour]];
    if (band->last[colour] == NO_RUN) {
        band->colour[band->colour_count++] = colour;
        band->first[colour] = (uint16_t)(band->run_count + 1);
    } else if (last->bits == run.bits && last->x + last->length == run.x) {
        last->length += run.length;
        return;
    } else {
        last->next = (uint16_t)(band->run_count + 1);
    }
    band->run[++band->run_count] = run;
    band->last[colour] = (uint16_t)band->run_count;
}

/* Past the last column from x on that is the same as x's. */
static int run_end(const uint8_t *top, int width, int rows, int x)
{
    enum { STRIDE = sizeof(uint64_t) };
    for (uint64_t differences = 0; !differences && x + STRIDE < width;
         x += differences ? 0 : STRIDE)
        for (const uint8_t *row = top; row < top + rows * width; row += width) {
            uint64_t here, next;
            memcpy(&here, row + x, STRIDE);
            memcpy(&next, row + x + 1, STRIDE);
            differences |= here ^ next;
        }
    for (x++; x < width; x++)
        for (const uint8_t *row = top; row < top + rows * width; row += width)
            if (row[x] != row[x - 1])
                return x;
    return width;
}

static void gather(Band *band, const uint8_t *top, int width, int rows)
{
    band->run_count = band->colour_count = 0;
    memset(band->last, NO_RUN, sizeof band->last);
    for (int x = 0, end; x < width; x = end) {
        end = run_end(top, width, rows, x);
        for (unsigned left = (1U << rows) - 1; left;) {
            const uint8_t colour = top[__builtin_ctz(left) * width + x];
            unsigned bits = 0;
            for (int row = 0; row < rows; row++)
                bits |= (unsigned)(top[row * width + x] == colour) << row;
            add_run(band, colour,
                    (SixelRun){(uint16_t)x, (uint16_t)(end - x), NO_RUN, (uint8_t)bits});
            left &= ~bits;
        }
    }
}

/* fprintf here would double the time. */
static void put_number(FILE *out, int number)
{
    if (number >= 10)
        put_number(out, number / 10);
    putc_unlocked('0' + number % 10, out);
}

static void put_repeated(FILE *out, int bits, int count)
{
    if (count > 3) {
        putc_unlocked('!', out);
        put_number(out, count);
        count = 1;
    }
    while (count-- > 0)
        putc_unlocked(EMPTY_SIXEL + bits, out);
}

static void put_colour(FILE *out, int index, Rgb colour, bool *defined)
{
    putc_unlocked('#', out);
    put_number(out, index);
    if (*defined)
        return;
    *defined = true;
    fprintf(out, ";2;%u;%u;%u#%d", ((colour >> 16) * 100 + 127) / 255,
            ((colour >> 8 & 255) * 100 + 127) / 255, ((colour & 255) * 100 + 127) / 255, index);
}

void sixel_write(FILE *out, Image image)
{
    Band band;
    bool defined[MAX_SWATCHES] = {0};
    /* The 1 leaves alone what the last band does not cover, and draws over the old picture. */
    fprintf(out, "\033P0;1;0q\"1;1;%d;%d", image.width, image.height);
    for (int y = 0; y < image.height; y += BAND_ROWS) {
        gather(&band, image.pixels + y * image.width, image.width,
               int_min(BAND_ROWS, image.height - y));
        for (int i = 0; i < band.colour_count; i++) {
            const int colour = band.colour[i];
            if (i > 0 || y > 0)
                putc_unlocked(i > 0 ? '$' : '-', out);
            put_colour(out, colour, image.colours[colour], &defined[colour]);
            for (int x = 0, next = band.first[colour]; next != NO_RUN; next = band.run[next].next) {
                const SixelRun *run = &band.run[next];
                put_repeated(out, 0, run->x - x);
                put_repeated(out, run->bits, run->length);
                x = run->x + run->length;
            }
        }
    }
    fputs("\033\\", out);
}
