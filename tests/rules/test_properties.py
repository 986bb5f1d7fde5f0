"""Laws that hold at every moment of random play."""

from random import Random

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.rules.actions import Leave, Overrule
from companion.rules.board import Kind
from companion.rules.events import CardDrawn, CardTaken
from companion.rules.state import Jewel, Player, State, Variants
from companion.rules.steps import Over
from companion.rules.view import censored, view_of
from tests.support.invariants import check_cards, check_pieces
from tests.support.secrets import with_other_secrets
from tests.support.stock import BOARD, GAME

PLACES = list(BOARD.places)


@st.composite
def random_play(draw):
    """The outcomes of 250 random actions, from pawns bunched anywhere so that they meet and rob."""
    rng = Random(draw(st.integers(0, 2**32)))
    count = rng.randint(2, 4)
    variants = Variants(teams=count == 4 and rng.random() < 0.5, two_dice=rng.random() < 0.3)
    state = GAME.start(count, rng.random(), variants).state
    near = [place for place in BOARD.distances(rng.choice(PLACES)) if place != "dock"][:10]
    if len(near) == 10:
        places = rng.sample(near, len(state.players))
        players = tuple(
            Player(place, hand=player.hand) for place, player in zip(places, state.players, strict=True)
        )
        holds = rng.random() < 0.7 and BOARD.kind(places[0]) not in (Kind.PIT, Kind.WATER)
        holds |= "vulkar_point" in places
        state = replace(state, players=players, jewel=Jewel(holder=0) if holds else Jewel())
    outcomes = []
    while len(outcomes) < 250 and not isinstance(state.step, Over):
        actions = GAME.legal_actions(state)
        assert actions, "someone can always act"
        overrule = Overrule(rng.choice(PLACES))
        action = (
            overrule if rng.random() < 0.05 and not GAME.refusal(state, overrule) else rng.choice(actions)
        )
        if rng.random() < 0.01 and not GAME.refusal(state, leave := Leave(rng.randrange(count))):
            action = leave
        outcomes.append(GAME.apply(state, action))
        state = outcomes[-1].state
    return outcomes


@given(random_play())
def test_the_same_48_cards_are_always_somewhere_and_no_hand_exceeds_four(outcomes):
    for outcome in outcomes:
        check_cards(outcome.state)


@given(random_play())
def test_there_is_one_jewel_and_it_never_returns_to_the_idol(outcomes):
    jewels = [outcome.state.jewel for outcome in outcomes if not any(p.gone for p in outcome.state.players)]
    assert all(jewel.holder is None or jewel.dropped_on is None for jewel in jewels)
    with_idol = [jewel.with_idol for jewel in jewels]
    assert with_idol == sorted(with_idol, reverse=True)


@given(random_play())
def test_no_two_pawns_share_an_ordinary_space_and_only_pits_hold_lying_ones(outcomes):
    for outcome in outcomes:
        check_pieces(outcome.state)


@given(random_play(), st.sampled_from([None, 0, 1]))
def test_no_view_or_event_leaks_a_hidden_card(outcomes, viewer):
    rng = Random(0)
    for outcome in outcomes:
        assert view_of(outcome.state, viewer) == view_of(
            with_other_secrets(outcome.state, viewer, rng), viewer
        )
        for event in outcome.events:
            if isinstance(event, CardDrawn | CardTaken):
                entitled = viewer in (event.seat, getattr(event, "victim", event.seat))
                assert censored(event, viewer).card == (event.card if entitled else None)


@given(random_play())
def test_every_state_survives_being_written_and_read(outcomes):
    for state in (outcome.state for outcome in outcomes):
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
