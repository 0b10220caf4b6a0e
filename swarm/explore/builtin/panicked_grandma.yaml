name: panicked_grandma
description: Mis-clicks, submits twice, escapes from dialogs and goes back when things go wrong.
devices: [desktop, tablet]
hunts: [no_5xx, no_unbounded_loading, idempotent_submit, auth_isolation, keyboard_complete]
habits:
  misclick: 0.1
  double_click: 0.3
  back: 0.08
  back_after_errors: 3
  escape: 0.2
  types: [reversed, quotes, emoji, empty, accents]
