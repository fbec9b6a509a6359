// The rules of the ledger, under any order of crashes, stale views and rival writes, on a store that is only an array.
#include "ledger.h"
#include "support/check.h"
#include "support/dice.h"

enum { SEATS = 3, MOST_SESSIONS = 64, TOKENS = 6 };

// A log is stood in for by the set of tokens that it holds, and an offer's `first` by the set that it offers.
typedef struct Stored {
  Record record;
  uint64_t revision, tokens;
  double stored_at;
} Stored;

typedef struct Player {
  Ledger ledger;
  Record record;
  uint64_t revision, tokens;
  uint64_t step, limit;
} Player;

typedef struct Game {
  Dice dice;
  Stored store[MOST_SESSIONS];
  Session sessions;
  uint64_t revision;
  double now;
  Player players[SEATS];
  uint64_t reached[TOKENS]; // the last step that any authority took with each
  int takes, seals, turns;
} Game;

static uint32_t pick(Game *game, uint32_t count) { return (uint32_t)roll_integer(&game->dice, 0, (int)count - 1); }

static bool write_over(Game *game, const Record *record, uint64_t *revision) {
  Stored *stored = &game->store[record->standing.session];
  if (stored->revision != *revision) return false;
  // Through bytes, as the real store has it.
  uint8_t bytes[sizeof(Record)];
  assert_holds(kw_record_read(&stored->record, bytes, kw_record_write(record, bytes)));
  stored->revision = *revision = ++game->revision;
  stored->stored_at = game->now;
  return true;
}

static void enrol(Game *game, Player *player) {
  free(player->ledger.accounts.items);
  Session session = ++game->sessions;
  *player = (Player){.ledger.self = session,
                     .record.standing = {.session = session, .stage = STAGE_READY, .lease = 1},
                     .step = (uint64_t)(10 * game->now)};
  write_over(game, &player->record, &player->revision);
}

static void commit(Game *game, Player *player) {
  Standing *standing = &player->record.standing;
  standing->limit = player->step + 10;
  standing->first = standing->last = player->tokens; // which a seal copies to the estate
  if (!write_over(game, &player->record, &player->revision)) return;
  game->store[standing->session].tokens = player->tokens;
  player->limit = standing->limit;
}

static void look(Game *game, Player *player, Session session) {
  const Stored *stored = &game->store[session];
  assert_ok(kw_ledger_enter(&player->ledger, &stored->record, stored->revision, stored->stored_at));
}

static void give(Game *game, Player *player) {
  uint64_t token = player->tokens & UINT64_C(1) << pick(game, TOKENS);
  Session to = kw_choose_heir(&player->ledger, false);
  if (!token || to == NOBODY || player->record.standing.offer_count == MOST_OFFERS) return;
  player->tokens &= ~token;
  kw_record_offer(&player->record, (Offer){.to = to, .first = token, .free_from = player->step});
}

static void take(Game *game, Player *player, const Record *holder, const Offer *offer) {
  Record *own = &player->record;
  Receipt receipt = {holder->standing.session, offer->number};
  if (offer->to != own->standing.session || offer->free_from > player->step || kw_record_has_receipt(own, receipt) ||
      own->standing.receipt_count == MOST_RECEIPTS)
    return;
  assert_holds(!(player->tokens & offer->first));
  player->tokens |= offer->first;
  own->receipts[own->standing.receipt_count++] = receipt;
  game->takes++;
}

static void tend(Game *game, Player *player) {
  EACH (account, player->ledger.accounts) {
    Record amended;
    uint64_t revision = account->revision;
    if (kw_find_chore(&player->ledger, account, &amended) == CHORE_AMEND && write_over(game, &amended, &revision))
      ++*(is_sealed(&account->record) ? &game->turns : &game->seals);
    for (uint32_t i = 0; i < account->record.standing.offer_count; i++)
      take(game, player, &account->record, &account->record.offers[i]);
  }
  kw_settle_offers(&player->ledger, &player->record, player->ledger.self);
  kw_drop_receipts(&player->ledger, &player->record);
}

// It never looks at the time, as a worker whose clock has stopped would not.
static void take_step(Game *game, Player *player) {
  if (player->step >= player->limit) return;
  player->step++;
  for (int token = 0; token < TOKENS; token++) {
    if (!(player->tokens >> token & 1)) continue;
    assert_holds(player->step > game->reached[token]);
    game->reached[token] = player->step;
  }
}

static void check_homes(const Game *game) {
  uint64_t housed = 0;
  for (const Stored *stored = game->store; stored <= game->store + game->sessions; stored++) {
    const Record *record = &stored->record;
    uint64_t own = is_sealed(record) ? 0 : stored->tokens;
    assert_holds(!(housed & own));
    housed |= own;
    for (const Offer *offer = record->offers; offer < record->offers + record->standing.offer_count; offer++) {
      if (kw_record_has_receipt(&game->store[offer->to].record, (Receipt){record->standing.session, offer->number}))
        continue;
      assert_holds(!(housed & offer->first));
      housed |= offer->first;
    }
  }
  assert_int_equal(housed, (1 << TOKENS) - 1);
}

static void make_move(Game *game, bool is_calm) {
  Player *player = &game->players[pick(game, SEATS)];
  uint32_t move = pick(game, 400);
  game->now += 0.002;
  bool is_out = is_sealed(&game->store[player->ledger.self].record);
  if ((is_calm ? is_out : move == 0 || (is_out && move < 8)) && game->sessions + 1 < MOST_SESSIONS) enrol(game, player);
  if (!is_calm && move == 1) game->now += roll(&game->dice, 0, 0.7);
  if (move % 8 == 0) commit(game, player);
  if (move % 8 == 1) look(game, player, player->ledger.self);
  if (move % 8 == 2) tend(game, player);
  if (move % 8 == 3 && player->step < (uint64_t)(10 * game->now)) take_step(game, player);
  if (move % 8 == 4 && !is_calm) give(game, player);
  for (int i = 0; move % 8 > 4 && i < 6; i++) look(game, player, pick(game, game->sessions + 1));
}

TEST(every_token_always_has_one_home_and_never_two_authorities_at_a_step) {
  static Game game;
  int takes = 0, seals = 0, turns = 0;
  for (uint64_t seed = 1; seed <= 40; seed++) {
    describe_case("seed %d", (int)seed);
    game = (Game){.dice = {seed}, .now = 1};
    Record founding = {.standing = {.stage = STAGE_SEALED, .lease = 1}};
    kw_record_offer(&founding, (Offer){.kind = OFFER_SCENE, .first = (1 << TOKENS) - 1});
    write_over(&game, &founding, &(uint64_t){0});
    for (int i = 0; i < SEATS; i++) enrol(&game, &game.players[i]);
    for (int move = 0; move < 12000; move++) {
      make_move(&game, move >= 6000);
      check_homes(&game);
    }
    // Once nothing more goes wrong, every token comes to a living worker.
    uint64_t held = 0;
    for (int i = 0; i < SEATS; i++) {
      held |= game.players[i].tokens;
      free(game.players[i].ledger.accounts.items);
    }
    assert_int_equal(held, (1 << TOKENS) - 1);
    takes += game.takes, seals += game.seals, turns += game.turns;
  }
  assert_holds(takes > 1000 && seals > 200 && turns > 200);
}

TEST(a_record_that_is_cut_short_or_claims_too_much_is_refused) {
  Record record = {.standing = {.lease = 1, .receipt_count = 2, .area_count = 1}}, read;
  uint8_t bytes[sizeof record + 1] = {0};
  size_t size = kw_record_write(&record, bytes);
  for (size_t given = 0; given <= size + 1; given++)
    assert_holds(kw_record_read(&read, bytes, given) == (given == size));
  memcpy(bytes + offsetof(Standing, offer_count), &(uint32_t){MOST_OFFERS + 1}, sizeof(uint32_t));
  assert_holds(!kw_record_read(&read, bytes, size + (MOST_OFFERS + 1) * sizeof(Offer)));
}

TEST(a_sealed_record_is_buried_only_long_after_all_its_offers_are_settled) {
  Ledger ledger = {.self = 2};
  Record dead = {.standing = {.session = 1, .stage = STAGE_SEALED, .lease = 1, .limit = 50}}, amended;
  Record own = {.standing = {.session = 2, .stage = STAGE_READY, .lease = 1, .figures.step = 51}};
  assert_ok(kw_ledger_enter(&ledger, &dead, 1, 100));
  assert_int_equal(kw_find_chore(&ledger, kw_ledger_find(&ledger, 1), &amended), CHORE_REMOVE_LOG);
  kw_ledger_find(&ledger, 1)->is_log_removed = true;
  for (uint64_t half = 0; half < 80; half++) {
    assert_ok(kw_ledger_enter(&ledger, &own, 2 + half, 100 + 0.5 * (double)half));
    assert_int_equal(kw_find_chore(&ledger, kw_ledger_find(&ledger, 1), &amended), half > 60 ? CHORE_BURY : CHORE_NONE);
  }
  kw_record_offer(&own, (Offer){.to = 1});
  assert_ok(kw_ledger_enter(&ledger, &own, 99, 140));
  assert_int_equal(kw_find_chore(&ledger, kw_ledger_find(&ledger, 1), &amended), CHORE_NONE);
  free(ledger.accounts.items);
}
