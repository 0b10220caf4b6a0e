name: chaos_engineer
description: Works on a slow network or processor, loses the connection, and reloads impatiently.
devices: [desktop]
networks: [slow_3g, cpu_4x, baseline]
hunts: [no_5xx, no_console_errors, no_unbounded_loading, idempotent_submit, undo_redo_identity]
habits:
  reload: 0.1
  back: 0.05
  faults: [offline, drop, server_error]
  types: [boundary, empty]
