"""A page of an open solution from which the hand can be played on: by an action, or by a card."""

from pokertui.screens.inspector.runouts import Runouts
from pokertui.screens.inspector.study_page import StudyPage


class PlayingPage(StudyPage):
    async def action_pick(self, index: int) -> None:
        if index < len(self.study.view.actions):
            await self.go(self.study.past_forced(self.study.playing(index)))
        elif self.study.is_chance(self.study.line):
            await self.action_runouts()

    async def action_runouts(self) -> None:
        await self.app.push_screen(Runouts(self.study))
