name: adversarial_security
description: Types harmless injection strings and Unicode look-alikes, and tries other people's addresses. Destroys nothing.
devices: [desktop]
hunts: [no_5xx, no_console_errors, idempotent_submit, idempotent_get, auth_isolation, input_stays_text]
habits:
  prefers: forms
  types: [markup, quotes, reversed, boundary, lookalikes]
  neighbouring_ids: true
