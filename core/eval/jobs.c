// Sums over jobs, and the sharing of a bus and its engines among them.
#include "core/eval/jobs.h"

#include <math.h>

#include "core/language/arithmetic.h"

enum { HALVINGS = 64 };

typedef struct {
    double wanted, bus_time, engine_time, duty; // see evaluate_share
    size_t engine;                              // the first job on the same engine
    double rate;                                // on average, with the times at which it rests
    double engine_left; // of the first job on an engine: the share of its time that the set rates leave
    bool is_paced;
} Job;

static Value fail_without(Scope *scope, const char *what, const char *hint) {
    const char *name = scope->cell ? text_format(scope_arena(scope), "`%s`",
                                                 slot_name(scope->cell->frame->scenario, scope->cell->slot))
                                   : "this";
    return value_of_problem(problem_new(scope_arena(scope), (Span){0}, hint, "%s needs %s", name, what));
}

static Value fail_without_host(Scope *scope) {
    return fail_without(scope, "the scenario that runs this job", "read it through that block: `DEVICE.JOB.name`");
}

static Value evaluate_there(Scope *scope, Frame *frame, const Expr *expr) {
    if (scope->is_built_in || expr_suits(expr, scope->frame->scenario, frame->scenario))
        return evaluate_in(scope, frame, expr);
    return value_of_problem(problem_foreign_name(frame->world->arena, expr, frame->scenario));
}

Value evaluate_host(Scope *scope, const Expr *expr) {
    return evaluate_there(scope, scope->frame->host ? scope->frame->host : scope->frame, expr_argument(expr, 0));
}

Value evaluate_in_job(Scope *scope, const Expr *expr) {
    return evaluate_in(scope, frame_job(scope->frame, expr->as.reference.slot), expr_argument(expr, 0));
}

Value evaluate_job_count(Scope *scope, const Expr *expr) {
    return value_number((double)scope->frame->scenario->jobs.count, expr->type.dimension, (Unit){0});
}

Value evaluate_over_jobs(Scope *scope, const Expr *expr) {
    Arena *arena = scope_arena(scope);
    const Expr *key = expr->arguments.count > 1 ? expr_argument(expr, 1) : NULL;
    Frame *host = key ? scope->frame->host : scope->frame;
    if (!host)
        return fail_without_host(scope);
    if (!host->scenario->jobs.count)
        return fail_without(scope, "jobs, and this scenario runs none", "list them in the block: `run speech, chat`");
    Value keys[2] = {key ? evaluate(scope, key) : value_boolean(true)},
          terms[2] = {value_number(0, expr->type.dimension, (Unit){0})};
    for (size_t i = 0; i < host->scenario->jobs.count; i++) {
        keys[1] = key ? evaluate_there(scope, frame_job(host, i), key) : keys[0];
        if (keys[0].kind != keys[1].kind || !value_is_true(arithmetic_apply(arena, OP_EQUAL, keys, 2, (Dimension){0})))
            continue;
        terms[1] = evaluate_there(scope, frame_job(host, i), expr_argument(expr, 0));
        terms[0] = i == 0 ? terms[1]
                          : arithmetic_apply(arena, expr->operation == OP_HIGHEST ? OP_MAX : OP_ADD, terms, 2,
                                             expr->type.dimension);
    }
    return terms[0];
}

// What the settled jobs take of the bus, and of one engine.
static double bus_load(const Job *jobs, size_t count) {
    double load = 0;
    for (size_t i = 0; i < count; i++)
        load += jobs[i].rate * jobs[i].bus_time;
    return load;
}

static double engine_load(const Job *jobs, size_t count, size_t engine) {
    double load = 0;
    for (size_t i = 0; i < count; i++)
        load += jobs[i].engine == engine ? jobs[i].rate * jobs[i].engine_time : 0;
    return load;
}

// Jobs at set rates come first. Those on an overloaded engine slow alike, and then all on an overloaded bus.
static void serve_paced(Job *jobs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        jobs[i].rate = jobs[i].duty * jobs[i].wanted;
        jobs[i].is_paced = jobs[i].wanted > 0;
    }
    for (size_t engine = 0; engine < count; engine++) {
        double load = engine_load(jobs, count, engine);
        for (size_t i = 0; i < count && load > 1; i++)
            jobs[i].rate /= jobs[i].engine == engine ? load : 1;
    }
    double load = bus_load(jobs, count);
    for (size_t i = 0; i < count && load > 1; i++)
        jobs[i].rate /= load;
}

static double left_of(double load) {
    return load >= 1 || nearly_equal(load, 1) ? 0 : 1 - load;
}

// Jobs that run flat out on a full engine get equal turns on it. One that needs less than its turn leaves the rest.
static void take_turns(Job *jobs, size_t count, size_t engine, double time_left) {
    double turn = 0;
    for (double earlier = -1; turn > earlier;) {
        double spare = time_left, takers = 0;
        for (size_t i = 0; i < count; i++) {
            double time = jobs[i].rate * jobs[i].engine_time;
            if (jobs[i].engine != engine || jobs[i].is_paced)
                continue;
            spare -= time <= jobs[i].duty * turn ? time : 0;
            takers += time <= jobs[i].duty * turn ? 0 : jobs[i].duty;
        }
        earlier = turn;
        turn = takers > 0 ? fmax(turn, fmin(time_left, spare / takers)) : turn;
    }
    for (size_t i = 0; i < count; i++)
        if (jobs[i].engine == engine && !jobs[i].is_paced && jobs[i].engine_time > 0)
            jobs[i].rate = fmin(jobs[i].rate, jobs[i].duty * turn / jobs[i].engine_time);
}

// Offers each job that runs flat out this share of the bus while it works. Gives the load on the bus.
static double offer_share(Job *jobs, size_t count, double share) {
    for (size_t i = 0; i < count; i++)
        if (!jobs[i].is_paced)
            jobs[i].rate = jobs[i].duty * share / jobs[i].bus_time;
    for (size_t engine = 0; engine < count; engine++)
        if (jobs[engine].engine == engine)
            take_turns(jobs, count, engine, jobs[engine].engine_left);
    return bus_load(jobs, count);
}

// The rest get equal shares of the bus: the largest that it can carry, which halving finds.
static void serve_flat_out(Job *jobs, size_t count) {
    for (size_t engine = 0; engine < count; engine++)
        jobs[engine].engine_left = left_of(engine_load(jobs, count, engine));
    double low = 0, high = left_of(bus_load(jobs, count));
    double load = offer_share(jobs, count, high);
    if (load <= 1 || nearly_equal(load, 1))
        return;
    for (int step = 0; step < HALVINGS; step++) {
        double middle = (low + high) / 2;
        *(offer_share(jobs, count, middle) > 1 ? &high : &low) = middle;
    }
    offer_share(jobs, count, low);
}

Value evaluate_share(Scope *scope, const Expr *expr) {
    Frame *own = scope->frame, *host = own->host;
    if (!host)
        return fail_without_host(scope);
    size_t count = host->scenario->jobs.count, own_index = 0;
    Job *jobs = NEW_ARRAY(own->world->arena, Job, count);
    const char **engines = NEW_ARRAY(own->world->arena, const char *, count);
    sheet_charge(own->scenario->sheet, count * count);
    for (size_t i = 0; i < count; i++) {
        Frame *frame = frame_job(host, i);
        Value values[5] = {[4] = value_number(1, (Dimension){0}, (Unit){0})};
        for (size_t argument = 0; argument < expr->arguments.count; argument++)
            if (!value_is_known(values[argument] = evaluate_there(scope, frame, expr_argument(expr, argument))))
                return values[argument].kind == VALUE_UNKNOWN ? (Value){.kind = VALUE_UNKNOWN} : values[argument];
        if (values[1].quantity.number <= 0 || values[4].quantity.number <= 0 || values[3].kind != VALUE_TEXT)
            return fail_without(scope, "every job to use the bus",
                                "give each job a model, or set its `bytes_per_step`");
        jobs[i] = (Job){.wanted = values[0].quantity.number,
                        .bus_time = values[1].quantity.number,
                        .engine_time = values[2].quantity.number,
                        .duty = values[4].quantity.number};
        engines[i] = values[3].as.text;
        while (!text_equal(engines[jobs[i].engine], engines[i]))
            jobs[i].engine++;
        own_index = frame == own ? i : own_index;
    }
    serve_paced(jobs, count);
    serve_flat_out(jobs, count);
    double rate = jobs[own_index].rate / jobs[own_index].duty;
    return isfinite(rate) ? value_number(rate, expr->type.dimension, (Unit){0}) : value_no_answer();
}
