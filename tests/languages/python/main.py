"""Previews and deploys the stack in the current folder, and fails if the next preview shows a change."""

from pulumi import automation

import features
import functions
import readme


def program() -> None:
    functions.call_all()
    features.declare(readme.declare())


stack = automation.select_stack("test", "languages", program, opts=automation.LocalWorkspaceOptions(work_dir="."))
stack.preview(on_output=print)
stack.up(on_output=print)
stack.preview(on_output=print, refresh=True, expect_no_changes=True)
