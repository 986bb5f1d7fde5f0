"""The same game with other secrets, which no reader should be able to tell from it."""

from msgspec.structs import replace

from companion.referee.chances import open_chances
from companion.rules.actions import Play, TradeToken
from companion.rules.cards import Card
from companion.rules.chance import Stream
from companion.rules.events import CardDrawn, CardTaken


def with_other_secrets(state, viewer, rng):
    """The same table, with every card that the viewer cannot see dealt afresh, and other luck to come."""
    others = [seat for seat in range(len(state.players)) if seat != viewer]
    unseen = [*state.deck, *(card for seat in others for card in state.players[seat].hand)]
    rng.shuffle(unseen)
    players = tuple(
        replace(player, hand=tuple(unseen.pop() for _ in player.hand)) if seat in others else player
        for seat, player in enumerate(state.players)
    )
    stream = Stream("other")
    return replace(state, players=players, deck=tuple(unseen), dice=stream, shuffles=stream, picks=stream)


def can_be_reshuffled(history):
    """Not while a card played since an open chance would have to be found again in a reshuffled hand."""
    oldest = min((chance.actions for chance in open_chances(history)), default=len(history))
    since = history.entries[oldest + 1 : len(history) + 1]
    return not any(isinstance(entry.action, Play | TradeToken) for entry in since)


def reshuffled(entry, reader, rng):
    """With other cards in every hand but the reader's, another deck, and other luck to come."""

    def others(cards):
        return tuple(rng.choices(list(Card), k=len(cards)))

    def disguised(event):
        is_secret = isinstance(event, CardDrawn | CardTaken) and reader not in (
            event.seat,
            getattr(event, "victim", -1),
        )
        return replace(event, card=rng.choice(list(Card))) if is_secret else event

    state = entry.state
    players = tuple(
        p if seat == reader else replace(p, hand=others(p.hand)) for seat, p in enumerate(state.players)
    )
    streams = {name: Stream.seeded(rng.getrandbits(32), name) for name in ("dice", "shuffles", "picks")}
    state = replace(state, players=players, deck=others(state.deck), **streams)
    return replace(entry, state=state, events=tuple(map(disguised, entry.events)))
