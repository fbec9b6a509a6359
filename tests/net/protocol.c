// A client that has the key but not Keel: plain OpenSSL, which says whatever the test likes.
#include "rig.h"
#include "support/dice.h"

#include <arpa/inet.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>

static unsigned offer_key(SSL *ssl __attribute__((unused)), const char *hint __attribute__((unused)), char *identity,
                          unsigned identity_capacity, unsigned char *key, unsigned capacity __attribute__((unused))) {
  (void)snprintf(identity, identity_capacity, KEEL_SHARED_IDENTITY);
  memcpy(key, GOOD_KEY.bytes, KEEL_KEY_SIZE);
  return KEEL_KEY_SIZE;
}

static SSL *start_plain_client(Rig *rig, const char *cipher) {
  struct sockaddr_in server = {AF_INET, htons(link_state(&rig->server).address.port), {htonl(INADDR_LOOPBACK)}, {0}};
  int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
  assert_true(udp >= 0 && connect(udp, (void *)&server, sizeof server) == 0);
  BIO *bio = BIO_new_dgram(udp, BIO_CLOSE);
  BIO_ctrl_set_connected(bio, &server);

  SSL_CTX *context = SSL_CTX_new(DTLS_client_method());
  SSL *ssl = SSL_new(context);
  SSL_CTX_free(context);
  SSL_set_bio(ssl, bio, bio);
  SSL_set_psk_client_callback(ssl, offer_key);
  assert_true(SSL_set_cipher_list(ssl, cipher));
  for (int flight = 0; flight < 10 && SSL_connect(ssl) != 1; flight++) rig_tick(rig);
  return ssl;
}

TEST(only_a_cipher_with_forward_secrecy_is_let_in) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  SSL_free(start_plain_client(&rig, "PSK-CHACHA20-POLY1305:PSK-AES128-GCM-SHA256"));
  assert_int_equal(rig.server.joined, 0);
  SSL *ssl = start_plain_client(&rig, "PSK");
  assert_int_equal(SSL_CIPHER_get_kx_nid(SSL_get_current_cipher(ssl)), NID_kx_ecdhe_psk);
  assert_int_equal(SSL_write(ssl, "\x05hello", 6), 6);
  rig_tick(&rig);
  assert_true(rig.server.joined == 1 && rig.server.messages == 1);
  SSL_free(ssl);
  rig_stop(&rig);
}

enum { SEGMENT = 128, RECEIPT };

TEST(a_client_that_breaks_the_protocol_is_dropped_alone) {
  static const struct {
    uint8_t bytes[KEEL_MAX_DATAGRAM + 2];
    int size;
  } faults[] = {
      {{200}, 1},                             // no such kind
      {{0}, KEEL_MAX_DATAGRAM + 2},           // too long
      {{SEGMENT, 0, 0}, 3},                   // empty
      {{RECEIPT, 0}, 2},                      // too short
      {{SEGMENT, 0, 0, 0, 0x01, 0, 0x10}, 7}, // a message of 1 MiB and a byte
  };
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  End *bystander = rig_join(&rig);
  for (size_t i = 0; i < COUNT(faults); i++) {
    SSL *ssl = start_plain_client(&rig, "PSK");
    assert_int_equal(SSL_write(ssl, faults[i].bytes, faults[i].size), faults[i].size);
    rig_tick(&rig);
    assert_true(rig.server.left == i + 1 && rig.server.parting == KEEL_PARTING_BROKEN);
    SSL_free(ssl);
  }
  assert_int_equal(rig.server.messages + bystander->left, 0);
  rig_stop(&rig);
}

static void read_every_byte(End *end, const KeelLinkEvent *message) {
  assert_true(message->channel < KEEL_CHANNELS && message->size <= KEEL_MAX_MESSAGE);
  for (size_t i = 0; i < message->size; i++) *(unsigned *)end->context += message->bytes[i];
}

// Mostly small numbers and zeros, which make segments that fit the window and receipts for what is on its way.
TEST(random_segments_and_receipts_do_no_harm) {
  static const uint8_t message[5000];
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  End *bystander = rig_join(&rig);
  unsigned sum = 0;
  rig.server.read = read_every_byte;
  rig.server.context = &sum;
  Dice dice = {1};
  for (int client = 0; client < 50; client++) {
    SSL *ssl = start_plain_client(&rig, "PSK");
    for (int i = 0; i < 200; i++, end_poll(&rig.server, rig.now)) {
      uint8_t bytes[32] = {roll_integer(&dice, 0, 1) ? SEGMENT : RECEIPT};
      bytes[1] = (uint8_t)roll_integer(&dice, 0, 10 + i / 4);
      int size = bytes[0] == RECEIPT ? 7 : roll_integer(&dice, 4, sizeof bytes);
      for (int place = 3; place < size; place++)
        if (roll_integer(&dice, 0, 20) == 0) bytes[place] = (uint8_t)roll_integer(&dice, 0, 15);
      (void)SSL_write(ssl, bytes, size);
      (void)keel_link_send_reliably(rig.server.link, rig.server.remote, 0, message, i % 8 ? 10 : sizeof message);
    }
    SSL_free(ssl);
  }
  assert_true(rig.server.joined == 51 && rig.server.messages > 100 && sum > 0 && !bystander->left);
  rig_stop(&rig);
}
