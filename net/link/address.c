// Parses, looks up, compares and prints addresses.
#include "address.h"
#include "message.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV4_OFFSET = 12, NETWORK_BYTES = 8, LONGEST_HOST = 255 };

struct in6_addr kl_address_map(struct in_addr four) {
  struct in6_addr host = {0};
  memset(host.s6_addr + IPV4_OFFSET - 2, 0xff, 2);
  memcpy(host.s6_addr + IPV4_OFFSET, &four, sizeof four);
  return host;
}

struct in_addr kl_address_unmap(struct in6_addr host) {
  struct in_addr four;
  memcpy(&four, host.s6_addr + IPV4_OFFSET, sizeof four);
  return four;
}

Address kl_address_from_system(const SocketAddress *system) {
  if (system->any.sa_family == AF_INET)
    return (Address){kl_address_map(system->four.sin_addr), 0, ntohs(system->four.sin_port)};
  return (Address){system->six.sin6_addr, system->six.sin6_scope_id, ntohs(system->six.sin6_port)};
}

socklen_t kl_address_to_system(const Address *address, int family, SocketAddress *system) {
  in_port_t port = htons((uint16_t)address->port);
  if (family == AF_INET) {
    system->four =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_port = port, .sin_addr = kl_address_unmap(address->host)};
    return sizeof system->four;
  }
  system->six = (struct sockaddr_in6){
      .sin6_family = AF_INET6, .sin6_port = port, .sin6_addr = address->host, .sin6_scope_id = address->scope};
  return sizeof system->six;
}

bool kl_address_is_ipv4(const Address *address) { return IN6_IS_ADDR_V4MAPPED(&address->host); }

bool kl_address_is_wildcard(const Address *address) {
  return kl_address_is_ipv4(address) ? kl_address_unmap(address->host).s_addr == htonl(INADDR_ANY)
                                     : IN6_IS_ADDR_UNSPECIFIED(&address->host);
}

int kl_address_compare(const Address *a, const Address *b) {
  if (a->port != b->port) return a->port < b->port ? -1 : 1;
  if (a->scope != b->scope) return a->scope < b->scope ? -1 : 1;
  return memcmp(a->host.s6_addr, b->host.s6_addr, sizeof a->host.s6_addr);
}

bool kl_address_same_host(const Address *a, const Address *b) {
  return memcmp(a->host.s6_addr, b->host.s6_addr, kl_address_is_ipv4(a) ? sizeof a->host : NETWORK_BYTES) == 0;
}

KeelAddress kl_address_text(const Address *address) {
  bool is_ipv4 = kl_address_is_ipv4(address);
  SocketAddress system;
  socklen_t length = kl_address_to_system(address, is_ipv4 ? AF_INET : AF_INET6, &system);
  char host[64] = "";
  (void)getnameinfo(&system.any, length, host, sizeof host, NULL, 0, NI_NUMERICHOST);
  KeelAddress result = {.port = (uint16_t)address->port};
  (void)snprintf(result.text, sizeof result.text, is_ipv4 ? "%s:%u" : "[%s]:%u", host, result.port);
  return result;
}

// Returns what is wrong with the text, or null.
static const char *split(const char *text, char host[LONGEST_HOST + 1], uint32_t *port) {
  bool has_brackets = text[0] == '[';
  const char *start = text + has_brackets, *end = strrchr(start, has_brackets ? ']' : ':');
  if (strstr(text, "://")) return "leave out the scheme";
  if (!end && has_brackets) return "the bracket is not closed";
  if (!end || end[has_brackets] != ':') return "the port is missing";
  size_t length = (size_t)(end - start);
  if (!has_brackets && memchr(start, ':', length)) return "put an IPv6 address in brackets, as in [::1]:7000";
  if (length == 0) return "the host is missing; a server on 0.0.0.0 or [::] listens everywhere";
  if (length > LONGEST_HOST) return "the host's name is too long";

  const char *digits = end + has_brackets + 1;
  unsigned long number = strtoul(digits, NULL, 10);
  if (!*digits || digits[strspn(digits, "0123456789")] || number > UINT16_MAX)
    return "the port must be a number up to 65535";
  memcpy(host, start, length);
  host[length] = 0;
  *port = (uint32_t)number;
  return NULL;
}

static void add_once(Addresses *addresses, Address address) {
  for (size_t i = 0; i < addresses->count; i++)
    if (kl_address_compare(&addresses->list[i], &address) == 0) return;
  if (addresses->count < MOST_ADDRESSES) addresses->list[addresses->count++] = address;
}

KeelStatus kl_address_resolve(const char *text, Addresses *addresses, KeelError *error) {
  if (!text) return kl_fail(error, KEEL_INVALID_ARGUMENT, "address is null");
  char host[LONGEST_HOST + 1];
  uint32_t port;
  const char *fault = split(text, host, &port);
  if (fault) return kl_fail(error, KEEL_INVALID_ARGUMENT, "\"%.300s\" is not HOST:PORT: %s", text, fault);

  struct addrinfo *found;
  int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
  if (failure) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: cannot look up: %s", host, gai_strerror(failure));
  addresses->count = 0;
  for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
    SocketAddress system;
    memcpy(&system, entry->ai_addr, entry->ai_addrlen);
    Address address = kl_address_from_system(&system);
    address.port = port;
    add_once(addresses, address);
  }
  freeaddrinfo(found);
  return KEEL_OK;
}
