"""The bar above every page: the sections, and news of the solves."""

from rich.text import Text

from pokertui.screens.base.keys import shown_key
from pokertui.screens.base.shell import Shell
from pokertui.screens.text.jobs import running_texts
from pokertui.screens.text.words import clickable, spread

# Each title begins with its section's usual key.
SECTIONS = {
    "inspector": "Inspect",
    "editor": "Edit",
    "solves": "Solves",
    "lab": "Ranges",
    "preflop": "Preflop",
    "pushfold": "All-in",
    "payouts": "$ICM",
    "trainer": "Train",
    "leaks": "Hands",
    "flops": "Flops",
}


def top_bar(shell: Shell, current: str, width: int) -> Text:
    """Every section keeps its name. The news takes the longest of its wordings that fits beside them."""
    tabs = _tabs(shell, current, "  " if width >= 110 else " ")
    news = next((each for each in _news(shell) if each.cell_len < width - tabs.cell_len - 1), Text())
    return spread(tabs, Text.assemble(news, " "), width)


def _tabs(shell: Shell, current: str, gap: str) -> Text:
    colours, tabs = shell.colours, Text(" " * (current != "inspector"))
    for name, title in SECTIONS.items():
        key = shown_key(name, shell.preferences.keys)
        rest = title[1:] if key == title[0] else f" {title.removeprefix('$')}"
        if name == current:
            tabs = tabs[: max(len(tabs) - 1, 0)]
            tab = Text.assemble((f" {key}{rest} ", colours.cursor), gap[1:])
        else:
            tab = Text.assemble((key, f"bold underline {colours.accent}"), rest, gap)
        tabs.append(clickable(tab, f"app.go('{name}')"))
    return tabs[: len(tabs) - len(gap) + (current == "flops")]


def _news(shell: Shell) -> list[Text]:
    """Wordings of what there is to tell, the longest first."""

    def key(name: str) -> str:
        return shown_key(name, shell.preferences.keys)

    colours, jobs, running = shell.colours, shell.jobs, list[Text]()
    if active := jobs.active:
        queued = f" +{len(active) - 1}" if len(active) > 1 else ""
        running = [
            clickable(Text(each + queued, colours.accent), "app.go('solves')") for each in running_texts(active[0])
        ]
    if ended := jobs.unseen:
        saved, state = bool(ended.status.saved or (ended.report and not ended.status.error)), ended.outcome
        cue, action = (
            (f"{key('newest')} opens it", "app.newest") if saved else (f"{key('solves')} says why", "app.go('solves')")
        )
        style = f"bold {colours.good if state == 'solved' else colours.accent if saved else colours.bad}"
        texts = (f"{ended.name[:20]} {state}: {cue}", f"{state}: {cue}", f"{state}: {cue.split()[0]}", cue)
        done = [clickable(Text(each, style), action) for each in texts]
        return [*(Text("  ").join([each, running[-1]]) for each in done[:2] if running), *done]
    if shell.offers_tour and not running:
        offers = (f"New here? {key('tour')} takes the tour", f"{key('tour')}: tour")
        return [clickable(Text(each, colours.accent), "app.tour") for each in offers]
    return running
