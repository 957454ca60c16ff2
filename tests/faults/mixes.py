"""How often the simulation's clients send each command."""

WEIGHTS = {
    **{"create_session": 3, "spawn_child": 3, "update_session": 2, "archive": 1, "restore": 2},
    **{"delete": 1, "purge": 0.3, "think": 8, "commit": 4, "recover": 1, "dismiss_call": 1},
    **{"admit_turn": 14, "finish_turn": 12, "pause_turn": 2, "resume_turn": 2},
    **{"retract_turn": 1, "start_queued_turn": 2},
    **{"append": 16, "record": 2, "rewind": 3, "compact": 3},
    **{"save_transcript": 5, "stamp_transcript": 2, "keep_branch": 1, "discard_branch": 1},
    **{"branch": 2, "retry": 2, "copy_for_retry": 2, "abandon_copy": 1},
    **{"save_input": 5, "restore_input": 1, "discard_input": 1, "acknowledge_input": 1},
    **{"begin_submission": 2, "settle_submission": 1},
    **{"register_workspace": 0.5, "merge_workspace": 0.1, "remove_workspace": 0.2},
    **{"reserve_creation": 0.7, "dismiss_creation": 0.3},
    **{"emit": 10, "cancel_turn": 2, "add_usage": 2, "select_version": 1},
    **{"annotate": 2, "put_state": 3, "record_request": 2, "redact": 1.5},
    **{"hold": 0.4, "release": 1, "expire": 0.2, "purge_owner": 0.1, "redact_text": 0.7},
    **{"ensure_session": 0.3, "send_turn": 4, "start_sent": 2, "ask_for_answer": 1.5},
    **{"answer_pause": 1.5, "close_declined": 0.5, "take_over": 1.5, "give_up": 1},
}
THEMES = {  # The commands that some seeds keep to, so that rare races become common.
    "everything": (*WEIGHTS, "admit_turn", "admit_turn"),
    "running": (
        *("admit_turn", "admit_turn", "emit", "emit", "emit", "append", "finish_turn", "recover"),
        *("cancel_turn", "spawn_child", "pause_turn", "resume_turn", "start_queued_turn"),
        *("add_usage", "commit"),
    ),
    "runners": (
        *("send_turn", "send_turn", "start_sent", "start_sent", "emit", "emit", "append", "append"),
        *("append", "ask_for_answer", "answer_pause", "answer_pause", "close_declined"),
        *("take_over", "give_up", "finish_turn", "recover", "admit_turn", "ensure_session"),
    ),
    "copies": (
        *("record", "record", "branch", "retry", "copy_for_retry", "admit_turn", "finish_turn"),
        *("abandon_copy", "recover", "delete", "spawn_child", "update_session", "select_version"),
        *("think", "rewind", "compact", "create_session"),
    ),
    "erasure": (
        *("record", "record", "record", "branch", "branch", "retry", "save_transcript", "annotate"),
        *("redact", "redact", "record_request", "purge", "hold", "release", "release", "expire"),
        *("update_session", "finish_turn", "create_session", "redact_text"),
    ),
    "input": (
        *("save_input", "save_input", "restore_input", "discard_input", "acknowledge_input"),
        *("begin_submission", "settle_submission", "admit_turn", "finish_turn", "put_state"),
    ),
}
