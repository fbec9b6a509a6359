// Sets OpenSSL up, and passes records in and out of it.
#include "dtls.h"
#include "message.h"

#include <math.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/rand.h>
#include <string.h>

// RFC 7905. The key only authenticates a fresh exchange, so one that leaks later opens no recording.
#define CIPHER "ECDHE-PSK-CHACHA20-POLY1305"
#define GROUP "X25519"

// A cookie is good in the era in which it was made, and the next.
#define COOKIE_ERA 10.0 // s

// The answer that carries it then has 44 bytes, and a hello that OpenSSL will answer has at least 61.
enum { COOKIE_SIZE = 16 };

static Dtls *dtls_of(const SSL *ssl) { return SSL_CTX_get_app_data(SSL_get_SSL_CTX(ssl)); }

static void begin_call(Dtls *dtls, Tunnel *tunnel, const Record *input) {
  dtls->current = tunnel;
  dtls->input = input;
  ERR_clear_error(); // or SSL_get_error would report an old one
}

// Sends all that a call wrote as one datagram, since a flight in several is likelier to be lost.
static void flush(Dtls *dtls) {
  if (!dtls->output_size) return;
  kl_socket_send(&dtls->socket, &dtls->current->route, dtls->output, dtls->output_size);
  kl_count_sent(&dtls->current->wire, &dtls->current->route.far, dtls->output_size);
  dtls->output_size = 0;
}

// Takes what the call returned, and tells whether the tunnel lives.
static bool end_call(Dtls *dtls, int result) {
  flush(dtls);
  dtls->input = NULL;
  if (result > 0 || SSL_get_error(dtls->current->ssl, result) == SSL_ERROR_WANT_READ) return true;
  ERR_clear_error();
  return false;
}

static int on_read(BIO *bio, char *bytes, int capacity) {
  Dtls *dtls = BIO_get_data(bio);
  const Record *record = dtls->input;
  dtls->input = NULL;
  BIO_clear_retry_flags(bio);
  if (!record || record->size > (size_t)capacity) {
    BIO_set_retry_read(bio);
    return -1;
  }
  memcpy(bytes, record->bytes, record->size);
  return (int)record->size;
}

static int on_write(BIO *bio, const char *bytes, int size) {
  Dtls *dtls = BIO_get_data(bio);
  if (size > LARGEST_DATAGRAM) return -1;
  if (dtls->output_size + (size_t)size > LARGEST_DATAGRAM) flush(dtls);
  memcpy(dtls->output + dtls->output_size, bytes, (size_t)size);
  dtls->output_size += (size_t)size;
  return size;
}

static long on_control(BIO *bio __attribute__((unused)), int command, long number __attribute__((unused)),
                       void *pointer __attribute__((unused))) {
  return command == BIO_CTRL_FLUSH;
}

// In microseconds. OpenSSL's own start at a second and double, which a player would notice after one loss.
static unsigned next_patience(SSL *ssl __attribute__((unused)), unsigned last) { return last ? 400000 : 200000; }

// As RFC 6347 suggests in 4.2.1: an HMAC of the client's address.
static bool make_cookie(const Dtls *dtls, double era, uint8_t cookie[COOKIE_SIZE]) {
  uint8_t digest[EVP_MAX_MD_SIZE];
  size_t size;
  EVP_MAC_CTX *maker = dtls->cookie_maker;
  if (!EVP_MAC_init(maker, NULL, 0, NULL) || !EVP_MAC_update(maker, (const uint8_t *)&era, sizeof era) ||
      !EVP_MAC_update(maker, (const uint8_t *)&dtls->current->route.far, sizeof(Address)) ||
      !EVP_MAC_final(maker, digest, &size, sizeof digest))
    return false;
  memcpy(cookie, digest, COOKIE_SIZE);
  return true;
}

static int on_make_cookie(SSL *ssl, unsigned char *cookie, unsigned *size) {
  *size = COOKIE_SIZE;
  return make_cookie(dtls_of(ssl), dtls_of(ssl)->cookie_era, cookie);
}

static int on_check_cookie(SSL *ssl, const unsigned char *cookie, unsigned size) {
  uint8_t good[COOKIE_SIZE];
  for (int age = 0; age < 2 && size == COOKIE_SIZE; age++)
    if (make_cookie(dtls_of(ssl), dtls_of(ssl)->cookie_era - age, good) && CRYPTO_memcmp(cookie, good, size) == 0)
      return 1;
  return 0;
}

// An unknown identity gets a key that nobody has, so that a stranger cannot learn which exist (RFC 4279, 2).
static unsigned on_find_key(SSL *ssl, const char *identity, unsigned char *bytes, unsigned capacity) {
  const KeelKey *key = kl_keyring_find(&dtls_of(ssl)->keyring, identity);
  if (capacity < KEEL_KEY_SIZE || RAND_priv_bytes(bytes, KEEL_KEY_SIZE) != 1) return 0;
  if (key) memcpy(bytes, key->bytes, KEEL_KEY_SIZE);
  return KEEL_KEY_SIZE;
}

static unsigned on_offer_key(SSL *ssl, const char *hint __attribute__((unused)), char *identity,
                             unsigned identity_capacity, unsigned char *bytes, unsigned capacity) {
  const char *own = dtls_of(ssl)->keyring.credentials[0]->identity;
  if (OPENSSL_strlcpy(identity, own, identity_capacity) >= identity_capacity) return 0;
  return on_find_key(ssl, own, bytes, capacity);
}

static bool start_cookies(Dtls *dtls) {
  EVP_MAC *hmac = EVP_MAC_fetch(NULL, OSSL_MAC_NAME_HMAC, NULL);
  dtls->cookie_maker = hmac ? EVP_MAC_CTX_new(hmac) : NULL;
  EVP_MAC_free(hmac);
  char digest[] = OSSL_DIGEST_NAME_SHA2_256;
  OSSL_PARAM settings[] = {OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, 0), OSSL_PARAM_END};
  KeelKey secret;
  bool is_ready = dtls->cookie_maker && keel_key_generate(&secret, NULL) == KEEL_OK &&
                  EVP_MAC_init(dtls->cookie_maker, secret.bytes, sizeof secret.bytes, settings);
  OPENSSL_cleanse(&secret, sizeof secret);
  return is_ready;
}

static bool start_context(Dtls *dtls, bool is_server) {
  SSL_CTX *context = dtls->context = SSL_CTX_new(is_server ? DTLS_server_method() : DTLS_client_method());
  if (!context) return false;
  SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  // These two bound what a connection allocates. There are no certificates.
  SSL_CTX_set_max_send_fragment(context, LARGEST_DATAGRAM);
  SSL_CTX_set_max_cert_list(context, 0);
  SSL_CTX_set_cookie_generate_cb(context, on_make_cookie);
  SSL_CTX_set_cookie_verify_cb(context, on_check_cookie);
  SSL_CTX_set_psk_server_callback(context, on_find_key);
  SSL_CTX_set_psk_client_callback(context, on_offer_key);
  return SSL_CTX_set_app_data(context, dtls) && SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) &&
         SSL_CTX_set_max_proto_version(context, DTLS1_2_VERSION) && SSL_CTX_set_cipher_list(context, CIPHER) &&
         SSL_CTX_set1_groups_list(context, GROUP);
}

KeelStatus kl_dtls_start(Dtls *dtls, bool is_server, KeelError *error) {
  dtls->method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "keel");
  if (dtls->method && BIO_meth_set_read(dtls->method, on_read) && BIO_meth_set_write(dtls->method, on_write) &&
      BIO_meth_set_ctrl(dtls->method, on_control) && start_context(dtls, is_server) &&
      (!is_server || start_cookies(dtls)))
    return KEEL_OK;
  const char *reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  if (!reason) return fail_memory(error);
  return kl_fail(error, KEEL_UNSUPPORTED, "OpenSSL cannot set up DTLS 1.2 with " CIPHER ": %s", reason);
}

void kl_dtls_free(Dtls *dtls) {
  SSL_free(dtls->reception.ssl);
  EVP_MAC_CTX_free(dtls->cookie_maker);
  SSL_CTX_free(dtls->context);
  BIO_meth_free(dtls->method);
  kl_keyring_free(&dtls->keyring);
  kl_socket_close(&dtls->socket);
}

bool kl_tunnel_create(Dtls *dtls, Tunnel *tunnel, const Route *route) {
  SSL *ssl = SSL_new(dtls->context);
  BIO *bio = ssl ? BIO_new(dtls->method) : NULL;
  if (!bio) {
    SSL_free(ssl);
    return false;
  }
  BIO_set_data(bio, dtls);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl, bio, bio);
  SSL_set_mtu(ssl, LARGEST_DATAGRAM);
  DTLS_set_timer_cb(ssl, next_patience);
  if (dtls->cookie_maker)
    SSL_set_accept_state(ssl);
  else
    SSL_set_connect_state(ssl);
  *tunnel = (Tunnel){.ssl = ssl, .route = *route};
  return true;
}

bool kl_dtls_greet(Dtls *dtls, const Route *route, const Record *hello, double now) {
  Tunnel *reception = &dtls->reception;
  if (!reception->ssl && !kl_tunnel_create(dtls, reception, route)) return false;
  *reception = (Tunnel){.ssl = reception->ssl, .route = *route};
  dtls->cookie_era = floor(now / COOKIE_ERA);
  BIO_ADDR *unused = BIO_ADDR_new();
  begin_call(dtls, reception, hello);
  int result = unused ? DTLSv1_listen(reception->ssl, unused) : -1;
  (void)end_call(dtls, result);
  BIO_ADDR_free(unused);
  // It may have been left half set up.
  if (result < 0) {
    SSL_free(reception->ssl);
    reception->ssl = NULL;
  }
  return result > 0;
}

// OpenSSL would keep a sealed record that comes early, and a buffer of 16 kB with each.
static bool is_expected(const Tunnel *tunnel, const Record *record) {
  OSSL_HANDSHAKE_STATE state = SSL_get_state(tunnel->ssl);
  bool has_keys = state == TLS_ST_SR_CHANGE || state == TLS_ST_CR_CHANGE;
  return !record->is_sealed || (has_keys && record->type == SSL3_RT_HANDSHAKE);
}

Handshake kl_tunnel_shake(Dtls *dtls, Tunnel *tunnel, const Record *record) {
  if (record && !is_expected(tunnel, record)) return HANDSHAKE_WAITING;
  OSSL_HANDSHAKE_STATE before = SSL_get_state(tunnel->ssl);
  begin_call(dtls, tunnel, record);
  int result = !record && DTLSv1_handle_timeout(tunnel->ssl) < 0 ? -1 : SSL_do_handshake(tunnel->ssl);
  if (!end_call(dtls, result)) return HANDSHAKE_FAILED;
  if (result > 0) return HANDSHAKE_DONE;
  return SSL_get_state(tunnel->ssl) == before ? HANDSHAKE_WAITING : HANDSHAKE_MOVED_ON;
}

bool kl_tunnel_began_with(const Tunnel *tunnel, const uint8_t *random) {
  uint8_t own[HELLO_RANDOM];
  return SSL_get_client_random(tunnel->ssl, own, sizeof own) == sizeof own && memcmp(own, random, sizeof own) == 0;
}

const char *kl_tunnel_identity(const Tunnel *tunnel) { return SSL_get_psk_identity(tunnel->ssl); }

int kl_tunnel_read(Dtls *dtls, Tunnel *tunnel, const Record *record, uint8_t plain[LARGEST_DATAGRAM]) {
  if (!record->is_sealed) return 0;
  begin_call(dtls, tunnel, record);
  int size = SSL_read(tunnel->ssl, plain, LARGEST_DATAGRAM);
  if (!end_call(dtls, size)) return -1;
  return size > 0 ? size : 0;
}

bool kl_tunnel_write(Dtls *dtls, Tunnel *tunnel, const uint8_t *plain, size_t size) {
  begin_call(dtls, tunnel, NULL);
  return end_call(dtls, SSL_write(tunnel->ssl, plain, (int)size));
}

void kl_tunnel_shut(Dtls *dtls, Tunnel *tunnel) {
  begin_call(dtls, tunnel, NULL);
  (void)end_call(dtls, SSL_shutdown(tunnel->ssl));
}
