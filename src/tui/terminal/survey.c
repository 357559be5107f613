#include "metastab/tui/survey.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/tui/image_codes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ASK_POSITION "\033[6n"
#define ASK_NAME "\033[>q"
#define ASK_VERSION "\033[>c"
#define ASK_ATTRIBUTES "\033[c"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
#define ASK_KITTY "\033_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define CURSOR_GOES_RIGHT "\033[?8452h"
#define CURSOR_GOES_BELOW "\033[?8452l"

enum { NO_VERSION = 1 << 30, FILLER_BYTES = 24000, MOST_LINK_TRIES = 6 };
static const double least_bytes_a_second = 3e6; /* 30 frames of 100 kB */
static const Seconds link_pause = 0.15, most_link_time = 0.3, answer_patience = 2;
static const double most_link_share = 0.2; /* of the time, for the filler */

/* One of each kind whose width Unicode leaves open. East Asian terminals give them two columns. */
static const char *const ambiguous_symbols[] = {"─", "▄", "●", "→", "β"};

/* Versions are 10,000 × major + 100 × minor + patch, or a date. */
static const struct {
    const char *name;
    int sextants, octants; /* the versions from which it draws them itself */
    bool sixel, kitty;     /* whether to believe it if it claims them */
} known_terminals[] = {
    {"kitty", 2000, 4000, true, true},
    {"ghostty", 0, 0, true, true},
    {"foot", 10900, 12000, true, true},
    {"WezTerm", 0, 20240204, true, true},
    {"VTE", 6200, 7800, true, true},
    {"Konsole", 0, NO_VERSION, false, true},        /* a sixel erases the text near it */
    {"xterm.js", 0, NO_VERSION, true, false},       /* it has only a part of kitty's protocol */
    {"tmux", NO_VERSION, NO_VERSION, false, false}, /* these claim sixel whatever is outside them */
    {"Zellij", NO_VERSION, NO_VERSION, false, false},
};

static bool begins(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

void survey_init(TerminalSurvey *survey, bool unicode, bool pictures)
{
    const char *name = getenv("TERM");
    *survey = (TerminalSurvey){
        .wanted = {[ASK_IDENTITY] = true},
        .open = ASK_NOTHING,
        .unicode = unicode,
        .mosaic = GLYPHS_BLOCKS,
        .may_sixel = pictures && !(name && (begins(name, "tmux") || begins(name, "screen"))),
    };
    survey->may_kitty = survey->may_sixel;
}

void survey_measure(TerminalSurvey *survey, WindowSize window)
{
    if (clock_now() > survey->asked + answer_patience)
        survey_abandon(survey);
    survey->window = window;
    survey->wanted[ASK_SIZE] = true;
    if (!survey->fast && !survey->hopeless)
        survey_doubt_link(survey);
}

void survey_abandon(TerminalSurvey *survey)
{
    if (survey->open != ASK_NOTHING)
        survey->wanted[survey->open] = true;
    survey->open = ASK_NOTHING;
}

void survey_doubt_link(TerminalSurvey *survey)
{
    if (survey->wanted[ASK_LINK] || survey->open == ASK_LINK)
        return;
    survey->wanted[ASK_LINK] = true;
    survey->link_tries = 0;
    survey->link_spent = 0;
}

static Question first_wanted(const TerminalSurvey *survey)
{
    const bool worth[] = {
        [ASK_IDENTITY] = true,
        [ASK_CODES] = survey->sixel || (survey->named && survey->may_kitty),
        [ASK_SIZE] = survey->sixel || survey->kitty,
        [ASK_LINK] = (survey->sixel || survey->kitty) && survey->link_matters,
    };
    Question question = survey->open == ASK_NOTHING ? ASK_IDENTITY : ASK_NOTHING;
    while (question < ASK_NOTHING && !(survey->wanted[question] && worth[question]))
        question++;
    return question;
}

Seconds survey_due(const TerminalSurvey *survey)
{
    const Question question = first_wanted(survey);
    return question == ASK_NOTHING ? INFINITY : question == ASK_LINK ? survey->link_due : 0;
}

Question survey_next(const TerminalSurvey *survey, Seconds now)
{
    return now >= survey_due(survey) ? first_wanted(survey) : ASK_NOTHING;
}

bool survey_is_measuring(const TerminalSurvey *survey)
{
    return survey->wanted[ASK_SIZE] || survey->open == ASK_SIZE;
}

/* `most` is the window's side over its `cells`. Each ruler enters one more cell if a cell is a
 * pixel less again, and none passes half of the window. */
static void gauge_draw(Gauge *gauge, int most, int cells, bool upright)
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

static bool ask_size(TerminalSurvey *survey)
{
    const WindowSize window = survey->window;
    survey->cell = (CellSize){window.width / window.columns, window.height / window.rows};
    fputs(ASK_CELL_SIZE, stdout);
    if (survey->tells_size || !survey->sixel)
        return false;
    gauge_draw(&survey->down, survey->cell.height, window.rows, true);
    fputs(CURSOR_GOES_RIGHT, stdout);
    gauge_draw(&survey->across, survey->cell.width, window.columns, false);
    fputs(CURSOR_GOES_BELOW, stdout);
    survey->cursor_reports = 2 * RULERS;
    return true;
}

static void ask_identity(TerminalSurvey *survey)
{
    for (int i = 0; i < LENGTH(ambiguous_symbols) && survey->unicode && survey->window.columns > 2;
         i++) {
        printf("\033[H%s" ASK_POSITION, ambiguous_symbols[i]);
        survey->cursor_reports++;
    }
    fputs(ASK_VERSION ASK_NAME ASK_CELL_SIZE, stdout);
}

/* The time between the two answers is that which the filler takes, whatever the distance. */
static void ask_link(TerminalSurvey *survey)
{
    static const char filler[FILLER_BYTES];
    fputs(ASK_ATTRIBUTES, stdout);
    fflush(stdout);
    const Seconds begun = clock_now();
    fwrite(filler, 1, sizeof filler, stdout);
    fflush(stdout);
    survey->link_blocked = clock_now() - begun; /* the first answer goes unread for so long */
    survey->link_begun = NAN;
}

bool survey_ask(TerminalSurvey *survey, Question question)
{
    bool marked = question == ASK_IDENTITY;
    survey->wanted[question] = false;
    survey->open = question;
    survey->asked = clock_now();
    survey->cursor_reports = 0;
    if (question == ASK_IDENTITY)
        ask_identity(survey);
    else if (question == ASK_SIZE)
        marked = ask_size(survey);
    else if (question == ASK_LINK)
        ask_link(survey);
    else /* A terminal that has no name may print the kitty query. */
        printf("%s%s", survey->sixel ? ASK_SIXEL_COLOURS : "",
               survey->named && survey->may_kitty ? ASK_KITTY : "");
    fputs(ASK_ATTRIBUTES, stdout);
    fflush(stdout);
    return marked;
}

static void recognise(TerminalSurvey *survey, const char *name, int version)
{
    for (int i = 0; i < LENGTH(known_terminals); i++) {
        if (!begins(name, known_terminals[i].name))
            continue;
        survey->mosaic = version >= known_terminals[i].octants    ? GLYPHS_OCTANTS
                         : version >= known_terminals[i].sextants ? GLYPHS_SEXTANTS
                                                                  : GLYPHS_BLOCKS;
        survey->may_sixel &= known_terminals[i].sixel;
        survey->may_kitty &= known_terminals[i].kitty;
    }
}

/* As in "kitty(0.26.5)", "VTE(7800)" or "WezTerm 20240203-110809". */
static void hear_name(TerminalSurvey *survey, const char *name)
{
    int major = 0, minor = 0, patch = 0;
    const int parts =
        sscanf(name + strcspn(name, "0123456789"), "%8d.%3d.%3d", &major, &minor, &patch);
    survey->named = true;
    survey->is_xterm = begins(name, "XTerm(");
    recognise(survey, name, parts > 1 ? 10000 * (major % 10000) + 100 * minor + patch : major);
}

/* The largest side up to `most` that fits all the readings, or else `most`. */
static int gauge_side(const Gauge *gauge, int most)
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

/* F3 with a modifier looks like a report of the cursor, so only as many count as were asked for. */
static void hear_cursor(TerminalSurvey *survey, int column, int row)
{
    if (survey->cursor_reports == 0)
        return;
    const int reading = 2 * RULERS - survey->cursor_reports--;
    if (survey->open == ASK_IDENTITY) {
        survey->unicode &= column <= 1;
        return;
    }
    if (reading < RULERS)
        survey->down.reach[reading] = row;
    else
        survey->across.reach[reading - RULERS] = column;
    if (survey->cursor_reports == 0 && !survey->tells_size)
        survey->cell = (CellSize){gauge_side(&survey->across, survey->cell.width),
                                  gauge_side(&survey->down, survey->cell.height)};
}

/* A terminal that is busy for a moment looks like a slow link, so it gets more tries. */
static void judge_link(TerminalSurvey *survey, Seconds now)
{
    const Seconds taken = now - survey->link_begun + survey->link_blocked;
    const bool passed = taken * least_bytes_a_second <= FILLER_BYTES;
    survey->link_spent += taken;
    survey->link_tries++;
    survey->wanted[ASK_LINK] =
        !passed && (survey->link_tries < 2 ||
                    (survey->link_tries < MOST_LINK_TRIES && survey->link_spent < most_link_time));
    survey->link_due = now + link_pause * survey->link_tries + taken / most_link_share;
    survey->hopeless = !survey->wanted[ASK_LINK] && taken > most_link_time;
    survey->fast = passed || (survey->fast && survey->link_tries < 2);
}

static void hear_attributes(TerminalSurvey *survey, const char *list, Seconds now)
{
    if (survey->open == ASK_LINK && isnan(survey->link_begun)) {
        survey->link_begun = now;
        return;
    }
    if (survey->open == ASK_LINK)
        judge_link(survey, now);
    if (survey->open == ASK_IDENTITY) {
        survey->sixel = survey->may_sixel && (strstr(list, ";4;") || strstr(list, ";4c"));
        survey->wanted[ASK_CODES] = true;
    }
    survey->open = ASK_NOTHING;
    survey->cursor_reports = 0;
}

void survey_hear(TerminalSurvey *survey, const InputEvent *event, Seconds now)
{
    if (event->kind == INPUT_CURSOR) {
        hear_cursor(survey, event->column, event->row);
        return;
    }
    const char *report = event->text, final = report[strlen(report) - 1];
    int first = 0, second = 0;
    if (begins(report, "P>|")) {
        hear_name(survey, report + strlen("P>|"));
    } else if (begins(report, "_G")) {
        survey->kitty |= survey->open == ASK_CODES && strstr(report, ";OK");
    } else if (final == 't' && sscanf(report, "[6;%4d;%4d", &first, &second) == 2 && first > 0 &&
               second > 0) {
        survey->cell = (CellSize){second, first};
        survey->tells_size = true;
    } else if (final == 'S' && sscanf(report, "[?1;0;%5d", &first) == 1) {
        survey->sixel &= first >= MAX_SWATCHES;
    } else if (final == 'c' && sscanf(report, "[>%2d;%5d;1c", &first, &second) == 2) {
        /* Before it had a name, VTE was the only VT525 with a version of four digits. */
        if (first == 65 && second >= 1000)
            recognise(survey, "VTE", second);
    } else if (final == 'c' && begins(report, "[?")) {
        hear_attributes(survey, report, now);
    }
}
