#include "common/rules/recover.h"

#include "common/rules/plan_derive.h"
#include "common/rules/recover_appearance.h"

static bool is_sighted(const app_state *s) { return s->sheet->known && s->player->place.cell; }

character_sighting recover_sighting_of(const app_state *s, arena *memory) {
    if (!is_sighted(s)) return (character_sighting){0};
    character_stat *stats = arena_take(memory, s->stats.count, sizeof *stats);
    for (size_t i = 0; i < s->stats.count; i++) stats[i] = s->stats.rows[i]->stat;
    return (character_sighting){.level = s->sheet->level,
                                .name = s->sheet->name,
                                .heritage = s->sheet->heritage,
                                .gender = s->sheet->gender,
                                .skill_credits = s->sheet->skill_credits,
                                .cell = s->player->place.cell,
                                .stats = {stats, s->stats.count},
                                .extras = {s->character_plan->extras.items, s->character_plan->extras.count}};
}

static void mix(rng *digest, uint64_t number) { digest->state = rng_next(digest) + number; }

uint64_t recover_sighting_digest(const app_state *s) {
    if (!is_sighted(s)) return 0;
    rng digest = {(uint64_t)s->sheet->level << 32 | s->sheet->skill_credits};
    for (size_t i = 0; i < s->stats.count; i++) {
        const character_stat *stat = &s->stats.rows[i]->stat;
        mix(&digest, (uint64_t)stat->ranks << 32 | stat->start << 2 | stat->training);
    }
    EACH (const extra_uses, held, s->character_plan->extras)
        mix(&digest, (uint64_t)held->id << 32 | held->uses);
    return digest.state;
}

static uint32_t at_most(uint32_t number, uint32_t most) { return number < most ? number : most; }

static void take_stat(const creation_rules *rules, const character_stat *stat, character_snapshot *out) {
    step_kind kind = plan_ranks_kind(stat->kind);
    if (!*plan_subject_name(rules, kind, stat->id)) return;
    size_t index = plan_sheet_index(kind, stat->id);
    if (rules->xp) out->ranks[index] = at_most(stat->ranks, plan_most(rules, kind, stat->id));
    if (kind == STEP_ATTRIBUTE) out->innate[index] = stat->start;
    if (kind != STEP_SKILL) return;
    out->training[stat->id] = stat->training;
    out->trained_later[stat->id] = stat->training == SKILL_TRAINED && stat->ranks < PLAN_CREATION_RANKS;
}

static character_snapshot snapshot_of(const creation_rules *rules, const character_sighting *seen) {
    character_snapshot out = {.level = at_most(seen->level, plan_top_level(rules))};
    EACH (const character_stat, stat, seen->stats) take_stat(rules, stat, &out);
    EACH (const extra_uses, held, seen->extras)
        if (held->id < PLAN_EXTRA_COUNT)
            out.extras[held->id] = at_most(held->uses, PLAN_EXTRAS[held->id].most);
    return out;
}

// The server does not say where credits beyond the levels' came from, so they go to the usual sources in
// turn.
static void add_extra_credits(character_snapshot *snapshot, int64_t credits) {
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT && credits > 0; id++) {
        if (PLAN_EXTRAS[id].effect != EFFECT_CREDIT) continue;
        snapshot->extras[id] = credits < PLAN_EXTRAS[id].most ? (uint32_t)credits : PLAN_EXTRAS[id].most;
        credits -= snapshot->extras[id];
    }
}

static bool recover_plan(const creation_rules *rules, const character_sighting *latest, loaded_build *build,
                         arena *memory, failure *why) {
    character_snapshot goal = snapshot_of(rules, latest);
    creation_draft trial = build->draft;
    if (!plan_derive_steps(rules, &trial, &goal, 1, &(build_notes){0}, memory, why)) return false;
    plan_sheet sheet = plan_sheet_at(rules, &trial, plan_top_level(rules));
    sheet.level = goal.level;
    add_extra_credits(&goal, latest->skill_credits - plan_sheet_credits_left(&sheet));
    return plan_derive_steps(rules, &build->draft, &goal, 1, &build->notes, memory, why);
}

// A new character stands where its start area puts it.
static bool recover_town(const creation_rules *rules, const character_sighting *first,
                         creation_draft *draft) {
    uint32_t matches = 0;
    for (uint32_t area = 0; area < rules->chargen->start_areas.count && first->level == 1; area++) {
        bool stands_there = false;
        EACH (const dat_position, start, rules->chargen->start_areas.items[area].locations)
            stands_there |= start->cell >> 16 == first->cell >> 16;
        if (stands_there) matches += draft_set_town(rules, draft, area, NULL);
    }
    return matches == 1;
}

static void note_unknown_choices(unknown_choices unknown, bool town_known, build_notes *notes,
                                 arena *memory) {
    const char *list = town_known ? NULL : "starting town";
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
        bool style = unknown.styles >> spin & 1, color = unknown.colors >> spin & 1;
        const char *part = style == color ? "" : style ? " style" : " colour";
        if (style || color)
            list = build_notes_append_name(
                list, arena_format(memory, "%s%s", appearance_spin_text(spin), part), memory);
    }
    if (list) build_notes_add(notes, memory, "Could not be known, and so guessed: %s.", list);
}

static bool recover_body(const creation_rules *rules, const character_sighting *seen, loaded_build *build,
                         arena *memory, failure *why) {
    const char *name = seen->name + (*seen->name == '+');
    if (!dat_gender_find(dat_heritage_find(rules->chargen, seen->heritage), seen->gender))
        return failed(why, "this game data has no heritage %u with gender %u; use the server's",
                      seen->heritage, seen->gender);
    build->draft = draft_roll(rules, seen->heritage, &(rng){build_seed_of_name(name)});
    failure cause;
    if (!draft_set_name(&build->draft, name, &cause))
        build_notes_add(&build->notes, memory, "The name is left out: %s.", cause.text);
    return draft_set_gender(rules, &build->draft, seen->gender, why);
}

static void recover_start(const creation_rules *rules, const character_sighting *first, loaded_build *build,
                          arena *memory) {
    character_snapshot start = snapshot_of(rules, first);
    plan_derive_start(rules, &build->draft, &start, &build->notes, memory);
    if (first->level > 1)
        build_notes_add(
            &build->notes, memory,
            "It was first seen at level %u, so which of its skills it started with could not be known.",
            first->level);
}

bool recover_build(const creation_rules *rules, const seen_character *seen, loaded_build *build,
                   arena *memory, failure *why) {
    *build = (loaded_build){0};
    if (!seen->first.level || !seen->latest.level)
        return failed(why, "Arwic has not seen this character enter the world; enter it once");
    if (!recover_body(rules, &seen->latest, build, memory, why)) return false;
    creation_draft *draft = &build->draft;
    unknown_choices choices = recover_appearance(rules, &seen->looks, draft);
    bool may_have_had_hat = seen->latest.level > 1 && creation_wears_clothes(draft->appearance.heritage);
    if (may_have_had_hat && draft->appearance.headgear.style == NO_STYLE)
        choices.styles |= 1u << SPIN_HEADGEAR;
    note_unknown_choices(choices, recover_town(rules, &seen->first, draft), &build->notes, memory);
    if (creation_is_olthoi(draft->appearance.heritage)) return draft_check(rules, draft, why);

    recover_start(rules, &seen->first, build, memory);
    if (!plan_is_empty(&seen->plan) && plan_check(rules, &seen->plan, NULL))
        draft->plan = seen->plan;
    else if (plan_top_level(rules) && !recover_plan(rules, &seen->latest, build, memory, why))
        return false;
    return draft_check(rules, draft, why);
}
