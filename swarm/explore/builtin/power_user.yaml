name: power_user
description: Pastes huge texts, double-clicks and reloads in the middle of a task.
devices: [desktop-large]
hunts: [no_5xx, no_console_errors, idempotent_submit, idempotent_get, undo_redo_identity, paraphrase_invariance]
habits:
  double_click: 0.25
  reload: 0.05
  prefers: buttons
  types: [long, markup, boundary, quotes]
