// Finds the controls that a remedy or a table's row stands for.
#include "core/views/action.h"

const Control *control_named(const Scenario *scenario, const char *name) {
    for (const Node *node = scenario->node ? scenario->node->first : NULL; node && node->kind == NODE_CONTROL;
         node = node->next)
        if (text_equal(strchr(node->as.control->key, '.') + 1, name))
            return node->as.control;
    return NULL;
}

bool action_may_set(const Library *library, const char *name) {
    FOR_EACH (const Declaration *const, remedy, library->declarations[DECLARES_REMEDY]) {
        const Axis *axis = &(*remedy)->axis;
        if (text_equal(name, axis->name                  ? axis->name->as.reference.name
                             : axis->kind == AXIS_DEVICE ? "device"
                                                         : "model"))
            return true;
        FOR_EACH (const Field, field, (*remedy)->fields)
            if (text_equal(field->key, "set") && text_equal(name, field->item.expr->as.reference.name))
                return true;
    }
    return false;
}

// Whether the block sets the name, or a figure that a new device or model would replace.
static bool has_own_say(const Scenario *scenario, const char *name) {
    const Definition *definition = library_find(scenario->sheet->library, name);
    PresetKind kind = text_equal(name, "device") ? PRESET_DEVICE : PRESET_MODEL;
    FOR_EACH (Setting *const, setting, scenario->own) {
        const Definition *own = (*setting)->definition;
        bool is_same = own && definition && (own == definition || own->partner == definition);
        bool is_replaced =
            own && own->describes == (definition ? definition->describes : kind) && (!definition || (*setting)->loaded);
        if (is_same || is_replaced)
            return true;
    }
    return false;
}

// The nearest control whose value the scenario takes, or NULL.
static const Control *governing_control(const Scenario *scenario, const char *name) {
    for (; scenario; scenario = scenario->parent) {
        const Control *control = control_named(scenario, name);
        if (control || has_own_say(scenario, name))
            return control;
    }
    return NULL;
}

static void wrap_children(Arena *arena, Node *parent, const char *settings) {
    Node *action = node_new(arena, NODE_ACTION);
    *action = (Node){NODE_ACTION, parent->first, parent->last, .text = settings};
    parent->first = parent->last = action;
}

// A remedy's setting reads `[scenario.]name = value`. It goes to the page's own control, so that the control still
// moves the verdict afterwards; but not past a device or model that the remedy gives one scenario alone.
void action_apply_settings(const Scenario *scenario, Node *parent, const Strings *settings) {
    Arena *arena = scenario->sheet->arena;
    if (!scenario->sheet->is_live)
        return;
    Buffer out = {.arena = arena};
    const Scenario *apart = NULL;
    FOR_EACH (const char *const, setting, *settings) {
        const char *end = strstr(*setting, " = "), *dot = memchr(*setting, '.', (size_t)(end - *setting));
        const char *start = dot ? dot + 1 : *setting, *name = text_copy(arena, start, (size_t)(end - start));
        const char *value = option_plain_value(arena, end + strlen(" = "));
        const Scenario *owner =
            dot ? map_get(&scenario->sheet->scenarios_by_name, text_copy(arena, *setting, (size_t)(dot - *setting)))
                : NULL;
        owner = owner ? owner : scenario;
        const Control *control = owner == apart ? NULL : governing_control(owner, name);
        apart = !control && !library_find(scenario->sheet->library, name) ? owner : apart;
        buffer_addf(&out, "%s%s=%s", out.size ? "|" : "",
                    control ? control->key : text_format(arena, "%s.%s", owner->name, name),
                    text_equal(value, "computed") ? "" : value);
    }
    wrap_children(arena, parent, buffer_text(&out));
}

void action_pick_stop(const Scenario *scenario, Node *parent, const Stops *stops, size_t index) {
    Arena *arena = scenario->sheet->arena;
    Stop stop = scenario->sheet->is_live ? stops_at(stops, index) : (Stop){0};
    bool is_text = stop.value.kind == VALUE_TEXT && stops->axis->name && expr_has_bare_name(stops->axis->name);
    if (!stop.preset && !is_text)
        return;
    const Control *control = governing_control(scenario, stop.preset ? preset_kind_word(stop.preset->preset->kind)
                                                                     : stops->axis->name->as.reference.name);
    const char *value = value_literal(arena, stop.preset ? value_text(stop.preset->preset->name) : stop.value);
    for (size_t i = 0; control && i < control->options.count; i++)
        if (text_equal(control->options.items[i].value, value)) {
            wrap_children(arena, parent, text_format(arena, "%s=%s", control->key, option_plain_value(arena, value)));
            return;
        }
}
