// Connects to NATS with the user's credentials.
#include "broker.h"
#include "message.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

enum { MOST_URLS = 16, HEADROOM = 512, LARGEST_CHUNK = 512 * 1024, CONNECT_TRIES = 30, RETRY_MS = 100 };

__attribute__((format(printf, 1, 2))) static Name name_of(const char *format, ...) {
  Name name;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(name.text, sizeof name.text, format, arguments);
  va_end(arguments);
  return name;
}

Name kw_bucket_name(uint64_t world) { return name_of(BUCKET_PREFIX "%016" PRIx64, world); }
Name kw_record_key(Session session) { return name_of("record.%" PRIu32, session); }
Name kw_bucket_stream(uint64_t world) { return name_of("KV_%s", kw_bucket_name(world).text); }
Name kw_key_subject(uint64_t world, const char *key) { return name_of("$KV.%s.%s", kw_bucket_name(world).text, key); }

Name kw_log_stream(uint64_t world, Session session) {
  return name_of("%s-log-%" PRIu32, kw_bucket_name(world).text, session);
}

Name kw_log_subject(uint64_t world, Session session) {
  return name_of("keel.%016" PRIx64 ".log.%" PRIu32, world, session);
}

Name kw_mail_subject(uint64_t world, Session address) {
  return name_of("keel.%016" PRIx64 ".mail.%" PRIu32, world, address);
}

KeelNatsDef keel_nats_def(void) { return (KeelNatsDef){0}; }

natsStatus kw_absence(natsStatus status, jsErrCode code) {
  return code == JSStreamNotFoundErr ? NATS_NOT_FOUND : status;
}

jsOptions kw_patient_options(void) {
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = SLOW_REQUEST_MS;
  return options;
}

KeelStatus kw_broker_fail(const Broker *broker, natsStatus status, const char *doing, KeelError *error) {
  if (status == NATS_NO_MEMORY) return fail_memory(error);
  natsStatus last;
  const char *cause = nats_GetLastError(&last);
  // The library's text starts with its own file and line, and quotes a URL that it cannot read, password and all.
  const char *after_place = cause && last == status ? strstr(cause, "): ") : NULL;
  cause = after_place && !strstr(after_place, "://") ? after_place + 3 : natsStatus_GetText(status);
  if (status == NATS_NO_RESPONDERS) cause = "JetStream does not answer; is the server running with --jetstream?";
  return kl_fail(error, KEEL_FILE_ERROR, "NATS at %s: cannot %s: %s", broker->place, doing, cause);
}

// Without a handler the library prints to standard error. Lost mail is made up for, and requests report for themselves.
static void ignore_error(natsConnection *connection, natsSubscription *subscription, natsStatus status, void *context) {
  (void)connection, (void)subscription, (void)status, (void)context;
}

// It is not quoted, since it may hold a password.
static KeelStatus refuse_url(KeelError *error) {
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "a NATS URL must be like nats://HOST:PORT or tls://HOST:PORT");
}

// The library takes a missing host for this machine, and reads no scheme, so tls:// alone would not insist on TLS.
static KeelStatus set_servers(natsOptions *options, char *list, bool *is_secure, KeelError *error) {
  const char *urls[MOST_URLS];
  int count = 0;
  for (char *url; (url = strsep(&list, ","));) {
    url += strspn(url, " ");
    const char *scheme_end = strstr(url, "://"), *at = strrchr(url, '@');
    const char *host = at ? at + 1 : scheme_end ? scheme_end + 3 : url;
    bool is_tls = strncasecmp(url, "tls://", 6) == 0;
    if (!*host || *host == ':' || (scheme_end && !is_tls && strncasecmp(url, "nats://", 7) != 0))
      return refuse_url(error);
    if (count == MOST_URLS) return kl_fail(error, KEEL_LIMIT_REACHED, "there are more than %d NATS URLs", MOST_URLS);
    *is_secure |= is_tls;
    urls[count++] = url;
  }
  return natsOptions_SetServers(options, urls, count) == NATS_OK ? KEEL_OK : fail_memory(error);
}

static natsStatus set_secrets(natsOptions *options, const KeelNatsDef *def, bool is_secure) {
  natsStatus status = NATS_OK;
  if (is_secure || def->authority_file || def->certificate_file) status = natsOptions_SetSecure(options, true);
  if (!status && def->authority_file) status = natsOptions_LoadCATrustedCertificates(options, def->authority_file);
  if (!status && def->certificate_file)
    status = natsOptions_LoadCertificatesChain(options, def->certificate_file, def->key_file);
  if (!status && def->credentials_file)
    status = natsOptions_SetUserCredentialsFromFiles(options, def->credentials_file, NULL);
  return status;
}

static KeelStatus configure(const Broker *broker, natsOptions *options, const KeelNatsDef *def, KeelError *error) {
  char *list = strdup(def->url);
  bool is_secure = false;
  KeelStatus result = list ? set_servers(options, list, &is_secure, error) : fail_memory(error);
  free(list);
  TRY(result);
  natsStatus status = set_secrets(options, def, is_secure);
  if (status != NATS_OK) {
    result = kw_broker_fail(broker, status, "read the certificates", error);
    if (error && result == KEEL_FILE_ERROR) error->status = KEEL_INVALID_ARGUMENT;
    return KEEL_INVALID_ARGUMENT;
  }
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, RETRY_MS);
  natsOptions_SetReconnectJitter(options, RETRY_MS / 2, RETRY_MS / 2);
  natsOptions_SetFailRequestsOnDisconnect(options, true);
  natsOptions_SetPingInterval(options, 1000);
  natsOptions_SetWriteDeadline(options, 2000);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetErrorHandler(options, ignore_error, NULL);
  return KEEL_OK;
}

// A server that is started together with its workers may not be listening yet.
static KeelStatus connect_with(Broker *broker, natsOptions *options, KeelError *error) {
  natsStatus status = natsConnection_Connect(&broker->connection, options);
  for (int tries = 1; status == NATS_NO_SERVER && tries < CONNECT_TRIES; tries++) {
    nats_Sleep(RETRY_MS);
    status = natsConnection_Connect(&broker->connection, options);
  }
  jsOptions stream_options;
  jsOptions_Init(&stream_options);
  stream_options.Wait = REQUEST_MS;
  if (!status) status = natsConnection_JetStream(&broker->stream_context, broker->connection, &stream_options);
  if (status == NATS_INVALID_ARG) return refuse_url(error);
  if (status) return kw_broker_fail(broker, status, "connect", error);

  int64_t payload = natsConnection_GetMaxPayload(broker->connection);
  if (payload < KEEL_MIN_PAYLOAD)
    return kl_fail(error, KEEL_UNSUPPORTED, "NATS at %s: its max_payload is %" PRId64 " bytes, and %d are needed",
                   broker->place, payload, KEEL_MIN_PAYLOAD);
  broker->chunk = payload - HEADROOM < LARGEST_CHUNK ? (size_t)(payload - HEADROOM) : LARGEST_CHUNK;
  return KEEL_OK;
}

KeelStatus kw_broker_open(Broker *broker, const KeelNatsDef *def, const char *client_name, KeelError *error) {
  *broker = (Broker){0};
  if (!def || !def->url) return kl_fail(error, KEEL_INVALID_ARGUMENT, "the NATS URL is missing");
  if (!def->certificate_file != !def->key_file)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "a certificate for NATS needs its key, and a key its certificate");
  const char *files[] = {def->credentials_file, def->authority_file, def->certificate_file, def->key_file};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++)
    if (files[i] && access(files[i], R_OK) != 0)
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s: cannot read: %s", files[i], strerror(errno));
  const char *at = strrchr(def->url, '@');
  (void)snprintf(broker->place, sizeof broker->place, "%s", at ? at + 1 : def->url);

  natsOptions *options;
  if (natsOptions_Create(&options) != NATS_OK) return fail_memory(error);
  natsOptions_SetName(options, client_name);
  KeelStatus status = configure(broker, options, def, error);
  if (status == KEEL_OK) status = connect_with(broker, options, error);
  natsOptions_Destroy(options);
  return status;
}

void kw_broker_close(Broker *broker) {
  jsCtx_Destroy(broker->stream_context);
  natsConnection_Destroy(broker->connection);
}
