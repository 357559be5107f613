#include "camera.h"

enum { CROSSING_HOLD = 90, WINDOW_HOLD = 45 }; /* columns, at 30 a second */
enum { LOOKS_IN_A_TRIP = 256, LOOKS_PER_LEVEL = 8 };

Glimpse glimpse_lead(const Ensemble *ensemble, Steps step)
{
    const int replica = ensemble_find(ensemble, 0, 0);
    const Sighting lead = sighting_of(ensemble, 0, replica);
    const bool rests = lead.level == ensemble->chain.ladder.count - 1 &&
                       lead.well == ensemble_last_core(ensemble, 0, replica);
    return (Glimpse){
        lead, {step, (uint8_t)lead.level, (int8_t)lead.well}, rests ? lead.well : NO_WELL};
}

void reach_widen(Reach *reach, Footprint footprint)
{
    if (footprint.level < reach->hottest.level)
        reach->hottest = footprint;
    if (footprint.level > reach->coldest.level)
        reach->coldest = footprint;
}

int reach_append(Reach reach, Footprint *points, int count)
{
    const bool cools = reach.hottest.step < reach.coldest.step;
    points[count++] = cools ? reach.hottest : reach.coldest;
    if (reach.hottest.step != reach.coldest.step)
        points[count++] = cools ? reach.coldest : reach.hottest;
    return count;
}

static Steps take_begin(const Take *take)
{
    return steps_min(take->stretch[0].hottest.step, take->stretch[0].coldest.step);
}

static void take_halve(Take *take)
{
    take->count /= 2;
    for (int i = 0; i < take->count; i++) {
        const Reach later = take->stretch[2 * i + 1];
        take->stretch[i] = take->stretch[2 * i];
        reach_widen(&take->stretch[i], later.hottest);
        reach_widen(&take->stretch[i], later.coldest);
    }
    take->width = (take->last.step - take_begin(take)) / (Steps)take->count + 1;
}

static void take_add(Take *take, Footprint footprint)
{
    if (take->count == 0)
        take->width = take->next = take->widest_gap = 0;
    else if (footprint.step - take->last.step > take->widest_gap)
        take->widest_gap = footprint.step - take->last.step;
    if (footprint.step < take->next) {
        reach_widen(&take->stretch[take->count - 1], footprint);
    } else {
        if (take->count == TAKE_STRETCHES)
            take_halve(take);
        take->stretch[take->count++] = (Reach){footprint, footprint};
        take->next = footprint.step + take->width;
    }
    take->last = footprint;
}

static void take_cut(const Take *take, bool is_crossing, Clip *clip)
{
    clip->is_crossing = is_crossing;
    clip->count = 0;
    for (int i = 0; i < take->count; i++)
        clip->count = reach_append(take->stretch[i], clip->point, clip->count);
    if (clip->count > 0 && clip->point[clip->count - 1].step < take->last.step)
        clip->point[clip->count++] = take->last;
}

bool outing_follow(Outing *outing, const Glimpse *glimpse, Clip *clip)
{
    take_add(&outing->take, glimpse->footprint);
    if (glimpse->rest == NO_WELL)
        return false;
    const bool crossed = outing->from_well != NO_WELL && outing->from_well != glimpse->rest;
    if (crossed && clip)
        take_cut(&outing->take, true, clip);
    outing->from_well = glimpse->rest;
    outing->take.count = 0;
    take_add(&outing->take, glimpse->footprint);
    return crossed;
}

void camera_begin(Camera *camera, const Run *run, bool keep_clip)
{
    const Chain *chain = &run->ensemble->chain;
    if (!keep_clip)
        *camera = (Camera){.rolling = chain->ladder.count > 1};
    const Steps trip = chain->schedule.trip_steps;
    const int looks = int_max(LOOKS_IN_A_TRIP, LOOKS_PER_LEVEL * chain->ladder.count);
    camera->sharp_gap = chain->ladder.count > 1 ? trip / (Steps)looks | 1 : 0;
    camera->window_steps = TRIPS_IN_VIEW * trip;
    camera->outing = (Outing){.from_well = NO_WELL};
    camera->blurred.count = 0;
    camera->outdated = true;
    /* The kernels note the core only with the first step. */
    Glimpse start = glimpse_lead(run->ensemble, run->step);
    if (start.sighting.level == chain->ladder.count - 1)
        start.rest = chain->model.type->core(&chain->model, &start.sighting.state);
    camera_see(camera, &start);
}

bool camera_may_blur(const Camera *camera, Steps gap)
{
    return camera->sharp_gap > 0 && gap > camera->sharp_gap;
}

void camera_hold(Camera *camera, const Clip *clip)
{
    camera->clip = *clip;
    camera->age = 0;
    camera->rolling = camera->outdated = false;
}

static void roll_window(Camera *camera, Footprint footprint)
{
    if (camera->window.count > 0 && footprint.step == camera->window.last.step)
        return;
    take_add(&camera->window, footprint);
    if (footprint.step - take_begin(&camera->window) < camera->window_steps)
        return;
    take_cut(&camera->window, false, &camera->clip);
    camera->age = 0;
    camera->rolling = false;
}

void camera_see(Camera *camera, const Glimpse *glimpse)
{
    if (camera->sharp_gap == 0)
        return;
    if (camera->rolling)
        roll_window(camera, glimpse->footprint);
    const Take *take = &camera->outing.take;
    const bool sharp = !camera_may_blur(camera, take->widest_gap) &&
                       !camera_may_blur(camera, glimpse->footprint.step - take->last.step);
    const bool wanted =
        camera->blurred.count == 0 && (!camera->clip.is_crossing || camera->age >= CROSSING_HOLD);
    if (outing_follow(&camera->outing, glimpse, wanted ? &camera->blurred : NULL) && wanted &&
        sharp) {
        camera_hold(camera, &camera->blurred);
        camera->blurred.count = 0;
    }
}

void camera_tick(Camera *camera)
{
    camera->age = int_min(camera->age + 1, CROSSING_HOLD);
    if (camera->sharp_gap > 0 && !camera->rolling &&
        (!camera->clip.is_crossing || camera->outdated) && camera->age >= WINDOW_HOLD) {
        camera->rolling = true;
        camera->window.count = 0;
    }
}

void camera_publish(const Camera *camera, Clip *clip)
{
    if (camera->clip.count > 0)
        *clip = camera->clip;
    else
        take_cut(&camera->window, false, clip);
}
