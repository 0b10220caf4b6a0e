name: adversarial_security
description: Types harmless injection strings and Unicode look-alikes. Destroys nothing.
devices: [desktop]
hunts: [no_5xx, no_console_errors, idempotent_submit, idempotent_get, auth_isolation]
habits:
  prefers: forms
  types: [quotes, markup, lookalikes, boundary]
