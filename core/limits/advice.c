// Tells a remedy so that someone who edits the page by its words gets the scenario that was tried.
#include "core/limits/advice.h"

#include "core/limits/fields.h"
#include "core/limits/trial.h"
#include "core/limits/wording.h"

// "For “Chat”, use Q6_K, and shorten the context". A step that several jobs take is told once.
static void add_steps(Buffer *text, const Scenario *scenario, const Change *changes, size_t count) {
    Arena *arena = text->arena;
    Strings jobs = {0};
    size_t latest_job = 0;
    for (size_t i = 0; i < count; i++) {
        size_t job = changes[i].job;
        if (job && job != latest_job)
            PUSH(arena, jobs, text_format(arena, "“%s”", scenario->jobs.items[job - 1]->title));
        latest_job = job;
        if (job && i + 1 < count && changes[i + 1].job && text_equal(changes[i].text, changes[i + 1].text))
            continue;
        buffer_add(text, text->size ? ", and " : "");
        if (jobs.count)
            buffer_addf(text, "%s %s, ", text->size ? "for" : "For",
                        jobs.count > 2 && jobs.count == scenario->jobs.count ? "every job"
                                                                             : text_join(arena, &jobs, "and"));
        buffer_add(text, text->size ? text_lower_label(arena, changes[i].text) : changes[i].text);
        jobs.count = 0;
    }
}

// The lines that the remedy does away with must be removed.
static void add_dropped_figures(Strings *labels, const Frame *page, const Frame *frame) {
    Sheet *sheet = page->scenario->sheet;
    for (size_t slot = 0; slot < sheet->library->definitions.count; slot++) {
        const char *label = trial_drops_figure(page, frame, slot) ? slot_definition(page->scenario, slot)->label : NULL;
        if (label)
            strings_add_once(sheet->arena, labels, text_lower_label(sheet->arena, label));
        // Such as a calibration, which goes with its device.
        const Setting *old = page->settings.by_slot[slot], *now = frame->settings.by_slot[slot];
        if (now != old && setting_is_from_preset(old, PRESET_OTHER) && old->definition->describes == PRESET_DEVICE &&
            !(now && now->value))
            strings_add_once(sheet->arena, labels,
                             text_format(sheet->arena, "figures of “%s”", old->loaded->preset->name));
    }
}

// Adds what the verdict assumes for the scenario or its jobs to the settings, and gives the words for that.
static Strings add_assumed(const Shortfall *shortfall, Frame *frame, Strings *settings) {
    Strings words = {0};
    for (size_t job = 0; job <= frame->scenario->jobs.count; job++) {
        Scope base = {.frame = frame_of_job(shortfall->base, job)};
        const char *assumed = field_text(&base, shortfall->verdict, "assumed");
        if (!assumed)
            continue;
        strings_add_once(frame->scenario->sheet->arena, &words, assumed);
        trial_add_settings(settings, frame_of_job(shortfall->page, job), frame_of_job(frame, job));
    }
    return words;
}

// What the verdict declares of the changed scenario, and the new figure of a need that bound. May be NULL.
static const char *effect_of(const Shortfall *shortfall, Frame *frame) {
    Arena *arena = frame->scenario->sheet->arena;
    Scope scope = {.frame = frame};
    const char *declared = field_text(&scope, shortfall->verdict, "effect");
    const char *figure = shortfall->binding->is_authors ? limit_subject_in_words(&scope, shortfall->binding) : NULL;
    if (!figure || (declared && strstr(declared, figure)))
        return declared ? text_copy(arena, declared, strlen(declared)) : NULL;
    return text_format(arena, "%s%s“%s” is %s", declared ? declared : "", declared ? "; " : "",
                       shortfall->binding->name, figure);
}

Remedy advice_write(const Shortfall *shortfall, const Change *changes, size_t count) {
    Frame *changed = changes[count - 1].frame;
    Arena *arena = changed->scenario->sheet->arena;
    Remedy remedy = {0};
    Strings dropped = {0};
    for (size_t i = 0; i < count; i++) {
        Frame *page = frame_of_job(shortfall->page, changes[i].job), *frame = frame_of_job(changed, changes[i].job);
        trial_add_settings(&remedy.settings, page, frame);
        add_dropped_figures(&dropped, page, frame);
    }
    Buffer text = {.arena = arena};
    add_steps(&text, changed->scenario, changes, count);
    if (dropped.count)
        buffer_addf(&text, ", without the %s set here", text_join(arena, &dropped, "and"));
    Strings assumed = add_assumed(shortfall, changed, &remedy.settings);
    if (assumed.count)
        buffer_addf(&text, ", with %s", text_join(arena, &assumed, "or"));
    remedy.text = buffer_text(&text);
    remedy.effect = effect_of(shortfall, changed);
    return remedy;
}
