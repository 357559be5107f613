#include "metastab/tui/gallery.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/tui/image_codes.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* A larger window takes several turns, so a key waits no longer than it does at 1920×1080. */
    PIXELS_A_TURN = 1 << 21,
    /* Curses writes a shorter run of unchanged cells again, rather than jump over it. */
    SAFE_RUN = 16,
};
/* Drawing and sending each give way to a key after the first, unless keys have held the pictures
 * back for the second. */
static const Seconds undisturbed = 0.008, longest_neglect = 0.25;

/* It is kept at the index of its top left cell. */
typedef struct {
    uint16_t columns, rows; /* 0 where none begins */
    uint8_t turn;           /* which of its two kitty ids is shown: 1, 2, or 0 for neither */
    bool wiped;             /* the terminal may not show what was last sent */
} ImagePatch;

struct Gallery {
    Raster *raster;
    int columns, rows;
    CellSize cell;
    Glyphs code;
    Cell *cells;
    ImagePatch *patches;
    int next, unvisited; /* cells of the round that gallery_send is making */
    Seconds next_look;   /* at the keyboard */
    bool key_waits;      /* at the last look */
    Seconds last_drawn;
};

Gallery *gallery_new(void)
{
    Gallery *gallery = allocate(1, sizeof *gallery);
    gallery->raster = raster_new();
    gallery->cell = (CellSize){1, 1};
    return gallery;
}

void gallery_free(Gallery *gallery)
{
    raster_free(gallery->raster);
    free(gallery->cells);
    free(gallery->patches);
    free(gallery);
}

static int cell_count(const Gallery *gallery)
{
    return gallery->columns * gallery->rows;
}

static KittyId kitty_id(int index, int turn)
{
    return (KittyId)(2 * index + turn);
}

static void take_down(Gallery *gallery, int index)
{
    if (gallery->patches[index].turn)
        kitty_delete(stdout, kitty_id(index, gallery->patches[index].turn));
    gallery->patches[index] = (ImagePatch){0};
}

void gallery_reset(Gallery *gallery, int columns, int rows)
{
    for (int i = 0; i < cell_count(gallery); i++)
        take_down(gallery, i);
    fflush(stdout);
    free(gallery->cells);
    free(gallery->patches);
    *gallery = (Gallery){
        .raster = gallery->raster, .columns = columns, .rows = rows, .cell = gallery->cell};
    gallery->cells = allocate((size_t)cell_count(gallery), sizeof *gallery->cells);
    gallery->patches = allocate((size_t)cell_count(gallery), sizeof *gallery->patches);
}

static bool input_waits(void *context)
{
    Gallery *gallery = context;
    const Seconds now = clock_now();
    if (now < gallery->next_look)
        return false;
    gallery->next_look = now + undisturbed / 8;
    gallery->key_waits = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) != 0;
    return gallery->key_waits;
}

Canvas *gallery_canvas(Gallery *gallery, CellSize cell, GridStyle style, bool urgent)
{
    /* Patches of another size of cell are cut afresh. */
    if (cell.width != gallery->cell.width || cell.height != gallery->cell.height)
        gallery_reset(gallery, gallery->columns, gallery->rows);
    gallery->cell = cell;
    Canvas *canvas = raster_begin(gallery->raster, gallery->columns, gallery->rows, cell, style);
    const Seconds now = clock_now();
    gallery->next_look = now + undisturbed;
    gallery->key_waits = false;
    if (!urgent && now < gallery->last_drawn + longest_neglect)
        raster_watch(gallery->raster, (Interruption){input_waits, gallery});
    return canvas;
}

bool gallery_finish(Gallery *gallery)
{
    const bool whole = !gallery->key_waits;
    gallery->unvisited = whole ? cell_count(gallery) : 0;
    gallery->last_drawn = whole ? clock_now() : gallery->last_drawn;
    return whole;
}

static bool is_picture(const Cell *cell)
{
    return cell->attributes & CELL_PICTURE;
}

bool gallery_matches(const Gallery *gallery, const Cell *cells, Glyphs code)
{
    for (int i = 0; i < cell_count(gallery); i++)
        if ((is_picture(&cells[i]) || is_picture(&gallery->cells[i])) &&
            memcmp(&cells[i], &gallery->cells[i], sizeof *cells) != 0)
            return false;
    return code == gallery->code;
}

/* Patches keep within the squares of a fixed mesh, so that a pop-up changes only those it meets.
 * `uncut` is 0 except at picture cells that have no patch yet, so strnlen measures a run of them.
 */
static ImagePatch cut_patch(const Gallery *gallery, char *uncut, int index)
{
    const int stride = gallery->columns, column = index % stride, row = index / stride;
    const int across = int_max(PATCH_WIDTH / gallery->cell.width, 1);
    const int down = int_max(PATCH_HEIGHT / gallery->cell.height, 1);
    const size_t columns =
        strnlen(uncut + index, int_min(across - column % across, stride - column));
    const int most_rows = int_min(down - row % down, gallery->rows - row);
    int rows = 0;
    for (char *run = uncut + index; rows < most_rows && strnlen(run, columns) == columns;
         run += stride, rows++)
        memset(run, 0, columns);
    return (ImagePatch){.columns = (uint16_t)columns, .rows = (uint16_t)rows};
}

static void cut_patches(Gallery *gallery, const Cell *cells, Glyphs code)
{
    char *uncut = allocate((size_t)cell_count(gallery), sizeof *uncut);
    for (int i = 0; i < cell_count(gallery); i++)
        uncut[i] = is_picture(&cells[i]);
    for (int i = 0; i < cell_count(gallery); i++) {
        const ImagePatch cut = uncut[i] ? cut_patch(gallery, uncut, i) : (ImagePatch){0};
        ImagePatch *patch = &gallery->patches[i];
        if (cut.columns != patch->columns || cut.rows != patch->rows || code != gallery->code)
            take_down(gallery, i);
        *patch = (ImagePatch){cut.columns, cut.rows, patch->turn, true};
    }
    free(uncut);
}

/* Whether curses may have written over a sliver of picture, between two pieces of text. */
static bool is_crossed(const Gallery *gallery, const Cell *cells, int index)
{
    const int stride = gallery->columns, column = index % stride;
    for (int row = index / stride; row < index / stride + gallery->patches[index].rows; row++) {
        const Cell *line = cells + row * stride;
        int left = column, right = column;
        while (left > 0 && column - left < SAFE_RUN && is_picture(&line[left - 1]))
            left--;
        while (right < stride && right - left < SAFE_RUN && is_picture(&line[right]))
            right++;
        if (right - left < SAFE_RUN &&
            memcmp(line, gallery->cells + row * stride, (size_t)stride * sizeof *line) != 0)
            return true;
    }
    return false;
}

void gallery_hang(Gallery *gallery, const Cell *cells, Glyphs code)
{
    if (!gallery_matches(gallery, cells, code))
        cut_patches(gallery, cells, code);
    for (int i = 0; i < cell_count(gallery) && code == GLYPHS_SIXEL; i++)
        gallery->patches[i].wiped |= gallery->patches[i].rows && is_crossed(gallery, cells, i);
    memcpy(gallery->cells, cells, (size_t)cell_count(gallery) * sizeof *cells);
    gallery->code = code;
}

static CellBlock block_at(const Gallery *gallery, int index)
{
    const ImagePatch *patch = &gallery->patches[index];
    return (CellBlock){index % gallery->columns, index / gallery->columns, patch->columns,
                       patch->rows};
}

/* The new image goes over the old one, so nothing flickers. Kitty loses images that reuse an id at
 * once, so each patch has two. */
static void send_patch(Gallery *gallery, int index)
{
    ImagePatch *patch = &gallery->patches[index];
    const CellBlock block = block_at(gallery, index);
    const Image image = raster_take(gallery->raster, block);
    printf("\033[%d;%dH", block.row + 1, block.column + 1);
    if (gallery->code == GLYPHS_SIXEL) {
        sixel_write(stdout, image);
    } else {
        const uint8_t turn = patch->turn % 2 + 1;
        kitty_write(stdout, image, kitty_id(index, turn), block.columns, block.rows);
        if (patch->turn)
            kitty_delete(stdout, kitty_id(index, patch->turn));
        patch->turn = turn;
    }
    patch->wiped = false;
    fflush(stdout);
}

/* A round goes on from where the last one stopped, so that no patch is left out for long. */
static void move_on(Gallery *gallery)
{
    gallery->unvisited--;
    gallery->next = (gallery->next + 1) % cell_count(gallery);
}

bool gallery_has_news(Gallery *gallery)
{
    for (; gallery->unvisited > 0; move_on(gallery)) {
        const ImagePatch *patch = &gallery->patches[gallery->next];
        if (patch->rows &&
            (patch->wiped || raster_has_changed(gallery->raster, block_at(gallery, gallery->next))))
            return true;
    }
    return false;
}

int gallery_send(Gallery *gallery)
{
    if (!gallery_has_news(gallery))
        return 0;
    gallery->next_look = clock_now() + undisturbed;
    int sent = 0;
    fputs("\0337", stdout); /* curses must find its cursor where it left it */
    do {
        sent += gallery->patches[gallery->next].columns * gallery->patches[gallery->next].rows;
        send_patch(gallery, gallery->next);
        move_on(gallery);
    } while (gallery_has_news(gallery) &&
             sent * gallery->cell.width * gallery->cell.height < PIXELS_A_TURN &&
             !input_waits(gallery));
    fputs("\0338", stdout);
    return sent;
}

bool gallery_is_behind(const Gallery *gallery)
{
    return gallery->unvisited > 0;
}
