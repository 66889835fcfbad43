#include "common/rules/trip_text.h"

#include "common/rules/character_text.h"
#include "common/rules/place.h"

const char *trip_text_step(const trip_step *step, arena *memory) {
    if (step->kind == STEP_RECALL)
        return arena_format(memory, "Recall to %s", character_text_recall_place(step->recall));
    if (place_distance(&step->from, &step->to) < 1) return step->name;
    return arena_format(memory, "%s to %s", place_way_text(&step->from, &step->to).text, step->name);
}

const char *trip_text_step_name(const trip_step *step) {
    return step->kind == STEP_RECALL ? "Recall" : step->name;
}

const char *trip_text_step_note(const trip_step *step, const place *from, arena *memory) {
    if (step->kind == STEP_RECALL)
        return arena_format(memory, "to %s", character_text_recall_place(step->recall));
    return arena_format(memory, "%s", place_way_text(from, &step->to).text);
}

const char *trip_text_summary(const trip_state *planned, arena *memory) {
    const char *text = "";
    EACH (const trip_step, step, planned->steps) {
        if (step->kind == STEP_WALK)
            text = arena_format(memory, "%s%s%s", text, text[0] ? "then " : "",
                                place_way_text(&step->from, &step->to).text);
        else
            text = arena_format(memory, "%s%s, ", text, trip_text_step_name(step));
    }
    return text;
}

const char *trip_text_stop(const tour_stop *stop, arena *memory) {
    if (!stop->reachable) return "no way is known";
    const char *length = arena_format(memory, "%s", place_length_text(stop->metres).text);
    if (!stop->teleports) return length;
    return arena_format(memory, "%u teleport%s and %s", stop->teleports, stop->teleports == 1 ? "" : "s",
                        length);
}
