#include "metastab/tui/tui.h"

#include "display.h"
#include "metastab/base/system.h"
#include "metastab/tui/guard.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 4096 };
static const Seconds longest_wait = 3600, answer_patience = 1;

typedef struct {
    App *app;
    Display display;
    InputParser input;
    bool stale;  /* the terminal does not show the app's screen */
    bool urgent; /* and the user is waiting for it */
    int ending;  /* a signal, or 0 */
} EventLoop;

static void take_screen(EventLoop *loop)
{
    display_enter(&loop->display);
    app_resize(loop->app, loop->display.terminal.columns, loop->display.terminal.rows);
    loop->stale = loop->urgent = true;
}

static void receive(void *context, const InputEvent *event)
{
    EventLoop *loop = context;
    if (event->kind == INPUT_REPLY) {
        guard_note_reply();
        loop->input.answers_until = 0;
    }
    if (app_quitting(loop->app))
        return;
    if (event->kind >= INPUT_REPLY) {
        if (display_hear(&loop->display, event, clock_now()))
            loop->stale = loop->urgent = true;
        return;
    }
    loop->urgent = true;
    if (event->kind == INPUT_MOUSE)
        app_mouse(loop->app, event->mouse);
    else if (event->kind == INPUT_PASTE)
        app_paste(loop->app, event->text);
    else if (strcmp(event->text, "C-l") == 0)
        take_screen(loop);
    else
        app_key(loop->app, event->text);
}

static void read_input(EventLoop *loop)
{
    char bytes[READ_BYTES];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        input_feed(&loop->input, bytes, count, clock_now());
    else if (count == 0 || (errno != EINTR && errno != EAGAIN && !guard_in_background()))
        loop->ending = SIGHUP;
}

static void follow_news(EventLoop *loop)
{
    News news = guard_news();
    if (!news.ending && !loop->ending && (news.stopped || guard_in_background())) {
        /* The job may be killed before it comes back, so the scene is stored now. */
        app_save_resume(loop->app, &(Error){0});
        display_leave(&loop->display);
        if (!guard_step_aside(news.stopped))
            loop->ending = SIGHUP;
        news = guard_news();
        news.continued = true;
    }
    if (news.ending)
        loop->ending = news.ending;
    else if (!loop->ending && (news.resized || news.continued))
        take_screen(loop);
}

static int milliseconds_to_wait(const EventLoop *loop)
{
    Seconds due = fmin(app_deadline(loop->app), input_deadline(&loop->input));
    due = fmin(due, display_due(&loop->display, loop->stale, loop->urgent));
    if (due == INFINITY)
        return -1;
    return (int)ceil(1000 * fmin(fmax(due - clock_now(), 0), longest_wait));
}

static void wait_for_events(EventLoop *loop)
{
    enum { KEYBOARD, SIGNALS, OWN };
    struct pollfd watched[OWN + APP_DESCRIPTORS] = {
        [KEYBOARD] = {.fd = STDIN_FILENO, .events = POLLIN},
        [SIGNALS] = {.fd = guard_descriptor(), .events = POLLIN},
    };
    int descriptors[APP_DESCRIPTORS];
    const int count = app_descriptors(loop->app, descriptors);
    for (int i = 0; i < count; i++)
        watched[OWN + i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    if (poll(watched, OWN + count, milliseconds_to_wait(loop)) < 0)
        return;
    if (watched[KEYBOARD].revents & (POLLHUP | POLLERR | POLLNVAL))
        loop->ending = SIGHUP;
    else if (watched[KEYBOARD].revents)
        read_input(loop);
    else
        input_expire(&loop->input, clock_now());
}

static void paint(EventLoop *loop, Seconds now)
{
    Display *display = &loop->display;
    if (loop->urgent && display_echo(display, loop->app))
        loop->urgent = false;
    if (now < display_due(display, loop->stale, loop->urgent))
        return;
    const bool was_asking = display->survey.open != ASK_NOTHING;
    if (display_paint(display, loop->app, loop->urgent, now))
        loop->stale = loop->urgent = false;
    if (!was_asking && display->survey.open != ASK_NOTHING)
        loop->input.answers_until = now + answer_patience;
    app_note_showing(loop->app, display_showing(display));
}

static void run(EventLoop *loop)
{
    take_screen(loop);
    while (!loop->ending && !app_quitting(loop->app)) {
        const Seconds now = clock_now();
        loop->stale |= app_update(loop->app, now);
        loop->urgent &= loop->stale;
        paint(loop, now);
        wait_for_events(loop);
        follow_news(loop);
    }
}

bool tui_run(App *app, Error *error)
{
    EventLoop loop = {.app = app, .input = {.receive = receive, .context = &loop}};
    if (!display_open(&loop.display, error))
        return false;
    run(&loop);
    /* The scene first, since leaving can block on a stalled terminal. A home folder that cannot be
     * written is no reason to call the lecture a failure. */
    Error unsaved = {0};
    const bool saved = app_save_resume(app, &unsaved);
    display_close(&loop.display);
    if (loop.ending)
        guard_end(loop.ending);
    if (!saved)
        fprintf(stderr, "metastab: the scene is not kept for --resume: %s\n", unsaved.message);
    return true;
}
