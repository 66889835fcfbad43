// The board's pages in the modern skin.
#include "uiproc/skin/modern_board.h"

enum { LINE_HEIGHT = 30, STAR_WIDTH = 26, STATUS_WIDTH = 172, AGE_WIDTH = 64 };
enum { GUTTER_WIDTH = SCROLLBAR_WIDTH + 3 }; // keeps the scrollbar clear of the focus ring

#define STATUS_COLUMN(caption)                                                                               \
    { AS(BOARD_STATUS), .text = caption, .width = STATUS_WIDTH }
#define AGE_COLUMN(caption)                                                                                  \
    {                                                                                                        \
        AS(BOARD_AGE), .text = caption, .width = AGE_WIDTH, .style = &STYLE_SMALL,                           \
                       .look.horizontal = PLACE_END                                                          \
    }
#define ROW_PADDING                                                                                          \
    { .left = 2, .right = SPACE_M }

static element *star(void) {
    return BUTTON(AS(BOARD_STAR), .style = &STYLE_QUIET, .width = STAR_WIDTH, .height = STAR_WIDTH,
                  .skips_focus = true);
}

// `below` may be NULL.
static element *framed(element *header, element *row, icon when_empty, element *below) {
    element *body =
        STACK(.grow = 1, CHILDREN(SCROLL_LIST(AS(BOARD_ROWS), .padding.right = -GUTTER_WIDTH, TEMPLATES(row)),
                                  EMPTY_STATE(BOARD_NONE, when_empty)));
    return COLUMN(.style = &STYLE_WELL, .look.box.fill = COLOR_WELL, .grow = 1, .gap = 2,
                  .padding = {SPACE_XS, 2, GUTTER_WIDTH, SPACE_XS}, CHILDREN(header, RULE, body, below));
}

// Each column's `text` is its heading. A star comes before them.
static element *table(const element_desc *columns, size_t count, icon when_empty) {
    element *header = ROW(.gap = SPACE_S, .height = SMALL_CONTROL_HEIGHT, .padding = ROW_PADDING,
                          CHILDREN(STACK(.width = STAR_WIDTH)));
    element *row = CHOICE_ROW(AS(ITEM_ROW), .height = LINE_HEIGHT, .padding = ROW_PADDING, CHILDREN(star()));
    for (const element_desc *c = columns; c < columns + count; c++) {
        element_add(header, LABEL(.text = c->text, .style = &STYLE_LABEL, .grow = c->grow, .width = c->width,
                                  .look = c->look));
        element_add(row, modern_label(*c));
    }
    return framed(header, row, when_empty, NULL);
}

static element *list_page(void) {
    static const element_desc COLUMNS[] = {
        {AS(BOARD_QUEST), .text = "Quest", .grow = 5.2f, .style = &STYLE_CELL},
        {AS(BOARD_CHARACTER), .text = "Character", .grow = 2.6f, .style = &STYLE_STRONG},
        STATUS_COLUMN("Status"),
        {AS(BOARD_CONTACT), .text = "Contact", .grow = 2.6f, .style = &STYLE_SMALL},
        {AS(BOARD_LOCATION), .text = "Location", .width = 92, .style = &STYLE_SMALL},
        {AS(BOARD_SERVER), .text = "Server", .grow = 2, .style = &STYLE_SMALL},
        AGE_COLUMN("As of"),
    };
    return ROW(AS(BOARD_LIST_PAGE), CHILDREN(table(COLUMNS, COUNT_OF(COLUMNS), ICON_PEOPLE)));
}

#define CELL_TONE(tone, shade, backing)                                                                      \
    {                                                                                                        \
        tone, { .ink = shade, .box.fill = backing }                                                          \
    }

static const style STYLE_GRID_CELL = {
    {.type = TYPE_SMALL,
     .ink = COLOR_GHOST,
     .box.radius = RADIUS_CONTROL,
     .margin = PAD(SPACE_XS, 0),
     .horizontal = PLACE_CENTER,
     .vertical = PLACE_CENTER},
    STATES({TONE_GOOD, {.ink = COLOR_ON_GOLD, .box.fill = COLOR_GOOD, .type = TYPE_LABEL}},
           CELL_TONE(TONE_WAITING, COLOR_INFO, COLOR_PANEL), CELL_TONE(TONE_BUSY, COLOR_GOLD, COLOR_PANEL),
           CELL_TONE(TONE_BAD, COLOR_BAD, COLOR_BAD_DEEP), CELL_TONE(TONE_QUIET, COLOR_FAINT, 0))};

// The frame around a cell, which shows the cursor.
static const style STYLE_GRID_CURSOR = {
    {.box.radius = RADIUS_CONTROL + 2},
    STATES({STATE_HOVERED, {.box.border = COLOR_FAINT}},
           {STATE_HIGHLIGHTED, {.box = {.border = COLOR_GOLD_LIGHT, .border_width = 2}}})};

static element *grid_page(void) {
    enum { NAMES_WIDTH = 236, COLUMN_MAX_WIDTH = 168 };
    element *name = LABEL(AS(BOARD_CHARACTER), .style = &STYLE_STRONG, .look.horizontal = PLACE_CENTER);
    element *age = SMALL_LABEL(AS(BOARD_AGE), .look = {.ink = COLOR_FAINT, .horizontal = PLACE_CENTER});
    element *head = COLUMN(AS(GRID_HEAD), .hidden = true, .grow = 1, .max_width = COLUMN_MAX_WIDTH,
                           .padding = PAD(SPACE_XS, 0), .pack = PLACE_CENTER, CHILDREN(name, age));
    element *header = ROW(.gap = SPACE_S, .height = 42, .padding = PAD(2, 0),
                          CHILDREN(STACK(.width = STAR_WIDTH),
                                   LABEL(.text = "Quest", .style = &STYLE_LABEL, .width = NAMES_WIDTH),
                                   VIEWPORT(AS(GRID_HEADS), .flow = FLOW_ROW, .grow = 1, .skips_focus = true,
                                            CHILDREN(head))));

    element *cell =
        BUTTON(AS(GRID_CELL), .style = &STYLE_GRID_CURSOR, .hidden = true, .skips_focus = true, .grow = 1,
               .max_width = COLUMN_MAX_WIDTH, .height = LINE_HEIGHT, .padding = PAD(3, 3),
               CHILDREN(LABEL(AS(BOARD_STATUS), .style = &STYLE_GRID_CELL)));
    element *row =
        CHOICE_ROW(AS(ITEM_ROW), .height = LINE_HEIGHT, .padding = PAD(2, 0),
                   CHILDREN(star(), LABEL(AS(BOARD_QUEST), .style = &STYLE_CELL, .width = NAMES_WIDTH),
                            ROW(AS(GRID_LINE), .grow = 1, CHILDREN(cell))));

    element *thumb = STACK(.id = SLIDER_THUMB, .style = &STYLE_THUMB, .width = SPACE_XL);
    element *scrollbar = STACK(AS(GRID_SCROLLBAR), .kind = ELEMENT_SLIDER, .skips_focus = true,
                               .height = SCROLLBAR_WIDTH, .padding = PAD(0, 3), CHILDREN(thumb));
    element *below = STACK(.padding.left = STAR_WIDTH + NAMES_WIDTH + 2 * SPACE_S, CHILDREN(scrollbar));
    return ROW(AS(BOARD_GRID_PAGE), CHILDREN(framed(header, row, ICON_PEOPLE, below)));
}

static element *fact(const char *caption, element *value) {
    element *name = SMALL_LABEL(.text = caption, .width = 72, .height = 20, .align_y = PLACE_START);
    return ROW(.gap = SPACE_S, CHILDREN(name, COLUMN(.grow = 1, CHILDREN(value))));
}

static element *catalogue_details(void) {
    element *title = PARAGRAPH(AS(CATALOGUE_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *standing = COLUMN(.gap = 2, CHILDREN(PARAGRAPH(AS(CATALOGUE_STATUS), .style = &STYLE_STRONG),
                                                  PARAGRAPH(AS(CATALOGUE_SOURCE), .style = &STYLE_SMALL)));
    element *facts = COLUMN(.gap = SPACE_XS, CHILDREN(fact("Start with", PARAGRAPH(AS(CATALOGUE_START))),
                                                      fact("Go to", PARAGRAPH(AS(CATALOGUE_AREA))),
                                                      fact("Finish with", PARAGRAPH(AS(CATALOGUE_END)))));
    element *description =
        PARAGRAPH(AS(CATALOGUE_DESCRIPTION), .style = &STYLE_DIM, .selectable = true, .grow = 1);
    return COLUMN(
        AS(CATALOGUE_DETAILS), .gap = SPACE_M,
        CHILDREN(title, standing, RULE, facts, RULE, description,
                 BUTTON(AS(CATALOGUE_WHERE_SOLD), .text = "Where do I buy it?", .icon = ICON_COMPASS)));
}

static element *catalogue_page(void) {
    static const element_desc COLUMNS[] = {
        {AS(BOARD_QUEST), .text = "Contract", .grow = 2, .style = &STYLE_CELL},
        {AS(BOARD_CONTACT), .text = "Contact", .grow = 1, .style = &STYLE_SMALL},
        {AS(CATALOGUE_HELD), .text = "", .width = 36, .style = &STYLE_SMALL},
        STATUS_COLUMN("Status"),
    };
    element *side = STACK(.style = &STYLE_PANEL, .width = 360, .padding = PAD(SPACE_L, SPACE_L),
                          CHILDREN(catalogue_details(), EMPTY_STATE(CATALOGUE_NONE_SELECTED, ICON_COMPASS)));
    return ROW(AS(BOARD_CATALOGUE_PAGE), .gap = SPACE_M,
               CHILDREN(table(COLUMNS, COUNT_OF(COLUMNS), ICON_SCROLL), side));
}

static element *flags_page(void) {
    static const element_desc COLUMNS[] = {
        {AS(BOARD_QUEST), .text = "Quest", .grow = 5, .style = &STYLE_CELL},
        {AS(FLAGS_NAME), .text = "Flag", .grow = 3, .style = &STYLE_SMALL},
        {AS(FLAGS_COUNT), .text = "Count", .width = 112, .style = &STYLE_DIM,
         .look = {.horizontal = PLACE_END, .margin.right = SPACE_XL}},
        STATUS_COLUMN("Wait"),
        AGE_COLUMN("Changed"),
    };
    return ROW(AS(BOARD_FLAGS_PAGE), CHILDREN(table(COLUMNS, COUNT_OF(COLUMNS), ICON_SCROLL)));
}

static element *history_page(void) {
    static const element_desc COLUMNS[] = {
        {AS(BOARD_QUEST), .text = "Quest", .grow = 5, .style = &STYLE_CELL},
        {AS(BOARD_CHARACTER), .text = "Character", .grow = 3, .style = &STYLE_STRONG},
        {AS(BOARD_SERVER), .text = "Server", .grow = 2, .style = &STYLE_SMALL},
        {AS(HISTORY_DATE), .text = "Completed", .width = 176, .style = &STYLE_DIM},
        AGE_COLUMN(""),
    };
    return ROW(AS(BOARD_HISTORY_PAGE), CHILDREN(table(COLUMNS, COUNT_OF(COLUMNS), ICON_CHECK)));
}

element *modern_board_pages(void) {
    return STACK(.grow = 1,
                 CHILDREN(list_page(), grid_page(), catalogue_page(), flags_page(), history_page()));
}
