// The character panel, the vitals in the bar, and the banner of an attack.
#include "common/rules/character_values.h"
#include "rig.h"

enum { LOCKPICK = 23 };

static void put_stat(character_stat stat, const char *name, uint32_t base, uint32_t value) {
    state_put(rig.state, PART_stats,
              &(stat_row){.key = character_stat_key(stat.kind, stat.id),
                          .stat = stat,
                          .name = name,
                          .base = base,
                          .value = value});
}

static void enter(void) {
    file_path data = test_data("ace-quests");
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, connection, next.dat_dir = data.text, next.live = true);
    state_set(rig.state, PART_sheet,
              &(sheet_state){.known = true,
                             .level = 3,
                             .xp = 8800,
                             .unspent_xp = 190,
                             .skill_credits = 6,
                             .coins = 1234567,
                             .burden = 18000});
    state_set(rig.state, PART_vitals, &(vitals_state){.health = 22});
    put_stat((character_stat){.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_STRENGTH, .start = 70}, "Strength",
             70, 80);
    put_stat((character_stat){.kind = STAT_VITAL, .id = VITAL_ID_MAX_HEALTH, .ranks = 9999}, "Health", 30,
             30);
    put_stat((character_stat){.kind = STAT_SKILL, .id = LOCKPICK, .training = SKILL_UNTRAINED}, "Lockpick", 0,
             0);
}

static void open_page(sheet_page page) {
    STATE_EDIT(rig.state, sheet_view, next.page = page);
    press_key('C', 0);
    assert_string_equal(sent(place_panel)->name, "character");
}

static void the_bar_shows_the_vitals_and_opens_the_panel(void **state) {
    (void)state;
    enter();
    assert_string_equal(shown_text(VITAL_FIGURE, .within = VITALS_HEALTH), "22/30");
    assert_null(shown(SHEET_ROOT));
    open_page(SHEET_ATTRIBUTES);
    assert_string_equal(shown_text(SHEET_LEVEL), "Level 3");
    assert_contains(shown_text(SHEET_NEXT_LEVEL), "to level 4");
    assert_string_equal(shown_text(SHEET_COINS), "1,234,567");
    assert_string_equal(shown_text(SHEET_BURDEN), "150%");
    assert_string_equal(shown_text(STAT_NOTE), "+10");
    assert_string_equal(shown_text(STAT_COST), "Highest rank");
    assert_null(shown(SHEET_VITAE));
    assert_true(rig.output.wake_at == NEVER);
    click_on(SHEET_SHOW_SKILLS);
    assert_int_equal(sent(turn_sheet)->page, SHEET_SKILLS);
    click_on(VITALS);
    assert_null(shown(SHEET_ROOT));
}

static void only_what_can_be_paid_for_is_on_offer(void **state) {
    (void)state;
    enter();
    open_page(SHEET_ATTRIBUTES);
    assert_non_null(shown(STAT_RAISE_TEN, .ghosted = true));
    click_on(STAT_SPEND);
    const raise_command *raised = sent(raise);
    assert_true(raised->kind == STAT_ATTRIBUTE && raised->id == ATTRIBUTE_ID_STRENGTH && raised->ranks == 1);
    STATE_EDIT(rig.state, spending, next.key = 1);
    click_on(STAT_SPEND);
    assert_nothing_sent();
    state_clear(rig.state, PART_spending);

    STATE_EDIT(rig.state, sheet_view, next.page = SHEET_SKILLS);
    click_on(STAT_SPEND, .text = "Train · 4 credits");
    const train_command *trained = sent(train);
    assert_true(trained->skill == LOCKPICK && !trained->confirmed);
    STATE_EDIT(rig.state, sheet, next.skill_credits = 3);
    assert_non_null(shown(STAT_SPEND, .ghosted = true));
}

static void enchant(const char *name, enchantment e) {
    state_put(rig.state, PART_enchantments,
              &(enchantment_row){.key = e.spell, .enchantment = e, .name = name, .arrived = rig.input.now});
}

static void an_enchantment_wakes_the_window_only_when_its_time_reads_differently(void **state) {
    (void)state;
    enter();
    open_page(SHEET_ENCHANTMENTS);
    enchant(
        "Vitae",
        (enchantment){
            .spell = SPELL_VITAE, .category = 204, .type = ENCHANTMENT_VITAE, .duration = -1, .value = 0.95});
    enchant("Cooldown", (enchantment){.spell = SPELL_COOLDOWN, .duration = 2});
    assert_contains(shown_text(SHEET_VITAE), "5% lower");
    assert_string_equal(shown_text(SHEET_NONE), "No spell is on you.");

    enchant("Stout Arm", (enchantment){.spell = 2,
                                       .category = 1,
                                       .start = -30,
                                       .duration = 1800,
                                       .key = ATTRIBUTE_ID_STRENGTH,
                                       .type = ENCHANTMENT_ATTRIBUTE | ENCHANTMENT_ADDITIVE,
                                       .value = 10});
    assert_string_equal(shown_text(SPELL_EFFECT), "+10 Strength");
    assert_string_equal(shown_text(SPELL_LEFT), "29m");
    assert_in_range((int)(rig.output.wake_at - rig.input.now), 29, 31);
    rig.input.now = rig.output.wake_at;
    assert_string_equal(shown_text(SPELL_LEFT), "28m");
    STATE_EDIT(rig.state, sheet_view, next.page = SHEET_SKILLS);
    draw_frame();
    assert_true(rig.output.wake_at == NEVER);
}

static void an_attack_offers_recall_and_logoff(void **state) {
    (void)state;
    enter();
    assert_null(shown(ALARM));
    STATE_EDIT(rig.state, danger, next.attacked = true, next.attacker = "Quarry Brute");
    assert_string_equal(shown_text(ALARM_TITLE), "Under attack by Quarry Brute");
    state_put(rig.state, PART_toasts, &(toast){.number = 1, .text = "You stopped.", .raised = rig.input.now});
    assert_true(where_drawn("You stopped.").y > where_drawn("Under attack by Quarry Brute").y + 30);
    click_on(ALARM_RECALL);
    assert_int_equal(sent(recall)->to, RECALL_LIFESTONE);
    STATE_EDIT(rig.state, recall, next.active = true);
    assert_non_null(shown(ALARM_RECALL, .ghosted = true));
    click_on(ALARM_LOG_OFF);
    assert_non_null(sent(logoff));

    state_set(rig.state, PART_danger, &(danger_state){.dead = true, .death = "You are flattened!"});
    assert_string_equal(shown_text(ALARM_NOTE), "You are flattened!");
    assert_null(shown(ALARM_LOG_OFF));
}

static void no_button_acts_for_a_relayed_or_replayed_session(void **state) {
    (void)state;
    static const uint32_t buttons[] = {STAT_SPEND, STAT_RAISE_TEN, SHEET_RECALL, ALARM_RECALL, ALARM_LOG_OFF};
    enter();
    open_page(SHEET_ATTRIBUTES);
    STATE_EDIT(rig.state, danger, next.attacked = true);
    STATE_EDIT(rig.state, connection, next.live = false);
    STATE_EDIT(rig.state, playback, next.running = true);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) assert_null(shown(buttons[i]));
    STATE_EDIT(rig.state, connection, next.live = true, next.relayed = true);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) assert_null(shown(buttons[i]));
    assert_non_null(shown(STAT_COST, .part = " XP"));
    assert_string_equal(shown_text(ALARM_TITLE), "Under attack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_bar_shows_the_vitals_and_opens_the_panel),
        rig_test(only_what_can_be_paid_for_is_on_offer),
        rig_test(an_enchantment_wakes_the_window_only_when_its_time_reads_differently),
        rig_test(an_attack_offers_recall_and_logoff),
        rig_test(no_button_acts_for_a_relayed_or_replayed_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
