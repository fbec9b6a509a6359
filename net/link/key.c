// Makes keys, and reads and writes their files.
#include "message.h"

#include <keel/key.h>

#include <errno.h>
#include <fcntl.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

KeelStatus keel_key_generate(KeelKey *key, KeelError *error) {
  if (!key) return kl_fail(error, KEEL_INVALID_ARGUMENT, "key is null");
  if (RAND_priv_bytes(key->bytes, sizeof key->bytes) == 1) return KEEL_OK;
  return kl_fail(error, KEEL_UNSUPPORTED, "OpenSSL has no source of random numbers");
}

void keel_key_format(const KeelKey *key, char text[KEEL_KEY_DIGITS + 1]) {
  for (size_t i = 0; i < sizeof key->bytes; i++) (void)snprintf(text + 2 * i, 3, "%02x", key->bytes[i]);
}

// Text as its byte-order mark declares it. Only ASCII can be part of a key, so nothing needs to be decoded.
typedef struct Text {
  const uint8_t *next, *end;
  size_t width, low; // the bytes in a unit, and which of them is the low one
} Text;

static Text open_text(const uint8_t *bytes, size_t size) {
  if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) return (Text){bytes + 3, bytes + size, 1, 0};
  if (size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0) return (Text){bytes + 2, bytes + size, 2, 0};
  if (size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0) return (Text){bytes + 2, bytes + size, 2, 1};
  return (Text){bytes, bytes + size, 1, 0};
}

// Gives 0xff for any that is not ASCII.
static uint8_t next_character(Text *text) {
  const uint8_t *unit = text->next;
  bool is_whole = (size_t)(text->end - unit) >= text->width;
  text->next = is_whole ? unit + text->width : text->end;
  return is_whole && (text->width == 1 || unit[1 - text->low] == 0) ? unit[text->low] : 0xff;
}

// What kind of character is in the way. To quote it could give away a key that is in some other form.
static const char *describe(uint8_t character, size_t digits) {
  if (character == 0) return "a zero byte; save it as plain text, or as UTF-16 with a byte-order mark";
  if (character >= 0x7f || character < ' ') return "a character that is not printable ASCII";
  if (character == '"' || character == '\'') return "a quotation mark; leave it out";
  if (digits == 1 && (character == 'x' || character == 'X')) return "the prefix of a hex number; leave it out";
  return "a character that is not a hex digit";
}

static KeelStatus read_digits(Text text, const char *source, KeelKey *key, KeelError *error) {
  size_t digits = 0, line = 1, column = 0;
  while (text.next < text.end) {
    uint8_t character = next_character(&text);
    column = character == '\n' ? 0 : column + 1;
    line += character == '\n';
    if (character && strchr(" \t\r\n", character)) continue;
    int value = OPENSSL_hexchar2int(character);
    if (value < 0)
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s:%zu:%zu: a key is %d hex digits, and here is %s", source, line,
                     column, KEEL_KEY_DIGITS, describe(character, digits));
    if (digits < KEEL_KEY_DIGITS) key->bytes[digits / 2] |= (uint8_t)(digits % 2 ? value : value << 4);
    digits++;
  }
  if (digits == KEEL_KEY_DIGITS) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: a key is %d hex digits, and this has %zu", source, KEEL_KEY_DIGITS,
                 digits);
}

KeelStatus keel_key_parse(const void *text, size_t size, const char *source, KeelKey *key, KeelError *error) {
  if (!text || !source || !key) return kl_fail(error, KEEL_INVALID_ARGUMENT, "text, source or key is null");
  if (size > KEEL_MAX_KEY_FILE)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: a key is %d hex digits, and this has over %d bytes", source,
                   KEEL_KEY_DIGITS, KEEL_MAX_KEY_FILE);
  KeelKey parsed = {0};
  KeelStatus status = read_digits(open_text(text, size), source, &parsed, error);
  if (status == KEEL_OK) *key = parsed;
  OPENSSL_cleanse(&parsed, sizeof parsed);
  return status;
}

static KeelStatus fail_to_read(const char *path, int cause, KeelError *error) {
  if (strspn(path, "0123456789abcdefABCDEF") >= KEEL_KEY_DIGITS / 2)
    return kl_fail(error, KEEL_FILE_ERROR, "give the name of the key's file, not the key itself");
  return kl_fail(error, KEEL_FILE_ERROR, "%s: cannot read: %s", path, strerror(cause));
}

KeelStatus keel_key_load(const char *path, KeelKey *key, KeelError *error) {
  if (!path) return kl_fail(error, KEEL_INVALID_ARGUMENT, "path is null");
  FILE *file = fopen(path, "rbe");
  if (!file) return fail_to_read(path, errno, error);
  (void)setvbuf(file, NULL, _IONBF, 0); // a buffer would keep a copy of the key
  char text[KEEL_MAX_KEY_FILE + 1];
  size_t size = fread(text, 1, sizeof text, file);
  KeelStatus status = ferror(file) ? fail_to_read(path, errno, error) : keel_key_parse(text, size, path, key, error);
  (void)fclose(file);
  OPENSSL_cleanse(text, size);
  return status;
}

// Returns 0 or an errno.
static int write_line(int file, const KeelKey *key) {
  char line[KEEL_KEY_DIGITS + 1];
  keel_key_format(key, line);
  line[KEEL_KEY_DIGITS] = '\n';
  ssize_t count = 0;
  for (size_t done = 0; done < sizeof line && count >= 0; done += (size_t)count)
    count = write(file, line + done, sizeof line - done);
  int cause = count < 0 || fsync(file) != 0 ? errno : 0;
  OPENSSL_cleanse(line, sizeof line);
  return cause;
}

KeelStatus keel_key_save(const char *path, const KeelKey *key, KeelError *error) {
  if (!path || !key) return kl_fail(error, KEEL_INVALID_ARGUMENT, "path or key is null");
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0 && errno == EEXIST)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: it exists already; remove it first to replace the key", path);
  if (file < 0) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: cannot write: %s", path, strerror(errno));

  int cause = write_line(file, key);
  if (close(file) != 0 && !cause) cause = errno;
  if (!cause) return KEEL_OK;
  (void)unlink(path);
  return kl_fail(error, KEEL_FILE_ERROR, "%s: cannot write: %s", path, strerror(cause));
}
