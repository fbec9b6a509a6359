// Keeps keys in a sorted list, and wipes them when they go.
#include "keyring.h"
#include "message.h"

#include <openssl/crypto.h>
#include <string.h>

// Where the identity is, or would go.
static size_t place_of(const Keyring *keyring, const char *identity, bool *is_there) {
  size_t low = 0;
  for (size_t high = keyring->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (strcmp(keyring->credentials[middle]->identity, identity) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  *is_there = low < keyring->count && strcmp(keyring->credentials[low]->identity, identity) == 0;
  return low;
}

const KeelKey *kl_keyring_find(const Keyring *keyring, const char *identity) {
  bool is_there;
  size_t place = place_of(keyring, identity, &is_there);
  return is_there ? &keyring->credentials[place]->key : NULL;
}

static bool insert(Keyring *keyring, size_t place, const char *identity) {
  if (keyring->count == keyring->capacity) {
    size_t capacity = 2 * keyring->capacity + 1;
    Credential **grown = OPENSSL_realloc(keyring->credentials, capacity * sizeof(Credential *));
    if (!grown) return false;
    *keyring = (Keyring){grown, keyring->count, capacity};
  }
  Credential *credential = OPENSSL_zalloc(sizeof *credential), **slot = keyring->credentials + place;
  if (!credential) return false;
  memcpy(credential->identity, identity, strlen(identity) + 1);
  memmove(slot + 1, slot, (keyring->count++ - place) * sizeof(Credential *));
  *slot = credential;
  return true;
}

KeelStatus kl_keyring_set(Keyring *keyring, const char *identity, const KeelKey *key, KeelError *error) {
  size_t length = strlen(identity);
  if (length == 0 || length > KEEL_MAX_IDENTITY)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "identity must have from 1 to %d bytes, not %zu", KEEL_MAX_IDENTITY,
                   length);
  bool is_there;
  size_t place = place_of(keyring, identity, &is_there);
  if (key) {
    if (!is_there && !insert(keyring, place, identity)) return fail_memory(error);
    keyring->credentials[place]->key = *key;
  } else if (is_there) {
    Credential **slot = keyring->credentials + place;
    OPENSSL_clear_free(*slot, sizeof **slot);
    memmove(slot, slot + 1, (--keyring->count - place) * sizeof(Credential *));
  }
  return KEEL_OK;
}

void kl_keyring_free(Keyring *keyring) {
  for (size_t i = 0; i < keyring->count; i++) OPENSSL_clear_free(keyring->credentials[i], sizeof(Credential));
  OPENSSL_free(keyring->credentials);
}
