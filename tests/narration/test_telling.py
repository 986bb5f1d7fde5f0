from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from companion.narration.idol import Mood
from companion.narration.lines import lines_on
from companion.narration.narrator import Amount, Narration
from companion.narration.scenes import Feat
from companion.referee.commands import Level, Seat
from companion.referee.views.news import latest_news
from companion.rules.actions import Move, Play, Proceed, Roll, Strike
from companion.rules.cards import Card
from companion.rules.history import History
from companion.rules.steps import MarbleRolled, Ready
from companion.text import LANGUAGES, Catalogue, english_by_key, fields_of, say
from tests.support.scene import holding
from tests.support.secrets import reshuffled
from tests.support.telling import LINES, SEATS, Told, random_game

YOUNG = tuple(replace(seat, young=True) for seat in SEATS)
RIVALS = (Seat("red", "Zoé"), *(Seat(s.pawn, rival=level) for s, level in zip(SEATS[1:], Level, strict=True)))
TAUNTS = ("hit", "own_marble", "pit_", "many_pits", "splash", "revenge", "dropped", "fooled")


def marble_of(seat, *players, **fields):
    """The marble has rolled, and Vul-Kar is awake since the jewel is out."""
    return Told.at(*players, agenda=(Ready(), MarbleRolled(seat)), **{"dropped_on": "viper_5"} | fields)


def whole_game(seed, seats=RIVALS):
    """The narration after each action."""
    told, narrations = None, []
    for history in random_game(seed):
        told = told or Told(history, seats)
        narrations.append(told.now)
    return told, narrations


def lines_in(narrations):
    shown = [(), *(narration.remarks for narration in narrations)]
    return [r.line.key for before, now in pairwise(shown) if now is not before for r in now]


def test_he_sleeps_wakes_as_someone_nears_the_summit_and_rages_when_the_jewel_is_taken():
    told = Told.at("beach_4", "witchlord_1", rolls=[6, 2, 6, 2, 2])
    assert told.now.mood is Mood.ASLEEP
    told.do(Roll(), Move("chute_9"))
    assert (told.now.mood, told.topics) == (Mood.WATCHFUL, ["idol.wakes"])
    told.do(Roll(), Move("witchlord_3"), Roll(), Move("chute_15"), Roll(), Move("witchlord_5"))
    assert (told.now.mood, told.topics) == (Mood.WATCHFUL, [])
    told.do(Roll(), Move("vulkar_point"))
    assert (told.now.mood, told.topics, told.now.scene.feat) == (Mood.FURIOUS, ["idol.summit"], Feat.SUMMIT)


def test_the_news_tells_of_the_jewel_and_not_of_the_cards_that_come_with_it():
    told = Told.at("chute_15", rolls=[2]).do(Roll(), Move("vulkar_point"))
    assert list(map(told.words, latest_news(told.history))) == [
        "Zoé rolled 2.",
        "Zoé takes the jewel, and 3 more turns!",
    ]
    told.do(Proceed(), Strike(), Proceed(), Roll())
    assert told.words(latest_news(told.history)[0]) == "Zoé takes the jewel, and 3 more turns!"


@pytest.mark.parametrize(
    ("hit", "mood", "topic"),
    [
        ((), Mood.SULKING, "miss"),
        ((1,), Mood.GLOATING, "hit"),
        ((0,), Mood.GLOATING, "own_marble"),
        ((2,), Mood.WATCHFUL, "comfort"),
        ((0, 1), Mood.ASTONISHED, "double"),
        ((0, 1, 2), Mood.ASTONISHED, "triple"),
    ],
)
def test_he_gloats_over_a_hit_sulks_at_a_miss_and_spares_whoever_is_last(hit, mood, topic):
    told = marble_of(0, "chute_12", "chute_10", "witchlord_3").do(Strike(hit))
    assert (told.now.mood, told.topics) == (mood, [f"idol.{topic}"])


def test_he_counts_a_players_pits():
    told, heard = marble_of(0, "start", "chute_10"), []
    for _ in range(5):
        heard += told.do(Strike((1,))).topics
        again = replace(told.history.entries[0], events=())
        told.history = History([*told.history.entries, again], len(told.history) + 1)
    assert heard == ["idol.hit", "idol.pit_2", "idol.pit_3", "idol.pit_4", "idol.many_pits"]


def test_a_table_of_young_players_is_never_teased():
    def taunts(seats):
        said = (key for seed in range(3) for key in lines_in(whole_game(seed, seats)[1]))
        return [key for key in said if key.removeprefix("idol.").startswith(TAUNTS)]

    assert (taunts(YOUNG), len(taunts(SEATS)) > 3) == ([], True)


@pytest.mark.parametrize("seed", range(3))
def test_no_line_comes_twice_in_a_game_and_every_line_can_be_worded(seed):
    told, narrations = whole_game(seed)
    said = lines_in(narrations)
    assert len(said) == len(set(said)) > 20
    assert all(told.words(r.line, language) for n in narrations for r in n.remarks for language in LANGUAGES)


def test_he_falls_silent_when_his_lines_run_out_but_still_pulls_a_face():
    told, heard = marble_of(0, "start", "chute_10"), []
    for _ in range(20):
        heard += [remark.line.key for remark in told.do(Strike()).now.remarks]
        mood, again = told.now.mood, replace(told.history.entries[0], events=())
        told.history = History([*told.history.entries, again], len(told.history) + 1)
    assert (sorted(heard), mood) == (sorted(lines_on("idol.miss") + lines_on("idol.misses")), Mood.SULKING)


def test_games_begin_with_different_lines():
    def opening(seed):
        told = next(Told(history) for history in random_game(seed) if history.state.turn)
        return told.now.remarks[-1].line.key

    assert len(set(map(opening, range(8)))) > 2


def test_undo_redo_and_a_resume_give_what_was_told_at_the_time():
    told, narrations = whole_game(1)
    history = told.history
    assert Told(history, RIVALS).now == narrations[-1]
    for expected in narrations[-2:-120:-1]:
        history.undo()
        assert told.now == expected
    other = history.game.legal_actions(history.state)[-1]
    assert told.do(other).now == Told(history, RIVALS).now


def test_the_story_is_the_same_whatever_the_hands_the_deck_and_the_luck_to_come():
    (told, narrations), rng = whole_game(4), Random(0)
    twin = Told(History([reshuffled(entry, None, rng) for entry in told.history.entries]), RIVALS)
    assert twin.history.entries != told.history.entries
    for expected in narrations:
        twin.history.redo()
        assert twin.now == expected


def test_each_great_moment_has_one_scene_and_one_sentence():
    def theft(*cards):
        return Told.at("viper_1", holding("viper_3", *cards), holder=1, rolls=[3]).do(Roll(), Move("viper_4"))

    moments = [
        theft().do(Proceed()),
        theft(Card.FAKE_JEWEL).do(Play(1, Card.FAKE_JEWEL), Proceed()),
        marble_of(0, "chute_12", "chute_10", "chute_11").do(Strike((0, 1, 2))),
        Told.at("dock_run_7", holder=0, rolls=[3]).do(Roll(), Move("dock")),
    ]
    assert [(told.now.scene.feat, told.words(told.now.scene.sentence)) for told in moments] == [
        (Feat.THEFT, "Zoé stole the jewel from Sam!"),
        (Feat.FOILED, "It was a fake! Sam keeps the jewel."),
        (Feat.TRIPLE_HIT, "What a shot! The fireball hit Zoé, Sam and Léa!"),
        (Feat.DOCK, "Zoé reached the dock with the jewel!"),
    ]
    assert moments[-1].now.mood is Mood.BEATEN


@pytest.mark.parametrize(("roller", "topic"), [(0, "hit"), (3, "own_marble")])
def test_a_rival_swears_no_revenge_on_itself(roller, topic):
    told = marble_of(roller, "start", "start", "start", "chute_10", seats=RIVALS).do(Strike((3,)))
    assert (told.topics, told.now.remarks[0].speaker) == ([f"rival.expert.{topic}"], 3)


def test_a_card_is_on_show_until_a_pawn_moves():
    told = Told.at("start", holding("start", Card.DOUBLE), seats=RIVALS, rolls=[1])
    assert told.do(Play(1, Card.DOUBLE), Proceed(), Roll()).now.card.card is Card.DOUBLE
    assert told.do(Move("witchlord_2")).now.card is None


def test_the_story_can_be_turned_down():
    facts, prompts = (
        Told.at("chute_15", rolls=[2], amount=amount).do(Roll(), Move("vulkar_point")).now
        for amount in (Amount.FACTS, Amount.PROMPTS)
    )
    assert (bool(facts.race and facts.scene), facts.mood, facts.remarks) == (True, None, ())
    assert prompts == Narration()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_is_short_reachable_and_unlike_the_others(language):
    worded = [Catalogue(language)(say(key, who=0, count=3), ["Zoé"]) for key in LINES]
    assert (max(map(len, worded)) <= 70, len(set(worded))) == (True, len(LINES))
    assert [key for key in LINES if key not in lines_on(key.rpartition(".")[0])] == []
    assert {blank for key in LINES for blank in fields_of(english_by_key()[key])} == {"who", "count"}
