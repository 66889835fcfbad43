// The build of a character that has been seen, and what the ledger keeps for it.
#include "common/rules/plan_sheet.h"
#include "common/store/database_schema.h"
#include "common/store/ledger_builds.h"
#include "common/store/ledger_writer.h"
#include "data.h"
#include "tests/support/recovered.h"

// What the server would say of a character that has followed its plan to this level.
static character_sighting sighting_of(const creation_draft *draft, uint32_t level) {
    plan_sheet *sheet = arena_take(lasting_memory(), 1, sizeof *sheet);
    extra_uses *extras = arena_take(lasting_memory(), PLAN_EXTRA_COUNT, sizeof *extras);
    *sheet = plan_sheet_at(sample_rules(), draft, level);
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        extras[id] = (extra_uses){id, PLAN_EXTRAS[id].property ? sheet->extras[id] : 0};
    return (character_sighting){
        .level = level,
        .name = draft->name,
        .heritage = draft->appearance.heritage,
        .gender = draft->appearance.gender,
        .skill_credits = (uint32_t)plan_sheet_credits_left(sheet),
        .cell = sample_rules()->chargen->start_areas.items[draft->start_area].locations.items->cell,
        .stats = {sheet->stats, PLAN_STATS},
        .extras = {extras, PLAN_EXTRA_COUNT}};
}

static seen_character seen_at(const creation_draft *draft, uint32_t level) {
    return (seen_character){sighting_of(draft, level), sighting_of(draft, level),
                            looks_of_appearance(sample_rules()->data, &draft->appearance, lasting_memory())};
}

static loaded_build recovered(const seen_character *seen) {
    loaded_build build;
    failure why;
    require_ok(recover_build(sample_rules(), seen, &build, lasting_memory(), &why), why);
    return build;
}

static const char *notes_of(const loaded_build *build) {
    return build_notes_join(&build->notes, "\n", lasting_memory());
}

static void any_new_character_comes_back(void **state) {
    (void)state;
    enum { CHARACTERS = 300 };
    rng random = {22};
    for (int i = 0; i < CHARACTERS; i++) {
        creation_draft made = random_character(sample_rules(), &random);
        seen_character seen = seen_at(&made, 1);
        loaded_build build = recovered(&seen);
        assert_recovered(sample_rules(), &build.draft, &made, notes_of(&build));
        assert_string_equal(notes_of(&build), "");
    }
}

// As ACE sends them: the face, and hair of one mesh, on part 16; then the bare mesh of every other part that
// no garment covers.
static void list_looks_as_ace_does(object_looks *looks, const creation_draft *made) {
    enum { HEAD = 16 };
    const dat_gender *gender = draft_gender(sample_rules(), made);
    const dat_objdesc *hair = &gender->hair_styles.items[made->appearance.hair_style].objdesc;
    const dat_setup *setup = dat_get_setup(sample_rules()->data, looks->model.setup, NULL);
    obj_desc *desc = &looks->obj_desc;
    part_swap *parts = arena_take(lasting_memory(), hair->parts.count + desc->parts.count, sizeof *parts);
    size_t count = 0;
    EACH (const dat_part_swap, swap, hair->parts) {
        parts[count] =
            (part_swap){.part = hair->parts.count == 1 ? HEAD : swap->part, .gfxobj = swap->gfxobj};
        count++;
    }
    EACH (const part_swap, swap, desc->parts) {
        parts[count] = *swap;
        EACH (const dat_part_swap, own, hair->parts)
            if (own->gfxobj == swap->gfxobj) parts[count].gfxobj = setup->parts.items[swap->part];
        count += swap->part != HEAD;
    }
    desc->parts.items = parts;
    desc->parts.count = count;
    for (size_t i = 0; i < desc->textures.count; i++) ((texture_swap *)desc->textures.items)[i].part = HEAD;
}

static void any_new_character_comes_back_from_aces_objdesc(void **state) {
    (void)state;
    enum { CHARACTERS = 100 };
    rng random = {23};
    for (int i = 0; i < CHARACTERS; i++) {
        creation_draft made = random_character(sample_rules(), &random);
        seen_character seen = seen_at(&made, 1);
        list_looks_as_ace_does(&seen.looks, &made);
        loaded_build build = recovered(&seen);
        assert_recovered(sample_rules(), &build.draft, &made, "");
    }
}

static creation_draft veteran(void) {
    return typed_build("{'name': 'Ren', 'heritage': 'Sho', 'template': 'Soldier', 'plan': [{'level': 250, "
                       "'train': 'Lockpick', "
                       "'ranks': {'Focus': 50, 'Lockpick': 3, 'Healing': 90}, 'quests': 'Aun Ralirea', "
                       "'augmentations': {'Enduring Calm': 2}, 'auras': {'World': 4}}]}")
        .draft;
}

static void a_veteran_gives_its_start_and_the_way_to_what_it_is(void **state) {
    (void)state;
    creation_draft made = veteran();
    seen_character seen = seen_at(&made, 250);
    loaded_build build = recovered(&seen);
    assert_memory_equal(build.draft.attributes, made.attributes, sizeof made.attributes);
    assert_memory_equal(build.draft.skills, made.skills, sizeof made.skills);
    plan_sheet got = plan_sheet_at(sample_rules(), &build.draft, 250),
               had = plan_sheet_at(sample_rules(), &made, 250);
    assert_memory_equal(got.stats, had.stats, sizeof got.stats);
    assert_memory_equal(got.extras, had.extras, sizeof got.extras);
    assert_contains(notes_of(&build), "first seen at level 250");
    assert_contains(notes_of(&build), "Could not be known, and so guessed: starting town");
    assert_contains(notes_of(&build), "Left for later: Lockpick");
}

static void what_was_not_seen_is_named(void **state) {
    (void)state;
    creation_draft made = character_of(sample_rules(), ALUVIAN, BOW_HUNTER);
    seen_character seen = seen_at(&made, 1);
    seen.looks = (object_looks){0};
    loaded_build build = recovered(&seen);
    assert_contains(notes_of(&build), "hair, eyes, nose style, mouth style, skin colour, headgear");
    made.appearance.headgear.style = NO_STYLE;
    seen = seen_at(&made, 9);
    build = recovered(&seen);
    assert_contains(notes_of(&build), "guessed: starting town, headgear style.");
    failure why;
    seen.latest.heritage = 99;
    assert_false(recover_build(sample_rules(), &seen, &build, lasting_memory(), &why));
    assert_contains(why.text, "no heritage 99");
}

static void store(character_sighting sighting) {
    failure why;
    write_ledger_request update = {
        .server = "home", .character_id = 1, .character = "Ren", .sighting = sighting};
    require_ok(ledger_store(&(ledger_writer){0}, &update, &why), why);
}

static loaded_build from_ledger(void) {
    loaded_build build;
    failure why;
    require_ok(ledger_builds_recover(sample_rules(), "home", 1, &build, lasting_memory(), &why), why);
    return build;
}

static void the_ledger_keeps_the_first_sighting_and_the_plan(void **state) {
    (void)state;
    scratch_home();
    creation_draft made = veteran();
    store(sighting_of(&made, 1));
    store(sighting_of(&made, 250));
    store((character_sighting){0});
    loaded_build build = from_ledger();
    assert_null(strstr(notes_of(&build), "first seen"));
    assert_int_equal(plan_last_level(&build.draft.plan), 250);

    made.plan.buffs = 3;
    write_plan_request update = {.server = "home", .character_id = 1, .plan = made.plan};
    require(ledger_store_plan(&(ledger_writer){0}, &update, NULL));
    build = from_ledger();
    assert_true(record_equal(build_plan_schema(), &build.draft.plan, &made.plan));

    update.created = true;
    require(ledger_store_plan(&(ledger_writer){0}, &update, NULL));
    assert_false(ledger_builds_recover(sample_rules(), "home", 1, &build, lasting_memory(), NULL));
}

static void a_ledger_from_before_builds_is_read_and_then_upgraded(void **state) {
    (void)state;
    scratch_home();
    store((character_sighting){0});
    require(remove(database_path().text) == 0);
    sqlite3 *old;
    require(sqlite3_open(database_path().text, &old) == SQLITE_OK);
    for (int i = 0; i < 3; i++)
        require(sqlite3_exec(old, DATABASE_MIGRATIONS[i], NULL, NULL, NULL) == SQLITE_OK);
    require(sqlite3_exec(old,
                         "PRAGMA user_version = 3; INSERT INTO characters VALUES (1, 'home', 1, 'Ren', NULL, "
                         "5, NULL, NULL, 1)",
                         NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(old);
    failure why;
    assert_false(
        ledger_builds_recover(sample_rules(), "home", 1, &(loaded_build){0}, lasting_memory(), &why));
    assert_contains(why.text, "enter it once");
    creation_draft made = veteran();
    store(sighting_of(&made, 1));
    loaded_build build = from_ledger();
    assert_string_equal(build.draft.name, "Ren");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_new_character_comes_back),
        cmocka_unit_test(any_new_character_comes_back_from_aces_objdesc),
        cmocka_unit_test(a_veteran_gives_its_start_and_the_way_to_what_it_is),
        cmocka_unit_test(what_was_not_seen_is_named),
        cmocka_unit_test(the_ledger_keeps_the_first_sighting_and_the_plan),
        cmocka_unit_test(a_ledger_from_before_builds_is_read_and_then_upgraded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
