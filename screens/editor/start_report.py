"""Starting a flop report from the spot in the editor."""

import asyncio
from datetime import datetime

from pokertui.core.editor.draft import Draft
from pokertui.core.jobs import queue
from pokertui.core.jobs.library import REPORTS
from pokertui.core.postflop.engine.footprint import check_fits
from pokertui.core.reports.estimate import Estimate, estimate_in_subprocess, fitted_to, largest_flop
from pokertui.core.reports.plan import Plan, plan_of, write_plan
from pokertui.core.system.files import file_stem
from pokertui.core.system.machine import available_cores, total_memory
from pokertui.core.system.paths import make_data_folder
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page


async def start_report(page: Page, draft: Draft) -> None:
    threads = page.shell.preferences.threads

    def planned(flops: str) -> Plan:
        plan = plan_of(draft.document.values, {}, str, flops, draft.name, draft.settings.storage or "f32")
        if not draft.settings.storage:
            plan, _ = fitted_to(plan, queue.memory_for_a_job(), threads or available_cores())
        check_fits(*largest_flop(plan, threads or available_cores()), total_memory())
        return plan

    async def estimate(flops: str) -> None:
        wait, found = Wait("Trying one flop, to see how long it will take"), list[Estimate]()

        def on_progress(update: str | Estimate) -> None:
            wait.say(update) if isinstance(update, str) else found.append(update)

        async def work() -> Plan:
            await estimate_in_subprocess(
                plan := await asyncio.to_thread(planned, flops), threads or available_cores(), on_progress
            )
            return plan

        async def ask(plan: Plan) -> None:
            bits = " It uses 16-bit storage." if plan.storage == "i16" else ""
            question = f"Flops: {found[0]}{bits}\n\nOther solves go ahead of it between flops. Start it?"
            await page.app.push_screen(Confirm("Flop report", question, lambda: submit(plan), harmless=True))

        await wait.run(page.app, work(), ask)

    async def submit(plan: Plan) -> None:
        folder = make_data_folder(REPORTS) / f"{file_stem(plan.name)}@{datetime.now():%Y%m%d-%H%M%S}"
        write_plan(folder, plan)
        await asyncio.to_thread(queue.submit_report, folder, plan, threads or None, None)
        await page.shell.poll_jobs()
        await page.shell.browse(folder)

    advice = "all for the 1,755 flops, a number for a weighted subset, or a file that lists them."
    await page.app.push_screen(Prompt("Solve this spot over which flops?", advice, str, estimate, "25"))
