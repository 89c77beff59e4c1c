// Judges the binding limit without the pins of a scenario and its jobs.
#include "core/limits/measured.h"

#include "core/limits/judge.h"

static double binding_gap(const Shortfall *shortfall, Frame *frame) {
    double gap;
    limit_holds(&(Scope){.frame = frame}, shortfall->binding, &gap);
    return gap;
}

// The scenario's frame, with no pins in this job, or for 0 in itself.
static Frame *without_pins(Frame *frame, size_t job) {
    Frame *pinned = frame_of_job(frame, job);
    if (!pinned->settings.has_pins)
        return frame;
    Sheet *sheet = frame->scenario->sheet;
    Frame *fork = probe_fork(probe_open(sheet, frame->world, true), pinned);
    for (size_t slot = 0; slot < sheet->library->definitions.count; slot++)
        if (setting_is_pin(pinned->settings.by_slot[slot]))
            fork_restore(fork, slot, NULL);
    fork_stand_in(fork);
    return job ? fork->host : fork;
}

double measured_excess(const Shortfall *shortfall, double gap) {
    Frame *computed = shortfall->base;
    for (size_t job = 0; job <= computed->scenario->jobs.count; job++)
        computed = without_pins(computed, job);
    return computed == shortfall->base ? 1 : fmax(1, gap / binding_gap(shortfall, computed));
}

static bool lifts_a_pin(Frame *before, Frame *after) {
    size_t count = before->settings.has_pins ? before->scenario->sheet->library->definitions.count : 0;
    for (size_t slot = 0; slot < count; slot++)
        if (setting_is_pin(before->settings.by_slot[slot]) &&
            frame_setting(after, slot) != before->settings.by_slot[slot])
            return true;
    return false;
}

bool measured_allows(const Shortfall *shortfall, double excess, Frame *frame) {
    for (size_t job = 0; excess > 1 && job <= frame->scenario->jobs.count; job++)
        if (lifts_a_pin(frame_of_job(shortfall->base, job), frame_of_job(frame, job)))
            return !(binding_gap(shortfall, frame) * excess > 1);
    return true;
}
