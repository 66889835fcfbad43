// Layouts for books, letters and signs.
#include "proto/ace/codec.h"

enum { SMALLEST_PAGE = 16 };
static const uint32_t PAGE_VERSION = 0xFFFF0002;

static void code_page(codec *c, book_page *page) {
    const char *author_account = ""; // sent only to administrators, and never kept
    code_u32(c, &page->author_id);
    code_text(c, &page->author);
    code_text(c, &author_account);
    code_word(c, PAGE_VERSION);
    code_bool(c, &page->included);
    code_skip(c, 4); // whether anybody may change it
    code_no_text(c, &page->text);
    if (page->included) code_text(c, &page->text);
}

static void book_opened(codec *c, void *body) {
    book_opened_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->max_pages);
    code_word(c, e->max_pages);
    code_u32(c, &e->max_page_length);
    code_list(c, e->pages, code_word(c, (uint32_t)e->pages.count), SMALLEST_PAGE);
    for (size_t i = 0; i < e->pages.count; i++) code_page(c, (book_page *)&e->pages.items[i]);
    code_text(c, &e->inscription);
    code_u32(c, &e->scribe_id);
    code_text(c, &e->scribe);
}

static void book_page_read(codec *c, void *body) {
    book_page_read_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->number);
    code_page(c, &e->page);
}

const layout book_layouts[] = {
    GAME_EVENT(0x00B4, book_opened, book_opened),       // BookDataResponse
    GAME_EVENT(0x00B8, book_page_read, book_page_read), // BookPageDataResponse
    {0},
};
