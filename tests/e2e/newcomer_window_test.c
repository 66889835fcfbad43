// A new character's first contract, from the dungeon where it starts, by mouse and keys alone.
#include "tests/e2e/window.h"

static const char QUEST[] = "Water for the Garden";

static void await_rest(void) { await_state(s->player->activity == ACTIVITY_NONE && s->player->settled); }

static void use_carried(const char *name) {
    await_rest();
    use_inventory_row(name);
}

static void use_nearby(const char *name) {
    await_rest();
    use_nearby_row(name);
}

// For what is too far down the list to be in view.
static void find_and_use(const char *name) {
    if (!on_screen(.id = SEARCH_BOX, .within = NEARBY_ROOT))
        click_on(.id = SEARCH_BUTTON, .within = NEARBY_ROOT);
    click_on(.id = SEARCH_BOX, .within = NEARBY_ROOT);
    press_keys("ctrl+a");
    type_text(name);
    await_state(strcmp(s->nearby_view->filter.search, name) == 0);
    use_nearby(name);
}

static void read_the_letter(void) {
    use_carried("Letter of Welcome");
    see(.id = READING_TEXT, .part = "Contract Broker");
    click_on(.id = READING_FORWARD);
    see(.id = READING_TEXT, .part = "the key");
    press_keys("Escape");
    see_no(.id = READING_TEXT);
}

static void find_the_way_out(void) {
    use_nearby("Guard's Chest");
    click_on(.id = CONTAINER_TAKE_ALL);
    see(.id = CONTAINER_NONE);
    use_carried("Iron Key");
    see(.id = INVENTORY_AIM_TEXT);
    click_on(.id = ITEM_NAME, .within = NEARBY_LIST, .text = "Guardroom Door");
    see(.part = "has been unlocked");
    use_nearby("Delver Hob");
    see(.part = "through the crypt");
    use_nearby("Crypt Sign");
    see(.id = READING_TEXT, .part = "WAY OUT");
    use_nearby("Surface Portal");
    see(.id = ITEM_NAME, .within = NEARBY_LIST, .text = "Warden Maren");
    see_no(.id = READING_TEXT);
}

static void buy_the_contract(void) {
    find_and_use("Contract Broker");
    click_on(.id = ITEM_NAME, .within = SHOP_LIST, .part = QUEST);
    click_on(.id = SHOP_TAKE_ON);
    see(.id = ITEM_NOTE, .within = SHOP_LIST, .part = "Held");
    see(.id = SHOP_PURSE, .part = "485");
}

static void finish_the_contract(void) {
    find_and_use("Warden Maren");
    click_on(.id = CONFIRM_YES);
    see(.id = CONTRACTS_ROW_STATUS, .text = "In Progress");
    for (int buckets = 1; buckets <= 3; buckets++) {
        find_and_use("Village Well");
        see(.id = CONTRACTS_ROW_STATUS, .text = textf("%d/3 Buckets drawn", buckets));
    }
    find_and_use("Warden Maren");
    see(.id = CONTRACTS_ROW_STATUS, .part = "to Repeat");
    see(.id = INVENTORY_COINS, .part = "490");
    await_state(s->sheet->xp == 500);
}

static void a_newcomer_gets_out_of_the_dungeon_and_buys_and_finishes_a_contract(void **state) {
    (void)state;
    arwic("play", "--practice", "--start-in-dungeon", "--headless", "--detach");
    arwic("wait", "select");
    create_and_enter("Aria");
    open_window(NULL);
    click_on(.id = MESSAGE_OK); // the realm's welcome
    read_the_letter();
    find_the_way_out();
    buy_the_contract();
    finish_the_contract();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_newcomer_gets_out_of_the_dungeon_and_buys_and_finishes_a_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
