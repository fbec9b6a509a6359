// Has Jansson parse a text, and says why if it cannot.
//
// Jansson 2.14 collects each token in a buffer that it doubles as needed. It overlooks a failure to do so, and then
// misreads the token, reads past it, or aborts. So that request must not fail: while a text is parsed, a spare block
// is held that is large enough for it. The first request that is refused gets the spare, and the text ends there.
#include "parser.h"
#include "../message.h"

#include <stdatomic.h>
#include <string.h>

enum { PARSER_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

typedef struct Parse {
  Bytes rest;
  void *spare;
  size_t spare_size; // twice that of the largest block so far
  bool is_starved;
} Parse;

static _Thread_local Parse *this_threads_parse;

// Jansson's allocator as it was found. All blocks still come from there, so a host's own use of it goes on as before.
static json_malloc_t outer_allocate;
static json_free_t outer_release;

static void drop_spare(Parse *parse) {
  if (parse->spare) outer_release(parse->spare);
  parse->spare = NULL;
}

static void *allocate(size_t size) {
  Parse *parse = this_threads_parse;
  void *block = outer_allocate(size);
  if (!parse || parse->is_starved) return block;
  if (!block && size <= parse->spare_size) {
    block = parse->spare;
    parse->spare = NULL;
  } else if (!block || size > parse->spare_size / 2) {
    drop_spare(parse);
    parse->spare_size = 2 * size;
    if (block && size <= SIZE_MAX / 2) parse->spare = outer_allocate(parse->spare_size);
  }
  parse->is_starved = !parse->spare;
  return block;
}

static void wrap_allocator(void) {
  static atomic_flag busy = ATOMIC_FLAG_INIT;
  while (atomic_flag_test_and_set(&busy)) continue;
  if (!outer_allocate) {
    json_get_alloc_funcs(&outer_allocate, &outer_release);
    json_set_alloc_funcs(allocate, outer_release);
  }
  atomic_flag_clear(&busy);
}

// For a host that unloads this library and keeps Jansson. A WebAssembly module has its own, and never exits.
#ifndef __wasm__
__attribute__((destructor)) static void unwrap_allocator(void) {
  json_malloc_t present;
  json_get_alloc_funcs(&present, NULL);
  if (present == allocate) json_set_alloc_funcs(outer_allocate, outer_release);
}
#endif

// A byte at a time, so that no token grows once the spare is gone.
static size_t feed(void *buffer, size_t capacity, void *context) {
  (void)capacity;
  Parse *parse = context;
  if (parse->is_starved || !parse->rest.size) return 0;
  *(uint8_t *)buffer = *parse->rest.data++;
  parse->rest.size--;
  return 1;
}

// What people type that JSON forbids, by the words that Jansson has for it.
static const char *advice_on(const char *cause) {
  if (strstr(cause, "near '/'")) return "; JSON has no comments";
  const char *token = strstr(cause, "near '");
  if (token && (uint8_t)token[strlen("near '")] > 127)
    return "; outside a string, spaces and quotes must be plain ASCII";
  bool ends_early = strstr(cause, "'}' expected near '}'") || strstr(cause, "unexpected token near ']'");
  return ends_early ? "; no comma may follow the last item" : "";
}

static void report_syntax(const json_error_t *syntax, Bytes text, const char *source, KeelError *error) {
  const char *cause = syntax->position > 0 ? syntax->text : "the file is empty";
  switch (json_error_code(syntax)) {
  case json_error_invalid_utf8: cause = "this is not UTF-8 text; save the file as UTF-8"; break;
  case json_error_null_character: cause = "a string may not hold \\u0000"; break;
  case json_error_stack_overflow: cause = "lists and objects are nested more than 2048 deep"; break;
  default: break;
  }
  // Jansson takes one for the end of the file.
  if (syntax->position > 0 && (size_t)syntax->position <= text.size && !text.data[syntax->position - 1])
    cause = "this is a zero byte, as in UTF-16; save the file as UTF-8";
  kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s:%d:%d: %s%s", source, syntax->line, syntax->column, cause,
                advice_on(cause));
}

static Bytes without_mark(Bytes text) {
  return text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? (Bytes){text.data + 3, text.size - 3} : text;
}

bool kl_may_be_json(Bytes start) {
  Bytes text = without_mark(start);
  return !text.size || (text.data[0] && strchr("{[ \t\r\n", text.data[0]));
}

json_t *kl_parse_json(Bytes text, const char *source, KeelError *error) {
  Parse parse = {.rest = without_mark(text)};
  json_error_t syntax;
  wrap_allocator();
  this_threads_parse = &parse;
  json_t *tree = json_load_callback(feed, &parse, PARSER_FLAGS, &syntax);
  this_threads_parse = NULL;
  drop_spare(&parse);
  if (parse.is_starved) {
    json_decref(tree);
    kl_scene_fail_memory(error, source);
    return NULL;
  }
  if (!tree) report_syntax(&syntax, without_mark(text), source, error);
  return tree;
}
