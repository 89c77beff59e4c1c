// A remedy that was found, in words and as settings.
#pragma once

#include "core/eval/evaluate.h"

// A step of a declared remedy, made in a probe.
typedef struct {
    const Declaration *declaration;
    size_t job;       // from 1, or 0 for the scenario itself
    Frame *frame;     // of the scenario that is judged, although the change may be to one of its jobs
    const char *text; // NULL if it is not to be offered
} Change;

// What is to be mended.
typedef struct {
    Frame *page;
    Frame *base; // the page's frame with what the verdict assumes
    const Declaration *verdict, *binding;
} Shortfall;

// The frame that a change to this job, or to none, is made in.
static inline Frame *frame_of_job(Frame *frame, size_t job) {
    return job ? frame_job(frame, job - 1) : frame;
}

// The changes are made one after another, so the last one's frame has them all.
Remedy advice_write(const Shortfall *shortfall, const Change *changes, size_t count);
