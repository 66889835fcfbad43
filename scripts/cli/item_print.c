#include "scripts/cli/item_print.h"

#include "common/rules/contract_text.h"
#include "common/rules/examine_text.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/shop.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

dat_set *item_print_open_data(invocation *inv) {
    return game_data_is_missing(inv) ? NULL : game_data_open(inv, &(failure){0});
}

static void add_ware(invocation *inv, table *t, const shop_row *row) {
    const shop_terms *terms = &bus_state(inv->bus)->shop->terms;
    bool in_currency = row->ware && terms->currency;
    int64_t stock = row->ware ? row->ware->stock : (int64_t)row->item->stack;
    short_text status =
        row->held ? contract_describe(row->held, row->contract, clock_now()).status : (short_text){""};
    const char *standing = row->contract ? "Not held" : "";
    table_add(t, (table_cell[]){INTEGER_CELL(row->item->id), TEXT_CELL(row->item->name),
                                INTEGER_CELL((int64_t)row->price),
                                TEXT_CELL(in_currency ? terms->currency_name : "pyreals"),
                                stock == WARE_STOCK_ENDLESS ? NULL_CELL : INTEGER_CELL(stock),
                                TEXT_CELL(item_category(row->item)),
                                row->contract ? INTEGER_CELL(row->contract->id) : NULL_CELL,
                                BOOL_CELL(row->held != NULL), TEXT_CELL(row->held ? status.text : standing)});
}

void item_print_wares(invocation *inv, const shop_filter *filter) {
    static const table_column columns[] = {{"id", "ID"},           {"name", "NAME"},
                                           {"price", "PRICE"},     {"currency", NULL},
                                           {"stock", "STOCK"},     {"category", "KIND"},
                                           {"contract", NULL},     {"held", NULL},
                                           {"status", "CONTRACT"}, {0}};
    const app_state *s = bus_state(inv->bus);
    dat_set *data = item_print_open_data(inv);
    shop_rows rows = shop_list(s, filter, data ? dat_get_contracts(data, NULL) : NULL, &inv->memory);
    bool selling = filter && filter->tab == SHOP_TAB_SELL;
    table t = table_begin(inv, columns);
    EACH (const shop_row, row, rows) add_ware(inv, &t, row);
    table_end(&t, selling ? "The vendor buys none of that." : "No such wares are for sale.");
    if (t.format == TABLE_TEXT && !selling)
        print_line("You have %s.", shop_money_text(&s->shop->terms, shop_purse(s), &inv->memory));
    dat_set_close(data);
}

void item_print_contents(invocation *inv, uint32_t container) {
    static const table_column columns[] = {{"id", "ID"},
                                           {"name", "NAME"},
                                           {"stack", "COUNT"},
                                           {"category", "KIND"},
                                           {"value", "VALUE"},
                                           {"burden", "BURDEN"},
                                           {0}};
    item_list contents = inventory_contents(bus_state(inv->bus), container, &inv->memory);
    table t = table_begin(inv, columns);
    for (size_t i = 0; i < contents.count; i++) {
        const world_object *item = contents.items[i];
        table_add(&t, (table_cell[]){INTEGER_CELL(item->id), TEXT_CELL(item->name), INTEGER_CELL(item->stack),
                                     TEXT_CELL(item_category(item)), INTEGER_CELL(item->traits.value),
                                     INTEGER_CELL(item->traits.burden)});
    }
    table_end(&t, "It is empty.");
}

static void print_examination_json(const examination_state *examined, examine_lines lines) {
    json_writer json = print_json_open();
    json_write_object(&json, NULL);
    json_write_integer(&json, "id", examined->object.id);
    json_write_text(&json, "name", examined->object.name);
    json_write_text(&json, "category", item_category(&examined->object));
    json_write_fields(&json, appraisal_schema(), &examined->appraisal);
    json_write_array(&json, "lines");
    EACH (const examine_line, line, lines) {
        json_write_row(&json, NULL);
        json_write_text(&json, "label", line->label);
        json_write_text(&json, "text", line->text);
        json_write_object_end(&json);
    }
    json_write_array_end(&json);
    json_write_object_end(&json);
    print_json_close(&json);
}

void item_print_examination(invocation *inv) {
    const examination_state *examined = bus_state(inv->bus)->examination;
    dat_set *data = item_print_open_data(inv);
    examine_lines lines = examine_describe(examined, data, &inv->memory);
    if (invocation_has_option(inv, "--json")) {
        print_examination_json(examined, lines);
    } else {
        print_line("%s", item_counted(&examined->object, examined->object.stack, &inv->memory));
        EACH (const examine_line, line, lines) {
            const char *prefix = line->label[0] ? arena_format(&inv->memory, "  %s: ", line->label) : "  ";
            print_lines(stdout, prefix, "  ", line->text);
        }
    }
    dat_set_close(data);
}

static void print_reading_json(const reading_state *book) {
    json_writer json = print_json_open();
    json_write_record(&json, NULL, reading_state_schema(), book);
    print_json_close(&json);
}

void item_print_reading(invocation *inv) {
    const reading_state *book = bus_state(inv->bus)->reading;
    if (invocation_has_option(inv, "--json")) {
        print_reading_json(book);
        return;
    }
    for (size_t i = 0; i < book->pages.count; i++) {
        const book_page *page = &book->pages.items[i];
        if (book->pages.count > 1) print_line("Page %zu of %zu", i + 1, book->pages.count);
        print_lines(stdout, "", "", page->included ? page->text : "(The server has not sent this page.)");
        if (i + 1 < book->pages.count) putchar('\n');
    }
    if (!book->pages.count) print_note("It is blank.");
    if (book->inscription[0]) print_lines(stdout, "Inscription: ", "  ", book->inscription);
}
