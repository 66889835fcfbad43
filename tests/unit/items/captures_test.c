// Replays of ACE's traffic show the right inventory, wares and containers on the way, and send nothing.
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/shop.h"
#include "netd/capture/replay.h"
#include "proto/bus/codes.h"
#include "statesvc/machine.h"
#include "tests/support/support.h"
#include "tests/traffic/edited_capture.h"

static arena memory;
static machine *played;

static void apply(void *user, const message *event) {
    (void)user;
    buffer packed = {0}; // as it would come off the bus, with no NULL text
    message copy;
    message_pack(&packed, event);
    require(message_unpack(&(reader){.start = packed.data, .size = packed.size}, &copy, &memory, NULL));
    machine_apply(played, &copy);
    buffer_free(&packed);
}

// Up to a record of the capture, or to its end if that is 0.
static const app_state *play(const char *name, uint32_t until) {
    if (played) machine_free(played);
    played = machine_new();
    file_path path = recorded_capture(name);
    seconds now = 5000;
    replay *r = replay_start(&(replay_capture_request){.path = path.text, .until = until},
                             (publisher){NULL, apply}, now);
    while (r && replay_step(r, now)) now = fmax(now, replay_deadline(r));
    replay_end(r, "unfinished", now);
    assert_string_equal(played->state->playback->error, "");
    assert_int_equal(played->requests.size, 0);
    return played->state;
}

// A star marks what is worn, and brackets what is in a side pack.
static const char *listed(const app_state *s, item_list items) {
    const char *text = "";
    for (size_t i = 0; i < items.count; i++) {
        const world_object *item = items.items[i];
        bool packed =
            item->container && item->container != s->player->id && item->container != s->container->id;
        text = arena_format(&memory, "%s%s%s%s%s", text, i ? ", " : "", item->wielder ? "*" : "",
                            packed ? "[" : "", item_counted(item, item->stack, &memory));
        if (packed) text = arena_format(&memory, "%s]", text);
    }
    return text;
}

static void the_inventory_is_right_all_the_way(void **state) {
    (void)state;
    static const struct {
        const char *capture;
        uint32_t until;
        const char *carried;
    } rows[] = {
        {"09_vendor_contract", 70,
         "*Boots, Contract for Pest Control, Contract for Pest Control, Lucky Pebble, 3 Oat Cakes, 168 "
         "Pyreals, *Shirt, *Trousers"},
        {"09_vendor_contract", 0,
         "*Boots, Lucky Pebble, 168 Pyreals, 3 Pyreals, 10 Reed Arrows, *Shirt, *Trousers"},
        {"10_doors_items", 103,
         "Ash Bow, *Boots, Brass Key, *Drill Sword, *Felt Cap, Heavy Blade, Lucky Pebble, 500 Pyreals, 30 "
         "Reed Arrows, *Shirt, *Trousers"},
        {"10_doors_items", 184,
         "*Ash Bow, *Boots, Brass Key, Canvas Sack, Drill Sword, *Felt Cap, Hand Bell, Heavy Blade, Lucky "
         "Pebble, [3 Oat Cakes], 2 Oat Cakes, 500 Pyreals, *30 Reed Arrows, *Shirt, *Trousers"},
        {"10_doors_items", 0,
         "*Ash Bow, *Boots, Brass Key, Canvas Sack, Drill Sword, *Felt Cap, Hand Bell, Lucky Pebble, [2 Oat "
         "Cakes], 500 Pyreals, *30 Reed Arrows, *Shirt, *Trousers"},
        {"12_death_recall", 190,
         "*Boots, *Hazel Wand, Lucky Pebble, 3 Oat Cakes, 250 Pyreals, *Shirt, *Trousers"},
        {"12_death_recall", 0,
         "*Boots, Drill Sword, Felt Cap, *Hazel Wand, Lucky Pebble, 3 Oat Cakes, Oat Cake, 250 Pyreals, "
         "*Shirt, *Trousers"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const app_state *s = play(rows[i].capture, rows[i].until);
        assert_string_equal(listed(s, inventory_list(s, NULL, &memory)), rows[i].carried);
    }
}

// The server keeps its own totals, so an item too many or too few, or a stack of the wrong size, shows here.
static void the_items_add_up_to_the_servers_burden_and_coins(void **state) {
    (void)state;
    static const struct {
        const char *capture;
        uint32_t burden, coins;
    } rows[] = {{"09_vendor_contract", 180, 171},
                {"10_doors_items", 1385, 500},
                {"11_kill_task", 1105, 784},
                {"12_death_recall", 690, 250}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        item_list carried = inventory_list(play(rows[i].capture, 0), NULL, &memory);
        uint32_t burden = 0, coins = 0;
        for (size_t n = 0; n < carried.count; n++) {
            burden += carried.items[n]->traits.burden;
            if (carried.items[n]->item_type == ITEM_TYPE_MONEY) coins += carried.items[n]->traits.value;
        }
        assert_int_equal(burden, rows[i].burden);
        assert_int_equal(coins, rows[i].coins);
    }
}

static void the_shop_has_the_prices_that_ace_charged_and_paid(void **state) {
    (void)state;
    assert_int_equal(play("09_vendor_contract", 46)->shop->vendor, 0);
    const app_state *s = play("09_vendor_contract", 70);
    const shop_terms *terms = &s->shop->terms;
    const ware *wares = s->shop->wares.items;
    assert_string_equal(s->shop->name, "Quartermaster Brann");
    assert_int_equal(s->shop->wares.count, 4);
    assert_int_equal(shop_price(terms, &wares[0], 1), 500 - 350);
    assert_int_equal(shop_price(terms, &wares[0], 1) + shop_price(terms, &wares[2], 3), 350 - 168);
    assert_int_equal(shop_price(terms, &wares[3], 10), 18 - 3);
    shop_rows cakes = shop_list(s, &(shop_filter){.tab = SHOP_TAB_SELL, .search = "cake"}, NULL, &memory);
    assert_true(cakes.count == 1 && cakes.items[0].price == 18);
    assert_string_equal(s->examination->object.name, "Contract for Pest Control");
    assert_string_equal(s->examination->appraisal.use, "Suits level 1");
}

static void a_container_shows_what_is_left_and_is_forgotten_when_closed(void **state) {
    (void)state;
    const app_state *s = play("10_doors_items", 63);
    uint32_t chest = s->container->id;
    assert_string_equal(listed(s, inventory_contents(s, chest, &memory)),
                        "Brass Key, Felt Cap, Hazel Wand, Heavy Blade");
    s = play("10_doors_items", 84);
    assert_true(chest && !s->container->id && !inventory_contents(s, chest, &memory).count);
    assert_int_equal(play("10_doors_items", 164)->container->id,
                     0); // a pack that is picked up lists its contents too
    s = play("12_death_recall", 332);
    assert_string_equal(listed(s, inventory_contents(s, s->container->id, &memory)),
                        "Drill Sword, Felt Cap, Oat Cake");
}

static void putting_on_a_cap_changes_the_looks_and_doors_arrive_closed(void **state) {
    (void)state;
    const app_state *s = play("10_doors_items", 63);
    const object_looks *own = state_find(s, PART_looks, s->player->id);
    assert_non_null(own);
    assert_int_equal(own->model.setup, 0x02000001);
    assert_int_equal(own->obj_desc.palette, 0x0400007E);
    assert_int_equal(own->obj_desc.parts.count, 4);
    size_t doors = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const object_motion *motion = state_find(s, PART_motions, s->objects.rows[i]->id);
        if (motion && motion->motion == MOTION_CLOSED && motion->since == 0) doors++;
    }
    assert_true(doors > 0);

    s = play("10_doors_items", 184);
    own = state_find(s, PART_looks, s->player->id);
    assert_int_equal(own->obj_desc.parts.count, 5);
    for (size_t i = 0; i < s->looks.count; i++)
        assert_true(s->looks.rows[i] == own || state_find(s, PART_objects, s->looks.rows[i]->id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inventory_is_right_all_the_way),
        cmocka_unit_test(the_items_add_up_to_the_servers_burden_and_coins),
        cmocka_unit_test(the_shop_has_the_prices_that_ace_charged_and_paid),
        cmocka_unit_test(a_container_shows_what_is_left_and_is_forgotten_when_closed),
        cmocka_unit_test(putting_on_a_cap_changes_the_looks_and_doors_arrive_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
