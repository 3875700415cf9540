from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.review.reviewing import Reviewer
from pokertui.core.training.review_deals import ReviewDeal
from tests.dealer import dealt
from tests.program import pokertui_json
from tests.seat import seated

DEEP = [100] * 6
NAMES = ["[red]a[/]", "b", "c", "d", "e", "Hero"]


def session(folder):
    """The hero folds top set to a flop bet, folds aces first in, and wins a tournament hand."""
    texts = [
        dealt(1, DEEP, 5, "2.5 f f f f 11 24 c / x 12 f", {5: "KhKd"}, "Kc 7d 2s", names=NAMES),
        dealt(2, DEEP, 3, "f f f f", {3: "AhAd"}),
        dealt(3, DEEP, 5, "f f f f f", tournament=7),
    ]
    (folder / "a.txt").write_text("".join(texts))
    import_hands([folder / "a.txt"])


async def test_the_page_reviews_by_itself_and_leads_from_a_finding_to_the_inspector(tmp_path):
    session(tmp_path)
    async with seated(reviews=True) as seat:
        await seat.press("H")
        await seat.until("5 of 5 decisions graded")
        found = pokertui_json("review", "--game", "cash")
        top = found["findings"][0]
        assert ("2 hands, -24.0 bb" in seat.text, "Push/fold" in seat.pane("heading")[0]) == (True, False)
        assert seat.figures("findings", top["name"])[0] == round(top["bb_per_100"], 1)
        assert seat.figures("streets", "Flop")[:2] == [round(50 * found["streets"]["flop"]["ev_lost_bb"], 1), 2]
        await seat.press("enter")
        await seat.until("1 hand ")
        await seat.press("enter")
        await seat.until(f"Blunder: fold, {top['ev_lost_bb']:.2f} bb lost")
        assert seat.figures("options", "Call")[1] == round(found["grades"][3]["evs"][1], 2)
        assert all(words in seat.text for words in ("BB · flop, facing a bet", "[red]a[/]"))
        await seat.press("tab", "i")
        assert seat.app.current_mode == "preflop"
        await seat.press("H", "tab", "tab", "tab", "i")
        await seat.until(lambda: seat.app.current_mode == "inspector")
        assert (str(seat.app.study.line).split(":")[0], seat.app.study.hand_name) == ("check,bet", "KhKd")
        assert not seat.messages


async def test_a_postflop_finding_is_drilled_and_a_miss_comes_back(tmp_path):
    session(tmp_path)
    Reviewer(Scope()).run()
    async with seated(size=(80, 24)) as seat:
        await seat.press("H")
        await seat.until("folds too much")
        await seat.press("t")
        await seat.until("BB facing a bet on the flop")
        deal = seat.app.screen.deal
        assert (isinstance(deal, ReviewDeal), "12 to call" in seat.text) == (True, True)
        assert not {*deal.hand.players[5].cards} & {*deal.frame.board}
        await seat.press(str(1 + deal.decision.evs.index(min(deal.decision.evs))))
        assert "From your leak" in seat.words
    with OWN.opened(writing=True) as database:
        assert database.execute("UPDATE repeats SET due = 0").rowcount == 1
    async with seated() as seat:
        await seat.press("T")
        await seat.app.train({"trainer": "leaks", "habit": None})
        await seat.until(lambda: isinstance(seat.app.screen.deal, ReviewDeal))
        assert (seat.app.screen.deal.combo, seat.app.screen.deal.origin) == (deal.combo, "You missed this one before.")


async def test_hands_are_sorted_tagged_annotated_and_filtered(tmp_path):
    session(tmp_path)
    async with seated() as seat:
        await seat.press("H", "2")
        await seat.until("2 hands")
        assert "A♥A♦" in seat.pane("list")[1]
        await seat.press("left", "left", "space")
        assert ("result↑" in seat.text, "K♥K♦" in seat.pane("list")[1]) == (True, True)
        await seat.answer(".", "Cooler, [b]")
        await seat.answer(";", "why?")
        await seat.until("#[b] #cooler why?")
        await seat.press("O", *"tag", "enter", *"cooler", "enter")
        await seat.until("1 hand ")
        await seat.press("3")
        await seat.until("Fold to c-bet flop")
        assert seat.figures("rates", "Fold to c-bet flop")[:2] == [100, 1]
        await seat.press("O", *"No f", "enter", "5")
        await seat.until("[red]a[/]")
        await seat.press("6")
        await seat.until("Chip EV, by tournaments")
        assert seat.figures("totals", "USD") == [1, 0, 50]


async def test_a_hand_that_is_not_reviewed_is_solved_on_request(tmp_path):
    (tmp_path / "a.txt").write_text(dealt(1, [33, 47, 28], 2, "2.7 f f", {2: "AhAd"}))
    import_hands([tmp_path / "a.txt"])
    async with seated() as seat:
        await seat.press("H", "2")
        await seat.until("A♥A♦")
        await seat.press("enter")
        assert "not reviewed yet" in seat.words
        await seat.press("s")
        await seat.until("own stacks and sizes")
        assert "Blunder: fold" in seat.text
