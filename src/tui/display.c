#include "display.h"

#include "metastab/panel/screen.h"
#include "metastab/tui/image_codes.h"

#include <math.h>
#include <wchar.h>

enum {
    PIXEL_FPS = 30,
    LEAST_CELL_WIDTH = 4,
    MOST_WINDOW_SIDE = 8192,
    SLOW_FRAMES_BEFORE_DOUBT = 2
};
static const Seconds slow_frame = 0.2;

bool display_open(Display *display, Error *error)
{
    *display = (Display){.code = GLYPHS_AUTO, .pictures = PLAIN_CELLS, .quickest_frame = INFINITY};
    if (!terminal_open(&display->terminal, error))
        return false;
    display->grid = grid_new();
    display->gallery = gallery_new();
    survey_init(&display->survey, display->terminal.unicode,
                display->gallery && display->terminal.depth != DEPTH_NONE);
    return true;
}

void display_enter(Display *display)
{
    Terminal *terminal = &display->terminal;
    terminal_enter(terminal);
    gallery_reset(display->gallery, terminal->columns, terminal->rows);
    survey_measure(&display->survey, (WindowSize){terminal->columns, terminal->rows,
                                                  terminal->width, terminal->height});
}

void display_leave(Display *display)
{
    if (display->terminal.active)
        gallery_reset(display->gallery, 1, 1);
    terminal_leave(&display->terminal);
    survey_abandon(&display->survey);
    display->pacer = (Pacer){0};
}

void display_close(Display *display)
{
    display_leave(display);
    terminal_close(&display->terminal);
    gallery_free(display->gallery);
    grid_free(display->grid);
}

/* Distance delays every frame alike, and a narrow link only the large ones. */
static void time_frame(Display *display, Seconds taken)
{
    if (display->pacer.in_flight == 1)
        display->quickest_frame = fmin(display->quickest_frame, taken);
    const bool slow = display->code != GLYPHS_AUTO && taken > display->quickest_frame + slow_frame;
    display->slow_frames = slow ? display->slow_frames + 1 : 0;
    if (display->slow_frames == SLOW_FRAMES_BEFORE_DOUBT) {
        display->slow_frames = 0;
        survey_doubt_link(&display->survey);
    }
}

bool display_hear(Display *display, const InputEvent *event, Seconds now)
{
    TerminalSurvey *survey = &display->survey;
    if (event->kind == INPUT_REPLY) {
        time_frame(display, now - display->pacer.waiting_since);
        pacer_reply(&display->pacer, now);
        return false;
    }
    const TerminalSurvey before = *survey;
    survey_hear(survey, event, now);
    if (survey->unicode != before.unicode)
        display_enter(display);
    return survey->unicode != before.unicode || survey->open != before.open;
}

/* Curses prints a blank for a character that the C library does not know. */
static Glyphs printable(Glyphs glyphs)
{
    if (glyphs == GLYPHS_OCTANTS && wcwidth(L'\U0001CD00') != 1)
        glyphs = GLYPHS_SEXTANTS;
    return glyphs == GLYPHS_SEXTANTS && wcwidth(L'\U0001FB00') != 1 ? GLYPHS_BLOCKS : glyphs;
}

static bool is_pixels(Glyphs glyphs)
{
    return glyphs == GLYPHS_SIXEL || glyphs == GLYPHS_KITTY;
}

static bool has_code(const Display *display, Glyphs code)
{
    const TerminalSurvey *survey = &display->survey;
    const CellSize cell = survey->cell;
    return (code == GLYPHS_KITTY ? survey->kitty : survey->sixel) && display->ground_is_known &&
           cell.width >= LEAST_CELL_WIDTH && cell.height >= cell.width &&
           cell.height <= MOST_IMAGE_SIDE &&
           cell.width * survey->window.columns <= MOST_WINDOW_SIDE &&
           cell.height * survey->window.rows <= MOST_WINDOW_SIDE;
}

/* GLYPHS_AUTO where it is cells. */
static Glyphs code_for(const Display *display, Glyphs wanted)
{
    const TerminalSurvey *survey = &display->survey;
    const Glyphs best = survey->kitty ? GLYPHS_KITTY : GLYPHS_SIXEL;
    const Glyphs code = wanted == GLYPHS_AUTO && survey->fast ? best : wanted;
    const bool silent = !display->pacer.answering && display->pacer.lapses > 0;
    return is_pixels(code) && has_code(display, code) && !silent ? code : GLYPHS_AUTO;
}

/* Of the first sixteen colours, only xterm's are known. */
static Glyphs choose_code(Display *display, const Screen *screen)
{
    display->ground_is_known = !screen->theme->terminal_colours &&
                               (display->terminal.depth >= DEPTH_256 || display->survey.is_xterm);
    display->survey.link_matters = display->ground_is_known && screen->glyphs == GLYPHS_AUTO;
    return code_for(display, screen->glyphs);
}

static GridStyle choose_style(const Display *display, const Screen *screen)
{
    const bool open = screen->glyphs == GLYPHS_AUTO || is_pixels(screen->glyphs);
    const Glyphs glyphs = printable(open ? display->survey.mosaic : screen->glyphs);
    return (GridStyle){screen->theme, display->terminal.depth,
                       display->survey.unicode ? glyphs : GLYPHS_ASCII};
}

Showing display_showing(const Display *display)
{
    const TerminalSurvey *survey = &display->survey;
    const Glyphs mosaic = survey->unicode ? printable(survey->mosaic) : GLYPHS_BLOCKS;
    const Glyphs code = code_for(display, GLYPHS_AUTO);
    return (Showing){
        .automatic = code == GLYPHS_AUTO ? mosaic : code,
        .pictures = display->pictures,
        .most_fps = display->code == GLYPHS_AUTO ? 0 : PIXEL_FPS,
        .lacks = {[GLYPHS_SEXTANTS] = mosaic == GLYPHS_BLOCKS,
                  [GLYPHS_OCTANTS] = mosaic != GLYPHS_OCTANTS,
                  [GLYPHS_SIXEL] = !has_code(display, GLYPHS_SIXEL),
                  [GLYPHS_KITTY] = !has_code(display, GLYPHS_KITTY)},
    };
}

static bool is_behind(const Display *display)
{
    return gallery_is_behind(display->gallery) && !survey_is_measuring(&display->survey);
}

Seconds display_due(const Display *display, bool stale, bool urgent)
{
    const Pacer *pacer = &display->pacer;
    const Seconds asking = display->terminal.ansi ? survey_due(&display->survey) : INFINITY;
    const Seconds unfinished = fmax(pacer_clear(pacer, false), is_behind(display) ? 0 : asking);
    return fmin(stale ? pacer_due(pacer, urgent) : INFINITY, unfinished);
}

typedef enum { PIXELS_LEFT_OUT, PIXELS_AT_LEISURE, PIXELS_AT_ONCE } Effort;

/* NULL if a key has cut it short. */
static const Cell *draw(Display *display, const Screen *screen, Effort effort)
{
    const GridStyle style = choose_style(display, screen);
    Canvas *canvas =
        grid_begin(display->grid, display->terminal.columns, display->terminal.rows, style);
    Canvas unseen = {&canvas_draws_nothing, canvas->bounds, canvas->bounds, display->pictures};
    const bool pixels = display->code != GLYPHS_AUTO, drawn = pixels && effort != PIXELS_LEFT_OUT;
    Canvas *finer = drawn ? gallery_canvas(display->gallery, display->survey.cell, style,
                                           effort == PIXELS_AT_ONCE)
                          : &unseen;
    display->pictures = pixels ? finer->is : canvas->is;
    grid_lend_pictures(display->grid, pixels ? finer : NULL);
    screen_draw(canvas, screen);
    return drawn && !gallery_finish(display->gallery) ? NULL : grid_finish(display->grid);
}

bool display_echo(Display *display, App *app)
{
    if (display->code == GLYPHS_AUTO || survey_is_measuring(&display->survey))
        return false;
    const Screen *screen = app_screen(app);
    if (choose_code(display, screen) != display->code)
        return false;
    const Cell *cells = draw(display, screen, PIXELS_LEFT_OUT);
    if (!gallery_matches(display->gallery, cells, display->code))
        return false;
    if (terminal_stage(&display->terminal, cells)) {
        terminal_begin_frame(&display->terminal);
        terminal_send_text(&display->terminal, false);
        gallery_hang(display->gallery, cells, display->code);
        terminal_end_frame(&display->terminal, false);
    }
    return true;
}

bool display_paint(Display *display, App *app, bool urgent, Seconds now)
{
    Terminal *terminal = &display->terminal;
    TerminalSurvey *survey = &display->survey;
    const Question question = terminal->ansi ? survey_next(survey, now) : ASK_NOTHING;
    const bool measuring = survey_is_measuring(survey);
    const Cell *cells = NULL;
    int changed = 0;
    if (urgent || !is_behind(display)) {
        const Screen *screen = app_screen(app);
        display->code = choose_code(display, screen);
        cells = draw(display, screen,
                     measuring ? PIXELS_LEFT_OUT
                     : urgent  ? PIXELS_AT_ONCE
                               : PIXELS_AT_LEISURE);
        if (!cells)
            return false;
        changed = terminal_stage(terminal, cells) +
                  !gallery_matches(display->gallery, cells, display->code);
    }
    if (display->code != GLYPHS_AUTO || (question == ASK_SIZE && survey->sixel))
        terminal_expect_pictures(terminal, display->code);
    /* A terminal may hold back the answers to what is asked within a frame. */
    if (question == ASK_LINK)
        survey_ask(survey, question);
    const bool asking = question != ASK_NOTHING;
    const bool sending = changed || asking || (!measuring && gallery_has_news(display->gallery));
    if (sending) {
        terminal_begin_frame(terminal);
        const bool marked = asking && question != ASK_LINK && survey_ask(survey, question);
        terminal_send_text(terminal, marked);
        if (cells)
            gallery_hang(display->gallery, cells, display->code);
        changed += measuring ? 0 : gallery_send(display->gallery);
    }
    const bool probe = pacer_send(&display->pacer, changed + (asking ? CELLS_IN_FLIGHT + 1 : 0),
                                  app_fps(app), now);
    if (sending)
        terminal_end_frame(terminal, probe || asking);
    return cells != NULL;
}
