// Lays out a page's findings and inline values.
#include "output/json/page.h"

#include "core/version.h"

void json_put_reading(Json *json, Reading reading) {
    switch (reading.kind) {
    case READING_NUMBER:
        json_put_number(json, "value", reading.number);
        break;
    case READING_BOOLEAN:
        json_put_boolean(json, "value", reading.number != 0);
        break;
    case READING_TEXT:
    case READING_UNKNOWN:
        json_put_text(json, "value", reading.kind == READING_TEXT ? reading.text : NULL);
        break;
    }
    json_put_text(json, "unit", reading.unit);
    json_put_text(json, "text", reading.text);
    if (reading.is_unloaded)
        json_put_boolean(json, "does_not_fit", true);
    if (reading.has_range) {
        json_put_number(json, "low", reading.low);
        json_put_number(json, "high", reading.high);
        json_put_boolean(json, "exact", reading.is_exact);
    }
}

static void put_if_given(Json *json, const char *key, const char *text) {
    if (text)
        json_put_text(json, key, text);
}

// What the command line or a reader's control set has no line on the page.
static void put_line(Json *json, const Report *report, Span span) {
    if (span.source && span.source == report->source)
        json_put_number(json, "line", (double)report_line(report, span));
}

static void put_findings(Json *json, const Report *report, const char *key, const Finding *findings, size_t count) {
    json_open_array(json, key);
    for (size_t i = 0; i < count; i++) {
        const Finding *finding = &findings[i];
        json_open_object(json, NULL);
        json_keep_flat(json);
        json_put_text(json, "name", finding->name);
        json_put_text(json, "label", finding->label);
        json_put_reading(json, finding->reading);
        put_if_given(json, "formula", finding->formula);
        put_if_given(json, "standing", finding->standing);
        put_if_given(json, "note", finding->note);
        put_line(json, report, finding->span);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_verdict(Json *json, const Verdict *verdict) {
    json_put_text(json, "verdict", verdict->text);
    json_put_text(json, "tone", tone_word(verdict->tone));
    json_put_text(json, "binding", verdict->binding);
    json_open_array(json, "limits");
    FOR_EACH (const LimitRow, limit, verdict->limits) {
        json_open_object(json, NULL);
        json_keep_flat(json);
        json_put_text(json, "label", limit->label);
        json_put_text(json, "needed", limit->needed);
        json_put_text(json, "available", limit->available);
        json_put_number(json, "gap", limit->gap);
        json_put_text(json, "outcome", limit->outcome);
        json_put_text(json, "tone", tone_word(limit->tone));
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "remedies");
    FOR_EACH (const Remedy, remedy, verdict->remedies) {
        json_open_object(json, NULL);
        json_keep_flat(json);
        json_put_text(json, "text", remedy->text);
        json_open_array(json, "set");
        FOR_EACH (const char *const, setting, remedy->settings)
            json_put_text(json, NULL, *setting);
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_scenario(Json *json, const Report *report, const ScenarioFindings *scenario) {
    json_open_object(json, NULL);
    json_put_text(json, "name", scenario->name);
    json_put_text(json, "parent", scenario->parent);
    put_line(json, report, scenario->span);
    put_verdict(json, scenario->verdict ? scenario->verdict : &(Verdict){0});
    put_findings(json, report, "inputs", scenario->inputs.items, scenario->inputs.count);
    put_findings(json, report, "results", scenario->results.items, scenario->results.count);
    json_open_array(json, "caveats");
    FOR_EACH (const char *const, caveat, scenario->caveats)
        json_put_text(json, NULL, *caveat);
    json_close_array(json);
    json_close_object(json);
}

static void put_lead(Json *json, const ScenarioFindings *scenario) {
    json_open_object(json, "lead");
    json_put_text(json, "scenario", scenario->name);
    json_put_text(json, "verdict", scenario->verdict->text);
    json_put_text(json, "tone", tone_word(scenario->verdict->tone));
    json_close_object(json);
}

static void put_values(Json *json, const Report *report, const Workbook *workbook) {
    json_open_array(json, "values");
    for (size_t i = 0; i < report->script->values.count; i++) {
        const ScriptValue *value = &report->script->values.items[i];
        json_open_object(json, NULL);
        json_keep_flat(json);
        json_put_text(json, "expr", value->expression.text);
        json_put_reading(json, workbook_reading(workbook, i));
        if (value->block < report->findings.count)
            json_put_text(json, "scenario", report->findings.items[value->block].name);
        put_line(json, report, value->expression.span);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_write_page(Buffer *out, const Report *report, const Workbook *workbook) {
    Json json = {.out = out, .indented = true};
    json_open_object(&json, NULL);
    json_put_number(&json, "format", JSON_FORMAT_VERSION);
    json_put_text(&json, "generator", "Headroom " HEADROOM_VERSION);
    json_put_text(&json, "title", report->title);
    put_if_given(&json, "description", report->description);
    put_if_given(&json, "author", report->author);
    put_if_given(&json, "date", report->date);
    json_open_array(&json, "settings");
    FOR_EACH (const Snippet, setting, report->script->settings)
        json_put_text(&json, NULL, setting->text);
    json_close_array(&json);
    FOR_EACH (const ScenarioFindings, scenario, report->findings)
        if (scenario->is_lead)
            put_lead(&json, scenario);
    json_open_array(&json, "scenarios");
    FOR_EACH (const ScenarioFindings, scenario, report->findings)
        put_scenario(&json, report, scenario);
    json_close_array(&json);
    put_values(&json, report, workbook);
    json_close_object(&json);
    buffer_add_char(out, '\n');
}
