#include "decoders.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { REGISTERS = 256 };

static int take_number(const char **text)
{
    return (int)strtol(*text + 1, (char **)text, 10);
}

static Decoded malformed(Decoded image)
{
    free(image.pixels);
    return (Decoded){0};
}

static bool paint_sixel(Decoded *image, int x, int top, int bits, Rgb colour)
{
    for (int y = top; bits; y++, bits >>= 1) {
        if (bits & 1 && (x >= image->width || y >= image->height))
            return false;
        if (bits & 1)
            image->pixels[y * image->width + x] = colour;
    }
    return true;
}

Decoded decode_sixel(const char *text)
{
    static const char start[] = "0;1;0q\"1;1";
    if (strncmp(text, start, strlen(start)) != 0)
        return (Decoded){0};
    text += strlen(start);
    Decoded image = {.width = take_number(&text)};
    image.height = take_number(&text);
    image.pixels = allocate((size_t)image.width * image.height, sizeof(Rgb));
    Rgb registers[REGISTERS];
    for (int i = 0; i < image.width * image.height; i++)
        image.pixels[i] = UNPAINTED;
    for (int i = 0; i < REGISTERS; i++)
        registers[i] = UNPAINTED;
    for (int x = 0, top = 0, chosen = 0; *text;) {
        if (*text == '#') {
            chosen = take_number(&text) % REGISTERS;
            if (*text != ';' || take_number(&text) != 2)
                continue;
            registers[chosen] = 0;
            for (int channel = 0; channel < 3; channel++)
                registers[chosen] =
                    registers[chosen] << 8 | (Rgb)(take_number(&text) * 255 + 50) / 100;
        } else if (*text == '$' || *text == '-') {
            top += 6 * (*text++ == '-');
            x = 0;
        } else {
            for (int count = *text == '!' ? take_number(&text) : 1; count > 0; count--)
                if (*text < '?' || !paint_sixel(&image, x++, top, *text - '?', registers[chosen]))
                    return malformed(image);
            text++;
        }
    }
    return image;
}

static int base64_digit(char c)
{
    return c >= 'a'   ? c - 'a' + 26
           : c >= 'A' ? c - 'A'
           : c >= '0' ? c - '0' + 52
           : c == '+' ? 62
                      : 63;
}

Decoded decode_base64_png(const char *text)
{
    uint8_t *bytes = allocate(strlen(text) + 1, 1);
    size_t count = 0;
    const bool padded = strlen(text) % 4 == 0;
    for (unsigned held = 0, bits = 0; *text && *text != '='; text++) {
        held = held << 6 | (unsigned)base64_digit(*text);
        if ((bits += 6) >= 8)
            bytes[count++] = (uint8_t)(held >> (bits -= 8));
    }
    png_image png = {.version = PNG_IMAGE_VERSION};
    Decoded image = {0};
    if (padded && png_image_begin_read_from_memory(&png, bytes, count)) {
        png.format = PNG_FORMAT_RGB;
        image = (Decoded){(int)png.width, (int)png.height,
                          allocate((size_t)png.width * png.height, sizeof(Rgb))};
        uint8_t *channels = allocate(PNG_IMAGE_SIZE(png), 1);
        if (!png_image_finish_read(&png, NULL, channels, 0, NULL))
            image = malformed(image);
        for (int i = 0; i < image.width * image.height; i++)
            image.pixels[i] =
                (Rgb)(channels[3 * i] << 16 | channels[3 * i + 1] << 8 | channels[3 * i + 2]);
        free(channels);
    }
    free(bytes);
    return image;
}

int rgb_difference(Rgb a, Rgb b)
{
    int most = 0;
    for (int shift = 0; shift <= 24 && a != b; shift += 8)
        most = int_max(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255))
                                 << (shift == 24 ? 8 : 0));
    return most;
}
