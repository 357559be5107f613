#include "metastab/base/text.h"
#include "metastab/tui/image_codes.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

enum { CHUNK_BYTES = 3072 }; /* 4,096 in base 64, the most that a sequence may hold */

/* Without a jump buffer libpng aborts at an error, and only a lack of memory can give one. */
static void write_png(FILE *out, Image image)
{
    png_color palette[MAX_SWATCHES];
    for (int i = 0; i < image.colour_count; i++)
        palette[i] = (png_color){image.colours[i] >> 16, image.colours[i] >> 8 & 255,
                                 image.colours[i] & 255};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_IHDR(png, info, (png_uint_32)image.width, (png_uint_32)image.height, 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, image.colour_count);
    png_set_check_for_invalid_index(png, false);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < image.height; y++)
        png_write_row(png, image.pixels + y * image.width);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static void put_base64(FILE *out, const uint8_t *bytes, size_t count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t first = 0; first < count; first += 3) {
        uint32_t group = 0;
        for (size_t i = first; i < first + 3; i++)
            group = group << 8 | (i < count ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(first + i <= count ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

void kitty_write(FILE *out, Image image, KittyId id, int columns, int rows)
{
    TextBuffer png;
    write_png(text_open(&png), image);
    char *bytes = text_close(&png);
    for (size_t sent = 0; sent < png.size; sent += CHUNK_BYTES) {
        const bool more = png.size - sent > CHUNK_BYTES;
        fputs("\033_G", out);
        if (sent == 0)
            fprintf(out, "a=T,f=100,i=%u,c=%d,r=%d,C=1,", id, columns, rows);
        fprintf(out, "q=2,m=%d;", more);
        put_base64(out, (const uint8_t *)bytes + sent, more ? CHUNK_BYTES : png.size - sent);
        fputs("\033\\", out);
    }
    free(bytes);
}

void kitty_delete(FILE *out, KittyId id)
{
    fprintf(out, "\033_Ga=d,d=I,i=%u,q=2\033\\", id);
}
