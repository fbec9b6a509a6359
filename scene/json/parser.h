// JSON text as Jansson's tree.
#pragma once

#include "../contents.h"

#include <jansson.h>

// Whether the start of a file could be that of an object or a list.
bool kl_may_be_json(Bytes start);

// Skips a byte-order mark. Returns null on failure, and `source` then names the text in the message.
json_t *kl_parse_json(Bytes text, const char *source, KeelError *error);
