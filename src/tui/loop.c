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
} Session;

static void take_screen(Session *session)
{
    display_enter(&session->display);
    app_resize(session->app, session->display.terminal.columns, session->display.terminal.rows);
    session->stale = session->urgent = true;
}

static void receive(void *context, const InputEvent *event)
{
    Session *session = context;
    if (event->kind == INPUT_REPLY) {
        guard_note_reply();
        session->input.answers_until = 0;
    }
    if (app_quitting(session->app))
        return;
    if (event->kind >= INPUT_REPLY) {
        if (display_hear(&session->display, event, clock_now()))
            session->stale = session->urgent = true;
        return;
    }
    session->urgent = true;
    if (event->kind == INPUT_MOUSE)
        app_mouse(session->app, event->mouse);
    else if (event->kind == INPUT_PASTE)
        app_paste(session->app, event->text);
    else if (strcmp(event->text, "C-l") == 0)
        take_screen(session);
    else
        app_key(session->app, event->text);
}

static void read_input(Session *session)
{
    char bytes[READ_BYTES];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        input_feed(&session->input, bytes, count, clock_now());
    else if (count == 0 || (errno != EINTR && errno != EAGAIN && !guard_in_background()))
        session->ending = SIGHUP;
}

/* The job may be killed before it comes back, so the scene is stored now. */
static bool step_aside(Session *session, bool stop)
{
    Error unused;
    app_save_resume(session->app, &unused);
    display_leave(&session->display);
    return guard_step_aside(stop);
}

static void follow_news(Session *session)
{
    News news = guard_news();
    if (!news.ending && !session->ending && (news.stopped || guard_in_background())) {
        if (!step_aside(session, news.stopped))
            session->ending = SIGHUP;
        news = guard_news();
        news.continued = true;
    }
    if (news.ending)
        session->ending = news.ending;
    else if (!session->ending && (news.resized || news.continued))
        take_screen(session);
}

static int milliseconds_to_wait(const Session *session)
{
    Seconds due = fmin(app_deadline(session->app), input_deadline(&session->input));
    due = fmin(due, display_due(&session->display, session->stale, session->urgent));
    if (due == INFINITY)
        return -1;
    return (int)ceil(1000 * fmin(fmax(due - clock_now(), 0), longest_wait));
}

static void wait_for_events(Session *session)
{
    enum { KEYBOARD, SIGNALS, OWN };
    struct pollfd watched[OWN + APP_DESCRIPTORS] = {
        [KEYBOARD] = {.fd = STDIN_FILENO, .events = POLLIN},
        [SIGNALS] = {.fd = guard_descriptor(), .events = POLLIN},
    };
    int descriptors[APP_DESCRIPTORS];
    const int count = app_descriptors(session->app, descriptors);
    for (int i = 0; i < count; i++)
        watched[OWN + i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    if (poll(watched, OWN + count, milliseconds_to_wait(session)) < 0)
        return;
    if (watched[KEYBOARD].revents & (POLLHUP | POLLERR | POLLNVAL))
        session->ending = SIGHUP;
    else if (watched[KEYBOARD].revents)
        read_input(session);
    else
        input_expire(&session->input, clock_now());
}

static void paint(Session *session, Seconds now)
{
    Display *display = &session->display;
    if (session->urgent && display_echo(display, session->app))
        session->urgent = false;
    if (now < display_due(display, session->stale, session->urgent))
        return;
    const bool was_asking = display->survey.open != ASK_NOTHING;
    if (display_paint(display, session->app, session->urgent, now))
        session->stale = session->urgent = false;
    if (!was_asking && display->survey.open != ASK_NOTHING)
        session->input.answers_until = now + answer_patience;
    app_note_showing(session->app, display_showing(display));
}

static void run(Session *session)
{
    take_screen(session);
    while (!session->ending && !app_quitting(session->app)) {
        const Seconds now = clock_now();
        session->stale |= app_update(session->app, now);
        session->urgent &= session->stale;
        paint(session, now);
        wait_for_events(session);
        follow_news(session);
    }
}

bool tui_run(App *app, Error *error)
{
    Session session = {.app = app, .input = {.receive = receive, .context = &session}};
    if (!display_open(&session.display, error))
        return false;
    run(&session);
    /* The scene first, since leaving can block on a stalled terminal. A home folder that cannot be
     * written is no reason to call the lecture a failure. */
    Error unsaved = {0};
    const bool saved = app_save_resume(app, &unsaved);
    display_close(&session.display);
    if (session.ending)
        guard_end(session.ending);
    if (!saved)
        fprintf(stderr, "metastab: the scene is not kept for --resume: %s\n", unsaved.message);
    return true;
}
