// The functions that reach between a scenario and the jobs that it runs.
#pragma once

#include "core/eval/evaluate.h"

// `host(x)`: x in the scenario that runs this job, or here if none does.
Value evaluate_host(Scope *scope, const Expr *expr);
Value evaluate_in_job(Scope *scope, const Expr *expr);
Value evaluate_job_count(Scope *scope, const Expr *expr);
// `total(x)` and `highest(x)` over this scenario's jobs; `total(x, key)` over the jobs beside this one that have its
// key.
Value evaluate_over_jobs(Scope *scope, const Expr *expr);
// `share(rate, bus_time, engine_time, engine, duty)`: this job's rate beside the others, while it is at work. A rate of
// 0 means flat out, and the duty cycle is 1 unless given. The two times are how long one of its steps would occupy the
// whole bus, and the whole of its engine.
Value evaluate_share(Scope *scope, const Expr *expr);
