"""Importing into a family whose messages lie otherwise than the source's would today.

An import that predates notes may lack some messages, or have them in other versions, and a
redaction can part two versions early. The family must go on reading as it did, so the source is
laid out its way, and only what is new is added.
"""

from collections.abc import Callable
from dataclasses import replace

from turnlog.adapters.importers.conversation import Conversation, Step, Summary
from turnlog.adapters.importers.planning.stored import Node, Stored, summary_names


def follow_stored_layout(
    conversation: Conversation,
    stored: Stored,
    warn: Callable[[str], None],
    fall_short: Callable[[str], None],
) -> Conversation:
    """A copy of the conversation with the stored shape. `stored` then refers to its steps."""
    if not stored.rearranged:
        return conversation
    found = dict(stored.nodes)
    sources = {node: step for step, node in found.items() if step}
    at_node: dict[Node, Step | None] = {stored.root: None}
    for node, parent in stored.parents.items():
        step = sources.get(node) or Step(node.message, None, notes=node.notes)
        at_node[node] = _moved(step, at_node[parent], stored)
    moved = {step: at_node[node] for step, node in found.items()}
    stored.nodes = {step: node for node, step in at_node.items()}
    stored.grown = [copy for step in stored.grown if (copy := moved[step])]
    steps = list(filter(None, at_node.values()))

    missing = _missing(conversation, found)
    for step in conversation.steps:
        if step in missing:
            moved[step] = moved[step.parent]
        elif step not in moved:
            steps.append(_moved(step, moved[step.parent], stored))
            moved[step] = steps[-1]
    differs = any(copy and moved[s.parent] is not copy.parent for s, copy in moved.items() if s)
    if missing or (differs and stored.predates_notes):
        lacks = f", without {len(missing)} of its messages" if missing else ""
        (fall_short if missing else warn)(
            f"An earlier import laid it out differently{lacks}, and that stays. "
            "Import it into a new log to get it as the source has it."
        )

    metadata = conversation.metadata
    if len(steps) == len(stored.parents):  # Fields that were not imported then are nothing new.
        metadata = {key: metadata[key] for key in metadata if key in stored.sessions[0].metadata}
    current = conversation.current and moved[conversation.current]
    ends = [moved[end] for end in conversation.ends]
    return replace(conversation, steps=steps, current=current, metadata=metadata, ends=ends)


def _missing(conversation: Conversation, found: dict[Step | None, Node]) -> set[Step | None]:
    """The steps that the log lacks although it has a later one. They cannot be put in between."""
    missing: set[Step | None] = set()
    for step in reversed(conversation.steps):
        if (step in found or step in missing) and step.parent not in found:
            missing.add(step.parent)
    return missing


def _moved(step: Step, parent: Step | None, stored: Stored) -> Step:
    new = [summary for summary in step.summaries if not _was_imported(summary, stored)]
    return replace(step, parent=parent, summaries=new)


def _was_imported(summary: Summary, stored: Stored) -> bool:
    """It may have been taken to cover any number of messages."""
    longest = max(session.messages for session in stored.sessions)
    return not stored.summaries.isdisjoint(summary_names(summary, range(1, longest + 1)))
